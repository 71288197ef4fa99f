//! Joining, leaving, holds, and two copies of a room becoming one.

use crate::scene::{
    DROP, LEAVE, NOON, SECRET, Scene, TOWN, WAVE, crowd, door, newcomer, newcomer_with, offset, outfit, spot, walk,
};
use plaza_protocol::limits::{SEAT_HOLD_MS, SEATS};
use plaza_protocol::{Epoch, Seat, ToClient};
use plaza_world::{Denied, Newcomer};

#[test]
fn a_newcomer_takes_the_first_free_seat_on_the_arrival_tile() {
    let mut scene = Scene::with("ABC");
    scene.ask('B', LEAVE);
    scene.join('D').unwrap();
    let [ToClient::Left { seat, .. }, ToClient::Joined { collector, at }] = &scene.beat()[..] else { panic!() };
    assert_eq!((*seat, collector.seat, collector.tile(), *at), (Seat(1), Seat(1), TOWN.arrival(), NOON));
}

#[test]
fn a_newcomer_whose_tile_is_blocked_starts_from_the_arrival_tile() {
    let mut scene = Scene::with("");
    scene.join_as('A', Newcomer { at: Some(plaza_town::Spot::on_plaza(spot(&["#"]))), ..newcomer('A') }).unwrap();
    assert_eq!(scene.stance('A').tile, TOWN.arrival());
}

#[test]
fn a_room_seats_forty_and_held_seats_count() {
    let mut scene = Scene::with(&crowd(SEATS));
    scene.ask('A', WAVE);
    scene.ask('A', DROP);
    assert_eq!(scene.join('!'), Err(Denied::Full));
    assert_eq!(scene.join('A'), Ok(()));
    scene.ask('B', LEAVE);
    assert_eq!(scene.join('!'), Ok(()));
}

#[test]
fn a_held_seat_in_which_nothing_was_done_gives_way_to_a_newcomer() {
    let mut scene = Scene::with(&crowd(SEATS));
    scene.ask('C', DROP);
    scene.wait(1);
    scene.ask('B', DROP);
    assert_eq!(scene.room.state().taken(), SEATS - 2);
    assert_eq!((scene.join('!'), scene.seat('!'), scene.seat('B')), (Ok(()), Some(Seat(2)), Some(Seat(1))));
    assert_eq!(scene.told_to(['A']), ["left joined"]);
}

#[test]
fn one_who_only_watches_keeps_their_seat_when_their_gateway_dies() {
    let mut scene = Scene::with(&crowd(SEATS));
    scene.room.hold_seats_of(scene.session('A').gateway, NOON);
    assert_eq!(scene.join('!'), Err(Denied::Full));
}

#[test]
fn a_room_is_entered_by_name_only_with_its_secret() {
    let mut scene = Scene::with("A");
    let invited = |secret| Newcomer { invitation: Some(secret), ..newcomer('B') };
    assert_eq!(scene.join_as('B', invited(SECRET + 1)), Err(Denied::WrongName));
    assert_eq!(scene.join_as('B', invited(SECRET)), Ok(()));
}

#[test]
fn collectors_with_one_handle_are_numbered_and_keep_their_numbers() {
    let mut scene = Scene::with("");
    let mut join = |who| scene.join_as(who, newcomer_with(who, |persona| persona.handle = 5)).unwrap();
    "ABCB".chars().for_each(&mut join);
    let numbers = |scene: &Scene| scene.company('C').iter().map(|who| who.namesake).collect::<Vec<_>>();
    assert_eq!(numbers(&scene), [None, Some(2), Some(3)]);
    scene.ask('A', LEAVE);
    assert_eq!(numbers(&scene), [Some(2), Some(3)]);
}

#[test]
fn a_seat_is_held_for_ten_seconds() {
    let mut scene = Scene::with("AB");
    scene.ask('A', DROP);
    assert_eq!(scene.beat(), []);
    assert_eq!(scene.wait(SEAT_HOLD_MS - 1), []);
    assert_eq!(scene.wait(1), [ToClient::Left { seat: Seat(0), at: NOON + SEAT_HOLD_MS }]);
}

#[test]
fn coming_back_to_a_held_seat_shows_nobody_a_leave_or_a_join() {
    let mut scene = Scene::with("BA");
    let there = offset(TOWN.arrival(), 1, 0);
    scene.ask('A', walk(there));
    scene.ask('A', DROP);
    scene.beat();
    scene.wait(SEAT_HOLD_MS - 1);
    scene.join('A').unwrap();
    assert_eq!((scene.beat(), scene.wait(2 * SEAT_HOLD_MS)), (vec![], vec![]));
    let back = &scene.mirror.seats[&Seat(1)];
    assert_eq!((back.resumed, back.stance.tile, back.stance.epoch), (true, there, Epoch(1)));
    scene.ask('A', walk(TOWN.arrival()));
    assert_eq!(scene.told(), "moved");
}

