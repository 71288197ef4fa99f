//! Reading `lang/`, and the labels that town.toml gives in English.

use super::lines::{id_of, sentence};
use super::notices;
use super::outline::Item;
use crate::book::{Book, ENGLISH, Translation};
use crate::faults::At;
use crate::files::{Source, split_extension};
use crate::limits::{BRANCHES_MAX, LABELS_MAX, LANGUAGES_MAX, LINES_MAX};
use crate::names::{fold, quote, suggest};
use plaza_protocol::{LabelKind, Labels};
use std::collections::{BTreeMap, BTreeSet};
use unicode_normalization::UnicodeNormalization;

/// By language tag.
pub(super) fn read(source: &Source, english: &Book) -> BTreeMap<String, Translation> {
    let mut translations = BTreeMap::<String, Translation>::new();
    for path in source.below("lang").unwrap_or_default() {
        let (at, (stem, extension)) = (At::file(&path), split_extension(&path["lang/".len()..]));
        let tag = stem.replace('_', "-");
        if extension != "toml" {
            source.report.warn(&at, "this file is not read", "a translation is named like lang/fr.toml");
        } else if !is_language_tag(&tag) {
            let mend = "name the file for its language's code, like lang/fr.toml or lang/pt-BR.toml";
            source.report.fault(&at, format!("{} is not a language tag", quote(stem)), mend);
        } else if translations.keys().map(String::as_str).chain([ENGLISH]).any(|it| it.eq_ignore_ascii_case(&tag)) {
            let mend = "remove this file; English is in town.toml, and each other language has one file";
            source.report.fault(&at, format!("the language {} is given twice", quote(stem)), mend);
        } else if translations.len() == LANGUAGES_MAX {
            source.report.fault(&at, format!("the town has over {LANGUAGES_MAX} translations"), "remove some");
        } else if let Some(file) = Item::read(source, &path, &at) {
            translations.insert(tag, translation(&file, english));
        }
    }
    translations
}

/// A kind that `named` lacks could not be read, and its labels are let pass.
pub(super) fn labels(table: Option<&Item>, named: &BTreeMap<LabelKind, Vec<String>>) -> Labels {
    let mut labels = Labels::new();
    let Some(fields) = table.map(|table| table.fields(&LabelKind::ALL.map(LabelKind::name))) else { return labels };
    for (kind, names) in named {
        let mut by_fold = BTreeMap::<_, Vec<_>>::new();
        names.iter().for_each(|name| by_fold.entry(fold(name)).or_default().push(name));
        for entry in fields.get(kind.name()).map_or(&[][..], |table| table.entries(LABELS_MAX)) {
            let (typed, words) = (quote(&entry.key), entry.name().unwrap_or_default());
            let Some(spellings) = by_fold.get(&fold(&entry.key)) else {
                let mend = suggest(&entry.key, names.iter().map(String::as_str));
                entry.fault(format!("the town has no {typed} among its {}", kind.name()), mend);
                continue;
            };
            let of_kind = labels.entry(*kind).or_default();
            if of_kind.contains_key(spellings[0]) {
                entry.fault(format!("{typed} is given twice"), "remove one");
            }
            of_kind.extend(spellings.iter().map(|name| (name.to_string(), words.nfc().collect())));
        }
    }
    labels
}

fn translation(file: &Item, english: &Book) -> Translation {
    let fields = file.fields(&["name", "branches", "lines", "notices", "labels"]);
    let mut translation = Translation {
        name: fields.get("name").and_then(Item::name).map(|name| name.nfc().collect()),
        notices: notices::translate(fields.get("notices"), &english.notices),
        labels: labels(fields.get("labels"), &english.named),
        ..Translation::default()
    };
    let ids: BTreeSet<_> = english.ids().collect();
    for entry in fields.get("lines").map_or(&[][..], |lines| lines.entries(LINES_MAX)) {
        let (Some(id), Some(text)) = (id_of(entry), sentence(entry)) else { continue };
        if !ids.contains(&id) {
            entry.fault(format!("town.toml has no line {}", id.0), "correct the id, or remove this line");
        } else if translation.lines.insert(id, text).is_some() {
            entry.fault(format!("the line id {} is used twice", id.0), "remove one");
        }
    }
    let branches = english.branches();
    for entry in fields.get("branches").map_or(&[][..], |branches| branches.entries(BRANCHES_MAX)) {
        let Some(branch) = branches.iter().find(|branch| fold(branch) == fold(&entry.key)) else {
            let mend = suggest(&entry.key, branches.iter().copied());
            entry.fault(format!("the book has no branch {}", quote(&entry.key)), mend);
            continue;
        };
        let Some(name) = entry.name() else { continue };
        // Clients group lines by their branch's name.
        if translation.branches.values().any(|other| other == name) {
            entry.fault(format!("two branches are called {}", quote(name)), "give each its own name");
        } else if translation.branches.insert(branch.to_string(), name.into()).is_some() {
            entry.fault(format!("the branch {} is given twice", quote(branch)), "remove one");
        }
    }
    translation
}

pub fn is_language_tag(tag: &str) -> bool {
    let mut subtags = tag.split('-');
    let is_language = |it: &str| (2..=3).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphabetic());
    subtags.next().is_some_and(is_language)
        && subtags.all(|it| (2..=8).contains(&it.len()) && it.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
