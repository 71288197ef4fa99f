//! Reading what signs say, and matching that with the signs on the maps.

use super::lines::Lines;
use super::maps::Land;
use super::occasions::OccasionList;
use super::outline::{Item, Value};
use crate::faults::Report;
use crate::limits::{LINES_MAX, LIST_MAX, SIGN_LINES_MAX};
use crate::map::signs_on;
use crate::names::{fold, quote, suggest};
use crate::tiled::Map;
use plaza_protocol::{Sign, SignLine};
use std::collections::BTreeMap;

/// Each sign's lines, by its folded name.
pub(super) struct SignTexts(BTreeMap<String, Vec<SignLine>>);

impl SignTexts {
    pub fn read(table: Option<&Item>, land: Option<&Land>, occasions: &OccasionList, lines: &mut Lines) -> Self {
        let maps = land.filter(|land| land.is_whole).map(|land| land.plots.iter().map(|plot| &plot.map));
        let standing: Option<Vec<_>> = maps.map(|maps| maps.flat_map(signs_on).map(|it| it.name).collect());
        let mut texts = BTreeMap::new();
        for entry in table.map_or(&[][..], |table| table.entries(LIST_MAX)) {
            let name = quote(&entry.key);
            entry.refuse_if_empty("write at least one line");
            if texts.insert(fold(&entry.key), text(entry, occasions, lines)).is_some() {
                entry.fault(format!("the sign {name} is given twice"), "merge the two");
            }
            if let Some(known) = standing.as_ref().filter(|all| all.iter().all(|it| fold(it) != fold(&entry.key))) {
                let mend = match known.is_empty() {
                    true => format!("in Tiled, add an object of the Class \"sign\" with the Name {name}"),
                    false => suggest(&entry.key, known.iter().copied()),
                };
                entry.report.warn(&entry.at, format!("no map has a sign {name}"), mend);
            }
        }
        Self(texts)
    }

    pub fn on(&self, map: &Map, report: &Report) -> Vec<Sign> {
        let worded = signs_on(map).filter_map(|sign| {
            let lines = self.0.get(&fold(sign.name)).cloned();
            if lines.is_none() {
                let mend = "give it a Name, and write its lines in town.toml below [signs.NAME]";
                report.warn(&sign.at, format!("the sign {} says nothing", quote(sign.name)), mend);
            }
            Some(Sign { name: sign.name.into(), x: sign.tile.x, y: sign.tile.y, lines: lines? })
        });
        let mut signs: Vec<_> = worded.take(LIST_MAX + 1).collect();
        if signs.len() > LIST_MAX {
            report.fault(&map.at, format!("the map has over {LIST_MAX} signs"), "remove some");
            signs.clear();
        }
        signs
    }
}

/// Lines for any day, and tables of lines under an occasion's name.
fn text(sign: &Item, occasions: &OccasionList, lines: &mut Lines) -> Vec<SignLine> {
    let mut text = Vec::new();
    for entry in sign.entries(LINES_MAX) {
        if !matches!(entry.value, Value::Table(_)) {
            text.extend(lines.one_spoken(entry).map(|line| SignLine { line, occasion: None }));
            continue;
        }
        let occasion = occasions.find(&entry.key).map(|(_, name)| name.to_string()).or_else(|| {
            let problem = format!("the town has no occasion {}", quote(&entry.key));
            entry.refuse(problem, suggest(&entry.key, occasions.names()))
        });
        text.extend(lines.spoken(entry).into_iter().map(|line| SignLine { line, occasion: occasion.clone() }));
    }
    if text.len() > SIGN_LINES_MAX {
        sign.fault(
            format!("the sign {} has {} lines", quote(&sign.key), text.len()),
            format!("keep to {SIGN_LINES_MAX}"),
        );
        text.clear();
    }
    text
}
