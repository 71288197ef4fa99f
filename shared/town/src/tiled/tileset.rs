//! Tilesets, embedded or external: one image cut into a grid, or a collection of images.

use super::node::Node;
use super::object::Object;
use super::properties::Properties;
use super::shape::Point;
use crate::faults::{At, Report};
use crate::files::{Source, beside};
use crate::limits::{ANIMATION_FRAMES_MAX, TILESETS_MAX};
use crate::names::{colour, fold, quote};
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
    /// Whether a tile in a cell is scaled to the map's grid.
    pub fills_cell: bool,
    /// Whether a tile that is scaled keeps its proportions.
    pub keeps_aspect: bool,
    /// Whether its tiles' shapes are walls. They often come with a tileset, drawn for another game's physics.
    pub shapes_collide: Option<bool>,
    /// None for a collection.
    pub image: Option<String>,
    /// The colour of `image` that is not drawn.
    pub transparent: Option<String>,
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
    /// Of all of `image`, as Tiled last saw it.
    image_size: (Option<u32>, Option<u32>),
    /// Tile ids and milliseconds.
    pub animation: Vec<(u32, u32)>,
    has_shapes: bool,
    /// From the collision editor. They are read only if they are walls.
    pub shapes: Vec<Object>,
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

    /// Whether it has shapes from the collision editor that may be meant as walls.
    pub fn has_shapes(&self, tile: TileRef) -> bool {
        self.all[tile.tileset].shapes_collide != Some(false) && self.info(tile).is_some_and(|info| info.has_shapes)
    }

    /// Of a tile's picture, where a collection says.
    pub fn stated_size(&self, tile: TileRef) -> Option<(u32, u32)> {
        let TileInfo { size, image_size, .. } = self.info(tile)?;
        size.0.or(image_size.0).zip(size.1.or(image_size.1))
    }

    /// Of a tile's picture, as far as can be told without opening it.
    pub fn size(&self, tile: TileRef) -> Point {
        let (width, height) = self.stated_size(tile).unwrap_or(self.all[tile.tileset].tile_size);
        (width.into(), height.into())
    }

    fn add_one(&mut self, source: &Source, node: &Node) -> Option<usize> {
        let Some(reference) = node.text("source") else { return self.keep(node, source) };
        // Tiled's own tileset for automapping rules is inside the program.
        if reference.starts_with(":/") || reference.starts_with("qrc:") {
            let mend = "erase any that show, and remove the tileset from the map";
            source.report.warn(&node.at, "the tiles of Tiled's own automapping tileset are not drawn", mend);
            return None;
        }
        let path = beside(&node.at.file, reference);
        if let Some(known) = self.by_path.get(&path) {
            return *known;
        }
        let added = Node::read(source, &path, &node.at).and_then(|root| match root.tag.as_str() {
            "tileset" => self.keep(&root, source),
            _ => source.report.refuse(&node.at, format!("{} is not a tileset", quote(&path)), "name a .tsx or .tsj"),
        });
        self.by_path.insert(path, added);
        added
    }

    fn keep(&mut self, node: &Node, source: &Source) -> Option<usize> {
        if self.all.len() == TILESETS_MAX {
            return source.report.refuse(&node.at, format!("the map has over {TILESETS_MAX} tilesets"), "merge some");
        }
        self.all.push(Tileset::read(node, source));
        Some(self.all.len() - 1)
    }
}

impl Tileset {
    fn read(node: &Node, source: &Source) -> Self {
        let report = source.report;
        let whole = |key| node.whole::<u16>(key, report).map(u32::from);
        let offset = |key| node.child("tileoffset").and_then(|it| it.number(key, report)).unwrap_or_default() as i32;
        let property = |name| node.all("property").find(|it| fold(it.text("name").unwrap_or_default()) == name);
        let shapes_collide = property("shapes_collide").map(|it| it.flag("value") == Some(true));
        let reads_shapes = shapes_collide == Some(true) && !source.is_format_1.get();
        let mut tiles = BTreeMap::<u32, TileInfo>::new();
        for tile in node.all("tile") {
            tiles.entry(tile.whole("id", report).unwrap_or_default()).or_default().add(tile, reads_shapes, report);
        }
        warn_of_embedded_image(node, report);
        if property("collides").is_some() {
            report.warn(
                &node.at,
                "\"collides\" has no effect on a whole tileset",
                "select its tiles, and set it on them",
            );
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
            transparent: transparent_colour(node),
            fills_cell: node.text("tilerendersize") == Some("grid"),
            keeps_aspect: node.text("fillmode") == Some("preserve-aspect-fit"),
            shapes_collide,
            tiles,
        }
    }
}

impl TileInfo {
    /// Old JSON tilesets describe one tile in two places.
    fn add(&mut self, node: &Node, reads_shapes: bool, report: &Report) {
        let whole = |key| node.whole::<u16>(key, report).map(u32::from);
        self.at = Some(node.at.clone());
        self.class = node.class().map(String::from).or(self.class.take());
        self.properties = Properties::read(node, report).or(&self.properties);
        if let Some(image) = node.text("image") {
            self.image = Some(beside(&node.at.file, image));
            self.corner = (whole("x").unwrap_or_default(), whole("y").unwrap_or_default());
            self.size = (whole("width"), whole("height"));
            let side = |key| node.lenient(key).filter(|side| *side >= 1.0).map(|side| side as u32);
            self.image_size = (side("imagewidth"), side("imageheight"));
        }
        warn_of_embedded_image(node, report);
        let frame = |frame: &Node| Some((frame.whole("tileid", report)?, frame.whole("duration", report)?));
        self.animation.extend(node.all("frame").filter_map(frame));
        if self.animation.len() > ANIMATION_FRAMES_MAX {
            report.fault(&node.at, format!("an animation has over {ANIMATION_FRAMES_MAX} frames"), "shorten it");
            self.animation.clear();
        }
        // A point marks something for a game, such as where a sword is held.
        let shapes =
            node.all("objectgroup").flat_map(|it| it.all("object")).filter(|it| it.flag("point") != Some(true));
        for shape in shapes {
            self.has_shapes = true;
            let read = reads_shapes.then(|| Object::in_tile(shape, report));
            self.shapes.extend(read.filter(|it| it.size != (0.0, 0.0) || it.shape.bounds().is_some()));
        }
    }
}

pub(super) fn transparent_colour(node: &Node) -> Option<String> {
    node.text("transparentcolor").and_then(colour)
}

pub(super) fn warn_of_embedded_image(node: &Node, report: &Report) {
    if node.text("imagedata").is_some() && node.text("image").is_none() {
        report.warn(&node.at, "an image that is embedded in the file is not read", "save it as a PNG, and name that");
    }
}
