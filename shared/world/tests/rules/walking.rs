//! Which steps are taken, and when each ends.

use crate::scene::{BEAT_MS, NOON, Scene, offset, walk};
use plaza_protocol::{Epoch, Facing, Seat, ServerMs, Step, Tile, ToClient};
use plaza_world::{Input, Intent};

const OPEN: [&str; 3] = ["...", "...", "..."];

impl Scene {
    /// A's step by so many tiles: its stamp as the room tells it, or nothing if it is corrected.
    fn step(&mut self, (x, y): (i32, i32), run: bool, early: bool) -> Option<ServerMs> {
        let from = self.stance('A').tile;
        let to = offset(from, x, y);
        self.ask('A', Intent::Move { to, run, early, epoch: None });
        match &self.beat()[..] {
            [ToClient::Moved { clock, moves }] => {
                assert_eq!(moves[..], [Step(Seat(0), to.x, to.y, run, moves[0].4)]);
                Some(*clock + moves[0].4)
            }
            [ToClient::Correct { x, y, .. }] => {
                assert_eq!((Tile::new(*x, *y), self.stance('A').tile), (from, from));
                None
            }
            other => panic!("{other:?}"),
        }
    }

    fn can_walk(&mut self, by: (i32, i32)) -> bool {
        self.step(by, false, false).is_some()
    }

    /// Sends a move at each of these times from noon, to and fro, and gives the stamps of those that were taken.
    fn shuttle(&mut self, by: (i32, i32), run: bool, early: bool, times: impl Iterator<Item = i64>) -> Vec<i64> {
        let mut stamps = Vec::new();
        for ms in times {
            self.now = NOON + ms;
            let way = if stamps.len() % 2 == 0 { by } else { (-by.0, -by.1) };
            stamps.extend(self.step(way, run, early).map(|at| at - NOON));
        }
        stamps
    }
}

#[test]
fn a_step_goes_to_any_of_the_eight_neighbours_and_turns_the_figure() {
    use Facing::*;
    let facings =
        [[Some(Left), Some(Up), Some(Right)], [Some(Left), None, Some(Right)], [Some(Left), Some(Down), Some(Right)]];
    for (y, row) in (-1..).zip(facings) {
        for (x, facing) in (-1..).zip(row) {
            let mut scene = Scene::on(&OPEN);
            assert!(scene.can_walk((1, 1)));
            assert_eq!(scene.can_walk((x, y)).then(|| scene.stance('A').facing), facing);
        }
    }
}

#[test]
fn p6_a_step_cannot_jump_or_cross_a_wall() {
    assert!(!Scene::on(&[".#"]).can_walk((1, 0)));
    assert!(!Scene::on(&[".#."]).can_walk((2, 0)));
    assert!(!Scene::on(&OPEN).can_walk((2, 1)));
}

#[test]
fn a_step_cannot_cut_a_corner() {
    assert!(!Scene::on(&[".#", ".."]).can_walk((1, 1)));
    assert!(!Scene::on(&["..", "#."]).can_walk((1, 1)));
}

#[test]
fn a_step_far_off_the_map_is_corrected() {
    let mut scene = Scene::with("A");
    for (x, y) in [(i32::MAX, i32::MAX), (i32::MIN, 13), (-1, -1)] {
        scene.ask('A', walk(Tile::new(x, y)));
        assert_eq!(scene.told(), "correct");
    }
}

#[test]
fn figures_do_not_block_each_other() {
    let mut scene = Scene::with("AB");
    let next = offset(scene.stance('A').tile, 1, 0);
    scene.ask('B', walk(next));
    scene.ask('A', walk(next));
    assert_eq!((scene.told().as_str(), scene.stance('A').tile, scene.stance('B').tile), ("moved", next, next));
}

