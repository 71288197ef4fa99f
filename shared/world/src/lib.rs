//! The rules of a room and of a collector's stay in it. Time and randomness come in as arguments.

mod beat;
pub mod echoes;
mod keys;
pub mod liveness;
pub mod manners;
pub mod moderation;
mod modes;
mod room;
mod seating;
mod snapshot;
pub mod townsfolk;
pub mod visits;
mod walking;

pub use beat::{Audience, Beat};
pub use keys::{Key, KeyRing, KeyTooShort};
pub use modes::Mode;
pub use room::{Input, Intent, Room, Setting};
pub use seating::{Denied, Newcomer};
pub use snapshot::{Change, GatewayId, Occupant, SessionId, Snapshot, Stance};
