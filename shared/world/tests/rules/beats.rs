//! What a beat holds, in what order, and who it is for.

use crate::scene::{HOUR_MS, LEAVE, NOON, Scene, TOWN, WAVE, offset, outfit, say, show, walk};
use plaza_protocol::{DayPart, Facing, LineId, Seat, ToClient, TownEvent};
use plaza_world::{Act, Event, Intent, Outfit, Portrait, Target, wording};
use serde::Deserialize;
use serde::de::value::{Error, SeqDeserializer};

#[test]
fn a_room_in_which_nothing_happens_has_no_beat() {
    let mut scene = Scene::with("A");
    assert!(!scene.room.has_news() && scene.room.beat(NOON + 1_000).is_none());
}

#[test]
fn everyones_steps_share_one_message() {
    let mut scene = Scene::with("ABC");
    scene.ask('A', walk(offset(TOWN.arrival(), 1, 0)));
    scene.ask('C', WAVE);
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
    scene.ask('A', LEAVE);
    scene.join('B').unwrap();
    scene.ask('B', walk(there));
    assert_eq!(scene.told(), "joined moved faced moved correct moved left joined moved");
}

#[test]
fn a_figure_finishes_its_step_before_it_turns_or_leaves() {
    let mut scene = Scene::with("A");
    scene.ask('A', Intent::Move { to: offset(TOWN.arrival(), 1, 0), run: false, early: true, epoch: None });
    scene.ask('A', Intent::Face(Facing::Up));
    scene.ask('A', LEAVE);
    let (seat, at) = (Seat(0), NOON + 267);
    assert_eq!(scene.beat()[1..], [ToClient::Faced { seat, facing: Facing::Up, at }, ToClient::Left { seat, at }]);
}

#[test]
fn s5_no_intent_reaches_just_some_of_the_room() {
    let mut scene = Scene::with("ABC");
    for (intent, told) in [
        (walk(offset(TOWN.arrival(), 1, 0)), "moved"),
        (Intent::Face(Facing::Up), "faced"),
        (WAVE, "emoted"),
        (Intent::Dress(outfit(true)), "dressed"),
        (say(), "said"),
        (show('B'), "shown"),
    ] {
        scene.ask('A', intent);
        assert_eq!(scene.told_to(['A', 'B', 'C']), [told; 3]);
    }
    for intent in [walk(offset(TOWN.arrival(), 9, 0)), Intent::Stumble] {
        scene.ask('A', intent);
        assert_eq!(scene.told_to(['A', 'B', 'C']), ["correct", "", ""]);
    }
}

#[test]
fn no_text_that_came_over_the_link_is_passed_on() {
    let (typed, seat, at) = ("meet me at the gate", Seat(0), NOON);
    let figure = Outfit::deserialize(SeqDeserializer::<_, Error>::new([typed].into_iter())).unwrap();
    let who = Portrait { id: typed.into(), figure: figure.clone(), ..Scene::with("A").occupant('A').portrait(seat) };
    let shown = |card, to| Act::Show { card, to, answer: None, item: None };
    let acts = [
        Act::Say(LineId(u32::MAX)),
        Act::Emote(usize::MAX),
        shown(usize::MAX, Target::Townsperson(0)),
        shown(0, Target::Townsperson(usize::MAX)),
        shown(0, Target::Collector(typed.into())),
    ];
    let remark = Event::Town(TownEvent::Remark { id: typed.into(), line: LineId(1), at, map: None });
    for event in acts.map(|act| Event::Acted { seat, act, at }).into_iter().chain([remark]) {
        assert_eq!(wording::message(&TOWN, &event), None);
    }
    for event in [Event::Joined { who, at }, Event::Dressed { seat, figure }] {
        assert!(!format!("{:?}", wording::message(&TOWN, &event).unwrap()).contains("gate"));
    }
}

#[test]
fn dressing_as_before_is_no_news() {
    let mut scene = Scene::with("A");
    scene.ask('A', Intent::Dress(outfit(false)));
    assert_eq!(scene.beat(), []);
}

#[test]
fn each_day_part_is_told_as_it_begins() {
    let parts = [(5, DayPart::Evening), (8, DayPart::Night), (18, DayPart::Morning), (21, DayPart::Day)];
    let told = parts.map(|(hours, day_part)| ToClient::DayPart { day_part, at: NOON + hours * HOUR_MS });
    assert_eq!(Scene::at(NOON + 12_345).wait(24 * HOUR_MS), told);
}
