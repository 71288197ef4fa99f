//! Objects, with what they inherit from their templates and tiles.

use super::cells::{FLIPS, gid_of};
use super::node::Node;
use super::properties::Properties;
use super::shape::{Point, Shape};
use super::tileset::{Numbering, TileRef, Tilesets, find};
use crate::faults::{At, Report};
use crate::files::{Source, beside};
use crate::names::quote;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub at: At,
    pub name: String,
    pub class: String,
    pub shape: Shape,
    /// The point that it turns about, in pixels from its layer's origin.
    pub position: (f64, f64),
    pub size: (f64, f64),
    /// Where `position` is in its box, as shares of `size`.
    pub anchor: (f64, f64),
    /// Degrees, clockwise.
    pub rotation: f64,
    pub visible: bool,
    pub opacity: f64,
    pub properties: Properties,
}

impl Object {
    /// Where a point of its box is, given as shares of its size.
    pub fn point(&self, across: f64, down: f64) -> Point {
        self.turned(((across - self.anchor.0) * self.size.0, (down - self.anchor.1) * self.size.1))
    }

    /// The same, given in pixels from its box's top left corner.
    pub fn pixel(&self, (x, y): Point) -> Point {
        self.turned((x - self.anchor.0 * self.size.0, y - self.anchor.1 * self.size.1))
    }

    /// Of its box, which for a polygon or a polyline is the one round its points.
    pub fn centre(&self) -> Point {
        match self.shape.bounds() {
            Some(((left, top), (width, height))) => self.pixel((left + width / 2.0, top + height / 2.0)),
            None => self.point(0.5, 0.5),
        }
    }

    /// In pixels from its layer's origin. It is empty for a point or a text.
    pub fn outline(&self) -> Vec<Point> {
        self.shape.outline(self.size).into_iter().map(|corner| self.pixel(corner)).collect()
    }

    /// A test for whether its box covers a point. Its own top and left edges count, and the other two do not.
    pub fn cover(&self) -> impl Fn((f64, f64)) -> bool {
        let (corner, (sin, cos), size) = (self.point(0.0, 0.0), self.rotation.to_radians().sin_cos(), self.size);
        move |(x, y)| {
            let (x, y) = (x - corner.0, y - corner.1);
            let within = |along: f64, length: f64| (0.0..length).contains(&(along + 1e-6));
            within(x * cos + y * sin, size.0) && within(y * cos - x * sin, size.1)
        }
    }

    /// A shape from the collision editor.
    pub(super) fn in_tile(node: &Node, report: &Report) -> Self {
        Self::over(&Self::plain(node.at.clone()), node, &Numbering::new(), report)
    }

    fn turned(&self, (x, y): Point) -> Point {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        (settle(self.position.0 + x * cos - y * sin), settle(self.position.1 + x * sin + y * cos))
    }

    fn plain(at: At) -> Self {
        Self {
            at,
            name: String::new(),
            class: String::new(),
            shape: Shape::Rectangle,
            position: (0.0, 0.0),
            size: (0.0, 0.0),
            anchor: (0.0, 0.0),
            rotation: 0.0,
            visible: true,
            opacity: 1.0,
            properties: Properties::default(),
        }
    }

    /// Whatever `node` leaves unsaid is as in `base`.
    fn over(base: &Self, node: &Node, numbering: &Numbering, report: &Report) -> Self {
        let number = |key, otherwise| node.number(key, report).unwrap_or(otherwise);
        let shape = match node.whole::<u32>("gid", report).filter(|cell| gid_of(*cell) != 0) {
            Some(cell) => Shape::Picture { tile: find(numbering, gid_of(cell)), flips: cell & FLIPS },
            None => Shape::read(node, report).unwrap_or_else(|| base.shape.clone()),
        };
        Self {
            at: node.at.clone(),
            name: node.text("name").unwrap_or(&base.name).trim().into(),
            class: node.class().unwrap_or(&base.class).into(),
            shape,
            position: (number("x", 0.0), number("y", 0.0)),
            size: (number("width", base.size.0), number("height", base.size.1)),
            anchor: base.anchor,
            rotation: number("rotation", base.rotation),
            visible: node.flag("visible").unwrap_or(base.visible),
            opacity: node.lenient("opacity").unwrap_or(base.opacity).clamp(0.0, 1.0),
            properties: Properties::read(node, report).or(&base.properties),
        }
    }
}

/// Rounds off what a sine leaves behind, which differs between machines and could tip a point into the next tile.
fn settle(pixels: f64) -> f64 {
    (pixels * 4096.0).round() / 4096.0
}

/// Reads each template once.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<String, Option<Object>>);

impl Templates {
    pub fn object(&mut self, source: &Source, node: &Node, tilesets: &mut Tilesets, numbering: &Numbering) -> Object {
        let plain = Object::plain(node.at.clone());
        let template = node.text("template").and_then(|reference| {
            let read = |path: &String| read_template(source, path, &node.at, tilesets);
            self.0.entry(beside(&node.at.file, reference)).or_insert_with_key(read).as_ref()
        });
        let mut object = Object::over(template.unwrap_or(&plain), node, numbering, source.report);
        if let Shape::Picture { tile: Some(tile), .. } = object.shape {
            let (tileset, info) = (&tilesets.all[tile.tileset], tilesets.info(tile));
            object.anchor = tileset.anchor;
            if object.size.0 == 0.0 || object.size.1 == 0.0 {
                object.size = size_from_tile(&object, tile, tilesets, source);
            }
            if let Some(info) = info {
                object.properties = object.properties.or(&info.properties);
                if object.class.is_empty() {
                    object.class = info.class.clone().unwrap_or_default();
                }
            }
        }
        object
    }
}

/// Tiled takes from the picture whichever side a tile object leaves out.
fn size_from_tile(object: &Object, tile: TileRef, tilesets: &Tilesets, source: &Source) -> Point {
    let (picture, or) = (tilesets.size(tile), |side: f64, otherwise| if side == 0.0 { otherwise } else { side });
    let in_tiled = (or(object.size.0, picture.0), or(object.size.1, picture.1));
    if !source.is_format_1.get() {
        return in_tiled;
    }
    let (part, largest) =
        (tilesets.info(tile).map_or((None, None), |it| it.size), tilesets.all[tile.tileset].tile_size);
    let size = (part.0.unwrap_or(largest.0).into(), part.1.unwrap_or(largest.1).into());
    if size != in_tiled {
        let mend = "set format = 2 in town.toml, where it has the size that Tiled shows, or save the map from Tiled";
        source.report.warn(&object.at, "in format 1 this object has the size of its tileset's tiles", mend);
    }
    size
}

fn read_template(source: &Source, path: &str, wanted_at: &At, tilesets: &mut Tilesets) -> Option<Object> {
    let root = Node::read(source, path, wanted_at)?;
    let Some(node) = root.child("object") else {
        return source.report.refuse(wanted_at, format!("{} is not a template", quote(path)), "name a .tx or .tj");
    };
    Some(Object::over(&Object::plain(node.at.clone()), node, &tilesets.add(source, &root), source.report))
}
