/// What you say, emote, show, wear and report. A `send` is drawn when the server relays it, and the others at once.
@MainActor
struct Voice {
    let session: Session
    let cards: Cards
    let platform: Platform

    private var stage: Stage { session.stage }

    func say(_ line: Line) -> Bool {
        guard obstacle(to: line) == nil, offer(.say(line: line.id)) else { return false }
        draw(.say(line: line.id))
        return true
    }

    func send(_ line: Line) async -> Delivery {
        await send(.say(line: line.id), as: .say, unless: { obstacle(to: line) }, drawing: .say(line: line.id))
    }

    func emote(_ name: String) throws -> Bool {
        try require(name, among: stage.town.emotes, "emote")
        guard emoteObstacle == nil, offer(.emote(emote: name)) else { return false }
        draw(.emote(name))
        return true
    }

    func send(emote name: String) async throws -> Delivery {
        try require(name, among: stage.town.emotes, "emote")
        return await send(.emote(emote: name), as: .emote, unless: { emoteObstacle }, drawing: .emote(name))
    }

    func show(_ card: Card, to id: String) async throws -> Bool {
        try require(card.kind, among: stage.town.cards, "card")
        guard let message = await message(for: card, to: id), isHere(id) else { return false }
        let isSent = chatObstacle == nil && offer(message)
        guard isSent || stage.town.townsperson(id) != nil else { return false }
        draw(.show(card, to: id))
        if !isSent { answerOnDevice(card, by: id) }
        return true
    }

    func send(_ card: Card, to id: String) async throws -> Delivery {
        try require(card.kind, among: stage.town.cards, "card")
        var outcome = cardObstacle(to: id)
        if outcome == nil, let message = await message(for: card, to: id) {
            outcome = await send(message, as: .show, unless: { cardObstacle(to: id) }, drawing: .show(card, to: id))
        }
        if outcome == .answered {
            draw(.show(card, to: id))
            answerOnDevice(card, by: id)
        }
        return outcome ?? .noPass
    }

    func dress(in look: String) throws {
        let town = stage.town
        if let layer = town.unknownLayer(in: look) {
            let known = town.pieces.first { $0.names.contains(layer.name) }
            throw known.map { PlazaError.notInTown("dye for \(layer.name)", name: layer.dye ?? "", known: $0.dyes) }
                ?? .notInTown("piece", name: layer.name, known: town.pieces.flatMap(\.names))
        }
        let sound = town.look(of: town.outfit(of: look))
        guard sound != stage.you.look, session.givenLook == nil else { return }
        stage.you.look = sound
        session.outbox.look = sound
    }

    func report(_ id: String, reason: String) async throws -> Delivery {
        try require(reason, among: stage.town.reportReasons, "report reason")
        guard session.status == .live else { return .unreachable }
        guard offer(.report(id: id, reason: reason)) else { return .refused(.tooFast) }
        return await withCheckedContinuation { session.moderation.reports.sent(about: id, at: platform.now(), by: $0) }
    }

    private func offer(_ message: FromClient) -> Bool { session.outbox.offer(message, at: platform.now()) }

    private func send(
        _ message: FromClient, as kind: Outbox.Paced, unless obstacle: @escaping @MainActor () -> Delivery?,
        drawing deed: Agenda.Deed
    ) async -> Delivery {
        await withCheckedContinuation { sender in
            let parcel = Deliveries.Parcel(message: message, obstacle: obstacle) { outcome in
                if outcome == .sent { draw(deed) }
                sender.resume(returning: outcome)
            }
            session.deliveries.add(parcel, as: kind, now: platform.now())
        }
    }

    /// Nil if it needs a pass and none can be had. A card that may not be sent needs none.
    private func message(for card: Card, to id: String) async -> FromClient? {
        guard let item = card.item, chatObstacle == nil else { return .show(card: card.kind, to: id) }
        return await cards.pass(for: item).map { .show(card: card.kind, to: id, pass: $0) }
    }

    private func draw(_ deed: Agenda.Deed) {
        let now = platform.now()
        stage.perform(deed, by: stage.you, from: session.footing.walker.pose(at: now).point, now: now)
    }

    /// The answer to a card that was sent is the server's to pick.
    private func answerOnDevice(_ card: Card, by id: String) {
        guard let person = stage.town.townsperson(id) else { return }
        let line = stage.lines.answer(of: person, toCard: card.kind, random: platform.random)
        stage.answer(by: id, line: line?.id, at: stage.clock.time(at: platform.now()))
    }

    private func isHere(_ id: String) -> Bool {
        let others = stage.others(now: platform.now(), you: session.footing.walker.tile.point)
        return !session.status.isAway && others.contains { $0.id == id && $0.who.kind != .echo }
    }

    private var emoteObstacle: Delivery? {
        if !session.mode.emotes || session.moderation.mute != nil { return .refused(.notAllowed) }
        return session.status == .live ? nil : .unreachable
    }

    private var chatObstacle: Delivery? { session.mode.chat ? emoteObstacle : .refused(.notAllowed) }

    private func obstacle(to line: Line) -> Delivery? {
        let isInBook = stage.lines[line.id].map { stage.lines.maySay($0, with: session.account.profile.current) }
        return chatObstacle ?? (isInBook == true ? nil : .refused(.unknown))
    }

    private func cardObstacle(to id: String) -> Delivery? {
        if session.status.isAway { return .unreachable }
        let obstacle =
            chatObstacle ?? (session.outbox.wait(toShow: id, at: platform.now()) > 0 ? .refused(.tooFast) : nil)
        guard isHere(id) else { return obstacle ?? .refused(.unknown) }
        return obstacle != nil && stage.town.townsperson(id) != nil ? .answered : obstacle
    }
}
