//! What a Tiled map means to a town: its walls, its named places, its scenery and the host game's objects.

mod objects;
mod places;
mod scenery;
mod walls;

pub(crate) use objects::host_objects;
pub(crate) use places::{Place, PlaceKind, Places};
pub(crate) use scenery::draw;
pub(crate) use walls::walls;
