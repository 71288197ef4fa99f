//! Small scenes: a walker in seat 0 and an onlooker in seat 1, with the test as their server.

use super::*;
use plaza_protocol::Roster;
use std::time::Duration;

struct Scene {
    walker: Witness,
    onlooker: Witness,
    tally: Tally,
    x: i32,
    began: Instant,
}

fn collector(seat: u8, id: &str, x: i32) -> Collector {
    let (handle, figure) = Default::default();
    Collector { seat: Seat(seat), id: id.into(), handle, figure, x, y: 0, ..Collector::default() }
}

fn roster(seat: u8, walker_x: i32) -> ToClient {
    let collectors = vec![collector(0, "walker", walker_x), collector(1, "onlooker", 0), collector(2, "stranger", 0)];
    ToClient::Roster(Roster { room: "a".into(), seat: Seat(seat), epoch: Epoch(0), collectors, time: None })
}

impl Scene {
    fn new() -> Self {
        let ledger = Arc::<Ledger>::default();
        let (mut walker, mut onlooker) = (Witness::new(ledger.clone()), Witness::new(ledger));
        onlooker.hear(&roster(1, 0), Instant::now(), &mut Tally::default());
        walker.hear(&roster(0, 0), Instant::now(), &mut Tally::default());
        Self { walker, onlooker, tally: Tally::default(), x: 0, began: Instant::now() }
    }

    fn walk(&mut self, xs: &[i32]) -> &mut Self {
        for &x in xs {
            self.step(x, 0, 0);
        }
        self
    }

    /// A step with its beginning and end, in ms from the start of the scene.
    fn step(&mut self, x: i32, due: u64, ends: u64) -> &mut Self {
        let (from, to) = (Tile::new(std::mem::replace(&mut self.x, x), 0), Tile::new(x, 0));
        let [due, ends] = [due, ends].map(|ms| self.began + Duration::from_millis(ms));
        self.walker.made(Move { from, to, due, ends, in_stride: true, stamp: None, excuse: None });
        self
    }

    /// The walker gets its own moves back, as `(x, stamp)`.
    fn confirm(&mut self, steps: &[(i32, i64)]) -> &mut Self {
        hear(&mut self.walker, 0, steps, &mut Tally::default());
        self
    }

    fn show(&mut self, steps: &[(i32, i64)]) -> &mut Self {
        hear(&mut self.onlooker, 0, steps, &mut self.tally);
        self
    }

    fn tell(&mut self, message: ToClient) -> &mut Self {
        self.onlooker.hear(&message, Instant::now(), &mut self.tally);
        self
    }

    fn end(&mut self) -> Counts {
        self.onlooker.settle(true, &mut self.tally);
        self.tally.counts
    }
}

fn hear(witness: &mut Witness, seat: u8, steps: &[(i32, i64)], tally: &mut Tally) {
    for &(x, at) in steps {
        witness.hear_step(Step(Seat(seat), x, 0, false, at), ServerMs(0), Instant::now(), tally);
    }
}

#[test]
fn pacing_to_and_fro_is_no_fault() {
    let counts = Scene::new().walk(&[1, 0, 1, 0]).show(&[(1, 10), (0, 20), (1, 30), (0, 40)]).end();
    assert_eq!(counts, Counts { deliveries: 4, ..Counts::default() });
}

#[test]
fn a_move_is_lost_whether_it_is_first_last_or_between() {
    for shown in [[(2, 20), (3, 30)], [(1, 10), (3, 30)], [(1, 10), (2, 20)]] {
        let counts = Scene::new().walk(&[1, 2, 3]).show(&shown).end();
        assert_eq!(counts.faults(), [(1, "deliveries lost")], "{shown:?}");
    }
}

#[test]
fn a_stamp_tells_two_visits_to_one_tile_apart() {
    let all = [(1, 10), (0, 20), (1, 30), (0, 40)];
    let counts = Scene::new().walk(&[1, 0, 1, 0]).confirm(&all).show(&all[2..]).end();
    assert_eq!(counts.faults(), [(2, "deliveries lost")]);
}

