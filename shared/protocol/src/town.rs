//! The town as clients are told of it.

use crate::drawing::Drawing;
use crate::limits::WALK_STEP_MICROS;
use crate::{DayPart, Facing, LineId, ServerMs, Tile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The answer to `GET /v1/town`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TownView {
    pub version: String,
    pub name: String,
    /// `#` is blocked and `.` is open.
    pub rows: Vec<String>,
    pub arrival: Tile,
    pub doors: Vec<Door>,
    /// The map's objects that are the host game's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<MapObject>>"))]
    pub objects: Vec<MapObject>,
    pub townspeople: Vec<Townsperson>,
    pub lines: Vec<Line>,
    pub emotes: Vec<String>,
    pub cards: Vec<String>,
    pub report_reasons: Vec<String>,
    pub echo_figures: Vec<String>,
    /// A figure is its layers, back to front, joined by `+`. A layer is `sprite` or `sprite.dye`.
    pub default_figure: String,
    /// Back to front.
    pub pieces: Vec<Slot>,
    pub dyes: Vec<Dye>,
    pub handle_words: HandleWords,
    pub drawing: Drawing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Door {
    pub name: String,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapObject {
    pub name: String,
    pub class: String,
    pub layer: String,
    /// The tile under its centre.
    pub x: i32,
    pub y: i32,
    /// In tiles.
    pub width: f64,
    pub height: f64,
    pub properties: BTreeMap<String, Property>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Property {
    Flag(bool),
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Townsperson {
    pub id: String,
    pub handle: String,
    pub figure: String,
    pub kind: Kind,
    /// The card that they like to be shown, or `any`.
    pub wants: String,
    pub lines: PersonLines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Kind {
    Post,
    Wander,
    Round,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PersonLines {
    pub greetings: Vec<LineId>,
    pub ordinary: Vec<LineId>,
    /// In step order, from step one. A retired line keeps its place here.
    pub ladder: Vec<LineId>,
    pub liked: Vec<LineId>,
    pub other: Vec<LineId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    pub id: LineId,
    pub text: String,
    /// Null for townspeople's lines.
    pub branch: Option<String>,
    pub unlock: Option<Unlock>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Unlock {
    Ladder { townsperson: String, step: u32 },
    Level { level: u32 },
}

/// One layer of a collector's figure, and what it may be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slot {
    pub slot: String,
    /// Sprites, of which a figure wears one.
    pub names: Vec<String>,
    /// Empty where the pieces are worn as drawn.
    pub dyes: Vec<String>,
    pub optional: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Dye {
    pub name: String,
    /// `#rrggbb`
    pub colour: String,
}

/// A handle is one word of each list, with a space between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandleWords {
    pub first: Vec<String>,
    pub second: Vec<String>,
}

/// The answer to `GET /v1/quiet`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quiet {
    pub town: String,
    pub zone: String,
    pub clock: ServerMs,
    pub day_part: DayPart,
    pub townspeople: Vec<Whereabouts>,
    pub events: Vec<TownEvent>,
    pub until: ServerMs,
}

/// Where a townsperson is. Mid-leg it is the last tile reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Whereabouts {
    pub id: String,
    pub out: bool,
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
}

/// Something that a townsperson does. It is sent once, whole and ahead of `at`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TownEvent {
    Walk { id: String, from: Tile, path: Vec<Tile>, at: ServerMs },
    Turn { id: String, facing: Facing, at: ServerMs },
    Remark { id: String, line: LineId, at: ServerMs },
    Indoors { id: String, x: i32, y: i32, at: ServerMs },
    Outdoors { id: String, x: i32, y: i32, at: ServerMs },
}

impl TownEvent {
    pub fn at(&self) -> ServerMs {
        self.who_and_when().1
    }

    pub fn id(&self) -> &str {
        self.who_and_when().0
    }

    /// When a leg's last step is done. Every other event is over at once.
    pub fn ends(&self) -> ServerMs {
        match self {
            Self::Walk { path, at, .. } => *at + (path.len() as i64 * WALK_STEP_MICROS + 500) / 1000,
            _ => self.at(),
        }
    }

    fn who_and_when(&self) -> (&str, ServerMs) {
        match self {
            Self::Walk { id, at, .. }
            | Self::Turn { id, at, .. }
            | Self::Remark { id, at, .. }
            | Self::Indoors { id, at, .. }
            | Self::Outdoors { id, at, .. } => (id, *at),
        }
    }
}
