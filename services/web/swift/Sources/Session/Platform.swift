import Foundation

/// Time and chance, which tests replace.
struct Platform: Sendable {
    /// Milliseconds on a clock that never steps. It is the one that SpriteKit and `CADisplayLink` give frames by.
    var now: @MainActor () -> Double = { ProcessInfo.processInfo.systemUptime * 1000 }
    var today: @MainActor () -> String = { day(of: Date(), in: .autoupdatingCurrent) }
    /// From 0 up to 1.
    var random: @MainActor () -> Double = { .random(in: 0..<1) }

    /// `YYYY-MM-DD`, whichever calendar the player reads.
    static func day(of date: Date, in zone: TimeZone) -> String {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = zone
        let parts = [Calendar.Component.year, .month, .day].map { calendar.component($0, from: date) }
        return parts.map { $0 < 10 ? "0\($0)" : "\($0)" }.joined(separator: "-")
    }
}
