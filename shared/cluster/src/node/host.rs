//! One copy of a room on a node, and the gateways attached to it.

use crate::link::{Listing, News, Opening, Ticket, ToGateway};
use crate::{NodeName, RoomName};
use plaza_protocol::{CollectorId, ServerMs};
use plaza_world::townsfolk::Plans;
use plaza_world::{Beat, GatewayId, Input, Newcomer, Room, SessionId, Setting, Snapshot};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How long a room that has moved waits for its gateways, keeping its beats for them.
const SETTLE_MS: i64 = 3_000;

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
    HandOver(NodeName),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub listing: Listing,
    /// It isn't waiting for any gateway, so it may move.
    pub settled: bool,
    /// How many `Attach` orders this status has seen. If more were given, it is out of date.
    pub attaches: u64,
}

#[derive(Clone, Debug)]
pub enum Report {
    Send(GatewayId, ToGateway),
    Logins { listing: Listing, logins: Vec<(CollectorId, SessionId)> },
    Status(Status),
    HandedOver,
}

struct Settling {
    awaited: BTreeSet<GatewayId>,
    until: ServerMs,
    /// The copy and beat that this one carries on from, while `beats` leads from there to now with no gap.
    since: Option<(u64, u64)>,
    beats: Vec<Arc<Beat>>,
}

pub struct Host {
    name: RoomName,
    setting: Setting,
    room: Room,
    gateways: BTreeMap<GatewayId, Ticket>,
    settling: Option<Settling>,
    attaches: u64,
    reported: Status,
    wake_at: ServerMs,
    reports: Vec<Report>,
}

impl Host {
    pub fn new(setting: Setting, name: RoomName, copy: u64, now: ServerMs) -> Self {
        let room = Room::open(setting.clone(), name.zone, copy, now);
        Self {
            name,
            setting,
            wake_at: room.next_due(),
            room,
            gateways: BTreeMap::new(),
            settling: None,
            attaches: 0,
            reported: Status::default(),
            reports: Vec::new(),
        }
    }

    pub fn state(&self) -> &Snapshot {
        self.room.state()
    }

