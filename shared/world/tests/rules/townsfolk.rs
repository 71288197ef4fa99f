//! Telling a room, and each newcomer to it, what the townspeople do.

use crate::scene::{HOUR_MS, NOON, Scene, TOWN, setting, utc};
use plaza_protocol::{ServerMs, ToClient, TownEvent};
use plaza_world::townsfolk::{Plans, briefing, horizon};

impl Scene {
    /// All townspeople tell the room their plans from `from` on, as their actors do once a second.
    fn announce(&mut self, from: ServerMs) -> Vec<TownEvent> {
        for person in 0..TOWN.townspeople().len() {
            self.room.announce(&Plans::of(&setting(), utc(), person, from, horizon(self.now)), self.now);
        }
        self.events()
    }

    fn events(&mut self) -> Vec<TownEvent> {
        let event = |message| if let ToClient::Town(event) = message { Some(event) } else { None };
        self.beat().into_iter().filter_map(event).collect()
    }

    fn live(&mut self, seconds: i64) -> Vec<TownEvent> {
        let second = |_| {
            let from = horizon(self.now);
            self.now = from - 1_000;
            let events = self.announce(from);
            assert!(events.iter().all(|event| event.at() > self.now), "an event was told late");
            events
        };
        (0..seconds).flat_map(second).collect()
    }

    fn welcome(&mut self, who: char) -> Vec<TownEvent> {
        self.join(who).unwrap();
        self.beat();
        briefing(&setting(), utc(), &self.mirror).1
    }

    /// Whoever came at `since` has heard all that the routines give from then on, each whole and once.
    #[track_caller]
    fn assert_whole(&self, since: ServerMs, heard: &[TownEvent]) {
        let (_, due) = plaza_town::outlook(&TOWN, setting().seed, utc(), since, horizon(self.now));
        assert!(!due.is_empty());
        assert_eq!(sorted(heard), sorted(&due));
    }
}

fn sorted(events: &[TownEvent]) -> Vec<TownEvent> {
    let mut events = events.to_vec();
    events.sort_by_cached_key(|event| (event.at(), format!("{event:?}")));
    events
}

#[test]
fn t1_each_leg_is_told_once_whole_and_ahead_of_time() {
    // Evening turns to night, when most of the town walks home.
    for start in [NOON + 137, NOON + 8 * HOUR_MS - 60_000] {
        let mut scene = Scene::at(start);
        let heard = [scene.welcome('A'), scene.live(240)].concat();
        scene.assert_whole(start, &heard);
    }
}

#[test]
fn t1_a_newcomer_at_any_moment_carries_on_with_the_next_beat() {
    for late_ms in (0..20_000).step_by(730) {
        let mut scene = Scene::with("A");
        scene.live(late_ms / 1000);
        scene.now = NOON + late_ms;
        let heard = [scene.welcome('B'), scene.live(6)].concat();
        scene.assert_whole(NOON + late_ms, &heard);
    }
}

#[test]
fn t1_plans_that_overlap_or_leave_a_gap_change_nothing() {
    let mut scene = Scene::at(NOON);
    let mut heard = scene.welcome('A');
    for second in 1..60 {
        scene.now = NOON + second * 1000;
        heard.extend(scene.announce(horizon(scene.now) - [0, 5_000, 300][second as usize % 3]));
    }
    scene.assert_whole(NOON, &heard);
}

#[test]
fn t1_a_room_that_moves_neither_repeats_nor_skips_a_leg() {
    let mut scene = Scene::at(NOON);
    let mut heard = scene.welcome('A');
    for pause_ms in [0, 400, 1_900, -700, 1_000] {
        heard.extend(scene.live(7));
        scene.adopt(scene.now + pause_ms);
        scene.room.claim(scene.session('A'));
        heard.extend(scene.events());
        scene.now = scene.mirror.clock;
    }
    scene.assert_whole(NOON, &heard);
}

#[test]
fn t8_the_first_arrival_after_hours_gets_no_saved_up_remarks() {
    for minute in 0..30 {
        let now = NOON + 3 * HOUR_MS + minute * 61_300;
        let events = Scene::at(now).welcome('A');
        assert!(events.iter().all(|event| event.ends() >= now && event.at() < now + 2_001), "{events:?}");
    }
}

#[test]
fn t8_a_room_that_was_frozen_for_hours_tells_no_saved_up_remarks() {
    let mut scene = Scene::with("A");
    scene.now = NOON + 3 * HOUR_MS;
    let events = scene.announce(horizon(NOON));
    let since =
        |event: &TownEvent| if matches!(event, TownEvent::Remark { .. }) { scene.now } else { scene.now - 60_000 };
    assert!(!events.is_empty() && events.iter().all(|event| event.at() >= since(event)));
}
