//! Tries everyone's routines on every kind of day: walks fit their time, nobody shares a post, and all are in at night.

use super::maps::Land;
use super::people::Resident;
use crate::faults::{At, Report};
use crate::life::{Life, Routine};
use crate::limits::WALK_MINUTES_MAX;
use crate::names::quote;
use crate::occasions::Occasions;
use crate::routine::{DAY_MINUTES, Day, Key, Moment, hhmm};
use crate::zone::day_part_of;
use crate::{MapId, Spot};
use plaza_protocol::DayPart;
use std::collections::{BTreeMap, BTreeSet};

/// A stretch of one day with one routine, one stay and one day-part.
#[derive(Clone, Copy)]
struct Spell<'a> {
    start: u16,
    end: u16,
    stay: usize,
    routine: &'a Routine,
}

/// Two days are alike for someone if the routine of one date, occasion or weekday rules both, or none does.
type Sort = Option<usize>;

struct Diary<'a> {
    resident: &'a Resident,
    days: BTreeMap<Sort, Vec<Spell<'a>>>,
}

pub(super) fn check(residents: &[Resident], occasions: &Occasions, land: &Land, file: &At, report: &Report) {
    let in_a_row = occasions.days_in_a_row();
    let mut days: Vec<_> = in_a_row.iter().map(|[today, _]| *today).collect();
    days.dedup();
    let diaries: Vec<_> = residents.iter().map(|resident| Diary::new(resident, &days)).collect();
    for diary in &diaries {
        diary.check_nights(file, report);
        diary.check_walks(&in_a_row, file, report);
    }
    let (mut tried, mut told) = (BTreeSet::new(), BTreeSet::new());
    for day in days.into_iter().take_while(|_| !report.is_full()) {
        if !tried.insert(diaries.iter().map(|diary| sort_of(&diary.resident.life, day)).collect::<Vec<_>>()) {
            continue;
        }
        for (spot, [(first, held), (second, spell)]) in clashes(&diaries, day) {
            // The more particular routine is the likelier to be the new one.
            let blamed = if held.routine.key.rank() < spell.routine.key.rank() { held } else { spell };
            if told.insert((spot, first, second, blamed.routine.line)) {
                let [first, second] = [(first, held), (second, spell)].map(|(who, spell)| diaries[who].describe(spell));
                let problem = format!("two people are on one post at {}: {first} and {second}", hhmm(spell.start));
                let at =
                    file.on_line(blamed.routine.line).on_tile(land.plots[spot.map.index()].map.in_tiled(spot.tile));
                report.fault(&at, problem, "send one of them elsewhere, or change a time so that one has left");
            }
        }
    }
}

fn sort_of(life: &Life, day: Day) -> Sort {
    life.routines.iter().position(|routine| routine.key.names(day))
}

