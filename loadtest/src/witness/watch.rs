//! What one bot has heard of one seat's moves.

use crate::ledger::{Move, SharedTrail, Trail, lock};
use crate::tally::Counts;
use plaza_protocol::{Collector, CollectorId, ServerMs, Tile};

pub struct Watch {
    pub id: CollectorId,
    /// A stranger has none.
    pub trail: Option<SharedTrail>,
    pub tile: Tile,
    pub stamp: ServerMs,
    place: Place,
}

/// How far along the trail we are.
#[derive(Default)]
struct Place {
    next: u64,
    /// Moves from here on were made after the server last vouched for our view, so each must reach us.
    owed_from: u64,
    /// False until a move shows where on the trail a welcome or a roster has put us.
    known: bool,
    /// Bit `k` is set while move `next - 1 - k` is missing.
    missing: u64,
}

pub enum Heard {
    Stranger,
    /// For the first time.
    Delivered(Move),
    Amiss,
}

impl Watch {
    pub fn new(collector: &Collector, trail: Option<SharedTrail>) -> Self {
        let end = trail.as_ref().map_or(0, |trail| lock(trail).end());
        let place = Place { next: end, owed_from: end, ..Place::default() };
        Self { id: collector.id.clone(), trail, tile: collector.tile(), stamp: ServerMs(i64::MIN), place }
    }

    /// For one who was seen before their own bot knew of this room.
    pub fn follow(&mut self, trail: SharedTrail) {
        let came_at = lock(&trail).came_at;
        (self.place.next, self.place.owed_from, self.trail) = (came_at, came_at, Some(trail));
    }

    pub fn seen_to(&self) -> u64 {
        self.place.next
    }

    /// A welcome or a roster has owned up to whatever we haven't had so far.
    pub fn start_afresh(&mut self, tile: Tile) {
        self.tile = tile;
        self.place.known = false;
        self.place.owed_from = self.trail.as_ref().map_or(0, |trail| lock(trail).end());
    }

    pub fn hear(&mut self, to: Tile, at: ServerMs, counts: &mut Counts) -> Heard {
        let from = std::mem::replace(&mut self.tile, to);
        let Some(trail) = &self.trail else { return Heard::Stranger };
        let (mut trail, place) = (lock(trail), &mut self.place);
        let Some((n, made)) = trail.identify(place.known.then_some(place.next), from, to, at) else {
            counts.deliveries_invented += 1;
            return Heard::Amiss;
        };
        if n < place.next && place.known {
            let bit = u32::try_from(place.next - 1 - n).ok().and_then(|k| 1u64.checked_shl(k)).unwrap_or(0);
            if place.missing & bit == 0 {
                counts.deliveries_repeated += 1;
                return Heard::Amiss;
            }
            place.missing &= !bit;
            counts.deliveries_reordered += 1;
        } else {
            place.pass_to(n, &trail, counts);
            (place.next, place.known, place.missing) = (n + 1, true, place.missing << 1);
        }
        Heard::Delivered(made)
    }

    /// Whether a move that is owed to us is still to come.
    pub fn is_waiting(&self) -> bool {
        self.trail
            .as_deref()
            .map(lock)
            .is_some_and(|trail| (self.place.first_owed()..trail.end()).any(|n| trail.is_owed(n)))
    }

    /// Counts what never came of the moves before `end`.
    pub fn settle(&mut self, end: u64, counts: &mut Counts) {
        if let Some(trail) = &self.trail {
            self.place.pass_to(end, &lock(trail), counts);
        }
    }
}

impl Place {
    fn first_owed(&self) -> u64 {
        if self.known { self.next } else { self.owed_from }
    }

    fn pass_to(&mut self, end: u64, trail: &Trail, counts: &mut Counts) {
        for n in self.next..end {
            let lost = (self.known || n >= self.owed_from) && trail.is_owed(n);
            counts.deliveries_skipped += u64::from(lost);
            counts.deliveries_missed += u64::from(!lost && trail.was_seen(n));
            self.missing = self.missing << 1 | u64::from(lost);
        }
        self.next = self.next.max(end);
    }
}
