import Testing

@testable import PlazaKit

@MainActor
struct WalkingTests {
    @Test("D1 the walk cycle follows distance, for you and for others")
    func phase() async throws {
        let scene = try await Scene.live()
        scene.plaza.steer(dx: 0.3, dy: 0)
        try await scene.tell(
            .moved(clock: scene.clock, moves: [Step(seat: 1, tile: Tile(x: 6, y: 0), run: true, offset: 0)]))
        for _ in 0..<60 {
            try await scene.pass(23)
            let (you, peer) = (scene.plaza.you, try #require(scene.figure("id1")))
            #expect(abs(you.phase - ((you.x - 1) / 2).truncatingRemainder(dividingBy: 1)) < 1e-9)
            #expect(abs(peer.phase - (peer.x - 5) / 2 / 1.5) < 1e-9)
        }
        #expect(scene.plaza.you.x > 6 && scene.figure("id1")?.x == 6)
    }

    @Test("D6 motion is the same at any frame rate, and a diagonal keeps to whole pixels in step")
    func frameRate() {
        let ends = [30.0, 60, 120, 144].map { rate in
            var walker = Walker(grid: Grid(rows: Array(repeating: "..........", count: 10)), on: Tile(x: 0, y: 0))
            walker.steer(Way(dx: 1, dy: 1), run: false, now: 0)
            for frame in 0...Int(2 * rate) {
                walker.advance(to: Double(frame) * 1000 / rate)
                let point = walker.pose(at: Double(frame) * 1000 / rate, pixels: 16).point
                #expect(point.x == point.y && point.x * 16 == (point.x * 16).rounded())
            }
            return walker.pose(at: 2_000, pixels: 16).point.x
        }
        #expect(ends == Array(repeating: 85.0 / 16, count: 4))
    }

    @Test func aFrameThatLiesAheadShowsNoPauseBetweenSteps() async throws {
        let scene = try await Scene.live()
        scene.plaza.steer(dx: 1, dy: 0)
        try await scene.pass(260)
        let ahead = scene.plaza.figures(at: 0.285)[0]
        #expect(ahead.isMoving && ahead.x > 2)
        #expect(scene.plaza.figures(at: 1e9)[0].x < 3)
    }

    @Test func aPushSlidesAlongAWallAndThenTurnsToIt() async throws {
        let scene = try await Scene.live()
        scene.plaza.steer(dx: -1, dy: 1, run: true)
        try await scene.pass(2_000)
        let moves = [2, 3, 4].map { FromClient.move(x: 0, y: $0, run: true, early: true, epoch: 0) }
        #expect(scene.sent == moves + [.face(facing: .left)])
    }

    @Test func aWalkEndsWhenItArrivesIsTakenOverOrIsCancelled() async throws {
        let scene = try await Scene.live()
        let first = await scene.begin { await $0.walk(to: Tile(x: 9, y: 1)) }
        let second = await scene.begin { await $0.walk(to: Tile(x: .max, y: .min)) }
        second.cancel()
        #expect(try await [first.value, second.value] == [false, false] && scene.plaza.goal == nil)
        let third = await scene.begin { await $0.walk(to: Tile(x: 1, y: 0)) }
        try await scene.pass(1_000)
        #expect(try await third.value)
        #expect(scene.heard.events.last == .rested(on: Tile(x: 1, y: 0), door: Scene.town.doors[0]))
    }

    @Test func aCorrectionIsGlidedToAndTheWalkGoesOnUnderItsEpoch() async throws {
        let scene = try await Scene.live()
        let walk = await scene.begin { await $0.walk(to: Tile(x: 4, y: 1)) }
        try await scene.pass(400)
        try await scene.tell(.correct(x: 1, y: 1, epoch: 1))
        #expect(scene.plaza.you.x == 2.5)
        try await scene.pass(2_000)
        #expect(try await walk.value)
        #expect(scene.sent.suffix(3) == [2, 3, 4].map { .move(x: $0, y: 1, early: true, epoch: 1) })
    }

    @Test func stepsWaitAtADoorUntilItAnswersOrFourSecondsPass() async throws {
        let scene = try Scene { ($0.interiors, $0.door) = (true, "hall") }
        try await scene.welcome { $0.collectors[0] = Scene.collector(0, 3, 0) }
        let lost = await scene.begin { await $0.enter() }
        try await scene.pass(4_000)
        #expect(try await !lost.value)

        let through = await scene.begin { await $0.enter() }
        scene.plaza.steer(dx: 0, dy: -1)
        try await scene.pass(500)
        try await scene.tell(.entered(seat: 0, map: "hall", x: 2, y: 3, facing: .up, at: scene.clock, epoch: 5))
        try await scene.pass(50)
        #expect(try await through.value && scene.plaza.map.id == .interior("hall"))
        let enter = FromClient.enter(door: "hall", epoch: 0)
        #expect(scene.sent == [enter, enter, .move(x: 2, y: 2, early: true, epoch: 5)])

        try await scene.tell(.said(seat: 1, line: 1, at: scene.clock))
        try await scene.pass(500)
        #expect(scene.plaza.figures().map(\.id) == ["id0"] && scene.heard.speech.isEmpty)
    }

    @Test func theQuietPlazaHasInteriorsOnTheDevice() async throws {
        let scene = try Scene(.guest(Signals(multiplayerRestricted: true))) { $0.interiors = true }
        try await until("the quiet plaza") { scene.plaza.status == .quiet }
        let walk = await scene.begin { await $0.walk(to: Tile(x: 0, y: 0), on: .interior("cellar")) }
        for _ in 0..<3 { try await scene.pass(2_000) }
        #expect(try await walk.value && scene.plaza.map.id == .interior("cellar"))
        #expect(await !scene.plaza.walk(to: Tile(x: 0, y: 0), on: .interior("attic")))
    }
}
