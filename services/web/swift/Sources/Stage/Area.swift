/// Names one of a town's maps.
public enum MapID: Hashable, Sendable {
    case plaza
    case interior(String)

    /// As on the wire, where the plaza has no name.
    init(_ name: String?) {
        self = name.map(MapID.interior) ?? .plaza
    }

    var name: String? { if case .interior(let name) = self { name } else { nil } }
}

/// The plaza or an interior.
public struct Area: Identifiable, Hashable, Sendable {
    public let id: MapID
    /// `#` is blocked and `.` is open.
    public internal(set) var rows: [String] = []
    public internal(set) var doors: [Door] = []
    public internal(set) var objects: [MapObject] = []
    public internal(set) var benches: [Bench] = []
    public internal(set) var signs: [Sign] = []
    public internal(set) var homes: [Home] = []
}

extension Door {
    /// The map behind it. Nil for a door that is your game's alone.
    public var leadsTo: MapID? { out ? .plaza : to.map(MapID.interior) }
}

extension Town {
    /// The plaza first, and then in order of the doors that lie between.
    public var areas: [Area] {
        [Area(id: .plaza, rows: rows, doors: doors, objects: objects, benches: benches, signs: signs, homes: homes)]
            + maps.map {
                Area(
                    id: .interior($0.name), rows: $0.rows, doors: $0.doors, objects: $0.objects, benches: $0.benches,
                    signs: $0.signs, homes: $0.homes)
            }
    }

    /// A map that the town lacks has nowhere to walk: the server may name one before its new town has been fetched.
    func area(_ id: MapID) -> Area { areas.first { $0.id == id } ?? Area(id: id) }

    /// Of a door between two maps, it is the side that is nearer the plaza.
    func door(named name: String) -> (map: MapID, door: Door)? {
        areas.flatMap { area in area.doors.map { (map: area.id, door: $0) } }.first { $0.door.name == name }
    }

    /// The first of the fewest doors that lead from one map to another.
    func door(from start: MapID, toward goal: MapID) -> Door? {
        var seen: Set = [start]
        var queue: ArraySlice<(map: MapID, firstDoor: Door?)> = [(start, nil)]
        while let (map, firstDoor) = queue.popFirst() {
            if map == goal { return firstDoor }
            for door in area(map).doors {
                if let next = door.leadsTo, seen.insert(next).inserted { queue.append((next, firstDoor ?? door)) }
            }
        }
        return nil
    }
}
