//! What clients and the server say to each other. It knows nothing of sockets, rooms or clocks.

pub mod drawing;
mod from_client;
pub mod limits;
mod reasons;
#[cfg(test)]
mod swift;
mod to_client;
mod town;
mod townsfolk;
#[cfg(test)]
mod typescript;
mod wire;
mod words;

pub use from_client::{Age, FromClient, Hello, HideList, Private, Signals};
pub use reasons::{Goodbye, Refusal, TokenFault};
pub use to_client::{Collector, Echo, Roster, Step, ToClient, TownTime, Welcome};
pub use town::{
    Bench, Door, Dye, HandleWords, Home, Kind, LabelKind, Labels, Line, MapObject, MapView, PersonLines, Property,
    Sign, SignLine, Slot, TownView, Townsperson, Unlock,
};
pub use townsfolk::{Inside, Quiet, TownEvent, Whereabouts};
pub use wire::{Unreadable, decode, encode, encode_into};
pub use words::{CollectorId, DayPart, Epoch, Facing, LineId, Seat, ServerMs, Tile, step_micros};
