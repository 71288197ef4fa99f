//! What one collector may send, and how often.

use crate::scene::{NOON, TOWN};
use plaza_protocol::{Facing, LineId, Refusal, ServerMs};
use plaza_world::manners::{Flood, Manners};
use plaza_world::{Intent, Mode};
use std::collections::BTreeSet;

type Deed = fn(&mut Manners, ServerMs) -> Result<(), Refusal>;

/// Each kind of message, with the gap that it must keep and how many may come at once.
const LIMITS: [(&str, i64, usize, Deed); 7] = [
    ("say", 2_000, 1, |manners, now| manners.say(&TOWN, &BTreeSet::new(), line(true), now).map(drop)),
    ("emote", 1_000, 1, |manners, now| manners.emote(&TOWN, "wave".into(), now).map(drop)),
    ("show", 1_000, 1, |manners, now| manners.show(&TOWN, "holo".into(), now.0.to_string(), true, now).map(drop)),
    ("dress", 1_000, 1, |manners, now| manners.dress(&TOWN, TOWN.default_figure(), now).map(drop)),
    ("face", 125, 9, |manners, now| manners.face(Facing::Up, now).map(drop)),
    ("ping", 250, 8, |manners, now| manners.ping(now)),
    ("report", 20_000, 3, |manners, now| manners.report(&TOWN, "pestering", now)),
];

fn manners() -> Manners {
    Manners::new(Mode { chat: true, recorded: true })
}

/// A line of the book, or a townsperson's.
fn line(in_the_book: bool) -> LineId {
    if in_the_book {
        (0..).map(LineId).find(|id| TOWN.can_say(*id)).unwrap()
    } else {
        TOWN.townspeople()[0].lines.ordinary[0]
    }
}

fn show(manners: &mut Manners, card: &str, to: &str, now: ServerMs) -> Result<Intent, Refusal> {
    manners.show(&TOWN, card.into(), to.into(), false, now)
}

#[test]
fn each_message_has_its_own_burst_however_long_the_rest_before() {
    let mut manners = manners();
    for now in [NOON, NOON + 3_600_000] {
        for (name, _, burst, deed) in LIMITS {
            assert_eq!((0..20).filter(|_| deed(&mut manners, now).is_ok()).count(), burst, "{name}");
            assert_eq!(deed(&mut manners, now), Err(Refusal::TooFast), "{name}");
        }
    }
}

#[test]
fn no_message_is_sustained_above_its_rate() {
    for (name, gap_ms, burst, deed) in LIMITS {
        let mut manners = manners();
        let taken = (0..120_000).step_by(25).filter(|ms| deed(&mut manners, NOON + *ms).is_ok()).count();
        let rate = (120_000 / gap_ms) as usize;
        assert!((rate..=rate + burst).contains(&taken), "{name}: {taken}");
    }
}

#[test]
fn a_client_that_keeps_each_gap_exactly_is_not_refused_for_jitter() {
    for (name, gap_ms, _, deed) in LIMITS {
        let mut manners = manners();
        for count in 0..100 {
            assert_eq!(deed(&mut manners, NOON + count * gap_ms + [120, 0, 60][count as usize % 3]), Ok(()), "{name}");
        }
    }
}

#[test]
fn one_figure_is_shown_a_card_once_a_minute() {
    let mut manners = manners();
    assert!(show(&mut manners, "holo", "moss", NOON).is_ok());
    assert!(show(&mut manners, "holo", "prism", NOON + 1_000).is_ok());
    assert_eq!(show(&mut manners, "vintage", "moss", NOON + 59_000), Err(Refusal::TooFast));
    assert!(show(&mut manners, "vintage", "moss", NOON + 60_000).is_ok());
}

#[test]
fn a_townsperson_answers_a_card_by_their_want() {
    let moss = &TOWN.townspeople().iter().find(|person| person.id == "moss").unwrap().lines;
    for (card, answers) in [("vintage", &moss.liked), ("holo", &moss.other)] {
        let Ok(Intent::Show { answer: Some(answer), .. }) = show(&mut manners(), card, "moss", NOON) else { panic!() };
        assert!(answers.contains(&answer));
    }
}

#[test]
fn nothing_typed_gets_through_and_a_refusal_spends_nothing() {
    let (mut manners, typed) = (manners(), "meet me at the gate");
    assert_eq!(manners.emote(&TOWN, typed.into(), NOON), Err(Refusal::Unknown));
    assert_eq!(show(&mut manners, typed, "moss", NOON), Err(Refusal::Unknown));
    assert_eq!(show(&mut manners, "holo", typed, NOON), Err(Refusal::Unknown));
    assert_eq!(manners.report(&TOWN, typed, NOON), Err(Refusal::Unknown));
    for figure in [typed.into(), format!("{}+{typed}", TOWN.default_figure()), TOWN.echo_figures()[0].clone()] {
        assert_eq!(manners.dress(&TOWN, &figure, NOON), Err(Refusal::Unknown));
    }
    for line in [line(false), LineId(u32::MAX)] {
        assert_eq!(manners.say(&TOWN, &BTreeSet::new(), line, NOON), Err(Refusal::Unknown));
    }
    assert!(LIMITS.iter().all(|(.., deed)| deed(&mut manners, NOON).is_ok()));
}

#[test]
fn l5_a_retired_line_is_refused() {
    assert_eq!(manners().say(&TOWN, &[line(true)].into(), line(true), NOON), Err(Refusal::Unknown));
}

#[test]
fn s3_without_chat_only_lines_and_cards_are_refused() {
    let mut manners = Manners::new(Mode { chat: false, recorded: true });
    for (name, .., deed) in LIMITS {
        let wanted = if ["say", "show"].contains(&name) { Err(Refusal::NotAllowed) } else { Ok(()) };
        assert_eq!(deed(&mut manners, NOON), wanted, "{name}");
    }
}

#[test]
fn a_flood_is_over_forty_frames_a_second_after_a_burst() {
    let first_flooding = |gap_ms: i64| {
        let mut flood = Flood::default();
        (0..10_000).find(|frame| flood.is_flooding(NOON + frame * gap_ms))
    };
    assert_eq!(first_flooding(0), Some(126));
    assert!(first_flooding(24).is_some());
    assert_eq!(first_flooding(25), None);
}
