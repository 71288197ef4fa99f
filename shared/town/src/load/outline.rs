//! TOML files as trees that know their lines, and that complain of whatever is not understood.

use super::syntax::salvage;
use crate::faults::{At, LineStarts, Report};
use crate::files::Source;
use crate::limits::{LIST_MAX, NAME_CHARS_MAX, TOML_BYTES_MAX};
use crate::names::{closest, fold, is_control, quote, suggest};
use std::collections::BTreeSet;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Item<'a> {
    /// As typed. A list's members have the list's key.
    pub key: String,
    pub at: At,
    pub value: Value<'a>,
    pub report: &'a Report,
}

pub(super) enum Value<'a> {
    Text(String),
    Number(f64),
    Flag(bool),
    List(Vec<Item<'a>>),
    /// In the file's order.
    Table(Vec<Item<'a>>),
    Other,
    /// On a line that is not TOML, which has been reported.
    Broken,
}

impl<'a> Item<'a> {
    pub fn read(source: &Source<'a>, path: &str, wanted_at: &At) -> Option<Self> {
        let (file, report) = (At::file(path), source.report);
        let (text, broken) = salvage(source.text(path, TOML_BYTES_MAX, wanted_at)?, &file, report)?;
        let tree = Tree { lines: LineStarts::of(&text), file: &file, broken, report };
        let value = tree.table(DeTable::parse_recoverable(&text).0.get_ref());
        Some(Self { key: path.into(), at: file, value, report })
    }

    pub fn fault(&self, problem: impl Into<String>, mend: impl Into<String>) {
        self.report.fault(&self.at, problem, mend);
    }

    pub fn refuse<T>(&self, problem: impl Into<String>, mend: impl Into<String>) -> Option<T> {
        self.report.refuse(&self.at, problem, mend)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text.trim()),
            _ => self.wrong("one text", "write it between quotes, \"like this\""),
        }
    }

    /// A short text on one line.
    pub fn name(&self) -> Option<&str> {
        self.as_name(self.text()?)
    }

    pub fn as_name<'t>(&self, name: &'t str) -> Option<&'t str> {
        if fold(name).is_empty() || name.chars().count() > NAME_CHARS_MAX || name.contains(is_control) {
            let mend = format!("use one to {NAME_CHARS_MAX} characters on one line");
            return self.refuse(format!("{} cannot be a name", quote(name)), mend);
        }
        Some(name)
    }

    /// A list of names, none of them twice, each with its item.
    pub fn names(&self) -> Vec<(&str, &Self)> {
        let mut seen = BTreeSet::new();
        let named = self.list(LIST_MAX).iter().filter_map(|item| match item.name()? {
            name if seen.insert(fold(name)) => Some((name, item)),
            name => item.refuse(format!("{} is listed twice", quote(name)), "remove one"),
        });
        named.collect()
    }

    pub fn number(&self) -> Option<f64> {
        let number = match &self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).or_else(|| self.wrong("a number", "write it like 2 or 1.5"))
    }

    /// A whole number from one up.
    pub fn count(&self) -> Option<u32> {
        let number = self.number()?;
        let is_count = number.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&number);
        is_count.then_some(number as u32).or_else(|| self.wrong("a whole number above zero", "write it like 2"))
    }

    pub fn flag(&self) -> Option<bool> {
        match self.value {
            Value::Flag(flag) => Some(flag),
            _ => self.wrong("true or false", "write one of those, in lower case and without quotes"),
        }
    }

    pub fn list(&self, members_max: usize) -> &[Self] {
        match &self.value {
            Value::List(members) => self.at_most(members_max, members),
            Value::Table(_) => self.wrong("a list", &format!("write [[{}]] above each", self.key)).unwrap_or_default(),
            _ => self.wrong("a list", "write it in square brackets, [\"like\", \"this\"]").unwrap_or_default(),
        }
    }

    pub fn refuse_if_empty(&self, mend: &str) {
        if matches!(&self.value, Value::List(members) | Value::Table(members) if members.is_empty()) {
            self.fault(format!("{} is empty", quote(&self.key)), mend);
        }
    }

    /// The entries of a table whose keys are the designer's own.
    pub fn entries(&self, entries_max: usize) -> &[Self] {
        match &self.value {
            Value::Table(entries) => self.at_most(entries_max, entries),
            _ => {
                self.wrong("a table", "put its entries on lines below a heading in square brackets").unwrap_or_default()
            }
        }
    }

    /// A table that may have only these keys, in any letter case.
    pub fn fields(&self, known: &[&'static str]) -> Fields<'_, 'a> {
        let mut found: Vec<(&str, &Self)> = Vec::new();
        for entry in self.entries(usize::MAX) {
            let (typed, folded) = (quote(&entry.key), fold(&entry.key));
            match known.iter().find(|key| **key == folded) {
                Some(key) if found.iter().all(|(earlier, _)| earlier != key) => found.push((key, entry)),
                _ if matches!(entry.value, Value::Broken) || self.report.is_full() => {}
                Some(_) => entry.fault(format!("{typed} is given twice"), "remove one"),
                None => entry.fault(format!("{typed} is not a key here"), suggest(&entry.key, known.iter().copied())),
            }
        }
        Fields { table: self, found }
    }

    fn at_most<'l>(&self, max: usize, members: &'l [Self]) -> &'l [Self] {
        if members.len() > max {
            self.fault(format!("{} has {} entries", quote(&self.key), members.len()), format!("keep to {max}"));
        }
        &members[..members.len().min(max)]
    }

    fn wrong<T>(&self, wanted: &str, mend: &str) -> Option<T> {
        match self.value {
            Value::Broken => None,
            _ => self.refuse(format!("{} must be {wanted}", quote(&self.key)), mend),
        }
    }
}

