import Foundation

/// Your standing with the server: the status, the mode and the seat. It hands each message to its owner.
@MainActor
final class Session {
    private static let tickNanoseconds: UInt64 = 50_000_000

    let events = EventStreams()
    let account: Account
    let stage: Stage
    let outbox: Outbox
    let deliveries: Deliveries
    let footing: Footing
    let moderation: Moderation
    let acquaintance: Acquaintance
    private(set) var status = Status.connecting()
    private(set) var mode: Mode
    private(set) var seat: Seat
    private(set) var zone: String

    private let options: Plaza.Options
    private let connection: Connection
    private let downloads: Downloads
    /// Nil while suspended or away.
    private var ticker: Task<Void, any Error>?
    /// Those that `mode` was made from.
    private var signals: Signals
    private var toldRetryAt: Double?
    private var greetedAs = ""

    init(server: Server, town: Town, options: Plaza.Options) {
        self.options = options
        signals = options.login.signals
        mode = Mode(signals)
        zone = options.zone.identifier
        seat = Seat(options, date: Date())
        account = Account(options.login, storage: options.storage)
        stage = Stage(town: town, isMannerly: options.manners, events: events)
        connection = Connection(server, platform: options.platform)
        downloads = Downloads(server, options: options)
        outbox = Outbox(send: connection.send)
        deliveries = Deliveries(outbox)
        footing = Footing(options: options, stage: stage, outbox: outbox, events: events)
        moderation = Moderation(events: events)
        acquaintance = Acquaintance(
            account: account, stage: stage, outbox: outbox, events: events, platform: options.platform)
        connection.owner = self
        downloads.owner = self
        becomeAccount(wearing: options.look)
    }

    var now: Double { options.platform.now() }

    /// In seconds.
    var retryIn: TimeInterval? { retryAt.map { max(0, $0 - now) / 1000 } }

    /// The token's, if it has one that the town knows.
    var givenLook: String? { account.claims.look.flatMap { stage.town.unknownLayer(in: $0) == nil ? $0 : nil } }

    private var retryAt: Double? { status.isInTown ? nil : connection.retryAt ?? downloads.retryAt }

    // MARK: Coming and going

    func start() {
        if ticker == nil {
            ticker = Task {
                while true {
                    try await Task.sleep(nanoseconds: Self.tickNanoseconds)
                    try Task.checkCancellation()
                    tick()
                }
            }
        }
        downloads.stop()
        connection.open()
        // A token that is at hand has been read by now, and may have ended the visit.
        if ticker != nil { set(trying(after: nil)) }
    }

    func changeLogin(to login: Login) {
        account.login = login
        account.claims = Claims()
        guard !status.isAway else { return }
        // What it forbids holds from now, and what it allows only once its token has been read.
        follow(signals.tightened(by: login.signals))
        start()
    }

    func goInside(by door: Door) {
        seat.door = door.name
        leave(.inside)
    }

    func close() {
        leave(.ended(.closed))
        events.finish()
    }

    private func leave(_ new: Status) {
        // Each move went out as its step began, so the server knows the door by the time that it sees this close.
        stop(code: new == .inside ? Limits.closeGoingInside : Connection.closeForGood)
        stage.empty()
        set(new)
    }

    func suspend() {
        if case .ended = status { return }
        seat.keepBookmark(at: footing.spot, account: account.key, date: Date())
        guard !status.isAway else { return }
        stop(code: Limits.closeComingBack)
        set(trying(after: nil))
    }

    func wake() {
        seat.dropBookmark()
        if ticker == nil, !status.isAway { start() }
        connection.wake()
        downloads.wake()
    }

    func tick() {
        guard ticker != nil else { return }
        let now = now
        connection.tick(now)
        downloads.tick(now)
        moderation.tick(now)
        advance(to: now)
        guard toldRetryAt != retryAt else { return }
        toldRetryAt = retryAt
        events.send(.retry(in: retryIn))
    }

    func advance(to now: Double) {
        footing.advance(to: now)
        stage.advance(to: now)
        if status == .live { outbox.flush(at: now) }
        deliveries.advance(to: now)
    }

    private func stop(code: Int) {
        ticker?.cancel()
        ticker = nil
        connection.close(code: code)
        downloads.stop()
        footing.move { $0.stop() }
    }

    private func trying(after reason: Reason?) -> Status {
        switch status {
        case .live where mode.plaza == .live, .reconnecting where mode.plaza == .live: .reconnecting(after: reason)
        default: .connecting(after: reason)
        }
    }

