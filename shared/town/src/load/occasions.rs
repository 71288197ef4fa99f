//! Reading `[occasions]`, and finding the one that a routine, a line or a layer names.

use super::outline::Item;
use crate::limits::OCCASIONS_MAX;
use crate::names::{fold, quote};
use crate::occasions::{Occasion, Occasions, RAIN};
use crate::routine::{Date, Key};
use std::cell::Cell;

const RAIN_CHANCE: f64 = 0.2;

pub(super) struct OccasionList {
    /// Rain is the last, unless the town has its own entry for it.
    all: Vec<Occasion>,
    /// It never rains in a town that doesn't mention it.
    mentions_rain: Cell<bool>,
}

impl OccasionList {
    pub fn read(table: Option<&Item>) -> Self {
        let mut all: Vec<Occasion> = Vec::new();
        for entry in table.map_or(&[][..], |table| table.entries(OCCASIONS_MAX)) {
            let Some(name) = name(entry) else { continue };
            if all.iter().any(|other| fold(&other.name) == fold(name)) {
                entry.fault(format!("the occasion {} is given twice", quote(name)), "remove one");
            } else {
                all.push(occasion(name, entry));
            }
        }
        let mentions_rain = all.iter().any(|occasion| occasion.name == RAIN);
        all.extend((!mentions_rain).then(|| all_year(RAIN, Some(RAIN_CHANCE))));
        Self { all, mentions_rain: mentions_rain.into() }
    }

    /// Its place in the list, and its name as the town spells it.
    pub fn find(&self, typed: &str) -> Option<(usize, &str)> {
        let index = self.all.iter().position(|occasion| fold(&occasion.name) == fold(typed))?;
        let name = self.all[index].name.as_str();
        self.mentions_rain.set(self.mentions_rain.get() || name == RAIN);
        Some((index, name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all.iter().map(|occasion| occasion.name.as_str())
    }

    pub fn finish(&self) -> Occasions {
        Occasions(self.all.iter().filter(|it| it.name != RAIN || self.mentions_rain.get()).cloned().collect())
    }
}

fn name<'t>(entry: &'t Item) -> Option<&'t str> {
    let name = entry.as_name(entry.key.trim())?;
    if name.contains([',', '!']) || Key::parse(name).is_ok() {
        let mend = "use a word that is not a day, a date or a part of the day, with no comma and no !";
        return entry.refuse(format!("{} cannot be an occasion's name", quote(name)), mend);
    }
    Some(if fold(name) == RAIN { RAIN } else { name })
}

/// One with a fault keeps its name, so that nothing which refers to it is blamed.
fn occasion(name: &str, entry: &Item) -> Occasion {
    let is_rain = name == RAIN;
    let fields = entry.fields(&["from", "to", "seasonal", "chance"][..if is_rain { 4 } else { 3 }]);
    let needs_dates = !is_rain || fields.get("from").or(fields.get("to")).is_some();
    let date = |key, example| {
        let item = if needs_dates { fields.need(key, &format!("{key} = \"{example}\"")) } else { None }?;
        Date::parse(item.text()?).map_err(|slip| item.fault(slip.problem, slip.mend)).ok()
    };
    let chance = fields.get("chance").and_then(|item| match item.number()? {
        chance @ 0.0..=1.0 => Some(chance),
        _ => item.refuse("\"chance\" must be from 0 to 1", "write 0.2 for one day in five"),
    });
    let usual = all_year(name, is_rain.then(|| chance.unwrap_or(RAIN_CHANCE)));
    Occasion {
        from: date("from", "dec 20").unwrap_or(usual.from),
        to: date("to", "jan 2").unwrap_or(usual.to),
        seasonal: fields.get("seasonal").and_then(Item::flag).unwrap_or(false),
        ..usual
    }
}

fn all_year(name: &str, chance: Option<f64>) -> Occasion {
    let (from, to) = (Date { month: 1, day: 1 }, Date { month: 12, day: 31 });
    Occasion { name: name.into(), from, to, seasonal: false, chance }
}
