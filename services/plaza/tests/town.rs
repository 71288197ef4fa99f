//! `plaza town`, as a designer runs it.

use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const GUIDE: &str = include_str!("../../../docs/towns.md");
const HARBOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/harbour");

/// A scratch folder in which commands run. It starts with `my town` in it.
struct Desk(TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.run(&["town", "init", "my town"]).succeeded();
        desk
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with(arguments, &[])
    }

    fn run_with(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plaza"));
        command.args(arguments).current_dir(&self.0).env_clear().envs(variables.iter().copied());
        command.env("XDG_STATE_HOME", self.0.path());
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), out, err }
    }

    fn check(&self) -> Ran {
        self.run(&["town", "check", "my town"])
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("my town").join(file)
    }

    fn append(&self, file: &str, text: &str) {
        fs::write(self.path(file), fs::read_to_string(self.path(file)).unwrap() + text).unwrap();
    }

    #[track_caller]
    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        fs::write(self.path(file), text.replacen(old, new, 1)).unwrap();
    }
}

impl Ran {
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    fn failed(self) -> String {
        assert_eq!((self.code, self.out.as_str()), (Some(1), ""), "{}", self.err);
        self.err
    }

    fn json(self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

#[test]
fn the_written_town_is_the_built_in_one() {
    let desk = Desk::new();
    let checked = desk.check();
    assert_eq!(checked.err, "");
    assert!(checked.succeeded().starts_with("Lantern Square has no faults."));
    let at_noon = ["town", "where", "--at", "2027-01-13T12:00:00Z", "--json"];
    let built_in = desk.run(&at_noon).json();
    assert_eq!(desk.run_with(&at_noon, &[("PLAZA_TOWN", "my town")]).json(), built_in);
    let report = desk.run(&["town", "check", "my town", "--json"]).json();
    assert_eq!(report, json!({ "version": built_in["town"], "faults": [], "warnings": [] }));
}

#[test]
fn the_bare_town_has_nothing_to_mend() {
    let desk = Desk(tempfile::tempdir().unwrap());
    desk.run(&["town", "init", "--bare", "my town"]).succeeded();
    let checked = desk.check();
    assert!(checked.err.is_empty() && checked.succeeded().contains("Townspeople: 0.") && desk.path("map.tmx").exists());
}

#[test]
fn init_never_overwrites() {
    let desk = Desk::new();
    fs::write(desk.path("town.toml"), "mine").unwrap();
    fs::remove_file(desk.path("figures.toml")).unwrap();
    assert!(desk.run(&["town", "init", "my town"]).failed().contains("nothing was written"));
    assert_eq!(fs::read_to_string(desk.path("town.toml")).unwrap(), "mine");
    assert!(!desk.path("figures.toml").exists());
    assert!(desk.run(&["town", "init", "my town/town.toml"]).failed().contains("cannot write"));
}

#[test]
fn check_and_serve_refuse_a_faulty_town_with_one_report() {
    let desk = Desk::new();
    desk.edit("town.toml", "Hello there!", "Hello 2 you!");
    fs::remove_file(desk.path("tiles.png")).unwrap();
    let report = desk.check().failed();
    assert!(report.contains("has a digit") && report.contains("\"tiles.png\" is missing"), "{report}");
    assert!(report.ends_with("Found 2 faults.\n"), "{report}");
    let serve = ["serve", "--town", "my town", "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"];
    assert!(desk.run(&serve).failed().contains(&report));

    let as_json = desk.run_with(&["town", "check", "my town"], &[("PLAZA_JSON", "1")]);
    assert_eq!(as_json.code, Some(1));
    let faults = &as_json.json()["faults"];
    assert_eq!([&faults[0]["file"], &faults[1]["file"]], ["town.toml", "tiles.tsx"]);
    assert!(faults[0]["line"].is_u64() && faults[0]["mend"].is_string());
}

#[test]
fn a_required_language_must_be_whole() {
    let desk = Desk::new();
    let check = |tags| desk.run(&["town", "check", "my town", "--require-lang", tags]);
    check("fr, es_MX").succeeded();
    desk.append("town.toml", "\n[notices]\nswap_meet = \"The swap is starting!\"\n");
    let report = check("fr").failed();
    assert!(
        report.starts_with("lang/fr.toml: [notices] lacks swap_meet\n") && report.ends_with("1 fault.\n"),
        "{report}"
    );
    assert!(check("French").err.contains("like fr or pt-BR"));
    desk.check().succeeded();
}

#[test]
fn a_warning_is_told_and_stops_nothing() {
    let desk = Desk::new();
    fs::write(desk.path("sprites/notes.txt"), "").unwrap();
    let checked = desk.check();
    assert!(checked.err.starts_with("warning: sprites/notes.txt"));
    checked.succeeded();
}

#[test]
fn a_wrong_path_is_named() {
    let desk = Desk::new();
    assert!(desk.run(&["town", "check", "nowhere"]).failed().starts_with("nowhere: this folder cannot be opened"));
    assert!(desk.run(&["town", "check", "."]).failed().contains("has no town.toml"));
    assert!(desk.run(&["town", "check", "my town/map.tmx"]).failed().contains("a town is a folder"));
    assert!(desk.run(&["town", "map", "my town/mpa.tmx"]).failed().contains("did you mean \"map.tmx\""));
    assert!(desk.run(&["town", "map", "my town"]).failed().contains("not a plain file"));
}

#[test]
fn map_prints_rows_alone_and_needs_no_image() {
    let desk = Desk::new();
    fs::remove_file(desk.path("tiles.png")).unwrap();
    fs::rename(desk.path("tiles.tsx"), desk.0.path().join("tiles.tsx")).unwrap();
    desk.edit("map.tmx", "\"tiles.tsx\"", "\"../tiles.tsx\"");
    let rows = desk.run(&["town", "map", "my town/map.tmx"]).succeeded();
    assert_eq!(rows, plaza_town::Town::built_in().grid().rows().join("\n") + "\n");
    assert!(desk.check().failed().contains("\"../tiles.tsx\" is outside the town's folder"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_folder() {
    let desk = Desk::new();
    let sound = desk.check().succeeded();
    let move_and_link = |file: &str, to: &Path| {
        fs::rename(desk.path(file), desk.path("").join(to)).unwrap();
        std::os::unix::fs::symlink(to, desk.path(file)).unwrap();
    };
    // This is how Kubernetes mounts a ConfigMap.
    fs::create_dir(desk.path("..data")).unwrap();
    move_and_link("town.toml", Path::new("..data/town.toml"));
    move_and_link("sprites", Path::new("..data/sprites"));
    assert_eq!(desk.check().succeeded(), sound);
    move_and_link("tiles.png", Path::new("../tiles.png"));
    assert!(desk.check().failed().contains("\"tiles.png\" is outside the town's folder"));
}

#[test]
fn where_draws_the_map_with_the_people_on_it() {
    let desk = Desk::new();
    let drawn =
        desk.run(&["town", "where", "--town", HARBOUR, "--zone", "Asia/Tokyo", "--at", "2027-01-13 11:30"]).succeeded();
    assert!(drawn.starts_with("Little Harbour: wed jan 13, 11:30 in Asia/Tokyo (day)\n"), "{drawn}");
    assert!(drawn.contains("\n  7 ##B") && drawn.contains("default: 1100 crates\n"), "{drawn}");

    let at_night =
        [("PLAZA_TOWN", HARBOUR), ("PLAZA_AT", "03:00"), ("PLAZA_ZONE", "Asia/Calcutta"), ("PLAZA_SEED", "7")];
    let plan = desk.run_with(&["town", "where", "--json"], &at_night).json();
    let out: Vec<_> = plan["townspeople"].as_array().unwrap().iter().map(|person| &person["out"]).collect();
    assert!(plan["day_part"] == "night" && out == [false, false, true], "{plan}");

    assert!(desk.run(&["town", "where", "--at", "teatime"]).failed().starts_with("--at: \"teatime\" is not a time"));
    assert!(desk.run(&["town", "where", "--zone", "Mars/Olympus"]).err.contains("\"Mars/Olympus\" is not a time zone"));
}

#[test]
fn the_guide_works_as_written() {
    let desk = Desk::new();
    let mut snippets = GUIDE.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let [tansy, remarks, occasion, routine, german] = std::array::from_fn(|_| snippets.next().unwrap());
    assert!(GUIDE.contains("| (36, 19) | `home_tansy` |") && GUIDE.contains("| (34, 20) | `tea_table` |"));
    let cottage = r#"<objectgroup name="collision"><object x="544" y="272" width="64" height="32"/>
        <object x="544" y="304" width="32" height="16"/><object x="592" y="304" width="16" height="16"/></objectgroup>
        <objectgroup><object name="tea_table" type="post" x="552" y="328"><point/></object>
        <object name="home_tansy" type="door" x="584" y="312"><point/>
        <properties><property name="private" type="bool" value="true"/></properties></object></objectgroup></map>"#;
    desk.edit("map.tmx", "</map>", cottage);
    desk.append("town.toml", tansy);
    assert!(desk.check().succeeded().contains("Townspeople: 9."));

    desk.edit("town.toml", "1000 tea_table", "1300 tea_table");
    let report = desk.check().failed();
    assert!(report.contains("Moss at \"bench_west\"") && report.contains("Tansy at \"bench_west\""), "{report}");
    desk.edit("town.toml", "1300 tea_table", "1000 tea_table");
    let drawn = desk.run(&["town", "where", "--town", "my town", "--at", "09:30"]).succeeded();
    assert!(drawn.contains("T Tansy") && drawn.ends_with("default: 0900 bench_west\n"), "{drawn}");

    assert!(
        ["| (4, 6) | `tearoom` |", "| (4, 2) | `tea_counter` |", "| (7, 1) | `home_tansy` |"]
            .iter()
            .all(|row| GUIDE.contains(row))
    );
    let private = r#"<property name="private" type="bool" value="true"/>"#;
    let edge: Vec<_> = (0..63)
        .map(|at| (at % 9, at / 9))
        .map(|(x, y)| if (x % 8 == 0 || y % 6 == 0) && (x, y) != (4, 6) { "1" } else { "0" })
        .collect();
    let tearoom = format!(
        r#"<map orientation="orthogonal" width="9" height="7" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="indoor_tiles.tsx"/><tileset firstgid="900" source="indoor_small.tsx"/>
        <layer name="collision" visible="0"><data encoding="csv">{}</data></layer><objectgroup>
        <object name="tearoom" type="door" x="72" y="104"/><object name="tea_counter" type="post" x="72" y="40"/>
        <object name="home_tansy" type="door" x="120" y="24"><properties>{private}</properties></object></objectgroup></map>"#,
        edge.join(",")
    );
    fs::write(desk.path("tearoom.tmx"), tearoom).unwrap();
    desk.edit("map.tmx", "\"home_tansy\"", "\"tearoom\"");
    desk.edit(
        "map.tmx",
        &format!("{private}</properties></object></objectgroup></map>"),
        r#"<property name="to" value="tearoom.tmx"/></properties></object></objectgroup></map>"#,
    );
    desk.edit(
        "town.toml",
        "1000 tea_table down / 1900 home",
        "1000 tea_table down / 1900 tea_counter down / 2200 home",
    );
    desk.append("town.toml", &[remarks, occasion].concat());
    desk.edit(
        "town.toml",
        "1900 tea_counter down / 2200 home\"\n",
        &format!("1900 tea_counter down / 2200 home\"\n{routine}"),
    );
    for (time, why) in
        [("2027-10-04T21:00", "default: 1900 tea_counter\n"), ("2027-10-05T12:00", "tea_week: 0700 tea_counter\n")]
    {
        let drawn = desk.run(&["town", "where", "--town", "my town", "--at", time]).succeeded();
        assert!(drawn.contains("(4, 2) in tearoom") && drawn.ends_with(why), "{drawn}");
    }

    for frame in ["sprites/moss_toward_idle0.png", "sprites/tansy_toward_idle0.png"] {
        fs::copy(Path::new(HARBOUR).join("sprites/brine_toward_idle0.png"), desk.path(frame)).unwrap();
    }
    desk.edit("town.toml", tansy.lines().find(|line| line.starts_with("figure")).unwrap(), "");
    assert!(
        desk.run(&["town", "check", "my town", "--require-lang", "fr"])
            .failed()
            .contains("[labels.people] lacks tansy")
    );
    fs::write(desk.path("lang/de.toml"), german).unwrap();
    let town = plaza_town::Town::open(&desk.path("")).unwrap();
    let view = town.view("de");
    assert_eq!(
        view.drawing.images[view.drawing.frames["moss_toward_idle0"].0 as usize],
        "sprites/moss_toward_idle0.png"
    );
    assert_eq!((view.townspeople[8].figure.as_str(), view.lines[0].text.as_str()), ("tansy", "Hallo du!"));
    assert_eq!(town.warnings(), []);
}
