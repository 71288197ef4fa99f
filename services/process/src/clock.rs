//! The server's clock.

use plaza_protocol::ServerMs;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant, SystemTime};
use tokio::time::{Interval, MissedTickBehavior};

/// Follows the wall clock forwards, as after a suspend, but never back.
#[derive(Clone)]
pub struct Clock {
    born: Instant,
    /// The wall clock at `born`, in microseconds, as well as it is known.
    origin: Arc<AtomicI64>,
    /// How far a preview is from the real time.
    shift_ms: i64,
}

impl Clock {
    pub fn new(start_at: Option<ServerMs>) -> Self {
        let clock = Self { born: Instant::now(), origin: Arc::new(AtomicI64::new(0)), shift_ms: 0 };
        Self { shift_ms: start_at.map_or(0, |start| start - clock.now()), ..clock }
    }

    pub fn now(&self) -> ServerMs {
        let wall = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64;
        let elapsed = self.born.elapsed().as_micros() as i64;
        let mut origin = self.origin.load(Ordering::Relaxed);
        if wall - elapsed > origin {
            origin = self.origin.fetch_max(wall - elapsed, Ordering::Relaxed).max(wall - elapsed);
        }
        ServerMs((origin + elapsed) / 1000 + self.shift_ms)
    }

    /// The time for what outlives the process, which a preview must not shift.
    pub fn real(&self) -> ServerMs {
        self.now() - self.shift_ms
    }

    pub fn until(&self, instant: ServerMs) -> Duration {
        Duration::from_millis((instant - self.now()).max(0) as u64)
    }
}

/// Ticks that were missed stay missed, so that counting ticks counts only the time in which this process ran.
pub fn ticker(every_ms: i64) -> Interval {
    let mut ticker = tokio::time::interval(Duration::from_millis(every_ms as u64));
    ticker.set_missed_tick_behavior(MissedTickBehavior::Delay);
    ticker
}