#[test]
fn moves_sent_before_a_correction_was_heard_are_dropped_in_silence() {
    let mut scene = Scene::on(&OPEN);
    let here = scene.stance('A').tile;
    let step = |x, epoch| Intent::Move { to: offset(here, x, 0), run: false, early: true, epoch: Some(Epoch(epoch)) };
    scene.ask('A', step(2, 0));
    scene.ask('A', step(1, 0));
    scene.ask('A', step(5, 0));
    assert_eq!(scene.beat(), [ToClient::Correct { x: here.x, y: here.y, epoch: Epoch(1) }]);
    scene.ask('A', step(1, 1));
    assert_eq!((scene.told().as_str(), scene.stance('A').epoch), ("moved", Epoch(1)));
}

#[test]
fn moves_that_a_gateway_had_to_drop_are_corrected() {
    let mut scene = Scene::with("A");
    scene.ask('A', Intent::Stumble);
    assert_eq!((scene.told().as_str(), scene.stance('A').epoch), ("correct", Epoch(1)));
}

#[test]
fn p4_every_move_is_stamped_with_the_instant_that_it_ends() {
    for (by, run, early, lead) in [
        ((1, 0), false, false, BEAT_MS),
        ((1, 1), true, false, BEAT_MS),
        ((1, 0), false, true, 267),
        ((1, 0), true, true, 133),
        ((1, 1), false, true, 377),
        ((1, 1), true, true, 189),
    ] {
        assert_eq!(Scene::on(&OPEN).step(by, run, early), Some(NOON + lead));
    }
}

#[test]
fn steps_that_arrive_together_are_spread_out() {
    assert_eq!(Scene::on(&OPEN).shuttle((1, 0), false, false, [0, 0, 300].into_iter()), [50, 317, 583]);
}

#[test]
fn rounding_does_not_add_up_over_a_long_walk() {
    let stamps = Scene::on(&OPEN).shuttle((1, 0), false, true, (0..900).map(|step| step * 800 / 3));
    assert_eq!(stamps[899], 240_000);
}

#[test]
fn a_replayed_step_is_taken_once_and_keeps_its_time() {
    let mut scene = Scene::on(&OPEN);
    let input = Input { waited_ms: 700, ..scene.input('A', walk(offset(scene.stance('A').tile, 1, 0))) };
    scene.room.apply(input.clone(), NOON + 700);
    scene.room.apply(input, NOON + 700);
    assert_eq!((scene.told().as_str(), scene.stance('A').stamp()), ("moved", NOON + BEAT_MS));
}

#[test]
fn p6_an_honest_runner_is_never_refused_after_a_stall_and_works_it_off() {
    for (by, step_ms) in [((1, 0), 400.0 / 3.0), ((1, 1), 400.0 / 3.0 * 2f64.sqrt())] {
        for early in [false, true] {
            // Every ten seconds the network holds all moves for a second and a half. Then it behaves for a minute.
            let held = |ms: i64| if ms < 60_000 && ms % 10_000 < 1_500 { ms - ms % 10_000 + 1_500 } else { ms };
            let times: Vec<_> = (0..900).map(|step| held((f64::from(step) * step_ms) as i64)).collect();
            let stamps = Scene::on(&OPEN).shuttle(by, true, early, times.iter().copied());
            assert_eq!(stamps.len(), times.len());
            assert!(stamps[899] - times[899] <= 250 + 2 * step_ms as i64, "the backlog was not worked off");
        }
    }
}

#[test]
fn p6_a_cheat_never_sustains_over_eight_tiles_a_second() {
    for (gap_ms, early) in [(20, false), (20, true), (100, false), (120, true)] {
        let stamps = Scene::on(&OPEN).shuttle((1, 0), true, early, (0..60_000).step_by(gap_ms));
        assert!(stamps.windows(9).all(|nine| nine[8] - nine[0] >= 999), "others see more than eight a second");
        // All that it gains is the two seconds of backlog that a stall may leave.
        assert!((8 * 60..=8 * 62 + 2).contains(&stamps.len()), "{} steps", stamps.len());
    }
}

#[test]
fn p6_coming_back_to_a_seat_does_not_clear_a_backlog() {
    let mut scene = Scene::on(&OPEN);
    let taken = scene.shuttle((1, 0), true, false, [0; 40].into_iter()).len() as i32;
    scene.join('A').unwrap();
    scene.beat();
    assert_eq!(scene.step((1 - 2 * (taken % 2), 0), true, false), None);
}
