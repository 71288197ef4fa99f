//! What every server process has, whatever its role: a clock, metrics, a watchdog and HTTP servers.

mod accept;
pub mod admin;
mod clock;
pub mod http;
mod metrics;
mod status;
mod watchdog;

pub use accept::accept;
pub use clock::{Clock, ticker};
pub use metrics::{ActorCount, Metrics};
pub use status::{NodeStatus, RoomStatus, Status, ZoneStatus};
pub use watchdog::{Pulse, Watchdog};

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
