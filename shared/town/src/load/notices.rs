//! Notices: the preset sentences that an operator can show to everyone.

use super::lines::sentence;
use super::outline::Item;
use crate::limits::LIST_MAX;
use crate::names::{fold, quote, suggest};
use std::collections::{BTreeMap, BTreeSet};

/// Every town has these, and may reword them.
const BUILT_IN: [(&str, &str); 5] = [
    ("closing_soon", "The town is closing soon. It's time to say your goodbyes!"),
    ("short_break", "The town is taking a short break soon, and will be back before long."),
    ("all_is_well", "Everything is working again. Thank you for waiting!"),
    ("be_kind", "Please be kind, so that everyone has a good time."),
    ("ask_for_help", "If anyone bothers you, you can hide or report them, and tell a grown-up."),
];

/// Each one's English, by its folded name.
pub(super) fn read(table: Option<&Item>) -> BTreeMap<String, String> {
    let built_in = BUILT_IN.map(|(name, text)| (name.to_string(), text.to_string()));
    built_in.into_iter().chain(entries(table).map(|(name, _, text)| (name, text))).collect()
}

pub(super) fn translate(table: Option<&Item>, english: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let known = entries(table).filter_map(|(name, entry, text)| {
        if english.contains_key(&name) {
            return Some((name, text));
        }
        let mend = suggest(&name, english.keys().map(String::as_str));
        entry.refuse(format!("the town has no notice {}", quote(&entry.key)), mend)
    });
    known.collect()
}

/// A notice with a faulty text keeps its name, so that no translation of it is blamed.
fn entries<'t, 'a>(table: Option<&'t Item<'a>>) -> impl Iterator<Item = (String, &'t Item<'a>, String)> {
    let mut seen = BTreeSet::new();
    table.map_or(&[][..], |table| table.entries(LIST_MAX)).iter().filter_map(move |entry| {
        let name = fold(entry.as_name(&entry.key)?);
        if !seen.insert(name.clone()) {
            return entry.refuse(format!("the notice {} is given twice", quote(&entry.key)), "remove one");
        }
        Some((name, entry, sentence(entry).unwrap_or_default()))
    })
}
