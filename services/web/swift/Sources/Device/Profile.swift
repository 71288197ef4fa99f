/// Someone whom you have hidden, under the name that they had.
public struct HiddenCollector: Identifiable, Hashable, Sendable {
    public let id: String
    public let handle: String
    public let namesake: Int?
    /// As stored, so that fields which this release does not know are kept.
    let fields: [String: JSON]

    public var name: String { shownName(handle, namesake) }

    /// Nil for an id that the server would refuse, in every `hello` from then on.
    init?(fields: [String: JSON]) {
        guard let id = fields["id"]?.string, let handle = fields["handle"]?.string,
            (1...Limits.idCharsMax).contains(id.utf8.count), id.utf8.allSatisfy({ (0x20...0x7e).contains($0) })
        else { return nil }
        (self.id, self.handle, self.namesake, self.fields) = (id, handle, fields["namesake"]?.int, fields)
    }

    init?(id: String, handle: String, namesake: Int?) {
        var fields: [String: JSON] = ["id": .string(id), "handle": .string(handle)]
        fields["namesake"] = namesake.map(JSON.int)
        self.init(fields: fields)
    }
}

/// Everything that is remembered about a collector. Of all this, only `guest` and the hidden ids leave the device.
struct Profile {
    static let version = 1

    struct Talks {
        /// A townsperson's.
        let id: String
        /// The local date of the last talk.
        var last = ""
        var days = 0
        var stored: [String: JSON] = [:]
    }

    var guest: String
    /// Made on the device, for the modes that never reach the server.
    var handle: String?
    /// Oldest first.
    var hidden: [HiddenCollector]
    var talks: [Talks]
    var unlocked: [Int]
    var unlockedOn: String?
    private let stored: [String: JSON]

    /// Keeps each part that is sound, and any field that this release does not know.
    init(salvaging fields: [String: JSON], guest spare: String) {
        func items(_ name: String) -> [JSON] { fields[name]?.array ?? [] }
        let key = fields["guest"]?.string ?? ""
        guest = (Limits.guestCharsMin...Limits.guestCharsMax).contains(key.utf16.count) ? key : spare
        handle = fields["handle"]?.string
        hidden = items("hidden").compactMap { $0.object.flatMap(HiddenCollector.init) }.suffix(Limits.hiddenMax)
        talks = items("talks").compactMap(\.object).compactMap { talk in
            guard let id = talk["id"]?.string, let last = talk["last"]?.string, let days = talk["days"]?.safeCount
            else { return nil }
            return Talks(id: id, last: last, days: days, stored: talk)
        }
        unlocked = items("unlocked").compactMap(\.safeCount)
        unlockedOn = fields["unlocked_on"]?.string
        stored = fields
    }

    var fields: [String: JSON] {
        let talked = talks.map { talk -> JSON in
            let known: [String: JSON] = ["id": .string(talk.id), "last": .string(talk.last), "days": .int(talk.days)]
            return .object(talk.stored.merging(known) { $1 })
        }
        let known: [String: JSON] = [
            "version": .int(Self.version),
            "guest": .string(guest),
            "handle": handle.map(JSON.string) ?? .null,
            "hidden": .array(hidden.map { .object($0.fields) }),
            "talks": .array(talked),
            "unlocked": .array(unlocked.map(JSON.int)),
            "unlocked_on": unlockedOn.map(JSON.string) ?? .null,
        ]
        return stored.merging(known) { $1 }
    }

    /// Past the limit, the oldest hide gives way.
    mutating func hide(_ collector: HiddenCollector) {
        guard !hidden.contains(where: { $0.id == collector.id }) else { return }
        hidden = (hidden + [collector]).suffix(Limits.hiddenMax)
    }

    static func newGuest() -> String {
        (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()
    }
}

extension JSON {
    /// One that JavaScript holds exactly too.
    fileprivate var safeCount: Int? { int.flatMap { $0 >= 0 && Int64($0) < 1 << 53 ? $0 : nil } }
}
