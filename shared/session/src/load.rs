//! What a gateway does as its thread fills: it asks for a longer beat, then lets fewer in, and at last sends some away.

use plaza_cluster::TICK_MS;
use plaza_world::clock::Steady;

/// With a step's own lead, the 350 ms that clients draw behind hide this much.
const BEAT_MS_MAX: i64 = 150;
const BEAT_STEP_MS: i64 = 25;
/// A step shorter costs up to half as much again, so the two are that far apart.
const LENGTHEN_ABOVE: f64 = 0.75;
const SHORTEN_BELOW: f64 = 0.5;
const SHORTEN_AFTER_TICKS: u32 = 8;
/// The rest of the thread is for turning the others away, who try again in waves.
const NEWCOMERS_UP_TO: f64 = 0.7;
const RETURNERS_UP_TO: f64 = 0.78;
const OVERFULL_ABOVE: f64 = 0.95;
const OVERFULL_DOWN_TO: f64 = 0.9;
/// Longer than any burst, such as a storm of joins or the recovery of every room.
const OVERFULL_MS_MAX: i64 = 5_000;
/// With fewer players than this it is not they who fill the thread, and no measure would help.
const FEW: usize = 200;

pub struct Load {
    shortest_ms: i64,
    beat_ms: i64,
    busy: f64,
    easy_ticks: u32,
    /// At the last tick.
    players: usize,
    admitted: usize,
    overfull: Option<Overfull>,
}

struct Overfull {
    since: Steady,
    last_tick: Steady,
}

impl Load {
    pub fn new(shortest_ms: i64) -> Self {
        Self { shortest_ms, beat_ms: shortest_ms, busy: 0.0, easy_ticks: 0, players: 0, admitted: 0, overfull: None }
    }

    /// Due every tick. `busy` is the share of it in which the thread worked.
    pub fn measured(&mut self, busy: f64, players: usize) {
        self.busy += (busy.clamp(0.0, 1.0) - self.busy) / 3.0;
        (self.players, self.admitted) = (players, 0);
        self.easy_ticks = if self.busy < SHORTEN_BELOW || players < FEW { self.easy_ticks + 1 } else { 0 };
        if self.easy_ticks >= SHORTEN_AFTER_TICKS {
            (self.beat_ms, self.easy_ticks) = ((self.beat_ms - BEAT_STEP_MS).max(self.shortest_ms), 0);
        } else if self.busy.min(busy) > LENGTHEN_ABOVE && players >= FEW {
            self.beat_ms = (self.beat_ms + BEAT_STEP_MS).min(self.longest_ms());
        }
    }

    /// How many must go in this tick. A crowd that came in standing still can overfill the thread by setting off.
    pub fn excess(&mut self, busy: f64, now: Steady) -> usize {
        let limit = if self.overfull.is_some() { OVERFULL_DOWN_TO } else { OVERFULL_ABOVE };
        if busy <= limit || self.players <= FEW {
            self.overfull = None;
            return 0;
        }
        let Overfull { since, last_tick } = self.overfull.get_or_insert(Overfull { since: now, last_tick: now });
        // A thread that is far behind ticks late.
        let ticks = ((now - std::mem::replace(last_tick, now)) / TICK_MS).clamp(1, 8) as usize;
        if now - *since < OVERFULL_MS_MAX { 0 } else { (self.players * ticks / 32).min(self.players - FEW) }
    }

    pub fn beat_ms(&self) -> i64 {
        self.beat_ms
    }

    /// The share of the thread that is in use, over about a second.
    pub fn busy(&self) -> f64 {
        self.busy
    }

    /// Whether no newcomer gets in.
    pub fn is_shedding(&self) -> bool {
        self.places(NEWCOMERS_UP_TO) == 0
    }

    /// Counts them in, if there is a place.
    pub fn admit(&mut self, is_returning: bool) -> bool {
        let fits = self.admitted < self.places(if is_returning { RETURNERS_UP_TO } else { NEWCOMERS_UP_TO });
        self.admitted += usize::from(fits);
        fits
    }

    /// How many may come in this tick. It is a part of those who would fit, since their cost shows only later.
    fn places(&self, up_to: f64) -> usize {
        let would_fit = self.players.max(FEW) as f64 * (up_to / self.busy.max(f64::EPSILON) - 1.0);
        let with_a_longer_beat = if self.beat_ms < self.longest_ms() { self.players / 32 } else { 0 };
        ((would_fit / 8.0) as usize).max(with_a_longer_beat).max(FEW.saturating_sub(self.players))
    }

    fn longest_ms(&self) -> i64 {
        BEAT_MS_MAX.max(self.shortest_ms)
    }
}
