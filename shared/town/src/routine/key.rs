//! When a routine applies.

use super::{DAY_MINUTES, Slip, slip};
use crate::names::{closest, fold, quote};
use crate::zone::day_part_of;
use chrono::{Datelike, NaiveDate};
use plaza_protocol::DayPart;
use std::fmt;

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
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
const PARTS: [(&str, DayPart); 4] =
    [("morning", DayPart::Morning), ("day", DayPart::Day), ("evening", DayPart::Evening), ("night", DayPart::Night)];

/// A day of any year. Months count from 1, and weekdays from 0 on Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Day {
    pub month: u8,
    pub day: u8,
    pub weekday: u8,
}

impl Day {
    /// Every date on every weekday.
    pub fn all() -> impl Iterator<Item = Self> {
        let dates = (1..).zip(MONTH_DAYS).flat_map(|(month, days)| (1..=days).map(move |day| (month, day)));
        dates.flat_map(|(month, day)| (0..7).map(move |weekday| Self { month, day, weekday }))
    }

    /// The 28th of February has two.
    pub fn tomorrows(self) -> impl Iterator<Item = Self> {
        let weekday = (self.weekday + 1) % 7;
        let same_month = (self.day < MONTH_DAYS[usize::from(self.month) - 1]).then_some((self.month, self.day + 1));
        let next_month =
            (same_month.is_none() || (self.month, self.day) == (2, 28)).then_some((self.month % 12 + 1, 1));
        same_month.into_iter().chain(next_month).map(move |(month, day)| Self { month, day, weekday })
    }
}

/// A minute on a room's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub day: Day,
    pub minute: u16,
}

impl Moment {
    /// From minutes since 1970 began on that clock.
    pub fn from_minutes(minutes: i64) -> Self {
        let days = i32::try_from(minutes.div_euclid(DAY_MINUTES.into())).unwrap_or_default();
        let date = NaiveDate::from_epoch_days(days).unwrap_or_default();
        let weekday = date.weekday().num_days_from_monday() as u8;
        let day = Day { month: date.month() as u8, day: date.day() as u8, weekday };
        Self { day, minute: minutes.rem_euclid(DAY_MINUTES.into()) as u16 }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Day { month, day, weekday }, minute) = (self.day, self.minute);
        write!(f, "{} {}, {:02}:{:02}", Key::Weekday(weekday), Key::Date { month, day }, minute / 60, minute % 60)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Date { month: u8, day: u8 },
    Weekday(u8),
    Part(DayPart),
    Default,
}

impl Key {
    /// One key, or several with commas between.
    pub fn parse_list(typed: &str) -> Result<Vec<Self>, Slip> {
        // "December 25, 2026" is one date, with a year too many.
        let is_year = |part: &str| part.trim().len() == 4 && part.trim().parse::<u16>().is_ok();
        if typed.split(',').any(is_year) {
            Self::parse(typed).map(|key| vec![key])
        } else {
            typed.split(',').map(Self::parse).collect()
        }
    }

    /// Where several keys fit, the lowest wins.
    pub fn rank(self) -> u8 {
        match self {
            Self::Date { .. } => 0,
            Self::Weekday(_) => 1,
            Self::Part(_) => 2,
            Self::Default => 3,
        }
    }

    pub fn fits(self, moment: Moment) -> bool {
        match self {
            Self::Part(part) => day_part_of(moment.minute.into()) == part,
            Self::Default => true,
            _ => self.names(moment.day),
        }
    }

    /// Whether it is this day's date or weekday.
    pub fn names(self, on: Day) -> bool {
        self == Self::Date { month: on.month, day: on.day } || self == Self::Weekday(on.weekday)
    }

