//! Bringing thin rooms together. Any gateway may propose it, and the room that is to close decides.

use super::{GatewayEffect, GatewayRouter};
use crate::link::{Listing, ToNode};
use crate::{Pool, RoomKey, RoomName};
use plaza_world::Snapshot;
use plaza_world::clock::Steady;
use std::collections::BTreeMap;

impl<P> GatewayRouter<P> {
    /// Pairs the thin rooms of a zone and pool in order of number, so that every gateway proposes the same.
    pub(super) fn propose_merges(&mut self) {
        let listed = || self.nodes.views().flat_map(|node| node.rooms);
        // One that has just merged stays listed for a moment.
        let is_current = |room: RoomKey, listing: &Listing| self.holder_of(room, listing.secret()).is_none();
        let thin = listed().filter(|(room, listing)| listing.thin && is_current(**room, listing));
        let thin: Vec<_> =
            thin.map(|(room, listing)| (*room, listing.secret())).collect::<BTreeMap<_, _>>().into_iter().collect();
        let families = thin.chunk_by(|(one, _), (other, _)| one.siblings().contains(other));
        for pair in families.flat_map(|family| family.chunks_exact(2)) {
            let ((staying, secret), (room, _)) = (pair[0], pair[1]);
            if let Some(node) = self.rooms.get(&room).and_then(|attachment| attachment.route()) {
                self.effects
                    .push_back(GatewayEffect::Send(node.clone(), ToNode::Merge { room, into: staying.name(secret) }));
            }
        }
    }

    /// The room that a name leads to now.
    pub(super) fn named(&self, name: RoomName, pool: Pool) -> RoomKey {
        self.holder_of(name.key(pool), name.secret).unwrap_or(name.key(pool))
    }

    /// The room has closed. Its members go on in the other, which is brought all that the closed one held.
    pub(super) fn follow_merge(&mut self, room: RoomKey, into: RoomName, now: Steady) {
        let Some(closed) = self.rooms.remove(&room) else { return };
        let (other, clock) = (into.key(room.pool), closed.clock.at(now));
        let last = closed.mirror.map(|mirror| Snapshot { clock, ..Snapshot::clone(&mirror) });
        let brought: Vec<_> = closed.brought.into_iter().chain(last).collect();
        let is_new = !self.rooms.contains_key(&other);
        let attachment = self.rooms.entry(other).or_default();
        attachment.brought.extend(brought);
        for session in closed.members {
            let Some(member) = self.members.get_mut(&session) else { continue };
            (member.room, member.seat, member.arrival.asked) = (Some(other), None, Some(into));
            attachment.members.insert(session);
            attachment.joining.insert(session);
        }
        if is_new { self.attach(other, None, now) } else { self.send_joins(other) }
    }

    /// The other room into which one with this secret has merged.
    fn holder_of(&self, room: RoomKey, secret: u64) -> Option<RoomKey> {
        let mut siblings = self.nodes.views().flat_map(|node| node.rooms.range(room.siblings()));
        siblings.find(|(other, listing)| **other != room && listing.secrets.contains(&secret)).map(|(other, _)| *other)
    }
}
