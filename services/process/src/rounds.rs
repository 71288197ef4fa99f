//! The thread that a server runs on.
//!
//! Waking for each message costs more than handling it, since every cache is cold by then. So a thread that serves a
//! crowd works in rounds, and takes what has gathered in between. An idle thread never naps, and nor does a full one.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Work and the nap after it take no longer than this together. Moves wait for their room's beat anyway.
const ROUND: Duration = Duration::from_millis(15);
/// A nap is this many times as long as the work before it, so that a lone exchange is hardly held up.
const NAP_FACTOR: u32 = 10;
/// A shorter one would gather nothing.
const NAP_MIN: Duration = Duration::from_micros(500);
/// With fewer collectors naps save next to nothing, and they slow a chain of calls, such as the first reading of the records.
const CROWD: usize = 100;

thread_local! {
    static WORKING_SINCE: Cell<Instant> = Cell::new(Instant::now());
    static SERVING: Cell<usize> = Cell::default();
}

/// Roles that share a thread serve the same collectors, so the latest count stands for all of them.
pub fn set_serving(collectors: usize) {
    SERVING.set(collectors);
}

pub fn system() -> actix::SystemRunner {
    SERVING.take();
    let nap = || nap_after(WORKING_SINCE.get().elapsed(), SERVING.get()).into_iter().for_each(std::thread::sleep);
    actix::System::with_tokio_rt(|| {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_all().on_thread_park(nap).on_thread_unpark(|| WORKING_SINCE.set(Instant::now()));
        builder.build().expect("the system can give a thread its timers and sockets")
    })
}

fn nap_after(worked: Duration, collectors: usize) -> Option<Duration> {
    let nap = (worked * NAP_FACTOR).min(ROUND.saturating_sub(worked));
    (collectors >= CROWD && nap >= NAP_MIN).then_some(nap)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nap_us(worked_us: u64, collectors: usize) -> Option<u128> {
        nap_after(Duration::from_micros(worked_us), collectors).map(|nap| nap.as_micros())
    }

    #[test]
    fn only_a_thread_with_a_crowd_naps() {
        assert_eq!(nap_us(1_000, 0), None);
        assert_eq!(nap_us(1_000, 99), None);
        assert_eq!(nap_us(1_000, 100), Some(10_000));
    }

    #[test]
    fn a_nap_ends_with_the_round_and_neither_an_idle_thread_nor_a_full_one_takes_any() {
        assert_eq!(nap_us(6_000, 2_000), Some(9_000));
        assert_eq!(nap_us(20, 2_000), None);
        assert_eq!(nap_us(16_000, 2_000), None);
    }
}
