//! Follows townspeople as a client would, from their events alone, and panics where they break a rule.

use super::MINUTE;
use crate::life::errand;
use crate::{Town, Zone, events, outlook, place};
use plaza_protocol::{Facing, Kind, ServerMs, Tile, TownEvent, Whereabouts};

pub struct Follower<'a> {
    pub town: &'a Town,
    pub seed: u64,
    pub zone: Zone,
}

/// Someone standing on a tile from one instant until another.
type Rest = (Tile, ServerMs, ServerMs, usize);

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
        rests.retain(|(tile, ..)| !self.town.lives.routes.is_free(*tile) && self.is_post(*tile));
        rests.sort();
        for pair in rests.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].3 != pair[1].3) {
            assert!(pair[0].2 <= pair[1].1, "a post is shared in {}: {pair:?}", self.zone);
        }
        all.len()
    }

    fn is_post(&self, tile: Tile) -> bool {
        let mut stays = self.town.lives.each.iter().flat_map(|life| &life.stays);
        stays.any(|(_, stay)| stay.is_out() && stay.anchors().contains(&tile))
    }

    /// The tiles of the post, door or round that the routine names.
    fn goals(&self, person: usize, at: ServerMs) -> Vec<Tile> {
        let name = errand(self.town, self.zone, person, at).2;
        self.town.lives.each[person].stays.iter().find(|(it, _)| it == name).unwrap().1.anchors()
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
        let (mut out, mut tile, mut facing) = (start.out, Tile::new(start.x, start.y), start.facing);
        let (mut free_from, mut resting_from, mut last_remark) = (None::<ServerMs>, from, None::<ServerMs>);
        let agrees = |at, out, tile: Tile, facing| {
            let found = place(self.town, self.seed, self.zone, person, at);
            assert_eq!(
                (found.out, Tile::new(found.x, found.y), found.facing),
                (out, tile, facing),
                "{found:?} at {at:?}"
            );
        };
        for &event in own {
            let (at, context) = (event.at(), (self.zone, event));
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
                    assert!(out && (*first == tile || at < from && tiles.contains(&tile)), "a jump: {context:?}");
                    for step in tiles.windows(2) {
                        let is_straight = step[0].x == step[1].x || step[0].y == step[1].y;
                        assert!(is_straight && self.town.grid().can_step(step[0], step[1]), "a bad step: {context:?}");
                        facing = step[0].facing(step[1]);
                    }
                    if at > from {
                        rests.push((tile, resting_from, at, person));
                    }
                    (tile, resting_from) = (path[path.len() - 1], event.ends());
                    let reach = if kind == Kind::Wander && path.len() == 1 { 2 } else { 0 };
                    let is_near = |goal: &Tile| goal.x.abs_diff(tile.x).max(goal.y.abs_diff(tile.y)) <= reach;
                    assert!(self.goals(person, at).iter().any(is_near), "out of the box: {context:?}");
                    agrees(event.ends(), true, tile, facing);
                }
                TownEvent::Turn { facing: turned, .. } => {
                    assert!(out, "{context:?}");
                    facing = *turned;
                }
                TownEvent::Indoors { x, y, .. } | TownEvent::Outdoors { x, y, .. } => {
                    let comes_out = matches!(event, TownEvent::Outdoors { .. });
                    assert!(Tile::new(*x, *y) == tile && (out != comes_out || at == from), "{context:?}");
                    (out, facing, resting_from, last_remark) = (comes_out, Facing::Down, at, None);
                    agrees(at, out, tile, facing);
                }
                TownEvent::Remark { .. } => unreachable!(),
            }
        }
        if out && resting_from < until {
            rests.push((tile, resting_from, until, person));
        }
        if free_from.is_none_or(|free_from| free_from < until) {
            agrees(until - 1, out, tile, facing);
        }
        assert!(!out || until - from < MINUTE || free_from.is_some(), "{} froze before {until:?}", start.id);
    }

    /// Follows everyone across each minute in which anyone's routine moves on, each midnight and each clock change.
    pub fn follow_changes(&self, from: ServerMs, until: ServerMs) -> usize {
        let people = 0..self.town.townspeople().len();
        let state = |at: ServerMs| {
            let (offset, errands) =
                (self.zone.offset_secs(at), people.clone().map(|it| errand(self.town, self.zone, it, at)));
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