pub(super) struct Fields<'t, 'a> {
    table: &'t Item<'a>,
    found: Vec<(&'static str, &'t Item<'a>)>,
}

impl<'t, 'a> Fields<'t, 'a> {
    pub fn get(&self, key: &str) -> Option<&'t Item<'a>> {
        self.found.iter().find(|(found, _)| *found == key).map(|(_, item)| *item)
    }

    pub fn need(&self, key: &str, example: &str) -> Option<&'t Item<'a>> {
        // A misspelling of it has been reported, with this very key as the mend.
        let is_misspelt = |entry: &Item| closest(&entry.key, [key]).is_some() && self.get(&fold(&entry.key)).is_none();
        match (self.get(key), &self.table.value) {
            (None, Value::Table(entries)) if !entries.iter().any(is_misspelt) => {
                self.table.refuse(format!("\"{key}\" is missing"), format!("add {example}"))
            }
            (found, _) => found,
        }
    }
}

struct Tree<'f, 'a> {
    lines: LineStarts,
    file: &'f At,
    broken: BTreeSet<u32>,
    report: &'a Report,
}

impl<'a> Tree<'_, 'a> {
    fn table(&self, table: &DeTable) -> Value<'a> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let item =
            |(key, value): (&Spanned<_>, _)| self.item(AsRef::<str>::as_ref(key.get_ref()), key.span().start, value);
        Value::Table(entries.into_iter().map(item).collect())
    }

    fn item(&self, key: &str, offset: usize, value: &Spanned<DeValue>) -> Item<'a> {
        let line = self.lines.line(offset);
        // A list's members each keep a copy.
        let key: String = key.chars().take(4 * NAME_CHARS_MAX).collect();
        let number = |number: Option<f64>| number.map_or(Value::Other, Value::Number);
        let value = match value.get_ref() {
            _ if self.broken.contains(&line) => Value::Broken,
            DeValue::Table(table) => self.table(table),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(it) => number(i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)),
            DeValue::Float(it) => number(it.as_str().parse().ok()),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Array(list) => Value::List(list.iter().map(|it| self.item(&key, it.span().start, it)).collect()),
            _ => Value::Other,
        };
        Item { key, at: self.file.on_line(line), value, report: self.report }
    }
}
