//! Follows townspeople as a client would, from their events alone, and panics where they break a rule.

use super::MINUTE;
use crate::life::errand;
use crate::{MapId, Spot, Town, Zone, events, outlook, place};
use plaza_protocol::{Facing, Kind, ServerMs, Tile, TownEvent, Whereabouts};

pub struct Follower<'a> {
    pub town: &'a Town,
    pub seed: u64,
    pub zone: Zone,
}

/// Someone standing on a tile from one instant until another.
type Rest = (Spot, ServerMs, ServerMs, usize);

fn next_on_grid(at: ServerMs) -> ServerMs {
    ServerMs((at.0 + 499).div_euclid(500) * 500)
}

impl Follower<'_> {
    /// Returns how many events there were.
    pub fn follow(&self, from: ServerMs, until: ServerMs) -> usize {
        let (everyone, all) = outlook(self.town, self.seed, self.zone, from, until);
        let mut rests = Vec::new();
        for (person, start) in everyone.iter().enumerate() {
            let own: Vec<_> = all.iter().filter(|event| event.id() == start.id).collect();
            self.follow_one(person, start, &own, (from, until), &mut rests);
        }
        rests.retain(|(spot, ..)| !self.town.lives.ways.on(spot.map).is_free(spot.tile) && self.is_post(*spot));
        rests.sort();
        for pair in rests.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].3 != pair[1].3) {
            assert!(pair[0].2 <= pair[1].1, "a post is shared in {}: {pair:?}", self.zone);
        }
        all.len()
    }

    fn is_post(&self, spot: Spot) -> bool {
        let mut stays = self.town.lives.each.iter().flat_map(|life| &life.stays);
        stays.any(|stay| stay.is_out() && stay.anchors().contains(&spot))
    }

    fn spot(&self, map: Option<&str>, x: i32, y: i32) -> Spot {
        Spot { map: map.map_or(MapId::PLAZA, |name| self.town.atlas().interior(name).unwrap()), tile: Tile::new(x, y) }
    }

    /// Whether they can be seen on some map, and where.
    fn locate(&self, found: &Whereabouts) -> (bool, Spot) {
        let Some(inside) = &found.inside else { return (found.out, self.spot(None, found.x, found.y)) };
        let spot = self.spot(Some(&inside.map), inside.x, inside.y);
        assert_eq!((found.out, Tile::new(found.x, found.y)), (false, self.town.atlas().entrance(spot.map)));
        (inside.out, spot)
    }

    /// Whether a leg may end here: by the post, door or round that the routine names, or at a door on the way to it.
    fn is_goal(&self, person: usize, at: ServerMs, spot: Spot, reach: u32) -> bool {
        let stay = errand(self.town, self.seed, self.zone, person, at).2;
        let is_near = |goal: &Spot| goal.tile.x.abs_diff(spot.tile.x).max(goal.tile.y.abs_diff(spot.tile.y)) <= reach;
        if stay.map == spot.map { stay.anchors().iter().any(is_near) } else { self.behind(spot).is_some() }
    }

    fn behind(&self, door: Spot) -> Option<Spot> {
        (0..self.town.atlas.passages.len()).find_map(|passage| self.town.atlas().through(passage, door))
    }

    fn follow_one(
        &self,
        person: usize,
        start: &Whereabouts,
        own: &[&TownEvent],
        (from, until): (ServerMs, ServerMs),
        rests: &mut Vec<Rest>,
    ) {
        let kind = self.town.townspeople()[person].kind;
        let ((mut out, mut spot), mut facing) = (self.locate(start), start.facing);
        let (mut free_from, mut resting_from, mut last_remark) = (None::<ServerMs>, from, None::<ServerMs>);
        let agrees = |at, out, spot, facing| {
            let found = place(self.town, self.seed, self.zone, person, at);
            assert_eq!((self.locate(&found), found.facing), ((out, spot), facing), "{found:?} at {at:?}");
        };
        for &event in own {
            let (at, context) = (event.at(), (self.zone, event));
            let on_its_map = |tile: Tile| self.spot(event.map(), tile.x, tile.y);
            let comes_out = matches!(event, TownEvent::Outdoors { .. });
            assert!(comes_out || on_its_map(spot.tile) == spot, "on another map: {context:?}");
            if let TownEvent::Remark { line, .. } = event {
                assert!(out && !self.town.can_say(*line), "{context:?}");
                assert!(
                    last_remark.replace(at).is_none_or(|last| (20_000..=40_000).contains(&(at - last))),
                    "{context:?}"
                );
                continue;
            }
            assert_eq!(at.0 % 500, 0, "off the grid: {context:?}");
            if let Some(free_from) = free_from.filter(|_| out) {
                let wait_max = if kind == Kind::Round { i64::MAX } else { 2_000 };
                assert!((500..=wait_max).contains(&(at - next_on_grid(free_from))), "a bad wait: {context:?}");
            }
            free_from = Some(event.ends());
            match event {
                TownEvent::Walk { from: first, path, .. } => {
                    let tiles: Vec<_> = std::iter::once(*first).chain(path.iter().copied()).collect();
                    assert!(
                        out && (*first == spot.tile || at < from && tiles.contains(&spot.tile)),
                        "a jump: {context:?}"
                    );
                    for step in tiles.windows(2) {
                        let is_straight = step[0].x == step[1].x || step[0].y == step[1].y;
                        assert!(
                            is_straight && self.town.atlas().grid(spot.map).unwrap().can_step(step[0], step[1]),
                            "a bad step: {context:?}"
                        );
                        facing = step[0].facing(step[1]);
                    }
                    if at > from {
                        rests.push((spot, resting_from, at, person));
                    }
                    (spot.tile, resting_from) = (path[path.len() - 1], event.ends());
                    let reach = if kind == Kind::Wander && path.len() == 1 { 2 } else { 0 };
                    assert!(self.is_goal(person, at, spot, reach), "out of the box: {context:?}");
                    agrees(event.ends(), true, spot, facing);
                }
                TownEvent::Turn { facing: turned, .. } => {
                    assert!(out, "{context:?}");
                    facing = *turned;
                }
                TownEvent::Indoors { x, y, .. } | TownEvent::Outdoors { x, y, .. } => {
                    let door = on_its_map(Tile::new(*x, *y));
                    let is_there = door == spot || comes_out && self.behind(spot) == Some(door);
                    assert!(is_there && (out != comes_out || at == from), "{context:?}");
                    spot = door;
                    (out, facing, resting_from, last_remark) = (comes_out, Facing::Down, at, None);
                    agrees(at, out, spot, facing);
                }
                TownEvent::Remark { .. } => unreachable!(),
            }
        }
        if out && resting_from < until {
            rests.push((spot, resting_from, until, person));
        }
        if free_from.is_none_or(|free_from| free_from < until) {
            agrees(until - 1, out, spot, facing);
        }
        assert!(!out || until - from < MINUTE || free_from.is_some(), "{} froze before {until:?}", start.id);
    }

    /// Follows everyone across each minute in which anyone's routine moves on, each midnight and each clock change.
    pub fn follow_changes(&self, from: ServerMs, until: ServerMs) -> usize {
        let people = 0..self.town.townspeople().len();
        let state = |at: ServerMs| {
            let errands = people.clone().map(|it| errand(self.town, self.seed, self.zone, it, at));
            let (offset, errands) =
                (self.zone.offset_secs(at), errands.map(|(key, since, stay)| (key, since, &stay.name)));
            (offset, (at.0 / 1000 + offset).div_euclid(86_400), errands.collect::<Vec<_>>())
        };
        let (mut before, mut changes) = (state(from), 0);
        for at in (from.0..until.0).step_by(MINUTE as usize).map(ServerMs) {
            let now = state(at);
            if now != before {
                self.follow(at - 5_000, at + (self.town.lives.overrun + 1) * MINUTE + 5_000);
                changes += 1;
            }
            before = now;
        }
        changes
    }

    pub fn events(&self, person: usize, from: ServerMs, until: ServerMs) -> Vec<TownEvent> {
        events(self.town, self.seed, self.zone, person, from, until)
    }
}
