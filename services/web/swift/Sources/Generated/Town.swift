// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol
// swift-format-ignore-file

public enum Facing: String, CaseIterable, Codable, Sendable {
    case up
    case right
    case down
    case left
}

public enum DayPart: String, CaseIterable, Codable, Sendable {
    case morning
    case day
    case evening
    case night
}

/// Why one message was turned down. The socket stays open.
public struct Refusal: OpenEnum {
    public static let tooFast = Self(rawValue: "too_fast")
    public static let unknown = Self(rawValue: "unknown")
    public static let notAllowed = Self(rawValue: "not_allowed")
    public static let malformed = Self(rawValue: "malformed")

    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
}

/// Why the server closes a socket.
public struct Goodbye: OpenEnum {
    public static let badHello = Self(rawValue: "bad_hello")
    public static let badIdentity = Self(rawValue: "bad_identity")
    public static let underAge = Self(rawValue: "under_age")
    public static let multiplayerRestricted = Self(rawValue: "multiplayer_restricted")
    public static let replaced = Self(rawValue: "replaced")
    public static let timeout = Self(rawValue: "timeout")
    public static let tooSlow = Self(rawValue: "too_slow")
    public static let tooBig = Self(rawValue: "too_big")
    public static let flooding = Self(rawValue: "flooding")
    public static let full = Self(rawValue: "full")
    public static let restarting = Self(rawValue: "restarting")
    public static let tooFast = Self(rawValue: "too_fast")
    public static let kicked = Self(rawValue: "kicked")
    public static let banned = Self(rawValue: "banned")
    public static let ageRequired = Self(rawValue: "age_required")

    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
}

/// Why a login was refused as `bad_identity`.
public struct TokenFault: OpenEnum {
    public static let expired = Self(rawValue: "expired")
    public static let notYetValid = Self(rawValue: "not_yet_valid")
    public static let badSignature = Self(rawValue: "bad_signature")
    public static let badClaim = Self(rawValue: "bad_claim")
    /// This server takes no identity of that kind.
    public static let notAccepted = Self(rawValue: "not_accepted")

    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
}

/// The answer to `GET /v1/town`.
public struct Town: Hashable, Sendable {
    public var version: String
    public var name: String
    /// The closest that the town has to the language asked for.
    public var lang: String
    public var labels: [String: [String: String]]
    /// `#` is blocked and `.` is open.
    public var rows: [String]
    public var arrival: Tile
    public var doors: [Door]
    /// The map's objects that are the host game's.
    public var objects: [MapObject]
    public var benches: [Bench]
    public var signs: [Sign]
    public var homes: [Home]
    /// The interiors. Everything above describes the plaza.
    public var maps: [Interior]
    public var townspeople: [Townsperson]
    /// Stands for the lines as they are now, in `hello`.
    public var book: String?
    public var lines: [Line]
    public var emotes: [String]
    public var cards: [String]
    public var reportReasons: [String]
    public var echoFigures: [String]
    /// A figure is its layers, back to front, joined by `+`. A layer is `sprite` or `sprite.dye`.
    public var defaultFigure: String
    /// Back to front.
    public var pieces: [Slot]
    public var dyes: [Dye]
    public var handleWords: HandleWords
    public var drawing: Drawing
}

