//! Straight steps and no pauses, so that the load is the same every second.

use super::Act;
use crate::ground::{Ground, STRAIGHT};
use fastrand::Rng;
use plaza_protocol::Tile;
use std::collections::VecDeque;

/// A move is known by its two tiles, so it is not made again for this many steps: more than can wait for a room.
const STEPS_REMEMBERED: usize = 128;

pub struct Pacer {
    run: bool,
    heading: usize,
    recent: VecDeque<(Tile, Tile)>,
}

impl Pacer {
    pub fn new(run: bool) -> Self {
        Self { run, heading: 0, recent: VecDeque::new() }
    }

    /// Nothing if it is walled in.
    pub fn next(&mut self, ground: Ground, from: Tile, random: &mut Rng) -> Option<Act> {
        let side = if random.bool() { 1 } else { 3 };
        let turns = if random.u8(..5) == 0 { [side, 4 - side, 0, 2] } else { [0, side, 4 - side, 2] };
        let ways = turns.map(|turn| (self.heading + turn) % 4).into_iter();
        let open = ways.filter_map(|way| Some((way, ground.step(from, STRAIGHT[way])?)));
        let (way, to) = open.min_by_key(|(_, to)| self.recent.iter().rposition(|step| *step == (from, *to)))?;
        self.heading = way;
        if self.recent.len() == STEPS_REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back((from, to));
        Some(Act::Step { to, run: self.run })
    }
}

#[test]
fn a_pacer_repeats_no_recent_step() {
    let rows = [".........", "..#......", "..#...#..", ".........", "####.####", "........."].map(String::from);
    for seed in 0..20 {
        let (mut pacer, mut random, mut path) = (Pacer::new(false), Rng::with_seed(seed), vec![Tile::new(0, 0)]);
        for step in 0..24 {
            let Some(Act::Step { to, .. }) = pacer.next(Ground(&rows), path[step], &mut random) else { panic!() };
            assert!(!path.windows(2).any(|earlier| earlier == [path[step], to]), "seed {seed}: {path:?}");
            path.push(to);
        }
    }
}
