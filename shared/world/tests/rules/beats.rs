//! What a beat holds, in what order, and who it is for.

use crate::scene::{HOUR_MS, NOON, Scene, TOWN, name, offset, walk};
use plaza_protocol::{DayPart, Facing, LineId, Seat, ToClient};
use plaza_world::{Audience, Intent};

#[test]
fn a_room_in_which_nothing_happens_has_no_beat() {
    let mut scene = Scene::with("A");
    assert!(!scene.room.has_news() && scene.room.beat(NOON + 1_000).is_none());
}

#[test]
fn everyones_steps_share_one_message() {
    let mut scene = Scene::with("ABC");
    scene.ask('A', walk(offset(TOWN.arrival(), 1, 0)));
    scene.ask('C', Intent::Emote("wave".into()));
    scene.ask('B', walk(offset(TOWN.arrival(), -1, 0)));
    scene.ask('A', walk(TOWN.arrival()));
    let [ToClient::Emoted { .. }, ToClient::Moved { moves, .. }] = &scene.beat()[..] else { panic!() };
    assert_eq!(moves.iter().map(|step| step.0).collect::<Vec<_>>(), [Seat(0), Seat(1), Seat(0)]);
}

#[test]
fn one_seats_deeds_keep_their_order() {
    let mut scene = Scene::with("");
    let (here, there) = (TOWN.arrival(), offset(TOWN.arrival(), 1, 0));
    scene.join('A').unwrap();
    for intent in [walk(there), Intent::Face(Facing::Up), walk(here), walk(here), walk(there)] {
        scene.ask('A', intent);
    }
    scene.ask('A', Intent::Leave { hold: false });
    scene.join('B').unwrap();
    scene.ask('B', walk(there));
    assert_eq!(scene.told(), "joined moved faced moved correct moved left joined moved");
}

#[test]
fn a_figure_finishes_its_step_before_it_turns_or_leaves() {
    let mut scene = Scene::with("A");
    scene.ask('A', Intent::Move { to: offset(TOWN.arrival(), 1, 0), run: false, early: true, epoch: None });
    scene.ask('A', Intent::Face(Facing::Up));
    scene.ask('A', Intent::Leave { hold: false });
    let (seat, at) = (Seat(0), NOON + 267);
    assert_eq!(scene.beat()[1..], [ToClient::Faced { seat, facing: Facing::Up, at }, ToClient::Left { seat, at }]);
}

#[test]
fn s5_no_intent_reaches_just_some_of_the_room() {
    let mut scene = Scene::with("AB");
    let (sender, other) = (scene.session('A'), scene.session('B'));
    for (intent, told, audience) in [
        (walk(offset(TOWN.arrival(), 1, 0)), "moved", Audience::Everyone),
        (Intent::Face(Facing::Up), "faced", Audience::Everyone),
        (Intent::Emote("wave".into()), "emoted", Audience::Everyone),
        (Intent::Dress("other".into()), "dressed", Audience::Everyone),
        (Intent::Say(LineId(1)), "said", Audience::Chat),
        (Intent::Show { card: "holo".into(), to: "B".into(), answer: None }, "shown", Audience::Chat),
        (walk(offset(TOWN.arrival(), 9, 0)), "correct", Audience::Only(sender)),
        (Intent::Stumble, "correct", Audience::Only(sender)),
        (Intent::Leave { hold: false }, "left", Audience::Everyone),
    ] {
        scene.ask('A', intent);
        let [(heard_by, message)] = &scene.addressed_beat()[..] else { panic!("{told} is not one message") };
        assert_eq!((name(message).as_str(), *heard_by), (told, audience));
        assert!(audience.includes(sender, true));
        assert_eq!(audience.includes(other, true), told != "correct");
        assert_eq!(audience.includes(other, false), !["correct", "said", "shown"].contains(&told));
    }
}

#[test]
fn dressing_as_before_is_no_news() {
    let mut scene = Scene::with("A");
    scene.ask('A', Intent::Dress(TOWN.default_figure().into()));
    assert_eq!(scene.beat(), []);
}

#[test]
fn each_day_part_is_told_as_it_begins() {
    let parts = [(5, DayPart::Evening), (8, DayPart::Night), (18, DayPart::Morning), (21, DayPart::Day)];
    let told = parts.map(|(hours, day_part)| ToClient::DayPart { day_part, at: NOON + hours * HOUR_MS });
    assert_eq!(Scene::at(NOON + 12_345).wait(24 * HOUR_MS), told);
}
