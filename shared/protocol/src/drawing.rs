//! What a client needs to draw a town. Distances are in the map's pixels unless a field says otherwise.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// An index into `Drawing.images`.
pub type ImageIndex = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    pub tile_size: u32,
    /// `#rrggbb`, behind and around the map.
    pub background: Option<String>,
    /// Paths within the town's folder, each served at `/v1/town/art/PATH`.
    pub images: Vec<String>,
    /// Each picture that the layers use. A cell or a stamp names one by its index plus one.
    pub tiles: Vec<TileArt>,
    /// Which way a layer's cells are drawn, where that is not rightwards and down. It shows where pictures overlap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, inline))]
    pub cell_order: Option<CellOrder>,
    /// The layers that show on a day with no occasion, back to front.
    pub layers: Vec<Layer>,
    pub lights: Vec<Light>,
    /// The others, back to front, each with how many of `layers` lie behind it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<(u32, Layer)>>"))]
    pub occasion_layers: Vec<(u32, Layer)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<Light>>"))]
    pub occasion_lights: Vec<Light>,
    /// By name, such as `moss_right_walk0`.
    pub frames: BTreeMap<String, Patch>,
    /// By sprite. The entry `default` is always there, and serves the sprites that have none.
    pub sizes: BTreeMap<String, Size>,
}

/// Along each row, and then from row to row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum CellOrder {
    RightUp,
    LeftDown,
    LeftUp,
}

/// `[image, x, y, width, height]`: a rectangle of an image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Patch(pub ImageIndex, pub u32, pub u32, pub u32, pub u32);

/// In a cell it is drawn with its bottom left corner on the cell's, plus `offset`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TileArt {
    /// Each picture and its milliseconds. A still tile has one.
    pub frames: Vec<(Patch, u32)>,
    pub offset: (i32, i32),
    /// In a cell, where that is not the size of its first picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub size: Option<(u32, u32)>,
    /// In a cell, its centre goes on the cell's instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub centred: bool,
    /// `#rrggbb`. Its pixels of this colour are not drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub transparent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Layer {
    pub name: String,
    pub plane: Plane,
    pub opacity: f32,
    /// `#rrggbb`, by which the colours of its pictures are multiplied.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub tint: Option<String>,
    pub offset: (f32, f32),
    /// Row by row, or empty. Zero is no tile. The top three bits flip it: horizontally, vertically, diagonally.
    pub cells: Vec<u32>,
    /// Tile objects and image layers.
    pub stamps: Vec<Stamp>,
    /// It shows only on this occasion or, with `!` before the name, only off it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub occasion: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Plane {
    /// Under every figure.
    Ground,
    /// Among the figures, in the order of their bottom edges.
    Standing,
    /// Over every figure.
    Above,
    /// Shown only after dark, and not dimmed by it.
    Glow,
}

/// A picture placed freely. It turns about its bottom left corner, which is at `x`, `y`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stamp {
    /// As in a cell.
    pub tile: u32,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    /// Degrees, clockwise.
    pub rotation: f32,
    /// It multiplies the layer's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub opacity: Option<f32>,
}

/// A pool of light after dark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Light {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    pub colour: String,
    /// As in a layer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub occasion: Option<String>,
}

/// How a sprite's frames stand in the world, whatever their resolution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Size {
    /// In tiles.
    pub height: f32,
    /// Where the feet are, as a share of the frame's height from its top.
    pub foot: f32,
    /// The centre line, as a share of the frame's width from its left.
    pub centre: f32,
}
