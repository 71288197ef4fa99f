//! The built-in townspeople, against the rules.

use super::follower::Follower;
use super::{BUILT_IN, DAY, HOUR, MINUTE, utc, zone};
use crate::routine::Key;
use crate::{DEFAULT_SEED, Town, Zone, events, outlook, place};
use plaza_protocol::{Kind, ServerMs, Tile, TownEvent};
use std::collections::BTreeSet;

fn follower(zone: Zone) -> Follower<'static> {
    Follower { town: &BUILT_IN, seed: DEFAULT_SEED, zone }
}

fn of_kind(kind: Kind) -> Vec<usize> {
    (0..BUILT_IN.townspeople().len()).filter(|&person| BUILT_IN.townspeople()[person].kind == kind).collect()
}

fn legs(events: Vec<TownEvent>) -> Vec<TownEvent> {
    events.into_iter().filter(|event| matches!(event, TownEvent::Walk { .. })).collect()
}

#[test]
fn the_built_in_town_has_its_shape_and_no_warning() {
    assert_eq!((BUILT_IN.grid().width(), BUILT_IN.grid().height(), BUILT_IN.arrival()), (40, 30, Tile::new(19, 13)));
    assert_eq!(BUILT_IN.warnings(), []);
    assert_eq!(BUILT_IN.echo_figures().len(), 4);
    let atlas = BUILT_IN.atlas();
    assert!(atlas.is_door(atlas.door("shop").unwrap()) && atlas.door("home_moss").is_none());
    let wants: Vec<_> = BUILT_IN.townspeople()[..4].iter().map(|it| (it.handle.as_str(), it.wants.as_str())).collect();
    assert_eq!(wants, [("Moss", "vintage"), ("Prism", "holo"), ("Comet", "any"), ("Dawn", "japanese")]);
    let keys = BUILT_IN.lives.each.iter().flat_map(|life| &life.routines).map(|routine| Key::rank(&routine.key));
    assert_eq!(keys.collect::<BTreeSet<_>>().len(), 5, "routines use every kind of key");
}

#[test]
fn t1_however_time_is_cut_each_leg_is_told_once_and_whole() {
    let (follower, from) = (follower(Zone::UTC), utc("2027-01-13 19:40"));
    let until = from + 25 * MINUTE;
    for person in 0..8 {
        let whole = follower.events(person, from, until);
        assert!(!legs(whole.clone()).is_empty() || person == 4, "all but Pebble walk in this time");
        for piece in [499, 500, 1_000, 61_003] {
            let cuts = (from.0..until.0).step_by(piece as usize).map(ServerMs);
            let pieces = cuts.flat_map(|cut| follower.events(person, cut, until.min(cut + piece)));
            assert_eq!(pieces.collect::<Vec<_>>(), whole);
        }
    }
}

#[test]
fn t1_waits_are_half_a_second_to_two_and_on_the_grid() {
    let (follower, from) = (follower(Zone::UTC), utc("2027-01-13 15:00"));
    for person in [of_kind(Kind::Post), of_kind(Kind::Wander)].concat() {
        let mut acts = follower.events(person, from, from + 30 * MINUTE);
        acts.retain(|event| !matches!(event, TownEvent::Remark { .. }));
        let waits = acts.windows(2).map(|pair| pair[1].at().0 - (pair[0].ends().0 + 499) / 500 * 500);
        assert_eq!(waits.collect::<BTreeSet<_>>(), [500, 1_000, 1_500, 2_000].into());
    }
}

#[test]
fn t3_rooms_opened_ten_minutes_apart_on_two_nodes_show_the_same_tiles() {
    let (other_node, zone, opened) = (Town::built_in(), zone("Asia/Tokyo"), utc("2027-01-13 03:22:07"));
    assert_eq!(other_node.version(), BUILT_IN.version());
    let (_, told) = outlook(&BUILT_IN, DEFAULT_SEED, zone, opened, opened + 12 * MINUTE);
    for now in (0..2_000).map(|step| opened + 10 * MINUTE + step * 37) {
        let (everyone, ahead) = outlook(&other_node, DEFAULT_SEED, zone, now, opened + 12 * MINUTE);
        let not_over = told.iter().filter(|event| event.at() >= now || event.ends() > now);
        assert_eq!(ahead.iter().collect::<Vec<_>>(), not_over.collect::<Vec<_>>());
        for found in everyone {
            let last_leg = told.iter().rev().find_map(|event| match event {
                TownEvent::Walk { id, from, path, at, map: None } if *id == found.id && *at <= now => {
                    Some((from, path, *at))
                }
                _ => None,
            });
            let Some((from, path, at)) = last_leg else { continue };
            let steps = (1..=path.len()).filter(|&steps| (steps as f64 * 16_000.0 / 60.0).round() as i64 <= now - at);
            assert_eq!(Tile::new(found.x, found.y), steps.max().map_or(*from, |steps| path[steps - 1]), "{found:?}");
        }
    }
}

#[test]
fn another_seed_gives_other_steps() {
    let from = utc("2027-01-13 12:00");
    for person in 0..8 {
        let told = |seed| events(&BUILT_IN, seed, Zone::UTC, person, from, from + 2 * MINUTE);
        assert_ne!(told(1), told(2));
    }
}

