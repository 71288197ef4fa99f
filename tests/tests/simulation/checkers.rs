//! One checker for each of the cluster's promises in docs/architecture.md. They judge by what collectors see wherever they can.

use crate::collectors::{Absence, Exit};
use crate::faults::Weather;
use crate::sim::{SKEW_MS_MAX, STILL_AT, Sim};
use crate::views::{Seating, Seen, View};
use plaza_cluster::node::HostKey;
use plaza_cluster::{RoomKey, owner};
use plaza_protocol::limits::{SEAT_HOLD_MS, SEATS};
use plaza_protocol::{CollectorId, Goodbye, Roster, ServerMs, Step, Tile, ToClient, TownEvent};
use plaza_town::{MapId, Spot};
use plaza_world::clock::STEP_PAST_MS;
use plaza_world::{SessionId, wording};
use std::collections::{BTreeSet, HashMap};

/// A room that empties just as it moves stays listed on its old node for 2 s, and a join waits that out.
const JOIN_MS_MAX: i64 = 3_000;
/// A gateway's patience can run out after its first link is back, while it waits to hear from the other nodes.
const RELINK_MS: i64 = 2_000;
/// Gateways that reach different nodes can differ this much on the time, and so on which login came first.
const LOGINS_APART_MS: i64 = 2 * SKEW_MS_MAX + 200;
/// The part of an id that no sabotage changes.
const ID_CHARS: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    FortyOnce,
    SeamlessHandover,
    RoomsComeBack,
    SeatsAreHeld,
    RedisIsOptional,
    BoundedCost,
    NoHiddenGap,
    PanicsStayPut,
    ClocksAreFollowed,
    SafetyTable,
    HidesWorkBothWays,
    SanctionsHold,
    DoorsLeadOn,
    ThinRoomsMerge,
    /// Once the faults stop, everyone in a room sees the same room.
    AllAgree,
}

#[derive(Debug)]
pub struct Broken {
    pub promise: Promise,
    pub why: String,
}

#[derive(Default)]
pub struct Ledger {
    pub broken: Option<Broken>,
    /// For each step of each collector, the stamp of the one before, as the first to see both saw it.
    steps: HashMap<(usize, ServerMs), ServerMs>,
    poisons: BTreeSet<(SessionId, u32)>,
    ids: HashMap<String, usize>,
    openings: HashMap<RoomKey, (usize, i64)>,
    /// Rooms opened on two nodes at once, or before every gateway had found the first. Merging takes a roster.
    doubled: BTreeSet<RoomKey>,
    /// The rooms whose node was killed or frozen, or that panicked, and when.
    pub room_losses: Vec<(RoomKey, i64)>,
    /// Each room that closed in favour of another, that other, and when.
    pub merges: Vec<(RoomKey, RoomKey, i64)>,
    /// The largest step that any clock has made.
    pub clock_error_ms: i64,
}

impl Ledger {
    pub fn learn(&mut self, id: &CollectorId, who: usize) {
        self.ids.insert(id.0[..ID_CHARS].into(), who);
    }

    pub fn who(&self, id: &CollectorId) -> usize {
        self.ids[&id.0[..ID_CHARS]]
    }
}

impl Sim {
    pub fn require(&mut self, holds: bool, promise: Promise, why: impl FnOnce() -> String) {
        if !holds {
            self.ledger.broken.get_or_insert_with(|| Broken { promise, why: format!("at {} ms, {}", self.now, why()) });
        }
    }

    pub fn note_opening(&mut self, room: RoomKey, node: usize) {
        let Some((other, then)) = self.ledger.openings.insert(room, (node, self.now)) else { return };
        let other = &self.nodes[other];
        let mut gateways = self.gateways.iter().filter(|gateway| !gateway.life.dead);
        let unfound = gateways.any(|gateway| gateway.machine.router().nodes().all(|seen| *seen.name != other.name));
        if other.name != self.nodes[node].name && !other.life.dead && (self.now - then < 200 || unfound) {
            self.ledger.doubled.insert(room);
        }
    }

    pub fn check_seats(&mut self, node: usize, key: HostKey) {
        let (room, host) = &self.nodes[node].hosts[&key];
        let (room, seats) = (*room, &host.state().seats);
        let people: BTreeSet<_> = seats.values().map(|occupant| occupant.persona.digest).collect();
        let holds = seats.len() <= SEATS && people.len() == seats.len();
        self.require(holds, Promise::FortyOnce, || format!("{room:?} has too many, or someone twice"));
    }

