// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol
// swift-format-ignore-file

enum FromClient: Hashable, Sendable {
    case hello(Hello)
    case move(x: Int, y: Int, run: Bool = false, early: Bool = false, epoch: Int? = nil)
    case face(facing: Facing)
    /// Goes through the door that you stand on, to the map behind it.
    case enter(door: String, epoch: Int? = nil)
    case say(line: Int)
    case emote(emote: String)
    case show(card: String, to: String, pass: String? = nil)
    /// Changes your figure.
    case dress(figure: String)
    case hide(ids: [String])
    case report(id: String, reason: String)
    case ping(n: Int? = nil)
    /// From a later release.
    case unknown
}

extension FromClient: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        switch try fields.read("t") as String {
        case "hello": self = try .hello(Hello(from: decoder))
        case "move": self = try .move(x: fields.read("x"), y: fields.read("y"), run: fields.readIfPresent("run") ?? false, early: fields.readIfPresent("early") ?? false, epoch: fields.readIfPresent("epoch"))
        case "face": self = try .face(facing: fields.read("facing"))
        case "enter": self = try .enter(door: fields.read("door"), epoch: fields.readIfPresent("epoch"))
        case "say": self = try .say(line: fields.read("line"))
        case "emote": self = try .emote(emote: fields.read("emote"))
        case "show": self = try .show(card: fields.read("card"), to: fields.read("to"), pass: fields.readIfPresent("pass"))
        case "dress": self = try .dress(figure: fields.read("figure"))
        case "hide": self = try .hide(ids: fields.read("ids"))
        case "report": self = try .report(id: fields.read("id"), reason: fields.read("reason"))
        case "ping": self = try .ping(n: fields.readIfPresent("n"))
        default: self = .unknown
        }
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        switch self {
        case .hello(let inner):
            try fields.write("t", "hello")
            try inner.encode(to: encoder)
        case .move(let x, let y, let run, let early, let epoch):
            try fields.write("t", "move")
            try fields.write("x", x)
            try fields.write("y", y)
            try fields.write("run", run, unless: false)
            try fields.write("early", early, unless: false)
            try fields.write("epoch", epoch, unless: nil)
        case .face(let facing):
            try fields.write("t", "face")
            try fields.write("facing", facing)
        case .enter(let door, let epoch):
            try fields.write("t", "enter")
            try fields.write("door", door)
            try fields.write("epoch", epoch, unless: nil)
        case .say(let line):
            try fields.write("t", "say")
            try fields.write("line", line)
        case .emote(let emote):
            try fields.write("t", "emote")
            try fields.write("emote", emote)
        case .show(let card, let to, let pass):
            try fields.write("t", "show")
            try fields.write("card", card)
            try fields.write("to", to)
            try fields.write("pass", pass, unless: nil)
        case .dress(let figure):
            try fields.write("t", "dress")
            try fields.write("figure", figure)
        case .hide(let ids):
            try fields.write("t", "hide")
            try fields.write("ids", ids)
        case .report(let id, let reason):
            try fields.write("t", "report")
            try fields.write("id", id)
            try fields.write("reason", reason)
        case .ping(let n):
            try fields.write("t", "ping")
            try fields.write("n", n, unless: nil)
        case .unknown: break
        }
    }
}

struct Hello: Hashable, Sendable {
    var guest: String?
    var token: String?
    var zone: String?
    var room: String?
    var lang: String?
    var figure: String?
    var door: String?
    var returning: Bool?
    var hidden: [String]?
    /// Hides work both ways: the server sends neither collector anything of the other.
    var mutual: Bool?
    /// What the client understands, such as `maps`. Unknown words are ignored.
    var can: [String]?
    /// The `book` that came with the lines which the client has. If they are current, it is not sent them again.
    var book: String?
    var age: Age?
    var underage: Bool?
    var communicationRestricted: Bool?
    var multiplayerRestricted: Bool?
}

