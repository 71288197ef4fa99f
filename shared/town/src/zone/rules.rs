//! A zone's offsets from UTC: chrono-tz's, but for the spans in which the tzdb has changed since chrono-tz was released.
//! Nothing comes from the host, so every process of one build reads the same clocks.

use super::amendments::AMENDED;
use chrono::{DateTime, Offset, TimeZone};
use chrono_tz::{TZ_VARIANTS, Tz};

/// From one Unix second until just before another, a zone is this many seconds ahead of UTC.
pub(super) struct Span {
    pub from: i64,
    pub until: i64,
    pub offset: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Rules {
    /// UTC for a zone that is newer than chrono-tz.
    base: Tz,
    /// A place in `AMENDED`.
    amended: Option<u16>,
}

impl Rules {
    pub const UTC: Self = Self { base: Tz::UTC, amended: None };

    /// The name may be in any case.
    pub fn named(name: &str) -> Option<Self> {
        let in_any_case = || TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(name));
        let base = name.parse().ok().or_else(in_any_case);
        let amended = (0..).zip(AMENDED).find(|(_, (known, _))| known.eq_ignore_ascii_case(name)).map(|(at, _)| at);
        (base.is_some() || amended.is_some()).then(|| Self { base: base.unwrap_or(Tz::UTC), amended })
    }

    pub fn name(self) -> &'static str {
        self.amendment().map_or(self.base.name(), |(name, _)| name)
    }

    pub fn offset_at(self, second: i64) -> i64 {
        let spans = self.amendment().map_or(&[][..], |(_, spans)| spans);
        match spans.get(spans.partition_point(|span| span.until <= second)) {
            Some(span) if span.from <= second => span.offset,
            _ => {
                let utc = DateTime::from_timestamp(second, 0).unwrap_or_default();
                self.base.offset_from_utc_datetime(&utc.naive_utc()).fix().local_minus_utc().into()
            }
        }
    }

    fn amendment(self) -> Option<(&'static str, &'static [Span])> {
        self.amended.map(|at| AMENDED[usize::from(at)])
    }
}

#[cfg(test)]
mod tests {
    use super::super::amendments::{AMENDS_VERSION, TZDB_VERSION};
    use super::*;

    #[test]
    fn the_amendments_are_for_this_chrono_tz_and_the_docs_name_them() {
        assert_eq!(AMENDS_VERSION, chrono_tz::IANA_TZDB_VERSION, "run deploy/tzdb --write");
        assert!(include_str!("../../../../docs/time-zones.md").contains(&format!("tzdb {TZDB_VERSION}")));
    }

    #[test]
    fn zones_that_have_changed_follow_the_present_rules_under_each_name() {
        for (names, time, hours) in [
            ("America/Vancouver canada/pacific", "2026-01-13T12:00:00Z", -8),
            ("America/Vancouver canada/pacific", "2026-11-01T09:00:00Z", -7),
            ("America/Vancouver", "2150-01-13T12:00:00Z", -7),
            ("America/Los_Angeles", "2027-01-13T12:00:00Z", -8),
            ("America/Edmonton America/Yellowknife America/Inuvik", "2027-01-13T12:00:00Z", -6),
            ("America/Winnipeg", "2027-01-13T12:00:00Z", -5),
            ("Africa/Casablanca Africa/El_Aaiun", "2027-06-13T12:00:00Z", 0),
            ("Europe/Chisinau", "2027-03-28T00:59:59Z", 2),
            ("Europe/Chisinau", "2027-03-28T01:00:00Z", 3),
        ] {
            let second = DateTime::parse_from_rfc3339(time).unwrap().timestamp();
            for name in names.split(' ') {
                assert_eq!(Rules::named(name).unwrap().offset_at(second), hours * 3600, "{name} at {time}");
            }
        }
    }
}
