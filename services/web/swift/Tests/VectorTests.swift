import Foundation
import Testing

@testable import PlazaKit

/// The scripts that the TypeScript and Rust clients pass too.
@MainActor
struct VectorTests {
    @Test func everyMessageIsReadAndWrittenWhole() throws {
        /// Nil and absent are the same on the wire.
        func withoutNulls(_ value: JSON) -> JSON {
            switch value {
            case .object(let fields): .object(fields.filter { $0.value != .null }.mapValues { withoutNulls($0) })
            case .array(let items): .array(items.map { withoutNulls($0) })
            default: value
            }
        }
        func check<Message: Codable>(_ list: String, _ type: Message.Type) throws {
            for sample in try vectors("messages").each(list) {
                let hex = Array(try #require(sample["hex"].string))
                let bytes = Data(
                    stride(from: 0, to: hex.count, by: 2).map { UInt8(String(hex[$0...$0 + 1]), radix: 16)! })
                let written = try MessagePack.encode(MessagePack.decode(type, from: bytes))
                #expect(try MessagePack.decode(JSON.self, from: written) == withoutNulls(sample["json"]))
                // The order of keys is Swift's own, so it is the length that shows each value in its shortest form.
                #expect(try MessagePack.encode(sample["json"]).count == bytes.count, "\(sample["name"])")
            }
        }
        try check("from_client", FromClient.self)
        try check("to_client", ToClient.self)
    }

    @Test func theClockAndTheBuffer() throws {
        let presence = try vectors("presence")
        for script in try presence.each("clock") {
            var clock = ServerClock()
            for line in try script.each("script") {
                let (time, local) = (line["clock"].number, line["local"].number)
                if line["do"].string == "observe" {
                    clock.observe(time, at: local)
                } else {
                    #expect(abs(clock.time(at: local) - time) < presence["tolerance"].number, "\(script["name"])")
                }
            }
        }
        for script in try presence.each("buffer") {
            var track = Track(on: try script["start"].decoded(), facing: .down)
            for line in try script.each("script") {
                let drawn = line["drawn"].number
                if line["do"].string == "step" {
                    try track.step(
                        to: line["to"].decoded(), run: line["run"].decoded(), endingAt: line["at"].number, drawn: drawn)
                } else {
                    let miss = track.pose(at: drawn).point.distance(to: Point(x: line["x"].number, y: line["y"].number))
                    #expect(miss < presence["tolerance"].number, "\(script["name"]) at \(drawn)")
                }
            }
        }
    }

    @Test("S1 the strictest row wins, and a token's claims are read as the other clients read them")
    func modes() throws {
        func signals(_ json: JSON) throws -> Signals {
            Signals(
                age: try json["age"].decoded(), underage: json["underage"] == .bool(true),
                communicationRestricted: json["communication_restricted"] == .bool(true),
                multiplayerRestricted: json["multiplayer_restricted"] == .bool(true))
        }
        for row in try vectors("modes").each("modes") {
            let mode = Mode(try signals(row["signals"]))
            let expected = ["chat", "emotes", "echoes", "recorded"].map { row["mode"][$0] == .bool(true) }
            #expect(mode.plaza.rawValue == row["mode"]["plaza"].string, "\(row)")
            #expect([mode.chat, mode.emotes, mode.echoes, mode.recorded] == expected, "\(row)")
        }
        for row in try vectors("modes").each("tokens") {
            let account = Account(.guest(), storage: MemoryStorage())
            account.adopt(jwt(try row["claims"].jsonText()))
            #expect(try account.signals == signals(row["signals"]), "\(row)")
            #expect(account.key == row["account"].string, "\(row)")
        }
    }

    @Test func backOff() throws {
        let all = try vectors("back_off")
        for script in try all.each("scripts") + all.each("waking") {
            var backOff = BackOff()
            for line in try script.each("script") {
                let (after, chance) = (line["after"].number, line["chance"].number)
                guard line["do"].string != "woken" else {
                    backOff.woken()
                    continue
                }
                let wait =
                    line["do"].string == "failed"
                    ? backOff.failed(after: after, chance: chance)
                    : backOff.dropped(after: after, isRestarting: try line["restarting"].decoded(), chance: chance)
                #expect(abs(wait - line["wait"].number) < all["tolerance"].number, "\(script["name"])")
            }
        }
    }

    @Test func paths() throws {
        for map in try vectors("paths").each("maps") {
            let grid = Grid(rows: try map["rows"].decoded())
            for way in try map.each("ways") {
                let start: Tile = try way["from"].decoded()
                let tiles = [start] + grid.path(from: start, to: try way["to"].decoded())
                var diagonal = 0
                for (from, to) in zip(tiles, tiles.dropFirst()) {
                    let touched = [to, Tile(x: from.x, y: to.y), Tile(x: to.x, y: from.y)]
                    #expect(from.point.steps(to: to.point) == 1 && touched.allSatisfy(grid.isOpen))
                    if from.x != to.x, from.y != to.y { diagonal += 1 }
                }
                #expect(try tiles.last == way["end"].decoded(as: Tile.self))
                #expect([tiles.count - 1 - diagonal, diagonal] == [way["straight"].int, way["diagonal"].int])
            }
        }
    }

    @Test func limits() throws {
        for script in try vectors("limits").each("scripts") {
            var sent: [FromClient] = []
            let outbox = Outbox { sent.append($0) }
            for line in try script.each("script") {
                let (at, action) = (line["at"].number, Outbox.Paced(rawValue: line["what"].string ?? ""))
                switch line["do"].string {
                case "answered": outbox.answered(try #require(action), at: at)
                case "refused": outbox.refused(try #require(action), try line["reason"].decoded(), at: at)
                case "reconnected": outbox.settle(at: at)
                default: outbox.offer(try line["message"].decoded(), at: at)
                }
                let expected: [FromClient] = line["goes"] == .bool(true) ? [try line["message"].decoded()] : []
                #expect(sent == expected, "\(script["name"]) at \(at)")
                sent = []
            }
        }
    }

    @Test func todaysHelloAndUnlocks() throws {
        let all = try vectors("talks")
        let people: [Townsperson] = try all["townspeople"].decoded()
        for script in try all.each("scripts") {
            let retired: [Int] = try script["retired"].decoded()
            let lines = Lines(try all["lines"].decoded(as: [Line].self).filter { !retired.contains($0.id) })
            var profile = Profile(salvaging: try script["profile"].decoded(), guest: "")
            var lastSaid: Int?
            for line in try script.each("script") {
                let today = try #require(line["today"].string)
                let unlocked: Line?
                if let person = people.first(where: { $0.id == line["to"].string }) {
                    let talk = profile.talk(to: person, lines: lines, today: today, lastSaid: lastSaid) { 0 }
                    #expect(JSON.bool(talk.isGreeting) == line["greeting"], "\(script["name"]) on \(today)")
                    #expect(talk.lines.map { JSON.int($0.id) } == line["lines"].array, "\(script["name"]) on \(today)")
                    (lastSaid, unlocked) = (talk.lines.first?.id, talk.unlocked)
                } else {
                    unlocked = profile.reach(level: try line["level"].decoded(), lines: lines, today: today)
                }
                #expect(unlocked?.id == line["unlocked"].int, "\(script["name"]) on \(today)")
            }
        }
    }
}
