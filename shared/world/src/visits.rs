//! Recording a visit.

use plaza_protocol::limits::{VISIT_MS_MAX, VISIT_STEPS_MIN};
use plaza_protocol::{ServerMs, Tile};
use plaza_town::limits::MAP_SIDE_MAX;
use plaza_town::{MapId, Spot, Town};

/// Tiles, each with the milliseconds from arrival to the end of the step onto it.
pub type Path = Vec<(i32, i32, u32)>;

/// A point of a `Path` in a third of the room, since every newcomer holds hundreds.
#[derive(Clone, Copy)]
struct Footprint {
    x: u8,
    y: u8,
    ms: u16,
}

const _: () = assert!(MAP_SIDE_MAX <= 1 << u8::BITS && VISIT_MS_MAX < 1 << u16::BITS);

impl Footprint {
    fn on(tile: Tile, ms: u16) -> Self {
        Self { x: tile.x as u8, y: tile.y as u8, ms }
    }
}

pub struct Visit {
    began: ServerMs,
    here: Tile,
    path: Vec<Footprint>,
}

impl Visit {
    pub fn begin(here: Tile, now: ServerMs) -> Self {
        Self { began: now, here, path: vec![Footprint::on(here, 0)] }
    }

    /// Whether the visit goes on after this step. Its length bounds the path, since stamps are paced.
    pub fn step(&mut self, town: &Town, spot: Spot, at: ServerMs) -> bool {
        let to = spot.tile;
        // A room that came back from a crash may have skipped some steps.
        if self.is_over(at) || spot.map != MapId::PLAZA || !town.grid().can_step(self.here, to) {
            return false;
        }
        let last = self.path.last().map_or(0, |print| print.ms);
        self.path.push(Footprint::on(to, u16::try_from(at - self.began).unwrap_or(0).max(last)));
        self.here = to;
        !town.atlas().is_door(spot)
    }

    pub fn is_over(&self, now: ServerMs) -> bool {
        now - self.began > VISIT_MS_MAX
    }

    /// The path, if it is long enough to keep.
    pub fn finish(self) -> Option<Path> {
        let points = self.path.iter().map(|print| (print.x.into(), print.y.into(), print.ms.into()));
        (self.path.len() > VISIT_STEPS_MIN).then(|| points.collect())
    }
}
