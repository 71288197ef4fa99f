//! From a town's files to a `Town`, or to every fault in them.

mod areas;
mod calendar;
mod figures;
mod lines;
mod maps;
mod notices;
mod occasions;
mod outline;
mod people;
mod routines;
mod signs;
mod sprites;
mod stays;
mod syntax;
mod translations;

pub use translations::is_language_tag;

use crate::book::Book;
use crate::faults::{At, Report};
use crate::files::{Source, beside};
use crate::images::Images;
use crate::life::Lives;
use crate::limits::{FORMAT, TOWNSPEOPLE_MAX};
use crate::map::walls;
use crate::names::{closest, fold, quote};
use crate::tiled::Map;
use crate::wardrobe::Wardrobe;
use crate::{Atlas, Fault, Faults, Files, Grid, Town};
use lines::{Lines, is_digit};
use maps::Land;
use occasions::OccasionList;
use outline::{Fields, Item};
use people::{People, Surroundings};
use plaza_protocol::drawing::Drawing;
use plaza_protocol::{HandleWords, LabelKind};
use signs::SignTexts;
use sprites::Sprites;
use stays::Ground;
use std::collections::BTreeMap;

const PATH: &str = "town.toml";
const KEYS: [&str; 13] = [
    "format",
    "name",
    "map",
    "cards",
    "emotes",
    "report_reasons",
    "handles",
    "book",
    "notices",
    "occasions",
    "signs",
    "labels",
    "people",
];

/// The files of the town that is in the binary, by path.
pub fn built_in_files() -> BTreeMap<String, &'static [u8]> {
    const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
    FILES.iter().map(|(path, bytes)| (path.to_string(), *bytes)).collect()
}

/// Those of the least town that passes: nobody lives in it, and its figures are the built-in town's.
pub fn bare_files() -> BTreeMap<String, &'static [u8]> {
    let own: [(&str, &[u8]); 3] = [
        (PATH, include_bytes!("../../bare/town.toml")),
        ("map.tmx", include_bytes!("../../bare/map.tmx")),
        ("tiles.png", include_bytes!("../../bare/tiles.png")),
    ];
    let figures =
        built_in_files().into_iter().filter(|(path, _)| path == "figures.toml" || path.starts_with("sprites/"));
    figures.chain(own.map(|(path, bytes)| (path.into(), bytes))).collect()
}

/// The walls of one Tiled map, and its warnings. It needs no image and no named place.
pub fn load_map(files: &dyn Files, path: &str) -> Result<(Grid, Vec<Fault>), Faults> {
    let report = Report::default();
    let grid = Map::read(&Source::new(files, &report), path, &At::file(path)).map(|map| walls(&map, &report));
    report.finish(grid)
}

impl Town {
    /// The town that is in the binary.
    pub fn built_in() -> Self {
        Self::load(&built_in_files()).unwrap_or_else(|faults| panic!("the built-in town is faulty:\n{faults}"))
    }

    /// Reads and checks a town from any set of files.
    pub fn load(files: &dyn Files) -> Result<Self, Faults> {
        let report = Report::default();
        let town = read(&Source::new(files, &report));
        report.finish(town).map(|(town, warnings)| Self { warnings, ..town })
    }
}

