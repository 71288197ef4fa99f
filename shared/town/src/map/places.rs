//! The arrival tile, doors and posts: the objects that routines and collectors name.

use super::{hints, idle};
use crate::faults::{At, Report};
use crate::files::Source;
use crate::limits::{NAME_CHARS_MAX, PLACES_MAX};
use crate::names::{fold, is_control, quote};
use crate::routes::Distances;
use crate::tiled::{Layer, Map, Object, Point};
use crate::{Grid, MapId, Spot};
use plaza_protocol::Tile;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlaceKind {
    Post,
    Door { private: bool },
}

/// Where collectors come onto a map. All its places must be within their reach.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    Arrival,
    Door(&'a str),
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub name: String,
    pub kind: PlaceKind,
    pub spot: Spot,
    /// For a door, the file of the map behind it, as typed.
    pub to: Option<String>,
    /// False once it has been reported as blocked or cut off.
    pub usable: bool,
    pub at: At,
}

#[derive(Debug)]
pub(crate) struct Places {
    pub arrival: Option<Tile>,
    /// By folded name.
    by_name: BTreeMap<String, Place>,
}

impl Places {
    pub fn read(map: &Map, id: MapId, grid: &Grid, start: Start, source: &Source) -> Self {
        let report = source.report;
        let (arrival, first_tile, first_name) = match start {
            Start::Arrival => {
                let arrival = arrival(map, grid, report);
                (arrival, arrival, "the arrival tile".into())
            }
            Start::Door(name) => (None, way_in(map, grid, name, report), format!("the door {}", quote(name))),
        };
        let reach = first_tile.map(|tile| Distances::to(tile, grid, &BTreeSet::new()));
        let mut by_name = BTreeMap::<String, Place>::new();
        idle::warn(map, grid, report);
        for (layer, object) in map.objects() {
            let (word, kind) = match fold(&object.class).as_str() {
                "post" => ("post", PlaceKind::Post),
                "door" => ("door", PlaceKind::Door { private: object.properties.private == Some(true) }),
                _ => continue,
            };
            let (name, (tile, at)) = (&object.name, locate(map, layer, object));
            let what = format!("the {word} {}", quote(name));
            if fold(name).is_empty() {
                report.fault(&at, format!("this {word} has no name"), "select it in Tiled and fill in its Name");
            } else if name.chars().count() > NAME_CHARS_MAX || name.contains(|c| c == '/' || is_control(c)) {
                let mend = format!("use at most {NAME_CHARS_MAX} characters, and no slash");
                report.fault(&at, format!("{what} has a name that a routine cannot hold"), mend);
            } else if let Some(first) = by_name.get(&fold(name)) {
                let Tile { x, y } = first.at.tile.unwrap_or_default();
                report.fault(&at, format!("{what} has the same name as the place at ({x}, {y})"), "rename one of them");
            } else if by_name.len() == PLACES_MAX {
                report.fault(&map.at, format!("the map has over {PLACES_MAX} doors and posts"), "remove some");
            } else {
                let open = is_open(&what, tile, &at, grid, report);
                let reached = reach.as_ref().is_some_and(|reach| reach.from(tile, grid).is_some());
                if open && reach.is_some() && !reached {
                    let mend = "move it, or clear a way to it; a gap between two corners is not one";
                    report.fault(&at, format!("{what} cannot be reached from {first_name}"), mend);
                }
                if Some(tile) == arrival && kind == (PlaceKind::Door { private: false }) {
                    report.fault(&at, format!("{what} is on the arrival tile, and a door ends a visit"), "move one");
                }
                let to = object.properties.to.as_deref().filter(|_| kind != PlaceKind::Post);
                let (spot, to) = (Spot { map: id, tile }, source.since_format_2("to", to, &at).map(String::from));
                by_name.insert(fold(name), Place { name: name.clone(), kind, spot, to, usable: reached, at });
            }
        }
        Self { arrival, by_name }
    }

    pub fn get(&self, name: &str) -> Option<&Place> {
        self.by_name.get(&fold(name))
    }

    /// In order of name.
    pub fn all(&self) -> impl Iterator<Item = &Place> + Clone {
        self.by_name.values()
    }
}

fn arrival(map: &Map, grid: &Grid, report: &Report) -> Option<Tile> {
    let mut arrivals = map.objects().filter(|(_, object)| fold(&object.class) == "arrival");
    let Some((layer, object)) = arrivals.next() else {
        let mend = "in an object layer, add a point and set its Class (Type before Tiled 1.9) to \"arrival\"";
        let (at, mend) = hints::meant_arrival(map).unwrap_or_else(|| (At::file(&map.at.file), mend.into()));
        return report.refuse(&at, "the map has no arrival tile", mend);
    };
    for (layer, object) in arrivals {
        report.fault(&locate(map, layer, object).1, "the map has a second arrival tile", "keep only one");
    }
    let (tile, at) = locate(map, layer, object);
    is_open("the arrival", tile, &at, grid, report).then_some(tile)
}

/// An interior's door of this name. Whatever is wrong with that door is reported elsewhere.
fn way_in(map: &Map, grid: &Grid, name: &str, report: &Report) -> Option<Tile> {
    let of_class = |class| map.objects().filter(move |(_, object)| fold(&object.class) == class);
    for (_, object) in of_class("arrival") {
        report.warn(
            &object.at,
            "an arrival has no effect in an interior, where collectors come by a door",
            "remove it",
        );
    }
    let (layer, door) = of_class("door").find(|(_, door)| fold(&door.name) == fold(name))?;
    Some(locate(map, layer, door).0).filter(|tile| grid.is_open(*tile))
}

/// The tile under an object's centre. Format 1 takes no notice of a polygon's points.
pub(super) fn locate(map: &Map, layer: &Layer, object: &Object) -> (Tile, At) {
    let tile = tile_under(map, layer, if map.is_format_1 { object.point(0.5, 0.5) } else { object.centre() });
    (tile, object.at.on_tile(map.in_tiled(tile)))
}

pub(super) fn tile_under(map: &Map, layer: &Layer, (x, y): Point) -> Tile {
    let (shift, along) = (map.shift(layer), |pixels: f64, size: u32| (pixels / f64::from(size)).floor() as i32);
    Tile::new(along(x + shift.0, map.tile_size.0), along(y + shift.1, map.tile_size.1))
}

fn is_open(what: &str, tile: Tile, at: &At, grid: &Grid, report: &Report) -> bool {
    if grid.index(tile).is_none() {
        report.fault(at, format!("{what} is outside the map"), "move it onto the map");
    } else if !grid.is_open(tile) {
        report.fault(
            at,
            format!("{what} is on a blocked tile"),
            "move it to an open tile, or clear what blocks this one",
        );
    }
    grid.is_open(tile)
}
