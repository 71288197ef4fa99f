//! One tree for both of Tiled's formats, so that everything after it is written once.

use super::{json, xml};
use crate::faults::{At, Report};
use crate::files::Source;
use crate::limits::{ATTRIBUTE_BYTES_MAX, ELEMENTS_MAX, FILE_BYTES_MAX};
use crate::names::quote;
use std::cell::Cell;

/// Small enough that no sum of a few can overflow.
pub(super) const NUMBER_MAX: f64 = 1e7;

/// Tags are those of TMX, and attributes are those of JSON.
#[derive(Debug)]
pub(crate) struct Node {
    pub tag: String,
    pub at: At,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    /// A layer's or a chunk's tiles, where they are not in the attribute `data`.
    pub cells: Vec<u32>,
}

/// The line at which a file stops making sense, and why.
pub(super) type Broken = (u32, String);

/// Counts one element or attribute against the town's limit.
pub(super) fn spend(elements_left: &Cell<usize>) -> Result<(), String> {
    let left = elements_left.get().checked_sub(1);
    elements_left.set(left.ok_or_else(|| format!("the town has over {ELEMENTS_MAX} elements and attributes"))?);
    Ok(())
}

impl Node {
    pub(super) fn new(tag: &str, at: At) -> Self {
        Self { tag: tag.into(), at, attributes: Vec::new(), children: Vec::new(), cells: Vec::new() }
    }

    /// Tells the formats apart by content, since JSON maps go by several extensions.
    pub fn read(source: &Source, path: &str, wanted_at: &At) -> Option<Self> {
        let (text, file) = (source.text(path, FILE_BYTES_MAX, wanted_at)?, At::file(path));
        let parsed = match text.trim_start().chars().next() {
            Some('<') => xml::parse(&text, &file, &source.elements_left),
            Some('{') => json::parse(&text, &file, &source.elements_left),
            Some(_) => Err((1, "it is neither XML nor a JSON object".into())),
            None => Err((1, "it is empty".into())),
        };
        parsed.map(Some).unwrap_or_else(|(line, why)| {
            let mend = "restore the file, or save it again from the program that made it";
            source.report.refuse(&file.on_line(line), format!("the file cannot be read: {why}"), mend)
        })
    }

    pub(super) fn set(&mut self, key: &str, mut value: String) {
        // Only tiles and outlines are long. A note that is cut short here is not passed on.
        if !matches!(key, "data" | "points") && value.len() > ATTRIBUTE_BYTES_MAX {
            value = value.chars().take(ATTRIBUTE_BYTES_MAX).collect();
        }
        self.attributes.push((key.into(), value));
    }

    /// Tiled writes an empty string for what is not set.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, value)| name == key && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn class(&self) -> Option<&str> {
        self.text("class").or(self.text("type"))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.text(key).map(|value| !matches!(value, "0" | "false"))
    }

    /// Passes over what is not a number, as Tiled does. A town that loaded while an attribute went unread must go on
    /// loading.
    pub fn lenient(&self, key: &str) -> Option<f64> {
        let number = self.text(key)?.trim().parse().ok().filter(|number: &f64| number.is_finite())?;
        Some(number.clamp(-NUMBER_MAX, NUMBER_MAX))
    }

    pub fn number(&self, key: &str, report: &Report) -> Option<f64> {
        self.parse(key, report, "a number within ten million", |number| (number.abs() <= NUMBER_MAX).then_some(number))
    }

    pub fn whole<T: TryFrom<i64>>(&self, key: &str, report: &Report) -> Option<T> {
        let whole = |number: f64| (number.fract() == 0.0).then(|| T::try_from(number as i64).ok())?;
        self.parse(key, report, "a whole number in its range", whole)
    }

    /// A whole number that must be there and above zero.
    pub fn size(&self, key: &str, report: &Report) -> Option<u32> {
        if matches!(self.text(key), None | Some("0")) {
            return report.refuse(&self.at, format!("this {} has no {key}", self.tag), "save it again from Tiled");
        }
        let size =
            |number: f64| (number.fract() == 0.0 && (1.0..=NUMBER_MAX).contains(&number)).then_some(number as u32);
        self.parse(key, report, "a whole number from one to ten million", size)
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }

    fn parse<T>(&self, key: &str, report: &Report, kind: &str, accept: impl Fn(f64) -> Option<T>) -> Option<T> {
        let text = self.text(key)?;
        text.trim()
            .parse()
            .ok()
            .and_then(accept)
            .or_else(|| report.refuse(&self.at, format!("{key} is {}", quote(text)), format!("make it {kind}")))
    }
}
