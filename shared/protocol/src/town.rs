//! The town as clients are told of it.

use crate::drawing::Drawing;
use crate::{Facing, LineId, Tile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The answer to `GET /v1/town`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TownView {
    pub version: String,
    pub name: String,
    /// The closest that the town has to the language asked for.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<String>"))]
    pub lang: String,
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Labels>"))]
    pub labels: Labels,
    /// `#` is blocked and `.` is open.
    pub rows: Vec<String>,
    pub arrival: Tile,
    pub doors: Vec<Door>,
    /// The map's objects that are the host game's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<MapObject>>"))]
    pub objects: Vec<MapObject>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Bench>>"))]
    pub benches: Vec<Bench>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Sign>>"))]
    pub signs: Vec<Sign>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Home>>"))]
    pub homes: Vec<Home>,
    /// The interiors. Everything above describes the plaza.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<MapView>>"))]
    pub maps: Vec<MapView>,
    pub townspeople: Vec<Townsperson>,
    /// Stands for the lines as they are now, in `hello`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub book: Option<String>,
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

/// The words to show for a town's things, by their names. A thing that has none is shown by its name.
pub type Labels = BTreeMap<LabelKind, BTreeMap<String, String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum LabelKind {
    People,
    Cards,
    Emotes,
    Reasons,
    Slots,
    Pieces,
    Dyes,
    /// Public doors, interiors and signs.
    Places,
}

impl LabelKind {
    pub const ALL: [Self; 8] =
        [Self::People, Self::Cards, Self::Emotes, Self::Reasons, Self::Slots, Self::Pieces, Self::Dyes, Self::Places];

    pub fn name(self) -> &'static str {
        ["people", "cards", "emotes", "reasons", "slots", "pieces", "dyes", "places"][self as usize]
    }
}

/// An interior. Its `Drawing`, less the sprites, is at `/v1/town/maps/NAME`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapView {
    pub name: String,
    pub rows: Vec<String>,
    pub doors: Vec<Door>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<MapObject>>"))]
    pub objects: Vec<MapObject>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Bench>>"))]
    pub benches: Vec<Bench>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Sign>>"))]
    pub signs: Vec<Sign>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Home>>"))]
    pub homes: Vec<Home>,
}

/// One with neither `to` nor `out` is the host game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Door {
    pub name: String,
    pub x: i32,
    pub y: i32,
    /// The interior that it leads to. The door of the same name there leads back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub to: Option<String>,
    /// It leads to the plaza.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub out: bool,
}

/// An open tile. Whoever rests on it is drawn sitting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bench {
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sign {
    pub name: String,
    pub x: i32,
    pub y: i32,
    /// What it says, in order.
    pub lines: Vec<SignLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SignLine {
    pub line: LineId,
    /// It is there only on this occasion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub occasion: Option<String>,
}

/// A private door, and the ids of the townspeople who go in at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    pub x: i32,
    pub y: i32,
    pub townspeople: Vec<String>,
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
