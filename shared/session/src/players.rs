//! Those who have been let in: what they ask of their rooms, and what they are told in return.

use crate::admission::Admission;
use crate::broadcast::Broadcast;
use crate::echoes::Echoes;
use crate::hide_list::Hidden;
use crate::rate_limits::Rate;
use crate::requests::{Outcome, Request};
use crate::{Config, LineBook, Observation, Output, Outputs, Player};
use plaza_cluster::gateway::{GatewayEffect, GatewayRouter, Place, SocketId};
use plaza_protocol::limits::ECHOES;
use plaza_protocol::{Collector, CollectorId, FromClient, Goodbye, Refusal, Roster, ToClient, TownTime, Welcome};
use plaza_town::Spot;
use plaza_world::clock::Now;
use plaza_world::echoes::EchoKeys;
use plaza_world::moderation::SanctionKind;
use plaza_world::{Parting, SessionId, townsfolk, wording};
use std::collections::{BTreeSet, HashMap};

/// The line book is the largest message, so a change reaches this many collectors a second.
const BOOKS_PER_SWEEP: usize = 500;

pub(crate) struct Players {
    pub config: Config,
    pub router: GatewayRouter<Player>,
    pub admission: Admission,
    pub book: LineBook,
    pub echoes: Echoes,
    /// Where collectors stood before the town was reloaded.
    pub expected: HashMap<CollectorId, Spot>,
    pub out: Outputs,
    broadcast: Broadcast,
    /// Those whose `owed` is not done.
    owed: BTreeSet<SessionId>,
}

impl Players {
    pub fn new(config: Config, admission: Admission, echo_keys: EchoKeys) -> Self {
        Self {
            router: GatewayRouter::new(config.id, config.unanswered_max),
            admission,
            book: LineBook::new(config.setting.town.clone()),
            echoes: Echoes::new(echo_keys),
            expected: HashMap::new(),
            out: Outputs::default(),
            broadcast: Broadcast::default(),
            owed: BTreeSet::new(),
            config,
        }
    }

    pub fn hear(&mut self, session: SessionId, message: FromClient, now: Now) -> Result<(), Refusal> {
        let Self { config, book, router, admission, out, .. } = self;
        let Some(member) = router.member(session) else { return Ok(()) };
        match (Request { config, book, router, admission, out, session, member, now }).decide(message)? {
            Outcome::Intent(intent) => router.input(session, intent, now.steady)?,
            Outcome::Hide(list) => {
                if let Some(player) = self.player(session) {
                    player.hidden.replace(&list);
                    player.owed.hides = player.hidden.is_mutual();
                }
                self.offer_echoes(session, now);
            }
            Outcome::Done => {}
        }
        Ok(())
    }

    /// The socket has gone.
    pub fn leave(&mut self, session: SessionId, parting: Parting, now: Now) {
        self.owed.remove(&session);
        if let Some(player) = self.router.member_mut(session).map(|member| &mut member.player) {
            let hidden = std::mem::take(&mut player.hidden);
            // The seat may be held, and the last hide must hold with it.
            if player.owed.hides && parting != Parting::ForGood {
                self.router.hide(session, hidden.digests(self.admission.authenticator.ids()), now.steady);
            }
        }
        self.router.leave(session, parting, now.steady);
    }

    /// Acts on what the router has decided, until that is to close a socket, which is the caller's to do.
    pub fn next_dismissal(&mut self, now: Now) -> Option<(SocketId, Goodbye)> {
        loop {
            let town = &self.config.setting.town;
            match self.router.next_effect()? {
                GatewayEffect::Dismiss(socket, reason) => return Some((socket, reason)),
                GatewayEffect::Dial(node) => self.out.push(Output::Dial(node)),
                GatewayEffect::Cut(node) => self.out.push(Output::Cut(node)),
                GatewayEffect::Send(node, message) => self.out.push(Output::Send(node, message)),
                GatewayEffect::Located(id, room) => self.out.push(Output::Located(id, room)),
                GatewayEffect::Deliver(beat, listeners) => {
                    self.broadcast.deliver(town, &beat, &listeners, &mut self.out)
                }
                GatewayEffect::Stepped { session, to, at } => {
                    self.out.observe(Observation::Stepped);
                    if let Some(member) = self.router.member_mut(session) {
                        member.player.stepped(town, to, at, &mut self.out);
                    }
                }
                GatewayEffect::Welcome(session) => _ = self.welcome(session, now),
                GatewayEffect::Roster { session, retimed } => _ = self.roster(session, retimed, now),
                GatewayEffect::Thinned(listeners) => {
                    listeners.iter().for_each(|who| self.offer_echoes(who.session, now))
                }
                GatewayEffect::Gone(player) => player.depart(&mut self.out),
                GatewayEffect::Moved { whole, took_ms } => {
                    self.out.observe(Observation::RoomMoved { whole, took_ms });
                }
            }
        }
    }