extension Hello: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.guest = try fields.readIfPresent("guest")
        self.token = try fields.readIfPresent("token")
        self.zone = try fields.readIfPresent("zone")
        self.room = try fields.readIfPresent("room")
        self.lang = try fields.readIfPresent("lang")
        self.figure = try fields.readIfPresent("figure")
        self.door = try fields.readIfPresent("door")
        self.returning = try fields.readIfPresent("returning")
        self.hidden = try fields.readIfPresent("hidden")
        self.mutual = try fields.readIfPresent("mutual")
        self.can = try fields.readIfPresent("can")
        self.book = try fields.readIfPresent("book")
        self.age = try fields.readIfPresent("age")
        self.underage = try fields.readIfPresent("underage")
        self.communicationRestricted = try fields.readIfPresent("communication_restricted")
        self.multiplayerRestricted = try fields.readIfPresent("multiplayer_restricted")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("guest", self.guest, unless: nil)
        try fields.write("token", self.token, unless: nil)
        try fields.write("zone", self.zone, unless: nil)
        try fields.write("room", self.room, unless: nil)
        try fields.write("lang", self.lang, unless: nil)
        try fields.write("figure", self.figure, unless: nil)
        try fields.write("door", self.door, unless: nil)
        try fields.write("returning", self.returning, unless: nil)
        try fields.write("hidden", self.hidden, unless: nil)
        try fields.write("mutual", self.mutual, unless: nil)
        try fields.write("can", self.can, unless: nil)
        try fields.write("book", self.book, unless: nil)
        try fields.write("age", self.age, unless: nil)
        try fields.write("underage", self.underage, unless: nil)
        try fields.write("communication_restricted", self.communicationRestricted, unless: nil)
        try fields.write("multiplayer_restricted", self.multiplayerRestricted, unless: nil)
    }
}

enum ToClient: Hashable, Sendable {
    case welcome(Welcome)
    case roster(Roster)
    case joined(collector: Collector, at: Double)
    case left(seat: Int, at: Double)
    case moved(clock: Double, moves: [Step])
    case faced(seat: Int, facing: Facing, at: Double)
    /// This collector is now here. Going through a door, you also get one for everybody on the map behind it.
    case entered(seat: Int, map: String? = nil, x: Int, y: Int, facing: Facing, at: Double, epoch: Int? = nil)
    case idle(seat: Int, idle: Bool)
    case dressed(seat: Int, figure: String)
    case said(seat: Int, line: Int, at: Double)
    case emoted(seat: Int, emote: String, at: Double)
    case shown(seat: Int, card: String, to: String, at: Double, line: Int? = nil, item: String? = nil)
    /// Your report about this collector has been taken.
    case reported(id: String)
    /// You may not speak, emote or show a card until then. Zero when it is lifted.
    case muted(until: Double)
    /// One of the town's preset notices, picked by the operator.
    case notice(notice: String, text: String)
    case echoes(echoes: [Echo])
    case lines(lines: [Line])
    /// The room's day-part changes at `at`.
    case dayPart(dayPart: DayPart, at: Double)
    /// The occasions in force change at `at`.
    case occasions(occasions: [String], at: Double)
    case pong(n: Int? = nil, clock: Double)
    case correct(x: Int, y: Int, epoch: Int)
    case refused(what: String, reason: Refusal)
    case bye(reason: Goodbye, retry: Bool, until: Double? = nil, detail: TokenFault? = nil)
    case town(TownEvent)
}

