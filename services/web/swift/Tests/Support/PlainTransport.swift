import Foundation
import PlazaKit

/// A WebSocket over a loopback TCP socket, since `URLSessionWebSocketTask` does not work on Linux.
struct PlainTransport: Transport {
    /// Each message is held back by up to this many seconds, each way, and they keep their order.
    var jitter = 0.0

    func get(_ url: URL) async throws -> Data { try await PlazaKit.URLSessionTransport().get(url) }

    func openSocket(_ url: URL) -> any WebSocket { PlainSocket(url, jitter: jitter) }
}

@MainActor
private final class PlainSocket: WebSocket {
    private let stream = TCPStream()
    private let reads = DispatchQueue(label: "reads")
    private let writes = DispatchQueue(label: "writes")
    private let jitter: Double
    private let inbox = AsyncStream.makeStream(of: (message: Data, due: Date).self)

    init(_ url: URL, jitter: Double) {
        self.jitter = jitter
        let request = [
            "GET \(url.path) HTTP/1.1", "Host: 127.0.0.1", "Upgrade: websocket", "Connection: Upgrade",
            "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "", "",
        ]
        writes.async { [stream, reads, writes, messages = inbox.continuation] in
            guard stream.connect(to: url.port ?? 80) else { return messages.finish() }
            stream.write(Array(request.joined(separator: "\r\n").utf8))
            var head: [UInt8] = []
            while head.suffix(4) != [13, 10, 13, 10], let byte = stream.read(1) { head += byte }
            reads.async {
                while let (opcode, body) = stream.readFrame(), opcode != 8 {
                    if opcode == 9 { writes.async { stream.writeFrame(opcode: 10, body) } }
                    if opcode == 2 { messages.yield((Data(body), Date() + .random(in: 0...jitter))) }
                }
                messages.finish()
            }
        }
    }

    func send(_ message: Data) {
        let due = Date() + .random(in: 0...jitter)
        writes.async { [stream] in
            Thread.sleep(until: due)
            stream.writeFrame(opcode: 2, Array(message))
        }
    }

    func receive() async throws -> Data {
        for await (message, due) in inbox.stream {
            try await Task.sleep(nanoseconds: UInt64(max(0, due.timeIntervalSinceNow) * 1e9))
            return message
        }
        throw URLError(.networkConnectionLost)
    }

    func close(code: Int) {
        inbox.continuation.finish()
        writes.async { [stream] in stream.writeFrame(opcode: 8, [UInt8(code >> 8), UInt8(code & 0xff)]) }
    }
}

/// Its calls block.
final class TCPStream: Sendable {
    #if os(Linux)
        private let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    #else
        private let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif

    deinit { close(descriptor) }

    func connect(to port: Int) -> Bool {
        var on: Int32 = 1
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, &on, 4)
        return withAddress(port, Foundation.connect)
    }

    func bind(to port: Int) -> Bool { withAddress(port, Foundation.bind) }

    fileprivate func write(_ bytes: [UInt8]) { _ = send(descriptor, bytes, bytes.count, Int32(MSG_NOSIGNAL)) }

    fileprivate func read(_ count: Int) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: count)
        return count == 0 || recv(descriptor, &bytes, count, Int32(MSG_WAITALL)) == count ? bytes : nil
    }

    /// The mask is zero, which leaves the body as it is.
    fileprivate func writeFrame(opcode: UInt8, _ body: [UInt8]) {
        let count = body.count
        let length = count < 126 ? [0x80 | UInt8(count)] : [0xfe, UInt8(count >> 8), UInt8(count & 0xff)]
        write([0x80 | opcode] + length + [0, 0, 0, 0] + body)
    }

    fileprivate func readFrame() -> (opcode: UInt8, body: [UInt8])? {
        guard let head = read(2), let length = head[1] < 126 ? [head[1]] : read(head[1] == 126 ? 2 : 8),
            let body = read(length.reduce(0) { $0 << 8 | Int($1) })
        else { return nil }
        return (head[0] & 0x0f, body)
    }

    private func withAddress(_ port: Int, _ call: (Int32, UnsafePointer<sockaddr>, socklen_t) -> Int32) -> Bool {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = UInt16(port).bigEndian
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        return withUnsafePointer(to: address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { call(descriptor, $0, 16) == 0 }
        }
    }
}
