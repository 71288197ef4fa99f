//! Where townspeople are and what they do: a pure function of the town, the seed, the zone and the instant.
//!
//! The routine says where someone stays in each UTC minute. Time is cut into *scenes*: one minute of staying, or the
//! few that a walk to the next stay takes. A scene starts and ends on tiles that the routine alone decides, and what
//! happens between them comes from a hash of the seed, the person and the minute. So no scene needs the one before.

mod chance;
mod clock;
mod patch;
mod remarks;
mod round;
mod scene;
mod stage;
mod timetable;

pub(crate) use chance::{Chance, salt_of};
pub(crate) use patch::Patch;
pub(crate) use round::{Round, Unwalkable};
pub(crate) use timetable::{Life, Pastime, Point, Remarks, Routine, Stay};

use crate::routine::Key;
use crate::ways::Ways;
use crate::{Town, Zone};
use plaza_protocol::limits::WALK_STEP_MICROS;
use plaza_protocol::{ServerMs, TownEvent, Whereabouts};
use scene::Scene;
use stage::Stage;

/// Walks and turns start on this grid.
const TICK_MS: i64 = 500;
const MINUTE_MS: i64 = 60_000;
const MINUTE_TICKS: i64 = MINUTE_MS / TICK_MS;

/// As `TownEvent::ends` rounds it.
pub(crate) fn walk_ms(steps: usize) -> i64 {
    (steps as i64 * WALK_STEP_MICROS + 500) / 1000
}

/// From setting off to the first point of the grid after arriving.
fn walk_ticks(steps: usize) -> i64 {
    (walk_ms(steps) + TICK_MS - 1) / TICK_MS
}

/// Everyone's routines, and the ways between their places.
#[derive(Debug)]
pub(crate) struct Lives {
    /// In the order of the town's townspeople.
    pub each: Vec<Life>,
    pub ways: Ways,
    /// By how many minutes the longest walk that anyone could take outlasts the minute in which it begins.
    pub overrun: i64,
}

impl Lives {
    pub fn new(each: Vec<Life>, ways: Ways) -> Self {
        let overrun = each.iter().map(|life| life.longest_walk().0 - 1).max().unwrap_or(0);
        Self { each, ways, overrun }
    }
}

/// Where a townsperson is at an instant, once everything stamped with that instant has happened.
///
/// # Panics
/// If `person` is not an index into `town.townspeople()`.
pub fn place(town: &Town, seed: u64, zone: Zone, person: usize, at: ServerMs) -> Whereabouts {
    let stage = Stage::new(town, seed, zone, person);
    stage.whereabouts(&stage.scene_at(at), at)
}

/// What a townsperson begins with `from <= at < until`, in order. However a range is split, the events are the same.
///
/// # Panics
/// If `person` is not an index into `town.townspeople()`.
pub fn events(town: &Town, seed: u64, zone: Zone, person: usize, from: ServerMs, until: ServerMs) -> Vec<TownEvent> {
    let (stage, mut events) = (Stage::new(town, seed, zone, person), Vec::new());
    tell(&stage, stage.scene_at(from), from, until, &mut events);
    events
}

/// Everyone at `now`, and in order of `at` the legs under way and all that begins with `now <= at < until`.
pub fn outlook(
    town: &Town,
    seed: u64,
    zone: Zone,
    now: ServerMs,
    until: ServerMs,
) -> (Vec<Whereabouts>, Vec<TownEvent>) {
    let (mut everyone, mut events) = (Vec::new(), Vec::new());
    for person in 0..town.townspeople().len() {
        let stage = Stage::new(town, seed, zone, person);
        let scene = stage.scene_at(now);
        everyone.push(stage.whereabouts(&scene, now));
        let begun = scene.acts.iter().rfind(|act| act.at < now).map(|act| stage.event(act));
        events.extend(begun.filter(|leg| leg.ends() > now));
        tell(&stage, scene, now, until, &mut events);
    }
    events.sort_by_key(TownEvent::at);
    (everyone, events)
}

/// Why a townsperson is where `place` says: their routine's key, and the minute and the place of its point.
pub(crate) fn errand(town: &Town, seed: u64, zone: Zone, person: usize, at: ServerMs) -> (&Key, u16, &Stay) {
    let stage = Stage::new(town, seed, zone, person);
    let (routine, point) = stage.life.point_at(stage.moment(at.0.div_euclid(MINUTE_MS)));
    (&routine.key, point.minute, &stage.life.stays[point.stay])
}

/// `scene` is the one that holds `from`.
fn tell(stage: &Stage, mut scene: Scene, from: ServerMs, until: ServerMs, events: &mut Vec<TownEvent>) {
    loop {
        let (first, span) = (events.len(), from.max(scene.start)..until.min(scene.end));
        events.extend(scene.acts.iter().filter(|act| span.contains(&act.at)).map(|act| stage.event(act)));
        events.extend(remarks::during(stage, &scene, span));
        events[first..].sort_by_key(TownEvent::at);
        if scene.end >= until {
            return;
        }
        scene = stage.scene_at(scene.end);
    }
}
