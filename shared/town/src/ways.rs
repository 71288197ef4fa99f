//! Walks from one map to another.

use crate::atlas::Passage;
use crate::routes::Routes;
use crate::{MapId, Spot};

/// Every map's routes, and the doors between them. Every map can be reached from every other.
#[derive(Debug)]
pub(crate) struct Ways {
    routes: Vec<Routes>,
    /// By the map that they lead from.
    passages: Vec<Vec<Passage>>,
    /// For each two maps, the fewest doors between them.
    doors_between: Vec<Vec<u8>>,
}

impl Ways {
    pub fn new(routes: Vec<Routes>, passages: impl Iterator<Item = Passage>) -> Self {
        let passages: Vec<_> = passages.flat_map(Passage::both_ways).collect();
        let from = |start: usize| {
            let mut doors = vec![u8::MAX; routes.len()];
            doors[start] = 0;
            for Passage { near, far } in std::iter::repeat_n(&passages, routes.len()).flatten() {
                doors[far.map.index()] = doors[far.map.index()].min(doors[near.map.index()].saturating_add(1));
            }
            doors
        };
        let doors_between = (0..routes.len()).map(from).collect();
        let mut ways = Self { passages: vec![Vec::new(); routes.len()], routes, doors_between };
        for passage in passages {
            ways.add_goal(passage.near);
            ways.passages[passage.near.map.index()].push(passage);
        }
        ways
    }

    pub fn on(&self, map: MapId) -> &Routes {
        &self.routes[map.index()]
    }

    pub fn add_goal(&mut self, goal: Spot) {
        self.routes[goal.map.index()].add_goal(goal.tile);
    }

    /// The doors to pass, in order: as few as can be, and each time the nearest.
    pub fn doors(&self, from: Spot, to: MapId) -> impl Iterator<Item = Passage> {
        let doors_left = move |spot: Spot| self.doors_between[to.index()][spot.map.index()];
        let next = move |here: Spot| {
            let onward = |way: &&Passage| doors_left(way.far) < doors_left(here);
            let steps = |way: &&Passage| self.on(here.map).steps(here.tile, way.near.tile);
            self.passages[here.map.index()].iter().filter(onward).min_by_key(steps).copied()
        };
        std::iter::successors(next(from), move |passed| next(passed.far))
    }
}