    pub fn tick(&mut self, now: Now) {
        self.router.tick(now.steady);
        self.echoes.tick(self.config.real(now));
        std::mem::take(&mut self.owed).into_iter().for_each(|session| _ = self.do_owed(session, now));
    }

    /// The work of once a second.
    pub fn sweep(&mut self, now: Now) {
        self.admission.sweep(now.steady, self.config.real(now));
        let (mut books_sent, mut watched) = (0, Vec::new());
        for (session, member) in self.router.members_mut().filter(|(_, member)| member.player.is_welcomed()) {
            let (socket, player) = (member.outlet().socket, &mut member.player);
            if player.book != self.book.revision() && books_sent < BOOKS_PER_SWEEP {
                (player.book, books_sent) = (self.book.revision(), books_sent + 1);
                let lines = self.book.lines(&player.language);
                let message = ToClient::Lines { lines: std::mem::take(lines) };
                self.out.send(socket, &message);
                if let ToClient::Lines { lines: sent } = message {
                    *lines = sent;
                }
            }
            if player.visit().is_some() || player.muted_until.is_some() {
                watched.push(session);
            }
        }
        for session in watched {
            self.tell_of_mute(session, now);
            if let Some((clock, member)) = self.router.clock(session, now.steady).zip(self.router.member_mut(session))
                && member.player.visit().is_some_and(|visit| visit.is_over(clock))
            {
                member.player.end_visit(&mut self.out);
            }
        }
    }

    /// Says nothing unless it has changed.
    pub fn tell_of_mute(&mut self, session: SessionId, now: Now) {
        let Some(member) = self.router.member_mut(session).filter(|member| member.player.is_welcomed()) else { return };
        let until =
            self.admission.sanction(member.id(), SanctionKind::Mute, self.config.real(now)).map(|mute| mute.until);
        if std::mem::replace(&mut member.player.muted_until, until) != until {
            let until = until.map(|until| until + self.config.preview_ms).unwrap_or_default();
            self.out.send(member.outlet().socket, &ToClient::Muted { until });
        }
    }

    pub fn show_notice(&mut self, notice: &str) {
        for (_, member) in self.router.members_mut().filter(|(_, member)| member.player.is_welcomed()) {
            if let Some(text) = self.config.setting.town.notice(notice, &member.player.language) {
                self.out.send(member.outlet().socket, &ToClient::Notice { notice: notice.into(), text: text.into() });
            }
        }
    }

    pub fn end_visits(&mut self) {
        self.router.members_mut().for_each(|(_, member)| member.player.end_visit(&mut self.out));
    }

    pub fn player(&mut self, session: SessionId) -> Option<&mut Player> {
        self.router.member_mut(session).map(|member| &mut member.player)
    }

