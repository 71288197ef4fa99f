//! Tilesets, embedded or external: one image cut into a grid, or a collection of images.

use super::node::Node;
use super::properties::Properties;
use crate::faults::{At, Report};
use crate::files::{Source, beside};
use crate::limits::{ANIMATION_FRAMES_MAX, TILESETS_MAX};
use crate::names::quote;
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Tileset {
    pub name: String,
    pub at: At,
    pub tile_size: (u32, u32),
    pub margin: u32,
    pub spacing: u32,
    pub columns: Option<u32>,
    pub offset: (i32, i32),
    /// The point of a tile object that its position names, as shares of its width and height.
    pub anchor: (f64, f64),
    /// None for a collection.
    pub image: Option<String>,
    /// Those about which there is anything to say.
    pub tiles: BTreeMap<u32, TileInfo>,
}

#[derive(Debug, Default)]
pub(crate) struct TileInfo {
    pub at: Option<At>,
    pub class: Option<String>,
    pub properties: Properties,
    /// In a collection: its image, and which part of it.
    pub image: Option<String>,
    pub corner: (u32, u32),
    pub size: (Option<u32>, Option<u32>),
    /// Tile ids and milliseconds.
    pub animation: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileRef {
    pub tileset: usize,
    pub id: u32,
}

/// A map's tilesets, and those that only its templates name.
#[derive(Debug, Default)]
pub(crate) struct Tilesets {
    pub all: Vec<Tileset>,
    by_path: BTreeMap<String, Option<usize>>,
}

/// Which tileset each range of a file's tile numbers belongs to, by the first of the range.
pub(crate) type Numbering = BTreeMap<u32, Option<usize>>;

pub(crate) fn find(numbering: &Numbering, gid: u32) -> Option<TileRef> {
    let (first, tileset) = numbering.range(..=gid).next_back()?;
    Some(TileRef { tileset: (*tileset)?, id: gid - first })
}

impl Tilesets {
    /// Reads the tilesets that a map or a template names.
    pub(super) fn add(&mut self, source: &Source, user: &Node) -> Numbering {
        let numbered = |node: &Node| Some((node.size("firstgid", source.report)?, self.add_one(source, node)));
        user.all("tileset").filter_map(numbered).collect()
    }

    pub fn info(&self, tile: TileRef) -> Option<&TileInfo> {
        self.all[tile.tileset].tiles.get(&tile.id)
    }

    fn add_one(&mut self, source: &Source, node: &Node) -> Option<usize> {
        let Some(reference) = node.text("source") else { return self.keep(node, source.report) };
        // Tiled's own tileset for automapping rules is inside the program.
        if reference.starts_with(":/") || reference.starts_with("qrc:") {
            return None;
        }
        let path = beside(&node.at.file, reference);
        if let Some(known) = self.by_path.get(&path) {
            return *known;
        }
        let added = Node::read(source, &path, &node.at).and_then(|root| match root.tag.as_str() {
            "tileset" => self.keep(&root, source.report),
            _ => source.report.refuse(&node.at, format!("{} is not a tileset", quote(&path)), "name a .tsx or .tsj"),
        });
        self.by_path.insert(path, added);
        added
    }

    fn keep(&mut self, node: &Node, report: &Report) -> Option<usize> {
        if self.all.len() == TILESETS_MAX {
            return report.refuse(&node.at, format!("the map has over {TILESETS_MAX} tilesets"), "merge some");
        }
        self.all.push(Tileset::read(node, report));
        Some(self.all.len() - 1)
    }
}

impl Tileset {
    fn read(node: &Node, report: &Report) -> Self {
        let whole = |key| node.whole::<u16>(key, report).map(u32::from);
        let offset = |key| node.child("tileoffset").and_then(|it| it.number(key, report)).unwrap_or_default() as i32;
        let mut tiles = BTreeMap::<u32, TileInfo>::new();
        for tile in node.all("tile") {
            tiles.entry(tile.whole("id", report).unwrap_or_default()).or_default().add(tile, report);
        }
        if node.text("transparentcolor").is_some() {
            let mend = "erase that colour in the image, and turn the option off";
            report.warn(&node.at, "a tileset's transparent colour is drawn like any other", mend);
        }
        if node.text("tilerendersize") == Some("grid") {
            let mend = "scale the image, and set Tile Render Size to Tile Size";
            report.warn(&node.at, "tiles are drawn at their own size, not at the map's grid size", mend);
        }
        let alignment = node.text("objectalignment").filter(|it| *it != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| match () {
            () if alignment.contains(low) => 0.0,
            () if alignment.contains(high) => 1.0,
            () => 0.5,
        };
        Self {
            name: node.text("name").unwrap_or_default().into(),
            at: node.at.clone(),
            tile_size: (whole("tilewidth").unwrap_or_default(), whole("tileheight").unwrap_or_default()),
            margin: whole("margin").unwrap_or_default(),
            spacing: whole("spacing").unwrap_or_default(),
            columns: whole("columns"),
            offset: (offset("x"), offset("y")),
            anchor: (share("left", "right"), share("top", "bottom")),
            image: node.text("image").map(|image| beside(&node.at.file, image)),
            tiles,
        }
    }
}

impl TileInfo {
    /// Old JSON tilesets describe one tile in two places.
    fn add(&mut self, node: &Node, report: &Report) {
        let whole = |key| node.whole::<u16>(key, report).map(u32::from);
        self.at = Some(node.at.clone());
        self.class = node.class().map(String::from).or(self.class.take());
        self.properties = Properties::read(node, report).or(&self.properties);
        if let Some(image) = node.text("image") {
            self.image = Some(beside(&node.at.file, image));
            self.corner = (whole("x").unwrap_or_default(), whole("y").unwrap_or_default());
            self.size = (whole("width"), whole("height"));
        }
        let frame = |frame: &Node| Some((frame.whole("tileid", report)?, frame.whole("duration", report)?));
        self.animation.extend(node.all("frame").filter_map(frame));
        if self.animation.len() > ANIMATION_FRAMES_MAX {
            report.fault(&node.at, format!("an animation has over {ANIMATION_FRAMES_MAX} frames"), "shorten it");
            self.animation.clear();
        }
        let has_shapes = node.child("objectgroup").is_some_and(|shapes| shapes.child("object").is_some());
        if has_shapes && self.properties.collides.is_none() {
            let mend = "give the tile the bool property \"collides\"";
            report.warn(&node.at, "a tile's shapes from the collision editor block nothing", mend);
        }
    }
}