#[test]
fn a_late_move_is_out_of_order_and_not_lost() {
    let counts = Scene::new().walk(&[1, 2, 3]).show(&[(1, 10), (3, 30), (2, 20)]).end();
    assert_eq!(counts.faults(), [(1, "deliveries out of order"), (1, "stamps that went back")]);
}

#[test]
fn a_move_is_repeated_even_under_a_new_stamp() {
    for again in [20, 25] {
        let counts = Scene::new().walk(&[1, 2, 3]).show(&[(1, 10), (2, 20), (2, again), (3, 30)]).end();
        assert_eq!((counts.deliveries, counts.faults()), (3, vec![(1, "deliveries repeated")]));
    }
}

#[test]
fn a_gap_that_a_roster_owns_up_to_is_counted_apart() {
    let mut scene = Scene::new();
    scene.walk(&[1, 2, 3]).confirm(&[(1, 10), (2, 20), (3, 30)]).show(&[(1, 10)]).tell(roster(1, 3));
    let counts = scene.walk(&[4]).show(&[(4, 40)]).end();
    assert_eq!((counts.deliveries_missed, counts.faults()), (2, vec![]));
}

#[test]
fn a_roster_owns_up_to_a_newcomers_very_first_move_too() {
    let mut scene = Scene::new();
    let counts = scene.walk(&[1]).confirm(&[(1, 10)]).tell(roster(1, 1)).walk(&[2]).show(&[(2, 20)]).end();
    assert_eq!((counts.deliveries_missed, counts.faults()), (1, vec![]));
}

#[test]
fn a_roster_excuses_no_move_made_after_it() {
    let counts = Scene::new().tell(roster(1, 0)).walk(&[1, 2]).show(&[(2, 20)]).end();
    assert_eq!(counts.faults(), [(1, "deliveries lost")]);
}

#[test]
fn a_move_may_be_replayed_after_a_roster_that_undid_it() {
    let mut scene = Scene::new();
    scene.walk(&[1, 2, 3]).show(&[(1, 10), (2, 20)]).tell(roster(1, 1)).show(&[(2, 50), (3, 60)]);
    assert_eq!(scene.end().faults(), []);
}

#[test]
fn a_move_held_up_until_a_roster_is_not_taken_for_the_same_step_a_lap_later() {
    let mut scene = Scene::new();
    scene.walk(&[1, 0]).walker.hear(&roster(0, 0), Instant::now(), &mut Tally::default());
    let counts = scene.walk(&[1]).tell(roster(1, 0)).show(&[(1, 10), (0, 20), (1, 30)]).end();
    assert_eq!((counts.deliveries, counts.faults()), (3, vec![]));
}

#[test]
fn a_corrected_move_is_owed_to_nobody() {
    let mut scene = Scene::new();
    scene.walk(&[1, 2]).confirm(&[(1, 10)]);
    scene.walker.hear(&ToClient::Correct { x: 1, y: 0, epoch: Epoch(1) }, Instant::now(), &mut Tally::default());
    scene.x = 1;
    let counts = scene.walk(&[2]).show(&[(1, 10), (2, 20)]).end();
    assert_eq!(counts, Counts { deliveries: 2, ..Counts::default() });
}

#[test]
fn strangers_moves_are_not_counted_and_made_up_ones_are_a_fault() {
    let mut scene = Scene::new();
    hear(&mut scene.onlooker, 2, &[(1, 10), (7, 20)], &mut scene.tally);
    assert_eq!(scene.end(), Counts::default());
    assert_eq!(scene.show(&[(9, 10)]).end().deliveries_invented, 1);
}

#[test]
fn only_a_leave_that_was_not_meant_is_counted() {
    let left = || ToClient::Left { seat: Seat(0), at: ServerMs(0) };
    assert_eq!(Scene::new().tell(left()).end().seen_leaving, 1);
    let mut scene = Scene::new();
    scene.walker.leave(Instant::now());
    assert_eq!(scene.tell(left()).end().seen_leaving, 0);
}

