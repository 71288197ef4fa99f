//! Probes and time-outs.

use crate::scene::Scene;
use plaza_protocol::Goodbye;
use plaza_session::liveness::{Liveness, Verdict};
use plaza_world::clock::Steady;
use serde_json::json;

const START: Steady = Steady(5_000);

/// Checks a socket each second for ten minutes, and gives when and why it was closed.
fn closed(mut client: impl FnMut(&mut Liveness, i64)) -> Option<(i64, Goodbye)> {
    let mut socket = Liveness::new(START);
    (0..600).find_map(|second| {
        client(&mut socket, second);
        match socket.check(START + second * 1000) {
            Verdict::Close(reason) => Some((second, reason)),
            _ => None,
        }
    })
}

/// A client that sends some frame every `frame_secs`, and a `ping` every `ping_secs`. Its `hello` is the first.
fn every(frame_secs: i64, ping_secs: i64) -> impl FnMut(&mut Liveness, i64) {
    move |socket, second| {
        if second % frame_secs == 0 {
            socket.heard(START + second * 1000);
        }
        if second % ping_secs == 0 {
            socket.pinged(START + second * 1000);
        }
    }
}

#[test]
fn p5_241_seconds_without_a_ping_close_the_socket() {
    assert_eq!(closed(every(1, 1_000)), Some((241, Goodbye::Timeout)));
}

#[test]
fn a_hidden_tab_that_pings_once_a_minute_stays() {
    assert_eq!(closed(every(20, 60)), None);
}

#[test]
fn a_socket_silent_for_75_seconds_is_dropped() {
    assert_eq!(closed(every(1_000, 1_000)), Some((76, Goodbye::Timeout)));
}

#[test]
fn other_frames_do_not_put_off_the_hello() {
    assert_eq!(closed(|socket, second| socket.heard(START + second * 1000)), Some((11, Goodbye::BadHello)));
}

#[test]
fn a_socket_is_probed_every_twenty_seconds() {
    let mut socket = Liveness::new(START);
    socket.pinged(START);
    let probed: Vec<_> = (0..70).filter(|second| socket.check(START + second * 1000) == Verdict::Probe).collect();
    assert_eq!(probed, [20, 40, 60]);
}

#[test]
fn a_tab_that_only_answers_probes_is_never_taken_for_gone() {
    let (mut socket, mut client) = (Liveness::new(START), every(20, 60));
    assert!((0..600).all(|second| {
        client(&mut socket, second);
        socket.check(START + second * 1000) != Verdict::Quiet
    }));
}

#[test]
fn one_whose_network_has_gone_dozes_within_thirty_seconds_and_wakes_at_their_next_deed() {
    let mut scene = Scene::new();
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    let mut dozings = Vec::new();
    for second in 1..=60 {
        scene.wait(1_000);
        scene.send(bo, json!({"t": "ping"}));
        dozings.extend(scene.heard(bo).iter().filter(|message| message["t"] == "idle").map(|_| second));
    }
    assert!(matches!(dozings[..], [25..=28]), "{dozings:?}");
    scene.send(ann, json!({"t": "face", "facing": "up"}));
    assert_eq!(scene.told(bo), "idle faced");
}
