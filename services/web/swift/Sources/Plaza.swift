import Foundation

/// One collector in a plaza. It connects as it is made, and reconnects until it is closed or released.
///
/// A call throws `PlazaError.notInTown` for a name that the town does not have.
@MainActor
public final class Plaza {
    /// A frame's time is followed this far from the present.
    private static let frameLeewayMs = 100.0

    public let server: Server
    let session: Session
    private let voice: Voice

    /// Fetches the town and joins it. It throws if the first try fails, and later drops mend themselves.
    ///
    /// A player who is under 13 or may not meet others is no failure: look at `mode`.
    public static func connect(
        to url: URL, options: Options = Options(), transport: any Transport = URLSessionTransport()
    ) async throws -> Plaza {
        let server = try Server(url, transport: transport)
        let plaza = Plaza(server: server, town: try await server.town(language: options.language), options: options)
        var changes = plaza.session.events.stream().makeAsyncIterator()
        while !Task.isCancelled {
            switch plaza.status {
            // Being told to wait one's turn is no failure.
            case .connecting(after: nil), .connecting(after: .server(.tooFast)): _ = await changes.next()
            case .live, .reconnecting, .quiet, .inside, .ended(.server(.underAge)): return plaza
            case .connecting(after: let reason?), .ended(let reason):
                plaza.close()
                throw PlazaError.couldNotJoin(reason)
            }
        }
        plaza.close()
        throw CancellationError()
    }

    /// Returns at once and keeps trying, so that you can show the town while it connects.
    public init(server: Server, town: Town, options: Options = Options()) {
        self.server = server
        session = Session(server: server, town: town, options: options)
        voice = Voice(session: session, cards: Cards(options.cards), platform: options.platform)
        session.start()
    }

    deinit {
        Task { @MainActor [session] in session.close() }
    }

    // MARK: The connection

    /// Each use is a stream of its own, which ends at `close()`. The first begins with all that came before it.
    public var events: AsyncStream<Event> { session.events.streamForApp() }

    public var status: Status { session.status }

    /// Until the next try, while it waits for one. `wake()` tries now.
    public var retryIn: TimeInterval? { session.retryIn }

    /// What you asked for and did not get, when you last came in.
    public var displaced: Displacement? { session.seat.displaced }

    /// Pass it to a friend, for their `Options.room`.
    public var room: String? { session.seat.room }

    /// A digest of the token's `sub`, under which to keep things on the device. Nil for a guest.
    public var account: String? { session.account.key }

    /// The strictest of your login's and its latest token's.
    public var signals: Signals { session.account.signals }

    public var mode: Mode { session.mode }

    /// Reconnects at once. Inside or ended, it holds from `rejoin()`.
    public func changeLogin(to login: Login) { session.changeLogin(to: login) }

    /// For the app's going to the background. The seat is held for ten seconds, and nothing runs until `wake()`.
    public func suspend() { session.suspend() }

    /// For the app's or the network's coming back, and for "Try now". It ends every wait.
    public func wake() {
        session.account.profile.reload()
        session.acquaintance.syncHides()
        session.wake()
    }

    /// Comes back from inside, or after it has ended.
    public func rejoin() {
        if status.isAway { session.start() }
    }

    /// Gives up the seat, and ends every stream of `events`.
    public func close() { session.close() }

    // MARK: The town

    public var town: Town { stage.town }

    /// The one that you are on.
    public var map: Area { stage.area }

    /// The room's, not the device's.
    public var dayPart: DayPart { stage.dayPart }

    /// The names of those in force.
    public var occasions: [String] { stage.occasions }

    /// The room's, once you are in. Nil if the device does not know it.
    public var zone: TimeZone? { TimeZone(identifier: session.zone) }

    /// The room's clock, which may differ from the device's.
    public var time: Date { stage.clock.date(at: session.now) }

    public var you: Figure { you(at: session.now) }

    /// Everyone on your map, you first, for the frame at this system uptime: SpriteKit's `currentTime`, or a display
    /// link's `targetTimestamp`.
    public func figures(at uptime: TimeInterval) -> [Figure] {
        let now = session.now
        let frame = max(now - Self.frameLeewayMs, min(now + Self.frameLeewayMs, uptime * 1000))
        session.advance(to: now)
        guard !status.isAway else { return [] }
        // A frame that lies ahead may be in your next step.
        session.footing.move { $0.advance(to: frame) }
        let you = you(at: frame)
        return [you] + stage.others(now: frame, you: Point(x: you.x, y: you.y))
    }

    /// The same, for a `TimelineView`'s date.
    public func figures(at date: Date = Date()) -> [Figure] {
        figures(at: session.now / 1000 + date.timeIntervalSinceNow)
    }

    /// What one of `map.signs` says now.
    public func read(_ sign: Sign) -> [Line] { stage.lines.text(of: sign, on: occasions) }

    /// Whose door one of `map.homes` is.
    public func residents(of home: Home) -> [Resident] { stage.residents(of: home, now: session.now) }

    // MARK: Walking

    /// Walks that way until told otherwise, sliding along walls. Only the signs count, `dy` is down, and zeros stop.
    public func steer(dx: Double, dy: Double, run: Bool = false) {
        guard !status.isAway else { return }
        session.footing.move { $0.steer(Way(dx: sign(dx), dy: sign(dy)), run: run, now: session.now) }
    }

    /// Takes the shortest path, through doors if `map` is not yours. False if it could only get near, or something
    /// took over. Cancelling its task stops it.
    @discardableResult
    public func walk(to tile: Tile, on map: MapID? = nil, run: Bool = false) async -> Bool {
        await session.footing.walk(to: Spot(map: map ?? stage.area.id, tile: tile), run: run)
    }

