/// The other collectors, on any map. Every `drawn` is the instant being drawn.
struct Room {
    private static let fadeMs = 250.0

    struct Peer {
        var who: Who
        /// Nil for one who has left but is still drawn, whose seat may be taken again already.
        var seat: Int?
        var isIdle: Bool
        var stays: Stays
    }

    private(set) var peers: [Peer] = []

    /// Not counting you.
    var count: Int { peers.filter { $0.seat != nil }.count }

    subscript(seat seat: Int) -> Peer? { peers.first { $0.seat == seat } }
    subscript(id id: String) -> Peer? { peers.first { $0.who.id == id } }

    /// Those who stay on `map` keep the steps that are still to be drawn, and then walk to where the roster has them.
    mutating func replace(with others: [Collector], on map: MapID, drawn: Double) {
        peers = others.map { collector in
            var peer = Self.peer(collector, since: -.infinity)
            guard let old = self[id: collector.id]?.stays.last, old.map == map, peer.stays.last.map == map else {
                return peer
            }
            var track = old.track
            let end = max(drawn, track.end) + track.tile.point.stepMs(to: collector.tile, run: true)
            track.step(to: collector.tile, run: true, endingAt: end, drawn: drawn)
            track.stand(facing: collector.facing, at: drawn)
            peer.stays.last.track = track
            return peer
        }
    }

    mutating func apply(_ message: ToClient, drawn: Double) {
        switch message {
        case .joined(let collector, let at):
            leave(collector.seat, at: at)
            peers.removeAll { $0.who.id == collector.id }
            peers.append(Self.peer(collector, since: at))
        case .left(let seat, let at):
            leave(seat, at: at)
        case .moved(let clock, let moves):
            for move in moves {
                update(move.seat) {
                    $0.stays.last.track.step(to: move.tile, run: move.run, endingAt: clock + move.offset, drawn: drawn)
                }
            }
        case .entered(let seat, let map, let x, let y, let facing, let at, _):
            let track = Track(on: Tile(x: x, y: y), facing: facing)
            update(seat) { peer in
                // Of one who is there already, it is the news that you missed while you were on another map.
                if peer.stays.last.map == MapID(map) {
                    peer.stays.last.track = track
                } else {
                    peer.stays.begin(on: MapID(map), track: track, at: max(at, peer.stays.last.track.end))
                }
            }
        case .faced(let seat, let facing, let at): update(seat) { $0.stays.last.track.stand(facing: facing, at: at) }
        case .idle(let seat, let idle): update(seat) { $0.isIdle = idle }
        case .dressed(let seat, let look): update(seat) { $0.who.look = look }
        default: break
        }
    }

    mutating func forget(before drawn: Double) {
        for index in peers.indices { peers[index].stays.forget(before: drawn) }
        peers.removeAll { $0.stays.isOver(at: drawn) }
    }

    /// On coming to a map. You had none of the last steps of those who have just left it, so they are not drawn.
    mutating func forgetLeavers() {
        peers.removeAll { $0.seat == nil }
        for index in peers.indices { peers[index].stays.earlier = [] }
    }

    private static func peer(_ collector: Collector, since: Double) -> Peer {
        let track = Track(on: collector.tile, facing: collector.facing)
        let stays = Stays(fadeMs: fadeMs, last: .init(map: MapID(collector.map), track: track, since: since))
        return Peer(who: collector.who, seat: collector.seat, isIdle: collector.idle, stays: stays)
    }

    private mutating func leave(_ seat: Int, at time: Double) {
        update(seat) {
            $0.stays.last.until = max(time, $0.stays.last.track.end)
            $0.seat = nil
        }
    }

    private mutating func update(_ seat: Int, _ change: (inout Peer) -> Void) {
        if let index = peers.firstIndex(where: { $0.seat == seat }) { change(&peers[index]) }
    }
}
