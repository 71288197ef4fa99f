//! Doors that lead to other maps, and townspeople who go through them.

use super::follower::Follower;
use super::sketch::{ROWS, Sketch, property, winding};
use super::{DAY, MINUTE, utc, zone};
use crate::limits::MAPS_MAX;
use crate::{MapId, Plan, Spot, Town, Zone, bare_files, events, place};
use plaza_protocol::{Inside, LineId, Tile, TownEvent};

const INN: [&str; 3] = ["#T###", ".e.f.", "##S##"];
const CELLAR: [&str; 2] = ["#T#", "g.K"];

/// Makes a door of a sketched map public and, with `to`, leads it there.
fn door(sketch: Sketch, file: &str, name: &str, to: Option<&str>) -> Sketch {
    let text = sketch.text(file);
    let start = text.find(&format!("<object name=\"{name}\"")).unwrap();
    let inner = start + text[start..].find('>').unwrap() + 1..start + text[start..].find("<point/>").unwrap();
    let mut text = text.to_string();
    text.replace_range(inner, &to.map(|to| property("to", to)).unwrap_or_default());
    sketch.with(file, text)
}

fn with_map(sketch: Sketch, file: &str, rows: &[impl AsRef<str>]) -> Sketch {
    sketch.with(file, Sketch::of(rows).text("map.tmx"))
}

/// The plaza's door S leads to the inn, and the inn's door T to its cellar.
fn with_inn(plaza: Sketch) -> Sketch {
    let sketch = with_map(with_map(plaza.in_format_2(), "inn.tmx", &INN), "cellar.tmx", &CELLAR);
    let sketch = door(door(sketch, "map.tmx", "S", Some("inn.tmx")), "inn.tmx", "T", Some("cellar.tmx"));
    door(sketch, "cellar.tmx", "T", None)
}

fn ann(fields: &str, routine: &str) -> Sketch {
    with_inn(Sketch::of(&ROWS).person("ann", fields, &format!("default = \"{routine}\"")))
}

#[test]
fn a_door_joins_two_maps_both_ways() {
    let town = with_inn(Sketch::new()).town();
    let (atlas, view) = (town.atlas(), town.view("en"));
    let in_inn = |x, y| Spot { map: atlas.interior("inn").unwrap(), tile: Tile::new(x, y) };
    let (outside, passage) = (Spot::on_plaza(Tile::new(5, 0)), atlas.passage("S").unwrap());
    assert_eq!(
        [atlas.through(passage, outside), atlas.through(passage, in_inn(2, 2))],
        [Some(in_inn(2, 2)), Some(outside)]
    );
    assert_eq!(atlas.through(passage, in_inn(2, 1)), None);
    assert_eq!(atlas.entrance(atlas.interior("cellar").unwrap()), outside.tile);

    let doors = [&view.doors, &view.maps[0].doors, &view.maps[1].doors].into_iter().flatten();
    let leads: Vec<_> = doors.map(|door| (door.name.as_str(), door.to.as_deref(), door.out)).collect();
    assert_eq!(
        leads,
        [("S", Some("inn"), false), ("S", None, true), ("T", Some("cellar"), false), ("T", Some("inn"), false)]
    );
    assert_eq!(view.maps[0].rows, ["#.###", ".....", "##.##"]);
}

#[test]
fn an_interiors_pictures_are_not_in_the_first_load() {
    let sketch = with_inn(Sketch::new()).edit("inn.tmx", "tiles.png", "boards.png");
    let town = sketch.with("boards.png", super::sketch::png(64, 32)).town();
    assert!(!town.view("en").drawing.images.contains(&"boards.png".into()));
    assert_eq!(town.atlas().drawing(town.atlas().interior("inn").unwrap()).unwrap().images, ["boards.png"]);
    assert!(town.image("boards.png").is_some());
}

#[test]
fn in_format_1_a_door_leads_nowhere_as_before() {
    let sketch = door(Sketch::new(), "map.tmx", "S", Some("inn.tmx"));
    sketch.has_warning(&["\"to\" has no effect in format 1", "format = 2"]);
    let view = sketch.load().unwrap().view("en");
    assert!(view.maps.is_empty() && view.objects[0].properties.contains_key("to"));
}

