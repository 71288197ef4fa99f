/// Applies talks, levels and hides to the profile, and tells the stage, the server and the app what follows.
@MainActor
final class Acquaintance {
    private let account: Account
    private let stage: Stage
    private let outbox: Outbox
    private let events: EventStreams
    private let platform: Platform
    private var lastSaid: Int?

    init(account: Account, stage: Stage, outbox: Outbox, events: EventStreams, platform: Platform) {
        (self.account, self.stage, self.outbox, self.events, self.platform) = (account, stage, outbox, events, platform)
    }

    func talk(to person: Townsperson) -> Talk {
        let talk = account.profile.update {
            $0.talk(
                to: person, lines: stage.lines, today: platform.today(), lastSaid: lastSaid, random: platform.random)
        }
        lastSaid = talk.lines.first?.id
        announce(talk.unlocked)
        return talk
    }

    /// A token's level wins.
    @discardableResult
    func reach(level given: Int?) -> Line? {
        guard let level = account.claims.level ?? given else { return nil }
        let line = account.profile.update { $0.reach(level: level, lines: stage.lines, today: platform.today()) }
        announce(line)
        return line
    }

    func hide(_ id: String, handle: String, namesake: Int?) throws {
        let who = stage.who(id)
        guard who == nil || who?.kind == .collector, !id.hasPrefix("echo:"),
            let hidden = HiddenCollector(id: id, handle: who?.handle ?? handle, namesake: who?.namesake ?? namesake)
        else { throw PlazaError.notAnotherCollector(id: id) }
        account.profile.update { $0.hide(hidden) }
        syncHides()
    }

    func unhide(_ id: String) {
        account.profile.update { $0.hidden.removeAll { $0.id == id } }
        syncHides()
    }

    /// Only the server can tell whose walk an echo is, so after a new hide none plays until it has heard.
    func syncHides() {
        let ids = account.profile.current.hidden.map(\.id)
        guard Set(ids) != stage.hidden else { return }
        if !stage.hidden.isSuperset(of: ids) { stage.echoes.replace(with: []) }
        stage.hidden = Set(ids)
        outbox.hidden = ids
    }

    private func announce(_ unlocked: Line?) {
        guard let unlocked else { return }
        events.send(.lineBook)
        events.send(.unlocked(unlocked))
    }
}