#[test]
fn a_forty_first_collector_and_a_doubled_one_are_noticed() {
    let joined = |seat, id: &str| ToClient::Joined { collector: collector(seat, id, 0), at: ServerMs(0) };
    assert_eq!(Scene::new().tell(joined(3, "walker")).end().ids_doubled, 1);
    let mut scene = Scene::new();
    for seat in 3..=40 {
        scene.tell(joined(seat, &seat.to_string()));
    }
    assert_eq!(scene.end().rooms_overfull, 1);
}

#[test]
fn a_move_after_a_roster_is_told_from_an_earlier_one_over_the_same_edge_by_its_stamp() {
    for late_ms in [0, 130, 390] {
        cross_one_edge_four_times(late_ms);
    }
}

fn cross_one_edge_four_times(late_ms: i64) {
    let mut scene = Scene::new();
    for step in 0..8 {
        scene.step(1 - step as i32 % 2, 267 * step, 267 * (step + 1));
    }
    let stamp = |step: i32| 267 * i64::from(step) + if step > 0 { late_ms } else { 0 };
    let stamped: Vec<_> = (0..8).map(|step| (1 - step % 2, stamp(step))).collect();
    // The onlooker's gateway comes back late, and is read before the walker's.
    scene.confirm(&stamped[..1]).show(&stamped[..1]).tell(roster(1, 0)).show(&stamped[6..]).confirm(&stamped[1..]);
    let counts = scene.end();
    assert_eq!((counts.deliveries, counts.deliveries_skipped, counts.deliveries_repeated), (3, 0, 0));
    let trail = scene.walker.watch(Seat(0)).unwrap().trail.clone().unwrap();
    assert!((0..8).all(|n| lock(&trail).was_seen(n)));
}

#[test]
fn a_change_of_gait_does_not_make_a_move_look_like_an_earlier_one() {
    let mut scene = Scene::new();
    scene.step(1, 0, 267).step(0, 267, 534).step(1, 534, 801).step(0, 801, 934).step(1, 934, 1067);
    let stamped = [(1, 267), (0, 534), (1, 801), (0, 934), (1, 1067)];
    scene.confirm(&stamped[..1]).show(&stamped[..1]).tell(roster(1, 1)).show(&stamped[3..]).confirm(&stamped[1..]);
    let counts = scene.end();
    assert_eq!((counts.deliveries, counts.faults()), (3, vec![]));
}

#[test]
fn a_way_that_is_walked_again_after_a_lost_socket_is_not_taken_for_the_first_try() {
    // The last stamp before the loss may itself have been late, which makes those after it look early.
    for late_ms in [0, 400] {
        let mut scene = Scene::new();
        scene.step(1, 0, 267).confirm(&[(1, 267 + late_ms)]).show(&[(1, 267 + late_ms)]);
        scene.step(2, 267, 534).step(3, 534, 801).walker.cut_off();
        scene.walker.hear(&roster(0, 1), Instant::now(), &mut Tally::default());
        scene.x = 1;
        scene.step(2, 6000, 6267).step(3, 6267, 6534).step(4, 6534, 6801);
        let counts = scene.show(&[(2, 6267), (3, 6534), (4, 6801)]).end();
        assert_eq!((counts.deliveries, counts.faults()), (4, vec![]), "{late_ms}");
    }
}

#[test]
fn a_merge_loses_no_seat_and_a_move_in_flight_arrives_in_the_other_room() {
    let mut scene = Scene::new();
    scene.walk(&[1, 2]).confirm(&[(1, 1)]).show(&[(1, 1)]);
    let merged = |seat| match roster(seat, 1) {
        ToClient::Roster(roster) => ToClient::Roster(Roster { room: "b".into(), ..roster }),
        _ => unreachable!(),
    };
    scene.tell(merged(1));
    scene.walker.hear(&merged(0), Instant::now(), &mut scene.tally);
    let counts = scene.walk(&[3]).show(&[(2, 2), (3, 3)]).end();
    assert_eq!(
        (counts.deliveries, counts.deliveries_skipped, counts.deliveries_invented, counts.seats_lost),
        (3, 0, 0, 0)
    );
}
