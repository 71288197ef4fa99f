//! Benches and signs. Clients make use of them, and rooms know nothing of them.

use super::cover::Cover;
use super::places::locate;
use crate::Grid;
use crate::faults::{At, Report};
use crate::limits::BENCH_TILES_MAX;
use crate::names::{fold, quote, suggest};
use crate::routine::FACINGS;
use crate::tiled::{Layer, Map, Object};
use plaza_protocol::{Bench, Facing, Tile};
use std::collections::BTreeMap;

pub(crate) struct Signpost<'a> {
    pub name: &'a str,
    pub tile: Tile,
    pub at: At,
}

pub(crate) fn signs_on(map: &Map) -> impl Iterator<Item = Signpost<'_>> {
    of_class(map, "sign").map(|(layer, object)| {
        let (tile, at) = locate(map, layer, object);
        Signpost { name: &object.name, tile, at }
    })
}

/// A bench seats somebody on each open tile that it covers.
pub(crate) fn benches(map: &Map, grid: &Grid, report: &Report) -> Vec<Bench> {
    let (mut seats, mut cover) = (BTreeMap::new(), Cover::new(map));
    for (layer, object) in of_class(map, "bench") {
        let ((centre, at), facing) = (locate(map, layer, object), facing(object, report));
        let mut tiles = cover.object(layer, object);
        tiles.extend(tiles.is_empty().then_some(centre));
        tiles.retain(|tile| grid.is_open(*tile));
        if tiles.is_empty() {
            report.warn(
                &at,
                "this bench is on a blocked tile or off the map, so nobody can sit on it",
                "move it, or clear what blocks its seat",
            );
        }
        if seats.len() + tiles.len() > BENCH_TILES_MAX {
            let problem =
                format!("the benches pass {BENCH_TILES_MAX} tiles here, so nobody sits on this or later ones");
            report.warn(&at, problem, "make them smaller");
            break;
        }
        seats.extend(tiles.into_iter().map(|tile| (tile, facing)));
    }
    seats.into_iter().map(|(Tile { x, y }, facing)| Bench { x, y, facing }).collect()
}

fn of_class<'m>(map: &'m Map, class: &'static str) -> impl Iterator<Item = (&'m Layer, &'m Object)> {
    map.objects().filter(move |(_, object)| !map.is_format_1 && fold(&object.class) == class)
}

fn facing(bench: &Object, report: &Report) -> Facing {
    let typed = bench.properties.facing.as_deref().unwrap_or("down");
    FACINGS.iter().find(|(name, _)| *name == fold(typed)).map_or_else(
        || {
            let mend = suggest(typed, FACINGS.map(|(name, _)| name));
            report.warn(&bench.at, format!("{} is not a facing, so this bench faces down", quote(typed)), mend);
            Facing::Down
        },
        |(_, facing)| *facing,
    )
}
