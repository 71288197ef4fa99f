/// Where a figure is at one instant.
struct Pose {
    var point: Point
    var facing: Facing
    var isMoving = false
    var isRunning = false
    /// The ground that its legs have covered, in tiles.
    var odometer: Double
    var opacity = 1.0
}

/// A straight piece of motion at one speed. With `from` on `to` it is a turn or a jump.
struct Stride {
    /// A runner covers this much more ground in a cycle than a walker.
    private static let runCycle = 1.5

    var from: Point
    var to: Tile
    var start: Double
    var end: Double
    var facing: Facing
    var run = false
    /// As it begins.
    var odometer = 0.0

    var isStill: Bool { from == to.point }

    var finalOdometer: Double { odometer(at: to.point) }

    /// With `pixels` to a tile, the place is a whole pixel. Both axes round the same count of pixels, so on a diagonal
    /// they change together and there is no stair-step.
    func pose(at time: Double, pixels: Double? = nil) -> Pose {
        guard time < end, !isStill else { return Pose(point: to.point, facing: facing, odometer: finalOdometer) }
        let share = time <= start ? 0 : (time - start) / (end - start)
        func along(_ a: Double, _ b: Double) -> Double {
            guard let pixels else { return a + (b - a) * share }
            return ((a * pixels).rounded() + ((b - a) * pixels * share).rounded()) / pixels
        }
        let point = Point(x: along(from.x, Double(to.x)), y: along(from.y, Double(to.y)))
        return Pose(point: point, facing: facing, isMoving: true, isRunning: run, odometer: odometer(at: point))
    }

    /// The step that follows this one.
    func step(to next: Tile, run: Bool, at start: Double) -> Stride {
        Stride(
            from: to.point, to: next, start: start, end: start + to.point.stepMs(to: next, run: run),
            facing: to.point.facing(toward: next.point), run: run, odometer: finalOdometer)
    }

    static func standing(on tile: Tile, facing: Facing, at time: Double = -.infinity, odometer: Double = 0) -> Stride {
        Stride(from: tile.point, to: tile, start: time, end: time, facing: facing, odometer: odometer)
    }

    private func odometer(at point: Point) -> Double {
        odometer + from.distance(to: point) / (run ? Self.runCycle : 1)
    }
}
