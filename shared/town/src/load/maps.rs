//! Reading the plaza's map and every map that its doors lead to, and joining them.

use crate::atlas::Passage;
use crate::faults::{At, Report};
use crate::files::{Source, beside, split_extension};
use crate::limits::{CELLS_MAX, MAPS_MAX, NAME_CHARS_MAX, PLACES_MAX};
use crate::map::{Place, PlaceKind, Places, Start, signs_on, walls};
use crate::names::{fold, is_control, quote};
use crate::routes::Routes;
use crate::tiled::{Content, Map};
use crate::ways::Ways;
use crate::{Grid, MapId};
use plaza_protocol::{Door, Tile};
use std::collections::BTreeSet;

/// One map, read as far as its walls and places.
pub(super) struct Plot {
    pub name: String,
    pub map: Map,
    pub grid: Grid,
    pub places: Places,
    /// The tile of the plaza from which it is reached.
    pub entrance: Tile,
}

pub(super) struct Land {
    /// The plaza first, and then in order of the doors that lie between.
    pub plots: Vec<Plot>,
    pub passages: Vec<(String, Passage)>,
    /// False if a map could not be read or joined, so that a place may be missing through no fault of a routine.
    pub is_whole: bool,
}

impl Land {
    pub fn read(source: &Source, path: &str, wanted_at: &At) -> Option<Self> {
        let plaza = Plot::read(source, path, wanted_at, MapId::PLAZA, Start::Arrival)?;
        let entrance = plaza.places.arrival.unwrap_or_default();
        let mut land = Self { plots: vec![Plot { entrance, ..plaza }], passages: Vec::new(), is_whole: true };
        let mut next = 0;
        while let Some(plot) = land.plots.get(next) {
            for door in plot.places.all().filter(|place| place.to.is_some()).cloned().collect::<Vec<_>>() {
                land.is_whole &= land.follow(source, &door).is_some();
            }
            next += 1;
        }
        land.check_names(source.report);
        Some(land)
    }

    /// Of a door between two maps, it is the side that is nearer the plaza.
    pub fn place(&self, name: &str) -> Option<&Place> {
        self.plots.iter().find_map(|plot| plot.places.get(name))
    }

    pub fn places(&self) -> impl Iterator<Item = &Place> + Clone {
        self.plots.iter().flat_map(|plot| plot.places.all())
    }

    pub fn interior(&self, name: &str) -> Option<MapId> {
        (1..self.plots.len()).find(|&index| fold(&self.plots[index].name) == fold(name)).map(|it| MapId(it as u8))
    }

    /// The map behind a door.
    pub fn behind(&self, door: &Place) -> Option<MapId> {
        let (_, passage) = self.passages.iter().find(|(name, _)| fold(name) == fold(&door.name))?;
        passage.both_ways().into_iter().find(|way| way.near == door.spot).map(|way| way.far.map)
    }

    pub fn public_doors(&self, plot: &Plot) -> Vec<Door> {
        let public = plot.places.all().filter(|place| place.kind == PlaceKind::Door { private: false });
        let told = public.map(|door| {
            let (Tile { x, y }, behind) = (door.spot.tile, self.behind(door));
            let to = behind.filter(|map| *map != MapId::PLAZA).map(|map| self.plots[map.index()].name.clone());
            // Both sides are spelt as the first.
            let name = self.place(&door.name).unwrap_or(door).name.clone();
            Door { name, x, y, to, out: behind == Some(MapId::PLAZA) }
        });
        told.collect()
    }