    pub fn check_poison_is_new(&mut self, session: SessionId, input: u32) {
        self.count("panics");
        // In a storm a gateway may never hear of the panic, and can only take it for a crash.
        let is_new = self.ledger.poisons.insert((session, input)) || self.weather == Weather::Storm;
        self.require(is_new, Promise::PanicsStayPut, || "the input that caused a panic was replayed".into());
    }

    pub fn check_rooms_are_back(&mut self, rooms: &[RoomKey], since: i64, promise: Promise) {
        let is_stuck = |view: &View| rooms.contains(&view.room) && view.rostered_at < since;
        let stuck = self
            .collectors
            .iter()
            .position(|c| c.said_hello_at < since - 500 && c.view.as_deref().is_some_and(is_stuck));
        self.require(stuck.is_none() || self.weather == Weather::Storm, promise, || {
            format!("{stuck:?}'s room is not back")
        });
    }

    pub fn check_welcome(&mut self, who: usize, view: &View, resumed: bool) {
        let waited = self.now - self.collectors[who].said_hello_at;
        let promise = if self.redis_is_up() { Promise::SeamlessHandover } else { Promise::RedisIsOptional };
        self.require(self.weather != Weather::Calm || waited < JOIN_MS_MAX, promise, || {
            format!("{who} waited {waited} ms to join")
        });
        if resumed {
            self.count("resumes");
        }
        let Some(Absence { view: before, since, by }) = self.collectors[who].absence.take() else { return };
        let heard = before.seats[usize::from(before.seat.0)].map(|me| me.spot);
        let same_tile = [heard, before.entering, Some(before.spot)].contains(&Some(view.spot))
            || before.unheard.contains(&view.spot);
        // Behind a frozen gateway they hear of no merge, so any counts since they were last told their room.
        let same_seat = (view.room, view.seat) == (before.room, before.seat)
            || self.leads_to(before.room, view.room, before.rostered_at.max(before.welcomed_at));
        let same = resumed && same_seat && same_tile;
        if same && view.spot.map != MapId::PLAZA {
            self.count("resumes indoors");
        }
        if same && by == Exit::Door {
            self.count("returns from a door");
        }
        let has_lapsed = by != Exit::Door && (self.now - since > SEAT_HOLD_MS || !self.collectors[who].acted);
        // A seat is held by its room, so one that is dropped just as its node dies may be lost with it.
        let excused = self.weather == Weather::Storm || has_lapsed || self.was_lost(before.room, since - 5_000);
        self.require(same || excused, Promise::SeatsAreHeld, || format!("{who} did not get their seat and tile back"));
        if !same {
            self.excuse(who);
        }
    }

    pub fn check_roster(&mut self, who: usize, view: &View, roster: &Roster) {
        let is_merge = self.check_merge(who, view, roster);
        self.require(is_merge || !self.is_seamless(view.room), Promise::SeamlessHandover, || {
            format!("{who} needed a roster")
        });
        self.require(roster.epoch >= view.epoch, Promise::NoHiddenGap, || format!("{who}'s epoch went back"));
        self.check_map_is_kept(who, view, roster);
        if self.room_key(who, &roster.room) != view.room && !is_merge {
            self.count("changes of room");
            self.require(roster.epoch > view.epoch, Promise::NoHiddenGap, || {
                format!("{who} changed rooms on one epoch")
            });
        }
        let now = self.seating(&roster.collectors, &[]);
        let missing = view.seats.iter().flatten().find(|seen| {
            !now.iter().flatten().any(|still| still.who == seen.who) && !self.may_lose_sight(who, seen.who)
        });
        self.require(missing.is_none(), Promise::RoomsComeBack, || format!("{who} lost sight of {missing:?}"));
    }

    pub fn check_dismissal(&mut self, gateway: usize, who: usize, reason: Goodbye) {
        let (process, collector) = (&self.gateways[gateway], &self.collectors[who]);
        let excused = match reason {
            Goodbye::Restarting => process.nodeless_at.is_some_and(|then| self.now - then < RELINK_MS),
            Goodbye::Replaced => {
                collector.said_hello_at - collector.hello_before_at < LOGINS_APART_MS + self.ledger.clock_error_ms
            }
            _ => false,
        };
        let fair = self.weather == Weather::Storm && excused;
        let promise = if self.weather == Weather::Calm { Promise::SeamlessHandover } else { Promise::RoomsComeBack };
        self.require(fair, promise, || format!("{who}'s socket was closed with {reason:?}"));
    }