/// Each spell that begins on a post which someone else still holds. A walker holds every waypoint of their round.
fn clashes<'a>(diaries: &[Diary<'a>], day: Day) -> Vec<(Spot, [(usize, Spell<'a>); 2])> {
    let mut claims = Vec::new();
    for (who, Diary { resident, days }) in diaries.iter().enumerate() {
        for spell in &days[&sort_of(&resident.life, day)] {
            let stay = &resident.life.stays[spell.stay];
            claims.extend(stay.anchors().into_iter().filter(|_| stay.is_out()).map(|spot| (spot, (who, *spell))));
        }
    }
    claims.sort_by_key(|(spot, (_, spell))| (*spot, spell.start));
    let mut clashes = Vec::new();
    for on_one_tile in claims.chunk_by(|a, b| a.0 == b.0) {
        let (spot, mut holder) = on_one_tile[0];
        for &(_, claim) in &on_one_tile[1..] {
            if claim.0 != holder.0 && claim.1.start < holder.1.end {
                clashes.push((spot, [holder, claim]));
            }
            if claim.1.end > holder.1.end {
                holder = claim;
            }
        }
    }
    clashes
}

impl<'a> Diary<'a> {
    fn new(resident: &'a Resident, every_day: &[Day]) -> Self {
        let mut days = BTreeMap::new();
        for &day in every_day {
            days.entry(sort_of(&resident.life, day)).or_insert_with(|| spells(&resident.life, day));
        }
        Self { resident, days }
    }

    fn place(&self, stay: usize) -> String {
        quote(&self.resident.life.stays[stay].name)
    }

    fn describe(&self, spell: Spell) -> String {
        let Routine { key, line, .. } = spell.routine;
        format!("{} at {} ({key}, line {line})", self.resident.name, self.place(spell.stay))
    }

    fn check_nights(&self, file: &At, report: &Report) {
        let Resident { name, life, out_at_night, .. } = self.resident;
        let is_out = |spell: &&Spell| {
            let stay = &life.stays[spell.stay];
            day_part_of(spell.start.into()) == DayPart::Night && stay.is_out() && stay.map == MapId::PLAZA
        };
        let mut out: Vec<_> = self.days.values().flatten().filter(|_| !out_at_night).filter(is_out).collect();
        // For each routine, tell of the evening before the morning.
        out.sort_by_key(|spell| (spell.routine.line, (spell.start + DAY_MINUTES / 2) % DAY_MINUTES));
        out.dedup_by_key(|spell| spell.routine.line);
        for spell in out {
            let problem =
                format!("{name} is left out at night, at {} at {}", self.place(spell.stay), hhmm(spell.start));
            let mend = "keep them indoors from 2000 until 0600, as with \"2000 home\", or set out_at_night = true";
            report.fault(&file.on_line(spell.routine.line), problem, mend);
        }
    }

    fn check_walks(&self, in_a_row: &[[Day; 2]], file: &At, report: &Report) {
        let Resident { name, life, .. } = self.resident;
        let (longest, from, to) = life.longest_walk();
        if longest > WALK_MINUTES_MAX {
            let problem =
                format!("{name}'s places {} and {} are {longest} minutes apart", self.place(to), self.place(from));
            let at = file.on_line(life.routines.iter().map(|routine| routine.line).min().unwrap_or_default());
            return report.fault(&at, problem, format!("keep any two within {WALK_MINUTES_MAX}"));
        }
        let pairs = in_a_row.iter().take_while(|_| longest > 1);
        for [today, tomorrow] in pairs.map(|days| days.map(|day| sort_of(life, day))).collect::<BTreeSet<_>>() {
            // A walk at the first midnight has no spell before it here. It is tried in the pair that ends with its day.
            let tomorrow =
                self.days[&tomorrow].iter().map(|spell| Spell { start: spell.start + DAY_MINUTES, ..*spell });
            let mut stays: Vec<_> = self.days[&today].iter().copied().chain(tomorrow).collect();
            stays.dedup_by_key(|spell| spell.stay);
            for [before, spell, next] in stays.windows(3).map(|three| [three[0], three[1], three[2]]) {
                let (needed, given) = (life.walk_minutes(before.stay, spell.stay), i64::from(next.start - spell.start));
                if needed > given {
                    let (from, to, [start, end]) = (
                        self.place(before.stay),
                        self.place(spell.stay),
                        [spell, next].map(|it| hhmm(it.start % DAY_MINUTES)),
                    );
                    let problem = format!(
                        "{name}'s walk from {from} to {to} at {start} takes {needed} minutes, and does not fit before {end}"
                    );
                    let mend = match &next.routine.key {
                        key if *key == spell.routine.key => format!("leave {needed} minutes between the two points"),
                        Key::Default => format!("set off {needed} minutes before the default routine takes over"),
                        key => format!("set off {needed} minutes before the routine for {key} takes over"),
                    };
                    report.fault(&file.on_line(spell.routine.line), problem, mend);
                }
            }
        }
    }
}

fn spells(life: &Life, day: Day) -> Vec<Spell<'_>> {
    let mut spells: Vec<Spell> = Vec::new();
    for minute in 0..DAY_MINUTES {
        let (routine, point) = life.point_at(Moment { day, minute });
        let goes_on = |last: &Spell| {
            (last.stay, &last.routine.key) == (point.stay, &routine.key)
                && day_part_of(last.start.into()) == day_part_of(minute.into())
        };
        match spells.last_mut() {
            Some(last) if goes_on(last) => last.end += 1,
            _ => spells.push(Spell { start: minute, end: minute + 1, stay: point.stay, routine }),
        }
    }
    spells
}
