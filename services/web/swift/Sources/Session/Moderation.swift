import Foundation

/// One of the town's preset notices, picked by the operator.
public struct Notice: Hashable, Sendable {
    public let name: String
    /// In your language.
    public let text: String
}

/// What the operator has done or said, and what you have told them.
@MainActor
final class Moderation {
    var reports = Reports()
    private(set) var reportsAreNamed = false
    private(set) var notice: Notice?
    private(set) var mute: (until: Date, endsAt: Double)?
    /// A mute that is in force is told again right after `welcome`, so one that is not told by the next pong is over.
    private var isMuteInDoubt = false
    private let events: EventStreams

    init(events: EventStreams) {
        self.events = events
    }

    func receive(_ message: ToClient, clock: ServerClock, now: Double) {
        switch message {
        case .welcome(let welcome): (reportsAreNamed, isMuteInDoubt) = (welcome.namedReports, true)
        case .pong where isMuteInDoubt, .muted(until: 0): liftMute()
        case .muted(let until):
            (mute, isMuteInDoubt) = ((clock.onDevice(until, now: now), now + until - clock.time(at: now)), false)
            events.send(.muted(until: mute?.until))
        case .notice(let name, let text):
            let notice = Notice(name: name, text: text)
            self.notice = notice
            events.send(.notice(notice))
        case .reported(let id): reports.taken(about: id)
        case .refused(what: "report", let reason): reports.refused(reason)
        default: break
        }
    }

    func tick(_ now: Double) {
        reports.expire(at: now)
        if let mute, now >= mute.endsAt { liftMute() }
    }

    func liftMute() {
        if mute != nil { events.send(.muted(until: nil)) }
        (mute, isMuteInDoubt) = (nil, false)
    }
}
