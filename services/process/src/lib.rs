//! What every server process has, whatever its role: a clock, a log, metrics, a watchdog and HTTP servers.

mod accept;
pub mod admin;
mod clock;
mod connection;
pub mod http;
pub mod logs;
mod metrics;
pub mod rounds;
mod status;
mod vital;
mod watchdog;

pub use accept::{Place, accept};
pub use clock::{Clock, ticker};
pub use metrics::{ActorCount, Metrics};
pub use status::{NodeStatus, RoomStatus, Status, ZoneStatus};
pub use vital::{give_up, spawn_vital};
pub use watchdog::{Pulse, Watchdog};

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
