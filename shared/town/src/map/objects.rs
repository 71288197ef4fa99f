//! The objects that are the host game's: those with a name, a class or properties that a town has no use for.

use super::places::locate;
use crate::faults::Report;
use crate::limits::{ATTRIBUTE_BYTES_MAX, HOST_OBJECTS_BYTES_MAX};
use crate::names::{fold, quote};
use crate::tiled::{Map, Object};
use plaza_protocol::{MapObject, Property};
use std::collections::BTreeMap;

pub(crate) fn host_objects(map: &Map, report: &Report) -> Vec<MapObject> {
    let (mut objects, mut bytes) = (Vec::new(), 0);
    for (layer, object) in map.objects().filter(|(_, object)| is_the_hosts(map, object)) {
        let (tile, _) = locate(map, layer, object);
        let bounds = object.shape.bounds().filter(|_| !map.is_format_1);
        let (width, height) = bounds.map_or(object.size, |(_, size)| size);
        let in_tiles = |pixels: f64, tile_size: u32| pixels / f64::from(tile_size);
        let told = MapObject {
            name: object.name.clone(),
            class: object.class.clone(),
            layer: layer.name.clone(),
            x: tile.x,
            y: tile.y,
            width: in_tiles(width, map.tile_size.0),
            height: in_tiles(height, map.tile_size.1),
            properties: properties(object, report),
        };
        bytes += serde_json::to_vec(&told).expect("our own types always encode").len();
        if bytes > HOST_OBJECTS_BYTES_MAX {
            let problem = "the host game's objects pass 256 KiB here, so it is not sent this one or later ones";
            report.warn(&object.at, problem, "keep the data in your game, under the objects' names");
            break;
        }
        objects.push(told);
    }
    objects
}

pub(super) fn is_the_hosts(map: &Map, object: &Object) -> bool {
    let is_ours = super::classes(map).contains(&fold(&object.class).as_str());
    let is_labelled = !object.class.is_empty() || !object.name.is_empty();
    let later = [&object.properties.to, &object.properties.occasion, &object.properties.facing];
    (is_labelled && !is_ours)
        || object.properties.has_others
        || (map.is_format_1 && later.iter().any(|it| it.is_some()))
}

fn properties(object: &Object, report: &Report) -> BTreeMap<String, Property> {
    let mut told = BTreeMap::new();
    for (name, value) in object.properties.all() {
        let warn = |problem, mend| report.warn(&object.at, format!("the property {} {problem}", quote(name)), mend);
        match value {
            None => warn("is a class or a list, which the host game is not sent", "use plain properties"),
            Some(Property::Text(text)) if text.chars().count() >= ATTRIBUTE_BYTES_MAX => {
                warn("is too long to be sent to the host game", "keep it under 1,024 characters");
            }
            Some(value) => _ = told.entry(name.clone()).or_insert_with(|| value.clone()),
        }
    }
    told
}
