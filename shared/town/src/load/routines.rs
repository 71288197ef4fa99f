//! Reading a townsperson's routines and their keys.

use super::occasions::OccasionList;
use super::outline::{Fields, Item, Value};
use super::stays::{Finder, Ground};
use crate::life::{Point, Routine, Stay};
use crate::limits::KEYS_MAX;
use crate::names::{closest, quote};
use crate::routine::{DAY_MINUTES, Key, RoutinePoint, Slip, hhmm, read_points};
use crate::zone::day_part_of;
use plaza_protocol::{DayPart, Kind};

type Plan = (Vec<Stay>, Vec<Routine>);

/// None if anything in it is faulty. Without a map, only the spelling is checked.
pub(super) fn read(
    person: &Fields,
    kind: Option<Kind>,
    occasions: &OccasionList,
    ground: Option<&mut Ground>,
) -> Option<Plan> {
    let mut finder = ground.zip(kind).map(|(ground, kind)| Finder::new(person, kind, ground));
    let table = person.need("routines", "[people.routines] with default = \"0600 counter/1230 fountain/2000 home\"")?;
    let (mut routines, mut seen, mut is_sound) = (Vec::new(), Vec::new(), true);
    for entry in table.entries(KEYS_MAX) {
        let keys = keys(entry, occasions);
        let points = points(entry, &keys, finder.as_mut());
        is_sound &= points.is_some() && !keys.is_empty();
        for key in keys {
            if seen.contains(&key) {
                is_sound = false;
                entry.fault(format!("there are two routines for {key}"), "remove one");
            } else if seen.len() == KEYS_MAX {
                return table.refuse(format!("there are routines for over {KEYS_MAX} keys"), "remove some");
            }
            seen.push(key.clone());
            let line = entry.at.line.unwrap_or_default();
            routines.extend(points.clone().map(|points| Routine { key, points, line }));
        }
    }
    if !seen.contains(&Key::Default) {
        let is_reported =
            |entry: &Item| parse_keys(&entry.key, occasions).is_err() && closest(&entry.key, ["default"]).is_some();
        if matches!(&table.value, Value::Table(entries) if !entries.iter().any(is_reported)) {
            table.fault("there is no default routine", "add default = \"...\", for when no other key fits");
        }
        return None;
    }
    finder.filter(|_| is_sound).map(|finder| (finder.finish(), routines))
}

/// What an entry's key stands for. It is empty if that has been reported.
pub(super) fn keys(entry: &Item, occasions: &OccasionList) -> Vec<Key> {
    parse_keys(&entry.key, occasions).unwrap_or_else(|slip| {
        if !matches!(entry.value, Value::Broken) {
            entry.fault(slip.problem, slip.mend);
        }
        Vec::new()
    })
}

fn parse_keys(typed: &str, occasions: &OccasionList) -> Result<Vec<Key>, Slip> {
    let key = |typed: &str| match occasions.find(typed) {
        Some((index, name)) => Ok(Key::Occasion { index, name: name.into() }),
        None => Key::parse(typed).map_err(|slip| match closest(typed.trim(), occasions.names()) {
            Some(meant) => Slip { mend: format!("did you mean {}?", quote(meant)), ..slip },
            None => slip,
        }),
    };
    Key::split(typed).into_iter().map(key).collect()
}

fn points(entry: &Item, keys: &[Key], finder: Option<&mut Finder>) -> Option<Vec<Point>> {
    if matches!(entry.value, Value::List(_)) {
        return entry.refuse("this routine is a list", "write it as one text, with a slash between each two points");
    }
    let (typed, slips) = read_points(entry.text()?);
    slips.iter().for_each(|slip| entry.fault(&slip.problem, &slip.mend));
    let mut is_sound = slips.is_empty();
    for key in keys.iter().filter(|_| slips.is_empty()) {
        match (key, typed.windows(2).find(|pair| pair[1].minute < pair[0].minute)) {
            (Key::Part(part), _) => warn_of_points_outside(entry, key, *part, &typed),
            (Key::Date(_) | Key::Weekday(_), Some(pair)) => {
                is_sound = false;
                let mend = format!("{key} ends at midnight; put the points in order of time, on the 24-hour clock");
                entry.fault(format!("{} comes after {}", hhmm(pair[1].minute), hhmm(pair[0].minute)), mend);
            }
            _ => {}
        }
    }
    let finder = finder?;
    let found: Vec<_> = typed.iter().map(|point| finder.point(entry, point)).collect();
    found.into_iter().collect::<Option<_>>().filter(|_| is_sound)
}

fn warn_of_points_outside(entry: &Item, key: &Key, part: DayPart, points: &[RoutinePoint]) {
    let is_within = |minute: u16| day_part_of((minute % DAY_MINUTES).into()) == part;
    let start = (1..DAY_MINUTES).find(|&minute| is_within(minute) && !is_within(minute - 1)).unwrap_or_default();
    let end = (1..DAY_MINUTES).find(|&minute| !is_within(minute) && is_within(minute - 1)).unwrap_or_default();
    let span = format!("{key} lasts from {} until {}", hhmm(start), hhmm(end));
    let opening = points.iter().min_by_key(|point| (start + DAY_MINUTES - point.minute) % DAY_MINUTES);
    for point in points {
        let (time, place) = (hhmm(point.minute), quote(&point.words));
        if !is_within(point.minute) && Some(point) != opening {
            entry.report.warn(&entry.at, format!("{span}, so the point at {time} never comes"), "move or remove it");
        } else if is_within(point.minute) && Some(point) == opening && point.minute != start {
            let mend = format!("begin the routine with a point at {}", hhmm(start));
            entry.report.warn(&entry.at, format!("{span}, so it also begins with its last place, {place}"), mend);
        }
    }
}
