//! Which tiles of a map are blocked.

use crate::Grid;
use crate::faults::Report;
use crate::tiled::{Content, Map, Object, Shape};

pub(crate) fn walls(map: &Map, report: &Report) -> Grid {
    let mut open = vec![true; map.width * map.height];
    for layer in &map.layers {
        let Content::Tiles(chunks) = &layer.content else { continue };
        for (index, cell) in map.cells(chunks) {
            let collides = || map.tilesets.info(map.tile_in(cell)?)?.properties.collides;
            if layer.style.collision || collides() == Some(true) {
                open[index] = false;
            }
        }
    }
    for (layer, object) in map.objects() {
        let (in_collision_layer, collides) = (layer.style.collision, object.properties.collides);
        match object.shape {
            _ if collides == Some(false) => {}
            Shape::Rectangle if in_collision_layer => block(map, object, map.shift(layer), &mut open),
            Shape::Picture { .. } if in_collision_layer || collides == Some(true) => {
                block(map, object, map.shift(layer), &mut open);
            }
            Shape::Ellipse | Shape::Polygon if in_collision_layer => {
                report.warn(&object.at, "only rectangles block, so this shape does not", "cover it with rectangles");
            }
            _ if collides == Some(true) => {
                let mend = "draw a rectangle in a layer named \"collision\"";
                report.warn(&object.at, "\"collides\" is for tiles, so this object blocks nothing", mend);
            }
            _ => {}
        }
    }
    Grid::new(map.width, map.height, open)
}

/// Blocks each tile whose centre is within the object's box.
fn block(map: &Map, object: &Object, shift: (f64, f64), open: &mut [bool]) {
    let (width, height) = (f64::from(map.tile_size.0), f64::from(map.tile_size.1));
    let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(across, down)| object.point(across, down));
    let span = |tiles: [f64; 4], count: usize| {
        let (low, high) = (tiles.into_iter().fold(f64::MAX, f64::min), tiles.into_iter().fold(f64::MIN, f64::max));
        low as usize..(high.ceil() as usize).min(count)
    };
    let covers = object.cover();
    for y in span(corners.map(|(_, y)| (y + shift.1) / height), map.height) {
        for x in span(corners.map(|(x, _)| (x + shift.0) / width), map.width) {
            let open = &mut open[y * map.width + x];
            *open = *open && !covers(((x as f64 + 0.5) * width - shift.0, (y as f64 + 0.5) * height - shift.1));
        }
    }
}
