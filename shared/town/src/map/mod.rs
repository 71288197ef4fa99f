//! What a Tiled map means to a town: its walls, its named places, its scenery and the host game's objects.

mod cover;
mod fixtures;
mod hints;
mod idle;
mod lights;
mod objects;
mod pictures;
mod places;
mod scenery;
mod walls;

pub(crate) use fixtures::{benches, signs_on};
pub(crate) use objects::host_objects;
pub(crate) use places::{Place, PlaceKind, Places, Start};
pub(crate) use scenery::draw;
pub(crate) use walls::walls;

/// The classes of object that mean something to a town.
const CLASSES: [&str; 6] = ["arrival", "door", "post", "light", "bench", "sign"];
