//! Where Tiled puts a tile's picture within a cell or an object.

use super::cells::{FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN};
use super::shape::Point;
use super::tileset::Tileset;

/// In pixels from the top left corner of the room that the picture is given.
pub(crate) struct Fit {
    pub corner: Point,
    pub size: Point,
    /// The tileset's drawing offset, which is scaled with the picture. `corner` includes it.
    pub offset: Point,
    picture: Point,
    flips: u32,
}

impl Fit {
    /// `picture` is the tile's own size.
    pub fn new(tileset: &Tileset, picture: Point, room: Point, flips: u32) -> Self {
        let picture = (picture.0.max(1.0), picture.1.max(1.0));
        let (across, down) = (room.0 / picture.0, room.1 / picture.1);
        let scale = if tileset.keeps_aspect { (across.min(down), across.min(down)) } else { (across, down) };
        let offset = (f64::from(tileset.offset.0) * scale.0, f64::from(tileset.offset.1) * scale.1);
        let (mut size, mut centre) = ((picture.0 * scale.0, picture.1 * scale.1), (room.0 / 2.0, room.1 / 2.0));
        if flips & FLIP_DIAGONAL != 0 {
            // The room turns with the picture, and keeps its bottom left corner.
            (size, centre) = ((size.1, size.0), (room.1 / 2.0, room.1 - room.0 / 2.0));
        }
        let corner = (centre.0 - size.0 / 2.0 + offset.0, centre.1 - size.1 / 2.0 + offset.1);
        Self { corner, size, offset, picture, flips }
    }

    /// Where a pixel of the picture lands.
    pub fn place(&self, (x, y): Point) -> Point {
        let (across, down) = (x / self.picture.0, y / self.picture.1);
        let (across, down) = if self.flips & FLIP_DIAGONAL == 0 { (across, down) } else { (down, across) };
        let flipped = |share: f64, flip: u32| if self.flips & flip == 0 { share } else { 1.0 - share };
        let (across, down) = (flipped(across, FLIP_ACROSS), flipped(down, FLIP_DOWN));
        (self.corner.0 + across * self.size.0, self.corner.1 + down * self.size.1)
    }
}