    /// Those of public doors, interiors and signs.
    pub fn names_shown(&self) -> Vec<String> {
        let doors = self.plots.iter().flat_map(|plot| self.public_doors(plot)).map(|door| door.name);
        let interiors = self.plots[1..].iter().map(|plot| plot.name.clone());
        let signs = self.plots.iter().flat_map(|plot| signs_on(&plot.map)).map(|sign| sign.name.into());
        doors.chain(interiors).chain(signs).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn ways(&self) -> Ways {
        let routes = |plot: &Plot| Routes::new(plot.grid.clone(), plot.places.all().map(|it| it.spot.tile).collect());
        Ways::new(self.plots.iter().map(routes).collect(), self.passages.iter().map(|(_, passage)| *passage))
    }

    fn follow(&mut self, source: &Source, door: &Place) -> Option<()> {
        let (report, name, here) = (source.report, quote(&door.name), door.spot.map);
        let path = beside(&door.at.file, door.to.as_deref()?);
        if door.kind == (PlaceKind::Door { private: true }) {
            let mend = "remove \"private\" or \"to\"; an interior is open to everybody";
            return report.refuse(&door.at, format!("the door {name} is private, and leads to a map"), mend);
        }
        if let Some(behind) = self.behind(door) {
            let other = &self.plots[behind.index()].map.at.file;
            let problem = format!("the door {name} leads back to {}, and not to {}", quote(other), quote(&path));
            return (**other == path).then_some(()).or_else(|| report.refuse(&door.at, problem, "remove its \"to\""));
        }
        let there = match self.plots.iter().position(|plot| *plot.map.at.file == path) {
            Some(index) if index == here.index() => {
                return report.refuse(&door.at, format!("the door {name} leads to its own map"), "name another's file");
            }
            Some(index) => index,
            None => self.add(source, &path, door)?,
        };
        let back = self.plots[there].places.get(&door.name).filter(|it| it.kind == PlaceKind::Door { private: false });
        let Some(back) = back else {
            let mend =
                format!("in that map, add an object of the Class \"door\" with the Name {name}, and not private");
            return report.refuse(&door.at, format!("{} has no door {name} to lead back", quote(&path)), mend);
        };
        let passage = (door.usable && back.usable).then_some(Passage { near: door.spot, far: back.spot })?;
        self.passages.push((self.place(&door.name).unwrap_or(door).name.clone(), passage));
        Some(())
    }

    /// Gives the new map's index.
    fn add(&mut self, source: &Source, path: &str, door: &Place) -> Option<usize> {
        let (report, index) = (source.report, self.plots.len());
        if index == MAPS_MAX {
            return report.refuse(&door.at, format!("the town has over {MAPS_MAX} maps"), "join some of them");
        }
        let plot = Plot::read(source, path, &door.at, MapId(index as u8), Start::Door(&door.name))?;
        let name = &plot.name;
        if fold(name).is_empty() || name.chars().count() > NAME_CHARS_MAX || name.contains(is_control) {
            let mend = format!("rename the file, with one to {NAME_CHARS_MAX} characters");
            return report.refuse(&door.at, format!("{} cannot be a map's name", quote(name)), mend);
        }
        if self.interior(name).is_some() {
            let mend = "rename one file; a map is named after its file, whatever the folder";
            return report.refuse(&door.at, format!("two maps are called {}", quote(name)), mend);
        }
        if self.plots.iter().chain([&plot]).map(Plot::cells).sum::<usize>() > CELLS_MAX {
            let problem = format!("with {} the maps' layers have over {CELLS_MAX} tiles", quote(path));
            return report.refuse(&door.at, problem, "merge layers, or make maps smaller");
        }
        let outer = &self.plots[door.spot.map.index()];
        let entrance = if door.spot.map == MapId::PLAZA { door.spot.tile } else { outer.entrance };
        self.plots.push(Plot { entrance, ..plot });
        Some(index)
    }

    /// Routines and clients name a place without its map.
    fn check_names(&self, report: &Report) {
        if self.places().count() > PLACES_MAX {
            let problem = format!("the maps have over {PLACES_MAX} doors and posts in all");
            return report.fault(&self.plots[0].map.at, problem, "remove some");
        }
        for place in self.places().filter(|place| self.behind(place).is_none()) {
            let Some(first) = self.place(&place.name).filter(|first| first.spot.map != place.spot.map) else {
                continue;
            };
            // Two sides that could not be joined have been reported.
            if self.is_whole || first.to.is_none() {
                let problem =
                    format!("{} is also the name of a place in {}", quote(&place.name), quote(&first.at.file));
                report.fault(&place.at, problem, "rename one; only the two sides of a door with \"to\" share a name");
            }
        }
    }
}

impl Plot {
    fn read(source: &Source, path: &str, wanted_at: &At, id: MapId, start: Start) -> Option<Self> {
        let map = Map::read(source, path, wanted_at)?;
        let grid = walls(&map, source.report);
        let places = Places::read(&map, id, &grid, start, source);
        let name = split_extension(path.rsplit('/').next().unwrap_or(path)).0.into();
        Some(Self { name, map, grid, places, entrance: Tile::default() })
    }

    /// As many as its drawing may hold.
    fn cells(&self) -> usize {
        let tile_layers = self.map.layers.iter().filter(|layer| matches!(layer.content, Content::Tiles(_)));
        tile_layers.count() * self.map.width * self.map.height
    }
}
