import Foundation

public enum Status: Hashable, Sendable {
    /// Trying, and why the last try failed if one has. Walking waits.
    case connecting(after: Reason? = nil)
    /// The same, for one who was in a room.
    case reconnecting(after: Reason? = nil)
    case live
    /// In the quiet plaza: townspeople, and no socket.
    case quiet
    /// Behind one of your game's doors, until `rejoin()`.
    case inside
    /// `rejoin()` tries again.
    case ended(Reason)

    /// Live or quiet, so that you can walk.
    public var isInTown: Bool { self == .live || self == .quiet }

    /// Nothing is tried until `rejoin()`.
    var isAway: Bool { if case .ended = self { true } else { self == .inside } }
}

/// Why a plaza is out of reach.
public enum Reason: Hashable, Sendable {
    case unreachable
    /// Your token function threw `TokenRefused`.
    case tokenRefused
    /// You called `close()`.
    case closed
    case badIdentity(TokenFault?)
    /// By the device's clock.
    case banned(until: Date?)
    /// Any other of the server's reasons.
    case server(Goodbye)

    init(_ loss: Connection.Loss, onDevice: (Double) -> Date) {
        switch loss {
        case .dropped: self = .unreachable
        case .tokenRefused: self = .tokenRefused
        case .bye(.badIdentity, _, _, let detail): self = .badIdentity(detail)
        case .bye(.banned, _, let until, _): self = .banned(until: until.map(onDevice))
        case .bye(let reason, _, _, _): self = .server(reason)
        }
    }
}
