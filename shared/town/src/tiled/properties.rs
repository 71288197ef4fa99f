//! Custom properties: those that mean something to a town, and the others, which are the host game's.

use super::node::Node;
use crate::faults::Report;
use crate::names::{closest, colour, fold, quote, suggest};
use plaza_protocol::Property;
use plaza_protocol::drawing::Plane;
use std::rc::Rc;

const PLANES: [(&str, Plane); 4] =
    [("ground", Plane::Ground), ("standing", Plane::Standing), ("above", Plane::Above), ("glow", Plane::Glow)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Properties {
    pub collides: Option<bool>,
    pub private: Option<bool>,
    pub plane: Option<Plane>,
    pub radius: Option<f64>,
    pub colour: Option<String>,
    /// The file of the map behind a door.
    pub to: Option<String>,
    pub occasion: Option<String>,
    pub facing: Option<String>,
    /// Whether any means nothing to a town.
    pub has_others: bool,
    /// Its own first, then each inherited set. They are shared, since thousands of objects may have one template.
    all: Vec<Rc<[Named]>>,
}

/// Without a value if it is not a plain one.
pub(crate) type Named = (String, Option<Property>);

impl Properties {
    pub(super) fn read(node: &Node, report: &Report) -> Self {
        let (mut read, mut own) = (Self::default(), Vec::new());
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
            own.push((name.into(), plain_value(property)));
            match fold(name).as_str() {
                "collides" => read.collides = Some(flag()),
                "private" => read.private = Some(flag()),
                "plane" => match PLANES.iter().find(|(name, _)| *name == fold(value)) {
                    Some((_, plane)) => read.plane = Some(*plane),
                    None => bad(&suggest(value, PLANES.map(|(name, _)| name))),
                },
                "radius" => read.radius = property.number("value", report),
                "colour" | "color" => read.colour = Some(colour(value).unwrap_or_else(|| value.into())),
                "to" => read.to = Some(value.into()),
                "occasion" => read.occasion = Some(value.into()),
                "facing" => read.facing = Some(value.into()),
                other => {
                    read.has_others = true;
                    let synonym = matches!(other, "collision" | "collidable" | "solid").then_some("collides");
                    if let Some(meant) =
                        synonym.or_else(|| closest(other, ["collides", "private", "plane", "radius", "occasion"]))
                    {
                        let problem = format!("the property {} has no effect", quote(name));
                        report.warn(at, problem, format!("did you mean \"{meant}\"?"));
                    }
                }
            }
        }
        read.all.extend((!own.is_empty()).then(|| own.into()));
        read
    }

    /// Every one. Of two with the same name, the first counts.
    pub fn all(&self) -> impl Iterator<Item = &Named> {
        self.all.iter().flat_map(|set| set.iter())
    }

    /// These, and for the rest those of a template, a tile or a group.
    pub(super) fn or(self, inherited: &Self) -> Self {
        Self {
            collides: self.collides.or(inherited.collides),
            private: self.private.or(inherited.private),
            plane: self.plane.or(inherited.plane),
            radius: self.radius.or(inherited.radius),
            colour: self.colour.or_else(|| inherited.colour.clone()),
            to: self.to.or_else(|| inherited.to.clone()),
            occasion: self.occasion.or_else(|| inherited.occasion.clone()),
            facing: self.facing.or_else(|| inherited.facing.clone()),
            has_others: self.has_others || inherited.has_others,
            all: [self.all, inherited.all.clone()].concat(),
        }
    }
}

fn plain_value(property: &Node) -> Option<Property> {
    let value = property.text("value").unwrap_or_default();
    match property.text("type") {
        Some("class" | "list") => None,
        Some("bool") => Some(Property::Flag(property.flag("value") == Some(true))),
        Some("int" | "float" | "object") if let Ok(number @ f64::MIN..=f64::MAX) = value.parse() => {
            Some(Property::Number(number))
        }
        _ => Some(Property::Text(value.into())),
    }
}
