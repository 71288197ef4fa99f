import Foundation

@testable import PlazaKit

/// A plaza on a clock that the test turns, with the test playing the server.
@MainActor
final class Scene {
    @MainActor
    final class Socket: WebSocket {
        var sent: [FromClient] = []
        var closedWith: Int?
        private var inbox: [Data] = []
        private var isBroken = false
        private var reader: CheckedContinuation<Void, Never>?

        func send(_ message: Data) {
            sent.append((try? MessagePack.decode(FromClient.self, from: message)) ?? .unknown)
        }

        func receive() async throws -> Data {
            while inbox.isEmpty {
                if isBroken { throw Failure(description: "closed") }
                await withCheckedContinuation { reader = $0 }
            }
            return inbox.removeFirst()
        }

        func close(code: Int) {
            closedWith = code
            give(nil)
        }

        /// Nil breaks it.
        func give(_ bytes: Data?) {
            if let bytes { inbox.append(bytes) } else { isBroken = true }
            reader?.resume()
            reader = nil
        }
    }

    nonisolated static let town = try! Town(
        json: """
            {"version": "one", "name": "Test", "book": "b1", "arrival": [1, 1],
             "rows": ["..........", "..........", "....#.....", "....#.....", ".........."],
             "doors": [{"name": "shop", "x": 1, "y": 0}, {"name": "hall", "x": 3, "y": 0, "to": "hall"}],
             "benches": [{"x": 7, "y": 4, "facing": "left"}],
             "signs": [{"name": "board", "x": 4, "y": 2, "lines": [{"line": 100}, {"line": 101, "occasion": "rain"}]}],
             "homes": [{"x": 9, "y": 0, "townspeople": ["moss"]}],
             "maps": [
               {"name": "hall", "rows": [".....", ".....", ".....", "....."],
                "doors": [{"name": "hall", "x": 2, "y": 3, "out": true}, {"name": "stairs", "x": 0, "y": 0, "to": "cellar"}]},
               {"name": "cellar", "rows": ["..."], "doors": [{"name": "stairs", "x": 2, "y": 0, "to": "hall"}]}],
             "townspeople": [{"id": "moss", "handle": "Moss", "figure": "moss", "kind": "post", "wants": "vintage",
               "lines": {"greetings": [100], "ordinary": [101], "ladder": [], "liked": [104], "other": [105]}}],
             "lines": [{"id": 1, "text": "Hi", "branch": "Hellos"}, {"id": 2, "text": "Yay", "branch": "Cheers"},
               {"id": 51, "text": "Wow", "branch": "Cheers", "unlock": {"level": 2}}, {"id": 100, "text": "Morning"},
               {"id": 101, "text": "Well"}, {"id": 104, "text": "Ooh"}, {"id": 105, "text": "Hm"}],
             "emotes": ["wave"], "cards": ["vintage", "holo"], "report_reasons": ["unkind"],
             "echo_figures": ["echo_a"], "default_figure": "body.peach", "dyes": [],
             "pieces": [{"slot": "body", "names": ["body"], "dyes": ["peach", "sand"], "optional": false},
               {"slot": "hat", "names": ["cap"], "dyes": [], "optional": true}],
             "handle_words": {"first": ["Sunny"], "second": ["Otter"]},
             "drawing": {"tile_size": 16, "images": [], "tiles": [], "layers": [], "lights": [], "frames": {},
               "sizes": {"default": {"height": 2, "foot": 1, "centre": 0.5}}}}
            """)

    private(set) var plaza: Plaza!
    private(set) var heard: Listener!
    private(set) var now = 0.0
    private(set) var sockets: [Socket] = []
    private(set) var fetched: [String] = []
    var served = Scene.town
    var isReachable = true
    var hangs = false
    var answersPings = true
    private let people = [Whereabouts(id: "moss", out: true, x: 8, y: 1, facing: .down)]