extension ToClient: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        switch try fields.read("t") as String {
        case "welcome": self = try .welcome(Welcome(from: decoder))
        case "roster": self = try .roster(Roster(from: decoder))
        case "joined": self = try .joined(collector: fields.read("collector"), at: fields.read("at"))
        case "left": self = try .left(seat: fields.read("seat"), at: fields.read("at"))
        case "moved": self = try .moved(clock: fields.read("clock"), moves: fields.read("moves"))
        case "faced": self = try .faced(seat: fields.read("seat"), facing: fields.read("facing"), at: fields.read("at"))
        case "entered": self = try .entered(seat: fields.read("seat"), map: fields.readIfPresent("map"), x: fields.read("x"), y: fields.read("y"), facing: fields.read("facing"), at: fields.read("at"), epoch: fields.readIfPresent("epoch"))
        case "idle": self = try .idle(seat: fields.read("seat"), idle: fields.read("idle"))
        case "dressed": self = try .dressed(seat: fields.read("seat"), figure: fields.read("figure"))
        case "said": self = try .said(seat: fields.read("seat"), line: fields.read("line"), at: fields.read("at"))
        case "emoted": self = try .emoted(seat: fields.read("seat"), emote: fields.read("emote"), at: fields.read("at"))
        case "shown": self = try .shown(seat: fields.read("seat"), card: fields.read("card"), to: fields.read("to"), at: fields.read("at"), line: fields.readIfPresent("line"), item: fields.readIfPresent("item"))
        case "reported": self = try .reported(id: fields.read("id"))
        case "muted": self = try .muted(until: fields.read("until"))
        case "notice": self = try .notice(notice: fields.read("notice"), text: fields.read("text"))
        case "echoes": self = try .echoes(echoes: fields.read("echoes"))
        case "lines": self = try .lines(lines: fields.read("lines"))
        case "day_part": self = try .dayPart(dayPart: fields.read("day_part"), at: fields.read("at"))
        case "occasions": self = try .occasions(occasions: fields.read("occasions"), at: fields.read("at"))
        case "pong": self = try .pong(n: fields.readIfPresent("n"), clock: fields.read("clock"))
        case "correct": self = try .correct(x: fields.read("x"), y: fields.read("y"), epoch: fields.read("epoch"))
        case "refused": self = try .refused(what: fields.read("what"), reason: fields.read("reason"))
        case "bye": self = try .bye(reason: fields.read("reason"), retry: fields.read("retry"), until: fields.readIfPresent("until"), detail: fields.readIfPresent("detail"))
        default: self = try .town(TownEvent(from: decoder))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        switch self {
        case .welcome(let inner):
            try fields.write("t", "welcome")
            try inner.encode(to: encoder)
        case .roster(let inner):
            try fields.write("t", "roster")
            try inner.encode(to: encoder)
        case .joined(let collector, let at):
            try fields.write("t", "joined")
            try fields.write("collector", collector)
            try fields.write("at", at)
        case .left(let seat, let at):
            try fields.write("t", "left")
            try fields.write("seat", seat)
            try fields.write("at", at)
        case .moved(let clock, let moves):
            try fields.write("t", "moved")
            try fields.write("clock", clock)
            try fields.write("moves", moves)
        case .faced(let seat, let facing, let at):
            try fields.write("t", "faced")
            try fields.write("seat", seat)
            try fields.write("facing", facing)
            try fields.write("at", at)
        case .entered(let seat, let map, let x, let y, let facing, let at, let epoch):
            try fields.write("t", "entered")
            try fields.write("seat", seat)
            try fields.write("map", map, unless: nil)
            try fields.write("x", x)
            try fields.write("y", y)
            try fields.write("facing", facing)
            try fields.write("at", at)
            try fields.write("epoch", epoch, unless: nil)
        case .idle(let seat, let idle):
            try fields.write("t", "idle")
            try fields.write("seat", seat)
            try fields.write("idle", idle)
        case .dressed(let seat, let figure):
            try fields.write("t", "dressed")
            try fields.write("seat", seat)
            try fields.write("figure", figure)
        case .said(let seat, let line, let at):
            try fields.write("t", "said")
            try fields.write("seat", seat)
            try fields.write("line", line)
            try fields.write("at", at)
        case .emoted(let seat, let emote, let at):
            try fields.write("t", "emoted")
            try fields.write("seat", seat)
            try fields.write("emote", emote)
            try fields.write("at", at)
        case .shown(let seat, let card, let to, let at, let line, let item):
            try fields.write("t", "shown")
            try fields.write("seat", seat)
            try fields.write("card", card)
            try fields.write("to", to)
            try fields.write("at", at)
            try fields.write("line", line, unless: nil)
            try fields.write("item", item, unless: nil)
        case .reported(let id):
            try fields.write("t", "reported")
            try fields.write("id", id)
        case .muted(let until):
            try fields.write("t", "muted")
            try fields.write("until", until)
        case .notice(let notice, let text):
            try fields.write("t", "notice")
            try fields.write("notice", notice)
            try fields.write("text", text)
        case .echoes(let echoes):
            try fields.write("t", "echoes")
            try fields.write("echoes", echoes)
        case .lines(let lines):
            try fields.write("t", "lines")
            try fields.write("lines", lines)
        case .dayPart(let dayPart, let at):
            try fields.write("t", "day_part")
            try fields.write("day_part", dayPart)
            try fields.write("at", at)
        case .occasions(let occasions, let at):
            try fields.write("t", "occasions")
            try fields.write("occasions", occasions)
            try fields.write("at", at)
        case .pong(let n, let clock):
            try fields.write("t", "pong")
            try fields.write("n", n, unless: nil)
            try fields.write("clock", clock)
        case .correct(let x, let y, let epoch):
            try fields.write("t", "correct")
            try fields.write("x", x)
            try fields.write("y", y)
            try fields.write("epoch", epoch)
        case .refused(let what, let reason):
            try fields.write("t", "refused")
            try fields.write("what", what)
            try fields.write("reason", reason)
        case .bye(let reason, let retry, let until, let detail):
            try fields.write("t", "bye")
            try fields.write("reason", reason)
            try fields.write("retry", retry)
            try fields.write("until", until, unless: nil)
            try fields.write("detail", detail, unless: nil)
        case .town(let inner):
            try inner.encode(to: encoder)
        }
    }
}

