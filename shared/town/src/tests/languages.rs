//! The words for a town's things, and what a translation lacks.

use super::BUILT_IN;
use super::sketch::Sketch;
use plaza_protocol::LabelKind;

const FRENCH: &str = "name = \"Croquis\"\n[labels]\npeople = { ann = \"Anne\" }\ncards = { Old = \"Ancienne\" }\n";

#[test]
fn each_name_comes_from_the_closest_language_that_has_it_and_ids_stay() {
    let english = "[labels.cards]\nold = \"Well loved\"\nshiny = \"Sparkly\"\n";
    let sketch = Sketch::new().append("town.toml", english).with("lang/fr.toml", FRENCH);
    let town = sketch.with("lang/fr-CA.toml", "labels.dyes.red = \"Rouge\"").town();
    let told = |lang| {
        let view = town.view(lang);
        let labels = view.labels.values().flat_map(|labels| labels.values().map(String::as_str));
        assert_eq!((view.townspeople[0].id.as_str(), view.cards[0].as_str()), ("ann", "old"));
        [&view.lang, &view.name, &view.townspeople[0].handle]
            .map(String::as_str)
            .into_iter()
            .chain(labels)
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(told("de"), "en, Sketch, ann, Well loved, Sparkly");
    assert_eq!(told("fr-BE"), "fr, Croquis, Anne, Anne, Ancienne, Sparkly");
    assert_eq!(told("fr-CA"), "fr-CA, Croquis, Anne, Anne, Ancienne, Sparkly, Rouge");
    assert_eq!(town.view("fr").labels[&LabelKind::Cards]["old"], "Ancienne");
}

#[test]
fn each_slip_in_a_label_gets_one_fault_and_its_mend() {
    let french = |old, new| Sketch::new().with("lang/fr.toml", FRENCH.replace(old, new));
    french("Old =", "olde =").has_fault(&["lang/fr.toml:4", "no \"olde\" among its cards", "did you mean \"old\""]);
    french("cards =", "card =").has_fault(&["did you mean \"cards\""]);
    french("Old =", "old = \"Vieille\", Old =").has_fault(&["given twice"]);
    french("Ancienne", "").has_fault(&["cannot be a name"]);
    french("Croquis", "Cro\\nquis").has_fault(&["cannot be a name"]);
}

#[test]
fn what_a_language_lacks_is_listed_table_by_table() {
    let town = Sketch::new().with("lang/fr.toml", format!("{FRENCH}[lines]\n101 = \"Salut !\"")).town();
    let lacks = |lang| {
        town.untranslated(lang)
            .into_iter()
            .map(|fault| format!("{}: {}", fault.file, fault.problem))
            .collect::<Vec<_>>()
    };
    let wanted = [
        "[lines] lacks 102, 1001, 1101, 1201, 1301, 1401",
        "[branches] lacks Hellos",
        "[notices] lacks all_is_well, ask_for_help, be_kind, closing_soon, short_break",
        "[labels.cards] lacks shiny",
        "[labels.emotes] lacks wave",
        "[labels.reasons] lacks pestering",
        "[labels.slots] lacks body, hat",
        "[labels.pieces] lacks body, cap",
        "[labels.dyes] lacks red, blue",
        "[labels.places] lacks S",
    ];
    assert_eq!(lacks("FR-ca"), wanted.map(|problem| format!("lang/fr.toml: {problem}")));
    assert_eq!((lacks("de").len(), lacks("de")[0].as_str()), (12, "lang/de.toml: the town's name is missing"));
    assert!(lacks("en").is_empty() && lacks("en-GB").is_empty());
}

#[test]
fn the_built_in_town_is_whole_in_each_of_its_languages() {
    assert_eq!(BUILT_IN.languages().collect::<Vec<_>>(), ["en", "ar", "es", "fr", "ja"]);
    BUILT_IN.languages().for_each(|lang| assert_eq!(BUILT_IN.untranslated(lang), []));
}