    init(_ login: Login = .guest(), _ change: (inout Plaza.Options) -> Void = { _ in }) throws {
        var options = Plaza.Options(login: login, storage: MemoryStorage())
        options.zone = TimeZone(identifier: "Asia/Tokyo")!
        options.platform.now = { [weak self] in self?.now ?? 0 }
        options.platform.random = { 0.5 }
        change(&options)
        let server = try Server(URL(string: "http://127.0.0.1:1/town/")!, transport: Weak(scene: self))
        plaza = Plaza(server: server, town: Self.town, options: options)
        heard = Listener(to: plaza)
    }

    static func live(_ login: Login = .guest(), _ change: (inout Plaza.Options) -> Void = { _ in }) async throws
        -> Scene
    {
        let scene = try Scene(login, change)
        try await scene.welcome()
        return scene
    }

    static func collector(_ seat: Int, _ x: Int, _ y: Int, map: String? = nil) -> Collector {
        Collector(
            seat: seat, id: "id\(seat)", handle: "Seat \(seat)", figure: "body.peach", x: x, y: y, facing: .down,
            idle: false, map: map)
    }

    /// The server's, far from the device's.
    var clock: Double { now + 1_800_000_000_000 }

    var hello: Hello? { if case .hello(let hello) = sockets.last?.sent.first { hello } else { nil } }

    /// On the latest socket, after its `hello`.
    var sent: [FromClient] { sockets.last?.sent.dropFirst().filter { $0 != .ping() } ?? [] }

    func figure(_ id: String) -> Figure? { plaza.figures(at: now / 1000).first { $0.id == id } }

    func welcome(_ change: (inout Welcome) -> Void = { _ in }) async throws {
        try await until("a socket") { sockets.last.map { $0.closedWith == nil } == true }
        var welcome = Welcome(
            room: "one", zone: "UTC", clock: clock, dayPart: .day, seat: 0, epoch: 0, chat: true, recorded: true,
            resumed: false, renamed: false, namedReports: false, town: "one", book: "b1", lines: [],
            collectors: [Self.collector(0, 1, 1), Self.collector(1, 5, 0)], townspeople: people, events: [])
        change(&welcome)
        try await tell(.welcome(welcome))
    }

    func tell(_ messages: ToClient...) async throws {
        for message in messages { sockets.last?.give(try MessagePack.encode(message)) }
        await settle()
    }

    func drop() async {
        sockets.last?.give(nil)
        await settle()
    }

    func pass(_ ms: Double) async throws {
        await settle()
        let end = now + ms
        while now < end {
            now = min(end, now + 50)
            plaza.session.tick()
            if answersPings, sockets.last?.sent.last == .ping() {
                sockets.last?.sent.removeLast()
                try await tell(.pong(clock: clock))
            }
        }
        await settle()
    }

    /// Starts a call, and lets it run until it waits.
    func begin<Value: Sendable>(_ call: @escaping @MainActor (Plaza) async throws -> Value) async -> Task<
        Value, any Error
    > {
        let task = Task { try await call(plaza) }
        await settle()
        return task
    }

    /// Lets all that is ready on the main actor run, and what that makes ready in turn.
    func settle() async {
        for _ in 0..<5 { await Task {}.value }
    }

    func release() { plaza = nil }

    func openSocket(_ url: URL) -> any WebSocket {
        sockets.append(Socket())
        return sockets[sockets.count - 1]
    }

    func get(_ url: URL) async throws -> Data {
        fetched.append(url.absoluteString)
        if hangs { try await Task.sleep(nanoseconds: 600_000_000_000) }
        guard isReachable else { throw Failure(description: "503") }
        let quiet = Quiet(
            town: served.version, zone: "UTC", clock: clock, dayPart: .night, occasions: [], townspeople: people,
            events: [], until: clock + 300_000)
        return try url.path.hasSuffix("quiet") ? JSONEncoder().encode(quiet) : JSONEncoder().encode(served)
    }

    /// So that a scene and its plaza end with their test.
    private struct Weak: Transport {
        weak var scene: Scene?

        func get(_ url: URL) async throws -> Data { try await scene?.get(url) ?? Data() }
        func openSocket(_ url: URL) -> any WebSocket { scene?.openSocket(url) ?? Socket() }
    }
}