#[test]
fn coming_back_in_other_clothes_is_told() {
    let mut scene = Scene::with("A");
    scene.join_as('A', newcomer_with('A', |persona| persona.figure = outfit(true))).unwrap();
    assert_eq!(scene.beat(), [ToClient::Dressed { seat: Seat(0), figure: outfit(true).text(&TOWN) }]);
}

#[test]
fn coming_back_through_a_door_is_a_new_arrival_not_a_jump() {
    let mut scene = Scene::with("A");
    scene.ask('A', DROP);
    scene.join_as('A', Newcomer { at: door("shop"), ..newcomer('A') }).unwrap();
    assert_eq!((scene.told().as_str(), Some(scene.stance('A').spot())), ("left joined", door("shop")));
}

#[test]
fn a_late_leave_cannot_evict_its_successor() {
    let mut scene = Scene::with("A");
    let late = scene.input('A', LEAVE);
    scene.join('A').unwrap();
    scene.room.apply(late, NOON);
    assert_eq!((scene.beat(), scene.seat('A')), (vec![], Some(Seat(0))));
}

#[test]
fn a_late_join_cannot_replace_its_successor() {
    let mut scene = Scene::with("A");
    let older = scene.session('A');
    scene.join('A').unwrap();
    assert_eq!(scene.room.join(older, newcomer('A'), NOON), Err(Denied::Replaced));
}

#[test]
fn a_repeated_join_changes_nothing() {
    let mut scene = Scene::with("A");
    let before = scene.mirror.seats.clone();
    scene.room.join(scene.session('A'), newcomer('A'), NOON).unwrap();
    assert_eq!((scene.beat(), scene.mirror.seats), (vec![], before));
}

#[test]
fn losing_a_gateway_holds_its_seats_alone() {
    let mut scene = Scene::with("AB");
    scene.room.hold_seats_of(scene.session('A').gateway, NOON);
    scene.wait(SEAT_HOLD_MS);
    assert_eq!((scene.seat('A'), scene.seat('B')), (None, Some(Seat(1))));
}

#[test]
fn an_adopted_room_keeps_the_seats_that_are_claimed() {
    let mut scene = Scene::with("AB");
    scene.adopt(NOON + 500);
    scene.room.claim(scene.session('B'));
    scene.wait(SEAT_HOLD_MS);
    assert_eq!((scene.seat('A'), scene.seat('B'), scene.mirror.generation), (None, Some(Seat(1)), 1));
}

#[test]
fn stamps_do_not_go_back_on_a_node_whose_clock_is_behind() {
    let mut scene = Scene::with("A");
    scene.ask('A', walk(offset(TOWN.arrival(), 1, 0)));
    scene.beat();
    let before = scene.stance('A').stamp();
    scene.adopt(NOON - 5_000);
    scene.ask('A', walk(TOWN.arrival()));
    assert_eq!((scene.told().as_str(), scene.stance('A').stamp() - before), ("moved", 267));
}

#[test]
fn in_a_merge_residents_keep_their_seats_and_a_doubled_id_its_newer_session() {
    let (mut here, there) = (Scene::with("AB"), Scene::with("CDA"));
    assert!(here.room.merge(&there.mirror, &[there.session('C'), there.session('A')], NOON));
    assert_eq!(['A', 'B', 'C', 'D'].map(|who| here.seat(who)), [Some(Seat(0)), Some(Seat(1)), Some(Seat(2)), None]);
    assert_eq!(here.room.state().seats[&Seat(0)].session, there.session('A'));
}

#[test]
fn a_merge_holds_seats_for_the_gateways_still_to_come_unless_its_mirror_is_out_of_date() {
    let (mut here, mut there) = (Scene::with("A"), Scene::with("CD"));
    there.mirror.copy += 1;
    here.room.merge(&there.mirror, &[there.session('C')], NOON);
    assert!(here.seat('D').is_some());
    here.mirror.generation = here.room.state().generation;
    here.wait(SEAT_HOLD_MS);
    here.room.merge(&there.mirror, &[there.session('C')], NOON + SEAT_HOLD_MS);
    assert_eq!((here.seat('C').is_some(), here.seat('D')), (true, None));
}

#[test]
fn a_merge_never_seats_over_forty() {
    let (mut here, there) = (Scene::with(&crowd(SEATS - 1)), Scene::with("12"));
    here.room.merge(&there.mirror, &[there.session('1'), there.session('2')], NOON);
    assert_eq!((here.room.state().seats.len(), here.seat('1'), here.seat('2')), (SEATS, Some(Seat(39)), None));
}
