/// A square of the map: `x` grows to the right and `y` down, from 0.
public struct Tile: Hashable, Sendable {
    public var x: Int
    public var y: Int

    public init(x: Int, y: Int) {
        self.x = x
        self.y = y
    }

    var point: Point { Point(x: Double(x), y: Double(y)) }

    func moved(by way: Way) -> Tile { Tile(x: x + way.dx, y: y + way.dy) }
}

/// To one of the eight neighbours, or nowhere.
struct Way: Equatable {
    static let still = Way(dx: 0, dy: 0)

    var dx: Int
    var dy: Int

    /// A diagonal faces sideways, as on the server.
    var facing: Facing { dx > 0 ? .right : dx < 0 ? .left : dy < 0 ? .up : .down }
}

/// A place in tiles, which may be between them.
struct Point: Equatable {
    var x: Double
    var y: Double

    func distance(to other: Point) -> Double {
        let (dx, dy) = (other.x - x, other.y - y)
        return (dx * dx + dy * dy).squareRoot()
    }

    /// In steps, where nothing is in the way.
    func steps(to other: Point) -> Double { max(abs(other.x - x), abs(other.y - y)) }

    func stepMs(to tile: Tile, run: Bool) -> Double {
        distance(to: tile.point) * (run ? Limits.runStepMicros : Limits.walkStepMicros) / 1000
    }

    /// After a step to there.
    func facing(toward other: Point) -> Facing { Way(dx: sign(other.x - x), dy: sign(other.y - y)).facing }

    /// The facing that looks most nearly there.
    func look(at other: Point) -> Facing {
        facing(toward: abs(other.x - x) >= abs(other.y - y) ? other : Point(x: x, y: other.y))
    }
}

/// Zero for what is not a number.
func sign(_ value: Double) -> Int { value > 0 ? 1 : value < 0 ? -1 : 0 }

extension Facing {
    /// The one that looks most nearly from one tile to another.
    public init(from: Tile, toward: Tile) {
        self = from.point.look(at: toward.point)
    }
}

/// Anything that is on one tile.
public protocol Placed {
    var x: Int { get }
    var y: Int { get }
}

extension Placed {
    public var tile: Tile { Tile(x: x, y: y) }
}

extension Door: Placed {}
extension Bench: Placed {}
extension Sign: Placed {}
extension Home: Placed {}
extension MapObject: Placed {}
extension Collector: Placed {}
extension Whereabouts: Placed {}
extension Inside: Placed {}
