//! Dates, days and minutes on a room's clock.

use super::{DAY_MINUTES, Key, Slip, slip};
use crate::OccasionSet;
use crate::names::{closest, fold, quote};
use chrono::{Datelike, NaiveDate};
use std::fmt;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const MONTH_DAYS: [u8; 12] = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// It comes round every year. Months count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub month: u8,
    pub day: u8,
}

impl Date {
    pub fn parse(typed: &str) -> Result<Self, Slip> {
        let (typed, folded) = (typed.trim(), fold(typed));
        let runs = |belongs: fn(char) -> bool| folded.split(move |c| !belongs(c)).filter(|run| !run.is_empty());
        let numbers: Vec<u32> = runs(|c| c.is_ascii_digit()).map(|run| run.parse().unwrap_or(u32::MAX)).collect();
        let is_filler = |word: &&str| ["st", "nd", "rd", "th", "of"].contains(word);
        let words: Vec<_> = runs(char::is_alphabetic).filter(|word| !is_filler(word)).collect();
        let written = |month: u32, day: u32| format!("\"{} {day}\"", &MONTHS[month as usize - 1][..3]);
        let (month, day) = match (words.as_slice(), numbers.as_slice()) {
            ([word], &[day]) => match named(&MONTHS, word) {
                Some(index) => (u32::from(index) + 1, day),
                None => {
                    let meant = closest(word, MONTHS.into_iter().chain(MONTHS.map(|name| &name[..3])));
                    let mend = meant.map_or("name it in English, like \"dec 25\"".into(), |it| {
                        format!("did you mean \"{it} {day}\"?")
                    });
                    return slip(format!("{} names no month", quote(typed)), mend);
                }
            },
            ([], &[first @ 1..=12, second @ 1..=12]) if first != second => {
                let mend = format!("write {} or {}", written(first, second), written(second, first));
                return slip(format!("the date {} can be read in two ways", quote(typed)), mend);
            }
            ([], &[month @ 1..=12, day] | &[day, month @ 1..=12]) => (month, day),
            ([_], [_, _]) | ([], [_, _, _]) => {
                let problem = format!("the date {} has a year, and a date here comes round every year", quote(typed));
                return slip(problem, "leave the year out, and name the month, like \"dec 25\"");
            }
            _ => return slip(format!("{} is not a date", quote(typed)), "write it like \"dec 25\""),
        };
        let (name, days) = (MONTHS[month as usize - 1], MONTH_DAYS[month as usize - 1]);
        if !(1..=u32::from(days)).contains(&day) {
            return slip(format!("there is no such date as {}", quote(typed)), format!("{name} has {days} days"));
        }
        Ok(Self { month: month as u8, day: day as u8 })
    }

    /// A month's last day stays the last, so that seasons which meet go on meeting.
    pub fn half_a_year_on(self) -> Self {
        let month = (self.month + 5) % 12 + 1;
        let days_in = |month: u8| MONTH_DAYS[usize::from(month) - 1];
        let is_last = self.day == days_in(self.month) || (self.month, self.day) == (2, 28);
        Self { month, day: if is_last { days_in(month) } else { self.day.min(days_in(month)) } }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", &MONTHS[usize::from(self.month) - 1][..3], self.day)
    }
}

/// A name's index, from its first three letters or more.
pub(super) fn named(names: &[&str], word: &str) -> Option<u8> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word)).map(|index| index as u8)
}

/// All that decides which routine rules a day. Weekdays count from 0 on Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day {
    pub date: Date,
    pub weekday: u8,
    pub occasions: OccasionSet,
}

impl Day {
    fn plain(month: u8, day: u8, weekday: u8) -> Self {
        Self { date: Date { month, day }, weekday, occasions: OccasionSet::default() }
    }

    /// Every date on every weekday, with no occasion.
    pub fn all() -> impl Iterator<Item = Self> {
        let dates = (1..).zip(MONTH_DAYS).flat_map(|(month, days)| (1..=days).map(move |day| (month, day)));
        dates.flat_map(|(month, day)| (0..7).map(move |weekday| Self::plain(month, day, weekday)))
    }

    /// The 28th of February has two.
    pub fn tomorrows(self) -> impl Iterator<Item = Self> {
        let (Date { month, day }, weekday) = (self.date, (self.weekday + 1) % 7);
        let same_month = (day < MONTH_DAYS[usize::from(month) - 1]).then_some((month, day + 1));
        let next_month = (same_month.is_none() || (month, day) == (2, 28)).then_some((month % 12 + 1, 1));
        same_month.into_iter().chain(next_month).map(move |(month, day)| Self::plain(month, day, weekday))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub day: Day,
    pub minute: u16,
}

impl Moment {
    /// From minutes since 1970 began on a room's clock. It has no occasion.
    pub fn from_minutes(minutes: i64) -> Self {
        let days = i32::try_from(minutes.div_euclid(DAY_MINUTES.into())).unwrap_or_default();
        let date = NaiveDate::from_epoch_days(days).unwrap_or_default();
        let day = Day::plain(date.month() as u8, date.day() as u8, date.weekday().num_days_from_monday() as u8);
        Self { day, minute: minutes.rem_euclid(DAY_MINUTES.into()) as u16 }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Day { date, weekday, .. }, minute) = (self.day, self.minute);
        write!(f, "{} {date}, {:02}:{:02}", Key::Weekday(weekday), minute / 60, minute % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_real_day_is_followed_by_one_of_its_tomorrows() {
        let day = |days: i64| Moment::from_minutes(days * 1440).day;
        assert_eq!(day(0), Day::plain(1, 1, 3));
        assert!((0..28 * 366).all(|days| day(days).tomorrows().any(|next| next == day(days + 1))));
    }
}
