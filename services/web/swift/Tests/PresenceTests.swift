import Testing

@testable import PlazaKit

struct PresenceTests {
    /// One walker, the server's pacing and beats, and a watcher with the real clock estimate and buffer.
    private struct Watch {
        static let (frames, frameMs, beatMs, skew) = (600, 1000.0 / 60, 50.0, -987_654.0)

        var run = false
        var early = false
        var diagonal = false
        var senderJitter = 0.0
        var receiverJitter = 0.0
        var steady = 0.0

        func callAsFunction(seed: Int) -> (backwards: Int, starved: Int, tilesShort: Double) {
            var inbox = messages(seed: seed)[...]
            var (clock, track) = (ServerClock(), Track(on: tile(0), facing: .down))
            var (backwards, starved, x, frames, now) = (0, 0, 0.0, 0, 0.0)
            while frames < Self.frames {
                while let next = inbox.first, next.arrival <= now {
                    inbox.removeFirst()
                    clock.observe(next.clock, at: next.arrival + Self.skew)
                    guard let (tile, stamp) = next.step else { continue }
                    track.step(to: tile, run: run, endingAt: stamp, drawn: clock.drawn(at: next.arrival + Self.skew))
                }
                let drawn = clock.drawn(at: now + Self.skew)
                let seen = track.pose(at: drawn, pixels: 16).point.x
                if seen > 0 { frames += 1 }
                if seen < x { backwards += 1 }
                if seen > 0, drawn > track.end { starved += 1 }
                (x, now) = (seen, now + Self.frameMs)
            }
            return (backwards, starved, Double(Self.frames) * Self.frameMs / duration - x)
        }

        private struct Message {
            var clock: Double
            var step: (Tile, Double)?
            var arrival = 0.0
        }

        private var duration: Double { tile(0).point.stepMs(to: tile(1), run: run) }

        private func tile(_ n: Int) -> Tile { Tile(x: n, y: diagonal ? n : 0) }

        private func messages(seed: Int) -> [Message] {
            var random = Seeded(seed)
            let phase = random.next() * Self.beatMs
            var all = (0..<7).map { Message(clock: Double($0) * 2_000) }
            var (arrival, stamp) = (0.0, -Double.infinity)
            for n in 1..<Int(13_000 / duration) {
                let sent = 500 + Double(early ? n - 1 : n) * duration
                arrival = max(arrival, sent + steady + random.next() * senderJitter)
                let due = arrival + (early ? duration : Self.beatMs)
                stamp = max(due, stamp + (stamp - due > 250 ? duration * 15 / 16 : duration))
                let beat = ((arrival - phase) / Self.beatMs).rounded(.up) * Self.beatMs + phase
                all.append(Message(clock: beat.rounded(), step: (tile(n), stamp.rounded())))
            }
            var last = 0.0
            return all.sorted { $0.clock < $1.clock }.map {
                last = max(last, $0.clock + steady + random.next() * receiverJitter)
                return Message(clock: $0.clock, step: $0.step, arrival: last)
            }
        }
    }

    @Test("P1 jitter on the receiver's hop causes no backwards frame, and next to no starved one")
    func receiverJitter() {
        for run in [false, true] {
            for (jitter, starvedMax) in [(0.0, 0), (30, 0), (80, 10)] {
                let draws = (0..<200).map { Watch(run: run, receiverJitter: jitter)(seed: $0) }
                #expect(draws.allSatisfy { $0.backwards == 0 && $0.starved <= starvedMax && abs($0.tilesShort) < 1 })
            }
        }
    }

    @Test("P2 early moves survive a bad network")
    func badNetwork() {
        for (run, diagonal) in [(false, false), (false, true), (true, false), (true, true)] {
            let watch = Watch(
                run: run, early: true, diagonal: diagonal, senderJitter: 200, receiverJitter: 200, steady: 100)
            let draws = (0..<200).map { watch(seed: $0) }
            #expect(draws.allSatisfy { $0.backwards == 0 })
            #expect(draws.map(\.starved).reduce(0, +) * 1_000 < Watch.frames * draws.count)
        }
    }

    @Test func starvedFramesAreCountedWhenTheJitterIsPastWhatTheBufferCovers() {
        #expect(Watch(receiverJitter: 600)(seed: 1).starved > 10)
    }

    @Test("T2 a five-tile leg starts on its stamp's tick, gains a pixel on each of 80 ticks, and rests")
    func leg() {
        var folk = Townsfolk([Whereabouts(id: "moss", out: true, x: 2, y: 3, facing: .up)])
        folk.apply(.walk(id: "moss", from: Tile(x: 2, y: 3), path: (3...7).map { Tile(x: $0, y: 3) }, at: 1_000))
        let log = (0..<200).compactMap {
            folk["moss"]?.pose(on: .plaza, at: Double($0) * 1000 / 60, pixels: 16)?.point.x
        }
        #expect(zip(log, log.dropFirst()).map { ($1 - $0) * 16 } == (0..<199).map { (60..<140).contains($0) ? 1 : 0 })
    }

    @Test func echoesMakeTheCompanyUpToEightAndTakeTheWalksInTurn() {
        func seen(walks: Int, steps: Int, _ script: [(end: Double, live: Int)]) -> [[Double]] {
            var (echoes, now) = (Echoes(), 0.0)
            echoes.replace(
                with: (0..<walks).map { y in
                    Echo(
                        figure: "", path: (0...steps).map { Footstep(tile: Tile(x: $0, y: y), ms: Double($0) * 400) },
                        hour: 0)
                })
            return script.map { end, live in
                for time in stride(from: now, to: end, by: 50) { echoes.advance(to: time, live: live) }
                now = end
                return echoes.poses(at: now).map(\.pose.point.y)
            }
        }
        let company = seen(walks: 8, steps: 75, [(100, 1), (12_000, 1), (14_000, 5), (16_000, 8), (25_000, 6)])
        #expect(company.map(\.count) == [1, 7, 3, 0, 2])
        #expect(seen(walks: 3, steps: 10, [(2_000, 7), (7_000, 7), (12_000, 7), (17_000, 7)]) == [[0], [1], [2], [0]])
    }
}
