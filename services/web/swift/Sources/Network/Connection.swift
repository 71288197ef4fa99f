import Foundation

@MainActor
protocol ConnectionOwner: AnyObject {
    var token: Login.Token? { get }
    /// Nil if the holder of this token may have no socket.
    func hello(with token: String?) -> Hello?
    func received(_ message: ToClient, now: Double)
    func lost(_ loss: Connection.Loss)
}

/// Keeps one socket open: gets a token, says hello, pings, notices a drop and tries again. It is driven by `tick`.
@MainActor
final class Connection {
    static let closeForGood = 1000
    private static let pingEveryMs = 2_000.0
    private static let silenceMs = 5_000.0
    /// For the token, and then again for the welcome, which may wait three seconds for its turn.
    private static let welcomeWithinMs = 10_000.0
    /// A stalled or suspended app is not the server's silence, so one tick counts for no more.
    private static let tickCountsMsMax = 1_000.0

    enum Loss {
        case dropped
        case tokenRefused
        case bye(Goodbye, retry: Bool, until: Double?, detail: TokenFault?)

        var retries: Bool {
            switch self {
            case .dropped: true
            case .tokenRefused: false
            case .bye(_, let retry, _, _): retry
            }
        }
    }

    weak var owner: (any ConnectionOwner)?
    private let server: Server
    private let platform: Platform
    /// Gets the token, or reads the socket. Once cancelled, it tells nothing more.
    private var task: Task<Void, Never>?
    private var socket: (any WebSocket)?
    private var backOff = BackOff()
    private var welcomedAt: Double?
    private var dueAt: Double?
    private var triedAt = 0.0
    private var tickedAt = 0.0
    private var pingedAt = 0.0
    private var silence = 0.0

    init(_ server: Server, platform: Platform) {
        self.server = server
        self.platform = platform
    }

    /// Nil unless it waits between two tries.
    var retryAt: Double? { task == nil ? dueAt : nil }

    /// A socket that is open is given up, and its seat is kept.
    func open() {
        close(code: Limits.closeComingBack)
        triedAt = platform.now()
        (tickedAt, silence) = (triedAt, 0)
        switch owner?.token {
        case nil: dial(with: nil)
        case .fixed(let token): dial(with: token)
        case .fetched(let fetch):
            task = Task {
                do {
                    let token = try await fetch()
                    if !Task.isCancelled { dial(with: token) }
                } catch {
                    if !Task.isCancelled { lose(error is TokenRefused ? .tokenRefused : .dropped) }
                }
            }
        }
    }

    /// The code tells the server what to do with the seat.
    func close(code: Int) {
        task?.cancel()
        socket?.close(code: code)
        (task, socket, welcomedAt, dueAt) = (nil, nil, nil, nil)
    }

    /// Nothing is queued: while there is no seat, the message is dropped.
    func send(_ message: FromClient) {
        if welcomedAt != nil { write(message) }
    }

    /// The network or the app has come back, so a retry need not wait, and nor need a token or a dial that hangs.
    func wake() {
        guard welcomedAt == nil else { return }
        backOff.woken()
        if task != nil { dueAt = triedAt + BackOff.hungMs } else if dueAt != nil { open() }
    }

    func tick(_ now: Double) {
        if let dueAt, now >= dueAt { return open() }
        guard task != nil else { return }
        silence += min(now - tickedAt, Self.tickCountsMsMax)
        tickedAt = now
        if silence >= (welcomedAt == nil ? Self.welcomeWithinMs : Self.silenceMs) {
            lose(.dropped)
        } else if now - pingedAt >= Self.pingEveryMs {
            pingedAt = now
            send(.ping())
        }
    }

    private func dial(with token: String?) {
        guard let hello = owner?.hello(with: token) else { return close(code: Self.closeForGood) }
        let socket = server.transport.openSocket(server.socketURL)
        (self.socket, silence) = (socket, 0)
        write(.hello(hello))
        task = Task {
            while let bytes = try? await socket.receive(), !Task.isCancelled { receive(bytes) }
            if !Task.isCancelled { lose(.dropped) }
        }
    }

    private func write(_ message: FromClient) {
        // Only a number that is not finite fails to encode, and no message has a fraction.
        if let bytes = try? MessagePack.encode(message) { socket?.send(bytes) }
    }

    private func receive(_ bytes: Data) {
        let now = platform.now()
        silence = 0
        guard let message = try? MessagePack.decode(ToClient.self, from: bytes) else { return }
        if case .bye(let reason, let retry, let until, let detail) = message {
            return lose(.bye(reason, retry: retry, until: until, detail: detail))
        }
        if case .welcome = message { (welcomedAt, dueAt) = (now, nil) }
        if welcomedAt != nil { owner?.received(message, now: now) }
    }

    private func lose(_ loss: Loss) {
        let now = platform.now()
        let due = loss.retries ? now + wait(after: loss, now: now) : nil
        close(code: loss.retries ? Limits.closeComingBack : Self.closeForGood)
        dueAt = due
        owner?.lost(loss)
    }

    private func wait(after loss: Loss, now: Double) -> Double {
        guard let welcomedAt else { return backOff.failed(after: now - triedAt, chance: platform.random()) }
        let isRestarting = if case .bye(.restarting, _, _, _) = loss { true } else { false }
        return backOff.dropped(after: now - welcomedAt, isRestarting: isRestarting, chance: platform.random())
    }
}
