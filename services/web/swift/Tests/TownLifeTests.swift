import Foundation
import Testing

@testable import PlazaKit

@MainActor
struct TownLifeTests {
    private struct Album: CardSource {
        func cards() -> [Card] { [Card(kind: "holo", item: "fox"), Card(kind: "mystery", item: "owl")] }
        func pass(for item: String) -> String { item == "fox" ? "pass for fox" : "" }
        func describe(item: String) -> CardFace? { item == "fox" ? CardFace(name: "Ember Fox") : nil }
    }

    @Test func linesQueueUpToFourAndAreDrawnWhenRelayed() async throws {
        let scene = try await Scene.live()
        var sends: [Task<Delivery, any Error>] = []
        for index in [0, 1, 0, 1, 0] { sends.append(await scene.begin { await $0.send(Scene.town.lines[index]) }) }
        #expect(scene.plaza.you.speech == nil && scene.sent == [.say(line: 1)])
        try await scene.tell(.said(seat: 0, line: 1, at: scene.clock))
        #expect(scene.heard.speech == ["id0 1"] && scene.plaza.cooldown(.say) == 2)
        try await scene.pass(2_000)
        try await scene.tell(.refused(what: "say", reason: .malformed))
        #expect(scene.plaza.you.speech?.age == 2)
        try await scene.pass(2_000)
        try await scene.tell(.lines(lines: [Scene.town.lines[0]]))
        try await scene.pass(6_100)
        var outcomes: [Delivery] = []
        for send in sends { outcomes.append(try await send.value) }
        #expect(outcomes == [.sent, .refused(.malformed), .unreachable, .refused(.unknown), .refused(.tooFast)])
    }

    @Test("L5 a retired line leaves the book and the bubble, and the next hello forgets the book")
    func retiring() async throws {
        let scene = try await Scene.live()
        try await scene.tell(.said(seat: 1, line: 1, at: scene.clock))
        try await scene.pass(300)
        #expect(scene.figure("id1")?.speech == nil && scene.hello?.book == "b1")
        try await scene.pass(50)
        #expect(scene.figure("id1")?.speech?.content.text == "Hi")
        try await scene.tell(.lines(lines: Array(Scene.town.lines.dropFirst())), .bye(reason: .restarting, retry: true))
        scene.plaza.wake()
        #expect(scene.figure("id1")?.speech == nil && scene.plaza.lineBook.map(\.name) == ["Cheers"])
        #expect(scene.sockets.count == 2 && scene.hello?.book == nil)
    }

