//! One townsperson's routines, with their names resolved to tiles.

use super::chance::salt_of;
use super::round::PAUSE;
use super::scene::{DOORSTEP_TICKS, PASSING_TICKS};
use super::{MINUTE_TICKS, Patch, Round, walk_ticks};
use crate::routine::{Key, Moment};
use crate::ways::Ways;
use crate::{MapId, Spot};
use plaza_protocol::{Facing, LineId, Tile};

/// Where a point of a routine sends someone.
#[derive(Debug)]
pub(crate) struct Stay {
    /// That of the post, door or round.
    pub name: String,
    pub map: MapId,
    pub pastime: Pastime,
}

#[derive(Debug)]
pub(crate) enum Pastime {
    /// Behind a door, and on no map.
    Indoors(Tile),
    Stand(Tile),
    Wander(Patch),
    Round(Round),
}

impl Stay {
    /// The spots on which a minute of it may begin.
    pub fn anchors(&self) -> Vec<Spot> {
        let tiles = match &self.pastime {
            Pastime::Indoors(tile) | Pastime::Stand(tile) => vec![*tile],
            Pastime::Wander(patch) => vec![patch.post()],
            Pastime::Round(round) => round.waypoints.clone(),
        };
        tiles.into_iter().map(|tile| Spot { map: self.map, tile }).collect()
    }

    /// Whether they can be seen, on whichever map.
    pub fn is_out(&self) -> bool {
        !matches!(self.pastime, Pastime::Indoors(_))
    }
}

/// What someone says to nobody in particular.
#[derive(Debug, Default)]
pub(crate) struct Remarks {
    pub by_key: Vec<(Key, Vec<LineId>)>,
    /// In an interior that has any, these are all that they say.
    pub by_map: Vec<(MapId, Vec<LineId>)>,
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
    pub stays: Vec<Stay>,
    /// In order of rank. The last is the default.
    pub routines: Vec<Routine>,
    pub(super) remarks: Remarks,
    /// For each two stays, the minutes that a walk between them may take.
    walk_minutes: Vec<i64>,
}

impl Life {
    pub fn new(id: &str, stays: Vec<Stay>, mut routines: Vec<Routine>, remarks: Remarks, ways: &Ways) -> Self {
        routines.sort_by_key(|routine| routine.key.rank());
        routines.iter_mut().for_each(|routine| routine.points.sort_by_key(|point| point.minute));
        let anchors: Vec<_> = stays.iter().map(Stay::anchors).collect();
        let minutes = |from: &[Spot], to: &[Spot]| {
            let ticks = from.iter().flat_map(|&from| to.iter().map(move |&to| journey_ticks(ways, from, to))).max();
            // Time to come out of a door first, and to pause or go in at the end.
            (DOORSTEP_TICKS + ticks.unwrap_or(0) + PAUSE.start() + MINUTE_TICKS - 1) / MINUTE_TICKS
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

/// No less than a scene takes for it.
fn journey_ticks(ways: &Ways, from: Spot, to: Spot) -> i64 {
    let leg = |from: Spot, to: Spot| walk_ticks(ways.on(from.map).steps(from.tile, to.tile));
    let (mut here, mut ticks) = (from, 0);
    for passage in ways.doors(from, to.map) {
        ticks += leg(here, passage.near) + 1 + PASSING_TICKS + DOORSTEP_TICKS;
        here = passage.far;
    }
    ticks + leg(here, to)
}
