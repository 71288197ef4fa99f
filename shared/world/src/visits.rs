//! Recording a visit.

use plaza_protocol::limits::{VISIT_MS_MAX, VISIT_STEPS_MIN};
use plaza_protocol::{ServerMs, Tile};
use plaza_town::{MapId, Spot, Town};

/// Tiles, each with the milliseconds from arrival to the end of the step onto it.
pub type Path = Vec<(i32, i32, u32)>;

pub struct Visit {
    began: ServerMs,
    here: Tile,
    path: Path,
}

impl Visit {
    pub fn begin(here: Tile, now: ServerMs) -> Self {
        Self { began: now, here, path: vec![(here.x, here.y, 0)] }
    }

    /// Whether the visit goes on after this step. Its length bounds the path, since stamps are paced.
    pub fn step(&mut self, town: &Town, spot: Spot, at: ServerMs) -> bool {
        let to = spot.tile;
        // A room that came back from a crash may have skipped some steps.
        if self.is_over(at) || spot.map != MapId::PLAZA || !town.grid().can_step(self.here, to) {
            return false;
        }
        let last = self.path.last().map_or(0, |(_, _, ms)| *ms);
        self.path.push((to.x, to.y, u32::try_from(at - self.began).unwrap_or(0).max(last)));
        self.here = to;
        !town.atlas().is_door(spot)
    }

    pub fn is_over(&self, now: ServerMs) -> bool {
        now - self.began > VISIT_MS_MAX
    }

    /// The path, if it is long enough to keep.
    pub fn finish(self) -> Option<Path> {
        (self.path.len() > VISIT_STEPS_MIN).then_some(self.path)
    }
}
