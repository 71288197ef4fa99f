//! A map's visible layers and lights, as clients draw them.

use super::hints;
use super::lights::light;
use super::pictures::Pictures;
use crate::faults::Report;
use crate::images::Images;
use crate::limits::TILE_PIXELS_MAX;
use crate::names::{fold, quote};
use crate::tiled::{Backdrop, Chunk, Content, FLIPS, Fit, Layer, Map, Object, Point, Shape};
use plaza_protocol::drawing::{self, Drawing, Patch, Plane, Stamp};

/// Of one image layer's picture. `docs/maps.md` states the same number.
const REPEATS_MAX: usize = 1_024;

/// Everything but the sprites and the list of images. Only the tiles that are used are read.
/// `spelt` gives an occasion as the town spells it.
pub(crate) fn draw(map: &Map, images: &mut Images, spelt: impl Fn(&str) -> Option<String>, report: &Report) -> Drawing {
    let (tile_size, tile_height) = map.tile_size;
    if tile_size != tile_height || tile_size > TILE_PIXELS_MAX {
        let mend = format!("make them square, and at most {TILE_PIXELS_MAX} a side");
        report.fault(&map.at, format!("the map's tiles are {tile_size} by {tile_height} pixels"), mend);
    }
    let mut painter = Painter { map, report, pictures: Pictures::new(map, images, report) };
    let mut drawn =
        Drawing { tile_size, background: map.background.clone(), cell_order: map.cell_order, ..Drawing::default() };
    let occasion = |layer: &Layer| layer.style.occasion.as_deref().and_then(|(typed, _)| spelt(typed));
    // A client that knows nothing of occasions draws `layers` and `lights`, and so shows an ordinary day.
    let is_ordinary = |occasion: &Option<String>| occasion.as_ref().is_none_or(|name| name.starts_with('!'));
    let mut shown = Vec::new();
    for layer in map.layers.iter().filter(|layer| layer.style.visible) {
        let Some(painted) = painter.layer(layer, occasion(layer)) else { continue };
        match is_ordinary(&painted.occasion) {
            true => drawn.layers.push(painted),
            false => drawn.occasion_layers.push((drawn.layers.len() as u32, painted)),
        }
        shown.push(layer);
    }
    hints::warn_of_missing_planes(&shown, report);
    let lit = map.objects().filter(|(_, object)| fold(&object.class) == "light");
    let lights = lit.filter_map(|(layer, object)| light(map, layer, object, occasion(layer), report));
    (drawn.lights, drawn.occasion_lights) = lights.partition(|light| is_ordinary(&light.occasion));
    Drawing { tiles: painter.pictures.tiles, ..drawn }
}

struct Painter<'a, 'b> {
    map: &'a Map,
    report: &'a Report,
    pictures: Pictures<'a, 'b>,
}

impl Painter<'_, '_> {
    fn layer(&mut self, layer: &Layer, occasion: Option<String>) -> Option<drawing::Layer> {
        let (offset, shift) = (layer.style.offset, self.map.shift(layer));
        let crop = (shift.0 - offset.0, shift.1 - offset.1);
        let (cells, stamps) = match &layer.content {
            Content::Tiles(chunks) => (self.cells(layer, chunks), Vec::new()),
            Content::Objects(objects) => (Vec::new(), objects.iter().filter_map(|it| self.stamp(it, crop)).collect()),
            Content::Image(backdrop) => (Vec::new(), self.backdrop(layer, backdrop.as_ref()?, crop)?),
        };
        (!cells.is_empty() || !stamps.is_empty()).then(|| drawing::Layer {
            name: layer.name.clone(),
            plane: layer.style.plane.unwrap_or(Plane::Ground),
            tint: layer.style.tint(),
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
            cells.resize(map.width * map.height, 0);
            cells[index] = self.pictures.number(map.tile_in(cell), || map.at_cell(layer, index)) | cell & FLIPS;
        }
        cells
    }

    fn stamp(&mut self, object: &Object, crop: Point) -> Option<Stamp> {
        match object.shape {
            Shape::Picture { tile, flips } if object.visible => {
                let number = self.pictures.number(tile, || object.at.clone());
                let Patch(.., width, height) = self.pictures.tiles.get(number.checked_sub(1)? as usize)?.frames[0].0;
                // A tileset's offset and fill mode are scaled and turned with the object, so they are settled here.
                let tileset = &self.map.tilesets.all[tile?.tileset];
                let fit = Fit::new(tileset, (width.into(), height.into()), object.size, flips);
                let (x, y) = object.pixel((fit.corner.0, fit.corner.1 + fit.size.1));
                Some(Stamp {
                    tile: number | flips,
                    x: (x + crop.0) as f32,
                    y: (y + crop.1) as f32,
                    width: fit.size.0 as f32,
                    height: fit.size.1 as f32,
                    rotation: object.rotation as f32,
                    opacity: (object.opacity < 1.0).then_some(object.opacity as f32),
                })
            }
            Shape::Text if object.visible => {
                self.report.warn(&object.at, "text objects are not drawn", "paint the words in a tile, or hide it");
                None
            }
            _ => None,
        }
    }

    fn backdrop(&mut self, layer: &Layer, backdrop: &Backdrop, crop: Point) -> Option<Vec<Stamp>> {
        let (tile, Patch(.., width, height)) = self.pictures.backdrop(backdrop, &layer.at)?;
        let (map, shift) = (self.map, self.map.shift(layer));
        // Which copies touch the map, counting from the one that is there without repeats.
        let copies = |repeats: bool, start: f64, side: u32, length: f64| match repeats {
            true => (-start / f64::from(side)).floor() as i64..((length - start) / f64::from(side)).ceil() as i64,
            false => 0..1,
        };
        let columns = copies(backdrop.repeats.0, shift.0, width, map.width as f64 * f64::from(map.tile_size.0));
        let rows = copies(backdrop.repeats.1, shift.1, height, map.height as f64 * f64::from(map.tile_size.1));
        let stamp = |column: i64, row: i64| Stamp {
            tile,
            x: (crop.0 + column as f64 * f64::from(width)) as f32,
            y: (crop.1 + (row + 1) as f64 * f64::from(height)) as f32,
            width: width as f32,
            height: height as f32,
            rotation: 0.0,
            opacity: None,
        };
        let all = rows.flat_map(|row| columns.clone().map(move |column| stamp(column, row)));
        let stamps: Vec<_> = all.take(REPEATS_MAX + 1).collect();
        if stamps.len() > REPEATS_MAX {
            let problem =
                format!("the layer {} would repeat over {REPEATS_MAX} times, so it does not", quote(&layer.name));
            self.report.warn(&layer.at, problem, "use a larger image, or paint it in a tile layer");
            return Some(vec![stamp(0, 0)]);
        }
        Some(stamps)
    }
}
