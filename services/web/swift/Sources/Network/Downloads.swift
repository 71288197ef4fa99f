@MainActor
protocol DownloadsOwner: AnyObject {
    var zone: String { get }
    /// Nil if it could not be had.
    func downloaded(quiet: Quiet?)
    func downloaded(town: Town)
}

/// What comes by plain requests: the quiet plaza, and the town when its version changes. It is driven by `tick`.
@MainActor
final class Downloads {
    /// How long before its events run out the quiet plaza asks again.
    private static let quietMarginMs = 60_000.0
    private static let quietGapMsMin = 10_000.0
    /// With no socket to be told on, the quiet plaza finds retired lines by asking for the town again.
    private static let quietLinesEveryMs = 45_000.0

    weak var owner: (any DownloadsOwner)?
    private let server: Server
    private let options: Plaza.Options
    private let quiet: Errand
    private let town: Errand
    private var isQuiet = false
    private var version: String?

    init(_ server: Server, options: Plaza.Options) {
        self.server = server
        self.options = options
        quiet = Errand(options.platform)
        town = Errand(options.platform)
    }

    /// When the quiet plaza is next asked for, after a failure.
    var retryAt: Double? { quiet.retryAt }

    func startQuiet(now: Double) {
        isQuiet = true
        quiet.dueAt = now
        town.dueAt = now + Self.quietLinesEveryMs
        tick(now)
    }

    func stop() {
        isQuiet = false
        quiet.stop()
        town.stop()
    }

    func want(version: String, having have: Town, now: Double) {
        self.version = version
        if version != have.version { town.dueAt = now } else if !isQuiet { town.stop() }
    }

    func wake() {
        quiet.wake()
        town.wake()
    }

    func tick(_ now: Double) {
        guard let zone = owner?.zone else { return }
        let (server, interiors, language) = (server, options.interiors, options.language)
        quiet.tick(now, request: { try await server.quiet(zone: zone, interiors: interiors) }, finish: take(quiet:))
        town.tick(now, request: { try await server.town(language: language) }, finish: take(town:))
    }

    private func take(quiet answer: Quiet?) -> Bool {
        if let answer {
            let gap = max(Self.quietGapMsMin, answer.until - answer.clock - Self.quietMarginMs)
            quiet.dueAt = options.platform.now() + gap
        }
        owner?.downloaded(quiet: answer)
        return answer != nil
    }

    private func take(town answer: Town?) -> Bool {
        // During an upgrade the request may reach a server that has the other town.
        guard let answer, answer.version == version else { return false }
        if isQuiet { town.dueAt = options.platform.now() + Self.quietLinesEveryMs }
        owner?.downloaded(town: answer)
        return true
    }
}
