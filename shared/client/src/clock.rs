//! An estimate of the server's clock. All times are milliseconds.

use plaza_protocol::{ServerMs, ToClient};
use std::collections::VecDeque;

const WINDOW_MS: f64 = 10_000.0;
/// The estimate gains or loses at most this share, so that a figure drawn by it never visibly skips.
const SLEW: f64 = 0.05;
const JUMP_MS: f64 = 1_000.0;

/// Follows the reading that was least delayed lately. The trip is not added back, so that a steady delay moves
/// the estimate along with the moves and takes nothing from the presence buffer.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// `(local, offset)`, the best first. One that is older and worse than another can never matter again.
    readings: VecDeque<(f64, f64)>,
    /// The estimate when the last reading came.
    offset: f64,
}

impl Clock {
    /// Takes the reading from any message that has one. A welcome starts over, as another server may have sent it.
    pub fn hear(&mut self, message: &ToClient, local: f64) {
        match message {
            ToClient::Moved { clock, .. } | ToClient::Pong { clock, .. } => self.observe(*clock, local),
            ToClient::Welcome(welcome) => {
                self.readings.clear();
                self.observe(welcome.clock, local);
            }
            _ => {}
        }
    }

    /// `clock` is a message's `clock` field, and `local` any steady clock when it came.
    pub fn observe(&mut self, clock: ServerMs, local: f64) {
        let offset = clock.0 as f64 - local;
        let estimate = self.offset_at(local).unwrap_or(offset);
        while self.readings.back().is_some_and(|(_, older)| *older <= offset) {
            self.readings.pop_back();
        }
        while self.readings.front().is_some_and(|(then, _)| local - then > WINDOW_MS) {
            self.readings.pop_front();
        }
        self.readings.push_back((local, offset));
        let best = self.readings[0].1;
        self.offset = if (best - estimate).abs() > JUMP_MS { best } else { estimate };
    }

    /// `None` before the first reading.
    pub fn at(&self, local: f64) -> Option<f64> {
        Some(local + self.offset_at(local)?)
    }

    fn offset_at(&self, local: f64) -> Option<f64> {
        let ((_, best), (since, _)) = (self.readings.front()?, self.readings.back()?);
        let most = (local - since).max(0.0) * SLEW;
        Some(self.offset + (best - self.offset).clamp(-most, most))
    }
}
