//! The shapes that an object can have, and their outlines.

use super::node::{NUMBER_MAX, Node};
use super::tileset::TileRef;
use crate::faults::Report;
use std::f64::consts::FRAC_PI_2;
use std::rc::Rc;

/// In one polygon or polyline. `docs/maps.md` states the same number.
const CORNERS_MAX: usize = 1_024;

/// In pixels, across and down.
pub(crate) type Point = (f64, f64);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rectangle,
    Point,
    Ellipse,
    Capsule,
    /// The corners are from the object's position, and shared by every object of one template.
    Polygon(Rc<[Point]>),
    Polyline(Rc<[Point]>),
    Text,
    /// Without a tile if no tileset has its number.
    Picture {
        tile: Option<TileRef>,
        flips: u32,
    },
}

impl Shape {
    /// None if the object names no shape. A picture is not read here.
    pub(super) fn read(object: &Node, report: &Report) -> Option<Self> {
        Some(match () {
            () if object.flag("point") == Some(true) => Self::Point,
            () if object.flag("ellipse") == Some(true) => Self::Ellipse,
            () if object.flag("capsule") == Some(true) => Self::Capsule,
            () if object.child("polygon").is_some() => Self::Polygon(corners(object, "polygon", report)),
            () if object.child("polyline").is_some() => Self::Polyline(corners(object, "polyline", report)),
            () if object.child("text").is_some() => Self::Text,
            () => return None,
        })
    }

    /// The top left corner and the size of the box round a polygon or a polyline.
    pub fn bounds(&self) -> Option<(Point, Point)> {
        let (Self::Polygon(corners) | Self::Polyline(corners)) = self else { return None };
        let first = *corners.first()?;
        let (low, high) = corners.iter().fold((first, first), |(low, high), &(x, y)| {
            ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
        });
        Some((low, (high.0 - low.0, high.1 - low.1)))
    }

    /// From the top left corner of a box of this size, before any turn.
    pub(super) fn outline(&self, (width, height): Point) -> Vec<Point> {
        match self {
            Self::Polygon(corners) | Self::Polyline(corners) => corners.to_vec(),
            Self::Point | Self::Text => Vec::new(),
            _ if width <= 0.0 || height <= 0.0 => Vec::new(),
            Self::Ellipse => rounded((width, height), (width / 2.0, height / 2.0)),
            Self::Capsule => rounded((width, height), (width.min(height) / 2.0, width.min(height) / 2.0)),
            Self::Rectangle | Self::Picture { .. } => vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
        }
    }
}

/// TMX has them in one attribute, and JSON in a child each.
fn corners(object: &Node, tag: &str, report: &Report) -> Rc<[Point]> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.abs() <= NUMBER_MAX);
    let corner = |(x, y): (&str, &str)| Some((number(x)?, number(y)?));
    let read: Option<Rc<[Point]>> = match object.child(tag).and_then(|shape| shape.text("points")) {
        Some(text) => text.split_whitespace().take(CORNERS_MAX + 1).map(|it| corner(it.split_once(',')?)).collect(),
        None => object.all(tag).take(CORNERS_MAX + 1).map(|it| corner((it.text("x")?, it.text("y")?))).collect(),
    };
    read.filter(|corners| corners.len() <= CORNERS_MAX).unwrap_or_else(|| {
        let problem =
            format!("this {tag} has over {CORNERS_MAX} points or one that cannot be read, so it has no shape");
        report.warn(&object.at, problem, "draw it again with fewer points");
        Rc::default()
    })
}

/// A box with round corners, true to a tenth of a pixel up to a radius of a thousand.
fn rounded(size: Point, radius: Point) -> Vec<Point> {
    let steps = (2.0 * radius.0.max(radius.1).sqrt()).ceil().clamp(1.0, 64.0) as u32;
    let quarters = [(true, true), (false, true), (false, false), (true, false)];
    let arcs = (0..).zip(quarters).flat_map(|(quarter, (right, low))| {
        let x = if right { size.0 - radius.0 } else { radius.0 };
        let y = if low { size.1 - radius.1 } else { radius.1 };
        (0..=steps).map(move |step| {
            let (sin, cos) = (FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(steps))).sin_cos();
            (x + radius.0 * cos, y + radius.1 * sin)
        })
    });
    arcs.collect()
}
