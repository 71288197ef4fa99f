//! Routines as designers write them: a key that says when, and a string of timed points that says where.

mod day;
mod key;
mod points;

pub(crate) use day::{Date, Day, Moment};
pub(crate) use key::Key;
pub(crate) use points::{FACINGS, read as read_points};
pub use points::{RoutinePoint, parse_routine};

pub(crate) const DAY_MINUTES: u16 = 24 * 60;

/// A mistake in a routine or in its key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}; {mend}")]
pub struct Slip {
    pub problem: String,
    pub mend: String,
}

fn slip<T>(problem: impl Into<String>, mend: impl Into<String>) -> Result<T, Slip> {
    Err(Slip { problem: problem.into(), mend: mend.into() })
}

/// A minute of the day as routines write it.
pub(crate) fn hhmm(minute: u16) -> String {
    format!("{:02}{:02}", minute / 60, minute % 60)
}
