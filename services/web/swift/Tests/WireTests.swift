import Foundation
import Testing

@testable import PlazaKit

struct WireTests {
    @Test func valuesAtEachEdgeOfAFormComeBackAsTheyWent() throws {
        let edges = [32, 0x7f, 0x80, 0xff, 0x8000, 0xffff, 0x8000_0000, 0xffff_ffff].flatMap {
            [$0, $0 + 1, -$0, -$0 - 1]
        }
        var values = (edges + [0, .min, .max]).map(JSON.int) + [.double(-0.5)]
        for count in [0, 15, 16, 31, 32, 255, 256, 65_536] {
            values.append(.string(String(repeating: "a", count: count)))
        }
        for count in [15, 16] {
            values.append(.array(Array(repeating: .null, count: count)))
            values.append(.object(Dictionary(uniqueKeysWithValues: (0..<count).map { ("é\($0)", .bool(true)) })))
        }
        #expect(try MessagePack.decode([JSON].self, from: MessagePack.encode(values)) == values)
    }

    @Test func bytesThatAreCutShortOverlongOrTooDeepAreUnreadable() throws {
        let whole = try MessagePack.encode(ToClient.moved(clock: 1e12, moves: []))
        let rubbish = [
            whole + [0], Data([0xdd, 0xff, 0xff, 0xff, 0xff]), Data(repeating: 0x91, count: 100_000), Data([0xc1]),
        ]
        for bytes in rubbish + whole.indices.map({ whole.prefix($0) }) {
            #expect(throws: MessagePack.Unreadable.self) { try MessagePack.decode(JSON.self, from: bytes) }
        }
    }

    @Test func whatALaterReleaseAddsIsPassedOver() throws {
        #expect(try ToClient(json: #"{"t": "fireworks"}"#) == .town(.unknown))
        #expect(try Line(json: #"{"id": 1, "text": "", "unlock": {"badge": 3}}"#).unlock == .unknown)
        let bye = try ToClient(json: #"{"t": "bye", "reason": "moving", "retry": true, "to": 1}"#)
        #expect(bye == .bye(reason: Goodbye(rawValue: "moving"), retry: true))
        #expect(
            try MessagePack.decode(JSON.self, from: Data([0x93, 0xc4, 1, 9, 0xd5, 1, 9, 9, 7])).array?.last == .int(7))
    }

    @Test func addressesKeepTheirPrefixAndEncodeTheirParts() throws {
        let server = try Server(#require(URL(string: "https://example.org:444/a%20town//")))
        let town = Scene.town
        #expect(server.socketURL.absoluteString == "wss://example.org:444/a%20town/v1/plaza")
        #expect(server.artURL("art/é #1.png", in: town).absoluteString.hasSuffix("/art/art/%C3%A9%20%231.png?v=one"))
        for bad in ["ws://example.org", "example.org:80", "http://example.org/?room=1", "http:///"] {
            #expect(throws: PlazaError.self) { try Server(URL(string: bad)!) }
        }
    }
}
