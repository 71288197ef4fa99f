//! A stretch of whole minutes in one townsperson's day, planned from nothing but the routine and a hash.

use super::chance::Chance;
use super::round::PAUSE;
use super::{MINUTE_MS, MINUTE_TICKS, Pastime, Patch, Stay, TICK_MS, walk_ticks};
use crate::routes::{Routes, STRAIGHT, beside};
use crate::ways::Ways;
use crate::{MapId, Spot};
use plaza_protocol::{Facing, ServerMs, Tile};

/// Between coming out of a door and setting off.
pub(super) const DOORSTEP_TICKS: i64 = 2;
/// Between going in at one side of a door and coming out of the other.
pub(super) const PASSING_TICKS: i64 = 1;
/// Between turns, and between wandering steps.
const WAIT_TICKS_MAX: i64 = 4;
/// A wandering step, and the shortest wait after it.
const STEP_TICKS: i64 = 2;
const FACINGS: [Facing; 4] = [Facing::Up, Facing::Right, Facing::Down, Facing::Left];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Turn(Facing),
    Step(Tile),
    Walk(Tile),
    GoIn,
    /// In at a door, to come out on the map behind it.
    Pass,
    ComeOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Act {
    pub at: ServerMs,
    pub from: Spot,
    pub deed: Deed,
}

pub(super) struct Scene {
    pub start: ServerMs,
    pub end: ServerMs,
    pub first_spot: Spot,
    starts_out: bool,
    /// In order. Unless they stay indoors, the first is at `start` and settles which way they face.
    pub acts: Vec<Act>,
}

/// What a scene is planned from.
pub(super) struct Cue<'a> {
    pub minute: i64,
    pub minutes: i64,
    pub before: &'a Stay,
    pub stay: &'a Stay,
    pub facing: Option<Facing>,
    /// Its first minute, as this townsperson's rounds count them.
    pub round_minute: i64,
}

impl Scene {
    pub fn plan(Cue { minute, minutes, before, stay, facing, round_minute }: Cue, ways: &Ways, chance: Chance) -> Self {
        let tile = match &before.pastime {
            Pastime::Indoors(tile) | Pastime::Stand(tile) => *tile,
            Pastime::Wander(patch) => patch.post(),
            Pastime::Round(round) => round.start_of(round_minute),
        };
        let (map, start) = (before.map, ServerMs(minute.saturating_mul(MINUTE_MS)));
        let (ticks, acts) = (minutes * MINUTE_TICKS, Vec::with_capacity(64));
        let mut script = Script { ways, chance, start, tick: 0, ticks, map, tile, acts };
        let moves_on = !std::ptr::eq(before, stay);
        if moves_on && !before.is_out() {
            script.act(Deed::ComeOut, DOORSTEP_TICKS);
        }
        script.go_to(stay.map);
        match &stay.pastime {
            Pastime::Indoors(door) if moves_on => {
                script.walk(*door, 1);
                script.act(Deed::GoIn, 0);
            }
            Pastime::Indoors(_) => {}
            Pastime::Stand(post) => script.arrive(*post).stand(facing),
            Pastime::Wander(patch) => script.arrive(patch.post()).wander(patch, facing),
            Pastime::Round(round) if moves_on => {
                script.tour(&round.joining(script.tile, script.left(), round_minute + minutes, script.routes()));
            }
            Pastime::Round(round) => script.tour(&round.during(round_minute)),
        }
        let end = ServerMs((minute + minutes).saturating_mul(MINUTE_MS));
        Self { start, end, first_spot: Spot { map, tile }, starts_out: before.is_out(), acts: script.acts }
    }

    pub fn last_act(&self, at: ServerMs) -> Option<&Act> {
        self.acts.iter().rfind(|act| act.at <= at)
    }

    /// None while they are behind a door.
    pub fn seen_on(&self, at: ServerMs) -> Option<MapId> {
        match self.last_act(at) {
            Some(act) => (!matches!(act.deed, Deed::GoIn | Deed::Pass)).then_some(act.from.map),
            None => self.starts_out.then_some(self.first_spot.map),
        }
    }
}

/// A scene being written. Every way of filling it runs to its last tick exactly, so waits hold across scenes too.
struct Script<'a> {
    ways: &'a Ways,
    chance: Chance,
    start: ServerMs,
    tick: i64,
    ticks: i64,
    map: MapId,
    tile: Tile,
    acts: Vec<Act>,
}

