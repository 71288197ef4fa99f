/// What became of a line, an emote, a card or a report.
public enum Delivery: Hashable, Sendable {
    /// The server has taken it.
    case sent
    /// The card could not be sent, and the townsperson answered it on the device.
    case answered
    /// By the server, or by its rules on the device.
    case refused(Refusal)
    /// Your game gave no pass for the card.
    case noPass
    /// No connection, a drop, or no answer in time. It may or may not have arrived.
    case unreachable
}

/// Lines, emotes and cards that wait for their turn or for the server's answer. Each kind keeps its order.
@MainActor
final class Deliveries {
    /// Of each kind, the one that is on its way included.
    static let queueMax = 4

    struct Parcel {
        let message: FromClient
        /// Why it is not to be sent. It is asked until the parcel goes, since much can change while one waits.
        let obstacle: @MainActor () -> Delivery?
        let settle: @MainActor (Delivery) -> Void
        var sentAt: Double?
    }

    private let outbox: Outbox
    private var queues: [Outbox.Paced: [Parcel]] = [:]

    init(_ outbox: Outbox) {
        self.outbox = outbox
    }

    func add(_ parcel: Parcel, as kind: Outbox.Paced, now: Double) {
        let isFull = queues[kind, default: []].count >= Self.queueMax
        if let obstacle = parcel.obstacle() ?? (isFull ? .refused(.tooFast) : nil) { return parcel.settle(obstacle) }
        queues[kind, default: []].append(parcel)
        advance(to: now)
    }

    func advance(to now: Double) {
        for (kind, queue) in queues {
            guard let first = queue.first else { continue }
            if let sentAt = first.sentAt {
                if now - sentAt >= Cooldown.answerWithinMs { settleFirst(kind, .unreachable) }
            } else if let obstacle = first.obstacle() {
                settleFirst(kind, obstacle)
            } else if outbox.offer(first.message, at: now) {
                queues[kind]?[0].sentAt = now
            }
        }
    }

    /// A message that carries your own seat.
    func relayed(_ message: ToClient, as kind: Outbox.Paced) {
        guard let first = queues[kind]?.first, first.sentAt != nil else { return }
        let isSame =
            switch (first.message, message) {
            case (.say(let ours), .said(_, let line, _)): ours == line
            case (.emote(let ours), .emoted(_, let emote, _)): ours == emote
            case (.show(let ours, let whom, _), .shown(_, let card, let to, _, _, _)): ours == card && whom == to
            default: false
            }
        if isSame { settleFirst(kind, .sent) }
    }

    /// A refusal names only a kind, of which one at most is on its way. False if that was none of these.
    func refused(_ kind: Outbox.Paced, _ reason: Refusal) -> Bool {
        guard queues[kind]?.first?.sentAt != nil else { return false }
        settleFirst(kind, .refused(reason))
        return true
    }

    /// Nothing is kept for the next socket: by then the moment has passed, and the room may be another.
    func dropped() {
        let parcels = queues.values.joined()
        queues = [:]
        for parcel in parcels { parcel.settle(.unreachable) }
    }

    private func settleFirst(_ kind: Outbox.Paced, _ outcome: Delivery) {
        let parcel = queues[kind]?.removeFirst()
        parcel?.settle(outcome)
    }
}