/// Reads each part as far as it can before giving up on any, so that one report has every fault.
fn read(source: &Source) -> Option<Town> {
    let (file, report) = (Item::read(source, PATH, &At::file(PATH))?, source.report);
    source.is_format_1.set(format(&file)? == 1);
    let fields = file.fields(&KEYS);
    fields.need("format", &format!("format = {FORMAT} at the top"));
    let name = fields.need("name", "name = \"My Town\"").and_then(Item::name);
    let cards = list(&fields, "cards", "vintage", |name| (fold(name) == "any").then_some("is the word for every card"));
    let emotes = list(&fields, "emotes", "wave", |_| None);
    let report_reasons = list(&fields, "report_reasons", "pestering", |_| None);
    let handle_words = fields.need("handles", "[handles] with the lists first and second").and_then(handle_words);
    warn_of_misnamed_folders(source);

    let occasions = OccasionList::read(fields.get("occasions"));
    let mut images = Images::new(source);
    let land =
        fields.need("map", "map = \"map.tmx\"").and_then(|it| Land::read(source, &beside(PATH, it.text()?), &it.at));
    let plots = land.as_ref().map_or(&[][..], |land| &land.plots);
    let scenery = plots.first().map(|plaza| areas::drawing(&plaza.map, &occasions, &mut images, report));
    let sprites = Sprites::read(source, &mut images);
    // A client loads these at once, and an interior's when it first goes in.
    let scenery = scenery.map(|scenery| Drawing { images: images.list(), ..scenery });
    let interiors = plots.iter().skip(1).map(|plot| {
        let drawing = areas::drawing(&plot.map, &occasions, &mut images, report);
        Drawing { images: images.list(), ..drawing }
    });
    let drawings: Vec<_> = scenery.into_iter().chain(interiors).collect();
    let figures = figures::read(source, &sprites);

    let mut around = Surroundings {
        cards: cards.as_deref(),
        wardrobe: figures.as_ref().map(|(wardrobe, _)| wardrobe),
        sprites: &sprites,
        occasions: &occasions,
        ground: land.as_ref().filter(|land| land.is_whole).map(Ground::new),
    };
    let (mut people, mut lines) = (People::default(), Lines::default());
    for person in fields.get("people").map_or(&[][..], |people| people.list(TOWNSPEOPLE_MAX)) {
        people.add(person, &mut around, &mut lines);
    }
    let signs = SignTexts::read(fields.get("signs"), land.as_ref(), &occasions, &mut lines);
    let book = fields.need("book", "a branch such as [book.Hellos] with 101 = \"Hello there!\"").map(|book| {
        lines.book(book, &people.townspeople, &people.ids);
        let wardrobe = around.wardrobe;
        let named = [
            (LabelKind::People, Some(people.ids.clone())),
            (LabelKind::Cards, cards.clone()),
            (LabelKind::Emotes, emotes.clone()),
            (LabelKind::Reasons, report_reasons.clone()),
            (LabelKind::Slots, wardrobe.map(|it| it.slots.iter().map(|slot| slot.slot.clone()).collect())),
            (LabelKind::Pieces, wardrobe.map(|it| it.slots.iter().flat_map(|slot| slot.names.clone()).collect())),
            (LabelKind::Dyes, wardrobe.map(Wardrobe::dyes_on_offer)),
            (LabelKind::Places, land.as_ref().filter(|land| land.is_whole).map(Land::names_shown)),
        ];
        let named = named.into_iter().filter_map(|(kind, names)| Some((kind, names?))).collect();
        let labels = translations::labels(fields.get("labels"), &named);
        let mut book = Book::new(lines.finish(), notices::read(fields.get("notices")), named, labels);
        book.translations = translations::read(source, &book);
        book
    });
    let (land, in_force) = (land.as_ref()?, occasions.finish());
    let area = |(plot, drawing)| areas::area(land, plot, drawing, &signs, &people.residents, report);
    let mut areas: Vec<_> = plots.iter().zip(drawings).map(area).collect();
    calendar::check(&people.residents, &in_force, land, &file.at, report);

    let (ways, (wardrobe, sizes)) = (around.ground?.ways, figures?);
    (areas[0].drawing.frames, areas[0].drawing.sizes) = (sprites.into_frames(), sizes);
    Some(Town {
        version: source.version(),
        name: name?.into(),
        arrival: plots[0].places.arrival?,
        atlas: Atlas { areas, passages: land.passages.clone() },
        occasions: in_force,
        townspeople: people.townspeople,
        book: book?,
        emotes: emotes?,
        cards: cards?,
        report_reasons: report_reasons?,
        handle_words: handle_words?,
        wardrobe,
        images: images.read,
        lives: Lives::new(people.residents.into_iter().map(|resident| resident.life).collect(), ways),
        warnings: Vec::new(),
    })
}

/// A newer format is refused, since anything else that is said of it would only mislead.
fn format(file: &Item) -> Option<i64> {
    let format = file.entries(usize::MAX).iter().find(|entry| fold(&entry.key) == "format");
    match format.and_then(|item| Some((item, item.count()?))) {
        Some((item, format)) if i64::from(format) > FORMAT => item.refuse(
            format!("this town is in format {format}, and this release reads up to {FORMAT}"),
            "use a newer release of plaza",
        ),
        found => Some(found.map_or(FORMAT, |(_, format)| format.into())),
    }
}

/// A list of at least one name. `objection` says what is wrong with a name, if anything.
fn list(fields: &Fields, key: &str, example: &str, objection: fn(&str) -> Option<&str>) -> Option<Vec<String>> {
    let item = fields.need(key, &format!("{key} = [\"{example}\"]"))?;
    item.refuse_if_empty("list at least one");
    let names = item.names();
    for (name, item) in &names {
        objection(name).inspect(|why| item.fault(format!("{} {why}", quote(name)), "use another word"));
    }
    (!names.is_empty()).then(|| names.into_iter().map(|(name, _)| name.into()).collect())
}

fn handle_words(table: &Item) -> Option<HandleWords> {
    let fields = table.fields(&["first", "second"]);
    let words = |key, example| list(&fields, key, example, |word| word.contains(is_digit).then_some("has a digit"));
    let (first, second) = (words("first", "Amber"), words("second", "Otter"));
    Some(HandleWords { first: first?, second: second? })
}

/// Other files in the folder are the designer's own business.
fn warn_of_misnamed_folders(source: &Source) {
    for name in source.top().iter().filter_map(|name| name.strip_suffix('/')) {
        let synonym = ["languages", "locales", "translations"].contains(&name).then_some("lang");
        if let Some(meant) = synonym.or_else(|| closest(name, ["lang", "sprites"])).filter(|meant| *meant != name) {
            source.report.warn(&At::file(name), "this folder is not searched", format!("did you mean \"{meant}\"?"));
        }
    }
}
