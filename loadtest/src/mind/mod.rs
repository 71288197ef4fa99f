//! What a bot does next. It knows nothing of sockets or clocks, so a seed always gives the same choices.

mod stroller;
#[cfg(test)]
mod tests;

use crate::Scenario;
use crate::ground::{Ground, STRAIGHT};
use fastrand::Rng;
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
    /// Straight steps and no pauses, so that the load is the same every second.
    Pacer {
        run: bool,
        heading: usize,
    },
    Stroller(Box<Stroller>),
}

impl Mind {
    pub fn of(scenario: Scenario) -> Self {
        match scenario {
            Scenario::Idle => Self::Still,
            Scenario::Walk | Scenario::Storm => Self::Pacer { run: false, heading: 0 },
            Scenario::Run => Self::Pacer { run: true, heading: 0 },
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
            Self::Pacer { run, heading } => {
                let side = if random.bool() { 1 } else { 3 };
                let turns = if random.u8(..5) == 0 { [side, 4 - side, 0, 2] } else { [0, side, 4 - side, 2] };
                for way in turns.map(|turn| (*heading + turn) % 4) {
                    if let Some(to) = Ground(&town.rows).step(view.tile, STRAIGHT[way]) {
                        *heading = way;
                        return Act::Step { to, run: *run };
                    }
                }
                Act::Pause(LONG_PAUSE)
            }
        }
    }

    pub fn hear(&mut self, message: &ToClient, is_bot: impl FnMut(Seat) -> bool) {
        if let Self::Stroller(stroller) = self {
            stroller.hear(message, is_bot);
        }
    }
}
