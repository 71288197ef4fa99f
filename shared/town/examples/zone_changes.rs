//! For `deploy/tzdb`: prints, as JSON, each change of offset in the named zones, by Plaza's rules or by chrono-tz's.
//!
//! Arguments: `plaza` or `chrono-tz`, the first Unix second, the last, and the names. An unknown zone is left out.

use chrono::{DateTime, Offset, TimeZone};
use plaza_protocol::ServerMs;
use plaza_town::{TZDB_VERSION, Zone};
use serde_json::json;
use std::collections::BTreeMap;

/// No zone changes its clocks twice in this long.
const STEP_SECS: usize = 86_400;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [whose, first, last, names @ ..] = &arguments[..] else { panic!("deploy/tzdb runs this") };
    let [first, last] = [first, last].map(|second| second.parse().expect("a Unix second"));
    let amended = whose == "plaza";
    let changes_in = |name: &str| {
        Some(if amended {
            let zone: Zone = name.parse().ok()?;
            changes(first, last, |second| zone.offset_secs(ServerMs(second * 1000)))
        } else {
            let zone: chrono_tz::Tz = name.parse().ok()?;
            let utc = |second| DateTime::from_timestamp(second, 0).unwrap_or_default().naive_utc();
            changes(first, last, |second| zone.offset_from_utc_datetime(&utc(second)).fix().local_minus_utc().into())
        })
    };
    let zones: BTreeMap<_, _> = names.iter().filter_map(|name| Some((name, changes_in(name)?))).collect();
    let version = if amended { TZDB_VERSION } else { chrono_tz::IANA_TZDB_VERSION };
    println!("{}", json!({"version": version, "zones": zones}));
}

/// Each second at which a new offset begins, with that offset.
fn changes(first: i64, last: i64, offset_at: impl Fn(i64) -> i64) -> Vec<[i64; 2]> {
    let mut offset = offset_at(first);
    let mut changes = vec![[first, offset]];
    for day in (first..=last).step_by(STEP_SECS) {
        if offset_at(day) != offset {
            let (mut before, mut after) = (day - STEP_SECS as i64, day);
            while after - before > 1 {
                let middle = before.midpoint(after);
                *(if offset_at(middle) == offset { &mut before } else { &mut after }) = middle;
            }
            offset = offset_at(day);
            changes.push([after, offset]);
        }
    }
    changes
}
