/// What has arrived, and waits for its moment on the server's clock.
struct Agenda {
    enum Cue {
        case joined(Who)
        case left(Who)
        /// They are looked up when the moment comes, since by then they may be hidden, or on another map.
        case deed(by: String, Deed)
        case dayPart(DayPart)
        case occasions([String])
    }

    enum Deed {
        case say(line: Int)
        case remark(line: Int)
        case emote(String)
        case show(Card, to: String)
    }

    /// What was done longer ago than this, as before a sleep, is not worth showing now.
    private static let staleMs = 4_000.0

    private var waiting: [(cue: Cue, at: Double)] = []

    mutating func add(_ cue: Cue, at time: Double) { waiting.append((cue, time)) }

    mutating func takeDue(at time: Double) -> [Cue] {
        let due = waiting.filter { $0.at <= time }
        waiting.removeAll { $0.at <= time }
        return due.compactMap { cue, at in
            if case .deed = cue, time - at > Self.staleMs { nil } else { cue }
        }
    }
}
