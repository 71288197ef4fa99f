//! A line on standard error that says how the test is going.

use crate::report::{Moment, grouped};
use std::io::{IsTerminal, stderr};

/// In a log, a line every so many seconds is plenty.
const LOGGED_EVERY: usize = 5;

pub struct Progress {
    terminal: bool,
    shown: usize,
}

impl Progress {
    pub fn new() -> Self {
        Self { terminal: stderr().is_terminal(), shown: 0 }
    }

    pub fn filling(&mut self, seated: usize, of: usize) {
        if self.terminal {
            eprint!("\r\x1b[Kfilling  {} of {} seated", grouped(seated as u64), grouped(of as u64));
        }
    }

    pub fn show(&mut self, moment: &Moment, of_secs: f64, lost: u64) {
        let line = format!(
            "{:>3.0}/{of_secs:.0} s  {} seated  {} deliveries/s  p99 {:.0} ms  lost {}  busy {:.0}%",
            moment.secs,
            grouped(moment.seated as u64),
            grouped(moment.deliveries_per_second as u64),
            moment.p99_ms,
            grouped(lost),
            moment.generator_busy_percent,
        );
        self.shown += 1;
        if self.terminal {
            eprint!("\r\x1b[K{line}");
        } else if self.shown.is_multiple_of(LOGGED_EVERY) {
            eprintln!("{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.terminal {
            eprint!("\r\x1b[K");
        }
    }
}
