/// Which map a figure is on, as a function of the server's time. It fades in and out at each end of a stay.
struct Stays {
    /// A figure's time on one map, from a door or an arrival to a door or a leaving.
    struct Stay {
        var map: MapID
        var track: Track
        var since: Double
        var until = Double.infinity
        /// For a townsperson who then stays behind a door: when they come out.
        var back: Double?
    }

    let fadeMs: Double
    /// The one that news is about. It may not have begun.
    var last: Stay
    var earlier: [Stay] = []

    mutating func begin(on map: MapID, track: Track, at since: Double) {
        last.until = min(last.until, since)
        earlier.append(last)
        last = Stay(map: map, track: track, since: since)
    }

    /// The latest to have begun, which may be over. Before any has, it is the first.
    func current(at time: Double) -> Stay { currentIndex(at: time).map { earlier[$0] } ?? last }

    /// The latest on that map to have begun.
    func stay(on map: MapID, at time: Double) -> Stay? {
        last.map == map && last.since <= time ? last : earlier.last { $0.map == map && $0.since <= time }
    }

    func pose(on map: MapID, at time: Double, pixels: Double? = nil) -> Pose? {
        guard let stay = stay(on: map, at: time), time < stay.until + fadeMs else { return nil }
        var pose = stay.track.pose(at: time, pixels: pixels)
        pose.opacity = min(1, (time - stay.since) / fadeMs, 1 - (time - stay.until) / fadeMs)
        return pose
    }

    func isOver(at time: Double) -> Bool { time >= last.until + fadeMs }

    mutating func forget(before time: Double) {
        let current = currentIndex(at: time)
        if let current { earlier[current].track.forget(before: time) } else { last.track.forget(before: time) }
        guard !earlier.isEmpty else { return }
        earlier = earlier.enumerated().filter { $0.offset == current || time < $0.element.until + fadeMs }.map(
            \.element)
    }

    /// Nil for `last`.
    private func currentIndex(at time: Double) -> Int? {
        last.since <= time ? nil : earlier.lastIndex { $0.since <= time } ?? earlier.indices.first
    }
}
