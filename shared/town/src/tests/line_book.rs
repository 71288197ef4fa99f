//! Lines, translations, figures and handles.

use super::BUILT_IN;
use super::sketch::Sketch;
use plaza_protocol::{LineId, Unlock};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn l1_the_book_has_six_branches_of_eight_to_twelve_open_lines() {
    let (lines, mut open) = (BUILT_IN.lines("en"), BTreeMap::<&str, usize>::new());
    for line in lines.iter().filter(|line| line.unlock.is_none()) {
        line.branch.iter().for_each(|branch| *open.entry(branch).or_default() += 1);
    }
    assert!(open.keys().eq(&["Answers", "Cheers", "Collecting", "Goodbyes", "Hellos", "Trading"]));
    assert!(open.values().all(|count| (8..=12).contains(count)), "{open:?}");
    assert!((20..=30).contains(&lines.iter().filter(|line| line.unlock.is_some()).count()));
    assert!(lines.iter().all(|line| BUILT_IN.can_say(line.id) == line.branch.is_some()));
    assert!(!BUILT_IN.can_say(LineId(0)));
}

#[test]
fn l2_every_line_is_a_whole_sentence_without_a_digit_or_a_blank() {
    for text in BUILT_IN.lines("en").iter().map(|line| &line.text) {
        assert!(text.chars().all(|c| c.is_ascii_alphabetic() || " ,.!?'-".contains(c)), "{text}");
        assert!(text.starts_with(char::is_uppercase) && text.ends_with(['.', '!', '?']), "{text}");
    }
}

#[test]
fn l2_no_town_can_have_a_digit_or_a_blank_in_any_language() {
    for text in ["Meet me at 5.", "Meet me at ٥.", "Room ５", "I want ___.", "Hi, {name}!", "Hi, %s!", "<b>Hi</b>"] {
        let told = if text.contains(char::is_numeric) { "has a digit" } else { "has a blank" };
        Sketch::new().edit("town.toml", "Good day!", text).has_fault(&["town.toml:12", told]);
        Sketch::new().edit("town.toml", "Fine weather.", text).has_fault(&[told]);
        Sketch::new().with("lang/fr.toml", format!("[lines]\n101 = \"{text}\"")).has_fault(&["lang/fr.toml:2", told]);
    }
}

#[test]
fn each_townsperson_has_lines_of_their_own_and_a_ladder_that_unlocks_some() {
    let lines = BUILT_IN.lines("en");
    assert_eq!(lines.iter().map(|line| &line.text).collect::<BTreeSet<_>>().len(), lines.len());
    for person in BUILT_IN.townspeople() {
        let own = &person.lines;
        assert!(own.ladder.len() >= 4 && own.greetings.len() >= 2 && own.ordinary.len() >= 2, "{}", person.id);
        let is_theirs =
            |unlock: &Unlock| matches!(unlock, Unlock::Ladder { townsperson, .. } if *townsperson == person.id);
        assert!(lines.iter().filter_map(|line| line.unlock.as_ref()).any(is_theirs), "{}", person.id);
        assert!(person.wants == "any" || BUILT_IN.has_card(&person.wants));
    }
}

#[test]
fn a_townsperson_likes_the_card_that_they_want() {
    let answers = |who, card| (0..12).filter_map(|pick| BUILT_IN.answer(who, card, pick)).collect::<BTreeSet<_>>();
    let (moss, comet) = (&BUILT_IN.townspeople()[0].lines, &BUILT_IN.townspeople()[2].lines);
    assert!(answers("moss", "vintage").iter().eq(&moss.liked) && answers("moss", "holo").iter().eq(&moss.other));
    assert!(answers("comet", "common").iter().eq(&comet.liked));
    assert_eq!(BUILT_IN.answer("nobody", "holo", 0), None);
}

#[test]
fn a_translation_falls_back_line_by_line() {
    let town = Sketch::new()
        .with("lang/pt.toml", "[branches]\nhellos = \"Olás\"\n[lines]\n101 = \"Olá!\"\n102 = \"Bom dia!\"")
        .with("lang/pt_BR.toml", "[lines]\n101 = \"Oi!\"")
        .town();
    let served = ["pt-br", "pt_BR", "PT-pt", "pt-BR-x-rio", "de", "", "-", "en-GB"].map(|it| town.language(Some(it)));
    assert_eq!(served, ["pt-BR", "pt-BR", "pt", "pt-BR", "en", "en", "en", "en"]);
    let texts = |lang| town.lines(lang).into_iter().take(3).map(|line| line.text).collect::<Vec<_>>();
    assert_eq!(texts("pt-BR"), ["Oi!", "Bom dia!", "Welcome!"]);
    assert_eq!(texts(town.language(None)), ["Hello there!", "Good day!", "Welcome!"]);
    assert_eq!(town.view("pt-BR").lines[0].branch.as_deref(), Some("Olás"));
}

#[test]
fn the_book_and_ladders_keep_the_order_in_which_they_were_written() {
    let sketch =
        Sketch::new().edit("town.toml", "101 =", "900 =").edit("town.toml", "{ 1201", "{ 1299 = \"First.\", 1201");
    let town = sketch.town();
    assert_eq!(town.lines("en")[..2].iter().map(|line| line.id.0).collect::<Vec<_>>(), [900, 102]);
    assert_eq!(town.townspeople()[0].lines.ladder, [LineId(1299), LineId(1201)]);
}

#[test]
fn a_figure_is_the_towns_own_words_in_one_order() {
    let town = Sketch::new().town();
    assert_eq!(town.figure("cap+body.blue").as_deref(), Some("body.blue+cap"));
    assert_eq!(town.figure(town.default_figure()).as_deref(), Some("body.red"));
    for bad in ["", "cap", "body", "body.green", "body.red+", "body.red+cap.red", "body.red+body.blue", "body.red.hi"] {
        assert_eq!(town.figure(bad), None, "{bad}");
    }
}

#[test]
fn handles_use_every_pair_of_words() {
    let words = BUILT_IN.view("en").handle_words;
    let hashes = (0..64).flat_map(|high| (0..64).map(move |low| high << 32 | low));
    let handles: BTreeSet<_> = hashes.map(|hash| BUILT_IN.handle(hash)).collect();
    assert_eq!(handles.len(), words.first.len() * words.second.len());
    assert!(handles.contains("Amber Otter") && handles.contains(&BUILT_IN.handle(u64::MAX)));
}
