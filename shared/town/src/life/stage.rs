//! One townsperson in one zone: which scene an instant falls in, and what clients are told of it.

use super::chance::Chance;
use super::scene::{Act, Cue, Deed, Scene};
use super::{Life, Lives, MINUTE_MS, Point, clock, walk_ms};
use crate::routine::{DAY_MINUTES, Moment};
use crate::{MapId, Spot, Town, Zone};
use plaza_protocol::{Facing, Inside, ServerMs, Tile, TownEvent, Whereabouts};

/// How far ahead a townsperson's coming out is looked for.
const FORESEEN_MINUTES: i64 = 2 * DAY_MINUTES as i64;

/// Keeps the random numbers for one thing apart from those for another.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Scene = 1,
    Phase = 2,
    Remark = 3,
}

pub(super) struct Stage<'a> {
    pub id: &'a str,
    pub life: &'a Life,
    town: &'a Town,
    lives: &'a Lives,
    seed: u64,
    zone: Zone,
}

impl<'a> Stage<'a> {
    pub fn new(town: &'a Town, seed: u64, zone: Zone, person: usize) -> Self {
        Self { id: &town.townspeople[person].id, life: &town.lives.each[person], town, lives: &town.lives, seed, zone }
    }

    pub fn chance(&self, topic: Topic, number: i64) -> Chance {
        Chance::of([self.seed, self.life.salt, topic as u64, number as u64])
    }

    pub fn moment(&self, minute: i64) -> Moment {
        self.town.occasions.moment(self.seed, self.zone, clock::read(self.zone, minute, self.lives.overrun))
    }

    pub fn map_name(&self, map: MapId) -> Option<String> {
        self.town.atlas.name(map).map(String::from)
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

    fn plan(&self, minute: i64, minutes: i64, previous: usize, Point { stay, facing, .. }: Point) -> Scene {
        let (before, stay) = (&self.life.stays[previous], &self.life.stays[stay]);
        let round_minute = minute + self.chance(Topic::Phase, 0).within(0..=1023);
        let cue = Cue { minute, minutes, before, stay, facing, round_minute };
        Scene::plan(cue, &self.lives.ways, self.chance(Topic::Scene, minute))
    }

    pub fn whereabouts(&self, scene: &Scene, at: ServerMs) -> Whereabouts {
        let (act, out) = (scene.last_act(at), scene.seen_on(at).is_some());
        let Spot { map, tile: from } = act.map_or(scene.first_spot, |act| act.from);
        let (Tile { x, y }, facing) = match act.filter(|_| out).map(|act| (act.at, self.event(act))) {
            Some((_, TownEvent::Turn { facing, .. })) => (from, facing),
            Some((began, TownEvent::Walk { path, .. })) => {
                let done = (1..=path.len()).take_while(|&steps| began + walk_ms(steps) <= at).count();
                let (tile, step) = (|steps| if steps == 0 { from } else { path[steps - 1] }, done.min(path.len() - 1));
                (tile(done), tile(step).facing(path[step]))
            }
            _ => (from, Facing::Down),
        };
        let is_staying_in = !out && act.is_none_or(|act| act.deed == Deed::GoIn);
        let until = is_staying_in.then(|| self.moves_on(at)).flatten();
        let found = Whereabouts { id: self.id.into(), out, x, y, facing, inside: None, until };
        let Some(name) = self.map_name(map) else { return found };
        let (inside, door) = (Some(Inside { map: name, out, x, y }), self.town.atlas.entrance(map));
        Whereabouts { out: false, x: door.x, y: door.y, inside, ..found }
    }

    pub fn event(&self, &Act { at, from: spot, deed }: &Act) -> TownEvent {
        let (id, map, from @ Tile { x, y }) = (self.id.into(), self.map_name(spot.map), spot.tile);
        match deed {
            Deed::Turn(facing) => TownEvent::Turn { id, facing, at, map },
            Deed::Step(to) => TownEvent::Walk { id, from, path: vec![to], at, map },
            Deed::Walk(to) => TownEvent::Walk { id, from, path: self.lives.ways.on(spot.map).path(from, to), at, map },
            Deed::GoIn => TownEvent::Indoors { id, x, y, at, map, until: self.moves_on(at) },
            Deed::Pass => TownEvent::Indoors { id, x, y, at, map, until: None },
            Deed::ComeOut => TownEvent::Outdoors { id, x, y, at, map },
        }
    }

    /// When the stay that they have at this instant ends.
    fn moves_on(&self, at: ServerMs) -> Option<ServerMs> {
        let first = at.0.div_euclid(MINUTE_MS);
        let (mut minute, stay) = (first, self.life.point_at(self.moment(first)).1.stay);
        while minute < first + FORESEEN_MINUTES {
            let moment = self.moment(minute);
            let (routine, point) = self.life.point_at(moment);
            if point.stay != stay {
                return Some(ServerMs(minute.saturating_mul(MINUTE_MS)));
            }
            // Keys change on the hour, and so do clocks.
            let points = routine.points.iter().map(|point| point.minute).filter(|&later| later > moment.minute);
            minute += i64::from(points.fold((moment.minute / 60 + 1) * 60, u16::min) - moment.minute);
        }
        None
    }
}
