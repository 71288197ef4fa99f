//! Each mistake gets one message, with its place and its mend.

use super::sketch::{ROWS, Sketch, png, property, winding};

fn ann(routines: &str) -> Sketch {
    Sketch::of(&ROWS).person("ann", "home = \"H\"", routines)
}

fn toml(old: &str, new: &str) -> Sketch {
    Sketch::new().edit("town.toml", old, new)
}

fn map(old: &str, new: &str) -> Sketch {
    Sketch::new().edit("map.tmx", old, new)
}

const USUAL: &str = "default = \"0600 a/1230 b/2000 home\"";

#[test]
fn one_run_lists_every_fault_in_order() {
    let sketch = (ann("default = \"0600 a/1230 b/2100 home\"").without("tiles.png"))
        .person("bob", "home = \"I\"\nwants = \"shinny\"", "default = \"0600 b/1300 d/2000 home\"")
        .person("cy", "home = \"I\"", "default = \"0600 nowhere/2000 home\"")
        .edit("town.toml", "Good day!", "Good day 2 you!")
        .edit("town.toml", "emotes = [\"wave\"]", "emotes = wave")
        .edit("figures.toml", "#0000ff", "navy")
        .edit("map.tmx", r#"name="c" type="post" x="24" y="72""#, r#"name="c" type="post" x="8" y="8""#);
    let report = sketch.load().unwrap_err();
    let starts = [
        "town.toml:5: \"emotes = wave\" is not TOML",
        "town.toml:12: the line \"Good day 2 you!\" has a digit",
        "town.toml:23: ann is left out at night",
        "town.toml:23, tile (8, 2): two people are on one post at 1230",
        "town.toml:28: the town has no card \"shinny\"",
        "town.toml:46: this routine has 2 points",
        "town.toml:46: the map has no post or door \"nowhere\"",
        "figures.toml:5: \"navy\" is not a colour",
        "map.tmx:2: the file \"tiles.png\" is missing",
        "map.tmx:12, tile (0, 0): the post \"c\" is on a blocked tile",
    ];
    assert_eq!(report.faults.len(), starts.len(), "{report}");
    assert!(report.faults.iter().zip(starts).all(|(fault, start)| fault.to_string().starts_with(start)), "{report}");
    assert!(report.to_string().ends_with("Found 10 faults."));
}

#[test]
fn places_must_be_open_reachable_and_named_once() {
    let b = r#"name="b" type="post" x="136" y="40""#;
    map(b, r#"name="b" type="post" x="72" y="56""#)
        .has_fault(&["map.tmx:11, tile (4, 3)", "\"b\" is on a blocked tile"]);
    map(b, r#"name="b" type="post" x="-8" y="56""#).has_fault(&["tile (-1, 3)", "outside the map"]);
    Sketch::of(&["@.#.", "..#S"]).has_fault(&["tile (3, 1)", "the door \"S\" cannot be reached"]);
    Sketch::of(&["@#", "#S"]).has_fault(&["cannot be reached", "corners"]);
    Sketch::of(&["..", "S."]).has_fault(&["no arrival tile", "Class"]);
    Sketch::of(&["@@"]).has_fault(&["tile (1, 0)", "second arrival"]);
    Sketch::of(&["@aa"]).has_fault(&["tile (2, 0)", "same name as the place at (1, 0)"]);
    map("name=\"c\"", "").has_fault(&["this post has no name"]);
    map(r#"x="88" y="8""#, r#"x="88" y="40""#).has_fault(&["is on the arrival tile"]);
}

#[test]
fn a_map_must_be_whole_and_of_squares() {
    map("orthogonal", "isometric").has_fault(&["map.tmx:1", "\"isometric\"", "Orthogonal"]);
    Sketch::of(&["@"]).edit("map.tmx", "tileheight=\"16\"", "tileheight=\"20\"").has_fault(&["16 by 20", "square"]);
    map(">2,1,2,", ">2,1,").has_fault(&["map.tmx:4", "\"ground\" has only 59 of its 60 tiles"]);
    map(">2,1,2,", ">2,one,2,").has_fault(&["\"one\""]);
    map(">2,1,2,", ">9,1,2,").has_fault(&["tile (0, 0)", "no picture for its tile 8"]);
    map("</objectgroup>", "").has_fault(&["map.tmx:", "cannot be read"]);
    map("x=\"24\" y=\"72\"", "x=\"24\" y=\"7,2\"").has_fault(&["y is \"7,2\""]);
    map("<layer name=\"ground\">", &format!("<layer>{}", property("plane", "abvoe")))
        .has_fault(&["did you mean \"above\""]);
    Sketch::new().layers(r#"<tileset firstgid="2" source="gone.tsx"/>"#).has_fault(&["\"gone.tsx\" is missing"]);
    Sketch::new().with("map.tmx", "{\n\"type\": \"map\",\n\"width\": }").has_fault(&["map.tmx:3", "cannot be read"]);
    Sketch::new().with("map.tmx", "<tileset/>").has_fault(&["not a Tiled map"]);
}

#[test]
fn images_must_be_there_and_be_images() {
    Sketch::new()
        .without("tiles.png")
        .with("Tiles.PNG", png(64, 32))
        .has_fault(&["map.tmx:2", "did you mean \"Tiles.PNG\""]);
    Sketch::new().with("tiles.png", "<svg onload='alert()'/>").has_fault(&["tiles.png: this is not a PNG"]);
    Sketch::new().with("tiles.png", &png(64, 32)[..30]).has_fault(&["cut short"]);
    Sketch::new().with("tiles.png", "version https://git-lfs.github.com/spec/v1").has_fault(&["git lfs pull"]);
    Sketch::new().with("tiles.png", png(80, 32)).has_fault(&["saved with 4 columns, and its image has 5"]);
    map("tiles.png", "../tiles.png").has_fault(&["outside the town's folder"]);
    map("tiles.png", "C:\\art\\tiles.png").has_fault(&["outside the town's folder"]);
}

#[test]
fn figures_need_their_sprites_and_dyes() {
    toml("figure = \"body\"", "").has_fault(&["the sprite \"ann\" has no frames", "sprites/ann_toward_idle0.png"]);
    toml("figure = \"body\"", "figure = \"body.bleu\"").has_fault(&["did you mean \"blue\""]);
    Sketch::new().edit("figures.toml", "body.red", "cap").has_fault(&["figures.toml:1", "the slot \"body\" is empty"]);
    Sketch::new().edit("figures.toml", "[\"cap\"]", "[\"body\"]").has_fault(&["in two slots"]);
    Sketch::new().edit("figures.toml", "true", "true\n[sizes.cap]\nfoot = 22").has_fault(&["from 0 to 1"]);
    Sketch::new().without("figures.toml").has_fault(&["\"figures.toml\" is missing"]);
    let sheet = |frame: &str| {
        let json = format!("{{\"frames\": {{\n\"cap_right_walk0\": {{\"frame\": {{\"x\": 0, \"y\": 0, {frame}}}}}}}");
        Sketch::new().with("sprites/s.png", png(8, 8)).with("sprites/s.json", json)
    };
    sheet("\"w\": 9, \"h\": 8}").has_fault(&["sprites/s.json:2", "within its sheet of 8 by 8"]);
    sheet("\"w\": 8, \"h\": 8}, \"trimmed\": true").has_fault(&["trimmed"]);
}

#[test]
fn a_routine_names_what_it_cannot_read() {
    ann("default = \"0600 a/2000 home\"").has_fault(&["town.toml:23", "2 points", "3 to 7"]);
    ann("default = \"0600 a/1230 b dwon/2000 home\"").has_fault(&["did you mean \"down\""]);
    ann("default = \"0600 a/1230 b/2000 hoem\"").has_fault(&["did you mean \"home\""]);
    ann("fri = \"0600 a/1230 b/2000 home\"").has_fault(&["no default routine"]);
    ann("defualt = \"0600 a/1230 b/2000 home\"").has_fault(&["did you mean \"default\""]);
    let second =
        |key: &str| ann(&format!("{USUAL}\nfri = \"0600 c/1230 b/2000 home\"\n{key} = \"0600 d/1230 b/2000 home\""));
    second("Friday").has_fault(&["town.toml:25", "two routines for fri"]);
    second("\"01/02\"").has_fault(&["town.toml:25", "\"jan 2\" or \"feb 1\""]);
    second("dec 25").has_fault(&["town.toml:25", "between quotes: \"dec 25\""]);
    second("01/02").has_fault(&["town.toml:25", "between quotes: \"01/02\""]);
    ann(&format!("{USUAL}\nfri = \"0600 a/1230 b/0100 home\"")).has_fault(&["fri ends at midnight"]);
    Sketch::of(&ROWS).person("ann", "", USUAL).has_fault(&["has no home"]);
    Sketch::of(&ROWS).person("ann", "home = \"a\"", USUAL).has_fault(&["the map has no door \"a\""]);
    let two_ways = ann("default = \"0600 a left/1230 b/2000 home\"").edit("map.tmx", "name=\"c\"", "name=\"a_left\"");
    two_ways.has_fault(&["\"a_left\" for the one, or \"a facing left\""]);
}

#[test]
fn nobody_is_left_out_at_night_unless_that_is_meant() {
    ann("default = \"0600 a/1230 b/2001 home\"").has_fault(&["ann is left out at night, at \"b\" at 2000"]);
    ann("default = \"0559 a/1230 b/2000 home\"").has_fault(&["at \"a\" at 0559"]);
    ann(&format!("{USUAL}\n\"feb 29\" = \"0600 a/1230 b/1900 c\"")).has_fault(&["town.toml:24", "at \"c\" at 2000"]);
    ann("default = \"0600 a/1230 b/1900 c\"\nnight = \"2000 home/2200 S/0100 home\"").town();
    Sketch::of(&ROWS).person("ann", "out_at_night = true", "default = \"0600 a/1230 b/1900 c\"").town();
}

#[test]
fn two_people_never_hold_one_post() {
    let with_bob =
        |fields: &str, routines: &str| ann(USUAL).person("bob", &format!("home = \"I\"\n{fields}"), routines);
    with_bob("", "default = \"0600 b/1230 a/2000 home\"").town();
    with_bob("", "default = \"0600 b/1231 a/2000 home\"").has_fault(&[
        "tile (8, 2)",
        "at 1230",
        "ann at \"b\"",
        "bob at \"b\"",
    ]);
    let on_a_leap_friday =
        with_bob("", "default = \"0600 d/1230 a/2000 home\"\n\"feb 29\" = \"0600 c/1230 d/2000 home\"");
    let on_a_leap_friday =
        on_a_leap_friday.edit("town.toml", USUAL, &format!("{USUAL}\nfri = \"0600 c/0700 b/2000 home\""));
    on_a_leap_friday.has_fault(&["(feb 29, line", "(fri, line"]);
    let walker = "kind = \"round\"\nrounds = { beat = [\"c\", \"d\", \"b\"] }";
    with_bob(walker, "default = \"0600 beat/1300 c/2000 home\"").has_fault(&["bob at \"beat\"", "at 1230"]);
}

#[test]
fn a_walk_must_fit_its_time() {
    let far = |steps: usize, fields: &str, routines: &str| {
        let rows = winding(128, &[(0, '@'), (1, 'H'), (2, 'a'), (2 + steps, 'b')]);
        Sketch::of(&rows).person("ann", &format!("home = \"H\"\n{fields}"), routines)
    };
    far(600, "", "default = \"0600 a/1200 b/1202 a/2000 home\"")
        .has_fault(&["\"a\" to \"b\" at 1200 takes 3 minutes", "before 1202"]);
    let into_evening = "default = \"0600 a/1659 b/2000 home\"\nevening = \"1700 a/1800 a up/1900 a down\"";
    far(600, "", into_evening).has_fault(&["at 1659", "before the routine for evening takes over"]);
    let over_midnight = "default = \"0600 a/1200 a up/2359 b\"\nfri = \"0000 a/1200 a up/2000 a down\"";
    let report = far(600, "out_at_night = true", over_midnight).load().unwrap_err().to_string();
    assert!(report.contains("at 2359 takes 3 minutes, and does not fit before 0000"), "{report}");
    far(3_000, "", USUAL).has_fault(&["14 minutes apart"]);
    let (walker, beat) =
        ("kind = \"round\"\nrounds = { beat = [\"a\", \"b\"] }", "default = \"0600 beat/1200 a/1300 beat\"");
    far(300, walker, beat).has_fault(&["the leg from \"a\" to \"b\" does not fit in a minute"]);
    far(130, walker, beat).has_warning(&["pauses will be over 8 s"]);
}

#[test]
fn line_ids_are_single_and_unlocks_can_be_reached() {
    toml("102 =", "101 =").has_fault(&["town.toml:12", "the line id 101 is used twice"]);
    toml("102 =", "1101 =").has_fault(&["town.toml:12", "1101 is used twice, here and on line 18"]);
    toml("102 =", "day =").has_fault(&["\"day\" is not a line's id"]);
    let locked = |how: &str| toml("\"Good day!\"", &format!("{{ text = \"Good day!\", {how} }}"));
    locked("townsperson = \"Ann\", step = 1").town();
    locked("townsperson = \"anne\", step = 1").has_fault(&["did you mean \"ann\""]);
    locked("townsperson = \"ann\", step = 2").has_fault(&["ladder has no step 2"]);
    locked("step = 1").has_fault(&["what unlocks it"]);
    let thirteen: String = (1..=12).map(|id| format!("{id} = \"Hi!\"\n")).collect();
    toml("102 = \"Good day!\"\n", &thirteen).has_fault(&["13 lines", "two taps"]);
    Sketch::new().with("lang/fr.toml", "[lines]\n7 = \"Salut !\"").has_fault(&["lang/fr.toml:2", "no line 7"]);
    Sketch::new().with("lang/fr.toml", "[branches]\nHelos = \"Saluts\"").has_fault(&["did you mean \"Hellos\""]);
    Sketch::new().with("lang/French.toml", "").has_fault(&["not a language tag"]);
}

#[test]
fn toml_slips_get_a_mend_in_plain_words() {
    toml("name =", "nmae =").has_fault(&["town.toml:2", "did you mean \"name\""]);
    toml("name = \"Sketch\"", "name = \"Sketch\"\nName = \"Other\"").has_fault(&["town.toml:3", "given twice"]);
    toml("\"Sketch\"", "“Sketch”").has_fault(&["town.toml:2", "straight quotes"]);
    toml("\"Sketch\"", "\"Sketch").has_fault(&["town.toml:2"]);
    toml("[\"wave\"]", "\"wave\"").has_fault(&["must be a list"]);
    toml("[\"wave\"]", "[]").has_fault(&["is empty"]);
    toml("[[people]]", "[people]").has_fault(&["write [[people]]"]);
    toml("home =", "out_at_night = True\nhome =").has_fault(&["write true"]);
    toml("format = 1", "format = 3\nweather = \"rain\"").has_fault(&["format 3", "newer release"]);
    toml("\"Otter\"", "\"Otter7\"").has_fault(&["has a digit"]);
    toml("\"Sketch\"", "\"Sk\\u001b[2Jetch\"").has_fault(&["\"Sk\\u{1b}[2Jetch\" cannot be a name"]);
    Sketch::new().person("Ann", "home = \"I\"", "default = \"0600 c/1230 d/2000 home\"").has_fault(&["have the id"]);
    let latin_1 = [Sketch::new().text("town.toml").as_bytes(), b"# caf\xe9"].concat();
    Sketch::new().with("town.toml", latin_1).has_fault(&["town.toml:24", "UTF-8"]);
}

#[test]
fn a_syntax_error_is_not_buried_under_its_consequences() {
    let translated = |old, new| toml(old, new).with("lang/fr.toml", "[lines]\n102 = \"Bonjour !\"\n1001 = \"Salut !\"");
    translated("\"shiny\"]", "\"shiny\"").has_fault(&["town.toml:5", "just above", "closing bracket"]);
    translated("[[people]]", "[[people]").has_fault(&["town.toml:13", "heading"]);
    translated("[people.routines]", "[people.routines").has_fault(&["town.toml:22"]);
    translated("102 =", "102:").has_fault(&["town.toml:12", "key = "]);
    translated("Good day!", "Say \"hi\"!").has_fault(&["town.toml:12", "a quote within"]);
    translated("[book.Hellos]", "The lines:\n[book.Hellos]").has_fault(&["town.toml:10", "comment"]);
    let unannounced = Sketch::new().person("bob", "", USUAL).edit("town.toml", "[[people]]\nid = \"bob", "id = \"bob");
    unannounced.has_fault(&["\"routines\" is given twice", "[[people]]"]);
}

#[test]
fn nothing_is_ignored_in_silence() {
    let objects = |layer: &str, xml: &str| Sketch::new().layers(&format!("<objectgroup {layer}>{xml}</objectgroup>"));
    objects("", r#"<object name="well" type="psot"/>"#).has_warning(&["did you mean \"post\""]);
    objects("", r#"<object name="well"><point/></object>"#).has_warning(&["has no class"]);
    objects("", r#"<object><text>Shop</text></object>"#).has_warning(&["text objects are not drawn"]);
    objects("name=\"collision\"", r#"<object><polygon points="0,0 9,9 0,9"/></object>"#)
        .has_warning(&["only rectangles"]);
    objects("name=\"colision\"", "").has_warning(&["not a collision layer"]);
    objects("parallaxx=\"0.5\"", "").has_warning(&["without its parallax"]);
    map("collides", "colides").has_warning(&["did you mean \"collides\""]);
    Sketch::new().with("sprites/cap_left_wlak0.png", png(1, 1)).has_warning(&["did you mean \"walk\""]);
    Sketch::new().with("sprites/cap.aseprite", "").has_warning(&["not read"]);
    Sketch::new().with("langs/fr.toml", "").has_warning(&["did you mean \"lang\""]);
    ann(&format!("{USUAL}\nevening = \"1700 c/1800 d/2100 a\"")).has_warning(&["the point at 2100 never comes"]);
    ann(&format!("{USUAL}\nevening = \"1730 c/1800 d/1900 a\""))
        .has_warning(&["begins with its last place, \"a\"", "1700"]);
    ann("default = \"0600 a/1230 b/2000 home down\"").has_warning(&["facing", "no effect"]);
}
