//! The string of timed points, such as `0700 gate up/1300 pond/1900 home`.

use super::{Slip, hhmm, slip};
use crate::limits::{POINTS_MAX, POINTS_MIN};
use crate::names::quote;
use plaza_protocol::Facing;
use unicode_normalization::UnicodeNormalization;

pub(crate) const FACINGS: [(&str, Facing); 4] =
    [("up", Facing::Up), ("right", Facing::Right), ("down", Facing::Down), ("left", Facing::Left)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoutinePoint {
    /// Of the day. It is when they set off.
    pub minute: u16,
    /// The words after the time, with single spaces between.
    pub words: String,
}

impl RoutinePoint {
    /// The words before a last one that is a facing, and that facing. Only the map can say whether it is meant as one.
    pub fn facing(&self) -> Option<(&str, Facing)> {
        let (place, last) = self.words.rsplit_once(' ')?;
        let (_, facing) = FACINGS.into_iter().find(|(name, _)| *name == last.to_lowercase())?;
        Some((place.strip_suffix(" facing").unwrap_or(place).trim_end_matches(','), facing))
    }
}

/// The points as written, or every slip in them. Their times rise, and may pass midnight once.
pub fn parse_routine(routine: &str) -> Result<Vec<RoutinePoint>, Vec<Slip>> {
    let (points, slips) = read(routine);
    if slips.is_empty() { Ok(points) } else { Err(slips) }
}

/// Also gives the sound points of a faulty routine, so that their places can be checked in the same run.
pub(crate) fn read(routine: &str) -> (Vec<RoutinePoint>, Vec<Slip>) {
    // Input methods for other scripts type full-width digits, colons and slashes.
    let routine: String = routine.nfkc().collect();
    let typed: Vec<_> = routine.split(['/', '\n']).map(str::trim).filter(|point| !point.is_empty()).collect();
    let (mut points, mut slips) = (Vec::new(), Vec::new());
    for typed in typed.iter().take(4 * POINTS_MAX) {
        match point(typed) {
            Ok(point) => points.push(point),
            Err(slip) => slips.push(slip),
        }
    }
    if typed.len() > POINTS_MAX || (typed.len() < POINTS_MIN && slips.is_empty()) {
        let problem = format!("this routine has {} point{}", typed.len(), if typed.len() == 1 { "" } else { "s" });
        let mend = format!("give it {POINTS_MIN} to {POINTS_MAX}, like \"0600 counter down/1230 fountain/2000 home\"");
        slips.push(Slip { problem, mend });
    }
    slips.extend(in_order(&points).err());
    (points, slips)
}

fn in_order(points: &[RoutinePoint]) -> Result<(), Slip> {
    let mut past_midnight = false;
    for pair in points.windows(2) {
        let (earlier, later) = (pair[0].minute, pair[1].minute);
        if earlier == later {
            return slip(format!("two points are at {}", hhmm(later)), "change or remove one");
        }
        let is_second_midnight = later < earlier && std::mem::replace(&mut past_midnight, true);
        if is_second_midnight || (past_midnight && later >= points[0].minute) {
            let back = points.windows(2).find(|pair| pair[1].minute < pair[0].minute).unwrap_or(pair);
            let problem = format!("{} comes after {}", hhmm(back[1].minute), hhmm(back[0].minute));
            return slip(problem, "put the points in order of time, on the 24-hour clock");
        }
    }
    Ok(())
}

fn point(typed: &str) -> Result<RoutinePoint, Slip> {
    let mut words: Vec<_> = typed.split_whitespace().collect();
    let mut time = words.remove(0).to_lowercase();
    if words.len() > 1 && ["am", "pm"].contains(&words[0].to_lowercase().replace('.', "").as_str()) {
        time += &words.remove(0).to_lowercase();
    }
    if !time.starts_with(|c: char| c.is_ascii_digit()) {
        return slip(
            format!("the point {} does not begin with a time", quote(typed)),
            "write it like \"0600 counter\"",
        );
    }
    let minute = minute_of(&time)?;
    if words.is_empty() {
        return slip(format!("the point {} names no place", quote(typed)), "write it like \"0600 counter\"");
    }
    if words[1..].split_last().is_some_and(|(_, middle)| middle.iter().any(|word| minute_of(word).is_ok())) {
        return slip(format!("{} holds several points", quote(typed)), "put a slash between each two");
    }
    Ok(RoutinePoint { minute, words: words.join(" ") })
}

/// `0600`, `600`, `6:00`, `6.00`, `6h`, `6h00`, `6am` and `6:00 a.m.` are one time.
fn minute_of(typed: &str) -> Result<u16, Slip> {
    let plain = typed.trim_end_matches(':').replace("a.m.", "am").replace("p.m.", "pm");
    let (clock, afternoon) = match (plain.strip_suffix("am"), plain.strip_suffix("pm")) {
        (Some(clock), _) => (clock, Some(false)),
        (_, Some(clock)) => (clock, Some(true)),
        _ => (plain.as_str(), None),
    };
    let not_a_time = || slip(format!("{} is not a time", quote(typed)), "write one from 0000 to 2359, then a space");
    let (hours, minutes) = match clock.split_once([':', '.', 'h']) {
        _ if !clock.is_ascii() => return not_a_time(),
        Some((hours, "")) if clock.ends_with('h') => (hours, "00"),
        Some((hours, minutes)) => (hours, minutes.strip_suffix(":00").unwrap_or(minutes)),
        None if clock.len() > 2 => clock.split_at(clock.len() - 2),
        None if afternoon.is_some() => (clock, "00"),
        None => match clock.parse::<u16>() {
            Ok(hour @ 0..24) => {
                return slip(format!("{} could be an hour or a minute", quote(typed)), format!("write {hour:02}00"));
            }
            _ => return not_a_time(),
        },
    };
    let number = |digits: &str| digits.parse::<u16>().ok().filter(|_| digits.len() <= 2 && !digits.starts_with('+'));
    match (number(hours), number(minutes).filter(|_| minutes.len() == 2), afternoon) {
        (Some(hour @ 0..24), Some(minute @ 0..60), None) => Ok(hour * 60 + minute),
        (Some(hour @ 1..=12), Some(minute @ 0..60), Some(pm)) => Ok((hour % 12 + 12 * u16::from(pm)) * 60 + minute),
        (Some(24), Some(0), None) => slip("a day ends at 2359", "write midnight as 0000"),
        _ => not_a_time(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems(routine: &str) -> Vec<String> {
        parse_routine(routine).unwrap_err().into_iter().map(|slip| slip.problem).collect()
    }

    #[test]
    fn routines_are_read_as_people_type_them() {
        let plain = parse_routine("0600 counter down/1230 fountain/2000 home").unwrap();
        assert_eq!(plain.iter().map(|point| point.minute).collect::<Vec<_>>(), [360, 750, 1200]);
        assert_eq!((plain[0].facing(), plain[1].facing()), (Some(("counter", Facing::Down)), None));
        for typed in [
            "600 counter down / 12:30 fountain / 20:00 home /",
            " 6:00  counter\tdown\n12.30\u{a0}fountain/\n20h home",
            "6am counter down/12:30 PM fountain/8 p.m. home",
            "06:00:00 counter down/12h30 fountain/2000: home",
            "０６００\u{3000}counter down／１２：３０ fountain/2000 home",
        ] {
            assert_eq!(parse_routine(typed).as_ref(), Ok(&plain), "{typed}");
        }
    }

    #[test]
    fn a_routine_may_pass_midnight_once() {
        assert!(parse_routine("2000 a/2300 b/12am c/0500 d").is_ok());
        assert_eq!(problems("0600 a/2000 b/1230 c"), ["1230 comes after 2000"]);
        assert_eq!(problems("0600 a/1230 b/130 c/2000 d"), ["0130 comes after 1230"]);
        assert_eq!(problems("0600 a/600 b/2000 c"), ["two points are at 0600"]);
    }

    #[test]
    fn every_slip_is_named() {
        assert_eq!(problems("0600 a/2000 b"), ["this routine has 2 points"]);
        assert_eq!(problems("0600 a, 1230 b, 2000 c"), ["\"0600 a, 1230 b, 2000 c\" holds several points"]);
        assert_eq!(
            problems("6 a/0760 b/0900/pond 1000/2400 c"),
            [
                "\"6\" could be an hour or a minute",
                "\"0760\" is not a time",
                "the point \"0900\" names no place",
                "the point \"pond 1000\" does not begin with a time",
                "a day ends at 2359",
            ]
        );
    }
}
