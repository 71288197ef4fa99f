//! A small sound town in memory, for a test to change.

use crate::{Fault, Faults, Town};
use std::collections::BTreeMap;

pub const ROWS: [&str; 6] = [
    "#H#I#S####", //
    "..........",
    ".a...@..b.",
    "....##....",
    ".c......d.",
    "........##",
];

const HEAD: &str = r#"format = 1
name = "Sketch"
map = "map.tmx"
cards = ["old", "shiny"]
emotes = ["wave"]
report_reasons = ["pestering"]
[handles]
first = ["Amber"]
second = ["Otter"]
[book.Hellos]
101 = "Hello there!"
102 = "Good day!"
"#;

const FIGURES: &str = r##"default = "body.red"
echoes = ["body"]
[dyes]
red = "#ff0000"
blue = "#0000ff"
[[slots]]
slot = "body"
names = ["body"]
dyes = ["red", "blue"]
[[slots]]
slot = "hat"
names = ["cap"]
optional = true
"##;

#[derive(Clone)]
pub struct Sketch {
    pub files: BTreeMap<String, Vec<u8>>,
    people: usize,
}

impl Sketch {
    /// `ROWS`, with Ann at her posts.
    pub fn new() -> Self {
        Self::of(&ROWS).person("ann", "home = \"H\"", "default = \"0600 a down/1230 b/2000 home\"")
    }

    /// `#` blocks and `@` is the arrival. A small letter is a post, and a capital is a door: `S` public, others private.
    pub fn of(rows: &[impl AsRef<str>]) -> Self {
        let (mut cells, mut objects) = (Vec::new(), String::new());
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.as_ref().chars().enumerate() {
                cells.push(if mark == '#' { "2" } else { "1" });
                let class = match mark {
                    '@' => "arrival",
                    'a'..='z' => "post",
                    'A'..='Z' => "door",
                    _ => continue,
                };
                let private = if class == "door" && mark != 'S' { property("private", "true") } else { String::new() };
                let place = format!(r#"name="{mark}" type="{class}" x="{}" y="{}""#, x * 16 + 8, y * 16 + 8);
                objects += &format!("<object {place}>{private}<point/></object>\n");
            }
        }
        let (width, height) = (rows[0].as_ref().len(), rows.len());
        let map = format!(
            r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" columns="4"><image source="tiles.png"/>
<tile id="1">{}</tile></tileset>
<layer name="ground"><data encoding="csv">{}</data></layer>
<objectgroup name="places">
{objects}</objectgroup>
</map>"#,
            property("collides", "true"),
            cells.join(",")
        );
        (Self { files: BTreeMap::new(), people: 0 })
            .with("town.toml", HEAD)
            .with("figures.toml", FIGURES)
            .with("map.tmx", map)
            .with("tiles.png", png(64, 32))
            .with("sprites/body_toward_idle0.png", png(16, 24))
            .with("sprites/cap_toward_idle0.png", png(16, 24))
    }

    /// `fields` and `routines` are lines of TOML. The first person's line ids are 1001, 1101, 1201 and so on.
    pub fn person(mut self, id: &str, fields: &str, routines: &str) -> Self {
        self.people += 1;
        let n = self.people;
        let entry = format!(
            "[[people]]\nid = \"{id}\"\nfigure = \"body\"\n{fields}\n\
             greetings = {{ {n}001 = \"Welcome!\" }}\nordinary = {{ {n}101 = \"Fine weather.\" }}\n\
             ladder = {{ {n}201 = \"I like you.\" }}\nliked = {{ {n}301 = \"Lovely!\" }}\nother = {{ {n}401 = \"Nice.\" }}\n\
             [people.routines]\n{routines}\n"
        );
        self.append("town.toml", &entry)
    }

    pub fn in_format_2(self) -> Self {
        self.edit("town.toml", "format = 1", "format = 2")
    }

    pub fn append(mut self, path: &str, text: &str) -> Self {
        self.files.get_mut(path).unwrap().extend(text.bytes());
        self
    }

    pub fn with(mut self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.files.insert(path.into(), content.as_ref().into());
        self
    }

    pub fn without(mut self, path: &str) -> Self {
        self.files.remove(path).expect("no such file");
        self
    }

    pub fn text(&self, path: &str) -> &str {
        std::str::from_utf8(&self.files[path]).unwrap()
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    pub fn edit(self, path: &str, old: &str, new: &str) -> Self {
        assert!(self.text(path).contains(old), "{path} has no {old:?}");
        let edited = self.text(path).replacen(old, new, 1);
        self.with(path, edited)
    }

    /// Adds layers on top of the map's.
    pub fn layers(self, xml: &str) -> Self {
        self.edit("map.tmx", "</map>", &format!("{xml}</map>"))
    }

    pub fn load(&self) -> Result<Town, Faults> {
        Town::load(&self.files)
    }

    #[track_caller]
    pub fn town(&self) -> Town {
        let town = self.load().unwrap_or_else(|faults| panic!("{faults}"));
        assert_eq!(town.warnings(), []);
        town
    }

    /// Asserts that there is one fault, and that it prints with each of these parts.
    #[track_caller]
    pub fn has_fault(&self, parts: &[&str]) {
        is_one_with(&self.load().expect_err("the town is sound").faults, parts);
    }

    #[track_caller]
    pub fn has_warning(&self, parts: &[&str]) {
        is_one_with(self.load().unwrap_or_else(|faults| panic!("{faults}")).warnings(), parts);
    }
}

#[track_caller]
fn is_one_with(found: &[Fault], parts: &[&str]) {
    let printed = found.iter().map(|fault| format!("{fault}\n")).collect::<String>();
    assert!(found.len() == 1 && parts.iter().all(|part| printed.contains(part)), "wanted {parts:?} in\n{printed}");
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

/// As much of a PNG as is ever looked at.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let size = [width.to_be_bytes(), height.to_be_bytes()].concat();
    [b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", &size[..], b"\x08\x06\0\0\0....\0\0\0\0IEND...."].concat()
}

/// One corridor that winds through the whole map, with these marks at these distances along it.
pub fn winding(side: usize, marks: &[(usize, char)]) -> Vec<String> {
    let mut rows = vec![vec!['#'; side]; side];
    let corridor = (0..side).flat_map(|y| {
        let xs: Vec<_> = match y % 4 {
            0 => (0..side).collect(),
            1 => vec![side - 1],
            2 => (0..side).rev().collect(),
            _ => vec![0],
        };
        xs.into_iter().map(move |x| (x, y))
    });
    for (along, (x, y)) in corridor.enumerate() {
        rows[y][x] = marks.iter().find(|(at, _)| *at == along).map_or('.', |(_, mark)| *mark);
    }
    rows.into_iter().map(String::from_iter).collect()
}
