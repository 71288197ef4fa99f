/// Runs one request at a time when it is due, and tries again after a failure. It is driven by `tick`.
@MainActor
final class Errand {
    var dueAt: Double?
    private let platform: Platform
    private var running: (since: Double, task: Task<Void, Never>)?
    private var backOff = BackOff()

    init(_ platform: Platform) {
        self.platform = platform
    }

    /// Nil unless it waits after a failure.
    var retryAt: Double? { backOff.failures > 0 && running == nil ? dueAt : nil }

    /// Brings forward a retry, and starts a request that hangs again.
    func wake() {
        if let running { dueAt = running.since + BackOff.hungMs } else if retryAt != nil { dueAt = -.infinity }
        backOff.woken()
    }

    func stop() {
        running?.task.cancel()
        (running, dueAt) = (nil, nil)
    }

    /// `finish` is not called for a request that has been given up, and returns false to have it tried again.
    func tick<Answer: Sendable>(
        _ now: Double, request: @escaping @Sendable () async throws -> Answer,
        finish: @escaping @MainActor (Answer?) -> Bool
    ) {
        guard let due = dueAt, now >= due else { return }
        stop()
        let task = Task {
            let answer = try? await request()
            guard !Task.isCancelled else { return }
            (running, dueAt) = (nil, nil)
            if finish(answer) { return backOff.woken() }
            let end = platform.now()
            dueAt = end + backOff.failed(after: end - now, chance: platform.random())
        }
        running = (now, task)
    }
}
