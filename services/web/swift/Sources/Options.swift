import Foundation

/// Who is playing, and what they may do.
public struct Login: Sendable {
    enum Token {
        case fixed(String)
        case fetched(@Sendable () async throws -> String)
    }

    public let signals: Signals
    let token: Token?

    public static func guest(_ signals: Signals = Signals()) -> Login { Login(signals: signals, token: nil) }

    /// One that outlasts the visit, since a reconnection sends it again.
    public static func token(_ token: String, signals: Signals = Signals()) -> Login {
        Login(signals: signals, token: .fixed(token))
    }

    /// `fetch` is asked before each connection. If it throws `TokenRefused` the visit ends, and any other error fails
    /// that try alone.
    public static func token(
        signals: Signals = Signals(), fetch: @escaping @Sendable () async throws -> String
    ) -> Login {
        Login(signals: signals, token: .fetched(fetch))
    }
}

/// Throw it from a token function when your back end says no.
public struct TokenRefused: Error {
    public init() {}
}

extension Plaza {
    public struct Options {
        public var login: Login
        /// Of the town's lines, such as `fr`. The default is English.
        public var language: String?
        /// You draw interiors, so `enter()` may take you into them. Without it you stay on the plaza.
        public var interiors: Bool
        /// Whoever rests on a bench sits, and townspeople answer a wave.
        public var manners: Bool
        /// Where the profile is kept.
        public var storage: any ProfileStorage
        /// Where `suspend()` leaves your place, for a launch within ten minutes. With none, each launch is an arrival.
        public var placeStorage: (any ProfileStorage)?
        /// Picks the room's.
        public var zone = TimeZone.current
        /// A friend's `Plaza.room`.
        public var room: String?
        /// Arrive at this door.
        public var door: String?
        /// Keep it yourself, since the profile does not. A token's wins.
        public var look: String?
        /// Asked whenever `Plaza.account` changes. It wins over `look`.
        public var lookForAccount: (@MainActor (_ account: String?) -> String?)?
        /// Your game's, reached at each connection. A token's wins.
        public var level: Int?
        public var cards: (any CardSource)?
        /// In place of the profile's own: 16 to 64 characters.
        public var guestKey: String?
        var platform = Platform()

        @MainActor
        public init(
            login: Login = .guest(), language: String? = nil, interiors: Bool = false, manners: Bool = false,
            storage: any ProfileStorage = UserDefaults.standard
        ) {
            self.login = login
            self.language = language
            self.interiors = interiors
            self.manners = manners
            self.storage = storage
        }
    }
}
