//! A whole town, loaded and checked.

use crate::book::{Book, ENGLISH};
use crate::images::Image;
use crate::life::Lives;
use crate::occasions::Occasions;
use crate::wardrobe::Wardrobe;
use crate::{Atlas, Fault, Grid, OccasionSet, Zone};
use plaza_protocol::{HandleWords, LabelKind, Line, LineId, MapView, ServerMs, Tile, TownView, Townsperson};
use std::collections::BTreeMap;
use std::fmt;

/// Everything that is the same in every room. It never changes once it is loaded.
pub struct Town {
    pub(crate) version: String,
    pub(crate) name: String,
    pub(crate) arrival: Tile,
    pub(crate) atlas: Atlas,
    pub(crate) occasions: Occasions,
    pub(crate) townspeople: Vec<Townsperson>,
    pub(crate) book: Book,
    pub(crate) emotes: Vec<String>,
    pub(crate) cards: Vec<String>,
    pub(crate) report_reasons: Vec<String>,
    pub(crate) handle_words: HandleWords,
    pub(crate) wardrobe: Wardrobe,
    /// Those of every drawing.
    pub(crate) images: BTreeMap<String, Image>,
    pub(crate) lives: Lives,
    pub(crate) warnings: Vec<Fault>,
}

impl Town {
    /// A hash of every file that the town uses.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What in its files has no effect, or perhaps not the one that was meant.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }

    /// The plaza's.
    pub fn grid(&self) -> &Grid {
        &self.atlas.plaza().grid
    }

    pub fn arrival(&self) -> Tile {
        self.arrival
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Those in force in a zone. They change only at its midnight.
    pub fn occasions(&self, seed: u64, zone: Zone, at: ServerMs) -> OccasionSet {
        self.occasions.moment(seed, zone, zone.minutes(at)).day.occasions
    }

    pub fn occasion_names(&self, occasions: OccasionSet) -> Vec<String> {
        self.occasions.names(occasions)
    }

    /// The town's language that serves a request: `pt-BR` falls to `pt`, and then to `en`.
    pub fn language(&self, asked: Option<&str>) -> &str {
        asked.map_or(ENGLISH, |asked| self.book.language(asked))
    }

    /// English, and then each language that has a translation.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        std::iter::once(ENGLISH).chain(self.book.translations.keys().map(String::as_str))
    }

    /// All that a reader of this language would get in English.
    pub fn untranslated(&self, lang: &str) -> Vec<Fault> {
        self.book.untranslated(lang)
    }

    /// Every line, in the book's order. One that the language lacks is in English.
    pub fn lines(&self, lang: &str) -> Vec<Line> {
        self.book.lines(lang)
    }

    /// One line, in the closest language that has it.
    pub fn line_text(&self, line: LineId, lang: &str) -> Option<&str> {
        self.book.text(line, lang)
    }

    /// The names of the notices that an operator can show, in order of name. The built-in ones are among them.
    pub fn notices(&self) -> impl Iterator<Item = &str> {
        self.book.notices.keys().map(String::as_str)
    }

    /// A notice's text, in the closest language that has it.
    pub fn notice(&self, name: &str, lang: &str) -> Option<&str> {
        self.book.notice(name, lang)
    }

    pub fn view(&self, lang: &str) -> TownView {
        let MapView { rows, doors, objects, benches, signs, homes, .. } = self.atlas.plaza().view.clone();
        let labels = self.book.labels(lang);
        let called = |person: &Townsperson| {
            let label = labels.get(&LabelKind::People).and_then(|names| names.get(&person.id));
            Townsperson { handle: label.unwrap_or(&person.handle).clone(), ..person.clone() }
        };
        TownView {
            version: self.version.clone(),
            name: self.book.town_name(lang).unwrap_or(&self.name).into(),
            lang: self.book.language(lang).into(),
            rows,
            arrival: self.arrival,
            doors,
            objects,
            benches,
            signs,
            homes,
            maps: self.atlas.areas[1..].iter().map(|area| area.view.clone()).collect(),
            townspeople: self.townspeople.iter().map(called).collect(),
            labels,
            book: None,
            lines: self.lines(lang),
            emotes: self.emotes.clone(),
            cards: self.cards.clone(),
            report_reasons: self.report_reasons.clone(),
            echo_figures: self.wardrobe.echoes.clone(),
            default_figure: self.wardrobe.default.clone(),
            pieces: self.wardrobe.slots.clone(),
            dyes: self.wardrobe.dyes.clone(),
            handle_words: self.handle_words.clone(),
            drawing: self.atlas.plaza().drawing.clone(),
        }
    }

    /// One of `Drawing.images` and its content type. It comes from memory, so no path can reach any other file.
    pub fn image(&self, path: &str) -> Option<(&[u8], &'static str)> {
        self.images.get(path).map(|image| (image.bytes.as_slice(), image.content_type))
    }

    /// Whether a collector may say this line.
    pub fn can_say(&self, line: LineId) -> bool {
        self.book.can_say(line)
    }

    pub fn emotes(&self) -> &[String] {
        &self.emotes
    }

    pub fn cards(&self) -> &[String] {
        &self.cards
    }

    pub fn has_emote(&self, name: &str) -> bool {
        self.emotes.iter().any(|emote| emote == name)
    }

    pub fn has_card(&self, name: &str) -> bool {
        self.cards.iter().any(|card| card == name)
    }

    pub fn has_report_reason(&self, name: &str) -> bool {
        self.report_reasons.iter().any(|reason| reason == name)
    }

    pub fn report_reasons(&self) -> &[String] {
        &self.report_reasons
    }

    /// A collector's figure in its one spelling, if the town's slots allow it. No free text gets through.
    pub fn figure(&self, asked: &str) -> Option<String> {
        self.wardrobe.figure(asked).ok()
    }

    pub fn default_figure(&self) -> &str {
        &self.wardrobe.default
    }

    /// Never empty.
    pub fn echo_figures(&self) -> &[String] {
        &self.wardrobe.echoes
    }

    /// One word from each list, chosen by the low and the high half of `hash`.
    pub fn handle(&self, hash: u64) -> String {
        let HandleWords { first, second } = &self.handle_words;
        let (low, high) = (hash as u32 as usize, (hash >> 32) as usize);
        format!("{} {}", first[low % first.len()], second[high % second.len()])
    }

    pub fn townspeople(&self) -> &[Townsperson] {
        &self.townspeople
    }

    /// What a townsperson says on being shown a card. `pick` chooses among their answers.
    pub fn answer(&self, person_id: &str, card: &str, pick: u64) -> Option<LineId> {
        let person = self.townspeople.iter().find(|person| person.id == person_id)?;
        let liked = person.wants == "any" || person.wants == card;
        let answers = if liked { &person.lines.liked } else { &person.lines.other };
        answers.get(pick.checked_rem(answers.len() as u64)? as usize).copied()
    }
}

impl fmt::Debug for Town {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Town").field("name", &self.name).field("version", &self.version).finish_non_exhaustive()
    }
}
