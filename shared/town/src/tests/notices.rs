//! Notices, and their translations.

use super::sketch::Sketch;
use plaza_protocol::LineId;

fn with_notices(notices: &str) -> Sketch {
    Sketch::new().edit("town.toml", "[handles]", &format!("[notices]\n{notices}\n[handles]"))
}

#[test]
fn every_town_has_the_built_in_notices() {
    let town = Sketch::new().town();
    let names: Vec<_> = town.notices().collect();
    assert_eq!(names, ["all_is_well", "ask_for_help", "be_kind", "closing_soon", "short_break"]);
    assert!(town.notice("closing_soon", "fr").unwrap().contains("closing soon"));
    assert_eq!(town.notice("Free sweets!", "en"), None);
}

#[test]
fn a_town_adds_rewords_and_translates_notices() {
    let town = with_notices("Swap-Meet = \"The swap begins!\"\nbe_kind = \"Play nicely.\"")
        .with("lang/fr.toml", "[notices]\nclosing_soon = \"On ferme.\"\n[lines]\n101 = \"Salut !\"")
        .town();
    assert_eq!(town.notice("swap_meet", "fr"), Some("The swap begins!"));
    assert_eq!(town.notice("be_kind", "en"), Some("Play nicely."));
    assert_eq!(town.notice("closing_soon", "fr-CA"), Some("On ferme."));
    assert_eq!([101, 102, 7].map(|id| town.line_text(LineId(id), "fr")), [Some("Salut !"), Some("Good day!"), None]);
}

#[test]
fn a_notice_is_a_whole_sentence_with_one_name() {
    with_notices("late = \"We close in {minutes}.\"").has_fault(&["a blank to fill"]);
    with_notices("a_b = \"One.\"\nA-B = \"Two.\"").has_fault(&["given twice"]);
    Sketch::new().with("lang/fr.toml", "[notices]\nclosing_son = \"On ferme.\"").has_fault(&["mean \"closing_soon\""]);
}
