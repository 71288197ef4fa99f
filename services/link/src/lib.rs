//! What gateways and nodes share: the link, the clock, and their reports on themselves.

mod clock;
mod pipe;
mod status;
mod vitals;

pub use clock::{Clock, ticker};
pub use pipe::{Link, LinkError, Pipe, Sender};
pub use status::{NodeStatus, RoomStatus, Status, ZoneStatus};
pub use vitals::{Alive, Vitals};

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
