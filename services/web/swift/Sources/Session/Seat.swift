import Foundation

/// What you asked for and did not get.
public enum Displacement: Sendable {
    /// The room in `Options.room` was full or closed.
    case invitation
    /// You are not in the room that you were in.
    case room
    /// Your seat was no longer held, and you stand somewhere else.
    case tile
}

struct Spot: Equatable {
    var map = MapID.plaza
    var tile: Tile
}

/// The seat that you have or will ask for, through reconnections and launches.
@MainActor
struct Seat {
    /// Where you were when the app was suspended, in case it is ended meanwhile.
    private struct Bookmark: Codable {
        var room: String
        var map: String?
        var x: Int
        var y: Int
        /// The one that you were behind.
        var door: String?
        var account: String?
        /// That run's `Options.room`. The same one is a return, and another is a new invitation.
        var invitation: String?
        /// The device's, in milliseconds, since no steadier clock outlives the app.
        var date: Double
    }

    private static let bookmarkKey = "plaza.place"

    var room: String?
    var number: Int?
    /// The door that you are behind, or will arrive at.
    var door: String?
    /// Of the latest welcome or change of room.
    var displaced: Displacement?
    private let options: Plaza.Options
    /// Each of these holds until the first welcome.
    private var bookmark: Bookmark?
    private var invitation: String?

    init(_ options: Plaza.Options, date: Date) {
        self.options = options
        invitation = options.room
        if let text = try? options.placeStorage?.read(Self.bookmarkKey), let kept = try? Bookmark(json: text) {
            dropBookmark()
            let isSameVisit = [nil, kept.invitation, kept.room].contains(invitation)
            if isSameVisit, abs(date.timeIntervalSince1970 * 1000 - kept.date) < Limits.insideHoldMs { bookmark = kept }
        }
        room = bookmark?.room ?? options.room
        door = bookmark?.door ?? options.door
    }

    var isReturning: Bool { number != nil || bookmark != nil }

    /// Only a token tells who is playing, and one account does not come back to another's place.
    mutating func claim(for account: String?) {
        guard let kept = bookmark, kept.account != account else { return }
        (bookmark, room, door) = (nil, options.room, options.door)
    }

    /// Call it before `room` and `number` are replaced. `stood` is where the device has you.
    mutating func welcomed(by welcome: Welcome, to spot: Spot, from stood: Spot) {
        // Nothing is lost by being in the room that yours has merged into.
        func isThis(_ room: String) -> Bool { welcome.renamed || room == welcome.room }
        if let was = place(stood) {
            // A held seat may be a few steps behind, which is put right as any correction is.
            displaced = !isThis(was.room) ? .room : welcome.resumed || was.spot == spot ? nil : .tile
        } else {
            displaced = invitation.map(isThis) == false ? .invitation : nil
        }
        (bookmark, invitation, door) = (nil, nil, nil)
    }

    /// If it cannot be written, the next run arrives as a newcomer does.
    func keepBookmark(at stood: Spot, account: String?, date: Date) {
        guard let (room, spot) = place(stood) else { return dropBookmark() }
        let kept = Bookmark(
            room: room, map: spot.map.name, x: spot.tile.x, y: spot.tile.y, door: door,
            account: bookmark?.account ?? account, invitation: options.room, date: date.timeIntervalSince1970 * 1000)
        try? options.placeStorage?.write(kept.jsonText(), to: Self.bookmarkKey)
    }

    func dropBookmark() {
        try? options.placeStorage?.write("", to: Self.bookmarkKey)
    }

    /// The quiet plaza has no seats.
    mutating func giveUp() {
        (room, number, bookmark) = (nil, nil, nil)
    }

    private func place(_ stood: Spot) -> (room: String, spot: Spot)? {
        if number != nil, let room { return (room, stood) }
        return bookmark.map { ($0.room, Spot(map: MapID($0.map), tile: Tile(x: $0.x, y: $0.y))) }
    }
}
