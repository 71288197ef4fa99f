//! How gateways and nodes share rooms, as state machines with no I/O.
//!
//! Each machine is told what happened and the time, and queues effects for its driver to carry out. The real
//! services and the simulation drive the same code.

pub mod gateway;
pub mod handshake;
pub mod link;
mod names;
pub mod node;

pub use names::{NodeName, Pool, RoomKey, RoomName, owner};

/// How often each machine must be ticked.
pub const TICK_MS: i64 = 250;
/// A link is dead after this many silent ticks. Ticks, not time, so that a process that was paused blames nobody.
const SILENT_TICKS_MAX: u32 = 12;
