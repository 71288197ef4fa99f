/// A card to show: one of the town's kinds, or one of the player's own in your game.
public struct Card: Hashable, Sendable {
    /// One of `Town.cards`.
    public var kind: String
    /// Your game's id for it, for `Plaza.describe(item:)`. Never show it to a player.
    public var item: String?

    public init(kind: String, item: String? = nil) {
        self.kind = kind
        self.item = item
    }
}

/// What a player sees of an item.
public struct CardFace: Hashable, Sendable {
    public var name: String
    /// Whatever your game finds its picture by.
    public var picture: String?

    public init(name: String, picture: String? = nil) {
        self.name = name
        self.picture = picture
    }
}

/// Your game's cards. A call that throws, or takes over ten seconds, has failed.
public protocol CardSource: Sendable {
    /// The player's own, each with its `item`.
    func cards() async throws -> [Card]
    /// A fresh pass from your back end. It is asked each time that a card is sent.
    func pass(for item: String) async throws -> String
    /// Any item, whoever owns it. Nil for one that you do not know.
    func describe(item: String) async throws -> CardFace?
}

/// Asks the game about its cards, and remembers the latest faces.
@MainActor
final class Cards {
    private static let answerWithinMs = 10_000.0
    private static let facesKept = 256
    private static let nameCharsMax = 80

    private let source: (any CardSource)?
    /// The one that was last asked for is last.
    private var faces: [(item: String, face: Task<CardFace?, Never>)] = []

    init(_ source: (any CardSource)?) {
        self.source = source
    }

    func list(ofKinds kinds: [String]) async throws -> [Card] {
        guard let source else { return [] }
        return try await within(Self.answerWithinMs) { try await source.cards() }.filter { kinds.contains($0.kind) }
    }

    func pass(for item: String) async -> String? {
        guard let source else { return nil }
        let pass = try? await within(Self.answerWithinMs) { try await source.pass(for: item) }
        return pass == "" ? nil : pass
    }

    func describe(_ item: String) async -> CardFace? {
        let known = faces.firstIndex { $0.item == item }.map { faces.remove(at: $0).face }
        let face = known ?? Task { await fetchFace(item) }
        faces = (faces + [(item, face)]).suffix(Self.facesKept)
        return await face.value
    }

    private func fetchFace(_ item: String) async -> CardFace? {
        let face = try? await within(Self.answerWithinMs) { [source] in try await source?.describe(item: item) }
        if let face, !face.name.isEmpty {
            return CardFace(name: String(face.name.prefix(Self.nameCharsMax)), picture: face.picture)
        }
        faces.removeAll { $0.item == item }
        return nil
    }
}

/// A task group would wait for work that ignores its cancellation, so the two race as tasks of their own.
func within<Value: Sendable>(_ ms: Double, _ work: @escaping @Sendable () async throws -> Value) async throws -> Value {
    let (results, first) = AsyncThrowingStream.makeStream(of: Value.self)
    let working = Task {
        do { first.yield(try await work()) } catch { first.finish(throwing: error) }
    }
    let timer = Task {
        try await Task.sleep(nanoseconds: UInt64(ms * 1e6))
        first.finish(throwing: PlazaError.cardsTimedOut)
    }
    defer {
        working.cancel()
        timer.cancel()
    }
    for try await value in results { return value }
    throw CancellationError()
}