    /// Applies a message to a view, which it must fit.
    pub fn check_message(&mut self, who: usize, view: &mut View, message: &ToClient) {
        let calm = self.is_seamless(view.room);
        match message {
            ToClient::Moved { clock, moves } => {
                moves.iter().for_each(|step| self.check_step(who, view, *clock, step));
                self.check_clock(who, *clock);
            }
            ToClient::Said { seat, .. } | ToClient::Emoted { seat, .. } | ToClient::Shown { seat, .. } => {
                self.require(view.who(*seat).is_some(), Promise::NoHiddenGap, || format!("{who} heard an empty seat"));
            }
            ToClient::Joined { collector, .. } => {
                let spot = self.spot(&collector.map, collector.tile());
                let seen = Seen { who: self.ledger.who(&collector.id), spot, stamp: None };
                let twice = view.seats.iter().flatten().any(|other| other.who == seen.who);
                self.require(!twice, Promise::FortyOnce, || format!("{who} sees {} twice", seen.who));
                let taken = view.seats[usize::from(collector.seat.0)].replace(seen);
                self.require(taken.is_none(), Promise::NoHiddenGap, || format!("{who} never saw {taken:?} leave"));
            }
            ToClient::Left { seat, .. } => {
                let gone = view.seats[usize::from(seat.0)].take();
                self.require(gone.is_some(), Promise::NoHiddenGap, || format!("{who} saw an empty seat left"));
                let fair = gone.is_none_or(|gone| self.may_lose_sight(who, gone.who));
                self.require(fair, Promise::SeatsAreHeld, || format!("{who} saw {gone:?} leave"));
            }
            ToClient::Correct { x, y, epoch } => {
                let fair = !calm || self.collectors[who].flooded;
                self.require(fair, Promise::SeamlessHandover, || format!("{who}'s honest move was corrected"));
                let fair = self.weather != Weather::Showers || self.was_lost(view.room, self.now - 15_000);
                self.require(fair, Promise::ClocksAreFollowed, || format!("{who} was corrected in a healthy room"));
                self.require(*epoch > view.epoch, Promise::NoHiddenGap, || {
                    format!("{who} was corrected on an old epoch")
                });
                (view.spot.tile, view.epoch, view.entering) = (Tile::new(*x, *y), *epoch, None);
                view.unheard.clear();
            }
            ToClient::Entered { seat, map, x, y, epoch, .. } => {
                self.check_entry(who, view, *seat, self.spot(map, Tile::new(*x, *y)), *epoch);
            }
            ToClient::Refused { what, .. } if what == "enter" => view.entering = None,
            ToClient::Town(TownEvent::Walk { id, at, .. }) if calm => {
                let is_new = view.legs.insert((id.clone(), *at));
                self.require(is_new, Promise::SeamlessHandover, || format!("{who} was told of {id}'s walk twice"));
            }
            _ => {}
        }
    }

    fn check_step(&mut self, who: usize, view: &mut View, clock: ServerMs, &Step(seat, x, y, _, offset): &Step) {
        let Some(seen) = &mut view.seats[usize::from(seat.0)] else {
            return self.require(false, Promise::NoHiddenGap, || format!("{who} saw an empty seat move"));
        };
        let (to, at) = (Spot { tile: Tile::new(x, y), ..seen.spot }, clock + offset);
        let before = std::mem::replace(seen, Seen { who: seen.who, spot: to, stamp: Some(at) });
        let grid = self.setting.town.atlas().grid(to.map).unwrap();
        let follows = grid.can_step(before.spot.tile, to.tile) && before.stamp < Some(at);
        self.require(follows, Promise::NoHiddenGap, || format!("{who} saw {before:?} go to {to:?} at {at:?}"));
        self.collectors[who].acted |= seat == view.seat;
        let sent = if seat == view.seat { view.unheard.pop_front() } else { Some(to) };
        if self.is_seamless(view.room) && !self.collectors[before.who].flooded {
            // The mover checks its steps against what it sent, and everyone checks that they saw the same series.
            let same = |stamp| *self.ledger.steps.entry((before.who, at)).or_insert(stamp) == stamp;
            let whole = sent == Some(to) && before.stamp.is_none_or(same);
            self.require(whole, Promise::SeamlessHandover, || format!("{who} missed a move of {}", before.who));
        }
    }

    /// Every clock has long been put right by the time that collectors stand still.
    fn check_clock(&mut self, who: usize, clock: ServerMs) {
        let off_ms = clock - self.true_time();
        let holds = self.now < STILL_AT - 5_000 || off_ms.abs() <= STEP_PAST_MS + SKEW_MS_MAX + 500;
        self.require(holds, Promise::ClocksAreFollowed, || format!("{who}'s room is still {off_ms} ms off"));
    }

