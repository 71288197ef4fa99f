//! Seeded random input. Whatever it is, reading ends with a result or with a fault that says what to do.

use super::follower::Follower;
use super::format_1::harbour_files;
use super::sketch::Sketch;
use super::{MINUTE, maps, utc};
use crate::routine::{Key, hhmm};
use crate::{Faults, Plan, Town, Zone, load_map, parse_routine};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::collections::BTreeMap;

/// Tries the same cases on every run. `PLAZA_TEST_SEED` picks others.
pub fn seeded<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let seed = std::env::var("PLAZA_TEST_SEED").map_or(1, |seed| seed.parse().expect("a whole number"));
    let config = Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let passes = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, passes).unwrap_or_else(|failure| panic!("with seed {seed}: {failure}"));
}

const SPLINTERS: &str = "0|1|-1|7|255|257|65536|2147483648|4294967295|9999999|1e9|1e-9|NaN|0.5|true|null|é|\u{202e}|\0|\n| |,|/|:|=|\"|\"\"|\
                         <|>|/>|[|]|[]|{|}|{}|&#0;|..|home|default|round|2400|0000|infinite=\"1\" |rotation=\"45\" |gid=\"3\" ";

/// Replaces a few of a text's words, numbers and marks, each with a splinter or with another of its own.
fn damage() -> impl Strategy<Value = Vec<(Index, Result<&'static str, Index>)>> {
    let replacement =
        prop_oneof![select(SPLINTERS.split('|').collect::<Vec<_>>()).prop_map(Ok), any::<Index>().prop_map(Err)];
    vec((any::<Index>(), replacement), 1..4)
}

fn damaged(text: &str, damage: &[(Index, Result<&str, Index>)]) -> String {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let mut tokens: Vec<_> = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    let solid: Vec<_> = (0..tokens.len()).filter(|&index| !tokens[index].trim_ascii().is_empty()).collect();
    for (place, replacement) in damage {
        tokens[*place.get(&solid)] = replacement.map_or_else(|other| tokens[*other.get(&solid)], str::as_bytes);
    }
    String::from_utf8(tokens.concat()).unwrap()
}

fn assert_helpful(report: &Faults) {
    assert!(!report.faults.is_empty());
    assert!(report.faults.iter().all(|fault| !fault.problem.is_empty() && !fault.mend.is_empty()), "{report}");
    assert!(!report.to_string().contains(|c: char| c.is_control() && c != '\n'), "{report}");
}

#[test]
fn any_spelling_of_a_routine_reads_back() {
    let spell = |minute: u16, way: u8| match (minute / 60, minute % 60) {
        _ if way == 0 => hhmm(minute),
        (hour, minute) if way == 1 => format!("{hour}{minute:02}"),
        (hour, minute) if way == 2 => format!("{hour}:{minute:02}"),
        (hour, minute) => format!("{}:{minute:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "am" } else { "PM" }),
    };
    let points = vec((0..4_u8, "[b-zé噴][a-z_]{2,8}( left)?", "[ \t]{0,2}"), 7);
    seeded(1_000, (btree_set(0..1440_u16, 3..=7), points), |(minutes, points)| {
        let typed = minutes
            .iter()
            .zip(&points)
            .map(|(it, (way, words, pad))| format!("{pad}{} {pad}{words}{pad}", spell(*it, *way)));
        let read = parse_routine(&typed.collect::<Vec<_>>().join("/")).unwrap();
        assert!(
            read.iter()
                .map(|point| (&point.minute, &point.words))
                .eq(minutes.iter().zip(points.iter().map(|it| &it.1)))
        );
    });
}

#[test]
fn any_string_is_a_routine_or_a_key_or_has_a_named_slip() {
    let near_miss = damage().prop_map(|damage| damaged("0600 counter down/12:30 pm fountain/20h00 home", &damage));
    let strings =
        prop_oneof![near_miss, "[0-9:./ ahmpé０,+-]{0,24}", "(dec|1st|[0-9]{1,12}|[ /,.-]){1,5}", "\\PC{0,40}"];
    seeded(5_000, strings, |typed| {
        match parse_routine(&typed) {
            Ok(points) => assert!((3..=7).contains(&points.len()) && points.iter().all(|point| point.minute < 1440)),
            Err(slips) => assert!(!slips.is_empty() && slips.iter().all(|slip| !slip.mend.is_empty())),
        }
        for key in Key::split(&typed).into_iter().flat_map(Key::parse) {
            assert_eq!(Key::parse(&key.to_string()), Ok(key));
        }
    });
}

#[test]
fn a_damaged_map_gives_walls_or_a_fault() {
    seeded(5_000, (select(maps::samples()), damage(), any::<Index>()), |(map, damage, cut)| {
        let damaged = damaged(&map, &damage).into_bytes();
        for bytes in [&damaged[..], &map.as_bytes()[..cut.index(map.len())]] {
            match load_map(&BTreeMap::from([("map".to_string(), bytes)]), "map") {
                Ok((grid, _)) => assert!(bytes == damaged && (1..=256).contains(&grid.width().max(grid.height()))),
                Err(report) => assert_helpful(&report),
            }
        }
    });
}

#[test]
fn a_damaged_town_runs_or_is_refused() {
    let towns = [harbour_files(), Sketch::new().files];
    let texts =
        |town: usize| towns[town].keys().filter(|path| !path.ends_with(".png")).map(move |path| (town, path.clone()));
    seeded(2_000, (select(texts(0).chain(texts(1)).collect::<Vec<_>>()), damage()), |((town, path), damage)| {
        let mut files = towns[town].clone();
        files.insert(path.clone(), damaged(std::str::from_utf8(&files[&path]).unwrap(), &damage).into());
        match Town::load(&files) {
            Ok(town) => {
                let dusk = utc("2027-01-13 19:59");
                Follower { town: &town, seed: 1, zone: Zone::UTC }.follow(dusk, dusk + 2 * MINUTE);
                let view = serde_json::to_string(&town.view("fr")).unwrap();
                assert_eq!(serde_json::from_str::<plaza_protocol::TownView>(&view).unwrap().rows, town.grid().rows());
                assert_eq!(town.figure(town.default_figure()).as_deref(), Some(town.default_figure()));
                assert!(Plan::at(&town, 1, Zone::UTC, dusk).to_string().starts_with(town.name()));
            }
            Err(report) => assert_helpful(&report),
        }
    });
}
