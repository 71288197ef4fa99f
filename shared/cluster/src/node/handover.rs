//! Deciding which rooms leave this node. Draining, a new node and a healed partition all come down to this.

use super::{HostKey, Hosted, NodeEffect, NodeRouter, Order};
use crate::link::{Listing, Opening, ToGateway};
use crate::{NodeName, RoomKey, RoomName, owner};
use plaza_world::clock::Steady;

const POINT_THE_WAY_MS: i64 = 10_000;
/// Long enough for gateways to hear of a change from every node that it concerns.
const SPREAD_MS: i64 = 1_000;

pub(super) struct Departure {
    pub to: NodeName,
    generation: u32,
    at: Steady,
}

impl Departure {
    /// Whether the gateway is behind the news, as opposed to bringing the room back.
    pub fn outdates(&self, opening: &Opening) -> bool {
        match opening {
            Opening::Fresh { .. } => true,
            Opening::Mirror(mirror) => mirror.snapshot.generation <= self.generation,
        }
    }

    /// A room stays listed here until its new node lists it, or a gateway might open a second copy.
    pub fn listing(&self, now: Steady) -> Option<Listing> {
        (now - self.at < SPREAD_MS).then_some(Listing {
            generation: self.generation,
            attended: true,
            ..Listing::default()
        })
    }
}

impl NodeRouter {
    pub fn drain(&mut self, now: Steady) {
        self.draining_since.get_or_insert(now);
        self.tell_all(&ToGateway::Rooms { draining: true, changes: Vec::new() });
    }

    pub fn is_draining(&self) -> bool {
        self.draining_since.is_some()
    }

    /// No room is here or on its way here, so stopping now harms nobody.
    pub fn is_drained(&self, now: Steady) -> bool {
        let spread = |at: Steady| now - at >= SPREAD_MS;
        let known = self.draining_since.is_some_and(|since| self.peers.is_empty() || spread(since));
        known && self.hosts.is_empty() && self.departed.values().all(|departure| spread(departure.at))
    }

    pub(super) fn hand_over_some(&mut self, now: Steady) {
        self.departed.retain(|_, departure| now - departure.at < POINT_THE_WAY_MS);
        if self.is_draining() {
            // With no gateway it can't move, and its seats would hold up the stop for minutes.
            let deserted = |key: &HostKey| self.hosts[key].is_unattended() && self.hosts[key].status.deserted;
            self.open
                .values()
                .copied()
                .filter(deserted)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|key| self.close(key));
        }
        // A few at a time, but a share of them, so that a full node still drains in seconds.
        let few = (self.open.len() / 8).max(4);
        let leaving = self.open.values().filter_map(|key| Some((*key, self.destination(&self.hosts[key])?.clone())));
        for (key, to) in leaving.take(few).collect::<Vec<_>>() {
            let Hosted { name, status, .. } = &self.hosts[&key];
            self.open.remove(name);
            self.departed.insert(*name, Departure { to: to.clone(), generation: status.listing.generation, at: now });
            self.effects.push(NodeEffect::Order(key, Order::HandOver(to)));
        }
    }

    pub(super) fn merge(&mut self, room: RoomKey, into: RoomName) {
        let is_ready =
            |hosted: &Hosted| hosted.status.listing.thin && hosted.status.settled && hosted.status_is_current();
        if let Some(key) = self.open.get(&room).copied().filter(|key| is_ready(&self.hosts[key])) {
            self.open.remove(&room);
            self.effects.push(NodeEffect::Order(key, Order::MergeInto(into)));
        }
    }

    /// The room's owner among the nodes that all its gateways reach, if that is another node.
    ///
    /// A room with no gateway has only held seats. It stays until they lapse or someone comes back.
    fn destination(&self, hosted: &Hosted) -> Option<&NodeName> {
        if !hosted.status.settled || !hosted.status_is_current() {
            return None;
        }
        let views = || hosted.gateways.keys().filter_map(|gateway| self.peers.get(gateway)).map(|peer| &peer.steady);
        let shared = |node: &&NodeName| **node != self.name && views().all(|steady| steady.contains(node));
        let itself = (!self.is_draining()).then_some(&self.name);
        owner(hosted.name, views().next()?.iter().filter(shared).chain(itself)).filter(|node| **node != self.name)
    }
}