    fn welcome(&mut self, session: SessionId, now: Now) -> Option<()> {
        let (place, member) = self.router.place_of(session).zip(self.router.member(session))?;
        let (zone, outlet, me) = (place.name.zone, member.outlet(), place.occupant);
        let TownTime { clock, day_part, occasions, townspeople, events } = self.time(place);
        let start = (!me.resumed).then_some((me.stance.tile, clock));
        let mut welcome = Welcome {
            room: place.name.to_string(),
            zone: zone.to_string(),
            clock,
            day_part,
            occasions: Some(occasions),
            seat: place.seat,
            epoch: me.stance.epoch,
            chat: outlet.chat,
            recorded: false,
            resumed: me.resumed,
            renamed: member
                .player
                .invitation
                .is_some_and(|secret| secret != place.name.secret && place.room.secrets.contains(&secret)),
            named_reports: self.config.named_reports,
            town: self.config.setting.town.version().into(),
            book: Some(self.book.mark(&member.player.language)),
            lines: Vec::new(),
            collectors: self.company(place),
            townspeople,
            events,
        };
        let player = &mut self.router.member_mut(session)?.player;
        let has_lines = std::mem::replace(&mut player.book, self.book.revision()) == player.book && player.has_lines;
        welcome.recorded = player.seated(zone, start, now.steady, &mut self.out);
        let lines = if has_lines { &mut Vec::new() } else { self.book.lines(&player.language) };
        welcome.lines = std::mem::take(lines);
        let message = ToClient::Welcome(Box::new(welcome));
        self.out.send(outlet.socket, &message);
        if let ToClient::Welcome(sent) = message {
            *lines = sent.lines;
        }
        self.tell_of_mute(session, now);
        self.offer_echoes(session, now);
        Some(())
    }

    fn roster(&mut self, session: SessionId, retimed: bool, now: Now) -> Option<()> {
        let place = self.router.place_of(session)?;
        let roster = Roster {
            room: place.name.to_string(),
            seat: place.seat,
            epoch: place.occupant.stance.epoch,
            collectors: self.company(place),
            time: retimed.then(|| Box::new(self.time(place))),
        };
        let member = self.router.member_mut(session)?;
        self.out.send(member.outlet().socket, &ToClient::Roster(roster));
        if retimed {
            member.player.end_visit(&mut self.out);
        }
        // It may be another room, and an emptier one.
        self.offer_echoes(session, now);
        Some(())
    }

    fn company(&self, place: Place) -> Vec<Collector> {
        place.room.company(place.occupant).map(|who| wording::collector(&self.config.setting.town, &who)).collect()
    }

    fn time(&self, Place { name, room, occupant, .. }: Place) -> TownTime {
        let (mut townspeople, mut events) = townsfolk::briefing(&self.config.setting, name.zone, room);
        if !occupant.persona.follows_indoors {
            townsfolk::keep_to_plaza(&mut townspeople, &mut events);
        }
        let occasions = self.config.setting.town.occasion_names(room.occasions);
        TownTime { clock: room.clock, day_part: room.day_part, occasions, townspeople, events }
    }

    fn offer_echoes(&mut self, session: SessionId, now: Now) {
        self.player(session).into_iter().for_each(|player| player.owed.echoes = true);
        self.do_owed(session, now);
    }

    /// What the rate limits don't allow yet is tried again at each tick.
    fn do_owed(&mut self, session: SessionId, now: Now) -> Option<()> {
        self.router.member(session)?;
        let is_thin =
            self.router.place_of(session).is_some_and(|place| place.room.company(place.occupant).count() < ECHOES);
        let member = self.router.member_mut(session)?;
        let (socket, Player { digest, hidden, owed, .. }) = (member.outlet().socket, &mut member.player);
        let limits = self.admission.limits(*digest);

        owed.echoes &= is_thin;
        let is_free = !owed.has_had_echoes && hidden.ids().is_empty();
        if owed.echoes && self.echoes.can_afford(hidden) && (limits.spend(Rate::Echoes, now.steady).is_ok() || is_free)
        {
            (owed.echoes, owed.has_had_echoes) = (false, true);
            let echoes = self.echoes.seen_with(&self.config.setting.town, hidden, self.config.real(now));
            self.out.send(socket, &ToClient::Echoes { echoes });
        }
        let may_hide = owed.hides && limits.spend(Rate::Hide, now.steady).is_ok();
        owed.hides &= !may_hide;
        if owed.hides || owed.echoes {
            self.owed.insert(session);
        }
        let hides = may_hide.then(|| Hidden::digests(hidden, self.admission.authenticator.ids()))?;
        self.router.hide(session, hides, now.steady);
        Some(())
    }
}
