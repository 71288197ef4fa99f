//! Tests of whole towns. `sketch` makes small ones, and `follower` holds townspeople to the rules.

mod as_in_tiled;
mod drawing;
mod faults;
mod follower;
mod format_1;
mod hostile;
mod interiors;
mod languages;
mod limits;
mod line_book;
mod maps;
mod notices;
mod objects;
mod occasions;
mod routines;
mod sketch;
mod townspeople;
mod typing;

use crate::{Town, Zone};
use plaza_protocol::ServerMs;
use std::sync::LazyLock;

static BUILT_IN: LazyLock<Town> = LazyLock::new(Town::built_in);

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

fn zone(name: &str) -> Zone {
    name.parse().unwrap()
}

/// Such as `2027-01-13 12:00`, which is a Wednesday.
fn utc(time: &str) -> ServerMs {
    Zone::UTC.instant(time, ServerMs(0)).unwrap()
}
