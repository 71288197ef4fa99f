//! Occasions: stretches of the year, and rain. Which are in force follows from the seed, the zone and its date.

use crate::Zone;
use crate::life::{Chance, salt_of};
use crate::routine::{DAY_MINUTES, Date, Day, Moment};
use serde::{Deserialize, Serialize};

pub(crate) const RAIN: &str = "rain";
/// Keeps the weather's random numbers apart from a townsperson's.
const WEATHER: u64 = 4;

/// Some of a town's occasions, by their places in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct OccasionSet(u32);

impl OccasionSet {
    pub(crate) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Occasion {
    pub name: String,
    /// Both are included, and `to` may be in the next year.
    pub from: Date,
    pub to: Date,
    /// South of the equator it comes half a year later.
    pub seasonal: bool,
    /// For rain, the share of those days on which it falls.
    pub chance: Option<f64>,
}

impl Occasion {
    fn covers(&self, date: Date, southern: bool) -> bool {
        let [from, to] =
            [self.from, self.to].map(|end| if self.seasonal && southern { end.half_a_year_on() } else { end });
        if from <= to { from <= date && date <= to } else { from <= date || date <= to }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Occasions(pub Vec<Occasion>);

impl Occasions {
    /// From minutes since 1970 began on the zone's clock.
    pub fn moment(&self, seed: u64, zone: Zone, minutes: i64) -> Moment {
        let moment = Moment::from_minutes(minutes);
        if self.0.is_empty() {
            return moment;
        }
        let days = minutes.div_euclid(DAY_MINUTES.into());
        let draw = Chance::of([seed, salt_of(zone.name()), WEATHER, days as u64]).share();
        Moment { day: self.on(moment.day, zone.is_southern(), |chance| draw < chance), ..moment }
    }

    pub fn names(&self, set: OccasionSet) -> Vec<String> {
        self.0.iter().enumerate().filter(|(index, _)| set.has(*index)).map(|(_, it)| it.name.clone()).collect()
    }

    /// Every two days that can follow each other: in any year, on either side of the equator, wet or dry.
    pub fn days_in_a_row(&self) -> Vec<[Day; 2]> {
        let mut pairs = Vec::new();
        for (today, southern) in Day::all().flat_map(|day| [(day, false), (day, true)]) {
            let in_any_weather = |day| [false, true].map(|wet| self.on(day, southern, |_| wet));
            for tomorrow in today.tomorrows().flat_map(in_any_weather) {
                pairs.extend(in_any_weather(today).map(|today| [today, tomorrow]));
            }
        }
        pairs.sort();
        pairs.dedup();
        pairs
    }

    fn on(&self, day: Day, southern: bool, falls: impl Fn(f64) -> bool) -> Day {
        let holds = |occasion: &Occasion| occasion.covers(day.date, southern) && occasion.chance.is_none_or(&falls);
        let bits = self.0.iter().enumerate().map(|(index, occasion)| u32::from(holds(occasion)) << index);
        Day { occasions: OccasionSet(bits.sum()), ..day }
    }
}
