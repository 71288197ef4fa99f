//! When a routine applies.

use super::day::named;
use super::{Date, Day, Moment, Slip, slip};
use crate::names::{closest, fold, quote};
use crate::zone::day_part_of;
use plaza_protocol::DayPart;
use std::fmt;
use std::sync::Arc;

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const PARTS: [(&str, DayPart); 4] =
    [("morning", DayPart::Morning), ("day", DayPart::Day), ("evening", DayPart::Evening), ("night", DayPart::Night)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Date(Date),
    /// `index` is its place in the town's list.
    Occasion {
        index: usize,
        name: Arc<str>,
    },
    Weekday(u8),
    Part(DayPart),
    Default,
}

impl Key {
    /// The keys in a list with commas between.
    pub fn split(typed: &str) -> Vec<&str> {
        // "December 25, 2026" is one date, with a year too many.
        let is_year = |part: &str| part.trim().len() == 4 && part.trim().parse::<u16>().is_ok();
        if typed.split(',').any(is_year) { vec![typed] } else { typed.split(',').collect() }
    }

    /// Where several keys fit, the lowest wins.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Date(_) => 0,
            Self::Occasion { .. } => 1,
            Self::Weekday(_) => 2,
            Self::Part(_) => 3,
            Self::Default => 4,
        }
    }

    pub fn fits(&self, moment: Moment) -> bool {
        match self {
            Self::Part(part) => day_part_of(moment.minute.into()) == *part,
            Self::Default => true,
            _ => self.names(moment.day),
        }
    }

    /// Whether it is this day's date or weekday, or one of its occasions.
    pub fn names(&self, day: Day) -> bool {
        match *self {
            Self::Date(date) => date == day.date,
            Self::Occasion { index, .. } => day.occasions.has(index),
            Self::Weekday(weekday) => weekday == day.weekday,
            Self::Part(_) | Self::Default => false,
        }
    }

    /// Any kind but an occasion, which only the town can tell.
    pub fn parse(typed: &str) -> Result<Self, Slip> {
        let folded = fold(typed);
        let word = folded.trim_end_matches('.');
        if word.contains(|c: char| c.is_ascii_digit()) {
            return Date::parse(typed).map(Self::Date);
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
            _ => "use default, morning, day, evening, night, a weekday such as fri, a date such as \"dec 25\", \
                 or one of [occasions]"
                .into(),
        };
        slip(format!("{} is not a day, a date or a part of the day", quote(typed.trim())), mend)
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Date(date) => date.fmt(f),
            Self::Occasion { ref name, .. } => f.write_str(name),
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
        match Key::split(typed).into_iter().map(Key::parse).collect::<Result<Vec<_>, _>>() {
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
}
