//! Walks in straight steps. The searching is done when a town loads, so a route costs only its length.

use crate::Grid;
use plaza_protocol::Tile;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(crate) const STRAIGHT: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// How far out of their way someone goes rather than walk through another's post.
const DETOUR_STEPS: u8 = 16;
const UNREACHED: u16 = u16::MAX;

pub(crate) fn beside(tile: Tile, (across, down): (i32, i32)) -> Tile {
    Tile::new(tile.x + across, tile.y + down)
}

/// How many steps each tile of a grid is from one goal, by its best way.
#[derive(Debug)]
pub(crate) struct Distances(Box<[u16]>);

impl Distances {
    /// The best way is the shortest, counting `DETOUR_STEPS` more for each tile of `avoid` on it.
    pub fn to(goal: Tile, grid: &Grid, avoid: &BTreeSet<Tile>) -> Self {
        let mut steps = vec![UNREACHED; grid.width() * grid.height()];
        let mut tolls = vec![0; steps.len()];
        avoid
            .iter()
            .filter(|tile| **tile != goal)
            .filter_map(|tile| grid.index(*tile))
            .for_each(|index| tolls[index] = DETOUR_STEPS);
        // Dijkstra's search. With only two prices for a step, a queue for each stays in order without a heap.
        let mut queues = [VecDeque::from([(0_u32, 0_u16, goal)]), VecDeque::new()];
        while let Some((cost, far, tile)) = (queues.iter_mut().filter(|queue| !queue.is_empty()))
            .min_by_key(|queue| (queue[0].0, queue[0].1))
            .and_then(VecDeque::pop_front)
        {
            let Some(index) = grid.index(tile).filter(|&index| steps[index] == UNREACHED) else { continue };
            steps[index] = far;
            for way in STRAIGHT {
                let next = beside(tile, way);
                if grid.open_index(next).is_some_and(|index| steps[index] == UNREACHED) {
                    queues[usize::from(tolls[index] > 0)].push_back((
                        cost + 1 + u32::from(tolls[index]),
                        far + 1,
                        next,
                    ));
                }
            }
        }
        Self(steps.into())
    }

    pub fn from(&self, tile: Tile, grid: &Grid) -> Option<u16> {
        Some(self.0[grid.index(tile)?]).filter(|&steps| steps != UNREACHED)
    }
}

/// The ways to every place that a routine names. All of them can be reached from each other.
#[derive(Debug)]
pub(crate) struct Routes {
    grid: Grid,
    to: BTreeMap<Tile, Distances>,
    /// Posts and doors, where someone may be standing.
    places: BTreeSet<Tile>,
}

impl Routes {
    pub fn new(grid: Grid, places: BTreeSet<Tile>) -> Self {
        Self { grid, to: BTreeMap::new(), places }
    }

    pub fn add_goal(&mut self, goal: Tile) {
        self.to.entry(goal).or_insert_with(|| Distances::to(goal, &self.grid, &self.places));
    }

    /// Whether a tile is open and is nobody's post or door.
    pub fn is_free(&self, tile: Tile) -> bool {
        self.grid.is_open(tile) && !self.places.contains(&tile)
    }

    pub fn steps(&self, from: Tile, goal: Tile) -> usize {
        self.to[&goal].from(from, &self.grid).expect("every goal was found reachable").into()
    }

    /// The tiles after `from`. Of the best ways it takes one that keeps straight on and passes beside places.
    pub fn path(&self, from: Tile, goal: Tile) -> Vec<Tile> {
        let (distances, steps) = (&self.to[&goal], self.steps(from, goal));
        let nearer = |tile: Tile, left: usize| {
            STRAIGHT.into_iter().filter(move |&way| distances.from(beside(tile, way), &self.grid) == Some(left as u16))
        };
        let (mut tile, mut heading, mut path) = (from, (0, 0), Vec::with_capacity(steps));
        for left in (0..steps).rev() {
            let rank = |&way: &(i32, i32)| {
                let next = beside(tile, way);
                let cornered = left > 1 && nearer(next, left - 1).all(|on| self.places.contains(&beside(next, on)));
                let to_go = (goal.x - tile.x) * way.0 + (goal.y - tile.y) * way.1;
                (self.places.contains(&next), cornered, way != heading, -to_go)
            };
            heading = nearer(tile, left).min_by_key(rank).expect("a tile that was reached has a nearer neighbour");
            tile = beside(tile, heading);
            path.push(tile);
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(rows: &[&str], places: &[(i32, i32)], from: (i32, i32), goal: (i32, i32)) -> Vec<(i32, i32)> {
        let mut routes = Routes::new(Grid::from_rows(rows), places.iter().map(|&tile| tile.into()).collect());
        routes.add_goal(goal.into());
        routes.path(from.into(), goal.into()).into_iter().map(Into::into).collect()
    }

    #[test]
    fn a_route_turns_once_in_the_open_and_goes_round_walls() {
        assert_eq!(path(&["....", "...."], &[], (0, 0), (3, 1)), [(1, 0), (2, 0), (3, 0), (3, 1)]);
        assert_eq!(path(&[".#.", "..."], &[], (0, 0), (2, 0)), [(0, 1), (1, 1), (2, 1), (2, 0)]);
    }

    #[test]
    fn a_route_passes_beside_a_post_unless_the_detour_is_long() {
        assert_eq!(path(&[".P.", "..."], &[(1, 0)], (0, 0), (2, 0)), [(0, 1), (1, 1), (2, 1), (2, 0)]);
        let long_wall = [&[".P."][..], &[".#."; 9], &["..."]].concat();
        assert_eq!(path(&long_wall, &[(1, 0)], (0, 0), (2, 0)), [(1, 0), (2, 0)]);
        assert_eq!(path(&["...P", "...."], &[(3, 0)], (0, 0), (3, 1)), [(1, 0), (2, 0), (2, 1), (3, 1)]);
    }
}