extension Town: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.version = try fields.read("version")
        self.name = try fields.read("name")
        self.lang = try fields.readIfPresent("lang") ?? ""
        self.labels = try fields.readIfPresent("labels") ?? [:]
        self.rows = try fields.read("rows")
        self.arrival = try fields.read("arrival")
        self.doors = try fields.read("doors")
        self.objects = try fields.readIfPresent("objects") ?? []
        self.benches = try fields.readIfPresent("benches") ?? []
        self.signs = try fields.readIfPresent("signs") ?? []
        self.homes = try fields.readIfPresent("homes") ?? []
        self.maps = try fields.readIfPresent("maps") ?? []
        self.townspeople = try fields.read("townspeople")
        self.book = try fields.readIfPresent("book")
        self.lines = try fields.read("lines")
        self.emotes = try fields.read("emotes")
        self.cards = try fields.read("cards")
        self.reportReasons = try fields.read("report_reasons")
        self.echoFigures = try fields.read("echo_figures")
        self.defaultFigure = try fields.read("default_figure")
        self.pieces = try fields.read("pieces")
        self.dyes = try fields.read("dyes")
        self.handleWords = try fields.read("handle_words")
        self.drawing = try fields.read("drawing")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("version", self.version)
        try fields.write("name", self.name)
        try fields.write("lang", self.lang, unless: "")
        try fields.write("labels", self.labels, unless: [:])
        try fields.write("rows", self.rows)
        try fields.write("arrival", self.arrival)
        try fields.write("doors", self.doors)
        try fields.write("objects", self.objects, unless: [])
        try fields.write("benches", self.benches, unless: [])
        try fields.write("signs", self.signs, unless: [])
        try fields.write("homes", self.homes, unless: [])
        try fields.write("maps", self.maps, unless: [])
        try fields.write("townspeople", self.townspeople)
        try fields.write("book", self.book, unless: nil)
        try fields.write("lines", self.lines)
        try fields.write("emotes", self.emotes)
        try fields.write("cards", self.cards)
        try fields.write("report_reasons", self.reportReasons)
        try fields.write("echo_figures", self.echoFigures)
        try fields.write("default_figure", self.defaultFigure)
        try fields.write("pieces", self.pieces)
        try fields.write("dyes", self.dyes)
        try fields.write("handle_words", self.handleWords)
        try fields.write("drawing", self.drawing)
    }
}

public struct LabelKind: OpenEnum {
    public static let people = Self(rawValue: "people")
    public static let cards = Self(rawValue: "cards")
    public static let emotes = Self(rawValue: "emotes")
    public static let reasons = Self(rawValue: "reasons")
    public static let slots = Self(rawValue: "slots")
    public static let pieces = Self(rawValue: "pieces")
    public static let dyes = Self(rawValue: "dyes")
    /// Public doors, interiors and signs.
    public static let places = Self(rawValue: "places")

    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }
}

/// An interior. Its `Drawing`, less the sprites, is at `/v1/town/maps/NAME`.
public struct Interior: Hashable, Sendable {
    public var name: String
    public var rows: [String]
    public var doors: [Door]
    public var objects: [MapObject]
    public var benches: [Bench]
    public var signs: [Sign]
    public var homes: [Home]
}

extension Interior: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.rows = try fields.read("rows")
        self.doors = try fields.read("doors")
        self.objects = try fields.readIfPresent("objects") ?? []
        self.benches = try fields.readIfPresent("benches") ?? []
        self.signs = try fields.readIfPresent("signs") ?? []
        self.homes = try fields.readIfPresent("homes") ?? []
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("rows", self.rows)
        try fields.write("doors", self.doors)
        try fields.write("objects", self.objects, unless: [])
        try fields.write("benches", self.benches, unless: [])
        try fields.write("signs", self.signs, unless: [])
        try fields.write("homes", self.homes, unless: [])
    }
}

/// One with neither `to` nor `out` is the host game's.
public struct Door: Hashable, Sendable {
    public var name: String
    public var x: Int
    public var y: Int
    /// The interior that it leads to. The door of the same name there leads back.
    public var to: String?
    /// It leads to the plaza.
    public var out: Bool
}

extension Door: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.to = try fields.readIfPresent("to")
        self.out = try fields.readIfPresent("out") ?? false
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("to", self.to, unless: nil)
        try fields.write("out", self.out, unless: false)
    }
}

/// An open tile. Whoever rests on it is drawn sitting.
public struct Bench: Hashable, Sendable {
    public var x: Int
    public var y: Int
    public var facing: Facing
}

extension Bench: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.facing = try fields.read("facing")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("facing", self.facing)
    }
}

public struct Sign: Hashable, Sendable {
    public var name: String
    public var x: Int
    public var y: Int
    /// What it says, in order.
    public var lines: [SignLine]
}

extension Sign: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.lines = try fields.read("lines")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("lines", self.lines)
    }
}

public struct SignLine: Hashable, Sendable {
    public var line: Int
    /// It is there only on this occasion.
    public var occasion: String?
}

extension SignLine: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.line = try fields.read("line")
        self.occasion = try fields.readIfPresent("occasion")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("line", self.line)
        try fields.write("occasion", self.occasion, unless: nil)
    }
}

