import Foundation

@testable import PlazaKit

/// Real processes on free loopback ports.
@MainActor
final class Rig {
    nonisolated static let binary = ProcessInfo.processInfo.environment["PLAZA_BIN"]
    private static var portsGiven: Set<Int> = []

    struct Child {
        let process: Process
        let input: FileHandle
        let log: URL

        var lines: [String] {
            ((try? String(contentsOf: log, encoding: .utf8)) ?? "").components(separatedBy: "\n").dropLast()
        }

        @MainActor func stop(_ signal: Int32) async throws {
            kill(process.processIdentifier, signal)
            try await until("a process to exit") { !process.isRunning }
        }
    }

    struct Role {
        let name: String
        let flags: [String]
        let port: Int
        let admin: Int
        var child: Child!

        var url: URL { URL(string: "http://127.0.0.1:\(port)")! }
    }

    let folder = FileManager.default.temporaryDirectory.appendingPathComponent("plaza-swift-\(UUID())")
    var environment = ["PLAZA_SECRET": "a secret for tests and for nothing else"]
    private var children: [Child] = []
    private var plazas: [Plaza] = []

    /// Stops all that the body starts.
    static func run(_ body: (Rig) async throws -> Void) async throws {
        let rig = Rig()
        try FileManager.default.createDirectory(at: rig.folder, withIntermediateDirectories: true)
        defer {
            for plaza in rig.plazas { plaza.close() }
            for child in rig.children where child.process.isRunning { kill(child.process.processIdentifier, SIGKILL) }
            try? FileManager.default.removeItem(at: rig.folder)
        }
        try await body(rig)
    }

    /// Below the ports that the system gives to outgoing connections, so that it stays free across a restart.
    static func freePort() -> Int {
        while true {
            let port = Int.random(in: 10_000..<32_000)
            if portsGiven.insert(port).inserted, TCPStream().bind(to: port) { return port }
        }
    }

    func spawn(_ command: [String], in directory: URL? = nil) throws -> Child {
        let (process, input, log) = (Process(), Pipe(), folder.appendingPathComponent("\(children.count).log"))
        try Data().write(to: log)
        process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
        process.arguments = command
        process.currentDirectoryURL = directory ?? folder
        process.environment = environment.merging([
            "PATH": ProcessInfo.processInfo.environment["PATH"] ?? "", "PLAZA_DATA_DIR": folder.path,
            "CFFIXED_USER_HOME": folder.path, "RUST_LOG": "error",
        ]) { own, _ in own }
        process.standardInput = input
        process.standardOutput = try FileHandle(forWritingTo: log)
        // A child inherits the signals that its parent's thread blocks, and Dispatch's threads block them all.
        var (none, blocked) = (sigset_t(), sigset_t())
        pthread_sigmask(SIG_SETMASK, &none, &blocked)
        defer { pthread_sigmask(SIG_SETMASK, &blocked, nil) }
        try process.run()
        children.append(Child(process: process, input: input.fileHandleForWriting, log: log))
        return children[children.count - 1]
    }

    /// Gives its output, and throws unless it succeeds.
    @discardableResult
    func output(of command: [String]) async throws -> [String] {
        let child = try spawn(command)
        try await until("\(command) to end") { !child.process.isRunning }
        guard child.process.terminationStatus == 0 else { throw Failure(description: "\(command) failed") }
        return child.lines
    }

    func start(_ name: String, _ flags: [String] = []) async throws -> Role {
        var role = Role(name: name, flags: flags, port: Self.freePort(), admin: Self.freePort())
        try await start(&role)
        return role
    }

    func start(_ role: inout Role) async throws {
        let addresses = ["--listen", "127.0.0.1:\(role.port)", "--admin-listen", "127.0.0.1:\(role.admin)"]
        role.child = try spawn([Self.binary ?? "", role.name] + addresses + role.flags)
        try await until("\(role.name) to be ready") { [role] in (try? await ask(role, "readyz")) != nil }
    }

    /// At noon on a weekday.
    func serve(_ flags: [String] = []) async throws -> Role {
        try await start("serve", ["--zones", "UTC", "--start-at", "2031-05-14T12:00:00Z"] + flags)
    }

    func startRedis() async throws {
        let port = Self.freePort()
        let redis =
            "exec $(command -v redis-server || command -v valkey-server) --bind 127.0.0.1 --port \(port) --save ''"
        let child = try spawn(["sh", "-c", redis])
        try await until("Redis") { child.lines.contains { $0.contains("Ready to accept") } }
        environment["PLAZA_REDIS"] = "redis://127.0.0.1:\(port)"
    }

    func status(of role: Role) async throws -> JSON {
        try JSONDecoder().decode(JSON.self, from: await ask(role, "status"))
    }

    func join(
        _ role: Role, _ login: Login = .guest(), jitter: Double = 0, _ change: (inout Plaza.Options) -> Void = { _ in }
    ) async throws -> Plaza {
        var options = Plaza.Options(login: login, storage: MemoryStorage())
        options.zone = TimeZone(identifier: "UTC")!
        change(&options)
        let plaza = try await Plaza.connect(to: role.url, options: options, transport: PlainTransport(jitter: jitter))
        plazas.append(plaza)
        return plaza
    }

    func joinInTypeScript(_ role: Role) throws -> TypeScriptCollector {
        let command = ["node", "--import", "tsx", "tests/support/collector.ts", role.url.absoluteString]
        return TypeScriptCollector(child: try spawn(command, in: repository.appendingPathComponent("services/web")))
    }

    private func ask(_ role: Role, _ path: String) async throws -> Data {
        try await URLSessionTransport().get(URL(string: "http://127.0.0.1:\(role.admin)/\(path)")!)
    }
}

/// The TypeScript SDK's `Plaza`, in a process of its own.
@MainActor
struct TypeScriptCollector {
    let child: Rig.Child

    @discardableResult
    func callAsFunction(_ name: String, _ arguments: JSON...) async throws -> JSON {
        let count = child.lines.count
        try child.input.write(contentsOf: Data(([.string(name)] + arguments as [JSON]).jsonText().utf8) + [10])
        try await until("TypeScript's \(name)") { child.lines.count > count }
        return try JSON(json: child.lines[count])
    }

    func sees(_ id: String) async throws -> JSON? { try await self("figures").array?.first { $0["id"].string == id } }
}
