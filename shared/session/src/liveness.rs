//! When a socket is probed, and when it is given up.

use plaza_protocol::Goodbye;
use plaza_protocol::limits::{HELLO_WITHIN_MS, PING_WITHIN_MS};
use plaza_world::clock::Steady;

/// Proxies cut sockets that are silent for half a minute.
const PROBE_EVERY_MS: i64 = 20_000;
/// Even a hidden tab has answered a probe by then.
const QUIET_AFTER_MS: i64 = PROBE_EVERY_MS + 5_000;
const SILENCE_MS_MAX: i64 = 75_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    /// Send a WebSocket ping.
    Probe,
    /// Nothing has come for so long that the network has likely gone. It is said once for each silence.
    Quiet,
    Close(Goodbye),
}

pub struct Liveness {
    opened: Steady,
    heard: Steady,
    probed: Steady,
    /// The last `ping`, or the `hello`.
    pinged: Option<Steady>,
    is_quiet: bool,
}

impl Liveness {
    pub fn new(now: Steady) -> Self {
        Self { opened: now, heard: now, probed: now, pinged: None, is_quiet: false }
    }

    /// Any frame at all, such as the browser's own answer to a probe.
    pub fn heard(&mut self, now: Steady) {
        (self.heard, self.is_quiet) = (now, false);
    }

    pub fn pinged(&mut self, now: Steady) {
        self.pinged = Some(now);
    }

    pub fn check(&mut self, now: Steady) -> Verdict {
        match self.pinged {
            None if now - self.opened > HELLO_WITHIN_MS => Verdict::Close(Goodbye::BadHello),
            Some(pinged) if now - pinged > PING_WITHIN_MS || now - self.heard > SILENCE_MS_MAX => {
                Verdict::Close(Goodbye::Timeout)
            }
            _ if now - self.probed >= PROBE_EVERY_MS => {
                self.probed = now;
                Verdict::Probe
            }
            _ if now - self.heard > QUIET_AFTER_MS && !std::mem::replace(&mut self.is_quiet, true) => Verdict::Quiet,
            _ => Verdict::Fine,
        }
    }
}