impl Script<'_> {
    fn routes(&self) -> &Routes {
        self.ways.on(self.map)
    }

    fn left(&self) -> i64 {
        self.ticks - self.tick
    }

    fn act(&mut self, deed: Deed, ticks: i64) {
        self.acts.push(Act {
            at: self.start + self.tick * TICK_MS,
            from: Spot { map: self.map, tile: self.tile },
            deed,
        });
        if let Deed::Step(to) | Deed::Walk(to) = deed {
            self.tile = to;
        }
        self.tick += ticks;
    }

    fn walk(&mut self, to: Tile, then_wait: i64) {
        if to != self.tile {
            self.act(Deed::Walk(to), walk_ticks(self.routes().steps(self.tile, to)) + then_wait);
        }
    }

    fn go_to(&mut self, map: MapId) {
        for passage in self.ways.doors(Spot { map: self.map, tile: self.tile }, map) {
            self.walk(passage.near.tile, 1);
            self.act(Deed::Pass, PASSING_TICKS);
            (self.map, self.tile) = (passage.far.map, passage.far.tile);
            self.act(Deed::ComeOut, DOORSTEP_TICKS);
        }
    }

    fn arrive(&mut self, post: Tile) -> &mut Self {
        self.walk(post, 1);
        self
    }

    fn wait(&mut self, ticks_max: i64) -> i64 {
        self.chance.within(1..=ticks_max.min(WAIT_TICKS_MAX))
    }

    /// Someone with a facing keeps to it, but for glances to either side.
    fn glance(&mut self, facing: Option<Facing>) -> Deed {
        let ahead = facing.and_then(|facing| FACINGS.iter().position(|it| *it == facing));
        Deed::Turn(match ahead {
            Some(ahead) => FACINGS[(ahead + self.chance.pick(&[0, 0, 0, 0, 1, 3])) % 4],
            None => self.chance.pick(&FACINGS),
        })
    }

    fn stand(&mut self, facing: Option<Facing>) {
        while self.left() > 0 {
            let (turn, wait) = (self.glance(facing), self.wait(self.left()));
            self.act(turn, wait);
        }
    }

    /// Always keeps enough time in hand to be back at the post when the scene ends.
    fn wander(&mut self, patch: &Patch, facing: Option<Facing>) {
        while self.left() > 0 {
            let (here, left) = (self.tile, self.left());
            let spare_at = |tile| patch.steps_home(tile).map_or(-1, |steps| left - steps * STEP_TICKS);
            let first_way = self.chance.within(0..=3) as usize;
            let mut ways = (first_way..first_way + 4).map(|way| beside(here, STRAIGHT[way % 4]));
            // With no time to spare they try every way, and the one toward the post is open.
            let tries = if spare_at(here) > 0 { self.chance.pick(&[0, 1, 1, 1]) } else { 4 };
            match ways.by_ref().take(tries).find(|&next| spare_at(next) >= STEP_TICKS) {
                Some(next) => {
                    let wait = self.wait(spare_at(next) - 1);
                    self.act(Deed::Step(next), 1 + wait);
                }
                None => {
                    let (turn, wait) = (self.glance(facing), self.wait(spare_at(here)));
                    self.act(turn, wait);
                }
            }
        }
    }

    /// Walks to each waypoint in turn, and shares the rest of the scene among the pauses.
    fn tour(&mut self, waypoints: &[Tile]) {
        let legs = std::iter::once(&self.tile).chain(waypoints).zip(waypoints);
        let mut spare = self.left() - legs.map(|(&from, &to)| walk_ticks(self.routes().steps(from, to))).sum::<i64>();
        for (done, &waypoint) in waypoints.iter().enumerate() {
            let later = (waypoints.len() - done - 1) as i64;
            let shortest = (spare - later * PAUSE.end()).max(*PAUSE.start());
            let longest = (spare - later * PAUSE.start()).min(*PAUSE.end());
            let pause = if shortest <= longest { self.chance.within(shortest..=longest) } else { spare / (later + 1) };
            let (look_after, look) = (self.wait(WAIT_TICKS_MAX), self.glance(Some(Facing::Down)));
            self.walk(waypoint, look_after);
            self.act(look, pause - look_after);
            spare -= pause;
        }
        self.stand(None);
    }
}