#[test]
fn each_slip_in_joining_maps_gets_one_fault_and_its_mend() {
    let inn = || ann("home = \"H\"", "0600 a/1200 e/2000 home");
    inn().edit("map.tmx", "inn.tmx", "im.tmx").has_fault(&["\"im.tmx\" is missing"]);
    inn().edit("map.tmx", "inn.tmx", "../inn.tmx").has_fault(&["outside the town's folder"]);
    inn().edit("map.tmx", "inn.tmx", "map.tmx").has_fault(&["leads to its own map"]);
    inn().edit("cellar.tmx", "name=\"T\"", "name=\"U\"").has_fault(&["has no door \"T\" to lead back"]);
    inn()
        .edit("cellar.tmx", "name=\"g\"", "name=\"b\"")
        .has_fault(&["\"b\" is also the name of a place in \"map.tmx\""]);
    door(inn(), "inn.tmx", "S", Some("cellar.tmx")).has_fault(&["leads back to \"map.tmx\""]);
    door(inn(), "inn.tmx", "S", Some("map.tmx")).town();
    let private = "<property name=\"private\" value=\"true\"/><property name=\"to\"";
    inn().edit("map.tmx", "<property name=\"to\"", private).has_fault(&["is private", "open to everybody"]);
    door(with_map(inn(), "cellar.tmx", &["#T##", "..#g"]), "cellar.tmx", "T", None)
        .has_fault(&["cellar.tmx", "\"g\" cannot be reached from the door \"T\""]);
    ann("home = \"H\"", "0600 a/1200 S/2000 home").has_warning(&["is not seen behind it"]);
    ann("kind = \"round\"\nrounds = { r = [\"a\", \"e\"] }", "0600 r/1200 r/2000 r").has_fault(&["on another map"]);
}

#[test]
fn a_town_has_at_most_32_maps() {
    let chain = |maps: usize| {
        let link = |sketch, n: usize| {
            let file = format!("{n}.tmx");
            let sketch = door(
                with_map(sketch, &file, &["S.T#"]),
                &file,
                "T",
                (n + 1 < maps).then(|| format!("{}.tmx", n + 1)).as_deref(),
            );
            let sketch = sketch.edit(&file, "name=\"T\"", &format!("name=\"{}\"", n + 1));
            sketch.edit(&file, "name=\"S\"", &format!("name=\"{n}\""))
        };
        let plaza = door(Sketch::new().in_format_2(), "map.tmx", "S", Some("1.tmx"));
        (1..maps).fold(plaza.edit("map.tmx", "name=\"S\"", "name=\"1\""), link)
    };
    assert_eq!(chain(MAPS_MAX).town().atlas().ids().count(), MAPS_MAX);
    chain(MAPS_MAX + 1).has_fault(&["over 32 maps"]);
}

#[test]
fn a_townsperson_walks_through_each_door_on_the_way() {
    let (town, noon) = (ann("home = \"H\"", "0600 a/1200 g/2000 home").town(), utc("2027-01-13 12:00"));
    let told = events(&town, 1, Zone::UTC, 0, noon, noon + MINUTE);
    let story = told.iter().filter_map(|event| {
        let what = match event {
            TownEvent::Walk { .. } => "walk",
            TownEvent::Indoors { .. } => "in",
            TownEvent::Outdoors { .. } => "out",
            _ => return None,
        };
        Some(format!("{what} {}", event.map().unwrap_or("plaza")))
    });
    assert_eq!(
        story.collect::<Vec<_>>().join(", "),
        "walk plaza, in plaza, out inn, walk inn, in inn, out cellar, walk cellar"
    );

    // The plaza sees her as it sees anybody who is indoors.
    let found = place(&town, 1, Zone::UTC, 0, noon + MINUTE);
    assert_eq!((found.out, found.x, found.y), (false, 5, 0));
    assert_eq!(found.inside, Some(Inside { map: "cellar".into(), out: true, x: 0, y: 1 }));
    let drawn = Plan::at(&town, 1, Zone::UTC, noon + MINUTE).to_string();
    assert!(drawn.contains("In cellar:") && drawn.contains("  1 A..") && drawn.contains("(0, 1) in cellar"), "{drawn}");
}

