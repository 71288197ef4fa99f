//! Hides, reports, and the operator's commands.

use crate::scene::{Scene, id, line, token};
use plaza_session::{Frame, Output};
use plaza_world::moderation::{Command, Evidence, Sanction, SanctionKind};
use serde_json::{Value, json};

fn report(account: &str) -> Value {
    json!({"t": "report", "id": id(account), "reason": "pestering"})
}

impl Scene {
    /// Gives its end.
    fn sanction(&mut self, account: &str, kind: SanctionKind, ms: i64) -> Value {
        let until = self.now.wall + ms;
        self.sessions.command(Command::Sanction(id(account), Some(Sanction { kind, until })), self.now);
        json!(until)
    }
}

#[test]
fn only_a_mutual_clients_hides_and_a_tokens_blocked_work_both_ways() {
    let plain = token(json!({"sub": "ann"}));
    for (hello, company) in [
        (json!({"token": plain, "hidden": [id("bo")]}), 2),
        (json!({"token": plain, "hidden": [id("bo")], "mutual": true}), 1),
        (json!({"token": token(json!({"sub": "ann", "blocked": ["bo"]}))}), 1),
    ] {
        let mut scene = Scene::new();
        let bo = scene.login("bo");
        let (ann, welcome) = scene.join(hello);
        assert_eq!(welcome["collectors"].as_array().unwrap().len(), company);
        scene.send(ann, json!({"t": "emote", "emote": "wave"}));
        assert_eq!(scene.heard(bo).len(), company - 1);
    }
}

#[test]
fn the_last_of_many_quick_hides_takes_effect() {
    let mut scene = Scene::new();
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    (0..20).for_each(|other| scene.send(ann, json!({"t": "hide", "ids": [id(&other.to_string())]})));
    scene.send(ann, json!({"t": "hide", "ids": [id("bo")]}));
    scene.wait(1_250);
    assert_eq!(scene.told(bo), "left");
    assert_eq!(scene.refusal(bo, json!({"t": "show", "card": "holo", "to": id("ann")})).unwrap(), "unknown");
}

#[test]
fn an_anonymous_report_is_acknowledged_and_names_nobody() {
    let mut scene = Scene::new();
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    assert_eq!(scene.refusal(ann, report("nobody")).unwrap(), "unknown");
    scene.send(ann, report("bo"));
    assert_eq!((scene.heard(ann), scene.heard(bo)), (vec![json!({"t": "reported", "id": id("bo")})], vec![]));
    assert!(matches!(scene.others[..], [Output::Report(_)]));
}

#[test]
fn a_named_report_has_the_deeds_of_one_who_has_left_and_is_acknowledged_only_once_stored() {
    let mut scene = Scene::with(|config| config.named_reports = true);
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    scene.send(bo, json!({"t": "say", "line": line()}));
    scene.sessions.frame(bo, Frame::Close(None), scene.now);
    scene.heard(ann);
    for (stored, answer) in [(false, "refused"), (true, "reported")] {
        scene.send(ann, report("bo"));
        let Some(Output::NamedReport(socket, report)) = scene.others.pop() else { panic!() };
        assert_eq!((report.reporter, &report.reported, scene.told(ann)), (id("ann"), &id("bo"), "".into()));
        assert!(matches!(report.deeds[..], [Evidence::Said { line: said, .. }] if said.0 == line()));
        scene.sessions.report_settled(socket, report.reported, stored);
        assert_eq!(scene.told(ann), answer);
    }
}

#[test]
fn a_mute_holds_across_sockets_and_ends_by_itself() {
    let mut scene = Scene::new();
    let (first, wave) = (scene.login("ann"), json!({"t": "emote", "emote": "wave"}));
    let muted = json!({"t": "muted", "until": scene.sanction("ann", SanctionKind::Mute, 5_000)});
    assert_eq!(scene.heard(first), std::slice::from_ref(&muted));
    let second = scene.hello(json!({"token": token(json!({"sub": "ann"}))}));
    assert_eq!(scene.heard(second)[1], muted);
    assert_eq!(scene.refusal(second, wave.clone()).unwrap(), "not_allowed");
    scene.wait(6_000);
    assert_eq!(scene.heard(second), [json!({"t": "muted", "until": 0})]);
    assert_eq!(scene.refusal(second, wave), None);
}

#[test]
fn a_ban_ends_the_stay_at_once_and_keeps_the_collector_out_until_its_end() {
    let mut scene = Scene::new();
    let (ann, bo) = (scene.login("ann"), scene.login("bo"));
    let until = scene.sanction("bo", SanctionKind::Ban, 5_000);
    let again = scene.hello(json!({"token": token(json!({"sub": "bo"}))}));
    for socket in [bo, again] {
        assert_eq!(scene.heard(socket), [json!({"t": "bye", "reason": "banned", "retry": false, "until": until})]);
    }
    assert_eq!(scene.told(ann), "left");
    scene.wait(5_000);
    scene.login("bo");
}

#[test]
fn a_notice_is_one_of_the_towns_or_nothing() {
    let mut scene = Scene::new();
    let ann = scene.login("ann");
    for (notice, told) in [("meet me at the gate", ""), ("closing_soon", "notice")] {
        scene.sessions.command(Command::Notice(notice.into()), scene.now);
        assert_eq!(scene.told(ann), told);
    }
}
