import Foundation
import Testing

@testable import PlazaKit

@MainActor
struct SafetyTests {
    @Test("S1 under 13 there is a lasting handle, and nothing is opened or asked")
    func under13() async throws {
        let storage = MemoryStorage()
        let asking = Login.token(signals: Signals(age: .under13)) { throw TokenRefused() }
        for login in [.guest(Signals(age: .under13)), .token(jwt(#"{"age": 12}"#)), asking] {
            let scene = try Scene(login) { $0.storage = storage }
            scene.plaza.rejoin()
            try await scene.pass(1_000)
            #expect(scene.plaza.status == .ended(.server(.underAge)) && scene.plaza.you.who.handle == "Sunny Otter")
            #expect(scene.sockets.isEmpty && scene.fetched.isEmpty && scene.plaza.figures().isEmpty)
        }
        #expect(storage.items["plaza.profile"]?.contains("Sunny Otter") == true)
    }

    @Test("S2 the quiet plaza is a plain request, which is renewed and finds retired lines")
    func quiet() async throws {
        let scene = try Scene(.guest(Signals(multiplayerRestricted: true)))
        try await until("the quiet plaza") { scene.plaza.status == .quiet }
        #expect(scene.plaza.figures().map(\.who.kind) == [.you, .townsperson] && scene.plaza.dayPart == .night)
        #expect(scene.fetched == ["http://127.0.0.1:1/town/v1/quiet?zone=Asia%2FTokyo"])
        scene.served.lines.removeAll { $0.id == 100 }
        try await scene.pass(45_000)
        try await until("the line to go") { scene.plaza.read(Scene.town.signs[0]).isEmpty }
        try await scene.pass(195_000)
        try await until("the next request") { scene.fetched.filter { $0.contains("quiet") }.count == 2 }
        #expect(scene.sockets.isEmpty)
    }

    @Test func theServerMayKnowBetterThanTheToken() async throws {
        let scene = try Scene(.token("opaque"))
        try await scene.tell(.bye(reason: .multiplayerRestricted, retry: false))
        try await until("the quiet plaza") { scene.plaza.status == .quiet }
        #expect(scene.sockets.count == 1)
    }

    @Test func aSlowTokenHoldsBackWhatANewLoginAllowsAndNotWhatItForbids() async throws {
        let scene = try await Scene.live(.guest(Signals(communicationRestricted: true)))
        let never: @Sendable () async throws -> String = {
            try await Task.sleep(nanoseconds: 600_000_000_000)
            return ""
        }
        scene.plaza.changeLogin(to: .token(fetch: never))
        #expect(!scene.plaza.mode.chat && scene.figure("id1") != nil)
        scene.plaza.changeLogin(to: .token(signals: Signals(multiplayerRestricted: true), fetch: never))
        #expect(scene.plaza.mode.plaza == .quiet && scene.figure("id1") == nil)
        try await scene.pass(10_000)
        try await until("the quiet plaza") { scene.plaza.status == .quiet }
    }

    @Test("S3 without chat no line or card is sent, and a townsperson answers from the device")
    func noChat() async throws {
        let scene = try Scene()
        try await scene.welcome { $0.chat = false }
        let plaza = try #require(scene.plaza)
        #expect(plaza.lineBook.isEmpty && !plaza.say(Scene.town.lines[0]))
        #expect(try await plaza.send(Card(kind: "holo"), to: "id1") == .refused(.notAllowed))
        #expect(try await plaza.send(Card(kind: "vintage", item: "fox"), to: "moss") == .answered)
        #expect(scene.figure("moss")?.speech?.content.id == 104)
        #expect(try await plaza.show(Card(kind: "holo"), to: "moss"))
        #expect(scene.figure("moss")?.speech?.content.id == 105)
        try plaza.emote("wave")
        #expect(scene.sent == [.emote(emote: "wave")])
    }

    @Test("S4 a hide removes a collector, all that they do and the echoes, and lasts to the next visit")
    func hiding() async throws {
        let storage = MemoryStorage()
        let scene = try await Scene.live { $0.storage = storage }
        let path = [0, 1].map { Footstep(tile: Tile(x: $0, y: 0), ms: Double($0) * 400) }
        try await scene.tell(
            .echoes(echoes: [Echo(figure: "echo_a", path: path, hour: 0)]), .said(seat: 1, line: 1, at: scene.clock))
        try await scene.pass(100)
        #expect(scene.plaza.figures().map(\.who.kind) == [.you, .collector, .townsperson, .echo])
        scene.heard.events = []
        try scene.plaza.hide(#require(scene.figure("id1")).who)
        try await scene.tell(.shown(seat: 1, card: "holo", to: "moss", at: scene.clock, line: 105))
        try await scene.pass(500)
        #expect(scene.plaza.figures().map(\.id) == ["id0", "moss"] && scene.heard.events.isEmpty)
        #expect(scene.sent == [.hide(ids: ["id1"])])

        let next = try await Scene.live { $0.storage = storage }
        #expect(next.hello?.hidden == ["id1"] && next.hello?.mutual == true && next.figure("id1") == nil)
        #expect(next.plaza.hidden.map(\.name) == ["Seat 1"])
    }

    @Test func anIdThatWouldSpoilEveryHelloIsRefusedAndARunOfHidesEndsWithTheWholeList() async throws {
        let scene = try await Scene.live()
        for id in ["", String(repeating: "x", count: 23), "é", "moss", "id0", "echo:1"] {
            #expect(throws: PlazaError.self) { try scene.plaza.hide(id: id) }
        }
        let ids = (0..<30).map { "stranger\($0)" }
        for id in ids { try scene.plaza.hide(id: id) }
        try await scene.pass(30_000)
        #expect(scene.sent.count == 4 && scene.sent.last == .hide(ids: ids))
    }

    @Test func eachReportGetsItsOwnOutcomeThoughARefusalNamesNone() async throws {
        let scene = try await Scene.live()
        var reports: [Task<Delivery, any Error>] = []
        for id in ["id1", "gone", "id2", "id3"] {
            reports.append(await scene.begin { try await $0.report(id: id, reason: "unkind") })
        }
        try await scene.tell(.refused(what: "report", reason: .unknown), .reported(id: "id1"))
        try await scene.pass(10_000)
        var outcomes: [Delivery] = []
        for report in reports { outcomes.append(try await report.value) }
        #expect(outcomes == [.sent, .refused(.unknown), .unreachable, .refused(.tooFast)])
    }

    @Test func aMuteEndsAtItsTimeOrWhenANewSocketDoesNotTellOfIt() async throws {
        let scene = try await Scene.live()
        try await scene.tell(.muted(until: scene.clock + 1_000))
        #expect(try await scene.plaza.send(emote: "wave") == .refused(.notAllowed))
        try await scene.pass(1_000)
        #expect(scene.plaza.mutedUntil == nil)
        try await scene.tell(.muted(until: scene.clock + 3_600_000), .bye(reason: .restarting, retry: true))
        scene.plaza.wake()
        try await scene.welcome()
        #expect(try abs(#require(scene.plaza.mutedUntil).timeIntervalSinceNow - 3_600) < 60)
        try await scene.pass(2_000)
        #expect(scene.heard.events.last == .muted(until: nil))
    }
}
