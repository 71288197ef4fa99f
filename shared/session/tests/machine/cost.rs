//! What a move costs a gateway, counted in encodings and allocations.

use crate::scene::{GATEWAY, Scene, TOWN, id, line, node_name, token};
use plaza_cluster::node::{HostReport, NodeEffect};
use plaza_protocol::encode;
use plaza_session::{Frame, Output, Outputs};
use serde_json::json;

#[test]
fn a_beat_is_encoded_once_for_each_kind_of_audience() {
    let mut scene = Scene::new();
    let login =
        |number: usize| json!({"token": token(json!({"sub": number, "underage": number >= 20})), "mutual": true});
    let sockets: Vec<_> = (0..30).map(|number| scene.join(login(number)).0).collect();
    let (wave, say) = (json!({"t": "emote", "emote": "wave"}), json!({"t": "say", "line": line()}));
    let encodings = |scene: &mut Scene, messages: &[&serde_json::Value]| {
        scene.wait(2_000);
        scene.encodings = 0;
        for socket in &sockets[..5] {
            messages.iter().for_each(|message| scene.send(*socket, (*message).clone()));
        }
        scene.wait(50);
        scene.encodings
    };
    assert_eq!(encodings(&mut scene, &[&wave]), 1);
    assert_eq!(encodings(&mut scene, &[&wave, &say]), 2);
    scene.send(sockets[10], json!({"t": "hide", "ids": [id("0")]}));
    assert_eq!(encodings(&mut scene, &[&wave, &say]), 3);
}

#[test]
fn a_move_allocates_nothing_on_its_way_through_the_gateway() {
    let mut scene = Scene::new();
    // A visit that is being recorded grows its path, for its first minute.
    let login = |number: usize| json!({"token": token(json!({"sub": number, "age": 14}))});
    let sockets: Vec<_> = (0..10).map(|number| scene.join(login(number)).0).collect();
    let (mut outputs, mut effects) = (Outputs::default(), Vec::new());
    let mut round = |step: i32| {
        let (tile, mut allocations, mut beats) = (TOWN.arrival(), 0, 0);
        let frame = encode(&json!({"t": "move", "x": tile.x + (step + 1) % 2, "y": tile.y, "early": true, "epoch": 0}));
        allocations += allocation_counter::measure(|| {
            sockets.iter().for_each(|socket| scene.sessions.frame(*socket, Frame::Binary(&frame), scene.now));
            scene.sessions.take_outputs(&mut outputs);
        })
        .count_total;
        for output in outputs.list.drain(..) {
            let Output::Send(_, input) = output else { panic!("{output:?}") };
            scene.node.hear(GATEWAY, input, scene.now);
        }
        scene.node.take_effects(&mut effects);
        let host = scene.hosts.values_mut().next().unwrap();
        for effect in effects.drain(..) {
            let NodeEffect::Order(_, order) = effect else { panic!("{effect:?}") };
            host.order(order, scene.now);
        }
        (scene.now.steady, scene.now.wall) = (scene.now.steady + 300, scene.now.wall + 300);
        host.wake(scene.now);
        let node = node_name();
        for report in host.take_reports() {
            let HostReport::Send(_, beat) = report else { continue };
            allocations += allocation_counter::measure(|| {
                scene.sessions.route(scene.now, |router, now| router.hear(&node, beat, now));
                scene.sessions.take_outputs(&mut outputs);
            })
            .count_total;
            beats += outputs.list.iter().filter(|output| matches!(output, Output::Beat { .. })).count();
        }
        (beats, allocations)
    };
    let rounds: Vec<_> = (0..20).map(&mut round).collect();
    assert_eq!(rounds[4..], [(1, 0); 16], "the first rounds may grow the buffers");
}
