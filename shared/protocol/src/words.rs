//! The town's words as types, each with one meaning.

use crate::limits::{RUN_STEP_MICROS, WALK_STEP_MICROS};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};
use std::sync::Arc;

/// Unix time in milliseconds, as the server reckons it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServerMs(#[serde(deserialize_with = "crate::wire::instant")] pub i64);

impl ServerMs {
    pub fn micros(self) -> i64 {
        self.0 * 1000
    }
}

impl Add<i64> for ServerMs {
    type Output = Self;
    fn add(self, ms: i64) -> Self {
        Self(self.0.saturating_add(ms))
    }
}

impl Sub<i64> for ServerMs {
    type Output = Self;
    fn sub(self, ms: i64) -> Self {
        Self(self.0.saturating_sub(ms))
    }
}

impl Sub for ServerMs {
    type Output = i64;
    fn sub(self, earlier: Self) -> i64 {
        self.0.saturating_sub(earlier.0)
    }
}

/// A collector's small number within one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat(pub u8);

/// A line of the town's book. An id never changes meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineId(#[serde(deserialize_with = "crate::wire::whole")] pub u32);

/// Rises whenever the server overrules a client's idea of its own tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Epoch(#[serde(deserialize_with = "crate::wire::whole")] pub u32);

impl Epoch {
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// A collector's public id: a keyed hash, never the guest key or the token's subject.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CollectorId(pub Arc<str>);

impl From<&str> for CollectorId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

/// A square of the map: x to the right, y down. On the wire it is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, number]"))]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The way a figure faces after stepping to `to`. On a diagonal it faces sideways.
    pub fn facing(self, to: Self) -> Facing {
        match () {
            () if to.x > self.x => Facing::Right,
            () if to.x < self.x => Facing::Left,
            () if to.y < self.y => Facing::Up,
            () => Facing::Down,
        }
    }
}

impl From<(i32, i32)> for Tile {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Tile> for (i32, i32) {
    fn from(tile: Tile) -> Self {
        (tile.x, tile.y)
    }
}

/// How long a step between neighbouring tiles takes. Finer than the wire's milliseconds, or rounding adds up.
pub fn step_micros(from: Tile, to: Tile, run: bool) -> i64 {
    let straight = if run { RUN_STEP_MICROS } else { WALK_STEP_MICROS };
    if from.x != to.x && from.y != to.y { straight * 1_414_214 / 1_000_000 } else { straight }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Facing {
    Up,
    Right,
    #[default]
    Down,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum DayPart {
    Morning,
    Day,
    Evening,
    Night,
}
