//! Holds a store to the expiry that it first gave each walk, by a clock that can't be set.
//!
//! A store counts a walk's life on a wall clock, so setting that clock back would lengthen it.

use plaza_protocol::limits::ECHO_LIFE_MS;
use plaza_world::echoes::Walk;
use std::time::{Duration, Instant};

const LIFE: Duration = Duration::from_millis(ECHO_LIFE_MS as u64);
/// A slow answer, or a replica that takes over, may seem to move an expiry by less than this.
const SLACK: Duration = Duration::from_secs(60);

/// The earliest end that was seen for each walk of the last reading, by its salt.
#[derive(Default)]
pub(crate) struct Lifetimes(Vec<(Vec<u8>, Instant)>);

pub(crate) struct Sorted {
    pub sound: Vec<Walk>,
    /// These have had their time, or would outstay it. The caller deletes them.
    pub overdue: Vec<Walk>,
}

impl Lifetimes {
    /// `stored` has every walk in the store, with the milliseconds that the store says it has left.
    pub fn sort(&mut self, stored: Vec<(Walk, i64)>, now: Instant) -> Sorted {
        let (known, mut sorted) = (std::mem::take(&mut self.0), Sorted { sound: Vec::new(), overdue: Vec::new() });
        for (walk, left_ms) in stored {
            let left = Duration::from_millis(left_ms.max(0) as u64);
            let claimed = now + left.min(LIFE);
            let end = known.iter().find(|(salt, _)| walk.salt == salt).map_or(claimed, |(_, end)| claimed.min(*end));
            self.0.push((walk.salt.to_vec(), end));
            let is_sound = now < end && left <= LIFE && claimed <= end + SLACK;
            if is_sound { &mut sorted.sound } else { &mut sorted.overdue }.push(walk);
        }
        sorted
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plaza_protocol::ServerMs;

    const DAY: i64 = 86_400_000;

    /// Each reading is the time that has really passed, and the time that the store says is left.
    fn is_kept_after(readings: &[(i64, i64)]) -> bool {
        let walk = Walk { path: Vec::new(), hour: ServerMs(0), salt: vec![1].into(), tag: vec![].into() };
        let (mut lifetimes, start) = (Lifetimes::default(), Instant::now());
        readings.iter().all(|&(passed, left)| {
            let now = start + Duration::from_millis(passed as u64);
            lifetimes.sort(vec![(walk.clone(), left)], now).overdue.is_empty()
        })
    }

    #[test]
    fn a_walk_gets_its_whole_life_from_a_sound_clock_or_one_that_is_nudged() {
        assert!(is_kept_after(&[(0, 7 * DAY), (DAY, 6 * DAY + 2_000), (2 * DAY, 5 * DAY), (7 * DAY - 1, 1)]));
    }

    #[test]
    fn e1_no_wrong_clock_lengthens_a_life() {
        assert!(!is_kept_after(&[(0, 15 * DAY)]), "stored by a clock that was ahead");
        assert!(!is_kept_after(&[(0, 7 * DAY), (3 * DAY, 5 * DAY)]), "put right days later");
        assert!(!is_kept_after(&[(0, 7 * DAY), (61_000, 7 * DAY)]), "stopped");
        assert!(!is_kept_after(&[(0, 7 * DAY), (7 * DAY, 1)]), "slow by a hair");
        assert!(!is_kept_after(&[(0, 7 * DAY), (0, 4 * DAY), (0, 6 * DAY)]), "set back after a suspend");
        assert!(!is_kept_after(&[(0, -1)]), "Redis's answer for a key with no expiry");
    }
}
