//! What happened in a room since it last spoke. It names the town's things by number, and a gateway words them.

use crate::{Change, Interior, Outfit, Seats};
use plaza_protocol::{CollectorId, DayPart, Epoch, Facing, LineId, Seat, ServerMs, Tile, TownEvent};
use plaza_town::{OccasionSet, Spot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub copy: u64,
    pub number: u64,
    pub clock: ServerMs,
    /// For clients, in order.
    pub told: Vec<Told>,
    /// For mirrors, in order.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub to: Seats,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Joined { who: Portrait, at: ServerMs },
    Left { seat: Seat, at: ServerMs },
    Stepped { seat: Seat, to: Tile, run: bool, at: ServerMs },
    Faced { seat: Seat, facing: Facing, at: ServerMs },
    Entered { seat: Seat, to: Spot, facing: Facing, at: ServerMs, epoch: Option<Epoch> },
    Idle { seat: Seat, idle: bool },
    Dressed { seat: Seat, figure: Outfit },
    Acted { seat: Seat, act: Act, at: ServerMs },
    Corrected { tile: Tile, epoch: Epoch },
    DayPart { day_part: DayPart, at: ServerMs },
    Occasions { occasions: OccasionSet, at: ServerMs },
    Town(TownEvent),
}

/// What a collector does for others to see. Emotes and cards go by their place in the town's lists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    Say(LineId),
    Emote(usize),
    Show { card: usize, to: Target, answer: Option<LineId>, item: Option<String> },
}

impl Act {
    /// Whether it is kept from those who may not chat.
    pub fn is_chat(&self) -> bool {
        !matches!(self, Self::Emote(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Townsperson(usize),
    Collector(CollectorId),
}

/// All that the room is shown of a collector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portrait {
    pub seat: Seat,
    pub id: CollectorId,
    pub handle: u64,
    pub namesake: u8,
    pub figure: Outfit,
    pub tile: Tile,
    pub interior: Option<Interior>,
    pub facing: Facing,
    pub idle: bool,
}

impl Portrait {
    /// For a client that can't follow indoors.
    pub fn at_entrance(self) -> Self {
        Self { tile: self.interior.map_or(self.tile, |interior| interior.entrance), interior: None, ..self }
    }
}

/// The beat being gathered.
#[derive(Default)]
pub(crate) struct Gathering {
    told: Vec<Told>,
    /// They go at the end of the beat, where they share one message.
    steps: Vec<Told>,
    stepped: Seats,
    pub changes: Vec<Change>,
}

impl Gathering {
    pub fn is_empty(&self) -> bool {
        self.told.is_empty() && self.steps.is_empty() && self.changes.is_empty()
    }

    /// One seat's events keep their order, so anything else `about` a seat that has stepped closes the steps so far.
    pub fn tell(&mut self, about: Option<Seat>, to: Seats, event: Event) {
        if to.is_empty() {
            return;
        }
        if let Event::Stepped { seat, .. } = event {
            self.stepped = self.stepped | Seats::only(seat);
            return self.steps.push(Told { to, event });
        }
        if about.is_some_and(|seat| self.stepped.has(seat)) {
            self.close_steps();
        }
        self.told.push(Told { to, event });
    }

    pub fn finish(&mut self, copy: u64, number: u64, clock: ServerMs) -> Beat {
        self.close_steps();
        // Draining leaves the lists their room, so that gathering a move allocates nothing.
        Beat { copy, number, clock, told: self.told.drain(..).collect(), changes: self.changes.drain(..).collect() }
    }

    fn close_steps(&mut self) {
        self.told.append(&mut self.steps);
        self.stepped = Seats::NOBODY;
    }
}