struct Welcome: Hashable, Sendable {
    var room: String
    var zone: String
    var clock: Double
    var dayPart: DayPart
    /// Those in force. A server that knows of no occasions leaves it out.
    var occasions: [String]?
    var seat: Int
    var epoch: Int
    var chat: Bool
    var recorded: Bool
    var resumed: Bool
    /// This is the room that `hello` asked for, though it has another name since they merged.
    var renamed: Bool
    /// A report names both collectors and keeps what the reported one did.
    var namedReports: Bool
    /// The town's version.
    var town: String
    /// Stands for the lines as they are now, in `hello`.
    var book: String?
    /// Empty if `hello` had this `book`.
    var lines: [Line]
    var collectors: [Collector]
    var townspeople: [Whereabouts]
    var events: [TownEvent]
}

extension Welcome: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.room = try fields.read("room")
        self.zone = try fields.read("zone")
        self.clock = try fields.read("clock")
        self.dayPart = try fields.read("day_part")
        self.occasions = try fields.readIfPresent("occasions")
        self.seat = try fields.read("seat")
        self.epoch = try fields.read("epoch")
        self.chat = try fields.read("chat")
        self.recorded = try fields.read("recorded")
        self.resumed = try fields.read("resumed")
        self.renamed = try fields.readIfPresent("renamed") ?? false
        self.namedReports = try fields.readIfPresent("named_reports") ?? false
        self.town = try fields.read("town")
        self.book = try fields.readIfPresent("book")
        self.lines = try fields.read("lines")
        self.collectors = try fields.read("collectors")
        self.townspeople = try fields.read("townspeople")
        self.events = try fields.read("events")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("room", self.room)
        try fields.write("zone", self.zone)
        try fields.write("clock", self.clock)
        try fields.write("day_part", self.dayPart)
        try fields.write("occasions", self.occasions, unless: nil)
        try fields.write("seat", self.seat)
        try fields.write("epoch", self.epoch)
        try fields.write("chat", self.chat)
        try fields.write("recorded", self.recorded)
        try fields.write("resumed", self.resumed)
        try fields.write("renamed", self.renamed, unless: false)
        try fields.write("named_reports", self.namedReports, unless: false)
        try fields.write("town", self.town)
        try fields.write("book", self.book, unless: nil)
        try fields.write("lines", self.lines)
        try fields.write("collectors", self.collectors)
        try fields.write("townspeople", self.townspeople)
        try fields.write("events", self.events)
    }
}

