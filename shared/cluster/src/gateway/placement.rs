//! Choosing a collector's room.

use super::{Arrival, GatewayRouter};
use crate::RoomKey;
use plaza_protocol::Goodbye;
use plaza_protocol::limits::SEATS;
use plaza_world::SessionId;
use plaza_world::clock::Steady;
use std::cmp::Reverse;

const TRIES_MAX: usize = 12;
/// The choice widens with each refusal, up to this many doublings.
const DOUBLINGS_MAX: usize = 8;
/// How long a newcomer waits for any node at all.
const NO_NODE_MS_MAX: i64 = 10_000;

impl<P> GatewayRouter<P> {
    pub(super) fn place(&mut self, session: SessionId, now: Steady) {
        self.unplace(session);
        let Some(member) = self.members.get(&session) else { return };
        if member.leaving {
            return self.forget(session);
        }
        if member.tried.len() >= TRIES_MAX {
            return self.dismiss(session, Goodbye::Full);
        }
        let Arrival { zone, pool, asked, .. } = member.arrival;
        let (asked, tried) = (asked.map(|room| self.named(room, pool)), member.tried.clone());
        let first = RoomKey { zone, pool, number: 1 };
        let waited = now - member.waiting_since;
        match self.nodes.is_informed(now).then(|| asked.or_else(|| self.choose(first, &tried))).flatten() {
            Some(room) => self.send_to(room, session, now),
            None if waited > NO_NODE_MS_MAX => self.dismiss(session, Goodbye::Restarting),
            None => _ = self.unplaced.insert(session),
        }
    }

    /// The room had no seat for this session, or (not `full`) turned out to be closed.
    pub(super) fn turned_away(&mut self, session: SessionId, room: RoomKey, full: bool, now: Steady) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.waiting_since = now;
        if member.arrival.asked.take().is_none() && full {
            member.tried.push(room);
        }
        self.place(session, now);
    }

    /// The fullest room with a seat, so that people meet. After each refusal it picks at random among twice as many,
    /// or all the gateways in a reconnect storm would herd into the same one.
    fn choose(&mut self, first: RoomKey, tried: &[RoomKey]) -> Option<RoomKey> {
        let mut heads = self.nodes.taken_beside(first);
        for (room, attachment) in self.rooms.range(first.siblings()) {
            let count = heads.entry(*room).or_default();
            let taken = attachment.mirror.as_ref().map_or(*count, |mirror| mirror.taken());
            // The mirror shows a leaver until the next beat, but the room will hear of them before this join.
            *count = (taken + attachment.joining.len()).saturating_sub(attachment.vacating.len());
        }
        let spare = heads.iter().filter(|(room, count)| **count < SEATS && !tried.contains(room));
        let mut choices: Vec<_> = spare.map(|(room, count)| (Reverse(*count), *room)).collect();
        choices.sort_unstable();
        let width = 1 << tried.len().min(DOUBLINGS_MAX);
        choices.truncate(width);

        // One refusal is an ordinary race for the last seat, and no reason to scatter people over new rooms.
        let wanted = if tried.len() < 2 { 1 } else { width };
        let new = if self.nodes.can_open_rooms() { wanted.saturating_sub(choices.len()) } else { 0 };
        let unused = (1..).map(|number| RoomKey { number, ..first });
        let unused = unused.filter(|room| !heads.contains_key(room) && !tried.contains(room)).take(new);
        let choices: Vec<_> = choices.into_iter().map(|(_, room)| room).chain(unused).collect();
        self.dice.choice(choices)
    }
}
