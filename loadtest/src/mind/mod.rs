//! What a bot does next. It knows nothing of sockets or clocks, so a seed always gives the same choices.

mod pacer;
mod stroller;
#[cfg(test)]
mod tests;

use crate::Scenario;
use crate::ground::Ground;
use fastrand::Rng;
use pacer::Pacer;
use plaza_client::View;
use plaza_protocol::{FromClient, Seat, Tile, ToClient, TownView};
use std::time::Duration;
use stroller::Stroller;

const LONG_PAUSE: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq)]
pub enum Act {
    Step {
        to: Tile,
        run: bool,
    },
    Pause(Duration),
    Send(FromClient),
    /// Leaves, and comes back out of the same door.
    GoInside {
        door: String,
        stay: Duration,
    },
    /// Leaves for good. Someone new arrives after the wait.
    GoHome(Duration),
}

pub enum Mind {
    Still,
    Pacer(Pacer),
    Stroller(Box<Stroller>),
}

impl Mind {
    pub fn of(scenario: Scenario) -> Self {
        match scenario {
            Scenario::Idle => Self::Still,
            Scenario::Walk | Scenario::Storm => Self::Pacer(Pacer::new(false)),
            Scenario::Run => Self::Pacer(Pacer::new(true)),
            Scenario::Mix => Self::Stroller(Box::default()),
        }
    }

    /// A stroller who never goes home, and takes notice of people.
    pub fn sociable() -> Self {
        Self::Stroller(Box::new(Stroller::sociable()))
    }

    /// `is_bot` tells the crowd's own seats from strangers'.
    pub fn next(&mut self, town: &TownView, view: &View, random: &mut Rng, is_bot: impl FnMut(Seat) -> bool) -> Act {
        match self {
            Self::Still => Act::Pause(LONG_PAUSE),
            Self::Stroller(stroller) => stroller.next(town, view, random, is_bot),
            Self::Pacer(pacer) => pacer.next(Ground(&town.rows), view.tile, random).unwrap_or(Act::Pause(LONG_PAUSE)),
        }
    }

    pub fn hear(&mut self, message: &ToClient, is_bot: impl FnMut(Seat) -> bool) {
        if let Self::Stroller(stroller) = self {
            stroller.hear(message, is_bot);
        }
    }
}
