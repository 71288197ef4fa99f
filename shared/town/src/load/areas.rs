//! Making each map into what clients are told of it.

use super::maps::{Land, Plot};
use super::occasions::OccasionList;
use super::people::Resident;
use super::signs::SignTexts;
use crate::atlas::Area;
use crate::faults::Report;
use crate::images::Images;
use crate::life::Pastime;
use crate::map::{PlaceKind, benches, draw, host_objects};
use crate::names::{quote, suggest};
use crate::tiled::Map;
use plaza_protocol::drawing::Drawing;
use plaza_protocol::{Home, MapView};

/// Everything but the sprites. Its images are those that have been used since `images` was last listed.
pub(super) fn drawing(map: &Map, occasions: &OccasionList, images: &mut Images, report: &Report) -> Drawing {
    let spelt = |typed: &str| {
        let (off, name) = typed.strip_prefix('!').map_or(("", typed), |name| ("!", name));
        occasions.find(name).map(|(_, name)| format!("{off}{name}"))
    };
    for (typed, at) in map.layers.iter().filter_map(|layer| layer.style.occasion.as_deref()) {
        if spelt(typed).is_none() {
            let name = typed.trim_start_matches('!');
            let mend = format!("add [occasions.NAME] to town.toml, or {}", suggest(name, occasions.names()));
            report.fault(at, format!("the town has no occasion {}", quote(name)), mend);
        }
    }
    draw(map, images, spelt, report)
}

pub(super) fn area(
    land: &Land,
    plot: &Plot,
    drawing: Drawing,
    signs: &SignTexts,
    residents: &[Resident],
    report: &Report,
) -> Area {
    let view = MapView {
        name: plot.name.clone(),
        rows: plot.grid.rows(),
        doors: land.public_doors(plot),
        objects: host_objects(&plot.map, report),
        benches: benches(&plot.map, &plot.grid, report),
        signs: signs.on(&plot.map, report),
        homes: homes(plot, residents),
    };
    Area { grid: plot.grid.clone(), view, drawing, entrance: plot.entrance }
}

fn homes(plot: &Plot, residents: &[Resident]) -> Vec<Home> {
    let private = plot.places.all().filter(|place| place.kind == PlaceKind::Door { private: true });
    let homes = private.map(|door| {
        let lives_here = |resident: &&Resident| {
            let mut stays = resident.life.stays.iter().filter(|stay| stay.map == door.spot.map);
            stays.any(|stay| matches!(stay.pastime, Pastime::Indoors(tile) if tile == door.spot.tile))
        };
        let townspeople = residents.iter().filter(lives_here).map(|resident| resident.id.clone()).collect();
        Home { x: door.spot.tile.x, y: door.spot.tile.y, townspeople }
    });
    homes.collect()
}
