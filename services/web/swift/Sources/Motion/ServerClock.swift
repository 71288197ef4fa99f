import Foundation

/// Estimates the server's clock from the `clock` fields of its messages.
///
/// It follows the least delayed message of the last ten seconds and adds nothing for the trip. A steady delay then
/// shifts the estimate as much as it shifts the moves, and uses up none of the presence buffer.
struct ServerClock {
    private static let windowMs = 10_000.0
    /// The estimate runs at most this much fast or slow, so a change never shows as a step.
    private static let slew = 0.05
    private static let jumpMs = 1_000.0

    /// Offsets fall from first to last, so the first is the best.
    private var samples: [(local: Double, offset: Double)] = []
    private var best = 0.0
    private var since = 0.0
    private var offset = 0.0

    mutating func observe(_ clock: Double, at local: Double) {
        let reading = clock - local
        offset = samples.isEmpty ? reading : offset(at: local)
        since = local
        samples.removeAll { $0.offset <= reading || local - $0.local > Self.windowMs }
        samples.append((local, reading))
        best = samples[0].offset
        if abs(best - offset) > Self.jumpMs { offset = best }
    }

    func time(at local: Double) -> Double { local + offset(at: local) }

    /// The instant at which other collectors are drawn.
    func drawn(at local: Double) -> Double { time(at: local) - Limits.renderDelayMs }

    /// When the device's own clock will show that instant. Before any reading, the two clocks are taken to agree.
    func onDevice(_ instant: Double, now: Double) -> Date {
        samples.isEmpty ? Date(serverTime: instant) : Date(timeIntervalSinceNow: (instant - time(at: now)) / 1000)
    }

    /// By the device, before any reading.
    func date(at local: Double) -> Date { samples.isEmpty ? Date() : Date(serverTime: time(at: local)) }

    private func offset(at local: Double) -> Double {
        let most = max(0, local - since) * Self.slew
        return offset + max(-most, min(most, best - offset))
    }
}

extension Date {
    init(serverTime ms: Double) {
        self.init(timeIntervalSince1970: ms / 1000)
    }
}
