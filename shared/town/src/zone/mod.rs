//! A room's time zone, and the list of zones that have rooms.

mod amendments;
mod rules;
mod south;

pub use amendments::TZDB_VERSION;

use chrono::{DateTime, FixedOffset, NaiveDateTime, NaiveTime};
use plaza_protocol::{DayPart, ServerMs};
use rules::Rules;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

pub(crate) const DAY_SECS: i64 = 86_400;

/// An IANA time zone. Zones are ordered by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Zone(Rules);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadZone {
    #[error("{0:?} is not a time zone; use an IANA name such as UTC or Europe/Paris")]
    Unknown(String),
    #[error("no time zone is listed; use IANA names with commas between, such as UTC,Europe/Paris")]
    Empty,
}

impl Zone {
    pub const UTC: Self = Self(Rules::UTC);

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn is_southern(self) -> bool {
        south::is_southern(self.name())
    }

    /// Minutes since 1970 began on the zone's clock.
    pub(crate) fn minutes(self, at: ServerMs) -> i64 {
        (at.0.div_euclid(1000) + self.offset_secs(at)).div_euclid(60)
    }

    pub fn day_part(self, at: ServerMs) -> DayPart {
        day_part_of((at.0.div_euclid(1000) + self.offset_secs(at)).rem_euclid(DAY_SECS) / 60)
    }

    /// How far the zone's clock is ahead of UTC at that instant.
    pub fn offset_secs(self, at: ServerMs) -> i64 {
        self.0.offset_at(at.0.div_euclid(1000))
    }

    /// The instant that someone means by an RFC 3339 time, by `2027-06-21 18:30` on this zone's clock, or by `18:30`
    /// on the date that it shows at `now`. The error says what to write instead.
    pub fn instant(self, typed: &str, now: ServerMs) -> Result<ServerMs, String> {
        let typed = typed.trim();
        if let Ok(exact) = DateTime::parse_from_rfc3339(typed) {
            return Ok(ServerMs(exact.timestamp_millis()));
        }
        let today = DateTime::from_timestamp(now.0.div_euclid(1000) + self.offset_secs(now), 0);
        let today = today.unwrap_or_default().date_naive();
        let read = |clock: &str| {
            let dated = NaiveDateTime::parse_from_str(&typed.replace('T', " "), &format!("%Y-%m-%d {clock}"));
            dated.or_else(|_| NaiveTime::parse_from_str(typed, clock).map(|time| today.and_time(time))).ok()
        };
        let local = ["%H:%M", "%H:%M:%S"].into_iter().find_map(read).ok_or_else(|| {
            format!("{typed:?} is not a time; write it like 18:30, 2027-06-21T18:30 or 2027-06-21T18:30:00Z")
        })?;
        let shown = local.and_utc().timestamp();
        let mut offsets = [shown - DAY_SECS, shown + DAY_SECS].map(|second| self.0.offset_at(second)).to_vec();
        offsets.dedup();
        offsets.retain(|&offset| self.0.offset_at(shown - offset) == offset);
        match offsets[..] {
            [offset] => Ok(ServerMs((shown - offset) * 1000)),
            [first, second] => {
                let [first, second] = [first, second].map(|offset| {
                    format!("{local}{}", FixedOffset::east_opt(offset as i32).expect("an offset is under a day"))
                });
                Err(format!("the clocks of {self} show {typed} twice; write \"{first}\" or \"{second}\""))
            }
            _ => Err(format!("the clocks of {self} skip {typed}; name a time an hour later")),
        }
    }
}

pub(crate) fn day_part_of(minute_of_day: i64) -> DayPart {
    match minute_of_day / 60 {
        6..9 => DayPart::Morning,
        9..17 => DayPart::Day,
        17..20 => DayPart::Evening,
        _ => DayPart::Night,
    }
}

impl FromStr for Zone {
    type Err = BadZone;

    fn from_str(name: &str) -> Result<Self, BadZone> {
        let name = name.trim();
        Rules::named(name).map(Self).ok_or_else(|| BadZone::Unknown(name.into()))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Zone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Ord for Zone {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.name().cmp(other.name()) }
    }
}

impl PartialOrd for Zone {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// The zones that have rooms. There is always a first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zones(Vec<Zone>);

impl Zones {
    /// An exact match, or failing that the closest local time. No zone, or an unknown one, gets the first.
    pub fn pick(&self, asked: Option<&str>, now: ServerMs) -> Zone {
        let first = self.0[0];
        let Some(asked) = asked.and_then(|name| name.parse().ok()) else { return first };
        if self.contains(asked) {
            return asked;
        }
        let wanted = asked.offset_secs(now);
        let distance = |zone: &Zone| {
            let ahead = (zone.offset_secs(now) - wanted).rem_euclid(DAY_SECS);
            ahead.min(DAY_SECS - ahead)
        };
        self.iter().min_by_key(distance).unwrap_or(first)
    }

