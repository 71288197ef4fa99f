//! Being told to stop.

use crate::Fault;
use tokio::signal::unix::{Signal, SignalKind, signal};

/// It may outlive the runtime in which it was made, and misses no signal that comes between two runtimes.
pub struct StopSignals([Signal; 2]);

impl StopSignals {
    pub fn listen() -> Result<Self, Fault> {
        let listen_for = |kind| signal(kind).map_err(|error| format!("cannot listen for signals: {error}"));
        Ok(Self([listen_for(SignalKind::terminate())?, listen_for(SignalKind::interrupt())?]))
    }

    pub async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}