/// Replaces a client's view of the others. Its own tile stands unless `epoch` rose.
struct Roster: Hashable, Sendable {
    var room: String
    var seat: Int
    var epoch: Int
    var collectors: [Collector]
    /// The room's clock may have been put right, or this is another room. Earlier stamps no longer count.
    var time: TownTime?
}

extension Roster: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.room = try fields.read("room")
        self.seat = try fields.read("seat")
        self.epoch = try fields.read("epoch")
        self.collectors = try fields.read("collectors")
        self.time = try fields.readIfPresent("time")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("room", self.room)
        try fields.write("seat", self.seat)
        try fields.write("epoch", self.epoch)
        try fields.write("collectors", self.collectors)
        try fields.write("time", self.time, unless: nil)
    }
}

/// All that a client draws by the clock, as in `welcome`.
struct TownTime: Hashable, Sendable {
    var clock: Double
    var dayPart: DayPart
    var occasions: [String]
    var townspeople: [Whereabouts]
    var events: [TownEvent]
}

extension TownTime: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.clock = try fields.read("clock")
        self.dayPart = try fields.read("day_part")
        self.occasions = try fields.readIfPresent("occasions") ?? []
        self.townspeople = try fields.read("townspeople")
        self.events = try fields.read("events")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("clock", self.clock)
        try fields.write("day_part", self.dayPart)
        try fields.write("occasions", self.occasions, unless: [])
        try fields.write("townspeople", self.townspeople)
        try fields.write("events", self.events)
    }
}

struct Collector: Hashable, Sendable {
    var seat: Int
    var id: String
    var handle: String
    var figure: String
    var x: Int
    var y: Int
    var facing: Facing
    var idle: Bool
    /// From 2, for one who found their handle in use in this room. Show it after the handle.
    var namesake: Int?
    /// The interior that `x` and `y` are in.
    var map: String?
}

extension Collector: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.seat = try fields.read("seat")
        self.id = try fields.read("id")
        self.handle = try fields.read("handle")
        self.figure = try fields.read("figure")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.facing = try fields.read("facing")
        self.idle = try fields.read("idle")
        self.namesake = try fields.readIfPresent("namesake")
        self.map = try fields.readIfPresent("map")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("seat", self.seat)
        try fields.write("id", self.id)
        try fields.write("handle", self.handle)
        try fields.write("figure", self.figure)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("facing", self.facing)
        try fields.write("idle", self.idle)
        try fields.write("namesake", self.namesake, unless: nil)
        try fields.write("map", self.map, unless: nil)
    }
}

/// A replayed walk. It has no id field, so none can leak.
struct Echo: Hashable, Sendable {
    var figure: String
    /// `[x, y, ms]`: each tile, and when the step onto it ended.
    var path: [Footstep]
    var hour: Double
}

extension Echo: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.figure = try fields.read("figure")
        self.path = try fields.read("path")
        self.hour = try fields.read("hour")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("figure", self.figure)
        try fields.write("path", self.path)
        try fields.write("hour", self.hour)
    }
}

/// The answer to `GET /v1/quiet`.
struct Quiet: Hashable, Sendable {
    var town: String
    var zone: String
    var clock: Double
    var dayPart: DayPart
    /// Those in force.
    var occasions: [String]
    var townspeople: [Whereabouts]
    var events: [TownEvent]
    var until: Double
}

extension Quiet: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.town = try fields.read("town")
        self.zone = try fields.read("zone")
        self.clock = try fields.read("clock")
        self.dayPart = try fields.read("day_part")
        self.occasions = try fields.readIfPresent("occasions") ?? []
        self.townspeople = try fields.read("townspeople")
        self.events = try fields.read("events")
        self.until = try fields.read("until")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("town", self.town)
        try fields.write("zone", self.zone)
        try fields.write("clock", self.clock)
        try fields.write("day_part", self.dayPart)
        try fields.write("occasions", self.occasions, unless: [])
        try fields.write("townspeople", self.townspeople)
        try fields.write("events", self.events)
        try fields.write("until", self.until)
    }
}

