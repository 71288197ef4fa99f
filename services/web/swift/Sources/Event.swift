import Foundation

extension Plaza {
    /// Others' events come when they should be drawn, not when they arrive. A hidden collector's never come.
    public enum Event: Hashable, Sendable {
        case status(Status)
        /// A wait for the next try has begun, or with nil is over.
        case retry(in: TimeInterval?)
        /// You were moved to another room, with no new status.
        case room(String)
        /// You are in, but not where you asked to be.
        case displaced(Displacement)
        /// The server has another town now. Load its art.
        case town(Town)
        /// You are on another map.
        case map(Area)
        case dayPart(DayPart)
        case occasions([String])
        /// Read `lineBook` again.
        case lineBook
        /// A level or a townsperson has added a line to the book.
        case unlocked(Line)

        /// These two are for the whole room, and not for those whom you find or miss on a reconnect.
        case joined(Who)
        case left(Who)
        /// These four are for your map.
        case said(Who, Line)
        /// A townsperson has spoken to nobody in particular.
        case remarked(Who, Line)
        case emoted(Who, String)
        /// `to` is nil if they are hidden or gone.
        case shown(Who, Card, to: Who?)
        /// You have stopped walking.
        case rested(on: Tile, door: Door?)

        /// A mute has begun or changed, or with nil is over.
        case muted(until: Date?)
        case notice(Notice)
        /// The server turned something down. The package keeps to its limits, so this is rare.
        case refused(what: String, Refusal)
    }
}

/// Gives each event to every stream.
@MainActor
final class EventStreams {
    /// For a reader who falls behind. Past this, the oldest give way.
    static let bufferMax = 1_024

    private var readers: [AsyncStream<Plaza.Event>.Continuation] = []
    /// Nobody can be reading while `connect` runs, so the app's first stream starts with all that came before it.
    private var first: AsyncStream<Plaza.Event>?

    init() {
        first = stream()
    }

    func streamForApp() -> AsyncStream<Plaza.Event> {
        defer { first = nil }
        return first ?? stream()
    }

    func stream() -> AsyncStream<Plaza.Event> {
        AsyncStream(bufferingPolicy: .bufferingNewest(Self.bufferMax)) { readers.append($0) }
    }

    func send(_ event: Plaza.Event) {
        readers.removeAll { if case .terminated = $0.yield(event) { true } else { false } }
    }

    func finish() {
        for reader in readers { reader.finish() }
        readers = []
    }
}