#[test]
fn t5_at_three_in_the_morning_only_the_walker_is_out() {
    for zone in ["UTC", "America/New_York", "Asia/Kathmandu"].map(zone) {
        for day in 0..366 {
            let date = chrono::NaiveDate::from_yo_opt(2028, day + 1).unwrap();
            let at = zone.instant(&format!("{date} 03:00"), ServerMs(0)).unwrap();
            let out = (0..8).filter(|&person| place(&BUILT_IN, DEFAULT_SEED, zone, person, at).out);
            assert_eq!(out.collect::<Vec<_>>(), of_kind(Kind::Round), "{date} in {zone}");
        }
    }
}

#[test]
fn at_night_each_goes_home_by_their_own_door_and_the_walker_shortens_the_round() {
    let (follower, dusk) = (follower(Zone::UTC), utc("2027-01-13 19:00"));
    let doors =
        (0..8).flat_map(|person| follower.events(person, dusk, dusk + 5 * HOUR)).filter_map(|event| match event {
            TownEvent::Indoors { x, y, until: Some(_), .. } => Some((x, y)),
            _ => None,
        });
    assert_eq!(doors.collect::<BTreeSet<_>>().len(), 7);
    let stops = |from| {
        let legs = legs(follower.events(of_kind(Kind::Round)[0], from, from + 10 * MINUTE));
        legs.iter().map(|leg| place(&BUILT_IN, DEFAULT_SEED, Zone::UTC, 2, leg.ends())).map(|it| (it.x, it.y)).collect()
    };
    let (by_day, by_night): (BTreeSet<_>, BTreeSet<_>) = (stops(dusk), stops(dusk + 8 * HOUR));
    assert!(by_night.len() < by_day.len() && by_night.is_subset(&by_day));
}

#[test]
fn t6_five_stand_two_wander_and_one_walks() {
    let (follower, from) = (follower(Zone::UTC), utc("2027-01-13 15:00"));
    let doing = |person| {
        let lengths = follower.events(person, from, from + 5 * MINUTE).into_iter().filter_map(|event| match event {
            TownEvent::Walk { path, .. } => Some(path.len()),
            _ => None,
        });
        match lengths.max() {
            None => Kind::Post,
            Some(1) => Kind::Wander,
            Some(_) => Kind::Round,
        }
    };
    assert!((0..8).all(|person| doing(person) == BUILT_IN.townspeople()[person].kind));
    assert_eq!([Kind::Post, Kind::Wander, Kind::Round].map(|kind| of_kind(kind).len()), [5, 2, 1]);
}

#[test]
fn the_walker_pauses_three_to_eight_seconds_at_each_waypoint() {
    let from = utc("2027-06-20 00:00");
    let legs = legs(follower(Zone::UTC).events(of_kind(Kind::Round)[0], from, from + 3 * DAY));
    let pauses: BTreeSet<_> = legs.windows(2).map(|pair| pair[1].at() - pair[0].ends()).collect();
    assert!((3_000..3_500).contains(pauses.first().unwrap()), "{pauses:?}");
    assert!((7_500..=8_000).contains(pauses.last().unwrap()), "{pauses:?}");
}

/// Lord Howe's clocks change by half an hour, and Santiago's at midnight.
macro_rules! a_year_in {
    ($($test:ident: $zone:literal,)*) => {$(
        #[test]
        fn $test() {
            let from = utc("2028-01-01 00:00");
            assert!(follower(zone($zone)).follow_changes(from, from + 366 * DAY) > 366 * 20);
        }
    )*};
}

a_year_in! {
    t7_a_year_in_london_breaks_no_rule: "Europe/London",
    t7_a_year_in_santiago_breaks_no_rule: "America/Santiago",
    t7_a_year_on_lord_howe_breaks_no_rule: "Australia/Lord_Howe",
}

#[test]
fn t7_every_step_of_the_days_on_which_clocks_change_is_lawful() {
    // Samoa skipped a whole day.
    for (name, day) in
        [("America/New_York", "2027-03-14"), ("America/New_York", "2027-11-07"), ("Pacific/Apia", "2011-12-30")]
    {
        let from = utc(&format!("{day} 00:00"));
        assert!(follower(zone(name)).follow(from, from + DAY) > 100_000);
    }
}

#[test]
fn t8_the_first_arrival_after_hours_gets_no_burst_of_remarks() {
    for now in (0..500).map(|step| utc("2027-01-13 14:00") + step * 7_919) {
        let (_, told) = outlook(&BUILT_IN, DEFAULT_SEED, Zone::UTC, now, now + 20_000);
        let remarks: Vec<_> = told.iter().filter(|event| matches!(event, TownEvent::Remark { .. })).collect();
        assert!(remarks.iter().all(|remark| remark.at() >= now));
        assert_eq!(remarks.iter().map(|remark| remark.id()).collect::<BTreeSet<_>>().len(), remarks.len());
    }
}

#[test]
fn no_instant_is_too_far_off() {
    for at in [i64::MIN, i64::MIN + MINUTE, -1, 0, i64::MAX - MINUTE, i64::MAX].map(ServerMs) {
        assert_eq!(outlook(&BUILT_IN, u64::MAX, zone("Asia/Tokyo"), at, at + 2 * MINUTE).0.len(), 8);
    }
    let noon = utc("2027-01-13 12:00");
    assert_eq!(events(&BUILT_IN, 1, Zone::UTC, 0, noon, noon - HOUR), []);
}
