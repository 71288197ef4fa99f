//! A gateway whose thread fills, and welcomes that cost less.

use crate::scene::{Scene, line, token};
use plaza_protocol::LineId;
use plaza_session::SocketId;
use plaza_session::load::Load;
use serde_json::{Value, json};

/// Collectors arrive as fast as they are let in. Each costs a share of the thread: half for moves, half for beats of 50 ms.
fn settled(wanting: usize, cost: f64) -> (Load, usize, f64) {
    let (mut load, mut players, mut worst) = (Load::new(50), 0, 0.0);
    for tick in 0..240 {
        let busy = players as f64 * cost * (0.5 + 25.0 / load.beat_ms() as f64);
        worst = if tick > 40 { busy.max(worst) } else { 0.0 };
        load.measured(busy, players);
        players += (players..wanting).take(1_000).take_while(|_| load.admit(false)).count();
    }
    (load, players, worst)
}

#[test]
fn the_beat_is_the_shortest_that_leaves_the_thread_some_rest() {
    let beat = |wanting| settled(wanting, 1.0 / 4_000.0).0.beat_ms();
    assert_eq!((beat(2_000), beat(4_700)), (50, 150));
}

#[test]
fn at_twice_its_capacity_a_gateway_keeps_those_inside_under_a_full_thread() {
    let (load, players, worst) = settled(12_000, 1.0 / 4_000.0);
    assert!(load.is_shedding() && (4_000..5_000).contains(&players) && worst < 0.95, "{players} take {worst}");
}

#[test]
fn the_beat_goes_back_when_it_can_and_never_below_the_flag() {
    let (mut load, ..) = settled(12_000, 1.0 / 4_000.0);
    (0..60).for_each(|_| load.measured(0.2, 1_000));
    assert_eq!((load.beat_ms(), load.is_shedding()), (50, false));
    let mut slow = Load::new(400);
    [1.0, 0.0].iter().for_each(|busy| (0..60).for_each(|_| slow.measured(*busy, 1_000)));
    assert_eq!(slow.beat_ms(), 400);
}

#[test]
fn a_thread_that_is_full_for_another_reason_changes_nothing_for_a_few_players() {
    let mut load = Load::new(50);
    (0..60).for_each(|_| load.measured(1.0, 40));
    assert!(load.beat_ms() == 50 && load.admit(false));
}

fn knock(scene: &mut Scene, account: usize, more: Value) -> SocketId {
    let mut hello = json!({"token": token(json!({"sub": account}))});
    hello.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    scene.hello(hello)
}

fn crowded(busy: f64) -> (Scene, SocketId, Value) {
    let mut scene = Scene::with(|config| config.sockets_max = 2_000);
    let (first, welcome) = scene.join(json!({"token": token(json!({"sub": "first"}))}));
    (0..260).for_each(|account| _ = knock(&mut scene, account, json!({})));
    scene.wait(500);
    scene.busy = busy;
    scene.wait(2_500);
    scene.heard(first);
    (scene, first, welcome)
}

#[test]
fn past_the_longest_beat_a_newcomer_gets_full_and_one_who_returns_gets_in() {
    let (mut scene, _, welcome) = crowded(1.0);
    scene.busy = 0.72;
    scene.wait(3_000);
    let newcomer = knock(&mut scene, 1_000, json!({"room": welcome["room"]}));
    let returner = knock(&mut scene, 1_001, json!({"room": welcome["room"], "returning": true}));
    scene.wait(3_500);
    assert_eq!(scene.heard(newcomer), [json!({"t": "bye", "reason": "full", "retry": true})]);
    assert_eq!(scene.heard(returner)[0]["t"], "welcome");
}

#[test]
fn a_newcomer_waits_out_a_short_rush() {
    let (mut scene, ..) = crowded(1.0);
    let newcomer = knock(&mut scene, 1_000, json!({}));
    assert_eq!(scene.told(newcomer), "");
    scene.busy = 0.3;
    scene.wait(2_000);
    assert_eq!(scene.heard(newcomer)[0]["t"], "welcome");
}

