//! Who meets whom, and what a room costs.

use crate::visitor::{Visitor, bye, guest, knock};
use crate::{each, get_json, serve, until_metric, with};
use futures_util::future::join_all;
use plaza_protocol::limits::SEATS;
use plaza_tests::{Signal, until};
use serde_json::json;
use std::time::Instant;

#[tokio::test]
async fn the_forty_first_collector_opens_a_second_room_even_when_asking_for_the_first() {
    let server = serve(&[]).await;
    let crowd = join_all((0..SEATS).map(|_| Visitor::new(&server))).await;
    let room = &crowd[0].welcome["room"];
    assert!(crowd.iter().all(|visitor| visitor.welcome["room"] == *room));
    let last = knock(&server, guest(json!({"room": room}))).await;
    assert!(last["room"] != *room && each(&last["collectors"]).count() == 1, "{last}");
}

#[tokio::test]
async fn a_collectors_zone_picks_the_room_and_the_quiet_plaza_alike() {
    let server = serve(&["--zones", "UTC,Asia/Tokyo", "--start-at", "2027-01-13T12:00:00Z"]).await;
    for (asked, zone, day_part) in [
        ("Asia/Tokyo", "Asia/Tokyo", "night"),
        ("Australia/Perth", "Asia/Tokyo", "night"),
        ("Pacific/Honolulu", "Asia/Tokyo", "night"),
        ("Europe/Paris", "UTC", "day"),
        ("Mars/Olympus", "UTC", "day"),
    ] {
        let quiet = get_json(&server, &format!("/v1/quiet?zone={asked}")).await;
        for answer in [knock(&server, guest(json!({"zone": asked}))).await, quiet] {
            assert_eq!([&answer["zone"], &answer["day_part"]], [zone, day_part], "{asked}");
        }
    }
}

#[tokio::test]
async fn a_friends_room_is_joined_from_any_zone_but_no_room_is_opened_by_name() {
    let server = serve(&[]).await;
    let friend = Visitor::arrive(&server, guest(json!({"zone": "Asia/Tokyo"}))).await;
    let joined = knock(&server, guest(json!({"zone": "UTC", "room": friend.welcome["room"]}))).await;
    assert_eq!((&joined["room"], &joined["zone"]), (&friend.welcome["room"], &json!("Asia/Tokyo")));
    for room in ["Asia/Tokyo:77", "Europe/Berlin:1", "Antarctica/Troll:1", "our secret den", ""] {
        let placed = knock(&server, guest(json!({"zone": "Asia/Tokyo", "room": room}))).await;
        assert_eq!(placed["room"], friend.welcome["room"], "{room}");
    }
}

#[tokio::test]
async fn coming_back_after_a_drop_shows_nobody_a_leave_or_a_join() {
    let server = serve(&[]).await;
    let (mut watcher, hello) = (Visitor::new(&server).await, guest(json!({})));
    let mut dropped = Visitor::arrive(&server, hello.clone()).await;
    dropped.stroll(1).await;
    let there = with(dropped.me().clone(), json!({"x": dropped.me()["x"].as_i64().unwrap() + 1, "facing": "right"}));
    let again = with(hello, json!({"room": dropped.welcome["room"], "returning": true}));
    dropped.connection.abort();

    let back = Visitor::arrive(&server, again.clone()).await;
    assert_eq!((back.me(), &back.welcome["resumed"], &back.welcome["epoch"]), (&there, &json!(true), &json!(1)));
    back.connection.close_holding_seat().await;
    let mut back = Visitor::arrive(&server, again).await;
    back.wave().await;
    assert_eq!(watcher.names_through("emoted").await, "joined moved emoted");
    back.leave().await;
    watcher.wave().await;
    assert_eq!(watcher.names_through("emoted").await, "left emoted", "a farewell frees the seat at once");
}

#[tokio::test]
async fn a_second_login_replaces_the_first_in_any_room() {
    let server = serve(&[]).await;
    let (mut watcher, hello) = (Visitor::new(&server).await, guest(json!({})));
    let mut first = Visitor::arrive(&server, hello.clone()).await;
    let mut second = Visitor::arrive(&server, hello.clone()).await;
    assert_eq!(first.next("bye").await, bye("replaced", false));
    assert_eq!(each(&second.welcome["collectors"]).count(), 2);
    let mut third = Visitor::arrive(&server, with(hello, json!({"zone": "Asia/Tokyo"}))).await;
    assert_eq!(second.next("bye").await, bye("replaced", false));
    assert_eq!(watcher.names_through("left").await, "joined left");
    third.stroll(1).await;
}

#[tokio::test]
async fn a_door_is_arrived_at_by_name_and_a_bad_figure_becomes_the_default() {
    let server = serve(&[]).await;
    let town = get_json(&server, "/v1/town").await;
    let door = &town["doors"][0];
    for (name, tile) in [(&door["name"], json!([door["x"], door["y"]])), (&json!("home_moss"), town["arrival"].clone())]
    {
        let visitor = Visitor::arrive(&server, guest(json!({"door": name, "figure": "call me"}))).await;
        assert_eq!(json!([visitor.me()["x"], visitor.me()["y"]]), tile);
        assert_eq!(visitor.me()["figure"], town["default_figure"]);
    }
}

#[tokio::test]
async fn an_empty_room_closes_and_every_actor_goes() {
    let server = serve(&[]).await;
    let (leaving, dropping) =
        (Visitor::new(&server).await, Visitor::arrive(&server, guest(json!({"zone": "Asia/Tokyo"}))).await);
    for (kind, count) in [("session", 2.0), ("room", 2.0), ("townsperson", 16.0)] {
        until_metric(&server, &format!(r#"plaza_actors{{kind="{kind}"}}"#), count).await;
    }
    leaving.leave().await;
    dropping.connection.abort();
    for name in ["plaza_actors", "plaza_rooms", "plaza_collectors", "plaza_sockets", "plaza_unanswered_inputs"] {
        until_metric(&server, name, 0.0).await;
    }
    until("no room to be listed", async || server.status().await.rooms.is_empty()).await;
}

#[tokio::test]
async fn a_socket_gets_one_write_a_beat_however_much_happens() {
    const FACES: usize = 8;
    let server = serve(&["--beat-ms", "500"]).await;
    let mut company = join_all((0..4).map(|_| Visitor::new(&server))).await;
    let (began, before) = (Instant::now(), server.metric("plaza_beat_writes_total").await);
    for visitor in &mut company {
        for _ in 0..FACES {
            visitor.send(json!({"t": "face", "facing": "up"})).await;
        }
    }
    for visitor in &mut company {
        for _ in 0..4 * FACES {
            visitor.next("faced").await;
        }
    }
    let writes = server.metric("plaza_beat_writes_total").await - before;
    let beats = (began.elapsed().as_millis() / 500 + 2) as f64;
    assert!((4.0..=4.0 * beats).contains(&writes), "{writes} writes to four sockets in {beats} beats");
}

#[tokio::test]
async fn sigterm_tells_everyone_to_come_back_and_exits_cleanly() {
    let mut server = serve(&[]).await;
    let company = join_all((0..12).map(|_| Visitor::new(&server))).await;
    server.signal(Signal::TERM);
    for mut visitor in company {
        assert_eq!(visitor.next("bye").await, bye("restarting", true));
    }
    assert_eq!(server.exited().await, Some(0));
    assert!(!server.log().contains("--drain-secs"), "it waited for its deadline");
}
