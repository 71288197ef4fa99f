//! Notices work that has stopped, so that the process can leave its rooms and sockets to others.

use crate::{give_up, ticker};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Silence is counted in the watchdog's own ticks, not in time, so a process that was suspended blames nobody.
const TICK: Duration = Duration::from_millis(500);
const UNHEALTHY_AFTER_TICKS: u32 = 8;
const FATAL_AFTER_TICKS: u32 = 16;
const THREAD_BEATS_EVERY_MS: i64 = 500;

/// It judges nothing until it is started.
#[derive(Clone, Default)]
pub struct Watchdog {
    pulses: Arc<Mutex<Vec<Pulse>>>,
    is_stopped: Arc<AtomicBool>,
}

/// Must beat about once a second or more, for good. Dropping it excuses nothing, since a task that dies drops it too.
#[derive(Clone)]
pub struct Pulse {
    name: &'static str,
    silent_ticks: Arc<AtomicU32>,
}

impl Pulse {
    pub fn beat(&self) {
        self.silent_ticks.store(0, Ordering::Relaxed);
    }

    /// Beats for as long as the thread that runs this future gets round to its tasks.
    pub async fn keep_beating(self) {
        let mut ticks = ticker(THREAD_BEATS_EVERY_MS);
        loop {
            ticks.tick().await;
            self.beat();
        }
    }
}

impl Watchdog {
    /// Watches one more piece of work, from now on.
    pub fn pulse(&self, name: &'static str) -> Pulse {
        let pulse = Pulse { name, silent_ticks: Arc::default() };
        self.pulses.lock().unwrap_or_else(PoisonError::into_inner).push(pulse.clone());
        pulse
    }

    /// Starts the watchdog's thread, which ends the process once any pulse has stayed silent.
    pub fn start(&self) {
        let watchdog = self.clone();
        let watch = move || {
            while !watchdog.is_stopped.load(Ordering::Relaxed) {
                if let Some(name) = watchdog.tick() {
                    give_up(&format!("the {name} has stalled"));
                }
                std::thread::sleep(TICK);
            }
        };
        std::thread::Builder::new().name("watchdog".into()).spawn(watch).expect("the system can start a thread");
    }

    /// For when all its work is ended on purpose, and the process goes on.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Names work that has been silent for long enough to fail the health check.
    pub fn stalled(&self) -> Option<&'static str> {
        self.silent_for(UNHEALTHY_AFTER_TICKS)
    }

    fn tick(&self) -> Option<&'static str> {
        for pulse in self.pulses.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            pulse.silent_ticks.fetch_add(1, Ordering::Relaxed);
        }
        self.silent_for(FATAL_AFTER_TICKS)
    }

    fn silent_for(&self, ticks: u32) -> Option<&'static str> {
        let pulses = self.pulses.lock().unwrap_or_else(PoisonError::into_inner);
        pulses.iter().find(|pulse| pulse.silent_ticks.load(Ordering::Relaxed) >= ticks).map(|pulse| pulse.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silent_work_is_unhealthy_and_then_fatal_though_other_work_goes_on() {
        let watchdog = Watchdog::default();
        let healthy = watchdog.pulse("healthy");
        drop(watchdog.pulse("dead"));
        for ticks in 1..=FATAL_AFTER_TICKS {
            healthy.beat();
            assert_eq!(watchdog.tick(), (ticks == FATAL_AFTER_TICKS).then_some("dead"));
            assert_eq!(watchdog.stalled(), (ticks >= UNHEALTHY_AFTER_TICKS).then_some("dead"));
        }
    }

    #[test]
    fn work_that_comes_back_in_time_starts_afresh() {
        let watchdog = Watchdog::default();
        let slow = watchdog.pulse("slow");
        for _ in 0..3 {
            (1..FATAL_AFTER_TICKS).for_each(|_| assert_eq!(watchdog.tick(), None));
            assert_eq!(watchdog.stalled(), Some("slow"));
            slow.beat();
            assert_eq!(watchdog.stalled(), None);
        }
    }
}
