//! The nodes that a gateway knows, the health of its links to them, and the rooms that they list.

use super::{Effects, GatewayEffect};
use crate::link::{Listing, ToNode};
use crate::{NodeName, RoomKey, SILENT_TICKS_MAX, owner};
use plaza_protocol::ServerMs;
use plaza_world::clock::{Reading, Steady};
use std::collections::{BTreeMap, VecDeque};

const REDIAL_MS: i64 = 500;
/// A node gets no rooms until its link has lasted this long, so that a flapping one attracts none.
const STEADY_MS: i64 = 2_000;
/// How long after its first link a gateway waits for the others.
const INFORMED_MS: i64 = 1_000;
const CLOCK_SAMPLES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum LinkState {
    Down {
        redial_at: Steady,
    },
    Dialing,
    /// Waiting for the first heartbeat, which comes after the node's list of rooms.
    Opening,
    Live {
        since: Steady,
    },
}

struct KnownNode {
    link: LinkState,
    registered: bool,
    draining: bool,
    silent_ticks: u32,
    rooms: BTreeMap<RoomKey, Listing>,
    samples: VecDeque<ClockSample>,
}

struct ClockSample {
    trip_ms: i64,
    wall: Reading,
}

impl KnownNode {
    fn new(link: LinkState) -> Self {
        let (rooms, samples) = Default::default();
        Self { link, registered: false, draining: false, silent_ticks: 0, rooms, samples }
    }

    fn is_linked(&self) -> bool {
        matches!(self.link, LinkState::Opening | LinkState::Live { .. })
    }

    fn is_live_for(&self, ms: i64, now: Steady) -> bool {
        matches!(self.link, LinkState::Live { since } if now - since >= ms)
    }

    /// The quickest trip gives the truest reading.
    fn wall(&self) -> Reading {
        self.samples.iter().min_by_key(|sample| sample.trip_ms).map(|sample| sample.wall).unwrap_or_default()
    }
}

pub struct NodeView<'a> {
    pub name: &'a NodeName,
    pub draining: bool,
    pub rooms: &'a BTreeMap<RoomKey, Listing>,
    /// Its wall clock.
    pub wall: Reading,
}

#[derive(Default)]
pub(super) struct Nodes {
    known: BTreeMap<NodeName, KnownNode>,
    /// What heartbeats ask of them.
    pub beat_ms: i64,
}

impl Nodes {
    pub fn found(&mut self, listed: &[NodeName]) {
        for name in listed {
            self.known
                .entry(name.clone())
                .or_insert_with(|| KnownNode::new(LinkState::Down { redial_at: Steady(i64::MIN) }));
        }
        self.known.iter_mut().for_each(|(name, peer)| peer.registered = listed.contains(name));
    }

    /// Another node has named this one, which Redis may be in no state to do.
    pub fn heard_of<P>(&mut self, name: &NodeName, effects: &mut Effects<P>) {
        if !self.known.contains_key(name) {
            self.known.insert(name.clone(), KnownNode::new(LinkState::Dialing));
            effects.push_back(GatewayEffect::Dial(name.clone()));
        }
    }

    pub fn dial<P>(&mut self, now: Steady, effects: &mut Effects<P>) {
        self.known.retain(|_, peer| peer.registered || !matches!(peer.link, LinkState::Down { .. }));
        for (name, peer) in &mut self.known {
            if matches!(peer.link, LinkState::Down { redial_at } if redial_at <= now) {
                peer.link = LinkState::Dialing;
                effects.push_back(GatewayEffect::Dial(name.clone()));
            }
        }
    }

    pub fn linked<P>(&mut self, name: &NodeName, now: Steady, effects: &mut Effects<P>) {
        let Some(peer) = self.known.get_mut(name) else { return };
        peer.link = LinkState::Opening;
        peer.silent_ticks = 0;
        peer.samples.clear();
        self.send_heartbeats(now, effects);
    }

    pub fn unlinked<P>(&mut self, name: &NodeName, now: Steady, effects: &mut Effects<P>) {
        let Some(peer) = self.known.get_mut(name) else { return };
        let was_linked = peer.is_linked();
        peer.link = LinkState::Down { redial_at: now + REDIAL_MS };
        peer.rooms.clear();
        // The others must hear at once, or they would hand its rooms straight back to it.
        if was_linked {
            self.send_heartbeats(now, effects);
        }
    }

    /// Whether there is a link to have heard anything on.
    pub fn heard(&mut self, name: &NodeName) -> bool {
        self.known.get_mut(name).filter(|peer| peer.is_linked()).map(|peer| peer.silent_ticks = 0).is_some()
    }