#[test]
fn a_thread_that_stays_overfull_sends_its_newest_away_until_it_is_not() {
    let (mut scene, first, _) = crowded(0.3);
    let newest = knock(&mut scene, 1_000, json!({}));
    scene.wait(500);
    for (busy, ms) in [(1.0, 4_500), (0.8, 250), (0.94, 10_000), (1.0, 4_500)] {
        scene.busy = busy;
        scene.wait(ms);
    }
    assert_eq!(scene.sessions.router().member_count(), 262);
    scene.wait(1_000);
    assert_eq!(scene.heard(newest).pop(), Some(json!({"t": "bye", "reason": "full", "retry": true})));
    let kept = scene.sessions.router().member_count();
    scene.busy = 0.85;
    scene.wait(10_000);
    assert!((240..=kept).contains(&scene.sessions.router().member_count()) && !scene.told(first).contains("bye"));
}

#[test]
fn hellos_that_wait_share_a_limit_of_memory_and_the_largest_go() {
    let (mut scene, ..) = crowded(1.0);
    let hidden: Vec<_> = (0..1_000).map(|number| format!("{number:022}")).collect();
    let large: Vec<_> = (1_000..2_600).map(|account| knock(&mut scene, account, json!({"hidden": hidden}))).collect();
    let small = knock(&mut scene, 3_000, json!({}));
    scene.wait(250);
    // At 22,000 bytes a list, the 32 MiB run out between these two.
    assert_eq!([small, large[1_500], large[1_530]].map(|socket| scene.told(socket)), ["", "", "bye"]);
}

#[test]
fn padding_costs_far_more_than_as_many_bytes_of_ids() {
    let mut scene = Scene::new();
    let (honest, padder) = (scene.login("honest"), scene.login("padder"));
    let ids: Vec<_> = (0..1_000).map(|number| format!("{number:022}")).collect();
    (0..15).for_each(|_| scene.send(honest, json!({"t": "hide", "ids": ids})));
    (0..3).for_each(|_| scene.send(padder, json!({"t": "hide", "ids": [], "more": vec![0; 23_000]})));
    assert!(!scene.told(honest).contains("bye"));
    assert_eq!(scene.heard(padder).pop().unwrap()["reason"], "flooding");
}

#[test]
fn p1_a_move_sent_on_completion_is_stamped_as_far_ahead_as_the_beat_has_grown() {
    let (mut scene, first, _) = crowded(1.0);
    let sent = scene.now.wall.0;
    scene.send(first, json!({"t": "move", "x": 20, "y": 13}));
    scene.wait(150);
    let moved = scene.heard(first).into_iter().find(|message| message["t"] == "moved").unwrap();
    assert_eq!(moved["clock"].as_i64().unwrap() + moved["moves"][0][4].as_i64().unwrap() - sent, 150);
}

#[test]
fn lines_are_left_out_only_for_a_client_that_has_these_very_lines() {
    let mut scene = Scene::new();
    let mut accounts = 0..;
    let mut welcome = |scene: &mut Scene, more| {
        let socket = knock(scene, accounts.next().unwrap(), more);
        let welcome = scene.heard(socket).remove(0);
        (welcome["book"].clone(), welcome["lines"].as_array().unwrap().len())
    };
    let (book, lines) = welcome(&mut scene, json!({}));
    assert_eq!(welcome(&mut scene, json!({"book": book})), (book.clone(), 0));
    assert_eq!(welcome(&mut scene, json!({"book": "stale"})), (book.clone(), lines));
    assert_eq!(welcome(&mut scene, json!({"book": book, "lang": "fr"})).1, lines);
    scene.sessions.book().retire([LineId(line())].into());
    assert_eq!(welcome(&mut scene, json!({"book": book})).1, lines - 1);
}
