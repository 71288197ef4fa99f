/// How long to wait before the next connection. Failed tries and brief connections are counted apart.
///
/// Each `chance` is from 0 to 1. It spreads out those who were dropped together.
struct BackOff {
    /// A wake gives up a try that is under way once it is this old, so that a burst of wakes is no burst of tries.
    static let hungMs = 1_000.0
    /// A connection that is lost sooner than this was brief.
    private static let steadyMs = 5_000.0
    /// A poor network cuts a connection or two short. More in a row is a server that welcomes and drops.
    private static let briefForgiven = 2

    private(set) var failures = 0
    private var brief = 0

    /// A try has ended with no welcome. The time that it took counts toward the wait.
    mutating func failed(after tookMs: Double, chance: Double) -> Double {
        defer { failures += 1 }
        return max(0, Self.delay(attempts: failures, chance: chance) - tookMs)
    }

    /// A server that seats us and restarts is not failing, however often it does so.
    mutating func dropped(after lastedMs: Double, isRestarting: Bool, chance: Double) -> Double {
        brief = lastedMs < Self.steadyMs && !isRestarting ? brief + 1 : 0
        failures = 1
        return Self.delay(attempts: max(0, brief - Self.briefForgiven), chance: chance)
    }

    /// Failures on the old network say nothing of the new one.
    mutating func woken() { failures = 0 }

    private static func delay(attempts: Int, chance: Double) -> Double {
        attempts == 0 ? 100 + 800 * chance : Double(min(30, 1 << min(attempts, 5))) * 500 * (1 + chance)
    }
}
