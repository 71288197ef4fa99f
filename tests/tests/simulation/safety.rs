//! Who may say, hear and see what: the mode table, pools, hides and sanctions. These hold in every weather.

use crate::checkers::Promise;
use crate::gateways::AtGateway;
use crate::sim::{Event, KEY, Sabotage, Sim};
use crate::views::View;
use plaza_cluster::Pool;
use plaza_identity::{Authenticator, Policy, sign_claims};
use plaza_protocol::{
    Age, CollectorId, FromClient, Hello, HideList, LineId, Private, Seat, Signals, Step, ToClient, Welcome,
};
use plaza_world::moderation::{Command, Sanction, SanctionKind};
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const DAY_MS: i64 = 86_400_000;
/// The first of the town's emotes, lines and cards may be heard. The second is sent only under a mute.
const MUTED: usize = 1;

static TEENS: LazyLock<Pool> = LazyLock::new(|| {
    let token = Traits { pooled: true, ..Traits::default() }.token(0, true);
    let policy = Policy { shared_keys: Some(KEY.clone().into()), ..Policy::default() };
    let hello = Hello { token: Some(Private(token)), ..Hello::default() };
    Pool(Authenticator::new(&KEY, policy).admit(&hello, Default::default()).unwrap().pool)
});

#[derive(Default)]
pub struct Traits {
    signals: Signals,
    pooled: bool,
    /// Named in their token.
    blocked: Option<usize>,
    /// Hidden in mid-stay.
    pub hidden: Option<usize>,
    /// They have heard a step of their own that followed the hide, or have said hello since.
    pub hide_is_in_force: bool,
}

impl Traits {
    pub fn draw(dice: &mut fastrand::Rng, who: usize, crowd: usize) -> Self {
        let mut one_in = |many| (dice.u8(..many) == 0).then_some(true);
        let (underage, communication_restricted, multiplayer_restricted) = (one_in(8), one_in(8), one_in(50));
        let age = match dice.u8(..50) {
            0 => Some(Age::Under13),
            1..15 => Some(Age::From13To15),
            15..30 => Some(Age::From16),
            _ => None,
        };
        Self {
            signals: Signals { age, underage, communication_restricted, multiplayer_restricted },
            pooled: dice.u8(..20) == 0,
            blocked: Some(dice.usize(..crowd)).filter(|other| *other != who && dice.u8(..10) == 0),
            ..Self::default()
        }
    }

    pub fn token(&self, who: usize, with_signals: bool) -> String {
        let mut claims = if with_signals { json!(self.signals) } else { json!({}) };
        (claims["sub"], claims["exp"]) = (who.into(), 4_000_000_000u64.into());
        (claims["blocked"], claims["pool"]) = (json!(self.blocked.as_slice()), self.pooled.then_some("teens").into());
        sign_claims(&KEY.clone().into(), &claims)
    }

    pub fn pool(&self) -> Pool {
        if self.pooled { *TEENS } else { Pool::default() }
    }

    // The table again, written apart from the code that it checks.
    pub fn may_play(&self) -> bool {
        self.signals.age != Some(Age::Under13) && self.signals.multiplayer_restricted.is_none()
    }

    fn may_chat(&self) -> bool {
        self.signals.underage.is_none() && self.signals.communication_restricted.is_none()
    }

    fn may_be_recorded(&self) -> bool {
        self.may_play() && self.signals.underage.is_none() && self.signals.age != Some(Age::From13To15)
    }
}

/// The sanctions in force, by collector.
#[derive(Default)]
pub struct Operator(BTreeMap<usize, SanctionKind>);

impl Operator {
    pub fn sanctioned(&self) -> Vec<usize> {
        self.0.keys().copied().collect()
    }
}

impl Sim {
    pub fn hide_somebody(&mut self, who: usize) {
        let Some(view) = self.collectors[who].view.as_ref().filter(|_| self.collectors[who].traits.hidden.is_none())
        else {
            return;
        };
        let others: Vec<_> = view.seats.iter().flatten().map(|seen| seen.who).filter(|other| *other != who).collect();
        let Some(other) = self.dice.choice(others) else { return };
        self.count("hides");
        let traits = &mut self.collectors[who].traits;
        (traits.hidden, traits.hide_is_in_force) = (Some(other), false);
        self.say(who, FromClient::Hide { ids: HideList(vec![self.collectors[other].id.clone()]) });
    }

    /// Whether either has hidden the other.
    pub fn are_apart(&self, one: usize, other: usize) -> bool {
        let hides = |who: usize, whom| self.collectors[who].traits.hidden == Some(whom);
        hides(one, other) || hides(other, one)
    }

    pub fn sanction(&mut self, who: usize) {
        let kind = if self.dice.bool() { SanctionKind::Mute } else { SanctionKind::Ban };
        self.operator.0.insert(who, kind);
        self.tell_gateways(who);
    }

    pub fn pardon(&mut self, who: usize) {
        self.operator.0.remove(&who);
        self.tell_gateways(who);
    }

    fn tell_gateways(&mut self, who: usize) {
        for gateway in 0..self.gateways.len() {
            let delay = self.dice.i64(0..1_000);
            self.after(delay, Event::Gateway(gateway, AtGateway::Sanction(who)));
        }
    }

    pub fn pass_on_sanction(&mut self, gateway: usize, who: usize) {
        let (kind, now) = (self.operator.0.get(&who).copied(), self.clock(&self.gateways[gateway].life));
        let sanction = kind.map(|kind| Sanction { kind, until: self.true_time() + DAY_MS });
        if kind == Some(SanctionKind::Ban) {
            self.excuse(who);
        }
        let is_missed = gateway == 0 && self.is(Sabotage::SanctionsMissAGateway);
        let process = &mut self.gateways[gateway];
        process.sanctions.remove(&who);
        process.sanctions.extend(kind.map(|kind| (who, kind)));
        if !is_missed {
            process.machine.command(Command::Sanction(self.collectors[who].id.clone(), sanction), now);
        }
    }

