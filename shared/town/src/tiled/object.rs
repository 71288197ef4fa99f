//! Objects, with what they inherit from their templates and tiles.

use super::cells::{FLIPS, gid_of};
use super::node::Node;
use super::properties::Properties;
use super::tileset::{Numbering, TileRef, Tilesets, find};
use crate::faults::{At, Report};
use crate::files::{Source, beside};
use crate::names::quote;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Rectangle,
    Point,
    Ellipse,
    Polygon,
    Text,
    /// Without a tile if no tileset has its number.
    Picture {
        tile: Option<TileRef>,
        flips: u32,
    },
}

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
    pub properties: Properties,
}

impl Object {
    /// Where a point of its box is, given as shares of its size.
    pub fn point(&self, across: f64, down: f64) -> (f64, f64) {
        let (x, y) = ((across - self.anchor.0) * self.size.0, (down - self.anchor.1) * self.size.1);
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        (settle(self.position.0 + x * cos - y * sin), settle(self.position.1 + x * sin + y * cos))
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

    fn plain(at: At) -> Self {
        let (name, class, properties, zero) = (String::new(), String::new(), Properties::default(), (0.0, 0.0));
        let (shape, visible) = (Shape::Rectangle, true);
        Self { at, name, class, shape, position: zero, size: zero, anchor: zero, rotation: 0.0, visible, properties }
    }

    /// Whatever `node` leaves unsaid is as in `base`.
    fn over(base: &Self, node: &Node, numbering: &Numbering, report: &Report) -> Self {
        let number = |key, otherwise| node.number(key, report).unwrap_or(otherwise);
        let shape = match node.whole::<u32>("gid", report).filter(|cell| gid_of(*cell) != 0) {
            Some(cell) => Shape::Picture { tile: find(numbering, gid_of(cell)), flips: cell & FLIPS },
            None if node.flag("point") == Some(true) => Shape::Point,
            None if node.flag("ellipse").or(node.flag("capsule")) == Some(true) => Shape::Ellipse,
            None if node.child("polygon").or(node.child("polyline")).is_some() => Shape::Polygon,
            None if node.child("text").is_some() => Shape::Text,
            None => base.shape,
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
                let (width, height) = info.map_or((None, None), |info| info.size);
                object.size =
                    (width.unwrap_or(tileset.tile_size.0).into(), height.unwrap_or(tileset.tile_size.1).into());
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

fn read_template(source: &Source, path: &str, wanted_at: &At, tilesets: &mut Tilesets) -> Option<Object> {
    let root = Node::read(source, path, wanted_at)?;
    let Some(node) = root.child("object") else {
        return source.report.refuse(wanted_at, format!("{} is not a template", quote(path)), "name a .tx or .tj");
    };
    Some(Object::over(&Object::plain(node.at.clone()), node, &tilesets.add(source, &root), source.report))
}
