//! Text files as people really type and save them give the same town.

use super::sketch::{ROWS, Sketch};
use super::{DAY, utc};
use crate::{Zone, outlook};
use plaza_protocol::TownView;

const ROUTINES: &str = r#"default = "0600 a down/1230 b/2000 home"
fri = "0600 c/1300 d left/2000 home"
morning = "0600 b/0700 c/0800 d""#;

fn plain() -> Sketch {
    Sketch::of(&ROWS).person("ann", "home = \"H\"\nkind = \"wander\"\nwants = \"old\"", ROUTINES)
}

#[track_caller]
fn assert_same_town(typed: &Sketch) {
    let [plain, typed] = [&plain(), typed].map(|sketch| {
        let (town, thursday) = (sketch.town(), utc("2027-01-14 00:00"));
        (
            TownView { version: String::new(), ..town.view("en") },
            outlook(&town, 1, Zone::UTC, thursday, thursday + 2 * DAY),
        )
    });
    assert!(plain == typed);
}

#[test]
fn marks_line_ends_and_utf_16_change_nothing_not_even_the_version() {
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savings {
        let resave = |sketch: Sketch, path| sketch.with(path, save(plain().text(path)));
        let saved = ["town.toml", "figures.toml", "map.tmx"].into_iter().fold(plain(), resave);
        assert_eq!(saved.town().version(), plain().town().version());
    }
}

#[test]
fn keys_times_and_names_may_be_spelt_loosely() {
    let routines = r#"Default = " 6:00  A  Down / 12:30 b / 8pm HOME / "
        FRIDAY = """
            600 c
            13.00 d facing left
            20h00 Home
        """
        Morning = '0600 b/700 c/8am d'"#;
    let sketch = Sketch::of(&ROWS).person("ann", "Home = \"h\"\nKIND = \"Wander\"\nwants = \" Old \"", routines);
    let sketch =
        sketch.edit("town.toml", "report_reasons", "Report-Reasons").edit("town.toml", "[handles]", "[Handles]");
    assert_same_town(&sketch.edit("town.toml", "format = 1", "format = \"1\"").edit("figures.toml", "#ff0000", "#F00"));
}

#[test]
fn a_townsperson_wears_the_sprite_of_their_id_in_any_letter_case() {
    let town =
        plain().edit("town.toml", "id = \"ann\"\nfigure = \"body\"", "id = \"Body\"\nname = \"Zoe\u{301}\"").town();
    assert_eq!((town.townspeople()[0].figure.as_str(), town.townspeople()[0].handle.as_str()), ("body", "Zoé"));
}

#[test]
fn a_place_may_have_spaces_and_accents_composed_or_not() {
    let sketch = plain().edit("map.tmx", "name=\"a\"", "name=\"Cafe\u{301} Terrace\"").edit(
        "map.tmx",
        "name=\"c\"",
        "name=\"噴水\"",
    );
    let sketch = sketch.edit("town.toml", "0600 a down", "0600 CAFÉ_terrace down");
    assert_same_town(&sketch.edit("town.toml", "0600 c", "0600 噴水").edit("town.toml", "0700 c", "0700\u{3000}噴水"));
}

#[test]
fn names_and_lines_may_be_in_any_script() {
    let lines =
        ["こんにちは、一緒に歩こう！", "مرحباً يا صديقي\u{200f}", "नमस्ते दोस्त!", "Ça va très bien\u{a0}! 👩\u{200d}🌾"];
    for text in lines {
        let sketch = plain().edit("town.toml", "Hello there!", text).edit(
            "town.toml",
            "id = \"ann\"",
            "id = \"zoë\"\nname = \"Зоя\"",
        );
        let town = sketch.edit("town.toml", "book.Hellos", "book.\"Grüße\"").town();
        assert_eq!((town.lines("en")[0].text.as_str(), town.lines("en")[0].branch.as_deref()), (text, Some("Grüße")));
        assert_eq!((town.townspeople()[0].id.as_str(), town.townspeople()[0].handle.as_str()), ("zoë", "Зоя"));
    }
}