    /// Whether this made the node live.
    pub fn heartbeat(&mut self, name: &NodeName, sent: Steady, clock: ServerMs, now: Steady) -> bool {
        let Some(peer) = self.known.get_mut(name) else { return false };
        let trip_ms = now - sent;
        peer.samples.truncate(CLOCK_SAMPLES - 1);
        peer.samples.push_front(ClockSample { trip_ms, wall: Reading { time: clock + trip_ms / 2, taken: now } });
        let first = peer.link == LinkState::Opening;
        if first {
            peer.link = LinkState::Live { since: now };
        }
        first
    }

    pub fn list(
        &mut self,
        name: &NodeName,
        draining: Option<bool>,
        changes: impl IntoIterator<Item = (RoomKey, Option<Listing>)>,
    ) {
        let Some(peer) = self.known.get_mut(name) else { return };
        peer.draining = draining.unwrap_or(peer.draining);
        for (room, listing) in changes {
            match listing {
                Some(listing) => peer.rooms.insert(room, listing),
                None => peer.rooms.remove(&room),
            };
        }
    }

    /// Sends heartbeats, and gives the nodes that have stopped answering them.
    pub fn tick<P>(&mut self, now: Steady, effects: &mut Effects<P>) -> Vec<NodeName> {
        self.dial(now, effects);
        self.send_heartbeats(now, effects);
        self.known.values_mut().for_each(|peer| peer.silent_ticks = peer.silent_ticks.saturating_add(1));
        let silent = self.known.iter().filter(|(_, peer)| peer.is_linked() && peer.silent_ticks > SILENT_TICKS_MAX);
        silent.map(|(name, _)| name.clone()).collect()
    }

    pub fn views(&self) -> impl Iterator<Item = NodeView<'_>> {
        let live = self.known.iter().filter(|(_, peer)| matches!(peer.link, LinkState::Live { .. }));
        live.map(|(name, peer)| NodeView { name, draining: peer.draining, rooms: &peer.rooms, wall: peer.wall() })
    }

    pub fn is_live(&self, name: &NodeName) -> bool {
        self.known.get(name).is_some_and(|peer| matches!(peer.link, LinkState::Live { .. }))
    }

    /// Sends to every node that is linked.
    pub fn tell_all<P>(&self, message: &ToNode, effects: &mut Effects<P>) {
        let linked = self.known.iter().filter(|(_, peer)| peer.is_linked());
        effects.extend(linked.map(|(name, _)| GatewayEffect::Send(name.clone(), message.clone())));
    }

    /// Where a room is open. Of two copies the one with people in it counts, then the newer.
    /// One that has nobody, or has just left, is no use to a gateway that knows of a later `generation`.
    pub fn hosting(&self, room: RoomKey, generation: u32) -> Option<&NodeName> {
        let listed = || self.views().filter_map(|node| Some((node.rooms.get(&room)?, node.name)));
        let useful = || listed().filter(|(copy, _)| copy.generation >= generation || (copy.attended && copy.heads > 0));
        let best = useful().map(|(copy, _)| (copy.attended, copy.generation)).max()?;
        owner(room, useful().filter(|(copy, _)| (copy.attended, copy.generation) == best).map(|(_, name)| name))
    }

    /// Whether it knows enough to say that a room is open nowhere. Just after starting or waking, it may not.
    pub fn is_informed(&self, now: Steady) -> bool {
        let all_live = !self.known.is_empty() && self.known.values().all(|peer| peer.is_live_for(0, now));
        all_live || self.known.values().any(|peer| peer.is_live_for(INFORMED_MS, now))
    }

    /// Where a room belongs. Other gateways may not have found a new node yet, and a draining one is the last resort.
    pub fn owner(&self, room: RoomKey, now: Steady) -> Option<&NodeName> {
        let among = |draining| self.views().filter(move |node| node.draining == draining).map(|node| node.name);
        owner(room, self.steady(now)).or_else(|| owner(room, among(false))).or_else(|| owner(room, among(true)))
    }

    pub fn can_open_rooms(&self) -> bool {
        self.views().any(|node| !node.draining)
    }

    /// How many seats are taken in each open room of one zone and pool.
    pub fn taken_beside(&self, first: RoomKey) -> BTreeMap<RoomKey, usize> {
        let mut heads = BTreeMap::new();
        for (room, listing) in self.views().flat_map(|node| node.rooms.range(first.siblings())) {
            let most = heads.entry(*room).or_default();
            *most = usize::from(listing.taken).max(*most);
        }
        heads
    }

    fn steady(&self, now: Steady) -> impl Iterator<Item = &NodeName> {
        self.known
            .iter()
            .filter(move |(_, peer)| !peer.draining && peer.is_live_for(STEADY_MS, now))
            .map(|(name, _)| name)
    }

    fn send_heartbeats<P>(&self, now: Steady, effects: &mut Effects<P>) {
        self.tell_all(
            &ToNode::Heartbeat { sent: now, steady: self.steady(now).cloned().collect(), beat_ms: self.beat_ms },
            effects,
        );
    }
}
