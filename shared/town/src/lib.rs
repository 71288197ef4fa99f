//! A town: its maps, its townspeople and their routines, its line book, and the reading and checking of its files.
//!
//! Only `disk` does any I/O, and nothing here reads a clock.

mod atlas;
mod book;
mod disk;
mod faults;
mod files;
mod grid;
mod images;
mod life;
pub mod limits;
mod load;
mod map;
mod names;
mod occasions;
mod plan;
mod routes;
mod routine;
#[cfg(test)]
mod tests;
mod tiled;
mod town;
mod wardrobe;
mod ways;
mod zone;

pub use atlas::{Atlas, MapId, Spot};
pub use disk::{open_map, write_town};
pub use faults::{Fault, Faults};
pub use files::{Files, Unread};
pub use grid::Grid;
pub use life::{events, outlook, place};
pub use load::{bare_files, built_in_files, is_language_tag, load_map};
pub use occasions::OccasionSet;
pub use plan::{Plan, Sighting};
pub use routine::{RoutinePoint, Slip, parse_routine};
pub use town::Town;
pub use zone::{BadZone, TZDB_VERSION, Zone, Zones};

/// The townspeople's seed unless an operator gives another.
pub const DEFAULT_SEED: u64 = 1;
