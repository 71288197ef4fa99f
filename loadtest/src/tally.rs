//! What a crowd saw, in numbers.

use hdrhistogram::Histogram;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

const EXAMPLES_MAX: usize = 12;
const REASONS_MAX: usize = 32;
const TIMING_MICROS_MAX: u64 = 600_000_000;

macro_rules! counts {
    ($($(#[$note:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
        #[non_exhaustive]
        pub struct Counts {
            $($(#[$note])* pub $name: u64,)*
        }

        impl Counts {
            fn add(&mut self, more: &Self) {
                $(self.$name += more.$name;)*
            }
        }
    };
}

counts! {
    moves_sent,
    /// One move reaching one other bot.
    deliveries,
    /// Passed over without a word. Some may still turn up, out of order: see [`Counts::deliveries_lost`].
    #[serde(skip)]
    deliveries_skipped,
    /// Never made, but a `roster` or a resume owned up to the gap.
    deliveries_missed,
    deliveries_repeated,
    deliveries_reordered,
    /// Moves in a bot's name that it never made.
    deliveries_invented,
    stamps_backwards,
    /// Of the frames in which a figure was, or should have been, on the move.
    frames,
    starved_frames,
    backwards_frames,
    joins,
    joins_failed,
    /// By anyone but the bot itself.
    sockets_closed,
    reconnects,
    /// Times that a bot came back to another room, seat or tile, or was moved to another room.
    seats_lost,
    /// Times that a bot saw another leave who hadn't meant to.
    seen_leaving,
    rosters,
    corrections,
    refusals,
    /// Times that a bot saw over 40 in its room.
    rooms_overfull,
    /// Times that a bot saw one id in two seats.
    ids_doubled,
    bytes_received,
    /// The rest are known at the end. Bots who never got a seat, or had lost theirs.
    unseated,
    rooms_used,
    /// Rooms whose bots differ on who is there, or on where.
    rooms_disagreeing,
}

impl Counts {
    /// Deliveries that never came, with nothing to own up to it.
    pub fn deliveries_lost(&self) -> u64 {
        self.deliveries_skipped.saturating_sub(self.deliveries_reordered)
    }

    /// What must not happen, even while servers die. Only those that did.
    pub fn faults(&self) -> Vec<(u64, &'static str)> {
        let all = [
            (self.deliveries_lost(), "deliveries lost"),
            (self.deliveries_repeated, "deliveries repeated"),
            (self.deliveries_reordered, "deliveries out of order"),
            (self.deliveries_invented, "deliveries of moves that nobody made"),
            (self.stamps_backwards, "stamps that went back"),
            (self.backwards_frames, "backwards frames"),
            (self.rooms_overfull, "sightings of a room with over 40"),
            (self.ids_doubled, "sightings of one collector in two seats"),
            (self.unseated, "collectors without a seat"),
            (self.rooms_disagreeing, "rooms whose collectors disagree"),
        ];
        all.into_iter().filter(|(count, _)| *count > 0).collect()
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    pub counts: Counts,
    /// From when a move was due until another bot had it.
    pub latency: Timings,
    /// From a bot's first try until its welcome.
    pub join: Timings,
    /// From a noticed drop until the next welcome.
    pub reconnect: Timings,
    /// How late the generator itself sent moves.
    pub lateness: Timings,
    /// The longest that a walking bot heard of no move at all, its own included.
    pub longest_gap: Duration,
    /// Why sockets closed, tries failed and messages were refused.
    pub reasons: BTreeMap<String, u64>,
    /// The first few faults, in words.
    pub examples: Vec<String>,
}

impl Tally {
    pub(crate) fn add(&mut self, more: &Self) {
        self.counts.add(&more.counts);
        self.latency.add(&more.latency);
        self.join.add(&more.join);
        self.reconnect.add(&more.reconnect);
        self.lateness.add(&more.lateness);
        self.longest_gap = self.longest_gap.max(more.longest_gap);
        more.reasons.iter().for_each(|(reason, times)| self.reason(reason.clone(), *times));
        more.examples.iter().for_each(|example| self.example(|| example.clone()));
    }

    pub(crate) fn reason(&mut self, reason: String, times: u64) {
        let fits = self.reasons.len() < REASONS_MAX || self.reasons.contains_key(&reason);
        *self.reasons.entry(if fits { reason } else { "other".into() }).or_default() += times;
    }

    pub(crate) fn example(&mut self, words: impl FnOnce() -> String) {
        if self.examples.len() < EXAMPLES_MAX {
            let words = words();
            // A whole room often sees the same thing.
            if !self.examples.contains(&words) {
                self.examples.push(words);
            }
        }
    }
}

/// Durations, kept to within 1%.
#[derive(Clone)]
pub struct Timings(Histogram<u64>);

/// In milliseconds. All zero where nothing was timed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    pub p50: f64,
    pub p90: f64,
    pub p99: f64,
    pub p999: f64,
    pub max: f64,
}

impl Timings {
    pub fn spread(&self) -> Spread {
        let ms = |share| (self.0.value_at_quantile(share) as f64 / 10.0).round() / 100.0;
        Spread { p50: ms(0.5), p90: ms(0.9), p99: ms(0.99), p999: ms(0.999), max: ms(1.0) }
    }

    pub(crate) fn record(&mut self, took: Duration) {
        self.0.saturating_record(took.as_micros() as u64);
    }

    fn add(&mut self, more: &Self) {
        self.0.add(&more.0).expect("all have the same bounds");
    }
}

impl Default for Timings {
    fn default() -> Self {
        Self(Histogram::new_with_max(TIMING_MICROS_MAX, 2).expect("the bounds are sound"))
    }
}

impl fmt::Debug for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.spread())
    }
}
