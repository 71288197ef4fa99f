//! A room's clock, and a room whose clock is put right.

use crate::scene::{DROP, HOUR_MS, NOON, Scene, TOWN, offset, walk};
use plaza_protocol::limits::SEAT_HOLD_MS;
use plaza_world::clock::{Now, RoomClock, Steady};

fn now(ms: i64, wall_ahead_ms: i64) -> Now {
    Now { steady: Steady(ms), wall: NOON + ms + wall_ahead_ms }
}

#[test]
fn a_wrong_clock_is_put_right_in_one_step_either_way() {
    for step_ms in [2_001, 60_000, -HOUR_MS] {
        let mut clock = RoomClock::new(NOON, Steady(0));
        assert_eq!(clock.follow(now(500, step_ms)), Some(step_ms));
        assert_eq!((clock.follow(now(900, step_ms)), clock.at(Steady(900))), (None, NOON + 900 + step_ms));
    }
}

#[test]
fn a_small_gap_closes_slowly_and_time_never_goes_back() {
    for gap_ms in [-1_500, 1_500] {
        let mut clock = RoomClock::new(NOON, Steady(0));
        for ms in (50..=300_000).step_by(50) {
            let before = clock.at(Steady(ms - 50));
            assert_eq!(clock.follow(now(ms, gap_ms)), None);
            assert!((49..=51).contains(&(clock.at(Steady(ms)) - before)));
        }
        assert_eq!(clock.at(Steady(300_000)), now(300_000, gap_ms).wall);
    }
}

#[test]
fn a_step_of_the_clock_changes_no_pace_and_no_hold() {
    for step_ms in [HOUR_MS, -HOUR_MS] {
        let mut scene = Scene::with("AB");
        scene.ask('A', walk(offset(TOWN.arrival(), 1, 0)));
        scene.ask('B', DROP);
        scene.beat();
        let before = scene.stance('A').stamp();
        scene.room.shift(step_ms);
        (scene.now, scene.mirror) = (NOON + step_ms, scene.room.state().clone());

        scene.ask('A', walk(TOWN.arrival()));
        assert_eq!((scene.told().as_str(), scene.stance('A').stamp() - before), ("moved", step_ms + 267));
        assert_eq!((scene.wait(SEAT_HOLD_MS - 1).len(), scene.wait(1).len()), (0, 1));
    }
}
