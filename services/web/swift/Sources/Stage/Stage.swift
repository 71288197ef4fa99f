/// Everything that there is to see, as the server has told it. Every `now` is local time.
@MainActor
final class Stage {
    var you: Who
    var isDozing = false
    var hidden: Set<String> = []
    var room = Room()
    var echoes = Echoes()
    var bubbles = Bubbles()
    private(set) var town: Town
    /// The map that you are on.
    private(set) var area: Area
    private(set) var grid: Grid
    private(set) var clock = ServerClock()
    private(set) var dayPart = DayPart.day
    private(set) var occasions: [String] = []
    private(set) var lines: Lines
    private var townsfolk = Townsfolk()
    private var manners = Manners()
    private var agenda = Agenda()
    private let isMannerly: Bool
    private let events: EventStreams

    init(town: Town, isMannerly: Bool, events: EventStreams) {
        self.town = town
        self.isMannerly = isMannerly
        self.events = events
        you = Who(kind: .you, id: "you", handle: "", look: town.defaultFigure)
        area = town.area(.plaza)
        grid = Grid(rows: town.rows)
        lines = Lines(town.lines, book: town.book)
    }

    // MARK: What the server tells

    /// Turns to another map, or another town.
    func view(_ map: MapID, of new: Town? = nil) {
        if map != area.id { room.forgetLeavers() }
        town = new ?? town
        area = town.area(map)
        grid = Grid(rows: area.rows)
        manners = Manners()
    }

    func replaceLines(with all: [Line], book: String?) {
        let changed = all != lines.all
        lines = Lines(all, book: book)
        if changed { events.send(.lineBook) }
    }

    /// Sets the clock and the townspeople.
    func open(_ time: TownTime, now: Double) {
        clock = ServerClock()
        clock.observe(time.clock, at: now)
        agenda = Agenda()
        townsfolk = Townsfolk(time.townspeople)
        for event in time.events { apply(.town(event), now: now) }
        perform(.dayPart(time.dayPart), now: now)
        perform(.occasions(time.occasions), now: now)
    }

    /// Drops all that was timed by the old clock, which may have been another server's, or wrong.
    func restart(_ time: TownTime, now: Double) {
        room = Room()
        echoes.restart()
        bubbles = Bubbles()
        open(time, now: now)
    }

    /// Sends the other collectors and the echoes away.
    func empty() {
        room = Room()
        echoes.replace(with: [])
        agenda = Agenda()
    }

    /// A message about anyone but you.
    func apply(_ message: ToClient, now: Double) {
        func later(_ seat: Int, _ at: Double, _ cue: (Who) -> Agenda.Cue) {
            guard let who = room[seat: seat]?.who, !hidden.contains(who.id) else { return }
            agenda.add(cue(who), at: at + Limits.renderDelayMs)
        }
        switch message {
        case .moved(let time, _), .pong(_, let time): clock.observe(time, at: now)
        case .joined(let collector, let at): agenda.add(.joined(collector.who), at: at + Limits.renderDelayMs)
        case .left(let seat, let at): later(seat, at) { .left($0) }
        case .said(let seat, let line, let at): later(seat, at) { .deed(by: $0.id, .say(line: line)) }
        case .emoted(let seat, let emote, let at): later(seat, at) { .deed(by: $0.id, .emote(emote)) }
        case .shown(let seat, let kind, let to, let at, let answer, let item):
            later(seat, at) { .deed(by: $0.id, .show(Card(kind: kind, item: item), to: to)) }
            // An answer would give away what a hidden collector did, so it goes by the same test.
            if let answer { later(seat, at) { _ in .deed(by: to, .say(line: answer)) } }
        case .echoes(let all): echoes.replace(with: all)
        case .lines(let all): replaceLines(with: all, book: nil)
        case .dayPart(let part, let at): agenda.add(.dayPart(part), at: at)
        case .occasions(let names, let at): agenda.add(.occasions(names), at: at)
        case .town(.remark(let id, let line, let at, _)): agenda.add(.deed(by: id, .remark(line: line)), at: at)
        case .town(let event): townsfolk.apply(event)
        default: break
        }
        room.apply(message, drawn: clock.drawn(at: now))
    }

    // MARK: What is done

    func advance(to now: Double) {
        let time = clock.time(at: now)
        for cue in agenda.takeDue(at: time) { perform(cue, now: now) }
        room.forget(before: clock.drawn(at: now))
        manners.advance(to: now, time: time, townsfolk: townsfolk, map: area.id, grid: grid)
        townsfolk.forget(before: time)
        echoes.advance(to: now, live: room.count + 1)
        bubbles.expire(now: now, lines: lines)
    }

