//! Who sees whom. Two collectors are kept apart if either hides the other, and nobody sees one who is inside.

use crate::{Occupant, Snapshot};
use plaza_protocol::Seat;
use plaza_protocol::limits::SEATS;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::sync::Arc;

/// A set of seats. It is signed so that the commonest, everybody, takes one byte on the link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(i64);

impl Seats {
    pub const NOBODY: Self = Self(0);
    pub const EVERYBODY: Self = Self(-1);

    pub fn only(seat: Seat) -> Self {
        Self(1i64.checked_shl(seat.0.into()).unwrap_or(0))
    }

    pub fn has(self, seat: Seat) -> bool {
        !(self & Self::only(seat)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NOBODY
    }
}

impl BitAnd for Seats {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Seats {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Seats {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().map(Self::only).fold(Self::NOBODY, BitOr::bitor)
    }
}

/// Keyed digests of the ids that a collector has hidden both ways. Its `Debug` prints nothing of them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hides(Arc<[u64]>);

impl Hides {
    pub fn has(&self, digest: u64) -> bool {
        self.0.binary_search(&digest).is_ok()
    }

    pub(crate) fn with(&self, others: &Self) -> Self {
        self.0.iter().chain(others.0.iter().filter(|digest| !self.has(**digest))).copied().collect()
    }
}

impl FromIterator<u64> for Hides {
    fn from_iter<I: IntoIterator<Item = u64>>(digests: I) -> Self {
        let mut sorted: Vec<_> = digests.into_iter().collect();
        sorted.sort_unstable();
        Self(sorted.into())
    }
}

impl fmt::Debug for Hides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Hides")
    }
}

impl Occupant {
    pub fn hides(&self, other: &Self) -> bool {
        self.persona.hides.has(other.persona.digest) && self.session != other.session
    }

    pub fn sees(&self, other: &Self) -> bool {
        !other.stance.inside && !self.hides(other) && !other.hides(self)
    }
}

/// It follows from the snapshot, and is kept so that a move need not work it out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sight {
    seen_by: [Seats; SEATS],
    watched_by: [Seats; SEATS],
    followers: Seats,
}

impl Sight {
    pub fn of(room: &Snapshot) -> Self {
        // Empty seats are left in, so that the usual answer is `Seats::EVERYBODY`.
        let all_but = |unwanted: &dyn Fn(&Occupant) -> bool| {
            !room.seats.iter().filter(|(_, who)| unwanted(who)).map(|(seat, _)| *seat).collect::<Seats>()
        };
        let (mut seen_by, mut watched_by) = ([Seats::NOBODY; SEATS], [Seats::NOBODY; SEATS]);
        for (seat, who) in room.seats.range(..Seat(SEATS as u8)).filter(|(_, who)| !who.stance.inside) {
            let (seat, map) = (usize::from(seat.0), who.stance.spot().map);
            seen_by[seat] = all_but(&|other| !other.sees(who));
            watched_by[seat] = seen_by[seat] & all_but(&|other| other.stance.spot().map != map);
        }
        Self { seen_by, watched_by, followers: all_but(&|who| !who.persona.follows_indoors) }
    }

    /// Those who know that the seat is taken and hear what it says, on whatever map.
    pub fn seen_by(&self, seat: Seat) -> Seats {
        self.seen_by.get(usize::from(seat.0)).copied().unwrap_or_default()
    }

    /// Those of them who are on its map, and so get its steps.
    pub fn watched_by(&self, seat: Seat) -> Seats {
        self.watched_by.get(usize::from(seat.0)).copied().unwrap_or_default()
    }

    /// Those whose clients know of interiors.
    pub fn followers(&self) -> Seats {
        self.followers
    }
}