    /// When `wake` is next due.
    pub fn wake_at(&self) -> ServerMs {
        self.wake_at
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    pub fn order(&mut self, order: Order, now: ServerMs) {
        match order {
            Order::Attach { gateway, ticket, opening } => self.attach(gateway, ticket, opening, now),
            Order::Join { session, newcomer } => self.join(session, newcomer, now),
            Order::Input(input) => self.room.apply(input, now),
            Order::Detach(gateway) => {
                self.gateways.remove(&gateway);
                self.room.hold_seats_of(gateway, now);
            }
            Order::Announce(plans) => self.room.announce(&plans, now),
            Order::RepeatLogins(gateway) => {
                let logins = self.logins(|_| true);
                self.reports.push(Report::Send(gateway, ToGateway::Logins { room: self.name, listing: None, logins }));
            }
            Order::HandOver(to) => {
                self.flush(now);
                self.tell_all(&News::HandedTo(to));
                self.gateways.clear();
                return self.reports.push(Report::HandedOver);
            }
        }
        if self.room.has_news() && self.wake_at > now + self.setting.beat_ms {
            // Each room has its own phase, so that a node's rooms don't all write at once.
            let beat = self.setting.beat_ms;
            let phase = (self.name.hash_with(&[]) % beat as u64) as i64;
            self.wake_at = now + (beat - (now.0 - phase).rem_euclid(beat));
        }
        self.report_status();
    }

    pub fn wake(&mut self, now: ServerMs) {
        self.flush(now);
        self.settling.take_if(|settling| settling.until <= now);
        self.wake_at = self.settling.iter().map(|settling| settling.until).fold(self.room.next_due(), Ord::min);
        self.report_status();
    }

    fn attach(&mut self, gateway: GatewayId, ticket: Ticket, opening: Opening, now: ServerMs) {
        self.attaches += 1;
        self.gateways.remove(&gateway);
        let mirror = match opening {
            Opening::Fresh { .. } => None,
            Opening::Mirror { snapshot, claims, whole } => Some((*snapshot, claims, whole)),
        };
        if let Some((snapshot, _, whole)) = mirror.as_ref().filter(|(snapshot, ..)| self.yields_to(snapshot)) {
            self.adopt(snapshot.clone(), *whole, now);
        }
        self.room.hold_seats_of(gateway, now);
        match mirror {
            Some((snapshot, claims, true)) if self.continues(&snapshot) => self.carry_on(gateway, ticket, &claims),
            Some((snapshot, claims, _)) => {
                self.flush(now);
                let changed = self.room.merge(&snapshot, &claims, now);
                self.start_afresh(gateway, ticket, changed, now);
            }
            None => self.start_afresh(gateway, ticket, false, now),
        }
        self.gateways.insert(gateway, ticket);
        // A gateway that couldn't reach the room's last node has heard of none of them.
        self.announce_logins(|session| session.gateway == gateway);
        self.settling.take_if(|settling| settling.awaited.remove(&gateway) && settling.awaited.is_empty());
    }

    fn yields_to(&self, snapshot: &Snapshot) -> bool {
        let state = self.state();
        self.gateways.is_empty() && snapshot.copy != state.copy && snapshot.next_generation() > state.generation
    }

    fn adopt(&mut self, snapshot: Snapshot, whole: bool, now: ServerMs) {
        let present = snapshot.seats.values().filter(|occupant| occupant.stance.held_until.is_none());
        self.settling = Some(Settling {
            awaited: present.map(|occupant| occupant.session.gateway).collect(),
            until: now + SETTLE_MS,
            since: whole.then_some((snapshot.copy, snapshot.beat)),
            beats: Vec::new(),
        });
        let copy = self.name.hash_with(&self.state().copy.to_be_bytes());
        self.room = Room::adopt(self.setting.clone(), self.name.zone, snapshot, copy, now);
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
        self.reports.extend(missed.map(|beat| Report::Send(gateway, ToGateway::Beat { room, beat: beat.clone() })));
        claims.iter().for_each(|session| self.room.claim(*session));
    }

    fn start_afresh(&mut self, gateway: GatewayId, ticket: Ticket, for_everyone: bool, now: ServerMs) {
        self.flush(now);
        let state = News::State(Box::new(self.state().clone()));
        if for_everyone {
            self.tell_all(&state);
            self.settling.iter_mut().for_each(|settling| settling.since = None);
        }
        self.tell(gateway, ticket, state);
    }

    fn join(&mut self, session: SessionId, newcomer: Newcomer, now: ServerMs) {
        // The session that this one replaces must have shown in a beat, or its gateway would wait for ever.
        if self.state().collector(&newcomer.id).is_some() {
            self.flush(now);
        }
        match (self.room.join(session, newcomer, now), self.gateways.get(&session.gateway)) {
            (Ok(()), _) => self.announce_logins(|other| other == session),
            (Err(why), Some(ticket)) => self.tell(session.gateway, *ticket, News::Denied { session, why }),
            (Err(_), None) => {}
        }
    }

    fn logins(&self, wanted: impl Fn(SessionId) -> bool) -> Vec<(CollectorId, SessionId)> {
        let present = self.state().seats.values().filter(|who| who.stance.held_until.is_none() && wanted(who.session));
        present.map(|who| (who.id.clone(), who.session)).collect()
    }

    fn announce_logins(&mut self, wanted: impl Fn(SessionId) -> bool) {
        let logins = self.logins(wanted);
        if !logins.is_empty() {
            self.reports.push(Report::Logins { listing: self.listing(), logins });
        }
    }

    fn flush(&mut self, now: ServerMs) {
        let Some(beat) = self.room.beat(now).map(Arc::new) else { return };
        let message = ToGateway::Beat { room: self.name, beat: beat.clone() };
        self.reports.extend(self.gateways.keys().map(|gateway| Report::Send(*gateway, message.clone())));
        if let Some(settling) = self.settling.as_mut().filter(|settling| settling.since.is_some()) {
            settling.beats.push(beat);
        }
        // A beat out of turn may have begun a hold or a wait, whose end needs a timer too.
        self.wake_at = self.wake_at.min(now + self.setting.beat_ms);
    }

    fn tell(&mut self, gateway: GatewayId, ticket: Ticket, news: News) {
        self.reports.push(Report::Send(gateway, ToGateway::News { room: self.name, ticket, news }));
    }

    fn tell_all(&mut self, news: &News) {
        for (gateway, ticket) in self.gateways.clone() {
            self.tell(gateway, ticket, news.clone());
        }
    }

    fn listing(&self) -> Listing {
        let Snapshot { seats, generation, .. } = self.state();
        Listing { heads: seats.len() as u8, generation: *generation, attended: !self.gateways.is_empty() }
    }

    fn report_status(&mut self) {
        let status = Status { listing: self.listing(), settled: self.settling.is_none(), attaches: self.attaches };
        if std::mem::replace(&mut self.reported, status) != status {
            self.reports.push(Report::Status(status));
        }
    }
}
