import Foundation

/// How a plaza is reached. The default is `URLSessionTransport`.
public protocol Transport: Sendable {
    /// The body of a plain request that carries no cookie. It throws unless the status is 2xx, and when cancelled.
    func get(_ url: URL) async throws -> Data

    /// Starts to connect, and returns at once.
    @MainActor func openSocket(_ url: URL) -> any WebSocket
}

/// One connection. It answers the server's WebSocket pings by itself.
@MainActor
public protocol WebSocket: AnyObject, Sendable {
    /// One binary message. They go in order, and those sent before the socket is open wait for it.
    func send(_ message: Data)

    /// The next binary message. It throws once the socket has failed or been closed, from either end.
    func receive() async throws -> Data

    /// The code tells the server what to do with the seat, so 4000 and 4001 must reach it as they are.
    func close(code: Int)
}
