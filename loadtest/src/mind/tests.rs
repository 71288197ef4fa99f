use super::*;
use plaza_protocol::limits::{EMOTE_GAP_MS, SAY_GAP_MS};
use plaza_protocol::{Epoch, LineId, Roster, ServerMs};
use serde_json::{from_value, json};

fn town() -> TownView {
    let line = |id, branch, unlock| json!({"id": id, "text": "", "branch": branch, "unlock": unlock});
    from_value(json!({
        "version": "", "name": "", "rows": ["........", ".##..#..", ".....#..", "..#....."], "arrival": [0, 0],
        "doors": [{"name": "shop", "x": 7, "y": 0}], "townspeople": [], "emotes": ["wave"], "cards": ["holo"],
        "lines": [
            line(1, json!("Hellos"), json!(null)), line(2, json!("Cheers"), json!(null)),
            line(3, json!("Cheers"), json!({"level": 2})), line(4, json!(null), json!(null)),
        ],
        "report_reasons": [], "echo_figures": [], "default_figure": "", "pieces": [], "dyes": [],
        "handle_words": {"first": [], "second": []}, "drawing": plaza_protocol::drawing::Drawing::default(),
    }))
    .unwrap()
}

fn live(mut mind: Mind, seed: u64, acts: usize) -> Vec<Act> {
    let collector = |seat| json!({"seat": seat, "id": "", "handle": "", "figure": "", "x": 0, "y": 0, "facing": "up", "idle": false});
    let collectors = from_value(json!([collector(0), collector(1)])).unwrap();
    let (town, mut view, mut random) = (town(), View::default(), Rng::with_seed(seed));
    view.apply(&ToClient::Roster(Roster {
        room: String::new(),
        seat: Seat(0),
        epoch: Epoch(1),
        collectors,
        time: None,
    }));
    let act = |_| {
        let act = mind.next(&town, &view, &mut random, |seat| seat == Seat(0));
        if let Act::Step { to, .. } = act {
            let way = (to.x - view.tile.x, to.y - view.tile.y);
            assert!(way.0.abs().max(way.1.abs()) == 1 && Ground(&town.rows).step(view.tile, way) == Some(to));
            view.tile = to;
        }
        act
    };
    (0..acts).map(act).collect()
}

#[test]
fn a_seed_decides_everything() {
    for scenario in [Scenario::Walk, Scenario::Run, Scenario::Mix] {
        let acts = |seed| live(Mind::of(scenario), seed, 500);
        assert!(acts(1) == acts(1) && acts(1) != acts(2));
    }
}

#[test]
fn the_mix_does_a_bit_of_everything_within_the_servers_limits() {
    let acts = live(Mind::of(Scenario::Mix), 1, 5_000);
    let mut since_speech = Duration::MAX;
    for act in &acts {
        match act {
            Act::Pause(pause) => since_speech = since_speech.saturating_add(*pause),
            Act::Send(message @ (FromClient::Say { .. } | FromClient::Emote { .. })) => {
                assert!(!matches!(message, FromClient::Say { line } if line.0 > 2), "a line that isn't open");
                assert!(std::mem::take(&mut since_speech).as_millis() > SAY_GAP_MS.max(EMOTE_GAP_MS) as u128);
            }
            _ => {}
        }
    }
    for kind in ["run: true", "run: false", "Say", "Emote", "Face", "GoInside", "GoHome"] {
        assert!(acts.iter().any(|act| format!("{act:?}").contains(kind)), "never {kind}");
    }
}

#[test]
fn company_returns_a_persons_hello_and_never_goes_home() {
    let hello = Act::Send(FromClient::Say { line: LineId(1) });
    for (speaker, answered) in [(Seat(1), true), (Seat(0), false)] {
        let mut mind = Mind::sociable();
        mind.hear(&ToClient::Said { seat: speaker, line: LineId(1), at: ServerMs(0) }, |seat| seat == Seat(0));
        let acts = live(mind, 1, 2_000);
        assert_eq!(acts.contains(&hello), answered);
        assert!(!acts.iter().any(|act| matches!(act, Act::GoHome(_))));
    }
}
