import Foundation
import Testing

@testable import PlazaKit

@MainActor
struct ConnectionTests {
    @Test func silenceIsADropAndTheSeatIsAskedForAgain() async throws {
        let scene = try await Scene.live()
        let guest = scene.hello?.guest
        scene.answersPings = false
        let line = await scene.begin { await $0.send($0.lineBook[0].lines[0]) }
        try await scene.pass(5_000)
        #expect(scene.plaza.status == .reconnecting(after: .unreachable) && scene.sockets[0].closedWith == 4000)
        #expect(try await line.value == .unreachable)
        #expect(scene.heard.events.last == .retry(in: 0.5))
        try await scene.pass(500)
        #expect(scene.hello?.room == "one" && scene.hello?.returning == true && scene.hello?.guest == guest)
        try await scene.welcome { $0.resumed = true }
        #expect(scene.plaza.status == .live && scene.plaza.displaced == nil)
    }

    @Test func aWakeEndsAWaitAndAHungTryButIsNoBurstOfTries() async throws {
        let scene = try Scene()
        await scene.drop()
        for _ in 0..<5 { scene.plaza.wake() }
        try await scene.pass(950)
        #expect(scene.sockets.count == 2)
        try await scene.pass(50)
        #expect(scene.sockets.count == 3)
    }

    @Test func aFinalGoodbyeEndsTheVisitUntilItIsRejoined() async throws {
        let scene = try await Scene.live()
        let walk = await scene.begin { await $0.walk(to: Tile(x: 9, y: 1)) }
        try await scene.tell(.bye(reason: .badIdentity, retry: false, detail: .expired))
        try await scene.pass(60_000)
        #expect(scene.plaza.status == .ended(.badIdentity(.expired)) && scene.sockets.count == 1)
        #expect(try await !walk.value && scene.plaza.figures().isEmpty)
        scene.plaza.rejoin()
        try await scene.welcome { $0.room = "two" }
        #expect(scene.heard.events.suffix(2) == [.status(.live), .displaced(.room)])
    }

    @Test func aMergeDisplacesNobody() async throws {
        let scene = try await Scene.live()
        try await scene.tell(.roster(Roster(room: "two", seat: 7, epoch: 0, collectors: [Scene.collector(7, 9, 4)])))
        #expect(scene.heard.events.last == .room("two") && scene.plaza.you.tile == Tile(x: 1, y: 1))
        await scene.drop()
        scene.plaza.wake()
        try await scene.welcome { ($0.room, $0.renamed) = ("three", true) }
        #expect(scene.plaza.room == "three" && scene.plaza.displaced == nil)
    }

    @Test func aSuspendedAppHoldsItsSeatAndItsNextLaunchAsksForItOnce() async throws {
        let places = MemoryStorage()
        let scene = try await Scene.live { $0.placeStorage = places }
        scene.plaza.suspend()
        try await scene.pass(60_000)
        #expect(scene.sockets.map(\.closedWith) == [4000] && scene.plaza.status == .reconnecting())
        let kept = places.items
        #expect(try (0..<2).map { _ in try Scene { $0.placeStorage = places }.hello?.room } == ["one", nil])
        places.items = kept
        #expect(try Scene(.token(jwt(#"{"sub": "ben"}"#))) { $0.placeStorage = places }.hello?.room == nil)
        scene.plaza.wake()
        #expect(scene.sockets.count == 2 && scene.hello?.room == "one")
    }

    @Test func aPlazaThatIsReleasedGivesUpItsSeatAndEndsItsStreams() async throws {
        let scene = try await Scene.live()
        weak var session = scene.plaza.session
        scene.release()
        try await until("it to be freed") { scene.heard.hasEnded && session == nil }
        #expect(scene.sockets[0].closedWith == 1000 && scene.heard.statuses.last == .ended(.closed))
    }

    @Test func theFirstStreamHasWhatCameBeforeItAndEachIsBounded() async {
        let events = EventStreams()
        for count in 0..<2_000 { events.send(.room("\(count)")) }
        let (first, second) = (events.streamForApp(), events.streamForApp())
        events.send(.lineBook)
        events.finish()
        var counts = [0, 0]
        for await _ in first { counts[0] += 1 }
        for await _ in second { counts[1] += 1 }
        #expect(counts == [1_024, 1])
    }

    @Test func aNewTownIsFetchedUntilItIsTheRooms() async throws {
        let scene = try Scene()
        try await scene.welcome { $0.town = "two" }
        try await scene.pass(50)
        try await until("the old town to be fetched") { scene.fetched.count == 1 }
        scene.served.version = "two"
        try await until("the new town") {
            try await scene.pass(100)
            return scene.heard.events.contains(.town(scene.served))
        }
    }

    @Test func theQuietPlazaIsAskedForAgainAfterAFailureOrAHang() async throws {
        let scene = try Scene(.guest(Signals(multiplayerRestricted: true)))
        scene.isReachable = false
        try await until("a failure") { scene.plaza.status == .connecting(after: .unreachable) }
        #expect(scene.plaza.retryIn == 0.5)
        (scene.isReachable, scene.hangs) = (true, true)
        try await scene.pass(500)
        try await until("a second request") { scene.fetched.count == 2 }
        scene.hangs = false
        scene.plaza.wake()
        try await scene.pass(1_000)
        try await until("the quiet plaza") { scene.plaza.status == .quiet }
    }

    @Test func aTokenFunctionEndsTheVisitByRefusingAndIsAskedAgainAfterAnyOtherFailure() async throws {
        let failing = try Scene(.token { throw Failure(description: "503") })
        try await until("a retry") { failing.plaza.retryIn != nil }
        let refusing = try Scene(.token { throw TokenRefused() })
        try await until("the end") { refusing.plaza.status == .ended(.tokenRefused) }
        #expect(failing.sockets.isEmpty && refusing.sockets.isEmpty)
    }
}
