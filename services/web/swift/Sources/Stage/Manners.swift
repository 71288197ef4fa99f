/// Which townspeople have stopped for you or for a wave, on the map that you are on. Every `now` is local time.
struct Manners {
    static let wave = "wave"
    /// Between turning round and waving back.
    static let answerAfterMs = 400.0
    private static let waveReachTiles = 4.0
    /// Between two answers from one townsperson, so that a stream of waves can't pin them to the spot.
    private static let answerGapMs = 6_000.0

    /// The townsperson whom you are talking to.
    private var partner: String?
    /// By townsperson: the last wave that they answered.
    private var waves: [String: (from: Point, at: Double)] = [:]
    private var detours: [String: Detour] = [:]

    /// With nobody, it lets the last one go.
    mutating func hold(_ id: String?, routine: Pose?, now: Double) {
        partner = id
        if let id, let routine, detours[id] == nil { detours[id] = Detour(from: routine, now: now) }
    }

    /// Gives the id of whoever turns to answer.
    mutating func waved(from point: Point, among people: [(who: Who, pose: Pose)], now: Double) -> String? {
        let free = people.filter {
            $0.pose.opacity == 1 && now - (waves[$0.who.id]?.at ?? -.infinity) >= Self.answerGapMs
        }
        guard let (who, pose) = free.min(by: { $0.pose.point.distance(to: point) < $1.pose.point.distance(to: point) }),
            pose.point.distance(to: point) <= Self.waveReachTiles
        else { return nil }
        waves[who.id] = (point, now)
        if detours[who.id] == nil { detours[who.id] = Detour(from: pose, now: now) }
        return who.id
    }

    func isDetained(_ id: String) -> Bool { detours[id] != nil }

    /// `time` is the server's.
    mutating func advance(to now: Double, time: Double, townsfolk: Townsfolk, map: MapID, grid: Grid) {
        for (id, var detour) in detours {
            detour.exit = townsfolk[id]?.stay(on: map, at: time)?.track.tile ?? detour.exit
            if id == partner || waver(at: id, now: now) != nil {
                detour.wait()
            } else if detour.catchUp(with: townsfolk[id]?.pose(on: map, at: time), on: grid, now: now) {
                detours[id] = nil
                continue
            }
            detours[id] = detour
        }
    }

    /// Nil for one who is where their routine has them.
    func pose(of id: String, now: Double, you: Point, pixels: Double?) -> Pose? {
        guard var pose = detours[id]?.pose(at: now, pixels: pixels) else { return nil }
        if !pose.isMoving, let other = id == partner ? you : waver(at: id, now: now) {
            pose.facing = pose.point.look(at: other)
        }
        return pose
    }

    private func waver(at id: String, now: Double) -> Point? {
        waves[id].flatMap { now < $0.at + Self.answerAfterMs + Bubbles.gestureMs ? $0.from : nil }
    }
}
