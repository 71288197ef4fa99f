//! Thin rooms coming together. The checkers of steps and of company go on across a merge.

use crate::checkers::Promise;
use crate::sim::Sim;
use crate::views::View;
use plaza_cluster::RoomKey;
use plaza_protocol::Roster;

/// In calm weather, everybody has had their roster by then.
const MERGE_MS_MAX: i64 = 2_000;

impl Sim {
    pub fn note_merge(&mut self, room: RoomKey, into: RoomKey) {
        self.count("merges");
        self.ledger.merges.push((room, into, self.now));
    }

    /// Whether the one has merged into the other, since about that time.
    pub fn leads_to(&self, room: RoomKey, other: RoomKey, since: i64) -> bool {
        let mut merges = self.ledger.merges.iter().filter(|(from, _, at)| *from == room && *at >= since - MERGE_MS_MAX);
        merges.any(|(_, into, at)| *into == other || self.leads_to(*into, other, *at))
    }

    /// Says whether a merge explains this roster. If so, the collector must be able to walk on as they were.
    pub fn check_merge(&mut self, who: usize, view: &View, roster: &Roster) -> bool {
        let (room, is_calm) = (self.room_key(who, &roster.room), self.is_seamless(view.room));
        let since = if is_calm { self.now } else { 0 };
        let is_joined = |(_, into, at): &(_, RoomKey, i64)| *into == room && *at >= since - MERGE_MS_MAX;
        let is_merge =
            self.leads_to(view.room, room, since) || (room == view.room && self.ledger.merges.iter().any(is_joined));
        let is_unmoved = roster.epoch == view.epoch;
        self.require(!is_merge || !is_calm || is_unmoved, Promise::ThinRoomsMerge, || format!("a merge moved {who}"));
        is_merge
    }
}