    private func set(_ new: Status) {
        let changed = new != status
        status = new
        footing.follow(new)
        if new != .live {
            moderation.reports.dropped()
            deliveries.dropped()
        }
        guard changed else { return }
        events.send(.status(new))
        if new.isInTown { acquaintance.reach(level: options.level) }
    }

    // MARK: Who is playing

    /// Starts afresh as whoever the account now is.
    private func becomeAccount(wearing look: String?) {
        let handle = account.profile.current.handle ?? stage.town.randomHandle(options.platform.random)
        if account.profile.current.handle == nil { account.profile.update { $0.handle = handle } }
        let look = options.lookForAccount?(account.key) ?? look ?? stage.town.defaultFigure
        stage.you = Who(kind: .you, id: "you", handle: handle, look: look)
        stage.hidden = Set(account.profile.current.hidden.map(\.id))
        stage.empty()
        seat.number = nil
        outbox.forget()
        moderation.liftMute()
    }

    /// While the signals stand, so does what the last welcome added to them.
    private func follow(_ new: Signals) {
        guard new != signals else { return }
        (signals, mode) = (new, Mode(new))
        stage.empty()
    }

    /// Goes where the signals allow. True if that takes a socket.
    private func takeMode() -> Bool {
        follow(account.signals)
        if mode.plaza == .live { return true }
        connection.close(code: Connection.closeForGood)
        seat.giveUp()
        if mode.plaza == .closed {
            leave(.ended(.server(.underAge)))
        } else {
            set(.connecting())
            downloads.startQuiet(now: now)
        }
        return false
    }

    // MARK: The room

    private func welcomed(_ welcome: Welcome, now: Double) {
        guard let me = welcome.collectors.first(where: { $0.seat == welcome.seat }) else { return }
        let look = stage.you.look == greetedAs ? me.figure : stage.you.look
        stage.you = Who(kind: .you, id: me.id, handle: me.handle, look: look)
        stage.isDozing = me.idle
        (mode.chat, mode.recorded, zone) = (mode.chat && welcome.chat, welcome.recorded, welcome.zone)
        seat.welcomed(by: welcome, to: me.spot, from: footing.spot)
        outbox.settle(at: now)

        stage.restart(welcome.time, now: now)
        if welcome.book == nil || !welcome.lines.isEmpty { stage.replaceLines(with: welcome.lines, book: welcome.book) }
        sit(in: Roster(room: welcome.room, seat: welcome.seat, epoch: welcome.epoch, collectors: welcome.collectors))
        if welcome.resumed, case .reconnecting = status {
            footing.correct(to: me.spot, facing: me.facing, now: now)
        } else {
            footing.place(at: me.spot, facing: me.facing)
        }
        downloads.want(version: welcome.town, having: stage.town, now: now)
        set(.live)
        if let displaced = seat.displaced { events.send(.displaced(displaced)) }
    }

    private func reseated(by roster: Roster, now: Double) {
        let (oldRoom, oldEpoch) = (seat.room, footing.epoch)
        if let time = roster.time { stage.restart(time, now: now) }
        sit(in: roster)
        if let me = roster.collectors.first(where: { $0.seat == roster.seat }),
            roster.epoch > oldEpoch || me.spot.map != stage.area.id
        {
            footing.correct(to: me.spot, facing: me.facing, now: now)
        }
        guard roster.room != oldRoom else { return }
        events.send(.room(roster.room))
        // Another room on the same epoch is a merge, and everybody has come along.
        guard roster.epoch != oldEpoch else { return }
        seat.displaced = .room
        events.send(.displaced(.room))
    }

    private func sit(in roster: Roster) {
        (seat.room, seat.number, footing.epoch) = (roster.room, roster.seat, roster.epoch)
        stage.you.namesake = roster.collectors.first { $0.seat == roster.seat }?.namesake
        let others = roster.collectors.filter { $0.seat != roster.seat }
        stage.room.replace(with: others, on: stage.area.id, drawn: stage.clock.drawn(at: now))
    }

    private func refused(_ what: String, _ reason: Refusal, now: Double) {
        if what == "enter" { footing.endPassage(through: false) }
        if let action = Outbox.Paced(rawValue: what) {
            outbox.refused(action, reason, at: now)
            if !deliveries.refused(action, reason) { stage.bubbles.retract(action, of: stage.you.id) }
        }
        events.send(.refused(what: what, reason))
    }
}

extension Session: ConnectionOwner {
    var token: Login.Token? {
        // A child who is known to be under 13 costs the game's back end no request either.
        if case .fetched = account.login.token, account.login.signals.age == .under13 {
            nil
        } else {
            account.login.token
        }
    }