    pub fn iter(&self) -> impl Iterator<Item = Zone> {
        self.0.iter().copied()
    }

    pub fn contains(&self, zone: Zone) -> bool {
        self.0.contains(&zone)
    }
}

impl Default for Zones {
    fn default() -> Self {
        let zones = "UTC, America/Los_Angeles, America/Chicago, America/New_York, America/Sao_Paulo, Europe/London, \
            Europe/Berlin, Africa/Nairobi, Asia/Kolkata, Asia/Singapore, Asia/Tokyo, Australia/Sydney";
        zones.parse().expect("these are zones")
    }
}

impl FromStr for Zones {
    type Err = BadZone;

    fn from_str(list: &str) -> Result<Self, BadZone> {
        let mut zones = Vec::new();
        for name in list.split(',').filter(|name| !name.trim().is_empty()) {
            let zone = name.parse()?;
            if !zones.contains(&zone) {
                zones.push(zone);
            }
        }
        if zones.is_empty() { Err(BadZone::Empty) } else { Ok(Self(zones)) }
    }
}

impl fmt::Display for Zones {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Zone::name).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> ServerMs {
        ServerMs(DateTime::parse_from_rfc3339(time).unwrap().timestamp_millis())
    }

    #[test]
    fn day_parts_change_on_the_zones_own_clock() {
        let tokyo: Zone = "Asia/Tokyo".parse().unwrap();
        let parts = [("05:59", "06:00"), ("08:59", "09:00"), ("16:59", "17:00"), ("19:59", "20:00")]
            .map(|(last, first)| [last, first].map(|time| tokyo.day_part(at(&format!("2026-03-01T{time}:00+09:00")))));
        use DayPart::*;
        assert_eq!(parts, [[Night, Morning], [Morning, Day], [Day, Evening], [Evening, Night]]);
    }

    #[test]
    fn a_collector_gets_their_own_zone_or_the_nearest_clock_or_the_first() {
        let zones: Zones = "UTC, Europe/London,Asia/Kolkata,Pacific/Honolulu".parse().unwrap();
        let pick = |asked, time| zones.pick(asked, at(time)).name();
        let (winter, summer) = ("2026-01-10T12:00:00Z", "2026-07-10T12:00:00Z");
        assert_eq!(pick(Some("Europe/London"), winter), "Europe/London");
        assert_eq!(pick(Some("Asia/Calcutta"), winter), "Asia/Kolkata");
        assert_eq!(pick(Some("Europe/Lisbon"), summer), "Europe/London");
        assert_eq!(pick(Some("Pacific/Kiritimati"), winter), "Pacific/Honolulu", "a whole day apart");
        assert_eq!([pick(Some("Mars/Olympus"), winter), pick(None, winter)], ["UTC"; 2]);
    }

    #[test]
    fn a_time_without_an_offset_is_on_the_zones_clock() {
        let paris: Zone = "Europe/Paris".parse().unwrap();
        let read = |typed| paris.instant(typed, at("2027-06-20T23:00:00Z"));
        for typed in ["18:30", "2027-06-21 18:30", "2027-06-21T18:30:00", "2027-06-21T16:30:00Z"] {
            assert_eq!(read(typed), Ok(at("2027-06-21T18:30:00+02:00")), "{typed}");
        }
        assert!(read("2027-10-31 02:30").unwrap_err().contains("\"2027-10-31 02:30:00+01:00\""));
        assert_eq!(read("2027-10-31 02:30:00+01:00"), Ok(at("2027-10-31T01:30:00Z")));
        assert!(read("2027-03-28 02:30").unwrap_err().contains("skip"));
        let vancouver: Zone = "America/Vancouver".parse().unwrap();
        assert_eq!(vancouver.instant("2027-03-14 02:30", ServerMs(0)), Ok(at("2027-03-14T02:30:00-07:00")));
        assert!(read("teatime").unwrap_err().contains("teatime"));
    }

    #[test]
    fn a_bad_list_names_the_bad_zone() {
        assert!("UTC,Mars/Olympus".parse::<Zones>().unwrap_err().to_string().contains("Mars/Olympus"));
        assert_eq!(" , ".parse::<Zones>(), Err(BadZone::Empty));
        assert_eq!("utc,europe/paris,UTC".parse::<Zones>().unwrap().to_string(), "UTC,Europe/Paris");
        assert_eq!(Zones::default().to_string().parse(), Ok(Zones::default()));
    }
}