    pub fn check_all_agree(&mut self) {
        let live: Vec<_> = self.nodes.iter().filter(|node| !node.life.dead).collect();
        let names: Vec<_> = live.iter().map(|node| &node.name).collect();
        let mut faults = Vec::new();
        for gateway in self.gateways.iter().filter(|gateway| !gateway.life.dead) {
            if gateway.machine.router().nodes().count() != live.len() {
                faults.push((Promise::RedisIsOptional, "a gateway has not found every node".into()));
            }
        }
        let mut rooms = HashMap::new();
        for (node, (room, host)) in live.iter().flat_map(|node| node.hosts.values().map(move |host| (node, host))) {
            // A copy whose seats are all behind doors has no gateway to move it, and nobody sees it.
            if host.state().present() == 0 {
                continue;
            }
            if rooms.insert(*room, host.state()).is_some() || owner(*room, names.iter().copied()) != Some(&node.name) {
                faults.push((Promise::AllAgree, format!("{room:?} has a copy on {}, which doesn't own it", node.name)));
            }
        }
        for (who, collector) in
            self.collectors.iter().enumerate().filter(|(_, who)| who.traits.may_play() && !who.has_gone_home)
        {
            let agrees = collector.view.as_ref().is_some_and(|view| {
                // Of those on another map it knows only the map.
                let known = |Seen { who, spot, .. }| (who, spot.map, (spot.map == view.spot.map).then_some(spot));
                let tiles = |seats: &Seating| seats.map(|seen| seen.map(known));
                let truth = rooms.get(&view.room).and_then(|room| {
                    let company = room.company(room.collector(&collector.id)?.1);
                    let company: Vec<_> = company.map(|who| wording::collector(&self.setting.town, &who)).collect();
                    Some(tiles(&self.seating(&company, &[])))
                });
                let me = view.seats[usize::from(view.seat.0)].map(|me| (me.who, me.spot));
                truth == Some(tiles(&view.seats)) && me == Some((who, view.spot)) && view.entering.is_none()
            });
            if !agrees {
                faults.push((Promise::AllAgree, format!("{who} doesn't see the room as it is")));
            }
        }
        let thin: Vec<_> =
            live.iter().flat_map(|node| node.machine.rooms()).filter(|(_, listing)| listing.thin).collect();
        let is_sibling = |one: RoomKey, other: RoomKey| one != other && RoomKey { number: one.number, ..other } == one;
        let stays_apart = thin.iter().any(|(one, _)| thin.iter().any(|(other, _)| is_sibling(*one, *other)));
        if stays_apart && self.weather == Weather::Calm {
            faults.push((Promise::ThinRoomsMerge, format!("thin rooms stay apart: {thin:?}")));
        }
        let mut seated = HashMap::new();
        for occupant in rooms.values().flat_map(|room| room.seats.values()).filter(|who| !who.stance.inside) {
            if let Some(other) = seated.insert(&occupant.persona.id, occupant) {
                faults.push((Promise::AllAgree, format!("one collector has two seats: {occupant:?}, {other:?}")));
            }
        }
        faults.into_iter().for_each(|(promise, why)| self.require(false, promise, || why));
    }

    pub fn check_nobody_is_in_sight(&mut self) {
        let hosts = self.nodes.iter().flat_map(|node| node.hosts.values());
        let seated = hosts.flat_map(|(_, host)| host.state().seats.values()).filter(|who| !who.stance.inside);
        let present: Vec<_> = seated.map(|who| (self.ledger.who(&who.persona.id), who.session, who.stance)).collect();
        self.require(present.is_empty(), Promise::BoundedCost, || {
            format!("all have gone, yet these are seated: {present:?}")
        });
    }

    pub fn check_nothing_is_left(&mut self) {
        let gateways = self.gateways.iter().filter(|gateway| !gateway.life.dead);
        let held: Vec<_> = gateways.map(|gateway| gateway.machine.router().holdings()).collect();
        let rooms: usize = self.nodes.iter().map(|node| node.hosts.len()).sum();
        let empty = rooms == 0 && held.iter().all(|held| *held == Default::default());
        self.require(empty, Promise::BoundedCost, || format!("all have gone, yet {rooms} rooms and {held:?} remain"));
    }

    pub fn is_seamless(&self, room: RoomKey) -> bool {
        self.weather == Weather::Calm && !self.ledger.doubled.contains(&room)
    }

    fn may_lose_sight(&self, who: usize, other: usize) -> bool {
        self.weather == Weather::Storm || self.now < self.collectors[other].excused_until || self.are_apart(who, other)
    }

    fn was_lost(&self, room: RoomKey, since: i64) -> bool {
        self.ledger.room_losses.iter().any(|(lost, at)| *lost == room && *at >= since)
    }
}
