//! Who can be reported, and what a room remembers of them.

use crate::hides::hides;
use crate::scene::{DROP, LEAVE, NOON, Scene, WAVE, newcomer, newcomer_with, say, show};
use plaza_protocol::limits::REPORTABLE_MS;
use plaza_world::Intent;

impl Scene {
    fn can_report(&self, reporter: char, reported: char) -> bool {
        self.mirror.is_reportable(self.occupant(reporter), &newcomer(reported).persona.id, self.now)
    }

    fn deeds(&self, who: char) -> usize {
        self.mirror.recent.deeds_of(&newcomer(who).persona.id).count()
    }
}

#[test]
fn somebody_can_be_reported_until_ten_minutes_after_they_left() {
    let mut scene = Scene::with("AB");
    assert_eq!(['A', 'B', 'C'].map(|who| scene.can_report('A', who)), [false, true, false]);
    scene.ask('B', LEAVE);
    scene.wait(REPORTABLE_MS - 1);
    assert!(scene.can_report('A', 'B'));
    scene.wait(1);
    assert_eq!((scene.can_report('A', 'B'), &scene.mirror.recent), (false, &Default::default()));
}

#[test]
fn hiding_your_victim_does_not_stop_their_report() {
    let mut scene = Scene::with("AB");
    scene.ask('B', Intent::Hide(hides("A")));
    scene.beat();
    assert!(scene.can_report('A', 'B') && scene.can_report('B', 'A'));
}

#[test]
fn a_report_does_not_find_out_one_who_came_in_hidden() {
    let mut scene = Scene::with("A");
    scene.join_as('B', newcomer_with('B', |persona| persona.hides = hides("A"))).unwrap();
    scene.beat();
    assert!(!scene.can_report('A', 'B'));
    scene.ask('B', Intent::Hide(hides("AZ")));
    scene.beat();
    assert!(!scene.can_report('A', 'B'), "hiding somebody else gave them away");
    scene.ask('B', LEAVE);
    scene.beat();
    assert!(!scene.can_report('A', 'B'), "leaving gave them away");
}

#[test]
fn coming_back_with_your_victim_hidden_does_not_stop_their_report() {
    let mut scene = Scene::with("AB");
    scene.ask('B', Intent::Hide(hides("A")));
    for _ in 0..2 {
        scene.ask('B', LEAVE);
        scene.join_as('B', newcomer_with('B', |persona| persona.hides = hides("A"))).unwrap();
        scene.beat();
        assert!(scene.can_report('A', 'B'));
    }
}

#[test]
fn guests_who_come_and_go_do_not_push_out_one_who_did_something() {
    let mut scene = Scene::with("AB");
    scene.ask('B', WAVE);
    scene.ask('B', LEAVE);
    for guest in ('\u{100}'..).take(1_100) {
        scene.join(guest).unwrap();
        scene.ask(guest, LEAVE);
    }
    scene.beat();
    assert!(scene.can_report('A', 'B'));
}

#[test]
fn deeds_are_kept_only_on_record_for_two_minutes_and_go_with_the_room() {
    let mut scene = Scene::with("A");
    scene.join_as('B', newcomer_with('B', |persona| persona.on_record = true)).unwrap();
    for intent in [say(), WAVE, show('A'), DROP] {
        ['A', 'B'].into_iter().for_each(|who| scene.ask(who, intent.clone()));
    }
    scene.beat();
    scene.adopt(NOON);
    scene.wait(119_999);
    assert_eq!((scene.deeds('A'), scene.deeds('B')), (0, 3));
    scene.wait(1);
    assert_eq!(scene.deeds('B'), 0);
}
