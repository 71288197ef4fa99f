import Foundation

@testable import PlazaKit

let repository = (0..<6).reduce(URL(fileURLWithPath: #filePath)) { url, _ in url.deletingLastPathComponent() }

func text(of path: String) throws -> String {
    try String(contentsOf: repository.appendingPathComponent(path), encoding: .utf8)
}

func vectors(_ name: String) throws -> JSON { try JSON(json: text(of: "shared/protocol/vectors/\(name).json")) }

struct Failure: Error, CustomStringConvertible {
    let description: String
}

extension JSON {
    subscript(key: String) -> JSON { object?[key] ?? .null }

    var number: Double { (try? decoded()) ?? .nan }

    /// It throws for none, so that a misspelt name can't make a test pass.
    func each(_ key: String) throws -> [JSON] {
        guard let items = self[key].array, !items.isEmpty else { throw Failure(description: "there is no \(key)") }
        return items
    }
}

extension Data {
    var base64URL: String { String(base64EncodedString().compactMap { ["+": "-", "/": "_", "=": nil][$0] ?? $0 }) }
}

/// Unsigned, since the package only reads it.
func jwt(_ claims: String) -> String { "e30.\(Data(claims.utf8).base64URL).x" }

struct Seeded {
    private var state: UInt32

    init(_ seed: Int) {
        state = UInt32(seed + 1) &* 2_654_435_761
    }

    mutating func next() -> Double {
        state = state &* 1_664_525 &+ 1_013_904_223
        return Double(state) / 4_294_967_296
    }
}

/// Looks every 10 ms, for a minute at most.
@MainActor
func until(_ what: String, _ isSo: () async throws -> Bool) async throws {
    let deadline = Date(timeIntervalSinceNow: 60)
    while try await !isSo() {
        guard Date() < deadline else { throw Failure(description: "gave up waiting for \(what)") }
        try await Task.sleep(nanoseconds: 10_000_000)
    }
}

extension Plaza {
    func figure(_ id: String) -> Figure? { figures().first { $0.id == id } }
}

/// Keeps a plaza's events.
@MainActor
final class Listener {
    var events: [Plaza.Event] = []
    private(set) var hasEnded = false

    init(to plaza: Plaza) {
        Task { [stream = plaza.events] in
            for await event in stream { events.append(event) }
            hasEnded = true
        }
    }

    var statuses: [Status] { events.compactMap { if case .status(let status) = $0 { status } else { nil } } }

    /// Each speaker's id, and their line's.
    var speech: [String] {
        events.compactMap { if case .said(let who, let line) = $0 { "\(who.id) \(line.id)" } else { nil } }
    }

    var refusals: [Plaza.Event] { events.filter { if case .refused = $0 { true } else { false } } }
}
