/// Where you stand: the map, the tile and the epoch, and going through a door to another map.
@MainActor
final class Footing {
    /// An `enter` may be lost with a room's node, on a socket that stays open.
    private static let answerWithinMs = 4_000.0

    private typealias Waiter = CheckedContinuation<Bool, Never>

    var epoch = 0
    private(set) var walker: Walker
    private let stage: Stage
    private let outbox: Outbox
    private let events: EventStreams
    private let options: Plaza.Options
    private var status = Status.connecting()
    private var routes: [Int: Waiter] = [:]
    private var routeCount = 0
    /// Steps wait for its end, since they need the epoch that it brings.
    private var passage: (door: String, sentAt: Double?, waiter: Waiter)?

    init(options: Plaza.Options, stage: Stage, outbox: Outbox, events: EventStreams) {
        (self.options, self.stage, self.outbox, self.events) = (options, stage, outbox, events)
        let start = options.door.flatMap(stage.town.door(named:)).flatMap {
            options.interiors || $0.map == .plaza ? $0 : nil
        }
        stage.view(start?.map ?? .plaza)
        walker = Walker(grid: stage.grid, on: start?.door.tile ?? stage.town.arrival)
    }

    var spot: Spot { Spot(map: stage.area.id, tile: walker.tile) }

    /// The one that you stand on.
    var door: Door? { walker.pose(at: options.platform.now()).isMoving ? nil : door(on: walker.tile) }

    /// Every change to the walker goes through here, so that what it did is acted on.
    func move(_ change: (inout Walker) -> Void) {
        change(&walker)
        let happenings = walker.happenings
        walker.happenings = []
        for happening in happenings {
            switch happening {
            case .stepBegan(let tile, let run):
                stage.isDozing = false
                outbox.offer(
                    .move(x: tile.x, y: tile.y, run: run, early: true, epoch: epoch), at: options.platform.now())
            case .turned(let facing): outbox.facing = facing
            case .rested(let tile): events.send(.rested(on: tile, door: door(on: tile)))
            case .routeEnded(let id, let arrived): routes.removeValue(forKey: id)?.resume(returning: arrived)
            }
        }
    }

    /// Walking needs a room or the quiet plaza.
    func follow(_ status: Status) {
        self.status = status
        endPassage(through: false)
    }

    /// Through doors, if the spot is on another map.
    func walk(to goal: Spot, run: Bool) async -> Bool {
        while goal.map != stage.area.id {
            guard options.interiors, let door = stage.town.door(from: stage.area.id, toward: goal.map),
                await walk(to: door.tile, run: run), await enter()
            else { return false }
        }
        return await walk(to: goal.tile, run: run)
    }

    func enter() async -> Bool {
        let now = options.platform.now()
        guard options.interiors, !walker.isPaused, let door, let map = door.leadsTo else { return false }
        if status == .quiet {
            guard let far = stage.town.area(map).doors.first(where: { $0.name == door.name }) else { return false }
            place(at: Spot(map: map, tile: far.tile), facing: walker.pose(at: now).facing)
            return true
        }
        return await withCheckedContinuation { waiter in
            passage = (door.name, nil, waiter)
            walker.isPaused = true
            advance(to: now)
        }
    }

    /// Puts you there at once.
    func place(at spot: Spot, facing: Facing) {
        let isAnotherMap = spot.map != stage.area.id
        if isAnotherMap {
            stage.view(spot.map)
            move { $0.leave(for: stage.grid) }
            events.send(.map(stage.area))
        }
        move { $0.place(on: spot.tile, facing: facing) }
        endPassage(through: isAnotherMap)
    }

    /// Glides there, unless it is on another map.
    func correct(to spot: Spot, facing: Facing = .down, now: Double) {
        guard spot.map == stage.area.id else { return place(at: spot, facing: facing) }
        move { $0.correct(to: spot.tile, now: now) }
        endPassage(through: false)
    }

    func advance(to now: Double) {
        if let sentAt = passage?.sentAt {
            if now - sentAt >= Self.answerWithinMs { endPassage(through: false) }
        } else if let door = passage?.door, outbox.offer(.enter(door: door, epoch: epoch), at: now) {
            passage?.sentAt = now
        }
        move { $0.advance(to: now) }
    }

    func endPassage(through: Bool) {
        passage?.waiter.resume(returning: through)
        passage = nil
        walker.isPaused = !status.isInTown
    }

    private func walk(to tile: Tile, run: Bool) async -> Bool {
        guard !status.isAway, !Task.isCancelled else { return false }
        routeCount += 1
        let id = routeCount
        return await withTaskCancellationHandler {
            await withCheckedContinuation { waiter in
                routes[id] = waiter
                move { $0.walk(to: tile, run: run, id: id, now: options.platform.now()) }
            }
        } onCancel: {
            Task { @MainActor in if routes[id] != nil { move { $0.stop() } } }
        }
    }

    private func door(on tile: Tile) -> Door? { stage.area.doors.first { $0.tile == tile } }
}
