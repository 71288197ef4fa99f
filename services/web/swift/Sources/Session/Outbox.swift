/// Sends what a collector does, never faster than the server allows.
@MainActor
final class Outbox {
    /// Those that the server answers, by their `t`.
    enum Paced: String {
        case say, emote, show, dress
    }

    /// Only the last of each of these matters, so one that has to wait is replaced by the next.
    var facing: Facing?
    var look: String?
    var hidden: [String]?

    private let send: @MainActor (FromClient) -> Void
    private var cooldowns: [Paced: Cooldown] = [
        .say: Cooldown(gapMs: Limits.sayGapMs),
        .emote: Cooldown(gapMs: Limits.emoteGapMs),
        .show: Cooldown(gapMs: Limits.showGapMs),
        .dress: Cooldown(gapMs: Limits.dressGapMs),
    ]
    /// By whom the card was shown to.
    private var shown: [String: Cooldown] = [:]
    private var lastShownTo = ""
    private var turns = Bucket(burst: 1, everyMs: 250)
    private var hides = Bucket(burst: 3, everyMs: 5_000)
    private var reports = Bucket(burst: 3, everyMs: 30_000)
    private var doors = Bucket(burst: 2, everyMs: 600)

    init(send: @escaping @MainActor (FromClient) -> Void) {
        self.send = send
    }

    func wait(_ action: Paced, at now: Double) -> Double { cooldowns[action]?.wait(at: now) ?? 0 }

    /// What is left of the minute that two cards for one figure must be apart.
    func wait(toShow id: String, at now: Double) -> Double { shown[id]?.wait(at: now) ?? 0 }

    /// Sends it, unless it is too soon.
    @discardableResult
    func offer(_ message: FromClient, at now: Double) -> Bool {
        guard spend(on: message, at: now) else { return false }
        if case .move = message { facing = nil }
        send(message)
        return true
    }

    func flush(at now: Double) {
        if let facing, offer(.face(facing: facing), at: now) { self.facing = nil }
        if let look, offer(.dress(figure: look), at: now) { self.look = nil }
        if let hidden, offer(.hide(ids: hidden), at: now) { self.hidden = nil }
    }

    /// What waits belongs to an account that has gone.
    func forget() {
        (facing, look, hidden) = (nil, nil, nil)
    }

    /// The server has relayed one of ours.
    func answered(_ action: Paced, at now: Double) {
        cooldowns[action]?.answered(at: now)
        if action == .show { shown[lastShownTo]?.answered(at: now) }
    }

    /// A card that was turned down was not seen, so another may follow without the minute's wait.
    func refused(_ action: Paced, _ reason: Refusal, at now: Double) {
        answered(action, at: now)
        if action == .show, reason != .tooFast { shown[lastShownTo] = nil }
    }

    /// On a new socket.
    func settle(at now: Double) {
        for action in Array(cooldowns.keys) { cooldowns[action]?.settle(at: now) }
        shown[lastShownTo]?.settle(at: now)
    }

    private func spend(on message: FromClient, at now: Double) -> Bool {
        switch message {
        case .say: return start(.say, at: now)
        case .emote: return start(.emote, at: now)
        case .dress: return start(.dress, at: now)
        case .face: return turns.take(at: now)
        case .hide: return hides.take(at: now)
        case .report: return reports.take(at: now)
        case .enter: return doors.take(at: now)
        case .show(_, let id, _):
            guard wait(toShow: id, at: now) == 0, start(.show, at: now) else { return false }
            shown = shown.filter { $0.value.wait(at: now) > 0 }
            shown[id, default: Cooldown(gapMs: Limits.showSameFigureGapMs)].sent(at: now)
            lastShownTo = id
            return true
        case .hello, .move, .ping, .unknown: return true
        }
    }

    private func start(_ action: Paced, at now: Double) -> Bool {
        guard wait(action, at: now) == 0 else { return false }
        cooldowns[action]?.sent(at: now)
        return true
    }
}
