//! What clients and the server say to each other. It knows nothing of sockets, rooms or clocks.

pub mod drawing;
mod from_client;
pub mod limits;
mod reasons;
mod to_client;
mod town;
#[cfg(test)]
mod typescript;
mod wire;
mod words;

pub use from_client::{Age, FromClient, Hello, HideList, Private, Signals};
pub use reasons::{Goodbye, Refusal, TokenFault};
pub use to_client::{Collector, Echo, Roster, Step, ToClient, TownTime, Welcome};
pub use town::{
    Door, Dye, HandleWords, Kind, Line, MapObject, PersonLines, Property, Quiet, Slot, TownEvent, TownView,
    Townsperson, Unlock, Whereabouts,
};
pub use wire::{Unreadable, decode, encode, encode_into};
pub use words::{CollectorId, DayPart, Epoch, Facing, LineId, Seat, ServerMs, Tile, step_micros};
