/// What is over each figure's head, by id, for as long as it should show.
struct Bubbles {
    static let gestureMs = 2_400.0
    /// One of the game's own cards has a name to read.
    private static let itemMs = 5_000.0

    var speech: [String: (line: Line, since: Double)] = [:]
    var emotes: [String: (name: String, since: Double)] = [:]
    var cards: [String: (card: Card, since: Double)] = [:]

    mutating func retract(_ action: Outbox.Paced, of id: String) {
        switch action {
        case .say: speech[id] = nil
        case .emote: emotes[id] = nil
        case .show: cards[id] = nil
        case .dress: break
        }
    }

    /// A line that has been retired goes at once.
    mutating func expire(now: Double, lines: Lines) {
        speech = speech.filter { _, said in now - said.since <= said.line.readingMs && lines[said.line.id] != nil }
        emotes = emotes.filter { _, emote in now - emote.since <= Self.gestureMs }
        cards = cards.filter { _, shown in now - shown.since <= (shown.card.item == nil ? Self.gestureMs : Self.itemMs)
        }
    }

    func decorate(_ figure: inout Figure, now: Double) {
        func age(_ since: Double) -> Double { max(0, now - since) / 1000 }
        figure.speech = speech[figure.id].map { .init(content: $0.line, age: age($0.since)) }
        figure.emote = emotes[figure.id].map { .init(content: $0.name, age: age($0.since)) }
        figure.card = cards[figure.id].map { .init(content: $0.card, age: age($0.since)) }
    }
}

extension Line {
    fileprivate var readingMs: Double { min(8_000, 2_800 + 45 * Double(text.utf16.count)) }
}
