//! Rooms that have thinned out come together.

use crate::scene::{Scene, id, token};
use plaza_protocol::limits::{CLOSE_GOING_INSIDE, SEATS};
use plaza_session::{Frame, SocketId};
use serde_json::{Value, json};

fn hello(account: &str) -> Value {
    json!({"token": token(json!({"sub": account}))})
}

/// Full rooms, of each of which the first `staying` stay. Gives them room by room, with their welcomes.
fn thinned(rooms: usize, staying: usize) -> (Scene, Vec<(SocketId, Value)>) {
    let mut scene = Scene::new();
    let everybody: Vec<_> = (0..rooms * SEATS).map(|account| scene.join(hello(&account.to_string()))).collect();
    let (stay, go): (Vec<_>, Vec<_>) =
        everybody.into_iter().partition(|(socket, _)| socket.0 as usize % SEATS < staying);
    go.iter().for_each(|(socket, _)| scene.sessions.frame(*socket, Frame::Close(Some(1000)), scene.now));
    (scene, stay)
}

fn last_roster(scene: &mut Scene, socket: SocketId) -> Option<Value> {
    scene.heard(socket).into_iter().rfind(|message| message["t"] == "roster")
}

#[test]
fn five_thin_rooms_become_one_after_fifteen_seconds_and_every_link_leads_there() {
    let (mut scene, stay) = thinned(5, 1);
    scene.wait(14_000);
    assert_eq!(scene.hosts.len(), 5);
    scene.wait(6_000);
    assert_eq!(scene.hosts.len(), 1);
    for (friend, (socket, welcome)) in stay.iter().enumerate() {
        let roster = last_roster(&mut scene, *socket);
        assert!(friend > 0 || roster.unwrap()["collectors"].as_array().unwrap().len() == 5);
        let mut hello = hello(&format!("friend {friend}"));
        hello["room"] = welcome["room"].clone();
        let (_, joined) = scene.join(hello);
        assert_eq!((&joined["room"], joined["renamed"] == true), (&stay[0].1["room"], friend > 0));
    }
}

#[test]
fn rooms_of_eight_stay_as_they_are() {
    let (mut scene, _) = thinned(2, 8);
    scene.wait(40_000);
    assert_eq!(scene.hosts.len(), 2);
}

#[test]
fn a_tile_a_seat_behind_a_door_and_the_right_to_report_all_come_along() {
    let (mut scene, stay) = thinned(2, 1);
    let (walker, welcome) = &stay[1];
    scene.send(*walker, json!({"t": "move", "x": 20, "y": 13}));
    let mut shopping = hello("shopper");
    (shopping["room"], shopping["door"]) = (welcome["room"].clone(), "shop".into());
    let (shopper, _) = scene.join(shopping.clone());
    scene.sessions.frame(shopper, Frame::Close(Some(CLOSE_GOING_INSIDE)), scene.now);
    scene.wait(20_000);

    let roster = last_roster(&mut scene, *walker).unwrap();
    let me = roster["collectors"].as_array().unwrap().iter().find(|it| it["seat"] == roster["seat"]).unwrap();
    assert_eq!((&roster["room"], &roster["epoch"], &me["x"]), (&stay[0].1["room"], &welcome["epoch"], &json!(20)));
    assert_eq!(scene.refusal(*walker, json!({"t": "report", "id": id("79"), "reason": "pestering"})), None);
    let (_, back) = scene.join(shopping);
    assert_eq!((&back["room"], &back["resumed"]), (&roster["room"], &json!(true)));
}
