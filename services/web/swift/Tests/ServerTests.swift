import Foundation
import Testing

@testable import PlazaKit

/// Against the binary in `PLAZA_BIN`.
@MainActor
@Suite(.enabled(if: Rig.binary != nil))
struct ServerTests {
    @Test func swiftAndTypeScriptWalkTalkAndHideThroughANodesKillAndAGatewaysRestart() async throws {
        try await Rig.run { rig in
            try await rig.startRedis()
            let nodes = [try await rig.start("node"), try await rig.start("node")]
            var gateway = try await rig.start("gateway")
            try await until("both nodes") { try await rig.status(of: gateway)["nodes"].array?.count == 2 }
            let (swift, other) = (try await rig.join(gateway), try rig.joinInTypeScript(gateway))
            let heard = Listener(to: swift)
            let (mine, theirs) = (swift.you.id, try #require(await other("you")["id"].string))

            @MainActor func walkAndTalk(round: Int) async throws {
                let (goal, line) = (Tile(x: 20 + round, y: 13), swift.lineBook[0].lines[round])
                #expect(await swift.walk(to: goal))
                #expect(try await other("walkTo", .int(18 - round), .int(13)) == .bool(true))
                try await until("Swift to see the walk") { swift.figure(theirs)?.x == Double(18 - round) }
                try await until("TypeScript to see the walk") { try await other.sees(mine)?["x"] == .int(goal.x) }
                #expect(await swift.send(line) == .sent)
                #expect(try await other("sendLine", .int(line.id)) == .string("sent"))
                try await until("Swift to hear") { heard.speech.contains("\(theirs) \(line.id)") }
                try await until("TypeScript to hear") {
                    try await other("heard").array?.contains(.string("\(mine) \(line.id)")) == true
                }
            }
            @MainActor func seeEachOther(_ isSo: Bool) async throws {
                try await until("their seeing each other to be \(isSo)") {
                    try await [other.sees(mine) != nil, swift.figure(theirs) != nil] == [isSo, isSo]
                }
            }
            try await walkAndTalk(round: 0)

            let home = try await rig.status(of: gateway).each("rooms")[0]["node"].string
            try await #require(nodes.first { "127.0.0.1:\($0.port)" == home }).child.stop(SIGKILL)
            try await walkAndTalk(round: 1)
            #expect(heard.statuses == [.live])
            try await other("hide", .string(mine))
            try await seeEachOther(false)
            try await other("unhide", .string(mine))
            try await seeEachOther(true)

            try swift.hide(id: theirs)
            try await seeEachOther(false)
            try await gateway.child.stop(SIGTERM)
            try await rig.start(&gateway)
            try await until("both to be back") {
                swift.wake()
                try await other("wake")
                return try await other("status") == .string("live") && swift.status == .live
            }
            #expect(heard.statuses.contains(.reconnecting(after: .server(.restarting))) && swift.you.id == mine)
            #expect(try await other("room").string == swift.room)
            #expect(try await other.sees(mine) == nil && swift.figure(theirs) == nil)
            swift.unhide(id: theirs)
            try await seeEachOther(true)
            try await walkAndTalk(round: 2)
            #expect(heard.refusals.isEmpty)
        }
    }

    @Test("P2 with 200 ms of jitter on both hops of a real server, a walker is never drawn going back")
    func jitter() async throws {
        try await Rig.run { rig in
            let server = try await rig.serve()
            let (walker, watcher) = (try await rig.join(server, jitter: 0.2), try await rig.join(server, jitter: 0.2))
            var frames: [Figure] = []
            Task { await walker.walk(to: Tile(x: 27, y: 13)) }
            try await until("the walk's end") {
                frames += watcher.figures().filter { $0.id == walker.you.id }
                return frames.last?.x == 27
            }
            #expect(frames.map(\.x) == frames.map(\.x).sorted() && frames.contains { $0.isMoving })
        }
    }

    @Test func itIsNeverRefusedHoweverHardItsControlsArePressed() async throws {
        try await Rig.run { rig in
            let server = try await rig.serve()
            let (plaza, peer) = (try await rig.join(server), try await rig.join(server))
            let (mine, theirs, town) = (Listener(to: plaza), Listener(to: peer), plaza.town)
            var count = 0
            try await until("three lines") {
                count += 1
                plaza.steer(dx: Double(count / 16 % 3 - 1), dy: Double(count / 64 % 3 - 1), run: true)
                plaza.face(count % 2 == 0 ? .up : .left)
                plaza.say(plaza.lineBook[0].lines[0])
                try plaza.emote("wave")
                try await plaza.show(Card(kind: "holo"), to: town.townspeople[count % town.townspeople.count].id)
                try plaza.dress(in: town.randomLook())
                try plaza.hide(id: "stranger\(count % 20)")
                Task { try await plaza.report(id: peer.you.id, reason: town.reportReasons[0]) }
                return theirs.speech.filter { $0.hasPrefix(plaza.you.id) }.count >= 3
            }
            plaza.stop()
            try await until("the peer to agree") {
                let (seen, you) = (peer.figure(plaza.you.id), plaza.you)
                return seen?.x == you.x && seen?.y == you.y && seen?.who.look == you.who.look
            }
            #expect(mine.refusals.isEmpty && mine.statuses == [.live])
        }
    }

    @Test func doorsLeadInAndOutAndLeaveAnEcho() async throws {
        try await Rig.run { rig in
            let server = try await rig.serve()
            let plaza = try await rig.join(server) { $0.interiors = true }
            let door = try #require(plaza.town.doors.first { $0.to != nil })
            let inside = try #require(plaza.town.areas.first { $0.id == door.leadsTo })
            let mat = try #require(inside.doors.first { $0.name == door.name }).tile
            #expect(await plaza.walk(to: Tile(x: mat.x, y: mat.y - 1), on: inside.id, run: true))
            let drawing = try await plaza.server.drawing(of: inside.id, in: plaza.town)
            let picture = try await PlainTransport().get(plaza.server.artURL(drawing.images[0], in: plaza.town))
            #expect(picture.starts(with: [0x89, 0x50, 0x4e, 0x47]))

            #expect(await plaza.walk(to: door.tile, on: .plaza) && plaza.goInside())
            try await until("an echo") {
                let later = try await rig.join(server)
                defer { later.close() }
                try await Task.sleep(nanoseconds: 200_000_000)
                return later.figures().contains { $0.who.kind == .echo }
            }
            plaza.rejoin()
            try await until("the way out") { plaza.status == .live }
            #expect(plaza.door == door && plaza.displaced == nil)
        }
    }

    @Test func aTokensModeAMuteAndABanAllTakeHold() async throws {
        try await Rig.run { rig in
            rig.environment["PLAZA_TOKEN_KEY"] = "a token key for tests and for nothing else"
            rig.environment["PLAZA_ADMIN_KEY"] = "an admin key for tests and for nothing else"
            let server = try await rig.start("serve", ["--reports", "named"])
            @MainActor func join(_ claims: String...) async throws -> Plaza {
                try await rig.join(server, .token(rig.output(of: [Rig.binary ?? "", "token", "--sub"] + claims)[0]))
            }
            @MainActor func admin(_ words: String...) async throws {
                try await rig.output(
                    of: [Rig.binary ?? "", "admin", "--admin", "http://127.0.0.1:\(server.admin)"] + words)
            }
            #expect(try await join("child", "--age", "under_13").mode.plaza == .closed)
            #expect(try await join("shy", "--multiplayer-restricted").status == .quiet)
            do {
                _ = try await rig.join(server, .token("not.a.token"))
                Issue.record("a bad token was let in")
            } catch PlazaError.couldNotJoin(let reason) {
                #expect(reason == .badIdentity(.badSignature))
            }

            let (kim, ben) = (try await join("kim"), try await join("ben", "--communication-restricted"))
            #expect(kim.mode.chat && !ben.mode.chat && ben.reportsAreNamed)
            #expect(try await ben.report(id: kim.you.id, reason: ben.town.reportReasons[0]) == .sent)
            try await admin("notice", "closing_soon")
            try await admin("mute", "sub:kim", "--for", "1h")
            try await until("the notice and the mute") { kim.mutedUntil != nil && ben.notice?.name == "closing_soon" }
            try await admin("ban", "sub:kim", "--for", "1h")
            try await until("the ban") { if case .ended(.banned(until: _?)) = kim.status { true } else { false } }

            try await server.child.stop(SIGKILL)
            await #expect(throws: PlazaError.self) { try await rig.join(server) }
        }
    }

    @Test func aTownIsReadWithNothingLost() async throws {
        func leaves(_ value: JSON, at path: String = "") -> [String] {
            switch value {
            case .object(let fields): fields.flatMap { leaves($0.value, at: "\(path).\($0.key)") }
            case .array(let items): items.enumerated().flatMap { leaves($0.element, at: "\(path).\($0.offset)") }
            case .null: []
            default: ["\(path) \(value)"]
            }
        }
        try await Rig.run { rig in
            let server = try await rig.serve([
                "--town", repository.appendingPathComponent("tests/fixtures/harbour").path,
            ])
            let town = try await Server(server.url).town(language: "fr")
            let raw = try await PlainTransport().get(URL(string: "\(server.url)/v1/town?lang=fr")!)
            let lost = try Set(leaves(JSONDecoder().decode(JSON.self, from: raw))).subtracting(
                leaves(JSON(encoding: town)))
            #expect(lost.isEmpty && town.lang == "fr")
        }
    }

    /// `tests/swift/run` builds it from the manual, in an empty package that depends on this one by a git URL.
    @Test(.enabled(if: ProcessInfo.processInfo.environment["PLAZA_EXAMPLE"] != nil))
    func theManualsExampleRuns() async throws {
        try await Rig.run { rig in
            let server = try await rig.serve()
            let friend = try await rig.join(server)
            let heard = Listener(to: friend)
            rig.environment["PLAZA_URL"] = server.url.absoluteString
            let printed = try await rig.output(of: [ProcessInfo.processInfo.environment["PLAZA_EXAMPLE"] ?? ""])
            #expect(printed.contains("collector \(friend.you.who.name) 19.0 13.0"))
            #expect(printed.contains { $0.hasPrefix("you ") && $0.hasSuffix(" 22.0 13.0") })
            #expect(printed.contains { $0.hasSuffix(": \(friend.lineBook[0].lines[0].text)") })
            try await until("the friend to hear it") { !heard.speech.isEmpty }
        }
    }
}
