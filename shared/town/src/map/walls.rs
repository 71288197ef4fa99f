//! Which tiles of a map are blocked.

use super::cover::{Cover, STEPS_MAX};
use super::hints;
use super::places::locate;
use crate::Grid;
use crate::faults::{At, Report};
use crate::names::quote;
use crate::tiled::{Chunk, Content, FLIPS, Fit, Layer, Map, Object, Point, Shape, TileRef};
use plaza_protocol::Tile;
use std::collections::BTreeMap;

/// An occasion changes no wall, so its layers block nothing.
pub(crate) fn walls(map: &Map, report: &Report) -> Grid {
    let open = vec![true; map.width * map.height];
    let mut mason = Mason { map, report, cover: Cover::new(map), open, shaped: BTreeMap::new() };
    let (occasional, lasting): (Vec<_>, Vec<_>) = map.layers.iter().partition(|layer| layer.style.occasion.is_some());
    lasting.into_iter().for_each(|layer| mason.layer(layer));
    let open = mason.open.clone();
    for layer in occasional {
        mason.layer(layer);
        if let Some(index) = (0..open.len()).find(|&index| open[index] != mason.open[index]) {
            let problem =
                format!("an occasion changes no wall, so the layer {} does not block here", quote(&layer.name));
            let mend = "block the tile all year round, or draw something that can be walked over";
            report.warn(&map.at_cell(layer, index), problem, mend);
            mason.open.clone_from(&open);
        }
    }
    if mason.cover.is_spent() {
        let problem = format!("the walls' shapes take over {STEPS_MAX} steps to lay on the tiles");
        report.fault(&map.at, problem, "use fewer and plainer shapes, or paint the walls in a tile layer");
    } else {
        mason.warn_of_idle_shapes();
        hints::warn_of_missing_walls(map, &open, report);
    }
    Grid::new(map.width, map.height, open)
}

struct Mason<'a> {
    map: &'a Map,
    report: &'a Report,
    cover: Cover<'a>,
    open: Vec<bool>,
    /// For each tile in use that has shapes from the collision editor: where it is first used, until they block.
    shaped: BTreeMap<TileRef, Option<At>>,
}