    /// Where `walk` will end, on this map.
    public var goal: Tile? { session.footing.walker.goal }

    /// Takes effect when the step under way ends, as `face` does.
    public func stop() { session.footing.move { $0.stop() } }

    public func face(_ facing: Facing) { session.footing.move { $0.face(facing, now: session.now) } }

    /// The public door that you stand on and may use, which is none while connecting.
    public var door: Door? { status.isInTown ? session.footing.door : nil }

    /// Goes through `door` to the map behind it, and tells whether you are through.
    @discardableResult
    public func enter() async -> Bool { await session.footing.enter() }

    /// Leaves the town by `door`, for a screen of your game's. The seat is kept for ten minutes, until `rejoin()`.
    @discardableResult
    public func goInside() -> Bool { door.map(session.goInside) != nil }

    // MARK: Lines, emotes and cards

    /// The lines that you may say. Empty without chat.
    public var lineBook: [Branch] { mode.chat ? stage.lines.branches(for: session.account.profile.current) : [] }

    /// Waits its turn, and is drawn once the server has relayed it. So are the other two `send`s.
    @discardableResult
    public func send(_ line: Line) async -> Delivery { await voice.send(line) }

    @discardableResult
    public func send(emote: String) async throws -> Delivery { try await voice.send(emote: emote) }

    /// To a collector or a townsperson. One with an `item` goes with a fresh pass.
    @discardableResult
    public func send(_ card: Card, to id: String) async throws -> Delivery { try await voice.send(card, to: id) }

    /// Goes now or not at all, and is drawn without waiting for the server. So are `emote` and `show`.
    @discardableResult
    public func say(_ line: Line) -> Bool { voice.say(line) }

    @discardableResult
    public func emote(_ name: String) throws -> Bool { try voice.emote(name) }

    /// It waits only for a pass. A townsperson always answers: from the device, if the card may not be sent.
    @discardableResult
    public func show(_ card: Card, to id: String) async throws -> Bool { try await voice.show(card, to: id) }

    public enum Action: Hashable, Sendable {
        case say, emote
        case show(to: String)
    }

    /// Until it is allowed again.
    public func cooldown(_ action: Action) -> TimeInterval {
        let (outbox, now) = (session.outbox, session.now)
        switch action {
        case .say: return outbox.wait(.say, at: now) / 1000
        case .emote: return outbox.wait(.emote, at: now) / 1000
        case .show(let id): return max(outbox.wait(.show, at: now), outbox.wait(toShow: id, at: now)) / 1000
        }
    }

    /// From `Options.cards`, less any of a kind that the town does not have.
    public func ownCards() async throws -> [Card] { try await voice.cards.list(ofKinds: town.cards) }

    /// What to show for a card's `item`. With nil, show its kind alone.
    public func describe(item: String) async -> CardFace? { await voice.cards.describe(item) }

    /// False while the token gives the look, and `dress` then does nothing.
    public var mayDress: Bool { session.givenLook == nil }

    /// You see the change at once, and the room within a second or so. `Town.look(of:)` builds one.
    public func dress(in look: String) throws { try voice.dress(in: look) }

    // MARK: Townspeople

    /// Nothing is sent.
    public func talk(to id: String) throws -> Talk {
        guard let person = town.townsperson(id) else {
            throw PlazaError.notInTown("townsperson", name: id, known: town.townspeople.map(\.id))
        }
        return session.acquaintance.talk(to: person)
    }

    /// Keeps a townsperson standing and facing you, on this device. With nil, they catch up with their day on foot.
    public func hold(_ id: String?) { stage.hold(id, now: session.now) }

    /// Tells the plaza your game's level, and gives a line if one opens. Call it at each visit: one opens a day.
    @discardableResult
    public func reach(level: Int) -> Line? { session.acquaintance.reach(level: level) }

    // MARK: Safety

    /// Oldest first. Past 1,000, the oldest gives way.
    public var hidden: [HiddenCollector] { session.account.profile.current.hidden }

    /// Removes a collector, with all that they do and their echoes, and you from their view.
    public func hide(_ who: Who) throws { try hide(id: who.id, handle: who.handle, namesake: who.namesake) }

    /// `handle` and `namesake` name them in `hidden` if they are not in the room.
    public func hide(id: String, handle: String = "", namesake: Int? = nil) throws {
        try session.acquaintance.hide(id, handle: handle, namesake: namesake)
        session.advance(to: session.now)
    }

    public func unhide(id: String) {
        session.acquaintance.unhide(id)
        session.advance(to: session.now)
    }

    /// For one of `town.reportReasons`. Tell the player "sent" only for `.sent`.
    public func report(id: String, reason: String) async throws -> Delivery {
        try await voice.report(id, reason: reason)
    }

    /// Whether a report names both collectors. Tell the player before they send one.
    public var reportsAreNamed: Bool { session.moderation.reportsAreNamed }

    /// By the device's clock. Until then, nothing that you say, emote or show is sent.
    public var mutedUntil: Date? { session.moderation.mute?.until }

    /// The operator's latest.
    public var notice: Notice? { session.moderation.notice }

    private var stage: Stage { session.stage }

    private func you(at time: Double) -> Figure {
        let pose = session.footing.walker.pose(at: time, pixels: stage.pixels)
        return stage.figure(stage.you, pose: pose, isDozing: stage.isDozing, now: time)
    }
}
