//! One copy of a room on a node, and the gateways attached to it.

use crate::link::{Listing, Mirror, News, Opening, Ticket, ToGateway};
use crate::{NodeName, RoomKey, RoomName};
use plaza_protocol::limits::ECHOES;
use plaza_protocol::{CollectorId, ServerMs};
use plaza_world::clock::{Now, RoomClock, STEP_PAST_MS, Steady};
use plaza_world::townsfolk::Plans;
use plaza_world::{Beat, GatewayId, Input, Intent, Newcomer, Room, SessionId, Setting, Snapshot};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How long a room that has moved waits for its gateways, keeping its beats for them.
const SETTLE_MS: i64 = 3_000;
/// A room that moves takes up its new node's time only as far as the trip here might explain.
const TRIP_MS_MAX: i64 = 100;
/// Even a room in which nothing happens looks at the wall clock this often.
const ASLEEP_MS_MAX: i64 = 2_000;
/// A room that has needed echoes for this long would sooner have real company.
const THIN_AFTER_MS: i64 = 15_000;

#[derive(Clone, Debug)]
pub enum Order {
    Attach {
        gateway: GatewayId,
        ticket: Ticket,
        opening: Opening,
    },
    Join {
        session: SessionId,
        newcomer: Newcomer,
    },
    Input(Input),
    Detach(GatewayId),
    Announce(Arc<Plans>),
    /// This gateway has just linked, and may have missed logins.
    RepeatLogins(GatewayId),
    Locate(GatewayId, CollectorId),
    HandOver(NodeName),
    MergeInto(RoomName),
    Absorb(GatewayId, Box<Snapshot>),
    /// The beat that gateways ask for. It is never shorter than the setting's.
    Pace(i64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostStatus {
    pub listing: Listing,
    /// It isn't waiting for any gateway, so it may move.
    pub settled: bool,
    /// Its seats are all kept for collectors who are behind a door.
    pub deserted: bool,
    /// How many `Attach` orders this status has seen. If more were given, it is out of date.
    pub attaches: u64,
}

#[derive(Clone, Debug)]
pub enum HostReport {
    Send(GatewayId, ToGateway),
    Logins {
        listing: Listing,
        logins: Vec<(CollectorId, SessionId)>,
    },
    Status(HostStatus),
    /// The room followed a step of the wall clock, of so many milliseconds.
    ClockStepped(i64),
    HandedOver,
}

struct Settling {
    awaited: BTreeSet<GatewayId>,
    until: Steady,
    /// The copy and beat that this one carries on from, while `beats` leads from there to now with no gap.
    since: Option<(u64, u64)>,
    beats: Vec<Arc<Beat>>,
}

pub struct RoomHost {
    name: RoomKey,
    setting: Setting,
    beat_ms: i64,
    room: Room,
    clock: RoomClock,
    gateways: BTreeMap<GatewayId, Ticket>,
    settling: Option<Settling>,
    attaches: u64,
    few_since: Option<Steady>,
    reported: HostStatus,
    wake_at: Steady,
    reports: Vec<HostReport>,
}

impl RoomHost {
    pub fn new(setting: Setting, name: RoomKey, copy: u64, secret: u64, now: Now) -> Self {
        let room = Room::open(setting.clone(), name.zone, copy, secret, now.wall);
        Self {
            name,
            beat_ms: setting.beat_ms,
            setting,
            wake_at: now.steady + ASLEEP_MS_MAX,
            clock: RoomClock::new(now.wall, now.steady),
            room,
            gateways: BTreeMap::new(),
            settling: None,
            attaches: 0,
            few_since: None,
            reported: HostStatus::default(),
            reports: Vec::new(),
        }
    }

    pub fn state(&self) -> &Snapshot {
        self.room.state()
    }

    /// When `wake` is next due.
    pub fn wake_at(&self) -> Steady {
        self.wake_at
    }

    pub fn take_reports(&mut self) -> Vec<HostReport> {
        std::mem::take(&mut self.reports)
    }

    pub fn order(&mut self, order: Order, now: Now) {
        self.follow_clock(now);
        let (now, time) = (now.steady, self.clock.at(now.steady));
        let is_routine = matches!(order, Order::Announce(_) | Order::Input(Input { intent: Intent::Move { .. }, .. }));
        match order {
            Order::Attach { gateway, ticket, opening } => self.attach(gateway, ticket, opening, now),
            Order::Join { session, newcomer } => self.join(session, newcomer, now),
            Order::Input(input) => self.room.apply(input, time),
            Order::Detach(gateway) => {
                self.gateways.remove(&gateway);
                self.room.hold_seats_of(gateway, time);
            }
            Order::Announce(plans) => self.room.announce(&plans, time),
            Order::RepeatLogins(gateway) => {
                let logins = self.logins(|_| true);
                self.reports
                    .push(HostReport::Send(gateway, ToGateway::Logins { room: self.name, listing: None, logins }));
            }
            Order::Locate(gateway, id) => {
                if self.state().collector(&id).is_some() {
                    let room = self.name.name(self.state().secret());
                    self.reports.push(HostReport::Send(gateway, ToGateway::Located(id, room)));
                }
            }
            Order::HandOver(to) => return self.close_with(&News::HandedTo(to), now),
            Order::MergeInto(other) => return self.close_with(&News::MergedInto(other), now),
            Order::Absorb(gateway, closed) => self.absorb(gateway, *closed, now),
            Order::Pace(beat_ms) => {
                self.beat_ms = beat_ms.max(self.setting.beat_ms);
                self.room.set_beat(self.beat_ms);
            }
        }
        if self.room.has_news() && self.wake_at > now + self.beat_ms {
            self.wake_at = self.next_beat(now);
        }
        if !is_routine {
            self.report_status(now);
        }
    }

    pub fn wake(&mut self, now: Now) {
        self.follow_clock(now);
        let now = now.steady;
        let was_lively = self.room.has_news();
        self.flush(now);
        self.settling.take_if(|settling| settling.until <= now);
        // More is likely to follow, and one timer costs less than two.
        let due = match was_lively {
            true => self.next_beat(now),
            false => self.clock.when(self.room.next_due()).min(now + ASLEEP_MS_MAX),
        };
        self.wake_at = self.settling.iter().map(|settling| settling.until).fold(due, Ord::min);
        self.report_status(now);
    }

    /// Each room has its own phase, so that a node's rooms don't all write at once.
    fn next_beat(&self, now: Steady) -> Steady {
        let phase = (self.name.hash_with(&[]) % self.beat_ms as u64) as i64;
        now + (self.beat_ms - (now.0 - phase).rem_euclid(self.beat_ms))
    }

    fn close_with(&mut self, news: &News, now: Steady) {
        self.flush(now);
        self.tell_all(news);
        self.gateways.clear();
        self.reports.push(HostReport::HandedOver);
    }

    /// A gateway that comes second still needs the room's state, to see that its collectors are seated.
    fn absorb(&mut self, gateway: GatewayId, closed: Snapshot, now: Steady) {
        self.flush(now);
        if self.room.absorb(closed, self.clock.at(now)) {
            self.flush(now);
            self.restate_to_all(false);
        } else if let Some(&ticket) = self.gateways.get(&gateway) {
            self.tell(gateway, ticket, self.statement(false));
        }
    }

    fn follow_clock(&mut self, now: Now) {
        let Some(step_ms) = self.clock.follow(now) else { return };
        self.send_beat(now.wall - step_ms, now.steady);
        self.room.shift(step_ms);
        self.restate_to_all(true);
        self.reports.push(HostReport::ClockStepped(step_ms));
    }

    fn attach(&mut self, gateway: GatewayId, ticket: Ticket, opening: Opening, now: Steady) {
        self.attaches += 1;
        self.gateways.remove(&gateway);
        match opening {
            Opening::Fresh { .. } => {
                self.room.hold_seats_of(gateway, self.clock.at(now));
                self.flush(now);
                self.tell(gateway, ticket, self.statement(false));
            }
            Opening::Mirror(mirror) => self.take_mirror(gateway, ticket, *mirror, now),
        }
        self.gateways.insert(gateway, ticket);
        // A gateway that couldn't reach the room's last node has heard of none of them.
        self.announce_logins(|session| session.gateway == gateway);
        self.settling.take_if(|settling| settling.awaited.remove(&gateway) && settling.awaited.is_empty());
    }

    fn take_mirror(&mut self, gateway: GatewayId, ticket: Ticket, mut mirror: Mirror, now: Steady) {
        let gap_ms = self.clock.at(now) - mirror.clock;
        // A gateway that comes late to a room that is carrying on may have been held up, and needs no other clock.
        let retimed = gap_ms.abs() > STEP_PAST_MS && !(mirror.whole && self.continues(&mirror.snapshot));
        if retimed {
            mirror.snapshot.clock = mirror.clock;
            mirror.snapshot.shift(gap_ms);
            (mirror.clock, mirror.whole) = (mirror.snapshot.clock, false);
        }
        if self.yields_to(&mirror.snapshot) {
            self.adopt(&mirror, now);
        }
        self.room.hold_seats_of(gateway, self.clock.at(now));
        if mirror.whole && self.continues(&mirror.snapshot) {
            return self.carry_on(gateway, ticket, &mirror.claims);
        }
        self.flush(now);
        self.clock = RoomClock::new(self.clock.at(now).max(mirror.snapshot.clock), now);
        if retimed {
            // Each gateway's is shifted a little differently, so what it remembers would not be known for the same.
            mirror.snapshot.recent = Default::default();
        }
        let changed = self.room.merge(&mirror.snapshot, &mirror.claims, self.clock.at(now));
        self.flush(now);
        if changed {
            self.restate_to_all(false);
        }
        self.tell(gateway, ticket, self.statement(retimed));
    }

    fn yields_to(&self, snapshot: &Snapshot) -> bool {
        let state = self.state();
        self.gateways.is_empty() && snapshot.copy != state.copy && snapshot.next_generation() > state.generation
    }

    fn adopt(&mut self, Mirror { snapshot, whole, clock, .. }: &Mirror, now: Steady) {
        let present = snapshot.seats.values().filter(|occupant| occupant.stance.held_until.is_none());
        self.settling = Some(Settling {
            awaited: present.map(|occupant| occupant.session.gateway).collect(),
            until: now + SETTLE_MS,
            since: whole.then_some((snapshot.copy, snapshot.beat)),
            beats: Vec::new(),
        });
        let time = self.clock.at(now).clamp(*clock, *clock + TRIP_MS_MAX);
        self.clock = RoomClock::new(time, now);
        let copy = self.name.hash_with(&self.state().copy.to_be_bytes());
        self.room = Room::adopt(self.setting.clone(), self.name.zone, snapshot.clone(), copy, time);
        self.room.set_beat(self.beat_ms);
    }

    fn continues(&self, snapshot: &Snapshot) -> bool {
        self.settling.as_ref().is_some_and(|settling| settling.since == Some((snapshot.copy, snapshot.beat)))
    }

    /// The gateway gets each beat that it missed, and its clients notice nothing.
    fn carry_on(&mut self, gateway: GatewayId, ticket: Ticket, claims: &[SessionId]) {
        let Snapshot { generation, copy, .. } = *self.state();
        self.tell(gateway, ticket, News::Continued { generation, copy });
        let missed = self.settling.iter().flat_map(|settling| &settling.beats);
        let room = self.name;
        self.reports.extend(missed.map(|beat| HostReport::Send(gateway, ToGateway::Beat { room, beat: beat.clone() })));
        claims.iter().for_each(|session| self.room.claim(*session));
    }

    /// The whole room, right after a beat.
    fn statement(&self, retimed: bool) -> News {
        News::State { state: Box::new(Snapshot { clock: self.room.now(), ..self.state().clone() }), retimed }
    }

    fn restate_to_all(&mut self, retimed: bool) {
        self.tell_all(&self.statement(retimed));
        self.settling.iter_mut().for_each(|settling| settling.since = None);
    }

    fn join(&mut self, session: SessionId, newcomer: Newcomer, now: Steady) {
        // The session that this one replaces must have shown in a beat, or its gateway would wait for ever.
        if self.state().collector(&newcomer.persona.id).is_some() {
            self.flush(now);
        }
        match (self.room.join(session, newcomer, self.clock.at(now)), self.gateways.get(&session.gateway)) {
            (Ok(()), _) => self.announce_logins(|other| other == session),
            (Err(why), Some(ticket)) => self.tell(session.gateway, *ticket, News::Denied { session, why }),
            (Err(_), None) => {}
        }
    }

    fn logins(&self, wanted: impl Fn(SessionId) -> bool) -> Vec<(CollectorId, SessionId)> {
        let present = self.state().seats.values().filter(|who| who.stance.held_until.is_none() && wanted(who.session));
        present.map(|who| (who.persona.id.clone(), who.session)).collect()
    }

    fn announce_logins(&mut self, wanted: impl Fn(SessionId) -> bool) {
        let logins = self.logins(wanted);
        if !logins.is_empty() {
            self.reports.push(HostReport::Logins { listing: self.listing(self.reported.listing.thin), logins });
        }
    }

    fn flush(&mut self, now: Steady) {
        self.send_beat(self.clock.at(now), now);
    }

    fn send_beat(&mut self, time: ServerMs, now: Steady) {
        let Some(beat) = self.room.beat(time).map(Arc::new) else { return };
        let message = ToGateway::Beat { room: self.name, beat: beat.clone() };
        self.reports.extend(self.gateways.keys().map(|gateway| HostReport::Send(*gateway, message.clone())));
        if let Some(settling) = self.settling.as_mut().filter(|settling| settling.since.is_some()) {
            settling.beats.push(beat);
        }
        // A beat out of turn may have begun a hold or a wait, whose end needs a timer too.
        self.wake_at = self.wake_at.min(now + self.beat_ms);
    }

    fn tell(&mut self, gateway: GatewayId, ticket: Ticket, news: News) {
        self.reports.push(HostReport::Send(gateway, ToGateway::News { room: self.name, ticket, news }));
    }

    fn tell_all(&mut self, news: &News) {
        for (gateway, ticket) in self.gateways.clone() {
            self.tell(gateway, ticket, news.clone());
        }
    }

    fn listing(&self, was_thin: bool) -> Listing {
        let (state, attended) = (self.state(), !self.gateways.is_empty());
        let (heads, taken) = (state.seats.len() as u8, state.taken() as u8);
        let secrets = std::array::from_fn(|at| state.secrets.get(at).copied().unwrap_or(state.secret()));
        let thin = was_thin && attended && self.has_few();
        Listing { secrets, heads, taken, generation: state.generation, attended, thin }
    }

    fn has_few(&self) -> bool {
        self.state().present() > 0 && self.state().seats.len() < ECHOES
    }

    fn report_status(&mut self, now: Steady) {
        self.few_since = self.has_few().then(|| self.few_since.unwrap_or(now));
        let listing = self.listing(self.few_since.is_some_and(|since| now - since >= THIN_AFTER_MS));
        let (settled, deserted) = (self.settling.is_none(), self.state().present() == 0);
        let status = HostStatus { listing, settled, deserted, attaches: self.attaches };
        if std::mem::replace(&mut self.reported, status) != status {
            self.reports.push(HostReport::Status(status));
        }
    }
}
