//! A map's visible layers and lights, as clients draw them.

use crate::faults::{At, Report};
use crate::images::Images;
use crate::limits::{TILE_PIXELS_MAX, TILES_USED_MAX};
use crate::names::{colour, fold, quote};
use crate::tiled::{Chunk, Content, FLIPS, Layer, Map, Object, Shape, TileRef, Tileset};
use plaza_protocol::Tile;
use plaza_protocol::drawing::{self, Drawing, Light, Patch, Stamp, TileArt};
use std::collections::BTreeMap;

const LAMPLIGHT: &str = "#ffd9a0";
const LIGHT_RADIUS_TILES: f64 = 3.0;

/// Everything but the sprites and the list of images. Only the tiles that are used are read.
/// `spelt` gives an occasion as the town spells it.
pub(crate) fn draw(map: &Map, images: &mut Images, spelt: impl Fn(&str) -> Option<String>, report: &Report) -> Drawing {
    let (tile_size, tile_height) = map.tile_size;
    if tile_size != tile_height || tile_size > TILE_PIXELS_MAX {
        let mend = format!("make them square, and at most {TILE_PIXELS_MAX} a side");
        report.fault(&map.at, format!("the map's tiles are {tile_size} by {tile_height} pixels"), mend);
    }
    let mut painter = Painter { map, images, report, numbers: BTreeMap::new(), tiles: Vec::new() };
    let mut drawn = Drawing { tile_size, background: map.background.clone(), ..Drawing::default() };
    let occasion = |layer: &Layer| layer.style.occasion.as_deref().and_then(|(typed, _)| spelt(typed));
    // A client that knows nothing of occasions draws `layers` and `lights`, and so shows an ordinary day.
    let is_ordinary = |occasion: &Option<String>| occasion.as_ref().is_none_or(|name| name.starts_with('!'));
    for layer in map.layers.iter().filter(|layer| layer.style.visible) {
        match painter.layer(layer, occasion(layer)) {
            Some(layer) if is_ordinary(&layer.occasion) => drawn.layers.push(layer),
            Some(layer) => drawn.occasion_layers.push((drawn.layers.len() as u32, layer)),
            None => {}
        }
    }
    let lit = map.objects().filter(|(_, object)| fold(&object.class) == "light");
    let lights = lit.filter_map(|(layer, object)| light(map, layer, object, occasion(layer), report));
    (drawn.lights, drawn.occasion_lights) = lights.partition(|light| is_ordinary(&light.occasion));
    Drawing { tiles: painter.tiles, ..drawn }
}

struct Painter<'a, 'b> {
    map: &'a Map,
    images: &'a mut Images<'b>,
    report: &'a Report,
    /// What each tile is called in the drawing. Zero stands for one that has been reported.
    numbers: BTreeMap<Option<TileRef>, u32>,
    tiles: Vec<TileArt>,
}

impl Painter<'_, '_> {
    fn layer(&mut self, layer: &Layer, occasion: Option<String>) -> Option<drawing::Layer> {
        let (offset, shift) = (layer.style.offset, self.map.shift(layer));
        let crop = (shift.0 - offset.0, shift.1 - offset.1);
        let (cells, stamps) = match &layer.content {
            Content::Tiles(chunks) => (self.cells(layer, chunks), Vec::new()),
            Content::Objects(objects) => (Vec::new(), objects.iter().filter_map(|it| self.stamp(it, crop)).collect()),
            Content::Image(path) => (Vec::new(), vec![self.backdrop(path.as_ref()?, &layer.at, crop)?]),
        };
        (!cells.is_empty() || !stamps.is_empty()).then(|| drawing::Layer {
            name: layer.name.clone(),
            plane: layer.style.plane,
            opacity: layer.style.opacity as f32,
            offset: (offset.0 as f32, offset.1 as f32),
            cells,
            stamps,
            occasion,
        })
    }

    fn cells(&mut self, layer: &Layer, chunks: &[Chunk]) -> Vec<u32> {
        let (map, mut cells) = (self.map, Vec::new());
        for (index, cell) in map.cells(chunks).filter(|(_, cell)| !map.is_unread(*cell)) {
            let tile = Tile::new((index % map.width) as i32, (index / map.width) as i32);
            cells.resize(map.width * map.height, 0);
            cells[index] = self.number(map.tile_in(cell), || layer.at.on_tile(map.in_tiled(tile))) | cell & FLIPS;
        }
        cells
    }

    fn stamp(&mut self, object: &Object, crop: (f64, f64)) -> Option<Stamp> {
        match object.shape {
            Shape::Picture { tile, flips } if object.visible => {
                let number = self.number(tile, || object.at.clone());
                // A tileset's offset is scaled and turned with the object, so it is settled here.
                let TileArt { frames, offset } = self.tiles.get(number.checked_sub(1)? as usize)?;
                let share = |pixels: i32, side: u32| f64::from(pixels) / f64::from(side);
                let (x, y) = object.point(share(offset.0, frames[0].0.3), 1.0 + share(offset.1, frames[0].0.4));
                Some(Stamp {
                    tile: number | flips,
                    x: (x + crop.0) as f32,
                    y: (y + crop.1) as f32,
                    width: object.size.0 as f32,
                    height: object.size.1 as f32,
                    rotation: object.rotation as f32,
                })
            }
            Shape::Text if object.visible => {
                self.report.warn(&object.at, "text objects are not drawn", "paint the words in a tile, or hide it");
                None
            }
            _ => None,
        }
    }