    /// Whatever their mode, as a client that has been tampered with would.
    pub fn chat(&mut self, gateway: usize, who: usize) -> FromClient {
        let is_muted = self.gateways[gateway].sanctions.get(&who) == Some(&SanctionKind::Mute);
        if is_muted {
            self.count("muted deeds");
        }
        let (town, pick) = (&self.setting.town, if is_muted { MUTED } else { 0 });
        let to = self.collectors[self.dice.usize(..self.collectors.len())].id.0.to_string();
        match self.dice.u8(..3) {
            0 => FromClient::Say { line: self.line(pick) },
            1 => FromClient::Emote { emote: town.emotes()[pick].clone() },
            _ => FromClient::Show { card: town.cards()[pick].clone(), to },
        }
    }

    fn line(&self, place: usize) -> LineId {
        (0..).map(LineId).filter(|line| self.setting.town.can_say(*line)).nth(place).unwrap()
    }

    pub fn check_admission(&mut self, who: usize, welcome: &Welcome) {
        let traits = &self.collectors[who].traits;
        let holds =
            traits.may_play() && welcome.chat == traits.may_chat() && (traits.may_be_recorded() || !welcome.recorded);
        self.require(holds, Promise::SafetyTable, || format!("{who} was welcomed in the wrong mode"));
        welcome.collectors.iter().for_each(|other| self.check_sight(who, self.ledger.who(&other.id)));
    }

    pub fn check_walk(&mut self, id: &CollectorId) {
        self.count("walks");
        let who = self.ledger.who(id);
        let holds = self.collectors[who].traits.may_be_recorded();
        self.require(holds, Promise::SafetyTable, || format!("{who}'s walk was stored"));
    }

    /// `view` is as it was before the message.
    pub fn check_safety(&mut self, who: usize, view: &View, message: &ToClient) {
        let town = self.setting.town.clone();
        match message {
            ToClient::Roster(roster) => {
                roster.collectors.iter().for_each(|other| self.check_sight(who, self.ledger.who(&other.id)))
            }
            ToClient::Joined { collector, .. } => self.check_sight(who, self.ledger.who(&collector.id)),
            ToClient::Moved { moves, .. } => moves.iter().for_each(|step| self.check_who_moved(who, view, step)),
            ToClient::Emoted { emote, .. } => self.check_not_muted(who, *emote == town.emotes()[MUTED]),
            ToClient::Said { seat, line, .. } => {
                self.check_chat(who, view, *seat);
                self.check_not_muted(who, *line == self.line(MUTED));
            }
            ToClient::Shown { seat, card, to, .. } => {
                self.check_chat(who, view, *seat);
                self.check_not_muted(who, *card == town.cards()[MUTED]);
                if *seat != view.seat {
                    self.check_sight(who, self.ledger.who(&to.as_str().into()));
                }
            }
            _ => {}
        }
    }

    fn check_chat(&mut self, who: usize, view: &View, from: Seat) {
        self.count("lines");
        let holds = [Some(who), view.who(from)].iter().flatten().all(|end| self.collectors[*end].traits.may_chat());
        self.require(holds, Promise::SafetyTable, || format!("{who} got a line or card from {:?}", view.who(from)));
    }

    fn check_not_muted(&mut self, who: usize, is_from_muted: bool) {
        self.require(!is_from_muted, Promise::SanctionsHold, || format!("{who} heard somebody who was muted"));
    }

    fn check_who_moved(&mut self, who: usize, view: &View, &Step(seat, _, _, is_after_hide, _): &Step) {
        let Some(mover) = view.who(seat).filter(|_| is_after_hide) else { return };
        if mover != who {
            let holds = self.collectors[mover].traits.hidden != Some(who);
            self.require(holds, Promise::HidesWorkBothWays, || format!("{who} saw {mover} move after being hidden"));
        } else if !std::mem::replace(&mut self.collectors[who].traits.hide_is_in_force, true) {
            view.seats.iter().flatten().for_each(|seen| self.check_sight(who, seen.who));
        }
    }

    fn check_sight(&mut self, who: usize, other: usize) {
        let (mine, theirs) = (&self.collectors[who].traits, &self.collectors[other].traits);
        let is_blocked = mine.blocked == Some(other) || theirs.blocked == Some(who);
        let (is_hidden, same_pool) =
            (mine.hide_is_in_force && mine.hidden == Some(other), mine.pooled == theirs.pooled);
        self.require(!is_blocked && !is_hidden, Promise::HidesWorkBothWays, || format!("{who} was told of {other}"));
        self.require(same_pool, Promise::SafetyTable, || format!("{who} met {other}, of another pool"));
    }

    pub fn check_nobody_banned_plays(&mut self, gateway: usize) {
        let process = &self.gateways[gateway];
        let mut banned = process.sanctions.iter().filter(|(_, kind)| **kind == SanctionKind::Ban).map(|(who, _)| *who);
        let player = banned.find(|who| process.playing.iter().any(|socket| socket.who == *who));
        self.require(player.is_none(), Promise::SanctionsHold, || format!("{player:?} is banned, and still plays"));
    }

    pub fn check_ban_is_deserved(&mut self, gateway: usize, who: usize) {
        self.count("bans");
        let holds = self.gateways[gateway].sanctions.get(&who) == Some(&SanctionKind::Ban);
        self.require(holds, Promise::SanctionsHold, || format!("{who} was turned away with no ban"));
    }
}
