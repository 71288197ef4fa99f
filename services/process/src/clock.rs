//! The process's clocks.

use plaza_protocol::ServerMs;
use plaza_world::clock::{Now, Steady};
use std::time::{Duration, Instant, SystemTime};
use tokio::time::{Interval, MissedTickBehavior};

#[derive(Clone)]
pub struct Clock {
    born: Instant,
    preview_ms: i64,
}

impl Clock {
    /// With `start_at`, the town is previewed at that time.
    pub fn new(start_at: Option<ServerMs>) -> Self {
        let clock = Self { born: Instant::now(), preview_ms: 0 };
        Self { preview_ms: start_at.map_or(0, |start| start - clock.real()), ..clock }
    }

    pub fn now(&self) -> Now {
        Now { steady: self.steady(), wall: self.wall() }
    }

    pub fn steady(&self) -> Steady {
        Steady(self.born.elapsed().as_millis() as i64)
    }

    /// The town's time of day. It goes wherever the system's clock does, back too.
    pub fn wall(&self) -> ServerMs {
        self.real() + self.preview_ms
    }

    /// The time for what outlives the process, which a preview must not shift.
    pub fn real(&self) -> ServerMs {
        ServerMs(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64)
    }

    /// How far `wall` is ahead of `real`.
    pub fn preview_ms(&self) -> i64 {
        self.preview_ms
    }

    pub fn until(&self, instant: Steady) -> Duration {
        Duration::from_millis((instant - self.steady()).max(0) as u64)
    }
}

/// Ticks that were missed stay missed, so that counting ticks counts only the time in which this process ran.
pub fn ticker(every_ms: i64) -> Interval {
    let mut ticker = tokio::time::interval(Duration::from_millis(every_ms as u64));
    ticker.set_missed_tick_behavior(MissedTickBehavior::Delay);
    ticker
}
