//! Reading the line book, and the lines of townspeople and signs.

use super::outline::{Item, Value};
use crate::faults::At;
use crate::limits::{BRANCHES_MAX, LINE_CHARS_MAX, LINES_MAX, OPEN_LINES_MAX, UNLOCKS_MAX};
use crate::names::{fold, is_control, quote, suggest};
use plaza_protocol::{Line, LineId, Townsperson, Unlock};
use std::collections::{BTreeMap, BTreeSet};
use unicode_normalization::UnicodeNormalization;

/// Every line read so far. Ids are shared by the book and all the townspeople.
#[derive(Default)]
pub(super) struct Lines {
    all: Vec<Line>,
    /// Each id's line in town.toml.
    taken: BTreeMap<LineId, u32>,
}

impl Lines {
    /// A table of a townsperson's lines, by id.
    pub fn spoken(&mut self, table: &Item) -> Vec<LineId> {
        table.entries(LINES_MAX).iter().filter_map(|entry| self.one_spoken(entry)).collect()
    }

    pub fn one_spoken(&mut self, entry: &Item) -> Option<LineId> {
        self.add(entry, sentence(entry), None, None)
    }

    /// What collectors can say. `person_ids` includes those who could not be read.
    pub fn book(&mut self, book: &Item, people: &[Townsperson], person_ids: &[String]) {
        let (mut unlocks, mut names) = (0, BTreeSet::new());
        let branches = book.entries(BRANCHES_MAX);
        for branch in branches {
            let name = branch.as_name(branch.key.trim()).unwrap_or_default();
            if !names.insert(fold(name)) {
                branch.fault(format!("the branch {} is given twice", quote(name)), "merge the two");
            }
            let entries = branch.entries(LINES_MAX);
            let (locked, open): (Vec<_>, Vec<_>) = entries.iter().partition(|it| matches!(it.value, Value::Table(_)));
            if matches!(branch.value, Value::Table(_)) && !(1..=OPEN_LINES_MAX).contains(&open.len()) {
                let problem = format!("the branch {} has {} lines that need no unlocking", quote(name), open.len());
                branch.fault(problem, format!("give it one to {OPEN_LINES_MAX}, so that each is two taps away"));
            }
            unlocks += locked.len();
            for entry in entries {
                match entry.value {
                    Value::Table(_) => self.locked(entry, name, people, person_ids),
                    _ => self.add(entry, sentence(entry), Some(name), None),
                };
            }
        }
        if unlocks > UNLOCKS_MAX {
            book.fault(format!("the book has {unlocks} lines to unlock"), format!("keep to {UNLOCKS_MAX}"));
        }
    }

    pub fn finish(self) -> Vec<Line> {
        self.all
    }

    fn locked(&mut self, entry: &Item, branch: &str, people: &[Townsperson], person_ids: &[String]) -> Option<LineId> {
        let fields = entry.fields(&["text", "level", "townsperson", "step"]);
        let text = fields.need("text", "text = \"...\"").and_then(sentence);
        let ladder = |who: &Item, step: &Item| {
            let (typed, step) = (who.text()?, step.count()?);
            let Some(id) = person_ids.iter().find(|id| fold(id) == fold(typed)) else {
                let mend = suggest(typed, person_ids.iter().map(String::as_str));
                return who.refuse(format!("no townsperson has the id {}", quote(typed)), mend);
            };
            let steps = people.iter().find(|person| person.id == *id)?.lines.ladder.len();
            if step as usize > steps {
                let problem = format!("{}'s ladder has no step {step}", quote(id));
                return who.refuse(problem, format!("it has {steps} lines; add some, or lower the step"));
            }
            Some(Unlock::Ladder { townsperson: id.clone(), step })
        };
        let unlock = match (fields.get("level"), fields.get("townsperson"), fields.get("step")) {
            (Some(level), None, None) => level.count().map(|level| Unlock::Level { level }),
            (None, Some(who), Some(step)) => ladder(who, step),
            _ => entry.refuse("this line does not say what unlocks it", "give it a level, or a townsperson and a step"),
        };
        self.add(entry, text, Some(branch), unlock)
    }

    /// A line with a faulty text still takes its id, so that no translation of it is blamed.
    fn add(
        &mut self,
        entry: &Item,
        text: Option<String>,
        branch: Option<&str>,
        unlock: Option<Unlock>,
    ) -> Option<LineId> {
        let id = id_of(entry)?;
        if let Some(other) = self.taken.get(&id) {
            let problem = format!("the line id {} is used twice, here and on line {other}", id.0);
            return entry.refuse(problem, "give the newer line an id that has never been used");
        }
        if self.all.len() == LINES_MAX {
            let at = At::file(&entry.at.file);
            return entry.report.refuse(&at, format!("the town has over {LINES_MAX} lines"), "remove some");
        }
        self.taken.insert(id, entry.at.line.unwrap_or_default());
        self.all.push(Line { id, text: text.unwrap_or_default(), branch: branch.map(String::from), unlock });
        Some(id)
    }
}

pub(super) fn id_of(entry: &Item) -> Option<LineId> {
    match entry.key.trim().parse() {
        Ok(id) => Some(LineId(id)),
        Err(_) if matches!(entry.value, Value::Broken) => None,
        Err(_) => {
            entry.refuse(format!("{} is not a line's id", quote(&entry.key)), "write a line like 101 = \"Hello!\"")
        }
    }
}

/// A whole sentence: nothing in it could be part of an address or a price, and nothing is left to fill in.
pub(super) fn sentence(item: &Item) -> Option<String> {
    let text = item.text()?;
    let is_placeholder =
        |(index, _): (usize, &str)| text[index + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '@');
    let line = format!("the line {}", quote(text));
    if text.is_empty() {
        item.refuse("this line is empty", "write it, or remove it")
    } else if text.contains(is_digit) {
        item.refuse(format!("{line} has a digit"), "write the number in words, or leave it out")
    } else if text.contains(['_', '{', '}', '<', '>', '[', ']']) || text.match_indices('%').any(is_placeholder) {
        item.refuse(format!("{line} has a blank to fill"), "write a whole sentence, without _ { } < > [ ] or %s")
    } else if text.contains(is_control) || text.chars().count() > LINE_CHARS_MAX {
        item.refuse(format!("{line} does not fit a bubble"), format!("keep to {LINE_CHARS_MAX} characters on one line"))
    } else {
        Some(text.nfc().collect())
    }
}

/// In any script. The ideograph for zero is a word.
pub(super) fn is_digit(c: char) -> bool {
    c.is_numeric() && c != '〇'
}
