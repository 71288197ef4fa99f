//! What a Tiled map means to a town: its walls, its named places and its scenery.

mod places;
mod scenery;
mod walls;

pub(crate) use places::{Place, PlaceKind, Places};
pub(crate) use scenery::draw;
pub(crate) use walls::walls;
