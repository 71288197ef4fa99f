//! Warnings of classes and properties that are set where they do nothing, or less than they seem to.

use super::cover::Cover;
use super::objects::is_the_hosts;
use super::places::{locate, tile_under};
use super::{classes, hints};
use crate::Grid;
use crate::faults::Report;
use crate::names::{closest, fold, quote};
use crate::tiled::{Content, Layer, Map, Object, Shape};
use plaza_protocol::Tile;
use std::collections::BTreeSet;

pub(super) fn warn(map: &Map, grid: &Grid, report: &Report) {
    let mut cover = Cover::new(map);
    for (layer, object) in map.objects() {
        let (class, (tile, at)) = (fold(&object.class), locate(map, layer, object));
        of_properties(map, layer, object, &class, report);
        if !classes(map).contains(&class.as_str()) {
            of_a_slip(map, object, report);
        }
        let stands_on_a_tile =
            is_the_hosts(map, object) || (classes(map).contains(&class.as_str()) && class != "light");
        let centre = tile_under(map, layer, object.centre());
        if stands_on_a_tile && centre != tile {
            let Tile { x, y } = map.in_tiled(centre);
            let mend = format!("set format = 2 in town.toml, which puts it at its centre, ({x}, {y}), or use a point");
            report.warn(&at, "in format 1 this shape stands for the tile where it starts", mend);
        }
        // A door's picture is often taller than its doorway.
        let is_doorway = class == "door" && !matches!(object.shape, Shape::Picture { .. });
        if is_doorway && cover.object(layer, object).iter().any(|other| *other != tile && grid.is_open(*other)) {
            let problem = format!("the door {} is only this tile, though it covers others", quote(&object.name));
            report.warn(&at, problem, "make it one tile, and add a door for each of the others");
        }
        if class == "sign" && !map.is_format_1 && grid.index(tile).is_none() {
            report.warn(&at, "this sign is outside the map", "move it onto the map");
        }
    }
    of_painted_tiles(map, report);
}

fn of_properties(map: &Map, layer: &Layer, object: &Object, class: &str, report: &Report) {
    let (properties, warn) = (&object.properties, |problem: &str, mend: &str| report.warn(&object.at, problem, mend));
    if properties.occasion.is_some() && !map.is_format_1 {
        warn("\"occasion\" is for layers, so this object is always there", "set it on the layer");
    } else if layer.style.occasion.is_some() && class != "light" && classes(map).contains(&class) {
        let problem = format!("an occasion changes only what is drawn, so this {class} is always there");
        warn(&problem, "move it to a layer with no \"occasion\"");
    }
    if properties.to.is_some() && !map.is_format_1 && ["", "post"].contains(&class) {
        warn("\"to\" is for doors, so this object leads nowhere", "set its Class to \"door\"");
    }
    if properties.plane.is_some() && properties.plane != layer.style.plane {
        warn("\"plane\" is for layers, so this object is drawn with its layer", "move it to a layer of that plane");
    }
    if properties.private == Some(true) && classes(map).contains(&class) && class != "door" {
        warn(&format!("\"private\" is for doors, so this {class} is open to everybody"), "remove the property");
    }
}

/// Other classes are the host game's, unless they look like one of ours gone wrong.
fn of_a_slip(map: &Map, object: &Object, report: &Report) {
    if let Some(meant) = closest(&object.class, classes(map).iter().copied()) {
        let problem = format!("the class {} has no effect", quote(&object.class));
        report.warn(&object.at, problem, format!("did you mean \"{meant}\"?"));
    } else if object.class.is_empty() && !object.name.is_empty() && object.shape == Shape::Point {
        let problem = format!("the point {} has no class, so it is not a place", quote(&object.name));
        let arrival = if hints::is_like_an_arrival(object) { "\"arrival\", " } else { "" };
        report.warn(&object.at, problem, format!("set its Class to {arrival}\"post\" or \"door\""));
    }
}

fn of_painted_tiles(map: &Map, report: &Report) {
    for layer in &map.layers {
        let Content::Tiles(chunks) = &layer.content else { continue };
        let mut seen = BTreeSet::new();
        for (index, cell) in map.cells(chunks) {
            let tile = map.tile_in(cell);
            let Some(info) = tile.and_then(|tile| map.tilesets.info(tile)).filter(|_| seen.insert(tile)) else {
                continue;
            };
            let warn = |problem: &str, mend: &str| report.warn(&map.at_cell(layer, index), problem, mend);
            if let Some(class) = info.class.as_deref().map(fold).filter(|class| classes(map).contains(&class.as_str()))
            {
                let problem = format!("a tile's class \"{class}\" has no effect in a tile layer");
                warn(&problem, "insert the tile in an object layer, or move the class to an object there");
            }
            if info.properties.plane.is_some() && info.properties.plane != layer.style.plane {
                warn(
                    "\"plane\" is for layers, so this tile is drawn with its layer",
                    "paint it in a layer of that plane",
                );
            }
            if info.properties.occasion.is_some() {
                warn("\"occasion\" is for layers, so this tile is always there", "set it on the layer");
            }
        }
    }
}