/// A private door, and the ids of the townspeople who go in at it.
public struct Home: Hashable, Sendable {
    public var x: Int
    public var y: Int
    public var townspeople: [String]
}

extension Home: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.townspeople = try fields.read("townspeople")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("townspeople", self.townspeople)
    }
}

public struct MapObject: Hashable, Sendable {
    public var name: String
    public var `class`: String
    public var layer: String
    /// The tile under its centre.
    public var x: Int
    public var y: Int
    /// In tiles.
    public var width: Double
    public var height: Double
    public var properties: [String: MapObject.Property]
}

extension MapObject: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.class = try fields.read("class")
        self.layer = try fields.read("layer")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.width = try fields.read("width")
        self.height = try fields.read("height")
        self.properties = try fields.read("properties")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("class", self.class)
        try fields.write("layer", self.layer)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("width", self.width)
        try fields.write("height", self.height)
        try fields.write("properties", self.properties)
    }
}

public struct Townsperson: Hashable, Sendable {
    public var id: String
    public var handle: String
    public var figure: String
    public var kind: Townsperson.Kind
    /// The card that they like to be shown, or `any`.
    public var wants: String
    public var lines: Townsperson.Lines
}

extension Townsperson: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.read("id")
        self.handle = try fields.read("handle")
        self.figure = try fields.read("figure")
        self.kind = try fields.read("kind")
        self.wants = try fields.read("wants")
        self.lines = try fields.read("lines")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("id", self.id)
        try fields.write("handle", self.handle)
        try fields.write("figure", self.figure)
        try fields.write("kind", self.kind)
        try fields.write("wants", self.wants)
        try fields.write("lines", self.lines)
    }
}

extension Townsperson {
    public struct Kind: OpenEnum {
        public static let post = Self(rawValue: "post")
        public static let wander = Self(rawValue: "wander")
        public static let round = Self(rawValue: "round")

        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }
}

extension Townsperson {
    public struct Lines: Hashable, Sendable {
        public var greetings: [Int]
        public var ordinary: [Int]
        /// In step order, from step one. A retired line keeps its place here.
        public var ladder: [Int]
        public var liked: [Int]
        public var other: [Int]
    }
}

extension Townsperson.Lines: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.greetings = try fields.read("greetings")
        self.ordinary = try fields.read("ordinary")
        self.ladder = try fields.read("ladder")
        self.liked = try fields.read("liked")
        self.other = try fields.read("other")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("greetings", self.greetings)
        try fields.write("ordinary", self.ordinary)
        try fields.write("ladder", self.ladder)
        try fields.write("liked", self.liked)
        try fields.write("other", self.other)
    }
}

public struct Line: Hashable, Sendable {
    public var id: Int
    public var text: String
    /// Null for townspeople's lines.
    public var branch: String?
    public var unlock: Unlock?
}

extension Line: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.read("id")
        self.text = try fields.read("text")
        self.branch = try fields.readIfPresent("branch")
        self.unlock = try fields.readIfPresent("unlock")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("id", self.id)
        try fields.write("text", self.text)
        try fields.write("branch", self.branch, unless: nil)
        try fields.write("unlock", self.unlock, unless: nil)
    }
}

/// One layer of a collector's figure, and what it may be.
public struct Slot: Hashable, Sendable {
    public var slot: String
    /// Sprites, of which a figure wears one.
    public var names: [String]
    /// Empty where the pieces are worn as drawn.
    public var dyes: [String]
    public var optional: Bool
}

extension Slot: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.slot = try fields.read("slot")
        self.names = try fields.read("names")
        self.dyes = try fields.read("dyes")
        self.optional = try fields.read("optional")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("slot", self.slot)
        try fields.write("names", self.names)
        try fields.write("dyes", self.dyes)
        try fields.write("optional", self.optional)
    }
}

public struct Dye: Hashable, Sendable {
    public var name: String
    /// `#rrggbb`
    public var colour: String
}

extension Dye: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.colour = try fields.read("colour")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("colour", self.colour)
    }
}

/// A handle is one word of each list, with a space between.
public struct HandleWords: Hashable, Sendable {
    public var first: [String]
    public var second: [String]
}

extension HandleWords: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.first = try fields.read("first")
        self.second = try fields.read("second")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("first", self.first)
        try fields.write("second", self.second)
    }
}
