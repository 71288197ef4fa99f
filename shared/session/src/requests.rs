//! What each message from a player comes to. Nothing that they typed gets past here: only the town's own names do.

use crate::admission::Admission;
use crate::hide_list::OwnList;
use crate::rate_limits::Rate;
use crate::{Config, LineBook, Output, Outputs, Player};
use plaza_cluster::gateway::{GatewayRouter, Member};
use plaza_identity::Rejection;
use plaza_protocol::{CollectorId, FromClient, Private, Refusal, Tile, ToClient};
use plaza_world::clock::Now;
use plaza_world::moderation::{AnonymousReport, NamedReport, SanctionKind};
use plaza_world::{Act, Intent, Outfit, SessionId, Target, wording};

pub(crate) enum Outcome {
    /// The room must hear of it.
    Intent(Intent),
    Hide(OwnList),
    Done,
}

/// One message's view of the gateway.
pub(crate) struct Request<'a> {
    pub config: &'a Config,
    pub book: &'a LineBook,
    pub router: &'a GatewayRouter<Player>,
    pub admission: &'a mut Admission,
    pub out: &'a mut Outputs,
    pub session: SessionId,
    pub member: &'a Member<Player>,
    pub now: Now,
}

impl Request<'_> {
    pub fn decide(mut self, message: FromClient) -> Result<Outcome, Refusal> {
        let town = &self.config.setting.town;
        let intent = match message {
            FromClient::Hello(_) => return Err(Refusal::NotAllowed),
            FromClient::Move { x, y, run, early, epoch } => Intent::Move { to: Tile { x, y }, run, early, epoch },
            FromClient::Face { facing } => self.spend(Rate::Face).map(|()| Intent::Face(facing))?,
            FromClient::Enter { door, epoch } => {
                let passage = town.atlas().passage(&door).ok_or(Refusal::Unknown)?;
                let place = self.router.place_of(self.session);
                require(place.is_none_or(|place| place.occupant.persona.follows_indoors), Refusal::NotAllowed)?;
                self.spend(Rate::Enter).map(|()| Intent::Enter { passage, epoch })?
            }
            FromClient::Say { line } => {
                self.may_chat()?;
                require(self.book.can_say(line), Refusal::Unknown)?;
                self.spend(Rate::Say).map(|()| Intent::Act(Act::Say(line)))?
            }
            FromClient::Emote { emote } => {
                self.is_not_muted()?;
                let emote = place_in(town.emotes(), &emote)?;
                self.spend(Rate::Emote).map(|()| Intent::Act(Act::Emote(emote)))?
            }
            FromClient::Dress { figure } => {
                let figure = Outfit::of(town, &figure).ok_or(Refusal::Unknown)?;
                self.spend(Rate::Dress).map(|()| Intent::Dress(figure))?
            }
            FromClient::Show { card, to } => Intent::Act(self.show(&card, &to, None)?),
            FromClient::ShowWithPass { card, to, pass } => Intent::Act(self.show(&card, &to, pass)?),
            FromClient::Hide { ids } => return OwnList::new(ids).map(Outcome::Hide),
            FromClient::Report { id: Private(id), reason } => {
                return self.report(id.as_str().into(), reason).map(|()| Outcome::Done);
            }
            FromClient::Ping { n } => {
                self.spend(Rate::Ping)?;
                let clock = self.router.clock(self.session, self.now.steady).unwrap_or(self.now.wall);
                self.out.send(self.member.outlet().socket, &ToClient::Pong { n, clock });
                return Ok(Outcome::Done);
            }
        };
        Ok(Outcome::Intent(intent))
    }

    fn show(&mut self, kind: &str, to: &str, pass: Option<Private>) -> Result<Act, Refusal> {
        self.may_chat()?;
        let (town, digest) = (&self.config.setting.town, self.member.player.digest);
        let (card, target) = (place_in(town.cards(), kind)?, self.target(to).ok_or(Refusal::Unknown)?);
        self.admission.limits(digest).spend_on_showing(&target, self.now.steady)?;
        let item = pass.map(|pass| self.item(&pass, kind)).transpose()?;
        self.admission.limits(digest).shown(target.clone(), self.now.steady);
        Ok(Act::Show { card, to: target, answer: town.answer(to, kind, self.now.wall.0 as u64), item })
    }

    /// Somebody who is out of sight is as unknown as somebody who is not there.
    fn target(&self, id: &str) -> Option<Target> {
        if let Some(person) = self.config.setting.town.townspeople().iter().position(|person| person.id == id) {
            return Some(Target::Townsperson(person));
        }
        let place = self.router.place_of(self.session)?;
        let (_, other) = place.room.collector(&id.into())?;
        place.occupant.sees(other).then(|| Target::Collector(other.persona.id.clone()))
    }

    fn item(&mut self, pass: &Private, kind: &str) -> Result<String, Refusal> {
        let pass = self.admission.authenticator.pass(pass, self.member.id(), self.config.real(self.now));
        if pass == Err(Rejection::UnknownKey) {
            self.out.push(Output::FetchKeys);
        }
        pass.ok().filter(|pass| pass.card == kind).map(|pass| pass.item).ok_or(Refusal::NotAllowed)
    }

    fn report(&mut self, reported: CollectorId, reason: String) -> Result<(), Refusal> {
        let (town, socket) = (&self.config.setting.town, self.member.outlet().socket);
        let place = self.router.place_of(self.session).ok_or(Refusal::NotAllowed)?;
        require(town.has_report_reason(&reason), Refusal::Unknown)?;
        // Spent first, or reports would be a free way to ask who has been here.
        self.spend(Rate::Report)?;
        let clock = self.router.clock(self.session, self.now.steady).unwrap_or(place.room.clock);
        require(place.room.is_reportable(place.occupant, &reported, clock), Refusal::Unknown)?;

        let (at, room) = (self.config.real(self.now), place.name.to_string());
        self.out.push(Output::Report(AnonymousReport { at, reason: reason.clone(), room: room.clone() }));
        if self.config.named_reports {
            let deeds = place.room.recent.deeds_of(&reported);
            let deeds = deeds.filter_map(|deed| wording::evidence(town, deed, at - clock)).collect();
            let reporter = self.member.id().clone();
            self.out.push(Output::NamedReport(socket, NamedReport { at, reason, room, reporter, reported, deeds }));
        } else {
            self.out.send(socket, &ToClient::Reported { id: reported });
        }
        Ok(())
    }

    fn may_chat(&self) -> Result<(), Refusal> {
        require(self.member.outlet().chat, Refusal::NotAllowed)?;
        self.is_not_muted()
    }

    fn is_not_muted(&self) -> Result<(), Refusal> {
        let mute = self.admission.sanction(self.member.id(), SanctionKind::Mute, self.config.real(self.now));
        require(mute.is_none(), Refusal::NotAllowed)
    }

    fn spend(&mut self, rate: Rate) -> Result<(), Refusal> {
        self.admission.limits(self.member.player.digest).spend(rate, self.now.steady)
    }
}

fn place_in(names: &[String], name: &str) -> Result<usize, Refusal> {
    names.iter().position(|known| known == name).ok_or(Refusal::Unknown)
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(otherwise)
}
