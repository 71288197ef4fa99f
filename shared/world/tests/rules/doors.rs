//! Going behind one of the host game's doors, and stepping back out.

use crate::scene::{Scene, WAVE, crowd, door, newcomer};
use plaza_protocol::limits::{INSIDE_HOLD_MS, SEAT_HOLD_MS, SEATS};
use plaza_world::{Denied, Intent, Newcomer, Parting};

const GO_IN: Intent = Intent::Leave(Parting::Inside);

fn on_the_door(collectors: &str) -> Scene {
    let mut scene = Scene::with("");
    collectors.chars().for_each(|who| scene.join_as(who, Newcomer { at: door("shop"), ..newcomer(who) }).unwrap());
    scene.beat();
    scene
}

#[test]
fn one_who_goes_in_is_unseen_and_steps_out_where_they_went_in() {
    let mut scene = on_the_door("AB");
    let seat = scene.seat('A');
    scene.ask('A', GO_IN);
    assert_eq!((scene.told_to(['B']), scene.company('B').len()), (["left".into()], 1));
    scene.wait(INSIDE_HOLD_MS - 1);
    scene.join_as('A', Newcomer { at: door("hall"), ..newcomer('A') }).unwrap();
    assert_eq!(scene.told_to(['B']), ["joined"]);
    assert_eq!((scene.seat('A'), Some(scene.stance('A').spot())), (seat, door("shop")));
}

#[test]
fn stepping_out_before_the_room_has_heard_of_going_in_still_resumes_the_seat() {
    let mut scene = Scene::with("BA");
    let seat = scene.seat('A');
    scene.join_as('A', Newcomer { at: door("shop"), ..newcomer('A') }).unwrap();
    assert_eq!(scene.told_to(['B']), ["left joined"]);
    assert_eq!((scene.seat('A'), Some(scene.stance('A').spot())), (seat, door("shop")));
    assert!(scene.occupant('A').resumed);
}

#[test]
fn the_seat_is_kept_for_ten_minutes_and_then_goes_in_silence() {
    let mut scene = on_the_door("A");
    scene.ask('A', GO_IN);
    scene.wait(INSIDE_HOLD_MS - 1);
    assert!(scene.seat('A').is_some());
    assert_eq!((scene.wait(1), scene.seat('A')), (vec![], None));
}

#[test]
fn away_from_a_door_it_is_an_ordinary_drop() {
    let mut scene = Scene::with("A");
    scene.ask('A', GO_IN);
    scene.wait(SEAT_HOLD_MS);
    assert_eq!(scene.seat('A'), None);
}

#[test]
fn doors_can_keep_no_more_than_half_of_a_room_from_newcomers() {
    let mut scene = on_the_door(&crowd(SEATS));
    for who in crowd(SEATS / 2 + 1).chars() {
        scene.wait(1);
        scene.ask(who, WAVE);
        scene.ask(who, GO_IN);
    }
    assert_eq!((scene.join('!'), scene.seat('A')), (Ok(()), None));
    assert_eq!(scene.join('?'), Err(Denied::Full));
}
