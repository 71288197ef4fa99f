//! The pictures that a map's layers use, each cut from its image and given a number.

use crate::faults::{At, Report};
use crate::images::Images;
use crate::limits::TILES_USED_MAX;
use crate::names::quote;
use crate::tiled::{Backdrop, Fit, Map, TileRef, Tileset};
use plaza_protocol::drawing::{Patch, TileArt};
use std::collections::BTreeMap;

pub(super) struct Pictures<'a, 'b> {
    map: &'a Map,
    images: &'a mut Images<'b>,
    report: &'a Report,
    /// What each tile is called in the drawing. Zero stands for one that has been reported.
    numbers: BTreeMap<Option<TileRef>, u32>,
    /// Each one's number is its index plus one.
    pub tiles: Vec<TileArt>,
}

impl<'a, 'b> Pictures<'a, 'b> {
    pub fn new(map: &'a Map, images: &'a mut Images<'b>, report: &'a Report) -> Self {
        Self { map, images, report, numbers: BTreeMap::new(), tiles: Vec::new() }
    }

    pub fn backdrop(&mut self, backdrop: &Backdrop, at: &At) -> Option<(u32, Patch)> {
        let whole = self.images.whole(&backdrop.path, at)?;
        self.tiles.push(TileArt {
            frames: vec![(whole, 0)],
            transparent: backdrop.transparent.clone(),
            ..TileArt::default()
        });
        Some((self.tiles.len() as u32, whole))
    }

    pub fn number(&mut self, tile: Option<TileRef>, used_at: impl Fn() -> At) -> u32 {
        if let Some(number) = self.numbers.get(&tile) {
            return *number;
        }
        if self.numbers.len() == TILES_USED_MAX {
            let problem = format!("the map uses over {TILES_USED_MAX} different tiles");
            self.report.fault(&self.map.at, problem, "use an image layer for a painted background");
            self.numbers.insert(tile, 0);
        }
        if self.numbers.len() > TILES_USED_MAX {
            return 0;
        }
        let art = match tile {
            Some(tile) => self.art(tile, &used_at()),
            None => self.report.refuse(&used_at(), "this tile is from no tileset", "erase it, or add its tileset"),
        };
        let number = art.map_or(0, |art| {
            self.tiles.push(art);
            self.tiles.len() as u32
        });
        *self.numbers.entry(tile).or_insert(number)
    }

    fn art(&mut self, tile: TileRef, used_at: &At) -> Option<TileArt> {
        let tileset = &self.map.tilesets.all[tile.tileset];
        let info = self.map.tilesets.info(tile);
        if info.is_some_and(|info| info.animation.iter().any(|(_, ms)| *ms == 0)) {
            let problem = "this tile's animation has a frame of 0 ms, which Tiled stops at and a town passes over";
            self.report.warn(used_at, problem, "give every frame a duration");
        }
        let frames: Vec<_> = match info.filter(|info| info.animation.iter().any(|(_, ms)| *ms > 0)) {
            Some(info) => {
                let at = info.at.as_ref().unwrap_or(used_at);
                info.animation
                    .iter()
                    .map(|&(id, ms)| Some((self.patch(tileset, id, at)?, ms)))
                    .collect::<Option<_>>()?
            }
            None => vec![(self.patch(tileset, tile.id, used_at)?, 0)],
        };
        let Patch(.., width, height) = frames[0].0;
        // Tiled stretches every frame to the size of the tile that has the animation.
        let own = self.map.tilesets.stated_size(tile).filter(|_| frames.len() > 1).unwrap_or((width, height));
        let room = if tileset.fills_cell { self.map.tile_size } else { own };
        let fit = Fit::new(tileset, (width.into(), height.into()), (room.0.into(), room.1.into()), 0);
        let size = (fit.size.0.round().max(1.0) as u32, fit.size.1.round().max(1.0) as u32);
        Some(TileArt {
            frames,
            offset: (fit.offset.0.round() as i32, fit.offset.1.round() as i32),
            size: (size != (width, height)).then_some(size),
            centred: tileset.fills_cell && size != room,
            transparent: tileset.transparent.clone(),
        })
    }

    fn patch(&mut self, tileset: &Tileset, id: u32, used_at: &At) -> Option<Patch> {
        let name = quote(&tileset.name);
        let found = if let Some(path) = &tileset.image {
            let Patch(image, _, _, image_width, image_height) = self.images.whole(path, &tileset.at)?;
            let Tileset { tile_size: (width, height), margin, spacing, .. } = *tileset;
            let fit = |length: u32, size: u32| (length + spacing).saturating_sub(margin) / (size + spacing).max(1);
            let (columns, rows) = (fit(image_width, width), fit(image_height, height));
            if let Some(saved) = tileset.columns.filter(|saved| ![0, columns].contains(saved)) {
                let problem = format!("the tileset {name} was saved with {saved} columns, and its image has {columns}");
                let mend = "open the map in Tiled, let it adjust the tiles, and save the map and the tileset";
                return self.report.refuse(&tileset.at, problem, mend);
            }
            (width.min(height) > 0 && id < columns * rows).then(|| {
                let (column, row) = (id % columns, id / columns);
                Patch(image, margin + column * (width + spacing), margin + row * (height + spacing), width, height)
            })
        } else if let Some((info, path)) = tileset.tiles.get(&id).and_then(|info| Some((info, info.image.as_ref()?))) {
            let whole = self.images.whole(path, info.at.as_ref().unwrap_or(&tileset.at))?;
            let ((x, y), (width, height)) = (info.corner, info.size);
            crate::images::part(whole, x, y, width.unwrap_or(whole.3), height.unwrap_or(whole.4))
        } else {
            None
        };
        found.or_else(|| {
            let problem = format!("the tileset {name} has no picture for its tile {id}");
            self.report.refuse(used_at, problem, "erase the tile, or restore that part of the tileset's image")
        })
    }
}
