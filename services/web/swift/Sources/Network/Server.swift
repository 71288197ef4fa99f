import Foundation

/// A plaza's address, and what it gives to a plain request. No request carries anything about the collector.
public struct Server: Sendable {
    private let base: String
    let transport: any Transport

    /// `url` may have a path prefix.
    public init(_ url: URL, transport: any Transport = URLSessionTransport()) throws {
        guard ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false, url.query == nil,
            url.fragment == nil
        else { throw PlazaError.badAddress(url) }
        base = String(url.absoluteString.reversed().drop { $0 == "/" }.reversed())
        self.transport = transport
    }

    /// The maps, the people, the lines and what drawing needs.
    public func town(language: String? = nil) async throws -> Town {
        try await get(url(["town"], ["lang": language]))
    }

    /// An interior's has no figures: they are in `town.drawing`.
    public func drawing(of map: MapID, in town: Town) async throws -> Drawing {
        guard let name = map.name else { return town.drawing }
        return try await get(url(["town", "maps", name], ["v": town.version]))
    }

    /// Where to fetch one of a drawing's `images`.
    public func artURL(_ path: String, in town: Town) -> URL {
        url(["town", "art"] + path.split(separator: "/").map(String.init), ["v": town.version])
    }

    func quiet(zone: String, interiors: Bool) async throws -> Quiet {
        try await get(url(["quiet"], ["zone": zone, "can": interiors ? "maps" : nil]))
    }

    var socketURL: URL { url(["plaza"], [:], scheme: "ws") }

    private func url(_ path: [String], _ query: KeyValuePairs<String, String?>, scheme: String = "http") -> URL {
        let pairs = query.compactMap { name, value in value.map { "\(name)=\($0.percentEncoded)" } }
        let route = path.map(\.percentEncoded).joined(separator: "/") + (pairs.isEmpty ? "" : "?")
        // A sound address with encoded parts after it is sound too.
        return URL(string: "\(scheme)\(base.dropFirst("http".count))/v1/\(route)\(pairs.joined(separator: "&"))")!
    }

    private func get<Answer: Decodable>(_ url: URL) async throws -> Answer {
        do {
            return try JSONDecoder().decode(Answer.self, from: await transport.get(url))
        } catch {
            try Task.checkCancellation()
            throw PlazaError.requestFailed(url, cause: error)
        }
    }
}

extension String {
    /// As by JavaScript's `encodeURIComponent`.
    var percentEncoded: String {
        let plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!~*'()".utf8
        return utf8.map { plain.contains($0) ? String(UnicodeScalar($0)) : String(format: "%%%02X", $0) }.joined()
    }
}