impl Mason<'_> {
    fn layer(&mut self, layer: &Layer) {
        match &layer.content {
            Content::Tiles(chunks) => self.cells(layer, chunks),
            Content::Objects(objects) => objects.iter().for_each(|object| self.object(layer, object)),
            Content::Image(_) if layer.style.collision => {
                self.report.warn(
                    &layer.at,
                    "an image layer blocks nothing",
                    "draw the walls in a tile or object layer",
                );
            }
            Content::Image(_) => {}
        }
    }

    fn cells(&mut self, layer: &Layer, chunks: &[Chunk]) {
        let (map, mut first_wall) = (self.map, None);
        let grid = (f64::from(map.tile_size.0), f64::from(map.tile_size.1));
        for (index, cell) in map.cells(chunks) {
            let tile = map.tile_in(cell);
            let collides = tile.and_then(|tile| map.tilesets.info(tile)?.properties.collides);
            let blocks = if layer.style.collision || collides == Some(true) {
                self.open[index] = false;
                true
            } else if let Some(tile) = tile.filter(|tile| collides.is_none() && map.tilesets.has_shapes(*tile)) {
                let (tileset, picture) = (&map.tilesets.all[tile.tileset], map.tilesets.size(tile));
                let room = if tileset.fills_cell { grid } else { picture };
                let fit = Fit::new(tileset, picture, room, cell & FLIPS);
                let (left, bottom) = ((index % map.width) as f64 * grid.0, (index / map.width + 1) as f64 * grid.1);
                self.shapes(tile, &fit, |(x, y)| (left + x, bottom - room.1 + y), || map.at_cell(layer, index))
            } else {
                false
            };
            first_wall = first_wall.or(blocks.then_some(index));
        }
        let (x, y) = layer.style.offset;
        if let Some(index) = first_wall.filter(|_| x.abs() > grid.0 / 2.0 || y.abs() > grid.1 / 2.0) {
            let problem =
                format!("the offset of the layer {} moves its pictures, and not its walls", quote(&layer.name));
            self.report.warn(&map.at_cell(layer, index), problem, "set the offset to 0, and move the tiles themselves");
        }
    }

    fn object(&mut self, layer: &Layer, object: &Object) {
        let (map, collides) = (self.map, object.properties.collides);
        let warn = |problem, mend| self.report.warn(&locate(map, layer, object).1, problem, mend);
        match object.shape {
            _ if collides == Some(false) => {}
            Shape::Picture { .. } if layer.style.collision || collides == Some(true) => self.wall(layer, object),
            Shape::Picture { tile: Some(tile), flips } if map.tilesets.has_shapes(tile) => {
                let fit = Fit::new(&map.tilesets.all[tile.tileset], map.tilesets.size(tile), object.size, flips);
                let shift = map.shift(layer);
                let place = |point| {
                    let (x, y) = object.pixel(point);
                    (x + shift.0, y + shift.1)
                };
                self.shapes(tile, &fit, place, || locate(map, layer, object).1);
            }
            _ if !layer.style.collision && collides == Some(true) => warn(
                "\"collides\" is for tiles, so this object blocks nothing",
                "draw a rectangle in a layer named \"collision\"",
            ),
            _ if !layer.style.collision => {}
            Shape::Rectangle => self.wall(layer, object),
            Shape::Point | Shape::Text if !object.class.is_empty() && collides.is_none() => {}
            Shape::Point | Shape::Text => warn("a point or a text blocks nothing", "draw a rectangle over the tile"),
            _ if map.is_format_1 => warn(
                "in format 1 only rectangles block, so this shape does not",
                "set format = 2 in town.toml, where every shape blocks, or cover it with rectangles",
            ),
            _ => self.wall(layer, object),
        }
    }

    fn wall(&mut self, layer: &Layer, object: &Object) {
        let tiles = self.cover.object(layer, object);
        if self.block(&tiles) || self.cover.is_spent() {
            return;
        }
        let (Tile { x, y }, at) = locate(self.map, layer, object);
        if !(0..self.map.width as i32).contains(&x) || !(0..self.map.height as i32).contains(&y) {
            let mend = "move it onto the map, or delete it; nobody can walk off the edge";
            self.report.warn(&at, "this wall is outside the map, so it blocks nothing", mend);
        } else {
            let mend = "stretch it over the centre of each tile that it should block";
            self.report.warn(&at, "this wall covers no tile's centre, so it blocks nothing", mend);
        }
    }

    /// Lays a tile's shapes, and says whether they block. `place` takes the picture's room to the town's pixels.
    fn shapes(&mut self, tile: TileRef, fit: &Fit, place: impl Fn(Point) -> Point, at: impl Fn() -> At) -> bool {
        let (map, mut blocks) = (self.map, false);
        for shape in map.tilesets.info(tile).into_iter().flat_map(|info| &info.shapes) {
            if self.cover.is_spent() {
                break;
            }
            let tiles = self.cover.outline(shape, |point| place(fit.place(point)));
            blocks |= self.block(&tiles);
        }
        let idle = self.shaped.entry(tile).or_insert_with(|| Some(at()));
        idle.take_if(|_| blocks);
        blocks
    }

    /// Says whether there were any.
    fn block(&mut self, tiles: &[Tile]) -> bool {
        for &Tile { x, y } in tiles {
            self.open[y as usize * self.map.width + x as usize] = false;
        }
        !tiles.is_empty()
    }

    /// One warning for a tileset, since a set of fences may have hundreds.
    fn warn_of_idle_shapes(&self) {
        let idle: Vec<_> = self.shaped.iter().filter_map(|(tile, at)| Some((tile, at.as_ref()?))).collect();
        for group in idle.chunk_by(|(a, _), (b, _)| a.tileset == b.tileset) {
            let (first, at) = group[0];
            let ids: Vec<_> = group.iter().take(12).map(|(tile, _)| tile.id.to_string()).collect();
            let more = if group.len() > ids.len() { ", ..." } else { "" };
            let tileset = &self.map.tilesets.all[first.tileset];
            let opt_in = "give the tileset the bool property \"shapes_collide\"";
            let (why, mend) = match (self.map.is_format_1, tileset.shapes_collide) {
                (true, _) => ("in format 1", format!("set format = 2 in town.toml and {opt_in}")),
                (false, None) => ("by default", opt_in.into()),
                (false, Some(_)) => ("as they cover no tile's centre", "stretch them over a centre".into()),
            };
            let name = quote(&tileset.name);
            let problem = format!(
                "shapes from the collision editor block nothing {why}: in the tileset {name}, ID {}{more}",
                ids.join(", ")
            );
            self.report.warn(at, problem, format!("{mend}, or give each tile the bool property \"collides\""));
        }
    }
}
