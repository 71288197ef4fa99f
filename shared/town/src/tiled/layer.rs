//! A map's layers in one list, each with what its groups pass down.

use super::cells::{self, Chunk};
use super::node::Node;
use super::object::{Object, Templates};
use super::style::Style;
use super::tileset::{Numbering, Tilesets, transparent_colour, warn_of_embedded_image};
use crate::faults::At;
use crate::files::{Source, beside};
use crate::limits::{LAYERS_MAX, OBJECTS_MAX};

#[derive(Debug)]
pub(crate) struct Layer {
    pub name: String,
    pub at: At,
    pub style: Style,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Tiles(Vec<Chunk>),
    /// Back to front.
    Objects(Vec<Object>),
    Image(Option<Backdrop>),
}

/// An image layer's picture.
#[derive(Debug)]
pub(crate) struct Backdrop {
    pub path: String,
    /// Across, and down.
    pub repeats: (bool, bool),
    pub transparent: Option<String>,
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
        reader.group(map, &Style::PLAIN)?;
        Some(reader.layers)
    }

    fn group(&mut self, group: &Node, inherited: &Style) -> Option<()> {
        let report = self.source.report;
        for node in &group.children {
            if !matches!(node.tag.as_str(), "group" | "layer" | "objectgroup" | "imagelayer") {
                continue;
            }
            let style = Style::read(node, inherited, self.source);
            let content = match node.tag.as_str() {
                "group" => {
                    self.group(node, &style)?;
                    continue;
                }
                _ if self.layers.len() == LAYERS_MAX => {
                    return report.refuse(&node.at, format!("the map has over {LAYERS_MAX} layers"), "merge some");
                }
                "layer" => Content::Tiles(cells::read(node, self.size, self.source)),
                "objectgroup" => Content::Objects(self.objects(node)?),
                _ => Content::Image(self.backdrop(node)),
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

    fn backdrop(&self, layer: &Node) -> Option<Backdrop> {
        warn_of_embedded_image(layer, self.source.report);
        Some(Backdrop {
            path: beside(&layer.at.file, layer.text("image")?),
            repeats: (layer.flag("repeatx") == Some(true), layer.flag("repeaty") == Some(true)),
            transparent: transparent_colour(layer),
        })
    }
}
