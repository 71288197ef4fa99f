// The client's side of the server's limits, so that an honest client is never refused.

/// A gap between two messages that the server answers. It counts from the answer, since two messages sent a gap apart
/// may arrive closer together.
struct Cooldown {
    /// Longer than any silence that the connection puts up with.
    static let answerWithinMs = 6_000.0

    private let gapMs: Double
    private var readyAt = -Double.infinity
    private var sentAt: Double?

    init(gapMs: Double) {
        self.gapMs = gapMs
    }

    /// Milliseconds until the next may go, as far as is known.
    func wait(at now: Double) -> Double {
        if let sentAt, now < sentAt + Self.answerWithinMs { gapMs } else { max(0, readyAt - now) }
    }

    mutating func sent(at now: Double) {
        (sentAt, readyAt) = (now, now + Self.answerWithinMs + gapMs)
    }

    mutating func answered(at now: Double) {
        (sentAt, readyAt) = (nil, now + gapMs)
    }

    /// No answer will come on a new socket.
    mutating func settle(at now: Double) {
        if sentAt != nil { answered(at: now) }
    }
}

/// A burst, and then one more every so often. For messages that get no answer.
struct Bucket {
    private let burst: Double
    private let everyMs: Double
    private var fullAt = -Double.infinity

    init(burst: Double, everyMs: Double) {
        self.burst = burst
        self.everyMs = everyMs
    }

    mutating func take(at now: Double) -> Bool {
        let next = max(now, fullAt) + everyMs
        guard next - now <= burst * everyMs else { return false }
        fullAt = next
        return true
    }
}
