//! How a layer shows, with what its groups pass down.

use super::node::Node;
use super::properties::Properties;
use crate::faults::At;
use crate::files::Source;
use crate::names::{closest, colour, fold, quote};
use plaza_protocol::drawing::Plane;
use std::rc::Rc;

const WHITE: [u8; 3] = [255; 3];

#[derive(Debug)]
pub(crate) struct Style {
    pub visible: bool,
    /// Whether it, or a group that it is in, is named for collisions.
    pub collision: bool,
    /// None if neither it nor a group says.
    pub plane: Option<Plane>,
    /// With the alpha of its tint.
    pub opacity: f64,
    tint: [u8; 3],
    pub offset: (f64, f64),
    /// As typed, and where.
    pub occasion: Option<Rc<(String, At)>>,
    /// Its groups' names and classes, and its own.
    pub labels: Vec<Rc<str>>,
}

impl Style {
    pub(super) const PLAIN: Self = Self {
        visible: true,
        collision: false,
        plane: None,
        opacity: 1.0,
        tint: WHITE,
        offset: (0.0, 0.0),
        occasion: None,
        labels: Vec::new(),
    };

    pub(super) fn read(node: &Node, group: &Self, source: &Source) -> Self {
        let report = source.report;
        let number = |key, otherwise| node.number(key, report).unwrap_or(otherwise);
        let (name, properties) = (node.text("name").unwrap_or_default(), Properties::read(node, report));
        let occasion = source.since_format_2("occasion", properties.occasion.as_deref(), &node.at);
        let [alpha, tint @ ..] = node.text("tintcolor").and_then(argb).unwrap_or([255; 4]);
        let (x, y) = old_position(node).unwrap_or_else(|| (number("offsetx", 0.0), number("offsety", 0.0)));
        let labels = ["name", "class"].into_iter().filter_map(|key| node.text(key)).map(Rc::from);
        let style = Self {
            // A designer hides the snow in order to work on the summer, so the occasion alone decides.
            visible: group.visible && (occasion.is_some() || node.flag("visible") != Some(false)),
            occasion: occasion.map(|name| Rc::new((name.into(), node.at.clone()))).or(group.occasion.clone()),
            collision: group.collision || matches!(fold(name).as_str(), "collision" | "collisions"),
            plane: properties.plane.or(group.plane),
            opacity: group.opacity * number("opacity", 1.0).clamp(0.0, 1.0) * (f64::from(alpha) / 255.0),
            tint: [0, 1, 2].map(|it| (u16::from(group.tint[it]) * u16::from(tint[it]) / 255) as u8),
            offset: (group.offset.0 + x, group.offset.1 + y),
            labels: group.labels.iter().cloned().chain(labels).collect(),
        };
        let name_it = "name the layer \"collision\" if all of it should block";
        if !style.collision && (properties.collides == Some(true) || closest(name, ["collision"]).is_some()) {
            report.warn(&node.at, format!("the layer {} is not a collision layer", quote(name)), name_it);
        }
        let undrawn = [
            ("parallax", number("parallaxx", 1.0) != 1.0 || number("parallaxy", 1.0) != 1.0),
            ("blend mode", node.text("mode").is_some_and(|mode| mode != "normal")),
        ];
        for (what, _) in undrawn.iter().filter(|(_, set)| *set && style.visible) {
            let problem = format!("the layer {} is drawn without its {what}", quote(name));
            report.warn(&node.at, problem, "turn it off, so that Tiled shows what collectors see");
        }
        style
    }

    /// `#rrggbb`, unless it changes nothing.
    pub fn tint(&self) -> Option<String> {
        let [red, green, blue] = self.tint;
        (self.tint != WHITE).then(|| format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

/// Where an image layer was before Tiled 0.15. Tiled still reads it from TMX, whose layers have no `type`.
fn old_position(node: &Node) -> Option<(f64, f64)> {
    let is_old = node.tag == "imagelayer" && node.text("type").or(node.text("offsetx")).is_none();
    let (x, y) = (node.lenient("x"), node.lenient("y"));
    (is_old && x.or(y).is_some()).then(|| (x.unwrap_or_default(), y.unwrap_or_default()))
}

/// Alpha, red, green and blue.
pub(super) fn argb(typed: &str) -> Option<[u8; 4]> {
    let (opaque, digits) = (colour(typed)?, typed.trim().trim_start_matches('#'));
    let alpha = if digits.len() == 8 { &digits[..2] } else { "ff" };
    u32::from_str_radix(&format!("{alpha}{}", &opaque[1..]), 16).ok().map(u32::to_be_bytes)
}
