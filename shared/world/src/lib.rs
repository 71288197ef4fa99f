//! The rules of a room and of a collector's stay in it. Time and randomness come in as arguments.

mod beat;
pub mod clock;
mod doors;
pub mod echoes;
mod keys;
pub mod moderation;
mod modes;
pub mod recent;
mod room;
mod seating;
mod sight;
mod snapshot;
pub mod townsfolk;
pub mod visits;
mod walking;
pub mod wording;

pub use beat::{Act, Beat, Event, Portrait, Target, Told};
pub use doors::Interior;
pub use keys::{Key, KeyRing, KeyTooShort};
pub use modes::Mode;
pub use room::{Input, Intent, Parting, Room, Setting};
pub use seating::{Denied, Newcomer, SECRETS_MAX};
pub use sight::{Hides, Seats};
pub use snapshot::{Change, GatewayId, Occupant, Persona, SessionId, Snapshot, Stance};
pub use wording::Outfit;
