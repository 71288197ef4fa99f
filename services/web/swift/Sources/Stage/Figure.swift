import Foundation

/// Somebody in the town.
public struct Who: Identifiable, Hashable, Sendable {
    public enum Kind: Sendable {
        case you, collector, townsperson
        /// Someone's earlier walk. Draw it pale, and let taps pass through it.
        case echo
    }

    public internal(set) var kind: Kind
    /// Yours is `you` until the server has given one. An echo's names one play, and nobody.
    public internal(set) var id: String
    /// Empty for an echo.
    public internal(set) var handle: String
    /// From 2, for one who found their handle in use in the room.
    public internal(set) var namesake: Int?
    /// Pieces and dyes. `Piece.layers(of:)` takes it apart.
    public internal(set) var look: String

    /// What to show or announce, such as "Sunny Otter 2".
    public var name: String { shownName(handle, namesake) }
}

func shownName(_ handle: String, _ namesake: Int?) -> String { namesake.map { "\(handle) \($0)" } ?? handle }

/// Someone to draw, as they are in one frame.
public struct Figure: Identifiable, Hashable, Sendable {
    /// What is over a figure's head, for as long as it should show.
    public struct Bubble<Content: Hashable & Sendable>: Hashable, Sendable {
        public let content: Content
        /// Seconds since it appeared.
        public let age: TimeInterval
    }

    public let who: Who
    /// In tiles, and always a whole pixel of the town's art. Whole numbers mean standing on that tile.
    public let x: Double
    public let y: Double
    public internal(set) var facing: Facing
    public let isMoving: Bool
    public let isRunning: Bool
    /// How far through the walk cycle they are, from 0 up to 1. It follows distance: a walker's cycle covers their
    /// height, and a runner's half as much again.
    public let phase: Double
    /// Below 1 while they come or go.
    public let opacity: Double
    public internal(set) var isDozing = false
    /// On a bench, with the `manners` option.
    public internal(set) var isSitting = false
    public internal(set) var speech: Bubble<Line>?
    public internal(set) var emote: Bubble<String>?
    public internal(set) var card: Bubble<Card>?

    public var id: String { who.id }

    /// The nearest.
    public var tile: Tile { Tile(x: Int(x.rounded()), y: Int(y.rounded())) }

    init(_ who: Who, pose: Pose, height: Double) {
        self.who = who
        (x, y, facing) = (pose.point.x, pose.point.y, pose.facing)
        (isMoving, isRunning, opacity) = (pose.isMoving, pose.isRunning, pose.opacity)
        phase = (pose.odometer / height).truncatingRemainder(dividingBy: 1)
    }
}

/// One of those who go in at a private door.
public struct Resident: Hashable, Sendable {
    public let who: Who
    /// Whether they are behind that door now.
    public let isHome: Bool
    /// When they come out, if that is within two days. Show it in `Plaza.zone`.
    public let until: Date?
}

extension Townsperson {
    var who: Who { Who(kind: .townsperson, id: id, handle: handle, look: figure) }
}

extension Collector {
    var who: Who { Who(kind: .collector, id: id, handle: handle, namesake: namesake, look: figure) }
}