    @Test func anOwnCardGoesWithAFreshPassAndIsTakenDownIfThatIsRefused() async throws {
        let scene = try await Scene.live { $0.cards = Album() }
        let fox = Card(kind: "holo", item: "fox")
        #expect(try await scene.plaza.ownCards() == [fox])
        #expect(try await scene.plaza.send(Card(kind: "holo", item: "owl"), to: "id1") == .noPass)
        #expect(try await scene.plaza.show(fox, to: "id1") && scene.plaza.you.card?.content == fox)
        #expect(scene.sent == [.show(card: "holo", to: "id1", pass: "pass for fox")])
        try await scene.tell(.refused(what: "show", reason: .notAllowed))
        #expect(scene.plaza.you.card == nil && scene.plaza.cooldown(.show(to: "id1")) == 1)
        #expect(
            await [scene.plaza.describe(item: "fox")?.name, scene.plaza.describe(item: "owl")?.name] == [
                "Ember Fox", nil,
            ])
    }

    @Test func aGameThatNeverAnswersIsNotWaitedFor() async {
        await #expect(throws: PlazaError.self) {
            try await within(1) { await withUnsafeContinuation { (_: UnsafeContinuation<Int, Never>) in } }
        }
    }

    @Test func aNameThatTheTownLacksIsAnErrorThatListsThoseItHas() async throws {
        let plaza = try await Scene.live().plaza!
        func message(_ call: () throws -> Void) -> String {
            do { try call() } catch { return "\(error)" }
            return ""
        }
        #expect(message { try plaza.emote("dab") } == #"This town has no emote "dab". It has: wave."#)
        #expect(message { try plaza.dress(in: "body.blue") }.hasSuffix(#"dye for body "blue". It has: peach, sand."#))
        #expect(message { try plaza.dress(in: "crown") }.hasSuffix("It has: body, cap."))
        #expect(message { _ = try plaza.talk(to: "fern") }.hasSuffix("It has: moss."))
    }

    @Test func onlyTheLastOfManyLooksIsSentAndATokensWins() async throws {
        let scene = try await Scene.live()
        for look in ["body.sand", "cap", "cap+body.sand"] { try scene.plaza.dress(in: look) }
        try await scene.pass(50)
        #expect(scene.sent == [.dress(figure: "body.sand+cap")])
        #expect(Scene.town.unknownLayer(in: Scene.town.randomLook()) == nil)

        let given = try await Scene.live(.token(jwt(#"{"sub": "kim", "figure": "body.sand", "level": 2}"#))) {
            $0.level = 0
        }
        #expect(given.hello?.figure == "body.sand" && !given.plaza.mayDress)
        #expect(given.heard.events.last == .unlocked(Scene.town.lines[2]))
    }

    @Test func benchesSeatPeopleAndATownspersonAnswersAWave() async throws {
        let scene = try Scene { $0.manners = true }
        try await scene.welcome { $0.collectors[0] = Scene.collector(0, 7, 4) }
        #expect(scene.plaza.you.isSitting && scene.plaza.you.facing == .left)
        try await scene.tell(.emoted(seat: 1, emote: "wave", at: scene.clock))
        try await scene.pass(750)
        #expect(scene.figure("moss")?.facing == .left && scene.figure("moss")?.emote?.content == "wave")
        try await scene.pass(3_000)
        #expect(scene.figure("moss")?.facing == .down && scene.figure("moss")?.emote == nil)
    }

    @Test func oneWhoIsHeldStaysAndThenFollowsTheirRoutineHomeOnFoot() async throws {
        let scene = try await Scene.live()
        scene.plaza.hold("moss")
        let path = [Tile(x: 9, y: 1), Tile(x: 9, y: 0)]
        try await scene.tell(
            .town(.walk(id: "moss", from: Tile(x: 8, y: 1), path: path, at: scene.clock)),
            .town(.indoors(id: "moss", x: 9, y: 0, at: scene.clock + 1_000, until: 1_800_003_600_000)))
        try await scene.pass(5_000)
        #expect(scene.figure("moss")?.tile == Tile(x: 8, y: 1) && scene.figure("moss")?.facing == .left)
        scene.plaza.hold(nil)
        var tiles: [Tile] = []
        for _ in 0..<40 {
            try await scene.pass(50)
            if let tile = scene.figure("moss")?.tile, tile != tiles.last { tiles.append(tile) }
        }
        #expect(tiles == [Tile(x: 8, y: 1)] + path && scene.figure("moss") == nil)
        let resident = scene.plaza.residents(of: Scene.town.homes[0])[0]
        #expect(resident.isHome && resident.until == Date(timeIntervalSince1970: 1_800_003_600))
    }

    @Test func comingsGoingsAndTheDayChangeAtTheirMoment() async throws {
        let scene = try await Scene.live()
        var newcomer = Scene.collector(1, 2, 2)
        (newcomer.id, newcomer.namesake) = ("new", 2)
        scene.heard.events = []
        let at = scene.clock
        try await scene.tell(
            .left(seat: 1, at: at), .joined(collector: newcomer, at: at), .occasions(occasions: ["rain"], at: at + 900))
        try await scene.pass(450)
        #expect([scene.figure("id1")?.opacity, scene.figure("new")?.opacity] == [0.6, 0.4])
        #expect(scene.heard.events == [.left(Scene.collector(1, 0, 0).who), .joined(newcomer.who)])
        #expect(scene.plaza.read(Scene.town.signs[0]).count == 1 && newcomer.who.name == "Seat 1 2")
        try await scene.pass(450)
        #expect(scene.figure("id1") == nil && scene.plaza.read(Scene.town.signs[0]).count == 2)
    }
}
