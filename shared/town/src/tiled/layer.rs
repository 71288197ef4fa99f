//! A map's layers in one list, each with what its groups pass down.

use super::cells::{self, Chunk};
use super::node::Node;
use super::object::{Object, Templates};
use super::properties::Properties;
use super::tileset::{Numbering, Tilesets};
use crate::faults::At;
use crate::files::{Source, beside};
use crate::limits::{LAYERS_MAX, OBJECTS_MAX};
use crate::names::{closest, fold, quote};
use plaza_protocol::drawing::Plane;
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Layer {
    pub name: String,
    pub at: At,
    pub style: Style,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) struct Style {
    pub visible: bool,
    /// Whether it, or a group that it is in, is named for collisions.
    pub collision: bool,
    pub plane: Plane,
    pub opacity: f64,
    pub offset: (f64, f64),
    /// As typed, and where.
    pub occasion: Option<Rc<(String, At)>>,
}

#[derive(Debug)]
pub(crate) enum Content {
    Tiles(Vec<Chunk>),
    /// Back to front.
    Objects(Vec<Object>),
    Image(Option<String>),
}

pub(super) struct LayerReader<'a> {
    source: &'a Source<'a>,
    tilesets: &'a mut Tilesets,
    numbering: &'a Numbering,
    /// None for an infinite map.
    size: Option<(u32, u32)>,
    templates: Templates,
    objects_left: usize,
    layers: Vec<Layer>,
}

impl<'a> LayerReader<'a> {
    pub fn read(
        source: &'a Source,
        map: &Node,
        size: Option<(u32, u32)>,
        tilesets: &'a mut Tilesets,
        numbering: &'a Numbering,
    ) -> Option<Vec<Layer>> {
        let (templates, objects_left) = (Templates::default(), OBJECTS_MAX);
        let mut reader = Self { source, tilesets, numbering, size, templates, objects_left, layers: vec![] };
        let style = Style {
            visible: true,
            collision: false,
            plane: Plane::Ground,
            opacity: 1.0,
            offset: (0.0, 0.0),
            occasion: None,
        };
        reader.group(map, &style)?;
        Some(reader.layers)
    }

    fn group(&mut self, group: &Node, inherited: &Style) -> Option<()> {
        let report = self.source.report;
        for node in &group.children {
            if !matches!(node.tag.as_str(), "group" | "layer" | "objectgroup" | "imagelayer") {
                continue;
            }
            let style = self.style(node, inherited);
            let content = match node.tag.as_str() {
                "group" => {
                    self.group(node, &style)?;
                    continue;
                }
                _ if self.layers.len() == LAYERS_MAX => {
                    return report.refuse(&node.at, format!("the map has over {LAYERS_MAX} layers"), "merge some");
                }
                "layer" => Content::Tiles(cells::read(node, self.size, &self.source.cells_left, report)),
                "objectgroup" => Content::Objects(self.objects(node)?),
                _ => Content::Image(node.text("image").map(|image| beside(&node.at.file, image))),
            };
            let name = node.text("name").unwrap_or_default().into();
            self.layers.push(Layer { name, at: node.at.clone(), style, content });
        }
        Some(())
    }

    fn objects(&mut self, layer: &Node) -> Option<Vec<Object>> {
        let Some(left) = self.objects_left.checked_sub(layer.all("object").count()) else {
            let problem = format!("the map has over {OBJECTS_MAX} objects");
            return self.source.report.refuse(&layer.at, problem, "paint some of them on a tile layer");
        };
        self.objects_left = left;
        let read = |node| self.templates.object(self.source, node, self.tilesets, self.numbering);
        let mut objects: Vec<_> = layer.all("object").map(read).collect();
        if layer.text("draworder") != Some("index") {
            objects.sort_by(|a, b| a.position.1.total_cmp(&b.position.1));
        }
        Some(objects)
    }

    fn style(&self, node: &Node, group: &Style) -> Style {
        let report = self.source.report;
        let number = |key, otherwise| node.number(key, report).unwrap_or(otherwise);
        let (name, properties) = (node.text("name").unwrap_or_default(), Properties::read(node, report));
        let occasion = self.source.since_format_2("occasion", properties.occasion.as_deref(), &node.at);
        let style = Style {
            // A designer hides the snow in order to work on the summer, so the occasion alone decides.
            visible: group.visible && (occasion.is_some() || node.flag("visible") != Some(false)),
            occasion: occasion.map(|name| Rc::new((name.into(), node.at.clone()))).or(group.occasion.clone()),
            collision: group.collision || matches!(fold(name).as_str(), "collision" | "collisions"),
            plane: properties.plane.unwrap_or(group.plane),
            opacity: group.opacity * number("opacity", 1.0).clamp(0.0, 1.0),
            offset: (group.offset.0 + number("offsetx", 0.0), group.offset.1 + number("offsety", 0.0)),
        };
        let name_it = "name the layer \"collision\" if all of it should block";
        if !style.collision && (properties.collides == Some(true) || closest(name, ["collision"]).is_some()) {
            report.warn(&node.at, format!("the layer {} is not a collision layer", quote(name)), name_it);
        }
        let undrawn = [
            ("tint colour", node.text("tintcolor").is_some()),
            ("parallax", number("parallaxx", 1.0) != 1.0 || number("parallaxy", 1.0) != 1.0),
            ("repeat", node.flag("repeatx") == Some(true) || node.flag("repeaty") == Some(true)),
            ("blend mode", node.text("mode").is_some_and(|mode| mode != "normal")),
            ("transparent colour", node.text("transparentcolor").is_some()),
        ];
        for (what, _) in undrawn.iter().filter(|(_, set)| *set && style.visible) {
            let problem = format!("the layer {} is drawn without its {what}", quote(name));
            report.warn(&node.at, problem, "turn it off, so that Tiled shows what collectors see");
        }
        style
    }
}