    /// `point` is where a collector stands, for a townsperson to turn to.
    func perform(_ deed: Agenda.Deed, by who: Who, from point: Point?, now: Double) {
        switch deed {
        case .say(let id), .remark(let id):
            guard let line = lines[id] else { return }
            bubbles.speech[who.id] = (line, now)
            if case .remark = deed { events.send(.remarked(who, line)) } else { events.send(.said(who, line)) }
        case .show(let card, let to):
            bubbles.cards[who.id] = (card, now)
            events.send(.shown(who, card, to: self.who(to)))
        case .emote(let name):
            bubbles.emotes[who.id] = (name, now)
            events.send(.emoted(who, name))
            guard isMannerly, name == Manners.wave, let point else { return }
            let people = townspeople(now: now, you: point)
            guard let answerer = manners.waved(from: point, among: people, now: now) else { return }
            agenda.add(.deed(by: answerer, .emote(name)), at: clock.time(at: now) + Manners.answerAfterMs)
        }
    }

    /// A townsperson's, to your card.
    func answer(by id: String, line: Int?, at time: Double) {
        if let line { agenda.add(.deed(by: id, .say(line: line)), at: time) }
    }

    func hold(_ id: String?, now: Double) {
        let routine = id.flatMap { townsfolk[$0]?.pose(on: area.id, at: clock.time(at: now)) }
        manners.hold(id, routine: routine, now: now)
    }

    private func perform(_ cue: Agenda.Cue, now: Double) {
        switch cue {
        case .joined(let who) where !hidden.contains(who.id): events.send(.joined(who))
        case .left(let who) where !hidden.contains(who.id): events.send(.left(who))
        case .deed(let id, let deed):
            guard let who = who(id), isOnYourMap(who, now: now) else { return }
            let point = room[id: id]?.stays.pose(on: area.id, at: clock.drawn(at: now))?.point
            perform(deed, by: who, from: point, now: now)
        case .dayPart(let part) where part != dayPart:
            dayPart = part
            events.send(.dayPart(part))
        case .occasions(let names) where names != occasions:
            occasions = names
            events.send(.occasions(names))
        default: break
        }
    }

    // MARK: What is seen

    func who(_ id: String) -> Who? {
        id == you.id ? you : town.townsperson(id)?.who ?? (hidden.contains(id) ? nil : room[id: id]?.who)
    }

    func residents(of home: Home, now: Double) -> [Resident] {
        town.townspeople.filter { home.townspeople.contains($0.id) }
            .map { townsfolk.resident($0, of: home, on: area.id, at: clock.time(at: now)) }
    }

    /// To a tile.
    var pixels: Double { Double(town.drawing.tileSize) }

    /// Those on your map.
    func others(now: Double, you: Point) -> [Figure] {
        let collectors = room.peers.filter { !hidden.contains($0.who.id) }.compactMap { peer in
            peer.stays.pose(on: area.id, at: clock.drawn(at: now), pixels: pixels)
                .map { figure(peer.who, pose: $0, isDozing: peer.isIdle, now: now) }
        }
        let rest = townspeople(now: now, you: you) + (area.id == .plaza ? echoes.poses(at: now, pixels: pixels) : [])
        return collectors + rest.map { figure($0.who, pose: $0.pose, isDozing: false, now: now) }
    }

    func figure(_ who: Who, pose: Pose, isDozing: Bool, now: Double) -> Figure {
        var figure = Figure(who, pose: pose, height: town.height(of: who.look))
        figure.isDozing = isDozing
        if isMannerly, !pose.isMoving, let bench = area.benches.first(where: { $0.tile.point == pose.point }) {
            (figure.isSitting, figure.facing) = (true, bench.facing)
        }
        bubbles.decorate(&figure, now: now)
        return figure
    }

    private func townspeople(now: Double, you: Point) -> [(who: Who, pose: Pose)] {
        town.townspeople.compactMap { person in
            let pose =
                manners.pose(of: person.id, now: now, you: you, pixels: pixels)
                ?? townsfolk[person.id]?.pose(on: area.id, at: clock.time(at: now), pixels: pixels)
            return pose.map { (person.who, $0) }
        }
    }

    private func isOnYourMap(_ who: Who, now: Double) -> Bool {
        if let peer = room[id: who.id] { return peer.stays.current(at: clock.drawn(at: now)).map == area.id }
        return manners.isDetained(who.id) || townsfolk[who.id]?.current(at: clock.time(at: now)).map == area.id
    }
}
