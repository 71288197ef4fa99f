//! What is stored of a walk, what is sent, and who is spared it.

use crate::scene::{HOUR_MS, NOON, TOWN};
use plaza_protocol::limits::ECHO_LIFE_MS;
use plaza_protocol::{Echo, ServerMs, Tile, decode, encode};
use plaza_world::echoes::{EchoKeys, Walk};
use plaza_world::visits::Path;
use serde::de::IgnoredAny;
use std::collections::{BTreeMap, BTreeSet};

const SECRET: &str = "a secret for tests, of 32 characters or more";
const WALKER: &str = "Zk3q8PZ0u1vXw9Yb-_cDeQ";
/// Version 1, as a second implementation of docs/privacy.md wrote it. Later releases must read it: never change it.
const STORED: &str = "84a4706174689493130d0093140dcd013d93130dcd024893140dcd04b0a4686f7572cf000001a3185c5000a473616c74c41\
    0000102030405060708090a0b0c0d0e0fa3746167c4207a6ec497725bd11eaf089597a4ccb689e74cc76cc3a8231533715a7e1b5794ab";

fn keys() -> EchoKeys {
    EchoKeys::new(&SECRET.parse().unwrap())
}

fn path(last_ms: u32) -> Path {
    let Tile { x, y } = TOWN.arrival();
    vec![(x, y, 0), (x + 1, y, 317), (x, y, 584), (x + 1, y, last_ms)]
}

/// A walk that can be told from others by its salt, and by when it ends.
fn walk(walker: &str, salt: u8) -> Walk {
    keys().seal(path(1_000 + u32::from(salt)), &walker.into(), [salt; 16], NOON)
}

fn echoes(walks: &[Walk], hidden: &[&str], now: ServerMs) -> Vec<Echo> {
    keys().echoes(&TOWN, walks, hidden, now)
}

fn fields(bytes: &[u8]) -> Vec<String> {
    decode::<BTreeMap<String, IgnoredAny>>(bytes).unwrap().into_keys().collect()
}

#[test]
fn a_stored_walk_keeps_its_bytes_its_figure_and_its_hides() {
    let bytes: Vec<_> =
        (0..STORED.len()).step_by(2).map(|at| u8::from_str_radix(&STORED[at..at + 2], 16).unwrap()).collect();
    let hour = ServerMs(1_800_000_000_000);
    assert_eq!(encode(&keys().seal(path(1_200), &WALKER.into(), std::array::from_fn(|at| at as u8), hour)), bytes);
    let stored = [decode(&bytes).unwrap()];
    assert_eq!(echoes(&stored, &[], hour), [Echo { figure: "echo_a".into(), path: path(1_200), hour }]);
    assert_eq!(echoes(&stored, &[WALKER], hour), []);
}

#[test]
fn e2_the_stored_and_sent_fields_are_exactly_these() {
    let walks = [walk(WALKER, 1)];
    assert_eq!(fields(&encode(&walks[0])), ["hour", "path", "salt", "tag"]);
    assert_eq!(fields(&encode(&echoes(&walks, &[], NOON)[0])), ["figure", "hour", "path"]);
}

#[test]
fn e2_nothing_stored_tells_the_minute_of_the_visit() {
    let sealed = |ms| keys().seal(path(1_200), &WALKER.into(), [1; 16], NOON + ms);
    assert_eq!(sealed(0), sealed(HOUR_MS - 1));
    assert_eq!((sealed(1_234_567).hour, sealed(1_234_567).expires()), (NOON, NOON + 7 * 24 * HOUR_MS));
}

#[test]
fn e2_the_figure_follows_from_the_salt_alone() {
    let figures =
        |walker| (0..64).map(|salt| echoes(&[walk(walker, salt)], &[], NOON).remove(0).figure).collect::<Vec<_>>();
    assert_eq!(figures("one"), figures("another"));
    assert_eq!(BTreeSet::from_iter(&figures("one")), TOWN.echo_figures().iter().collect());
}

#[test]
fn e2_two_walks_by_one_collector_have_unrelated_tags() {
    for salt in 1..64 {
        let (one, other) = (walk(WALKER, 0).tag, walk(WALKER, salt).tag);
        let differing: u32 = one.iter().zip(&other).map(|(a, b)| (a ^ b).count_ones()).sum();
        assert!((96..=160).contains(&differing), "{differing} of 256 bits differ");
    }
}

#[test]
fn e5_hiding_a_walker_removes_just_their_walks() {
    let walks = [walk("ann", 1), walk("bo", 2), walk("ann", 3), walk("bo", 4)];
    let left = |hidden| echoes(&walks, hidden, NOON).iter().map(|echo| echo.path[3].2 - 1_000).collect::<Vec<_>>();
    assert_eq!(left(&["an", "annie", ""]), [1, 2, 3, 4]);
    assert_eq!(left(&["someone", "ann"]), [2, 4]);
    assert!(left(&["bo", "ann"]).is_empty());
}

#[test]
fn e1_a_walk_is_not_sent_once_its_seven_days_are_up() {
    let walks = [walk(WALKER, 1)];
    assert_eq!([ECHO_LIFE_MS - 1, ECHO_LIFE_MS].map(|ms| echoes(&walks, &[], NOON + ms).len()), [1, 0]);
}

#[test]
fn a_walk_that_no_longer_fits_the_map_is_not_sent() {
    let Tile { x, y } = TOWN.arrival();
    let through_the_edge = (0..=x).map(|step| (x - step, y, 300 * step as u32)).collect();
    for path in [vec![], path(1_200)[1..].to_vec(), vec![(x, y, 0), (x + 2, y, 300)], through_the_edge] {
        assert_eq!(echoes(&[Walk { path, ..walk(WALKER, 1) }], &[], NOON), []);
    }
}
