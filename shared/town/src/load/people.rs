//! Reading a townsperson: who they are and what they say.

use super::figures::any_figure;
use super::lines::Lines;
use super::occasions::OccasionList;
use super::outline::{Fields, Item, Value};
use super::routines;
use super::sprites::Sprites;
use super::stays::Ground;
use crate::life::{Life, Remarks};
use crate::limits::LINES_MAX;
use crate::names::{fold, quote, suggest};
use crate::routine::Key;
use crate::wardrobe::Wardrobe;
use plaza_protocol::limits::ID_CHARS_MAX;
use plaza_protocol::{Kind, PersonLines, Townsperson};
use unicode_normalization::UnicodeNormalization;

const KINDS: [(&str, Kind); 3] = [("post", Kind::Post), ("wander", Kind::Wander), ("round", Kind::Round)];
const KEYS: [&str; 15] = [
    "id",
    "name",
    "figure",
    "kind",
    "wants",
    "home",
    "out_at_night",
    "routines",
    "rounds",
    "greetings",
    "ordinary",
    "ladder",
    "liked",
    "other",
    "remarks",
];

/// What townspeople refer to. A part that could not be read is None, and references to it are let pass.
pub(super) struct Surroundings<'a> {
    pub cards: Option<&'a [String]>,
    pub wardrobe: Option<&'a Wardrobe>,
    pub sprites: &'a Sprites,
    pub occasions: &'a OccasionList,
    pub ground: Option<Ground<'a>>,
}

#[derive(Default)]
pub(super) struct People {
    pub ids: Vec<String>,
    pub townspeople: Vec<Townsperson>,
    /// Those whose routines are sound.
    pub residents: Vec<Resident>,
}

pub(super) struct Resident {
    pub id: String,
    pub name: String,
    pub out_at_night: bool,
    pub life: Life,
}

impl People {
    pub fn add(&mut self, item: &Item, around: &mut Surroundings, lines: &mut Lines) -> Option<()> {
        let fields = item.fields(&KEYS);
        let id_item = fields.need("id", "id = \"moss\"");
        let id = id_item.and_then(|item| self.id(item));
        let name = fields.get("name").and_then(Item::name).or(id).unwrap_or("this townsperson");
        let figure = match fields.get("figure") {
            Some(figure) => any_figure(figure, around.wardrobe, around.sprites),
            None => id.zip(id_item).map(|(id, item)| {
                let sprite = around.sprites.called(id).map_or(id, String::as_str);
                around.sprites.need(sprite, &item.at, item.report);
                sprite.into()
            }),
        };
        let kind = fields.get("kind").map_or(Some(Kind::Post), kind);
        let wants = fields.get("wants").map_or(Some("any"), |item| wants(item, around.cards));
        let own_lines = person_lines(&fields, lines);
        let remarks = match fields.get("remarks") {
            Some(table) => remarks(table, around, lines),
            None => Remarks { by_key: vec![(Key::Default, own_lines.ordinary.clone())], by_map: Vec::new() },
        };
        let out_at_night = fields.get("out_at_night").and_then(Item::flag).unwrap_or(kind == Some(Kind::Round));

        let plan = routines::read(&fields, kind, around.occasions, around.ground.as_mut());
        if let Some(((stays, routines), ground)) = plan.zip(around.ground.as_ref()) {
            let id = id.unwrap_or_default();
            let life = Life::new(id, stays, routines, remarks, &ground.ways);
            self.residents.push(Resident { id: id.into(), name: name.into(), out_at_night, life });
        }
        let (id, handle, wants) = (id?.into(), name.nfc().collect(), wants?.into());
        self.townspeople.push(Townsperson { id, handle, figure: figure?, kind: kind?, wants, lines: own_lines });
        Some(())
    }

    fn id<'t>(&mut self, item: &'t Item) -> Option<&'t str> {
        let id = item.name()?;
        if self.ids.iter().any(|other| fold(other) == fold(id)) {
            item.fault(format!("two townspeople have the id {}", quote(id)), "give each their own");
        } else if id.len() > ID_CHARS_MAX {
            item.fault(format!("the id {} is too long", quote(id)), format!("keep to {ID_CHARS_MAX} bytes"));
        }
        self.ids.push(id.into());
        Some(id)
    }
}

fn kind(item: &Item) -> Option<Kind> {
    let typed = item.text()?;
    let found = KINDS.iter().find(|(name, _)| *name == fold(typed)).map(|(_, kind)| *kind);
    found
        .or_else(|| item.refuse(format!("{} is not a kind", quote(typed)), suggest(typed, KINDS.map(|(name, _)| name))))
}

fn wants<'t>(item: &Item, cards: Option<&'t [String]>) -> Option<&'t str> {
    let (typed, known) = (item.text()?, cards?.iter().map(String::as_str).chain(["any"]));
    let found = known.clone().find(|card| fold(card) == fold(typed));
    found.or_else(|| item.refuse(format!("the town has no card {}", quote(typed)), suggest(typed, known)))
}

fn person_lines(fields: &Fields, lines: &mut Lines) -> PersonLines {
    let mut read = |key: &str, needed: bool| {
        let example = format!("[people.{key}] with a line such as 9001 = \"What a fine day!\"");
        let table = if needed { fields.need(key, &example) } else { fields.get(key) };
        table.filter(|_| needed).inspect(|table| table.refuse_if_empty("write at least one line"));
        table.map(|table| lines.spoken(table)).unwrap_or_default()
    };
    let wants_any =
        fields.get("wants").is_none_or(|wants| matches!(&wants.value, Value::Text(it) if fold(it) == "any"));
    PersonLines {
        greetings: read("greetings", true),
        ordinary: read("ordinary", true),
        ladder: read("ladder", false),
        liked: read("liked", true),
        other: read("other", !wants_any),
    }
}

/// Lines for any time, and tables of lines under a routine's kinds of key or an interior's name.
fn remarks(table: &Item, around: &Surroundings, lines: &mut Lines) -> Remarks {
    let mut remarks = Remarks { by_key: vec![(Key::Default, Vec::new())], by_map: Vec::new() };
    for entry in table.entries(LINES_MAX) {
        if !matches!(entry.value, Value::Table(_)) {
            remarks.by_key[0].1.extend(lines.one_spoken(entry));
            continue;
        }
        let ids = lines.spoken(entry);
        match around.ground.as_ref().map(|ground| ground.land.interior(&entry.key)) {
            Some(Some(_)) if around.occasions.find(&entry.key).is_some() || Key::parse(&entry.key).is_ok() => {
                entry.fault(format!("{} is both an interior and a time", quote(&entry.key)), "rename the map's file");
            }
            Some(Some(map)) => remarks.by_map.push((map, ids)),
            // It may name a map that could not be read.
            None => {}
            Some(None) => {
                remarks
                    .by_key
                    .extend(routines::keys(entry, around.occasions).into_iter().map(|key| (key, ids.clone())));
            }
        }
    }
    remarks
}
