//! What a room remembers for the sake of a report. It is in the snapshot, so it goes wherever the room does.

use crate::{Act, Occupant, Snapshot};
use plaza_protocol::limits::{REPORTABLE_MS, SEATS};
use plaza_protocol::{CollectorId, ServerMs};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const DEEDS_KEPT_MS: i64 = 120_000;
/// What forty collectors can do in that time, at the most that their rates allow.
const DEEDS_MAX: usize = 12_000;
const LEAVERS_MAX: usize = 1_024;
const WITNESSES_MAX: usize = 4 * SEATS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leaver {
    pub at: ServerMs,
    pub id: CollectorId,
    pub acted: bool,
    /// If they were hiding anyone, the digests of those who may report them. Their hides went with their seat.
    pub witnesses: Option<Vec<u64>>,
}

/// The digests of those who had seen a collector when that collector last changed their hides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Witnesses {
    pub(crate) at: ServerMs,
    pub(crate) digests: Vec<u64>,
}

/// It is kept only where the operator has chosen reports that name people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub at: ServerMs,
    pub by: CollectorId,
    pub act: Act,
}

/// Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    leavers: VecDeque<Leaver>,
    deeds: VecDeque<Deed>,
}

impl Recent {
    pub fn deeds_of<'a>(&'a self, id: &'a CollectorId) -> impl Iterator<Item = &'a Deed> {
        self.deeds.iter().filter(move |deed| deed.by == *id)
    }

    pub(crate) fn left(&mut self, mut leaver: Leaver) {
        let earlier = self.leavers.iter().position(|earlier| earlier.id == leaver.id);
        // Coming back with the victim hidden, and leaving again, must not undo the first stay.
        if let Some(earlier) = earlier.and_then(|place| self.leavers.remove(place)) {
            leaver.acted |= earlier.acted;
            leaver.witnesses = earlier.witnesses.zip(leaver.witnesses).map(|(earlier, later)| {
                let new = later.iter().filter(|digest| !earlier.contains(digest));
                earlier.iter().chain(new).copied().take(WITNESSES_MAX).collect()
            });
        }
        if self.leavers.len() >= LEAVERS_MAX {
            // A stream of guests who do nothing must not push out the one who did something.
            self.leavers.remove(self.leavers.iter().position(|leaver| !leaver.acted).unwrap_or(0));
        }
        self.leavers.push_back(leaver);
    }

    pub(crate) fn did(&mut self, deed: Deed) {
        if self.deeds.len() >= DEEDS_MAX {
            self.deeds.pop_front();
        }
        self.deeds.push_back(deed);
    }

    /// When `forget` next has something to do.
    pub(crate) fn next_due(&self) -> Option<ServerMs> {
        let leaver = self.leavers.front().map(|leaver| leaver.at + REPORTABLE_MS);
        leaver.into_iter().chain(self.deeds.front().map(|deed| deed.at + DEEDS_KEPT_MS)).min()
    }

    pub(crate) fn forget(&mut self, now: ServerMs) {
        while self.leavers.pop_front_if(|leaver| now - leaver.at >= REPORTABLE_MS).is_some() {}
        while self.deeds.pop_front_if(|deed| now - deed.at >= DEEDS_KEPT_MS).is_some() {}
    }

    pub(crate) fn shift(&mut self, by_ms: i64) {
        self.leavers.iter_mut().for_each(|leaver| leaver.at = leaver.at + by_ms);
        self.deeds.iter_mut().for_each(|deed| deed.at = deed.at + by_ms);
    }

    /// What this copy of a room and another remember between them.
    pub(crate) fn with(&self, other: &Self) -> Self {
        let mut leavers: Vec<_> = self.leavers.iter().chain(&other.leavers).collect();
        let mut deeds: Vec<_> = self.deeds.iter().chain(&other.deeds).collect();
        leavers.sort_by_key(|leaver| leaver.at);
        deeds.sort_by_key(|deed| deed.at);
        let mut both = Self::default();
        leavers.into_iter().for_each(|leaver| both.left(leaver.clone()));
        for deed in deeds {
            if !both.deeds.iter().rev().take_while(|known| known.at == deed.at).any(|known| known == deed) {
                both.did(deed.clone());
            }
        }
        both
    }
}

impl Snapshot {
    /// Whether `id` has been here lately, as far as the reporter can know.
    ///
    /// Hiding your victim must not stop their report. Yet a report must not find out a child who came in hidden.
    pub fn is_reportable(&self, reporter: &Occupant, id: &CollectorId, now: ServerMs) -> bool {
        let is_here = self.collector(id).is_some_and(|(_, who)| who.was_seen_by(reporter, now));
        let saw = |leaver: &Leaver| leaver.witnesses.as_ref().is_none_or(|all| all.contains(&reporter.persona.digest));
        *id != reporter.persona.id && (is_here || self.recent.leavers.iter().any(|who| who.id == *id && saw(who)))
    }

    pub(crate) fn witnesses(&self, who: &Occupant, now: ServerMs) -> Witnesses {
        let witnesses = self.seats.values().filter(|other| who.was_seen_by(other, now));
        Witnesses { at: now, digests: witnesses.map(|other| other.persona.digest).collect() }
    }
}

impl Occupant {
    fn was_seen_by(&self, other: &Self, now: ServerMs) -> bool {
        let Witnesses { at, digests } = &self.witnesses;
        !self.hides(other) || (now - *at < REPORTABLE_MS && digests.contains(&other.persona.digest))
    }
}
