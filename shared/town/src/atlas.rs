//! The town's maps: the plaza, its interiors, and the doors between them.

use crate::Grid;
use plaza_protocol::drawing::Drawing;
use plaza_protocol::{MapView, Tile};
use serde::{Deserialize, Serialize};

/// One of a town's maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MapId(pub(crate) u8);

impl MapId {
    pub const PLAZA: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A tile of some map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    pub map: MapId,
    pub tile: Tile,
}

impl Spot {
    pub fn on_plaza(tile: Tile) -> Self {
        Self { map: MapId::PLAZA, tile }
    }
}

/// The two sides of a door that joins two maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub near: Spot,
    pub far: Spot,
}

impl Passage {
    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { near: self.far, far: self.near }]
    }
}

pub(crate) struct Area {
    pub grid: Grid,
    pub view: MapView,
    pub drawing: Drawing,
    /// The tile of the plaza's door that leads here. The plaza's own is the arrival tile.
    pub entrance: Tile,
}

/// Questions about a map that the town lacks get no answer, since a `MapId` may come from another process.
pub struct Atlas {
    /// The plaza is the first.
    pub(crate) areas: Vec<Area>,
    pub(crate) passages: Vec<(String, Passage)>,
}

impl Atlas {
    pub(crate) fn plaza(&self) -> &Area {
        &self.areas[0]
    }

    /// An interior's name. The plaza has none.
    pub fn name(&self, map: MapId) -> Option<&str> {
        self.areas.get(map.index()).filter(|_| map != MapId::PLAZA).map(|area| area.view.name.as_str())
    }

    pub fn interior(&self, name: &str) -> Option<MapId> {
        self.ids().find(|map| self.name(*map) == Some(name))
    }

    /// The plaza's is the first.
    pub fn ids(&self) -> impl Iterator<Item = MapId> + use<> {
        (0..self.areas.len() as u8).map(MapId)
    }

    pub fn grid(&self, map: MapId) -> Option<&Grid> {
        self.areas.get(map.index()).map(|area| &area.grid)
    }

    pub fn drawing(&self, map: MapId) -> Option<&Drawing> {
        self.areas.get(map.index()).map(|area| &area.drawing)
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.grid(spot.map).is_some_and(|grid| grid.is_open(spot.tile))
    }

    /// The tile of the plaza from which a map is reached.
    pub fn entrance(&self, map: MapId) -> Tile {
        self.areas.get(map.index()).unwrap_or(self.plaza()).entrance
    }

    /// Where a public door is. Of a door between two maps, it is the side that is nearer the plaza.
    pub fn door(&self, name: &str) -> Option<Spot> {
        self.doors().find(|(known, _)| *known == name).map(|(_, spot)| spot)
    }

    pub fn is_door(&self, spot: Spot) -> bool {
        self.doors().any(|(_, door)| door == spot)
    }

    /// The number of a door that joins two maps.
    pub fn passage(&self, door: &str) -> Option<usize> {
        self.passages.iter().position(|(name, _)| name == door)
    }

    /// Where that door leads, for somebody who stands on one of its sides.
    pub fn through(&self, passage: usize, from: Spot) -> Option<Spot> {
        let ways = self.passages.get(passage)?.1.both_ways();
        ways.into_iter().find(|way| way.near == from).map(|way| way.far)
    }

    fn doors(&self) -> impl Iterator<Item = (&str, Spot)> {
        self.ids().zip(&self.areas).flat_map(|(map, area)| {
            area.view.doors.iter().map(move |door| (door.name.as_str(), Spot { map, tile: Tile::new(door.x, door.y) }))
        })
    }
}
