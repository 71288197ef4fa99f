//! The custom properties that mean something to a town. Any others are the host game's.

use super::node::Node;
use crate::faults::Report;
use crate::names::{closest, colour, fold, quote, suggest};
use plaza_protocol::drawing::Plane;

const PLANES: [(&str, Plane); 4] =
    [("ground", Plane::Ground), ("standing", Plane::Standing), ("above", Plane::Above), ("glow", Plane::Glow)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    pub collides: Option<bool>,
    pub private: Option<bool>,
    pub plane: Option<Plane>,
    pub radius: Option<f64>,
    pub colour: Option<String>,
}

impl Properties {
    pub(super) fn read(node: &Node, report: &Report) -> Self {
        let mut read = Self::default();
        for property in node.all("property") {
            let (name, at) = (property.text("name").unwrap_or_default(), &property.at);
            let value = property.text("value").unwrap_or_default();
            let bad = |mend: &str| report.fault(at, format!("the property {} is {}", quote(name), quote(value)), mend);
            let flag = || match fold(value).as_str() {
                "true" | "1" | "yes" => true,
                "false" | "0" | "no" | "" => false,
                _ => {
                    bad("make it a bool property");
                    false
                }
            };
            match fold(name).as_str() {
                "collides" => read.collides = Some(flag()),
                "private" => read.private = Some(flag()),
                "plane" => match PLANES.iter().find(|(name, _)| *name == fold(value)) {
                    Some((_, plane)) => read.plane = Some(*plane),
                    None => bad(&suggest(value, PLANES.map(|(name, _)| name))),
                },
                "radius" => read.radius = property.number("value", report),
                "colour" | "color" => read.colour = Some(colour(value).unwrap_or_else(|| value.into())),
                other => {
                    let synonym = matches!(other, "collision" | "collidable" | "solid").then_some("collides");
                    if let Some(meant) = synonym.or_else(|| closest(other, ["collides", "private", "plane", "radius"]))
                    {
                        let problem = format!("the property {} has no effect", quote(name));
                        report.warn(at, problem, format!("did you mean \"{meant}\"?"));
                    }
                }
            }
        }
        read
    }

    /// These, and for the rest those of a template, a tile or a group.
    pub(super) fn or(self, inherited: &Self) -> Self {
        Self {
            collides: self.collides.or(inherited.collides),
            private: self.private.or(inherited.private),
            plane: self.plane.or(inherited.plane),
            radius: self.radius.or(inherited.radius),
            colour: self.colour.or_else(|| inherited.colour.clone()),
        }
    }
}
