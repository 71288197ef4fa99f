//! Little Harbour is the frozen sample of town format 1. Every later release must read it as it is, so when one of
//! these tests fails, mend the code and leave the fixture alone.

use super::follower::Follower;
use super::{DAY, MINUTE, utc, zone};
use crate::{Plan, Town, Zone, outlook};
use plaza_protocol::drawing::Plane;
use plaza_protocol::{Kind, Tile, TownEvent};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const HARBOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/harbour");

fn harbour() -> Town {
    Town::open(Path::new(HARBOUR)).unwrap_or_else(|faults| panic!("{faults}"))
}

pub fn harbour_files() -> BTreeMap<String, Vec<u8>> {
    let read = |folder: &'static str| {
        let entries = fs::read_dir(Path::new(HARBOUR).join(folder)).unwrap().map(Result::unwrap);
        entries.filter_map(move |it| Some((format!("{folder}{}", it.file_name().display()), fs::read(it.path()).ok()?)))
    };
    ["", "art/", "lang/", "sprites/"].into_iter().flat_map(read).collect()
}

#[test]
fn a_town_of_format_1_reads_as_it_always_has() {
    let town = harbour();
    assert_eq!((town.version(), town.warnings()), ("7164078f5e383489", &[][..]));
    assert_eq!(town.grid().rows()[6..9], ["#.................", "##...............#", "########..########"]);
    assert_eq!((town.arrival(), town.atlas().door("chandlery").unwrap().tile), (Tile::new(8, 6), Tile::new(8, 4)));
    let view = town.view("fr-CA");
    let people: Vec<_> = view.townspeople.iter().map(|it| (it.handle.as_str(), it.kind, it.wants.as_str())).collect();
    assert_eq!(
        people,
        [("Brine", Kind::Post, "fish"), ("Zoé", Kind::Wander, "shell"), ("Captain Tam", Kind::Round, "any")]
    );
    assert_eq!([&view.lines[0].text, &view.lines[5].text], ["Ohé du bateau !", "Until the next high water!"]);
    let planes: Vec<_> = view.drawing.layers.iter().map(|layer| layer.plane).collect();
    assert_eq!(planes, [Plane::Ground, Plane::Ground, Plane::Standing, Plane::Above, Plane::Glow]);
    assert_eq!((view.drawing.tile_size, view.drawing.lights.len(), view.drawing.frames.len()), (24, 2, 34));
    let sunday = Plan::at(&town, 1, Zone::UTC, utc("2027-01-17 14:30")).townspeople.remove(0);
    assert_eq!((sunday.place.as_str(), sunday.x, sunday.y), ("pier end", 13, 11));
}

/// Nodes of neighbouring releases share rooms, so they must agree on every step.
#[test]
fn a_seed_gives_the_steps_that_it_always_has() {
    let from = utc("2027-01-13 19:25");
    let (mut everyone, mut events) = outlook(&harbour(), 1, Zone::UTC, from, from + 40 * MINUTE);
    // The first release did not tell when somebody comes out again.
    everyone.iter_mut().for_each(|person| person.until = None);
    for event in &mut events {
        if let TownEvent::Indoors { until, .. } = event {
            *until = None;
        }
    }
    let told = serde_json::to_vec(&(everyone, events)).unwrap();
    assert_eq!(Sha256::digest(told)[..4], [161, 95, 154, 171]);
}

#[test]
fn t7_a_fortnight_in_the_harbour_breaks_no_rule() {
    let from = utc("2027-03-20 00:00");
    assert!(
        Follower { town: &harbour(), seed: 1, zone: zone("Europe/Paris") }.follow_changes(from, from + 14 * DAY) > 100
    );
}
