//! Who is let in, into which room, and what is left of them afterwards.

use crate::scene::{Scene, id, line, token};
use plaza_protocol::limits::SEATS;
use plaza_session::Frame;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn guest(number: usize) -> Value {
    json!({"guest": format!("a guest numbered {number}")})
}

#[test]
fn a_room_cannot_be_found_by_counting_nor_by_the_name_that_it_had_before_it_closed() {
    let mut scene = Scene::new();
    let (child, welcome) = scene.join(json!({"guest": "a child in Tokyo", "zone": "Asia/Tokyo"}));
    let name = welcome["room"].as_str().unwrap();
    let ask = |scene: &mut Scene, number, room: &str| {
        let (socket, welcome) = scene.join(json!({"guest": guest(number)["guest"], "zone": "UTC", "room": room}));
        scene.sessions.frame(socket, Frame::Close(None), scene.now);
        welcome["zone"].clone()
    };
    assert_eq!(ask(&mut scene, 1, "Asia/Tokyo:1"), "UTC");
    assert_eq!(ask(&mut scene, 2, "Asia/Tokyo:1-0000000000000000"), "UTC");
    assert_eq!(ask(&mut scene, 3, name), "Asia/Tokyo");

    scene.sessions.frame(child, Frame::Close(None), scene.now);
    scene.wait(2_000);
    scene.join(json!({"guest": "the next child in Tokyo", "zone": "Asia/Tokyo"}));
    assert_eq!(ask(&mut scene, 4, name), "UTC");
}

#[test]
fn a_seat_that_was_just_given_up_goes_to_the_next_newcomer_within_the_same_beat() {
    let mut scene = Scene::new();
    let mut joined: Vec<_> = (0..SEATS).map(|number| scene.join(guest(number))).collect();
    let (leaver, full) = joined.remove(0);
    let (_, apart) = scene.join(guest(SEATS));
    assert_ne!(apart["room"], full["room"]);

    scene.sessions.frame(leaver, Frame::Close(None), scene.now);
    assert_eq!(scene.join(guest(SEATS + 1)).1["room"], full["room"]);
}

#[test]
fn guests_who_say_hello_and_drop_do_not_scatter_those_who_stay() {
    let (mut scene, mut rooms) = (Scene::new(), BTreeSet::new());
    for number in 0..SEATS * 3 {
        let (socket, welcome) = scene.join(guest(number));
        if number % 10 == 0 {
            rooms.insert(welcome["room"].to_string());
        } else {
            scene.sessions.lost(socket, scene.now);
        }
        scene.wait(50);
    }
    assert_eq!(rooms.len(), 1);
}

#[test]
fn one_identitys_hellos_are_paced_and_then_refused() {
    let mut scene = Scene::new();
    let sockets: Vec<_> = (0..9).map(|_| scene.hello(guest(1))).collect();
    assert_eq!(scene.heard(sockets[8])[0], json!({"t": "bye", "reason": "too_fast", "retry": true}));
    assert_eq!(scene.told(sockets[7]), "");
    scene.wait(3_000);
    assert_eq!(scene.told(sockets[7]), "welcome echoes");
}

#[test]
fn a_new_socket_renews_no_limit() {
    let mut scene = Scene::new();
    scene.login("bo");
    let report = json!({"t": "report", "id": id("bo"), "reason": "pestering"});
    let deeds = [json!({"t": "say", "line": line()}), json!({"t": "emote", "emote": "wave"}), report];
    let first = scene.login("ann");
    for deed in &deeds {
        while scene.refusal(first, deed.clone()).is_none() {}
    }
    scene.sessions.frame(first, Frame::Close(None), scene.now);
    let second = scene.login("ann");
    assert_eq!(deeds.map(|deed| scene.refusal(second, deed).unwrap()), ["too_fast"; 3]);
}

#[test]
fn nothing_of_a_collector_is_left_on_the_gateway_a_minute_after_their_socket() {
    let mut scene = Scene::new();
    let ann = scene.login("ann");
    scene.send(ann, json!({"t": "show", "card": "holo", "to": "moss"}));
    while scene.refusal(ann, json!({"t": "report", "id": "x", "reason": "pestering"})).unwrap() != "too_fast" {}
    scene.sessions.lost(ann, scene.now);
    scene.wait(61_000);
    assert_eq!((scene.sessions.remembered(), scene.sessions.router().holdings()), (0, Default::default()));
}

#[test]
fn pools_never_mix_even_by_a_friends_link() {
    let mut scene = Scene::new();
    let teen = |sub| token(json!({"sub": sub, "pool": "teens"}));
    let (_, first) = scene.join(json!({"token": teen("ann")}));
    let (_, adult) = scene.join(json!({"token": token(json!({"sub": "bo"})), "room": first["room"]}));
    let (_, second) = scene.join(json!({"token": teen("cy"), "room": adult["room"]}));
    assert_ne!(adult["room"], first["room"]);
    assert_eq!(second["room"], first["room"]);
}

#[test]
fn a_resumed_seat_keeps_its_recorded() {
    let mut scene = Scene::new();
    let (socket, first) = scene.join(guest(1));
    scene.sessions.lost(socket, scene.now);
    let (_, again) = scene.join(json!({"guest": guest(1)["guest"], "room": first["room"], "returning": true}));
    assert_eq!([&first["recorded"], &again["resumed"], &again["recorded"]], [true; 3]);
}

#[test]
fn a_step_of_the_wall_clock_closes_no_socket_and_renews_no_limit() {
    for step_ms in [3_600_000, -3_600_000] {
        let mut scene = Scene::new();
        let (ann, say) = (scene.login("ann"), json!({"t": "say", "line": line()}));
        scene.send(ann, say.clone());
        scene.heard(ann);
        scene.now.wall = scene.now.wall + step_ms;
        assert_eq!(scene.refusal(ann, say.clone()).unwrap(), "too_fast");
        let roster = scene.heard(ann).remove(0);
        assert_eq!((&roster["t"], &roster["time"]["clock"]), (&json!("roster"), &json!(scene.now.wall)));
        scene.wait(2_000);
        assert_eq!(scene.refusal(ann, say), None);
    }
}