/// Where a townsperson is, as the plaza sees it. Mid-leg it is the last tile reached.
struct Whereabouts: Hashable, Sendable {
    var id: String
    var out: Bool
    var x: Int
    var y: Int
    var facing: Facing
    /// Where they are in an interior. On the plaza they are then not `out`, and at the door that leads there.
    var inside: Inside?
    /// When one who is behind a door, and on no map, comes out. It is left out if that is over two days off.
    var until: Double?
}

extension Whereabouts: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.id = try fields.read("id")
        self.out = try fields.read("out")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.facing = try fields.read("facing")
        self.inside = try fields.readIfPresent("inside")
        self.until = try fields.readIfPresent("until")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("id", self.id)
        try fields.write("out", self.out)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("facing", self.facing)
        try fields.write("inside", self.inside, unless: nil)
        try fields.write("until", self.until, unless: nil)
    }
}

struct Inside: Hashable, Sendable {
    var map: String
    /// False while they are behind one of that map's doors.
    var out: Bool
    var x: Int
    var y: Int
}

extension Inside: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.map = try fields.read("map")
        self.out = try fields.read("out")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("map", self.map)
        try fields.write("out", self.out)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
    }
}

/// Something that a townsperson does. It is sent once, whole and ahead of `at`.
/// One with a `map` happens in that interior, and goes only to clients that can follow.
enum TownEvent: Hashable, Sendable {
    case walk(id: String, from: Tile, path: [Tile], at: Double, map: String? = nil)
    case turn(id: String, facing: Facing, at: Double, map: String? = nil)
    case remark(id: String, line: Int, at: Double, map: String? = nil)
    case indoors(id: String, x: Int, y: Int, at: Double, map: String? = nil, until: Double? = nil)
    case outdoors(id: String, x: Int, y: Int, at: Double, map: String? = nil)
    /// From a later release.
    case unknown
}

extension TownEvent: Codable {
    init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        switch try fields.read("t") as String {
        case "walk": self = try .walk(id: fields.read("id"), from: fields.read("from"), path: fields.read("path"), at: fields.read("at"), map: fields.readIfPresent("map"))
        case "turn": self = try .turn(id: fields.read("id"), facing: fields.read("facing"), at: fields.read("at"), map: fields.readIfPresent("map"))
        case "remark": self = try .remark(id: fields.read("id"), line: fields.read("line"), at: fields.read("at"), map: fields.readIfPresent("map"))
        case "indoors": self = try .indoors(id: fields.read("id"), x: fields.read("x"), y: fields.read("y"), at: fields.read("at"), map: fields.readIfPresent("map"), until: fields.readIfPresent("until"))
        case "outdoors": self = try .outdoors(id: fields.read("id"), x: fields.read("x"), y: fields.read("y"), at: fields.read("at"), map: fields.readIfPresent("map"))
        default: self = .unknown
        }
    }

    func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        switch self {
        case .walk(let id, let from, let path, let at, let map):
            try fields.write("t", "walk")
            try fields.write("id", id)
            try fields.write("from", from)
            try fields.write("path", path)
            try fields.write("at", at)
            try fields.write("map", map, unless: nil)
        case .turn(let id, let facing, let at, let map):
            try fields.write("t", "turn")
            try fields.write("id", id)
            try fields.write("facing", facing)
            try fields.write("at", at)
            try fields.write("map", map, unless: nil)
        case .remark(let id, let line, let at, let map):
            try fields.write("t", "remark")
            try fields.write("id", id)
            try fields.write("line", line)
            try fields.write("at", at)
            try fields.write("map", map, unless: nil)
        case .indoors(let id, let x, let y, let at, let map, let until):
            try fields.write("t", "indoors")
            try fields.write("id", id)
            try fields.write("x", x)
            try fields.write("y", y)
            try fields.write("at", at)
            try fields.write("map", map, unless: nil)
            try fields.write("until", until, unless: nil)
        case .outdoors(let id, let x, let y, let at, let map):
            try fields.write("t", "outdoors")
            try fields.write("id", id)
            try fields.write("x", x)
            try fields.write("y", y)
            try fields.write("at", at)
            try fields.write("map", map, unless: nil)
        case .unknown: break
        }
    }
}
