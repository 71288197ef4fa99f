/// Your own figure. It moves at once, and each step starts exactly where the last ended, at any frame rate.
struct Walker {
    /// After a longer stall, walking goes on from now instead of making up the lost steps.
    private static let stallMs = 250.0
    private static let glideMs = 200.0...600.0

    enum Happening: Equatable {
        case stepBegan(to: Tile, run: Bool)
        case turned(Facing)
        /// The last step has ended and no other follows.
        case rested(on: Tile)
        case routeEnded(id: Int, arrived: Bool)
    }

    private struct Route {
        let id: Int
        let goal: Tile
        let run: Bool
        var path: ArraySlice<Tile>
    }

    var grid: Grid
    /// While paused, the step under way ends and no other begins.
    var isPaused = false
    /// For the owner to take away.
    var happenings: [Happening] = []
    private var stride: Stride
    private var isResting = true
    private var way = Way.still
    private var run = false
    /// A push during a step still counts if it is let go before the step ends.
    private var tapped: Way?
    private var route: Route?
    private var turn: Facing?

    init(grid: Grid, on tile: Tile) {
        self.grid = grid
        stride = .standing(on: tile, facing: .down)
    }

    /// The tile stood on, or being stepped onto.
    var tile: Tile { stride.to }

    var goal: Tile? { route.map { $0.path.last ?? tile } }

    func pose(at now: Double, pixels: Double? = nil) -> Pose { stride.pose(at: now, pixels: pixels) }

    mutating func steer(_ new: Way, run: Bool, now: Double) {
        advance(to: now)
        if new != .still {
            finishRoute(arrived: false)
            tapped = way == .still ? new : nil
        }
        way = new
        self.run = run
        advance(to: now)
    }

    /// The step under way is finished first.
    mutating func walk(to goal: Tile, run: Bool, id: Int, now: Double) {
        advance(to: now)
        stop()
        route = Route(id: id, goal: goal, run: run, path: grid.path(from: tile, to: goal)[...])
        advance(to: now)
    }

    /// Turns once at rest.
    mutating func face(_ facing: Facing, now: Double) {
        turn = facing
        advance(to: now)
    }

    mutating func stop() {
        way = .still
        run = false
        tapped = nil
        finishRoute(arrived: false)
    }

    /// A route ends with its map. A stick that is held stays held.
    mutating func leave(for other: Grid) {
        grid = other
        tapped = nil
        turn = nil
        finishRoute(arrived: false)
    }

    mutating func place(on tile: Tile, facing: Facing) {
        stride = .standing(on: tile, facing: facing, odometer: stride.finalOdometer)
        isResting = true
        replan()
    }

    /// Glides to where the server says we are, without turning round.
    mutating func correct(to place: Tile, now: Double) {
        if place != tile {
            let pose = pose(at: now)
            if pose.point.steps(to: place.point) > Double(Track.jumpTiles) {
                return self.place(on: place, facing: pose.facing)
            }
            let ms = min(Self.glideMs.upperBound, max(Self.glideMs.lowerBound, pose.point.stepMs(to: place, run: true)))
            stride = Stride(
                from: pose.point, to: place, start: now, end: now + ms, facing: pose.facing, odometer: pose.odometer)
            isResting = false
        }
        replan()
    }

    mutating func advance(to now: Double) {
        while now >= stride.end, !isPaused {
            let running = run || route?.run == true
            guard let next = nextTile() else { return rest() }
            let start = isResting || now - stride.end > Self.stallMs ? now : stride.end
            stride = stride.step(to: next, run: running, at: start)
            isResting = false
            happenings.append(.stepBegan(to: next, run: running))
        }
    }

    private mutating func nextTile() -> Tile? {
        let push = way == .still ? tapped : way
        tapped = nil
        guard let push else { return route?.path.popFirst() }

        // Pushing diagonally into a wall slides along it.
        let tries = [push, Way(dx: push.dx, dy: 0), Way(dx: 0, dy: push.dy)]
        let free = tries.first { $0 != .still && grid.allows($0, from: tile) }
        turn = free == nil ? push.facing : nil
        return free.map(tile.moved)
    }

    private mutating func rest() {
        if let turn, turn != stride.facing {
            stride = .standing(on: tile, facing: turn, odometer: stride.finalOdometer)
            happenings.append(.turned(turn))
        }
        turn = nil
        finishRoute(arrived: route?.goal == tile)
        if !isResting { happenings.append(.rested(on: tile)) }
        isResting = true
    }

    private mutating func replan() {
        guard let goal = route?.goal else { return }
        let path = grid.path(from: tile, to: goal)
        route?.path = path[...]
    }

    private mutating func finishRoute(arrived: Bool) {
        if let route { happenings.append(.routeEnded(id: route.id, arrived: arrived)) }
        route = nil
    }
}