    func hello(with token: String?) -> Hello? {
        let before = account.key
        account.adopt(token)
        seat.claim(for: account.key)
        // A look that was put on while the first token was on its way stays on.
        if account.key != before { becomeAccount(wearing: before == nil ? stage.you.look : options.look) }
        stage.you.look = givenLook ?? stage.you.look
        guard takeMode() else { return nil }

        greetedAs = stage.you.look
        let own = account.login.signals
        func flag(_ isOn: Bool) -> Bool? { isOn ? true : nil }
        return Hello(
            guest: token == nil ? options.guestKey ?? account.profile.current.guest : nil, token: token, zone: zone,
            room: seat.room, lang: options.language, figure: greetedAs, door: seat.door,
            returning: flag(seat.isReturning), hidden: stage.hidden.isEmpty ? nil : stage.hidden.sorted(), mutual: true,
            can: options.interiors ? ["maps"] : nil, book: stage.lines.book, age: own.age, underage: flag(own.underage),
            communicationRestricted: flag(own.communicationRestricted),
            multiplayerRestricted: flag(own.multiplayerRestricted))
    }

    func received(_ message: ToClient, now: Double) {
        func relayed(_ action: Outbox.Paced) {
            outbox.answered(action, at: now)
            deliveries.relayed(message, as: action)
        }
        moderation.receive(message, clock: stage.clock, now: now)
        let mine = seat.number ?? -1
        switch message {
        case .welcome(let welcome): welcomed(welcome, now: now)
        case .roster(let roster): reseated(by: roster, now: now)
        case .refused(let what, let reason): refused(what, reason, now: now)
        case .correct(let x, let y, let epoch):
            footing.epoch = epoch
            footing.correct(to: Spot(map: stage.area.id, tile: Tile(x: x, y: y)), now: now)
        case .entered(mine, let map, let x, let y, let facing, _, let epoch):
            footing.epoch = epoch ?? footing.epoch
            footing.place(at: Spot(map: MapID(map), tile: Tile(x: x, y: y)), facing: facing)
        case .idle(mine, let isIdle): stage.isDozing = isIdle
        case .said(mine, _, _): relayed(.say)
        case .emoted(mine, _, _): relayed(.emote)
        case .dressed(mine, _): relayed(.dress)
        case .shown(mine, _, let to, let at, let line, _):
            relayed(.show)
            stage.answer(by: to, line: line, at: at)
        // These may hold a walk of someone whose hide the server has yet to hear of.
        case .echoes where outbox.hidden != nil: break
        default: stage.apply(message, now: now)
        }
    }

    func lost(_ loss: Connection.Loss) {
        let reason = Reason(loss) { stage.clock.onDevice($0, now: now) }
        // The server may know better than the token could tell us.
        if reason == .server(.underAge) { account.claims.signals.age = .under13 }
        if reason == .server(.multiplayerRestricted) { account.claims.signals.multiplayerRestricted = true }
        if reason != .tokenRefused, Mode(account.signals).plaza != .live {
            // The quiet plaza needs no token, so it does not wait for a back end that is down.
            _ = takeMode()
        } else if loss.retries {
            set(trying(after: reason))
        } else {
            leave(.ended(reason))
        }
    }
}

extension Session: DownloadsOwner {
    func downloaded(quiet: Quiet?) {
        guard let quiet else { return status == .quiet ? () : set(.connecting(after: .unreachable)) }
        (zone, seat.door) = (quiet.zone, nil)
        stage.open(quiet.time, now: now)
        downloads.want(version: quiet.town, having: stage.town, now: now)
        set(.quiet)
    }

    func downloaded(town: Town) {
        let isQuiet = mode.plaza == .quiet
        if isQuiet { stage.replaceLines(with: town.lines, book: town.book) }
        guard town.version != stage.town.version else { return }
        stage.view(stage.area.id, of: town)
        footing.move { $0.grid = stage.grid }
        if isQuiet, !stage.grid.isOpen(footing.spot.tile) { footing.place(at: Spot(tile: town.arrival), facing: .down) }
        events.send(.town(town))
    }
}

extension Collector {
    fileprivate var spot: Spot { Spot(map: MapID(map), tile: tile) }
}

extension Welcome {
    fileprivate var time: TownTime {
        TownTime(clock: clock, dayPart: dayPart, occasions: occasions ?? [], townspeople: townspeople, events: events)
    }
}

extension Quiet {
    fileprivate var time: TownTime {
        TownTime(clock: clock, dayPart: dayPart, occasions: occasions, townspeople: townspeople, events: events)
    }
}