#[test]
fn t7_a_week_of_going_in_and_out_breaks_no_rule() {
    let town = Sketch::of(&ROWS)
        .person("ann", "home = \"K\"", "default = \"0600 a/0601 g/0602 e/0603 b/2000 home\"")
        .person("bob", "home = \"H\"\nkind = \"wander\"", "default = \"0130 f/0700 c/2000 f/2300 home\"")
        .person("cat", "kind = \"round\"\nrounds = { r = [\"e\", \"g2\"] }", "default = \"0000 d/0900 r/1000 d\"");
    let town = with_inn(town).edit(
        "inn.tmx",
        "</objectgroup>",
        "<object name=\"g2\" type=\"post\" x=\"72\" y=\"24\"/></objectgroup>",
    );
    let from = utc("2027-03-25 00:00");
    assert!(
        Follower { town: &town.town(), seed: 1, zone: zone("Europe/London") }.follow_changes(from, from + 7 * DAY) > 70
    );
}

#[test]
fn t5_only_the_plaza_must_be_empty_at_night() {
    ann("", "0600 a/1200 b/2000 e").town();
    ann("", "0600 e/1200 f/2000 a").has_fault(&["left out at night"]);
}

#[test]
fn the_check_follows_walks_through_doors() {
    let far = winding(24, &[(0, 'T'), (280, 'g')]);
    let sketch = |routine| door(with_map(ann("home = \"H\"", routine), "cellar.tmx", &far), "cellar.tmx", "T", None);
    sketch("0600 a/1200 g/1202 b/2000 home").town();
    sketch("0600 a/1200 g/1201 b/2000 home").has_fault(&["from \"a\" to \"g\" at 1200 takes 2 minutes"]);
    let bob = ann("home = \"H\"", "0600 a/1200 e/2000 home").person(
        "bob",
        "home = \"I\"",
        "default = \"0600 b/1300 e/2000 home\"",
    );
    bob.has_fault(&["two people are on one post at 1300"]);
}

#[test]
fn an_interior_has_its_own_remarks() {
    let remarks = "home = \"H\"\nremarks = { 1501 = \"Fresh air.\", inn = { 1502 = \"Snug.\" } }";
    let town = ann(remarks, "0600 a/1200 e/1400 g/2000 home").town();
    let occasion = "[occasions.inn]\nfrom = \"may 1\"\nto = \"may 2\"";
    ann(remarks, "0600 a/1200 e/2000 home").append("town.toml", occasion).has_fault(&["both an interior and a time"]);
    let said = |time| {
        let told = events(&town, 1, Zone::UTC, 0, utc(time), utc(time) + 2 * MINUTE).into_iter();
        let mut lines: Vec<_> =
            told.filter_map(|it| if let TownEvent::Remark { line, .. } = it { Some(line) } else { None }).collect();
        lines.dedup();
        lines
    };
    assert_eq!(
        ["2027-01-13 11:00", "2027-01-13 13:00", "2027-01-13 15:00"].map(said),
        [1501, 1502, 1501].map(|id| [LineId(id)])
    );
}

#[test]
fn a_private_door_knows_whose_it_is_and_when_they_come_out() {
    let town = ann("home = \"H\"", "0630 a/1200 e/2000 home").town();
    let homes = town.view("en").homes.into_iter().map(|home| (home.x, home.townspeople));
    assert_eq!(homes.collect::<Vec<_>>(), [(1, vec!["ann".to_string()]), (3, vec![])]);
    // London's clocks go forward in this night.
    let (london, evening) = (zone("Europe/London"), utc("2027-03-27 20:00"));
    let morning = Some(utc("2027-03-28 05:30"));
    assert_eq!(place(&town, 1, london, 0, evening + 10 * MINUTE).until, morning);
    let told = events(&town, 1, london, 0, evening, evening + MINUTE).into_iter();
    let untils = told.filter_map(|it| if let TownEvent::Indoors { until, .. } = it { Some(until) } else { None });
    assert_eq!(untils.collect::<Vec<_>>(), [None, morning]);
    assert_eq!(place(&town, 1, london, 0, evening - MINUTE).until, None);
}

#[test]
fn the_bare_town_passes_with_no_warning_and_nobody_in_it() {
    let town = Town::load(&bare_files()).unwrap();
    assert_eq!((town.warnings(), town.townspeople().len()), (&[][..], 0));
    assert_eq!(town.atlas().ids().collect::<Vec<_>>(), [MapId::PLAZA]);
}
