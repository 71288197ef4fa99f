//! A walker's round, cut into minutes. Each minute begins with setting off from a waypoint.

use super::{MINUTE_TICKS, walk_ticks};
use crate::routes::Routes;
use plaza_protocol::Tile;
use std::ops::RangeInclusive;

/// In ticks. With the wait for the grid after a leg, that is from 3 s to just under 8.
pub(super) const PAUSE: RangeInclusive<i64> = 6..=15;

#[derive(Debug)]
pub(crate) struct Round {
    /// Two or more, and no two neighbours alike.
    pub waypoints: Vec<Tile>,
    /// A cycle of minutes: the waypoint that each starts from, and how many legs it holds.
    minutes: Vec<(usize, usize)>,
    /// Whether some minute cannot be filled without a pause that is too long.
    pub dawdles: bool,
}

/// The leg that starts at this waypoint does not fit in a minute.
pub(crate) struct Unwalkable(pub usize);

/// How far pauses that fill `ticks` are from their middle length, or None if they would be too short.
fn strain(ticks: i64, pauses: usize) -> Option<(bool, i64)> {
    let (pauses, middle) = (pauses as i64, (PAUSE.start() + PAUSE.end()) * 50);
    let off_middle = (100 * ticks).checked_div(pauses).map_or(i64::MAX, |each| (each - middle).abs());
    (ticks >= pauses * PAUSE.start()).then_some((ticks > pauses * PAUSE.end(), off_middle))
}

impl Round {
    pub fn new(waypoints: Vec<Tile>, routes: &Routes) -> Result<Self, Unwalkable> {
        let mut round = Self { waypoints, minutes: Vec::new(), dawdles: false };
        let count = round.waypoints.len();
        let best_from = |start: usize| {
            let mut left = MINUTE_TICKS;
            let strains = (1..).map_while(|legs| {
                left -= round.leg_ticks(start + legs - 1, routes);
                Some((strain(left, legs)?, legs))
            });
            strains.min().map(|((dawdles, _), legs)| (legs, dawdles)).ok_or(Unwalkable(start))
        };
        let best = (0..count).map(best_from).collect::<Result<Vec<_>, _>>()?;
        // Each waypoint decides the next minute's, so within `count` minutes they repeat.
        let next = |start: usize| (start + best[start].0) % count;
        let first = (0..count).fold(0, |start, _| next(start));
        let cycle = std::iter::successors(Some(first), |&start| Some(next(start)).filter(|&start| start != first));
        round.minutes = cycle.map(|start| (start, best[start].0)).collect();
        round.dawdles = round.minutes.iter().any(|(start, _)| best[*start].1);
        Ok(round)
    }

    pub(super) fn start_of(&self, minute: i64) -> Tile {
        self.waypoint(self.minute(minute).0)
    }

    /// The waypoints that a minute on the round leads to.
    pub(super) fn during(&self, minute: i64) -> Vec<Tile> {
        let (start, legs) = self.minute(minute);
        (start + 1..=start + legs).map(|index| self.waypoint(index)).collect()
    }

    /// The waypoints by which someone joins the round, so as to be at the start of `minute` after `ticks`.
    pub(super) fn joining(&self, from: Tile, ticks: i64, minute: i64, routes: &Routes) -> Vec<Tile> {
        let legs_max = (ticks / PAUSE.start()) as usize;
        let goal = self.minute(minute).0 + legs_max * self.waypoints.len();
        let mut left = ticks;
        let ways_in = (0..legs_max).filter_map(|legs| {
            let (entry, steps) = (goal - legs, routes.steps(from, self.waypoint(goal - legs)));
            left -= if legs > 0 { self.leg_ticks(entry, routes) } else { 0 };
            let (dawdles, off_middle) = strain(left - walk_ticks(steps), legs + usize::from(steps > 0))?;
            Some(((dawdles, if dawdles { 0 } else { steps }, off_middle), entry + usize::from(steps == 0)))
        });
        let first = ways_in.min().map_or(goal, |(_, first)| first);
        (first..=goal).map(|index| self.waypoint(index)).collect()
    }

    fn minute(&self, minute: i64) -> (usize, usize) {
        self.minutes[minute.rem_euclid(self.minutes.len() as i64) as usize]
    }

    fn waypoint(&self, index: usize) -> Tile {
        self.waypoints[index % self.waypoints.len()]
    }

    fn leg_ticks(&self, from: usize, routes: &Routes) -> i64 {
        walk_ticks(routes.steps(self.waypoint(from), self.waypoint(from + 1)))
    }
}
