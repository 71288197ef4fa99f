//! What routines mean, in small towns and random ones.

use super::follower::Follower;
use super::hostile::seeded;
use super::sketch::{ROWS, Sketch, winding};
use super::{HOUR, MINUTE, utc, zone};
use crate::routine::hhmm;
use crate::{Plan, Town, Zone, events, place};
use plaza_protocol::{Facing, LineId, TownEvent};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::Cell;
use std::collections::BTreeSet;

fn ann(routines: &str) -> Sketch {
    Sketch::of(&ROWS).person("ann", "home = \"H\"", routines)
}

fn doing(town: &Town, time: &str) -> String {
    let found = Plan::at(town, 1, Zone::UTC, utc(time)).townspeople.remove(0);
    format!("{} {} ({}, {}){}", found.routine, found.place, found.x, found.y, if found.out { "" } else { " in" })
}

#[test]
fn a_date_beats_a_weekday_which_beats_a_day_part_which_beats_the_default() {
    let town = ann(r#"default = "0600 a/1300 a up/2000 home"
        evening = "1700 b/1800 b up/1900 b down"
        wed = "0600 c/1300 c up/2000 home"
        "jan 20" = "0600 d/1300 d up/2000 home""#)
    .town();
    assert_eq!(doing(&town, "2027-01-12 16:59"), "default a (1, 2)");
    assert_eq!(doing(&town, "2027-01-12 17:01"), "evening b (8, 2)");
    assert_eq!(doing(&town, "2027-01-13 17:01"), "wed c (1, 4)");
    assert_eq!(doing(&town, "2027-01-20 17:01"), "jan 20 d (8, 4)");
    assert_eq!(doing(&town, "2027-01-20 05:59"), "jan 20 H (1, 0) in", "before the first point, the last holds");
}

#[test]
fn a_point_is_the_time_of_setting_off_and_any_door_leads_indoors() {
    let (town, one) = (ann("default = \"0600 a/1300 S/2000 home\"").town(), utc("2027-01-13 13:00"));
    let told = events(&town, 1, Zone::UTC, 0, one, one + 7 * HOUR + MINUTE);
    let told = told.iter().filter_map(|event| match event {
        TownEvent::Walk { path, at, .. } => Some(("walk", *at - one, path.len() as i32)),
        TownEvent::Indoors { x, at, .. } => Some(("in", *at - one, *x)),
        TownEvent::Outdoors { x, at, .. } => Some(("out", *at - one, *x)),
        _ => None,
    });
    let home = 7 * HOUR;
    assert_eq!(
        told.collect::<Vec<_>>(),
        [("walk", 0, 6), ("in", 2_500, 5), ("out", home, 5), ("walk", home + 1_000, 6), ("in", home + 3_500, 1)]
    );
}

#[test]
fn someone_with_a_facing_mostly_keeps_it_and_never_turns_their_back() {
    let (town, from) = (Sketch::new().town(), utc("2027-01-13 07:00"));
    let facings: Vec<_> =
        (0..1_000).map(|second| place(&town, 1, Zone::UTC, 0, from + second * 1_000).facing).collect();
    let share = |facing| facings.iter().filter(|it| **it == facing).count();
    assert!(share(Facing::Down) > 550 && share(Facing::Left) > 50 && share(Facing::Right) > 50);
    assert_eq!(share(Facing::Up), 0);
}

#[test]
fn remarks_under_a_key_join_the_others_while_it_fits() {
    let remarks = "home = \"H\"\nremarks = { 1 = \"Hum.\", evening = { 2 = \"Dusk.\" }, Wed = { 3 = \"Midweek.\" } }";
    let town = Sketch::new().edit("town.toml", "home = \"H\"", remarks).town();
    let heard = |town: &Town, time| {
        let told = events(town, 1, Zone::UTC, 0, utc(time), utc(time) + 5 * MINUTE);
        let lines =
            told.into_iter().filter_map(|it| if let TownEvent::Remark { line, .. } = it { Some(line) } else { None });
        lines.map(|LineId(id)| id).collect::<BTreeSet<_>>()
    };
    assert_eq!(heard(&town, "2027-01-12 12:00"), [1].into());
    assert_eq!(heard(&town, "2027-01-13 18:00"), [1, 2, 3].into());
    assert_eq!(heard(&town, "2027-01-13 23:00"), [].into(), "indoors");
    assert_eq!(heard(&Sketch::new().town(), "2027-01-12 12:00"), [1101].into(), "ordinary lines stand in");
}

#[test]
fn a_walk_of_several_minutes_is_one_leg() {
    let rows = winding(64, &[(0, '@'), (1, 'H'), (2, 'a'), (602, 'b')]);
    let town = Sketch::of(&rows).person("ann", "home = \"H\"", "default = \"0600 a/1200 b/1203 a/2000 home\"").town();
    let noon = utc("2027-01-13 12:00");
    let mut legs = events(&town, 1, Zone::UTC, 0, noon - HOUR, noon + HOUR);
    legs.retain(|event| matches!(event, TownEvent::Walk { .. }));
    let spans: Vec<_> = legs.iter().map(|leg| (leg.at() - noon, leg.ends() - leg.at())).collect();
    assert_eq!(spans, [(0, 160_000), (3 * MINUTE, 160_000)]);
    Follower { town: &town, seed: 1, zone: Zone::UTC }.follow(noon + 2 * MINUTE, noon + 10 * MINUTE);
}

const KEYS: [&str; 6] = ["night", "morning", "sat", "sun", "mar 28", "oct 31"];

/// Times crowd the small hours, which is when keys and clocks change.
fn routine(places: Vec<String>) -> impl Strategy<Value = String> {
    let minute = prop_oneof![0..190_u16, 55..65_u16, 115..125_u16, 355..365_u16, 1430..1440_u16];
    (btree_set(minute, 3..=5), vec(select(places), 5)).prop_map(|(minutes, places)| {
        minutes.into_iter().zip(places).map(|(it, place)| format!("{} {place}", hhmm(it))).collect::<Vec<_>>().join("/")
    })
}

/// Their fields and their routines. Everyone may use the post `z`.
fn person(posts: &'static str) -> impl Strategy<Value = (String, String)> {
    select(vec!["post", "wander", "round"]).prop_flat_map(move |kind| {
        let own: Vec<_> = posts.chars().map(String::from).collect();
        let mut fields = format!("kind = \"{kind}\"\nhome = \"H\"\nout_at_night = true");
        let mut places = [own.clone(), own.clone(), vec!["home".into(), "S".into(), "z".into()]].concat();
        if kind == "round" {
            fields += &format!("\nrounds = {{ near = {:?} }}", &own[..2]);
            places.extend(vec!["near".into(); 4]);
        }
        let keyed = proptest::sample::subsequence(KEYS.to_vec(), 0..3);
        (keyed, vec(routine(places), 3)).prop_map(move |(keys, routines)| {
            let keyed = ["default"].into_iter().chain(keys).zip(routines);
            (fields.clone(), keyed.map(|(key, routine)| format!("\"{key}\" = \"{routine}\"\n")).collect())
        })
    })
}

/// A corridor on which walks take up to four minutes, or a cluttered yard.
fn rows() -> impl Strategy<Value = Vec<String>> {
    let corridor = (btree_set(0..200_usize, 6), btree_set(200..850_usize, 4)).prop_map(|(near, far)| {
        winding(48, &near.into_iter().chain(far).zip("@adbeHcSfz".chars()).collect::<Vec<_>>())
    });
    let yard = Just(format!("{:#<25}{:.<56}", "@HSzabcdef", "").into_bytes()).prop_shuffle();
    let yard = yard.prop_map(|tiles| tiles.chunks(9).map(|row| String::from_utf8_lossy(row).into_owned()).collect());
    prop_oneof![corridor, yard]
}

#[test]
fn t7_any_town_that_passes_its_check_breaks_no_rule() {
    let (sound, with_long_walks) = (Cell::new(0), Cell::new(0));
    seeded(250, (rows(), person("abc"), person("def"), any::<u64>()), |(rows, ann, bob, seed)| {
        let sketch = Sketch::of(&rows).person("ann", &ann.0, &ann.1).person("bob", &bob.0, &bob.1);
        let Ok(town) = sketch.load() else { return };
        sound.set(sound.get() + 1);
        with_long_walks.set(with_long_walks.get() + usize::from(town.lives.overrun > 0));
        for (name, eve) in [("Europe/London", "2027-03-27 23:30"), ("Europe/London", "2027-10-30 22:30")] {
            Follower { town: &town, seed, zone: zone(name) }.follow(utc(eve), utc(eve) + 4 * HOUR);
        }
        let dawn = utc("2027-03-29 05:50");
        Follower { town: &town, seed, zone: Zone::UTC }.follow(dawn, dawn + 30 * MINUTE);
    });
    assert!(sound.get() > 60 && with_long_walks.get() > 20, "too few were tried: {sound:?}, {with_long_walks:?}");
}