    fn parse(typed: &str) -> Result<Self, Slip> {
        let folded = fold(typed);
        let word = folded.trim_end_matches('.');
        if word.contains(|c: char| c.is_ascii_digit()) {
            return date(typed.trim(), word);
        }
        if word == "default" {
            return Ok(Self::Default);
        }
        if let Some((_, part)) = PARTS.iter().find(|(name, _)| *name == singular(word)) {
            return Ok(Self::Part(*part));
        }
        if let Some(weekday) = named(&WEEKDAYS, singular(word)) {
            return Ok(Self::Weekday(weekday));
        }
        let short = WEEKDAYS.map(|name| &name[..3]);
        let known = WEEKDAYS.into_iter().chain(short).chain(PARTS.map(|(name, _)| name)).chain(["default"]);
        let mend = match (word, closest(word, known)) {
            (_, Some(meant)) => format!("did you mean \"{meant}\"?"),
            ("weekend" | "weekends", _) => "write \"sat, sun\"".into(),
            ("weekday" | "weekdays", _) => "write \"mon, tue, wed, thu, fri\"".into(),
            _ => {
                "use default, morning, day, evening, night, a weekday such as fri, or a date such as \"dec 25\"".into()
            }
        };
        slip(format!("{} is not a day, a date or a part of the day", quote(typed.trim())), mend)
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// A name's index, from its first three letters or more.
fn named(names: &[&str], word: &str) -> Option<u8> {
    names.iter().position(|name| word.len() >= 3 && name.starts_with(word)).map(|index| index as u8)
}

fn date(typed: &str, folded: &str) -> Result<Key, Slip> {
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
                let mend = meant
                    .map_or("name it in English, like \"dec 25\"".into(), |it| format!("did you mean \"{it} {day}\"?"));
                return slip(format!("{} names no month", quote(typed)), mend);
            }
        },
        ([], &[first @ 1..=12, second @ 1..=12]) if first != second => {
            let mend = format!("write {} or {}", written(first, second), written(second, first));
            return slip(format!("the date {} can be read in two ways", quote(typed)), mend);
        }
        ([], &[month @ 1..=12, day] | &[day, month @ 1..=12]) => (month, day),
        ([_], [_, _]) | ([], [_, _, _]) => {
            let problem = format!("the date {} has a year, and a routine's date comes round every year", quote(typed));
            return slip(problem, "leave the year out, and name the month, like \"dec 25\"");
        }
        _ => return slip(format!("{} is not a date", quote(typed)), "write it like \"dec 25\""),
    };
    let (name, days) = (MONTHS[month as usize - 1], MONTH_DAYS[month as usize - 1]);
    if !(1..=u32::from(days)).contains(&day) {
        return slip(format!("there is no such date as {}", quote(typed)), format!("{name} has {days} days"));
    }
    Ok(Key::Date { month: month as u8, day: day as u8 })
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Date { month, day } => write!(f, "{} {day}", &MONTHS[usize::from(month) - 1][..3]),
            Self::Weekday(weekday) => f.write_str(&WEEKDAYS[usize::from(weekday)][..3]),
            Self::Part(part) => f.write_str(PARTS.iter().find(|(_, it)| *it == part).map_or("", |(name, _)| name)),
            Self::Default => f.write_str("default"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> String {
        match Key::parse_list(typed) {
            Ok(keys) => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" & "),
            Err(slip) => slip.mend,
        }
    }

    #[test]
    fn keys_are_read_as_people_type_them() {
        for (meant, spellings) in [
            ("fri", &["fri", "Fri", "FRIDAY", " friday ", "Fri.", "Fridays"][..]),
            ("thu", &["thur", "Thurs"]),
            ("tue", &["Tues"]),
            ("night", &["Night", "nights"]),
            ("default", &["DEFAULT"]),
            (
                "dec 25",
                &["dec 25", "Dec-25", "dec25", "25 December", "25th of Dec.", "12/25", "25/12", "25.12.", "12-25"],
            ),
            ("jan 1", &["01/01", "1st January"]),
            ("feb 29", &["feb 29"]),
            ("aug 3", &["3 August"]),
            ("sat & sun", &["Sat, Sun"]),
        ] {
            spellings.iter().for_each(|typed| assert_eq!(read(typed), meant, "{typed}"));
        }
    }

    #[test]
    fn a_key_in_doubt_gets_its_mend() {
        assert_eq!(read("01/02"), "write \"jan 2\" or \"feb 1\"");
        assert_eq!(read("firday"), "did you mean \"friday\"?");
        assert_eq!(read("nihgt"), "did you mean \"night\"?");
        assert_eq!(read("25 decmber"), "did you mean \"december 25\"?");
        assert_eq!(read("feb 30"), "february has 29 days");
        assert_eq!(read("weekend"), "write \"sat, sun\"");
        for with_year in ["2026-12-25", "December 25, 2026"] {
            assert!(read(with_year).starts_with("leave the year out"));
        }
    }

    #[test]
    fn every_real_day_is_followed_by_one_of_its_tomorrows() {
        let day = |days: i64| Moment::from_minutes(days * 1440).day;
        assert_eq!(day(0), Day { month: 1, day: 1, weekday: 3 });
        assert!((0..28 * 366).all(|days| day(days).tomorrows().any(|next| next == day(days + 1))));
    }
}
