/// Plays the stored walks in turn, as many at once as the room is short of eight, and no walk beside itself.
struct Echoes {
    private static let staggerMs = 1_500.0
    private static let fadeMs = 800.0
    /// Between two plays of one walk, so that a lone one does not look like a loop.
    private static let restMs = 4_000.0

    private struct Walk {
        let echo: Echo
        /// When its last play was over.
        var freeAt = -Double.infinity
        var play: Play?
    }

    private struct Play {
        let number: Int
        let track: Track
        let start: Double
        var fadeAt: Double
    }

    private var walks: [Walk] = []
    private var nextAt = -Double.infinity
    private var played = 0

    /// A walk that has left the list goes at once, since that is how a hide arrives.
    mutating func replace(with echoes: [Echo]) {
        var known = walks
        walks = echoes.filter { !$0.path.isEmpty }.prefix(Limits.echoes).map { echo in
            known.firstIndex { $0.echo == echo }.map { known.remove(at: $0) } ?? Walk(echo: echo)
        }
    }

    /// Ends every play, and starts the same walks again.
    mutating func restart() {
        walks = walks.map { Walk(echo: $0.echo) }
        nextAt = -.infinity
    }

    /// `live` counts the room's collectors, you included.
    mutating func advance(to now: Double, live: Int) {
        var strolling: [(index: Int, number: Int)] = []
        for index in walks.indices {
            guard let play = walks[index].play else { continue }
            walks[index].freeAt = play.fadeAt + Self.fadeMs
            if now >= walks[index].freeAt { walks[index].play = nil }
            if now < play.fadeAt { strolling.append((index, play.number)) }
        }
        let wanted = max(0, Limits.echoes - live)
        for spare in strolling.sorted(by: { $0.number < $1.number }).dropFirst(wanted) {
            walks[spare.index].play?.fadeAt = now
        }
        guard now >= nextAt, walks.filter({ $0.play != nil }).count < wanted else { return }

        let rested = walks.indices.filter { walks[$0].play == nil && walks[$0].freeAt + Self.restMs <= now }
        guard let longest = rested.min(by: { walks[$0].freeAt < walks[$1].freeAt }) else { return }
        played += 1
        walks[longest].play = Self.play(walks[longest].echo.path, number: played, now: now)
        nextAt = now + Self.staggerMs
    }

    func poses(at now: Double, pixels: Double? = nil) -> [(who: Who, pose: Pose)] {
        walks.compactMap { walk in
            guard let play = walk.play else { return nil }
            var pose = play.track.pose(at: now, pixels: pixels)
            pose.opacity = max(0, min(1, (now - play.start) / Self.fadeMs, 1 - (now - play.fadeAt) / Self.fadeMs))
            return (Who(kind: .echo, id: "echo:\(play.number)", handle: "", look: walk.echo.figure), pose)
        }
    }

    private static func play(_ path: [Footstep], number: Int, now: Double) -> Play {
        // Everyone arrives on one tile, so a long wait there is cut short lest the echoes pile up on it.
        let origin = now - max(0, (path.dropFirst().first?.ms ?? 0) - fadeMs)
        var track = Track(on: path[0].tile, facing: .down)
        for (previous, step) in zip(path, path.dropFirst()) {
            let run = step.ms - previous.ms < 0.75 * previous.tile.point.stepMs(to: step.tile, run: false)
            track.step(to: step.tile, run: run, endingAt: origin + step.ms)
        }
        return Play(number: number, track: track, start: now, fadeAt: origin + path[path.count - 1].ms)
    }
}
