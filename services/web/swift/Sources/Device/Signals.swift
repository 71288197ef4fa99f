/// A player's age band. They compare from youngest to oldest.
public enum Age: String, CaseIterable, Codable, Comparable, Sendable {
    case under13 = "under_13"
    case from13To15 = "13_to_15"
    case from16 = "16_plus"

    public init(years: Int) {
        self = years < 13 ? .under13 : years < 16 ? .from13To15 : .from16
    }

    public static func < (a: Age, b: Age) -> Bool {
        a != b && (a == .under13 || b == .from16)
    }
}

/// What your app knows of a player's age and parental settings.
public struct Signals: Hashable, Sendable {
    /// Nil if it is not declared.
    public var age: Age?
    public var underage: Bool
    public var communicationRestricted: Bool
    public var multiplayerRestricted: Bool

    public init(
        age: Age? = nil, underage: Bool = false, communicationRestricted: Bool = false,
        multiplayerRestricted: Bool = false
    ) {
        self.age = age
        self.underage = underage
        self.communicationRestricted = communicationRestricted
        self.multiplayerRestricted = multiplayerRestricted
    }

    /// The younger age, and every flag that is on in either.
    public func tightened(by other: Signals) -> Signals {
        Signals(
            age: [age, other.age].compactMap { $0 }.min(), underage: underage || other.underage,
            communicationRestricted: communicationRestricted || other.communicationRestricted,
            multiplayerRestricted: multiplayerRestricted || other.multiplayerRestricted)
    }
}

/// What a player's signals leave open. The server enforces the same table.
public struct Mode: Hashable, Sendable {
    public enum Access: String, Sendable {
        /// A handle, and nothing else.
        case closed = "none"
        /// The town with its townspeople, and no socket.
        case quiet
        case live
    }

    public let plaza: Access
    /// Lines and cards between collectors.
    public internal(set) var chat: Bool
    public let emotes: Bool
    public let echoes: Bool
    /// Whether your walk may become an echo.
    public internal(set) var recorded: Bool

    /// The strictest signal wins.
    public init(_ signals: Signals) {
        plaza = signals.age == .under13 ? .closed : signals.multiplayerRestricted ? .quiet : .live
        let isLive = plaza == .live
        chat = isLive && !signals.underage && !signals.communicationRestricted
        emotes = isLive
        echoes = isLive
        recorded = isLive && !signals.underage && signals.age != .from13To15
    }
}
