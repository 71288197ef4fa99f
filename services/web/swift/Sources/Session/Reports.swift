/// The reports that wait for the server's answer.
struct Reports {
    private static let answerWithinMs = 10_000.0

    private var pending: [(id: String, dueAt: Double, reporter: CheckedContinuation<Delivery, Never>)] = []
    /// A refusal names no report and may overtake an answer, so it waits until the others have had theirs.
    private var refusals: [Refusal] = []

    mutating func sent(about id: String, at now: Double, by reporter: CheckedContinuation<Delivery, Never>) {
        pending.append((id, now + Self.answerWithinMs, reporter))
    }

    mutating func taken(about id: String) {
        if let index = pending.firstIndex(where: { $0.id == id }) {
            pending.remove(at: index).reporter.resume(returning: .sent)
        }
        if refusals.count >= pending.count { dropped() }
    }

    mutating func refused(_ reason: Refusal) {
        refusals.append(reason)
        if refusals.count >= pending.count { dropped() }
    }

    mutating func expire(at now: Double) {
        while let first = pending.first, first.dueAt <= now {
            pending.removeFirst()
            first.reporter.resume(returning: refusals.isEmpty ? .unreachable : .refused(refusals.removeFirst()))
        }
    }

    /// No answer will come on another socket.
    mutating func dropped() {
        expire(at: .infinity)
        refusals = []
    }
}
