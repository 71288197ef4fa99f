//! Dozing.

use crate::scene::{DROP, Scene, WAVE};
use plaza_protocol::{Facing, Seat, ToClient};
use plaza_world::Intent;

#[test]
fn p5_120_seconds_without_input_doze_and_any_input_wakes() {
    let mut scene = Scene::with("A");
    for intent in [Intent::Face(Facing::Up), WAVE] {
        assert_eq!(scene.wait(119_999), []);
        assert_eq!(scene.wait(1), [ToClient::Idle { seat: Seat(0), idle: true }]);
        assert_eq!(scene.wait(600_000), []);
        assert!(scene.company('A')[0].idle, "a newcomer would not see the dozing");
        scene.ask('A', intent);
        assert_eq!(scene.beat()[0], ToClient::Idle { seat: Seat(0), idle: false });
    }
}

#[test]
fn p5_a_reconnect_is_not_input() {
    let mut scene = Scene::with("A");
    scene.wait(100_000);
    scene.ask('A', DROP);
    scene.join('A').unwrap();
    assert_eq!(scene.wait(20_000), [ToClient::Idle { seat: Seat(0), idle: true }]);
}
