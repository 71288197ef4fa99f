//! A stretch of whole minutes in one townsperson's day, planned from nothing but the routine and a hash.

use super::chance::Chance;
use super::round::PAUSE;
use super::{Life, Lives, MINUTE_MS, MINUTE_TICKS, Patch, Point, Stay, TICK_MS, clock, walk_ms, walk_ticks};
use crate::routes::{Routes, STRAIGHT, beside};
use crate::routine::Moment;
use crate::{Town, Zone};
use plaza_protocol::{Facing, ServerMs, Tile, TownEvent, Whereabouts};

/// Between coming out of a door and setting off.
pub(super) const DOORSTEP_TICKS: i64 = 2;
/// Between turns, and between wandering steps.
const WAIT_TICKS_MAX: i64 = 4;
/// A wandering step, and the shortest wait after it.
const STEP_TICKS: i64 = 2;
const FACINGS: [Facing; 4] = [Facing::Up, Facing::Right, Facing::Down, Facing::Left];

/// Keeps the random numbers for one thing apart from those for another.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Scene = 1,
    Phase = 2,
    Remark = 3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Deed {
    Turn(Facing),
    Step(Tile),
    Walk(Tile),
    GoIn,
    ComeOut,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Act {
    pub at: ServerMs,
    pub from: Tile,
    pub deed: Deed,
}

pub(super) struct Scene {
    pub start: ServerMs,
    pub end: ServerMs,
    first_tile: Tile,
    starts_out: bool,
    /// In order. Unless they stay indoors, the first is at `start` and settles which way they face.
    pub acts: Vec<Act>,
}

impl Scene {
    pub fn is_out(&self, at: ServerMs) -> bool {
        let last = self.acts.iter().rfind(|act| act.at <= at);
        last.map_or(self.starts_out, |act| act.deed != Deed::GoIn)
    }
}

/// One townsperson in one zone.
pub(super) struct Stage<'a> {
    pub id: &'a str,
    pub life: &'a Life,
    lives: &'a Lives,
    seed: u64,
    zone: Zone,
}

impl<'a> Stage<'a> {
    pub fn new(town: &'a Town, seed: u64, zone: Zone, person: usize) -> Self {
        Self { id: &town.townspeople[person].id, life: &town.lives.each[person], lives: &town.lives, seed, zone }
    }

    pub fn chance(&self, topic: Topic, number: i64) -> Chance {
        Chance::of([self.seed, self.life.salt, topic as u64, number as u64])
    }

    pub fn moment(&self, minute: i64) -> Moment {
        clock::read(self.zone, minute, self.lives.overrun)
    }

    /// Looks back no further than the longest walk lasts.
    pub fn scene_at(&self, at: ServerMs) -> Scene {
        let minute = at.0.div_euclid(MINUTE_MS);
        let point_in = |minute| self.life.point_at(self.moment(minute)).1;
        let now = point_in(minute);
        let mut point = now;
        for start in (minute - self.lives.overrun..=minute).rev() {
            let before = point_in(start - 1);
            if before.stay != point.stay {
                let minutes = self.life.walk_minutes(before.stay, point.stay);
                if minute < start + minutes {
                    return self.plan(start, minutes, before.stay, point);
                }
                break;
            }
            point = before;
        }
        self.plan(minute, 1, now.stay, now)
    }

    fn plan(&self, minute: i64, minutes: i64, previous: usize, point: Point) -> Scene {
        let (before, stay) = (&self.life.stays[previous].1, &self.life.stays[point.stay].1);
        let round_minute = minute + self.chance(Topic::Phase, 0).within(0..=1023);
        let first_tile = match before {
            Stay::Indoors(tile) | Stay::Stand(tile) => *tile,
            Stay::Wander(patch) => patch.post(),
            Stay::Round(round) => round.start_of(round_minute),
        };
        let start = ServerMs(minute.saturating_mul(MINUTE_MS));
        let mut script = Script {
            routes: &self.lives.routes,
            chance: self.chance(Topic::Scene, minute),
            start,
            tick: 0,
            ticks: minutes * MINUTE_TICKS,
            tile: first_tile,
            acts: Vec::with_capacity(64),
        };
        let moves_on = previous != point.stay;
        if moves_on && !before.is_out() {
            script.act(Deed::ComeOut, DOORSTEP_TICKS);
        }
        match stay {
            Stay::Indoors(door) if moves_on => {
                script.walk(*door, 1);
                script.act(Deed::GoIn, 0);
            }
            Stay::Indoors(_) => {}
            Stay::Stand(post) => script.arrive(*post).stand(point.facing),
            Stay::Wander(patch) => script.arrive(patch.post()).wander(patch, point.facing),
            Stay::Round(round) if moves_on => {
                script.tour(&round.joining(first_tile, script.left(), round_minute + minutes, script.routes));
            }
            Stay::Round(round) => script.tour(&round.during(round_minute)),
        }
        let end = ServerMs((minute + minutes).saturating_mul(MINUTE_MS));
        Scene { start, end, first_tile, starts_out: before.is_out(), acts: script.acts }
    }

    pub fn whereabouts(&self, scene: &Scene, at: ServerMs) -> Whereabouts {
        let (tile, facing) = match scene.acts.iter().rfind(|act| act.at <= at) {
            None => (scene.first_tile, Facing::Down),
            Some(act) => match self.event(act) {
                TownEvent::Turn { facing, .. } => (act.from, facing),
                TownEvent::Walk { path, .. } => {
                    let done = (1..=path.len()).take_while(|&steps| act.at + walk_ms(steps) <= at).count();
                    let (tile, step) =
                        (|steps| if steps == 0 { act.from } else { path[steps - 1] }, done.min(path.len() - 1));
                    (tile(done), tile(step).facing(path[step]))
                }
                _ => (act.from, Facing::Down),
            },
        };
        Whereabouts { id: self.id.into(), out: scene.is_out(at), x: tile.x, y: tile.y, facing }
    }

    pub fn event(&self, &Act { at, from, deed }: &Act) -> TownEvent {
        let id = self.id.into();
        match deed {
            Deed::Turn(facing) => TownEvent::Turn { id, facing, at },
            Deed::Step(to) => TownEvent::Walk { id, from, path: vec![to], at },
            Deed::Walk(to) => TownEvent::Walk { id, from, path: self.lives.routes.path(from, to), at },
            Deed::GoIn => TownEvent::Indoors { id, x: from.x, y: from.y, at },
            Deed::ComeOut => TownEvent::Outdoors { id, x: from.x, y: from.y, at },
        }
    }
}

/// A scene being written. Every way of filling it runs to its last tick exactly, so waits hold across scenes too.
struct Script<'a> {
    routes: &'a Routes,
    chance: Chance,
    start: ServerMs,
    tick: i64,
    ticks: i64,
    tile: Tile,
    acts: Vec<Act>,
}

impl Script<'_> {
    fn left(&self) -> i64 {
        self.ticks - self.tick
    }

    fn act(&mut self, deed: Deed, ticks: i64) {
        self.acts.push(Act { at: self.start + self.tick * TICK_MS, from: self.tile, deed });
        if let Deed::Step(to) | Deed::Walk(to) = deed {
            self.tile = to;
        }
        self.tick += ticks;
    }

    fn walk(&mut self, to: Tile, then_wait: i64) {
        if to != self.tile {
            self.act(Deed::Walk(to), walk_ticks(self.routes.steps(self.tile, to)) + then_wait);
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
        let mut spare = self.left() - legs.map(|(&from, &to)| walk_ticks(self.routes.steps(from, to))).sum::<i64>();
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
