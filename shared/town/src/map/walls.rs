//! Which tiles of a map are blocked.

use crate::Grid;
use crate::faults::Report;
use crate::names::quote;
use crate::tiled::{Content, Layer, Map, Object, Shape};
use plaza_protocol::Tile;

/// An occasion changes no wall, so its layers block nothing.
pub(crate) fn walls(map: &Map, report: &Report) -> Grid {
    let mut open = vec![true; map.width * map.height];
    let (occasional, lasting): (Vec<_>, Vec<_>) = map.layers.iter().partition(|layer| layer.style.occasion.is_some());
    lasting.into_iter().for_each(|layer| block(map, layer, &mut open, report));
    for layer in occasional {
        let mut with_it = open.clone();
        block(map, layer, &mut with_it, report);
        if let Some(index) = (0..open.len()).find(|&index| open[index] != with_it[index]) {
            let at = layer.at.on_tile(map.in_tiled(Tile::new((index % map.width) as i32, (index / map.width) as i32)));
            let problem =
                format!("an occasion changes no wall, so the layer {} does not block here", quote(&layer.name));
            report.warn(&at, problem, "block the tile all year round, or draw something that can be walked over");
        }
    }
    Grid::new(map.width, map.height, open)
}

fn block(map: &Map, layer: &Layer, open: &mut [bool], report: &Report) {
    match &layer.content {
        Content::Tiles(chunks) => {
            for (index, cell) in map.cells(chunks) {
                let collides = || map.tilesets.info(map.tile_in(cell)?)?.properties.collides;
                open[index] &= !layer.style.collision && collides() != Some(true);
            }
        }
        Content::Objects(objects) => {
            let walls = objects.iter().filter(|object| is_wall(layer, object, report));
            for Tile { x, y } in walls.flat_map(|object| covered(map, layer, object)) {
                open[y as usize * map.width + x as usize] = false;
            }
        }
        Content::Image(_) => {}
    }
}

fn is_wall(layer: &Layer, object: &Object, report: &Report) -> bool {
    let (in_collision_layer, collides) = (layer.style.collision, object.properties.collides);
    match object.shape {
        _ if collides == Some(false) => {}
        Shape::Rectangle if in_collision_layer => return true,
        Shape::Picture { .. } if in_collision_layer || collides == Some(true) => return true,
        Shape::Ellipse | Shape::Polygon if in_collision_layer => {
            report.warn(&object.at, "only rectangles block, so this shape does not", "cover it with rectangles");
        }
        _ if collides == Some(true) => {
            let mend = "draw a rectangle in a layer named \"collision\"";
            report.warn(&object.at, "\"collides\" is for tiles, so this object blocks nothing", mend);
        }
        _ => {}
    }
    false
}

/// Each tile of the map whose centre is within the object's box.
pub(super) fn covered(map: &Map, layer: &Layer, object: &Object) -> impl Iterator<Item = Tile> {
    let (width, height, shift) = (f64::from(map.tile_size.0), f64::from(map.tile_size.1), map.shift(layer));
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(across, down)| object.point(across, down));
    let span = |tiles: [f64; 4], count: usize| {
        let (low, high) = (tiles.into_iter().fold(f64::MAX, f64::min), tiles.into_iter().fold(f64::MIN, f64::max));
        (low as i32).max(0)..(high.ceil() as i32).min(count as i32)
    };
    let columns = span(corners.map(|(x, _)| (x + shift.0) / width), map.width);
    let rows = span(corners.map(|(_, y)| (y + shift.1) / height), map.height);
    let (covers, centre) = (object.cover(), |tile: i32, size: f64| (f64::from(tile) + 0.5) * size);
    let in_box = rows.flat_map(move |y| columns.clone().map(move |x| Tile::new(x, y)));
    in_box.filter(move |tile| covers((centre(tile.x, width) - shift.0, centre(tile.y, height) - shift.1)))
}
