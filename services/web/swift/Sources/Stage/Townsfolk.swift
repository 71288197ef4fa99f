import Foundation

/// Where the townspeople are. Their events come ahead of time, so they are drawn on the server's clock, undelayed.
struct Townsfolk {
    static let doorFadeMs = 300.0

    private var people: [String: Stays] = [:]

    init(_ whereabouts: [Whereabouts] = []) {
        for person in whereabouts {
            let track = Track(on: person.inside?.tile ?? person.tile, facing: person.facing)
            var stay = Stays.Stay(map: MapID(person.inside?.map), track: track, since: -.infinity)
            if !(person.inside?.out ?? person.out) { (stay.until, stay.back) = (-.infinity, person.until) }
            people[person.id] = Stays(fadeMs: Self.doorFadeMs, last: stay)
        }
    }

    subscript(id: String) -> Stays? { people[id] }

    mutating func apply(_ event: TownEvent) {
        switch event {
        case .turn(let id, let facing, let at, _):
            people[id]?.last.track.stand(facing: facing, at: at)
        case .walk(let id, let from, let path, let at, _):
            update(id) { stays in
                stays.last.track.stand(on: from, at: at)
                var end = at
                for tile in path {
                    end += stays.last.track.tile.point.stepMs(to: tile, run: false)
                    stays.last.track.step(to: tile, run: false, endingAt: end)
                }
            }
        case .indoors(let id, let x, let y, let at, let map, let until):
            update(id) { stays in
                stays.last.track.stand(on: Tile(x: x, y: y), facing: map == nil ? .up : nil, at: at)
                stays.last.until = min(stays.last.until, at)
                stays.last.back = until
            }
        case .outdoors(let id, let x, let y, let at, let map):
            update(id) { stays in
                // One who passes from another map goes on facing the same way.
                let facing = MapID(map) == stays.last.map ? .down : stays.last.track.finalFacing
                stays.begin(on: MapID(map), track: Track(on: Tile(x: x, y: y), facing: facing), at: at)
            }
        case .remark, .unknown: break
        }
    }

    mutating func forget(before time: Double) {
        for id in Array(people.keys) { people[id]?.forget(before: time) }
    }

    /// They go in on their door or beside it.
    func resident(_ person: Townsperson, of home: Home, on map: MapID, at time: Double) -> Resident {
        guard let stay = people[person.id]?.current(at: time), stay.map == map, stay.until <= time,
            stay.track.tile.point.steps(to: home.tile.point) <= 1
        else { return Resident(who: person.who, isHome: false, until: nil) }
        return Resident(who: person.who, isHome: true, until: stay.back.map(Date.init(serverTime:)))
    }

    private mutating func update(_ id: String, _ change: (inout Stays) -> Void) {
        guard var stays = people[id] else { return }
        change(&stays)
        people[id] = stays
    }
}
