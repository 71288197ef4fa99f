import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Reaches a plaza through a `URLSession` that keeps no cookie, and nothing on disk.
public struct URLSessionTransport: Transport {
    public struct BadStatus: Error, CustomStringConvertible {
        public let code: Int
        public var description: String { "it answered \(code)" }
    }

    private static let session: URLSession = {
        let configuration = URLSessionConfiguration.ephemeral
        configuration.httpCookieStorage = nil
        configuration.httpShouldSetCookies = false
        return URLSession(configuration: configuration)
    }()

    public init() {}

    public func get(_ url: URL) async throws -> Data {
        // The limit is the request's own: one on the session would end its sockets too.
        let (body, response) = try await Self.session.data(for: URLRequest(url: url, timeoutInterval: 20))
        let code = (response as? HTTPURLResponse)?.statusCode ?? 0
        guard (200..<300).contains(code) else { throw BadStatus(code: code) }
        return body
    }

    @MainActor public func openSocket(_ url: URL) -> any WebSocket { Socket(Self.session.webSocketTask(with: url)) }

    @MainActor
    private final class Socket: WebSocket {
        private let task: URLSessionWebSocketTask
        private var lastSend: Task<Void, Never>?

        init(_ task: URLSessionWebSocketTask) {
            self.task = task
            task.resume()
        }

        func send(_ message: Data) {
            // A failure is told by `receive`.
            lastSend = Task { [task, lastSend] in
                await lastSend?.value
                try? await task.send(.data(message))
            }
        }

        func receive() async throws -> Data {
            while true {
                if case .data(let message) = try await task.receive() { return message }
            }
        }

        func close(code: Int) {
            // Where Foundation has no such code, the socket is dropped with no close frame, which holds the seat too.
            guard let code = URLSessionWebSocketTask.CloseCode(rawValue: code) else { return task.cancel() }
            task.cancel(with: code, reason: nil)
        }
    }
}
