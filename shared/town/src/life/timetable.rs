//! One townsperson's routines, with their names resolved to tiles.

use super::chance::salt_of;
use super::round::PAUSE;
use super::scene::DOORSTEP_TICKS;
use super::{MINUTE_TICKS, Patch, Round, walk_ticks};
use crate::routes::Routes;
use crate::routine::{Key, Moment};
use plaza_protocol::{Facing, LineId, Tile};

/// How someone passes the time at a point of their routine.
#[derive(Debug)]
pub(crate) enum Stay {
    Indoors(Tile),
    Stand(Tile),
    Wander(Patch),
    Round(Round),
}

impl Stay {
    /// The tiles on which a minute of it may begin.
    pub fn anchors(&self) -> Vec<Tile> {
        match self {
            Self::Indoors(tile) | Self::Stand(tile) => vec![*tile],
            Self::Wander(patch) => vec![patch.post()],
            Self::Round(round) => round.waypoints.clone(),
        }
    }

    pub fn is_out(&self) -> bool {
        !matches!(self, Self::Indoors(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub minute: u16,
    /// An index into `Life.stays`.
    pub stay: usize,
    pub facing: Option<Facing>,
}

#[derive(Debug)]
pub(crate) struct Routine {
    pub key: Key,
    /// In order of time, and never empty.
    pub points: Vec<Point>,
    /// In town.toml.
    pub line: u32,
}

#[derive(Debug)]
pub(crate) struct Life {
    pub(super) salt: u64,
    /// Each with its name.
    pub stays: Vec<(String, Stay)>,
    /// In order of rank. The last is the default.
    pub routines: Vec<Routine>,
    pub(super) remarks: Vec<(Key, Vec<LineId>)>,
    /// For each two stays, the minutes that a walk between them may take.
    walk_minutes: Vec<i64>,
}

impl Life {
    pub fn new(
        id: &str,
        stays: Vec<(String, Stay)>,
        mut routines: Vec<Routine>,
        remarks: Vec<(Key, Vec<LineId>)>,
        routes: &Routes,
    ) -> Self {
        routines.sort_by_key(|routine| routine.key.rank());
        routines.iter_mut().for_each(|routine| routine.points.sort_by_key(|point| point.minute));
        let anchors: Vec<_> = stays.iter().map(|(_, stay)| stay.anchors()).collect();
        let minutes = |from: &[Tile], to: &[Tile]| {
            let steps = from.iter().flat_map(|&from| to.iter().map(move |&to| routes.steps(from, to))).max();
            // Time to come out of a door first, and to pause or go in at the end.
            (DOORSTEP_TICKS + walk_ticks(steps.unwrap_or(0)) + PAUSE.start() + MINUTE_TICKS - 1) / MINUTE_TICKS
        };
        let walk_minutes = anchors.iter().flat_map(|from| anchors.iter().map(|to| minutes(from, to))).collect();
        Self { salt: salt_of(id), stays, routines, remarks, walk_minutes }
    }

    /// Before a routine's first point, its last one holds.
    pub fn point_at(&self, moment: Moment) -> (&Routine, Point) {
        let routine = self.routines.iter().find(|routine| routine.key.fits(moment)).expect("the default fits always");
        let points = &routine.points;
        (routine, *points.iter().rfind(|point| point.minute <= moment.minute).unwrap_or(&points[points.len() - 1]))
    }

    pub fn walk_minutes(&self, from: usize, to: usize) -> i64 {
        self.walk_minutes[from * self.stays.len() + to]
    }

    /// Its minutes and its two stays. A jump of the clock can call for a walk between any two.
    pub fn longest_walk(&self) -> (i64, usize, usize) {
        let count = self.stays.len();
        let walks = self.walk_minutes.iter().enumerate().map(|(pair, &minutes)| (minutes, pair / count, pair % count));
        walks.max().unwrap_or((1, 0, 0))
    }
}
