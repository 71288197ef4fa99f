//! What a collector's messages come to.

use crate::scene::{Scene, TOWN, id, line, token};
use plaza_protocol::LineId;
use serde_json::{Value, json};

fn one_of_each() -> [Value; 7] {
    [
        json!({"t": "say", "line": line()}),
        json!({"t": "show", "card": "holo", "to": "moss"}),
        json!({"t": "emote", "emote": "wave"}),
        json!({"t": "dress", "figure": TOWN.default_figure()}),
        json!({"t": "face", "facing": "up"}),
        json!({"t": "ping"}),
        json!({"t": "report", "id": id("bo"), "reason": "pestering"}),
    ]
}

#[test]
fn every_message_has_a_limit() {
    let mut scene = Scene::new();
    let (ann, _) = (scene.login("ann"), scene.login("bo"));
    for message in one_of_each() {
        assert_eq!(scene.refusal(ann, message.clone()), None, "{message}");
        assert_eq!((0..10).find_map(|_| scene.refusal(ann, message.clone())).unwrap(), "too_fast", "{message}");
    }
    (0..130).for_each(|_| scene.send(ann, json!({"t": "hide", "ids": []})));
    assert_eq!(scene.heard(ann).pop().unwrap()["reason"], "flooding");
}

#[test]
fn nothing_typed_gets_through_and_a_refusal_spends_nothing() {
    let (mut scene, typed) = (Scene::new(), "meet me at the gate");
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    for message in [
        json!({"t": "emote", "emote": typed}),
        json!({"t": "show", "card": typed, "to": "moss"}),
        json!({"t": "show", "card": "holo", "to": typed}),
        json!({"t": "report", "id": id("bo"), "reason": typed}),
        json!({"t": "dress", "figure": typed}),
        json!({"t": "dress", "figure": format!("{}+{typed}", TOWN.default_figure())}),
        json!({"t": "dress", "figure": TOWN.echo_figures()[0]}),
        json!({"t": "say", "line": TOWN.townspeople()[0].lines.ordinary[0]}),
        json!({"t": "say", "line": u32::MAX}),
    ] {
        assert_eq!(scene.refusal(ann, message).unwrap(), "unknown");
    }
    assert_eq!(scene.told(bo), "");
    assert!(one_of_each().into_iter().all(|message| scene.refusal(ann, message).is_none()));
}

#[test]
fn a_townsperson_answers_a_card_by_their_want() {
    let mut scene = Scene::new();
    let moss = &TOWN.townspeople().iter().find(|person| person.id == "moss").unwrap().lines;
    for (card, answers) in [("vintage", &moss.liked), ("holo", &moss.other)] {
        let socket = scene.login(card);
        scene.send(socket, json!({"t": "show", "card": card, "to": "moss"}));
        assert!(answers.contains(&LineId(scene.heard(socket)[0]["line"].as_u64().unwrap() as u32)));
    }
}

#[test]
fn a_pass_is_good_only_from_its_owner_and_for_its_kind() {
    let mut scene = Scene::new();
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    let pass = token(json!({"sub": "ann", "use": "card", "card": "holo", "item": "fox-7"}));
    let show = |card, pass: &str| json!({"t": "show", "card": card, "to": "moss", "pass": pass});
    let login = token(json!({"sub": "ann"}));
    for (socket, message) in [(bo, show("holo", &pass)), (ann, show("vintage", &pass)), (ann, show("holo", &login))] {
        assert_eq!(scene.refusal(socket, message).unwrap(), "not_allowed");
        scene.wait(1_000);
    }
    scene.send(ann, show("holo", &pass));
    assert_eq!(scene.heard(bo)[0]["item"], "fox-7");
}

#[test]
fn l5_a_retired_line_is_refused_and_withdrawn() {
    let mut scene = Scene::new();
    let ann = scene.login("ann");
    scene.sessions.book().retire([LineId(line())].into());
    assert_eq!(scene.refusal(ann, json!({"t": "say", "line": line()})).unwrap(), "unknown");
    scene.wait(1_000);
    let book = scene.heard(ann).remove(0);
    assert!(book["lines"].as_array().unwrap().iter().all(|kept| kept["id"] != line()));
}

#[test]
fn s3_without_chat_lines_and_cards_pass_in_neither_direction() {
    let mut scene = Scene::new();
    let (child, _) = scene.join(json!({"token": token(json!({"sub": "ann", "underage": true}))}));
    let bo = scene.login("bo");
    let refusals = one_of_each().map(|message| scene.refusal(child, message).unwrap_or_default());
    assert_eq!(refusals, ["not_allowed", "not_allowed", "", "", "", "", ""]);
    assert_eq!(scene.told(bo), "emoted faced");
    scene.heard(child);
    one_of_each()[..3].iter().for_each(|message| scene.send(bo, message.clone()));
    assert_eq!([scene.told(bo), scene.told(child)], ["said shown emoted", "emoted"]);
}
