//! Dozing, probes and time-outs.

use crate::scene::{NOON, Scene};
use plaza_protocol::{Facing, Goodbye, Seat, ToClient};
use plaza_world::Intent;
use plaza_world::liveness::{Liveness, Verdict};

/// Checks a socket each second for ten minutes, and gives when and why it was closed.
fn closed(mut client: impl FnMut(&mut Liveness, i64)) -> Option<(i64, Goodbye)> {
    let mut socket = Liveness::new(NOON);
    (0..600).find_map(|second| {
        client(&mut socket, second);
        match socket.check(NOON + second * 1000) {
            Verdict::Close(reason) => Some((second, reason)),
            _ => None,
        }
    })
}

/// A client that sends some frame every `frame_secs`, and a `ping` every `ping_secs`. Its `hello` is the first.
fn every(frame_secs: i64, ping_secs: i64) -> impl FnMut(&mut Liveness, i64) {
    move |socket, second| {
        if second % frame_secs == 0 {
            socket.heard(NOON + second * 1000);
        }
        if second % ping_secs == 0 {
            socket.pinged(NOON + second * 1000);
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
    assert_eq!(closed(|socket, second| socket.heard(NOON + second * 1000)), Some((11, Goodbye::BadHello)));
}

#[test]
fn a_socket_is_probed_every_twenty_seconds() {
    let mut socket = Liveness::new(NOON);
    socket.pinged(NOON);
    let probed: Vec<_> = (0..70).filter(|second| socket.check(NOON + second * 1000) == Verdict::Probe).collect();
    assert_eq!(probed, [20, 40, 60]);
}

#[test]
fn p5_120_seconds_without_input_doze_and_any_input_wakes() {
    let mut scene = Scene::with("A");
    for intent in [Intent::Face(Facing::Up), Intent::Emote("wave".into())] {
        assert_eq!(scene.wait(119_999), []);
        assert_eq!(scene.wait(1), [ToClient::Idle { seat: Seat(0), idle: true }]);
        assert_eq!(scene.wait(600_000), []);
        assert!(scene.mirror.collectors()[0].idle, "a newcomer would not see the dozing");
        scene.ask('A', intent);
        assert_eq!(scene.beat()[0], ToClient::Idle { seat: Seat(0), idle: false });
    }
}

#[test]
fn p5_a_reconnect_is_not_input() {
    let mut scene = Scene::with("A");
    scene.wait(100_000);
    scene.ask('A', Intent::Leave { hold: true });
    scene.join('A').unwrap();
    assert_eq!(scene.wait(20_000), [ToClient::Idle { seat: Seat(0), idle: true }]);
}
