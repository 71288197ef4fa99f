/// One figure's presence buffer. Each step is given its times when it arrives, so the place is a function of time
/// alone: it is the same at any frame rate, and an app that drew nothing for an hour has nothing to catch up on.
///
/// `drawn` is the instant being drawn when a message arrives. Leave it out for what is known ahead of time.
struct Track {
    static let jumpTiles = 6
    private static let jumpMs = 2_000.0
    /// A late step is drawn in this share of its time, until the figure has caught up.
    private static let catchUp = 0.8

    private struct Planned {
        var stride: Stride
        /// When it would be drawn had it come in time.
        var dueStart: Double
        var dueEnd: Double
    }

    /// Never empty. The first has begun.
    private var plan: [Planned]

    init(on tile: Tile, facing: Facing) {
        plan = [Planned(stride: .standing(on: tile, facing: facing), dueStart: -.infinity, dueEnd: -.infinity)]
    }

    /// Where the known steps end.
    var tile: Tile { last.stride.to }

    /// When the last known step is drawn to its end.
    var end: Double { last.stride.end }

    var finalFacing: Facing { last.stride.facing }

    private var last: Planned { plan[plan.count - 1] }

    mutating func step(to next: Tile, run: Bool, endingAt stamp: Double, drawn: Double = -.infinity) {
        forget(before: drawn)
        guard next != tile else { return }
        var stride = last.stride.step(to: next, run: run, at: 0)
        if stride.from.steps(to: next.point) > Double(Self.jumpTiles) { stride.from = next.point }
        let dueEnd = max(stamp, last.dueEnd)
        let dueStart = max(last.dueEnd, dueEnd - stride.from.stepMs(to: next, run: run))
        stride.start = max(dueStart, end, drawn)
        stride.end = max(dueEnd, stride.start + (dueEnd - dueStart) * Self.catchUp)
        plan.append(Planned(stride: stride, dueStart: dueStart, dueEnd: dueEnd))

        let overdue = plan.filter { $0.dueEnd <= drawn && $0.stride.end > drawn && !$0.stride.isStill }
        guard overdue.count > Self.jumpTiles || stride.start - dueStart > Self.jumpMs else { return }
        for index in plan.indices {
            plan[index].stride.start = plan[index].dueStart
            plan[index].stride.end = plan[index].dueEnd
        }
    }

    /// Stands on that tile, or where it is, from `time` or from the end of the known steps.
    mutating func stand(on place: Tile? = nil, facing: Facing? = nil, at time: Double) {
        let stride = Stride.standing(
            on: place ?? tile, facing: facing ?? finalFacing, at: max(time, end), odometer: last.stride.finalOdometer)
        let due = max(time, last.dueEnd)
        plan.append(Planned(stride: stride, dueStart: due, dueEnd: due))
    }

    func pose(at time: Double, pixels: Double? = nil) -> Pose {
        plan[index(at: time)].stride.pose(at: time, pixels: pixels)
    }

    mutating func forget(before time: Double) {
        let over = index(at: time)
        if over > 0 { plan.removeFirst(over) }
    }

    private func index(at time: Double) -> Int {
        var index = 0
        while index + 1 < plan.count, plan[index + 1].stride.start <= time { index += 1 }
        return index
    }
}
