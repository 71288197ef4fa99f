import Foundation

/// Its descriptions are for your engineers, not for players.
public enum PlazaError: LocalizedError, CustomStringConvertible {
    case badAddress(URL)
    case requestFailed(URL, cause: any Error)
    case couldNotJoin(Reason)
    case notInTown(_ what: String, name: String, known: [String])
    case notAnotherCollector(id: String)
    case cardsTimedOut

    public var description: String {
        switch self {
        case .badAddress(let url): "\"\(url)\" is not a plaza's address. Give one like http://127.0.0.1:8080."
        case .requestFailed(let url, let cause): "Could not get \(url): \(cause)"
        case .couldNotJoin(let reason): "Could not join the plaza: \(reason)"
        case .notInTown(let what, let name, let known):
            "This town has no \(what) \"\(name)\". It has: \(known.joined(separator: ", "))."
        case .notAnotherCollector(let id): "\"\(id)\" is not another collector's id."
        case .cardsTimedOut: "The game did not answer about its cards."
        }
    }

    public var errorDescription: String? { description }
}

func require(_ name: String, among known: [String], _ what: String) throws {
    guard known.contains(name) else { throw PlazaError.notInTown(what, name: name, known: known) }
}
