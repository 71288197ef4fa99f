/// A townsperson who has stopped on this device while their routine goes on, and then catches up with it on foot.
struct Detour {
    /// A step that is looked at within this long follows on from the last, with no pause between.
    private static let followOnMs = 100.0

    private enum Ending { case rejoin, fade }

    /// Where the routine left this map, or will.
    var exit: Tile
    private var stride: Stride
    /// How it ends when the stride does.
    private var ending: Ending?

    init(from pose: Pose, now: Double) {
        stride = pose.restOfStep(from: now)
        exit = stride.to
    }

    func pose(at now: Double, pixels: Double?) -> Pose {
        var pose = stride.pose(at: now, pixels: pixels)
        if ending == .fade { pose.opacity = min(1, max(0, 1 - (now - stride.start) / Townsfolk.doorFadeMs)) }
        return pose
    }

    mutating func wait() { ending = nil }

    /// `routine` is where they should be, unless that is off this map. True once they are there.
    mutating func catchUp(with routine: Pose?, on grid: Grid, now: Double) -> Bool {
        guard now >= stride.end else { return false }
        guard ending == nil else { return true }
        let here = stride.to
        if let next = grid.path(from: here, to: routine?.heading ?? exit).first {
            // A diagonal cuts no corner, so either half of it is open.
            let straight = next.x == here.x ? next : Tile(x: next.x, y: here.y)
            let start = now - stride.end < Self.followOnMs ? stride.end : now
            // At a walk they would never gain on a routine that is walking too.
            stride = stride.step(to: straight, run: routine?.isMoving == true, at: start)
            return false
        }
        ending = routine == nil ? .fade : .rejoin
        stride = .standing(on: here, facing: stride.facing, at: now, odometer: stride.finalOdometer)
        stride.end = routine?.restOfStep(from: now).end ?? now + Townsfolk.doorFadeMs
        return now >= stride.end
    }
}

extension Pose {
    /// The tile stood on, or being stepped onto. Townspeople take straight steps.
    fileprivate var heading: Tile {
        let rule: FloatingPointRoundingRule = facing == .right || facing == .down ? .up : .down
        return Tile(x: Int(point.x.rounded(rule)), y: Int(point.y.rounded(rule)))
    }

    fileprivate func restOfStep(from now: Double) -> Stride {
        let end = now + point.stepMs(to: heading, run: false)
        return Stride(from: point, to: heading, start: now, end: end, facing: facing, odometer: odometer)
    }
}
