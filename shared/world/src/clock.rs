//! The two times that a process has, and the one that a room makes of them.

use plaza_protocol::ServerMs;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// Past this a room's clock is wrong, and is put right in one step. Nodes may differ by 1.5 s with no step.
pub const STEP_PAST_MS: i64 = 2_000;
/// A smaller gap closes by a millisecond in so many, which is too slow to upset a client's estimate.
const SLEW_EVERY_MS: i64 = 200;

/// Milliseconds on one process's monotonic clock. Every pace, hold and deadline is measured on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Steady(pub i64);

impl Add<i64> for Steady {
    type Output = Self;
    fn add(self, ms: i64) -> Self {
        Self(self.0.saturating_add(ms))
    }
}

impl Sub for Steady {
    type Output = i64;
    fn sub(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Now {
    pub steady: Steady,
    /// The time of day. It may step either way, by any amount, at any moment.
    pub wall: ServerMs,
}

/// One reading of some clock, from which its later ones follow at the steady clock's pace.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub time: ServerMs,
    pub taken: Steady,
}

impl Reading {
    pub fn at(self, now: Steady) -> ServerMs {
        self.time + (now - self.taken)
    }
}

/// Runs at the steady clock's pace, and keeps close to the wall clock.
pub struct RoomClock(Reading);

impl RoomClock {
    pub fn new(time: ServerMs, now: Steady) -> Self {
        Self(Reading { time, taken: now })
    }

    pub fn at(&self, now: Steady) -> ServerMs {
        self.0.at(now)
    }

    /// When it will show `time`.
    pub fn when(&self, time: ServerMs) -> Steady {
        self.0.taken + (time - self.0.time)
    }

    /// Moves towards the wall clock. If that takes a step, it gives the step's size.
    pub fn follow(&mut self, now: Now) -> Option<i64> {
        let gap = now.wall - self.at(now.steady);
        if gap.abs() > STEP_PAST_MS {
            *self = Self::new(now.wall, now.steady);
            return Some(gap);
        }
        let slew = (now.steady - self.0.taken).max(0) / SLEW_EVERY_MS;
        let taken = self.0.taken + slew * SLEW_EVERY_MS;
        *self = Self::new(self.at(taken) + gap.clamp(-slew, slew), taken);
        None
    }
}