    fn backdrop(&mut self, path: &str, at: &At, crop: (f64, f64)) -> Option<Stamp> {
        let whole = self.images.whole(path, at)?;
        self.tiles.push(TileArt { frames: vec![(whole, 0)], offset: (0, 0) });
        let (x, top, width, height) = (crop.0 as f32, crop.1 as f32, whole.3 as f32, whole.4 as f32);
        Some(Stamp { tile: self.tiles.len() as u32, x, y: top + height, width, height, rotation: 0.0 })
    }

    fn number(&mut self, tile: Option<TileRef>, used_at: impl Fn() -> At) -> u32 {
        if let Some(number) = self.numbers.get(&tile) {
            return *number;
        }
        if self.numbers.len() == TILES_USED_MAX {
            let problem = format!("the map uses over {TILES_USED_MAX} different tiles");
            self.report.fault(&self.map.at, problem, "use an image layer for a painted background");
            self.numbers.insert(tile, 0);
        }
        if self.numbers.len() > TILES_USED_MAX {
            return 0;
        }
        let art = match tile {
            Some(tile) => self.art(tile, &used_at()),
            None => self.report.refuse(&used_at(), "this tile is from no tileset", "erase it, or add its tileset"),
        };
        let number = art.map_or(0, |art| {
            self.tiles.push(art);
            self.tiles.len() as u32
        });
        *self.numbers.entry(tile).or_insert(number)
    }

    fn art(&mut self, tile: TileRef, used_at: &At) -> Option<TileArt> {
        let tileset = &self.map.tilesets.all[tile.tileset];
        let frames = match self.map.tilesets.info(tile).filter(|info| info.animation.iter().any(|(_, ms)| *ms > 0)) {
            Some(info) => {
                let at = info.at.as_ref().unwrap_or(used_at);
                info.animation
                    .iter()
                    .map(|&(id, ms)| Some((self.patch(tileset, id, at)?, ms)))
                    .collect::<Option<_>>()?
            }
            None => vec![(self.patch(tileset, tile.id, used_at)?, 0)],
        };
        Some(TileArt { frames, offset: tileset.offset })
    }

    fn patch(&mut self, tileset: &Tileset, id: u32, used_at: &At) -> Option<Patch> {
        let name = quote(&tileset.name);
        let found = if let Some(path) = &tileset.image {
            let Patch(image, _, _, image_width, image_height) = self.images.whole(path, &tileset.at)?;
            let Tileset { tile_size: (width, height), margin, spacing, .. } = *tileset;
            let fit = |length: u32, size: u32| (length + spacing).saturating_sub(margin) / (size + spacing).max(1);
            let (columns, rows) = (fit(image_width, width), fit(image_height, height));
            if let Some(saved) = tileset.columns.filter(|saved| ![0, columns].contains(saved)) {
                let problem = format!("the tileset {name} was saved with {saved} columns, and its image has {columns}");
                let mend = "open the map in Tiled, let it adjust the tiles, and save the map and the tileset";
                return self.report.refuse(&tileset.at, problem, mend);
            }
            (width.min(height) > 0 && id < columns * rows).then(|| {
                let (column, row) = (id % columns, id / columns);
                Patch(image, margin + column * (width + spacing), margin + row * (height + spacing), width, height)
            })
        } else if let Some((info, path)) = tileset.tiles.get(&id).and_then(|info| Some((info, info.image.as_ref()?))) {
            let whole = self.images.whole(path, info.at.as_ref().unwrap_or(&tileset.at))?;
            let ((x, y), (width, height)) = (info.corner, info.size);
            crate::images::part(whole, x, y, width.unwrap_or(whole.3), height.unwrap_or(whole.4))
        } else {
            None
        };
        found.or_else(|| {
            let problem = format!("the tileset {name} has no picture for its tile {id}");
            self.report.refuse(used_at, problem, "erase the tile, or restore that part of the tileset's image")
        })
    }
}

fn light(map: &Map, layer: &Layer, object: &Object, occasion: Option<String>, report: &Report) -> Option<Light> {
    let ((x, y), shift) = (object.point(0.5, 0.5), map.shift(layer));
    let own_size = (object.shape == Shape::Ellipse).then(|| object.size.0.max(object.size.1) / 2.0);
    let radius = object.properties.radius.or(own_size).unwrap_or(LIGHT_RADIUS_TILES * f64::from(map.tile_size.0));
    if radius <= 0.0 {
        return report.refuse(&object.at, "this light has no size", "give it a \"radius\" in pixels, above zero");
    }
    let typed = object.properties.colour.as_deref().filter(|typed| !typed.is_empty()).unwrap_or(LAMPLIGHT);
    let Some(colour) = colour(typed) else {
        return report.refuse(&object.at, format!("this light's colour is {}", quote(typed)), "write it like #ffd9a0");
    };
    Some(Light { x: (x + shift.0) as f32, y: (y + shift.1) as f32, radius: radius as f32, colour, occasion })
}
