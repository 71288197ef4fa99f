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

/// The classes of object that mean something to a town. In format 1, benches and signs are the host game's.
fn classes(map: &crate::tiled::Map) -> &'static [&'static str] {
    &["arrival", "door", "post", "light", "bench", "sign"][..if map.is_format_1 { 4 } else { 6 }]
}
