//! Maps as Tiled saves them, in one model. It opens no image.

mod cells;
mod fit;
mod json;
mod layer;
mod node;
mod object;
mod properties;
mod shape;
mod style;
mod tileset;
mod xml;

pub(crate) use cells::{Chunk, FLIPS};
pub(crate) use fit::Fit;
pub(crate) use layer::{Backdrop, Content, Layer};
pub(crate) use node::Node;
pub(crate) use object::Object;
pub(crate) use shape::{Point, Shape};
pub(crate) use tileset::{TileRef, Tileset};

use crate::faults::{At, Report};
use crate::files::Source;
use crate::limits::MAP_SIDE_MAX;
use crate::names::{colour, quote};
use layer::LayerReader;
use plaza_protocol::Tile;
use plaza_protocol::drawing::CellOrder;
use tileset::{Numbering, Tilesets};

#[derive(Debug)]
pub(crate) struct Map {
    pub at: At,
    pub width: usize,
    pub height: usize,
    pub tile_size: (u32, u32),
    /// Which of Tiled's tiles is the town's (0, 0). Only an infinite map's differs.
    pub origin: Tile,
    pub background: Option<String>,
    /// None for Tiled's default.
    pub cell_order: Option<CellOrder>,
    /// Its walls and places must stay where the first release put them.
    pub is_format_1: bool,
    /// Back to front.
    pub layers: Vec<Layer>,
    pub tilesets: Tilesets,
    numbering: Numbering,
}

impl Map {
    pub fn read(source: &Source, path: &str, wanted_at: &At) -> Option<Self> {
        let (root, report) = (Node::read(source, path, wanted_at)?, source.report);
        let at = root.at.clone();
        if root.tag != "map" {
            return report.refuse(&at, "this is not a Tiled map", "name a map that Tiled saved as TMX or JSON");
        }
        if let Some(other) = root.text("orientation").filter(|orientation| *orientation != "orthogonal") {
            let problem = format!("the map's orientation is {}, and a town is a grid of squares", quote(other));
            report.fault(&at, problem, "in Tiled, set Map > Map Properties > Orientation to Orthogonal");
        }
        let tile_size = (root.size("tilewidth", report)?, root.size("tileheight", report)?);
        let size = match root.flag("infinite") {
            Some(true) => None,
            _ => Some(within_limit((root.size("width", report)?, root.size("height", report)?), &at, report)?),
        };
        let mut tilesets = Tilesets::default();
        let numbering = tilesets.add(source, &root);
        let layers = LayerReader::read(source, &root, size, &mut tilesets, &numbering)?;
        let (origin, (width, height)) = match size {
            Some(size) => (Tile::default(), size),
            None => crop(&layers, &at, report)?,
        };
        let (width, height) = (width as usize, height as usize);
        let background = root.text("backgroundcolor").and_then(colour);
        if root.text("backgroundcolor").and_then(style::argb).is_some_and(|[alpha, ..]| alpha < 255) {
            report.warn(&at, "the map's background colour is drawn solid", "set its alpha to 255, or unset it");
        }
        let cell_order = match root.text("renderorder") {
            Some("right-up") => Some(CellOrder::RightUp),
            Some("left-down") => Some(CellOrder::LeftDown),
            Some("left-up") => Some(CellOrder::LeftUp),
            _ => None,
        };
        let is_format_1 = source.is_format_1.get();
        let map = Self {
            at,
            width,
            height,
            tile_size,
            origin,
            background,
            cell_order,
            is_format_1,
            layers,
            tilesets,
            numbering,
        };
        map.warn_of_tiles_outside(report);
        Some(map)
    }

    /// The tile that a cell shows, if any tileset has its number.
    pub fn tile_in(&self, cell: u32) -> Option<TileRef> {
        tileset::find(&self.numbering, cells::gid_of(cell))
    }

    /// Whether a cell's tile is from a tileset that could not be read, which has been reported.
    pub fn is_unread(&self, cell: u32) -> bool {
        self.numbering.range(..=cells::gid_of(cell)).next_back().is_some_and(|(_, tileset)| tileset.is_none())
    }

    /// A tile layer's cells that have a tile, each by its index in the town's rows.
    pub fn cells<'a>(&'a self, chunks: &'a [Chunk]) -> impl Iterator<Item = (usize, u32)> {
        chunks.iter().flat_map(Chunk::tiles).filter_map(|(tile, cell)| Some((self.index(tile)?, cell)))
    }

    /// Where one of those cells is, for a report.
    pub fn at_cell(&self, layer: &Layer, index: usize) -> At {
        layer.at.on_tile(self.in_tiled(Tile::new((index % self.width) as i32, (index / self.width) as i32)))
    }

    /// Every object, with its layer.
    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| {
            let objects = if let Content::Objects(objects) = &layer.content { objects.as_slice() } else { &[] };
            objects.iter().map(move |object| (layer, object))
        })
    }

    /// What to add to a position in an object layer or an image layer to get the town's pixels.
    pub fn shift(&self, layer: &Layer) -> (f64, f64) {
        let ((x, y), (width, height)) = (layer.style.offset, self.tile_size);
        (x - f64::from(self.origin.x) * f64::from(width), y - f64::from(self.origin.y) * f64::from(height))
    }

    /// One of the town's tiles, as Tiled's status bar numbers it.
    pub fn in_tiled(&self, tile: Tile) -> Tile {
        Tile::new(tile.x.saturating_add(self.origin.x), tile.y.saturating_add(self.origin.y))
    }

    /// `tile` is as Tiled numbers it.
    fn index(&self, tile: Tile) -> Option<usize> {
        let (x, y) = (usize::try_from(tile.x - self.origin.x).ok()?, usize::try_from(tile.y - self.origin.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    fn warn_of_tiles_outside(&self, report: &Report) {
        for layer in &self.layers {
            let Content::Tiles(chunks) = &layer.content else { continue };
            if let Some((tile, _)) = chunks.iter().flat_map(Chunk::tiles).find(|(tile, _)| self.index(*tile).is_none())
            {
                let problem = format!("the layer {} has tiles outside the map, which are left out", quote(&layer.name));
                report.warn(
                    &layer.at.on_tile(tile),
                    problem,
                    "use Map > Resize Map to take them in or to cut them off",
                );
            }
        }
    }
}

fn within_limit((width, height): (u32, u32), at: &At, report: &Report) -> Option<(u32, u32)> {
    if width.max(height) as usize > MAP_SIDE_MAX {
        let mend = format!("keep it within {MAP_SIDE_MAX} by {MAP_SIDE_MAX}");
        return report.refuse(at, format!("the map is {width} by {height} tiles"), mend);
    }
    Some((width, height))
}

/// The corner and size of the smallest rectangle that holds every tile.
fn crop(layers: &[Layer], at: &At, report: &Report) -> Option<(Tile, (u32, u32))> {
    let chunks = layers.iter().flat_map(|layer| match &layer.content {
        Content::Tiles(chunks) => chunks.as_slice(),
        _ => &[],
    });
    let corners = chunks.flat_map(Chunk::tiles).map(|(tile, _)| (tile, tile)).reduce(|(low, high), (tile, _)| {
        (Tile::new(low.x.min(tile.x), low.y.min(tile.y)), Tile::new(high.x.max(tile.x), high.y.max(tile.y)))
    });
    let Some((low, high)) = corners else {
        return report.refuse(at, "the map is infinite and has no tiles, so it has no size", "paint its ground");
    };
    Some((low, within_limit((high.x.abs_diff(low.x) + 1, high.y.abs_diff(low.y) + 1), at, report)?))
}
