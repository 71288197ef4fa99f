//! How long to wait before the next connection, by the same rule as the TypeScript SDK.

use std::time::Duration;

/// A connection that is lost sooner than this was brief.
const STEADY: Duration = Duration::from_secs(5);
/// A poor network cuts a connection or two short. More in a row is a server that welcomes and drops.
const BRIEF_FORGIVEN: u32 = 2;
const RETRY_SECS_MAX: u32 = 30;

/// Each `chance` is from 0 to 1. It spreads out those who were dropped together.
#[derive(Default)]
pub(crate) struct BackOff {
    failures: u32,
    brief: u32,
}

impl BackOff {
    /// A try has ended with no welcome. The time that it took counts toward the wait.
    pub fn failed(&mut self, took: Duration, chance: f64) -> Duration {
        self.failures += 1;
        delay(self.failures - 1, chance).saturating_sub(took)
    }

    /// A server that seats us and restarts is not failing, however often it does so.
    pub fn dropped(&mut self, lasted: Duration, is_restarting: bool, chance: f64) -> Duration {
        self.brief = if lasted < STEADY && !is_restarting { self.brief + 1 } else { 0 };
        self.failures = 1;
        delay(self.brief.saturating_sub(BRIEF_FORGIVEN), chance)
    }
}

fn delay(attempts: u32, chance: f64) -> Duration {
    let longest = f64::from(2u32.saturating_pow(attempts).min(RETRY_SECS_MAX));
    Duration::from_secs_f64(if attempts == 0 { 0.1 + 0.8 * chance } else { longest * (1.0 + chance) / 2.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    const INSTANT: Duration = Duration::ZERO;

    #[test]
    fn failed_tries_start_within_a_second_and_double_up_to_thirty_less_what_each_took() {
        let waits = |took, chance| {
            let mut back_off = BackOff::default();
            [(); 7].map(|()| back_off.failed(took, chance).as_millis())
        };
        assert_eq!(waits(INSTANT, 0.0), [100, 1_000, 2_000, 4_000, 8_000, 15_000, 15_000]);
        assert_eq!(waits(Duration::from_secs(10), 1.0), [0, 0, 0, 0, 6_000, 20_000, 20_000]);
    }

    #[test]
    fn any_welcome_starts_it_afresh() {
        let mut back_off = BackOff::default();
        (0..9).for_each(|_| _ = back_off.failed(INSTANT, 0.0));
        assert_eq!(
            [back_off.dropped(INSTANT, false, 0.0), back_off.failed(INSTANT, 0.0)].map(|it| it.as_millis()),
            [100, 1_000]
        );
    }

    #[test]
    fn a_server_that_welcomes_and_drops_is_backed_off_from_unless_it_is_restarting() {
        let waits = |lasted, is_restarting| {
            let mut back_off = BackOff::default();
            [(); 5].map(|()| back_off.dropped(lasted, is_restarting, 0.0).as_millis())
        };
        assert_eq!(waits(INSTANT, false), [100, 100, 1_000, 2_000, 4_000]);
        assert_eq!([waits(INSTANT, true), waits(STEADY, false)], [[100; 5]; 2]);
    }
}
