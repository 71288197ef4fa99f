//! All that a room holds. The room and its mirrors change it by the same `Change`s, so they can't differ.

use plaza_protocol::{Collector, CollectorId, DayPart, Epoch, Facing, Seat, ServerMs, Tile};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One run of one gateway.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GatewayId(pub u64);

/// One socket's stay. Of two with the same collector, the greater is the newer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SessionId {
    pub login: i64,
    pub gateway: GatewayId,
}

/// The part of a seat that changes with every input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub tile: Tile,
    pub facing: Facing,
    /// When the last step ends.
    pub stamp_micros: i64,
    pub last_input: u32,
    pub epoch: Epoch,
    pub active_at: ServerMs,
    pub idle: bool,
    /// Set while no socket is behind the seat.
    pub held_until: Option<ServerMs>,
}

impl Stance {
    pub fn stamp(&self) -> ServerMs {
        ServerMs(self.stamp_micros.saturating_add(500).div_euclid(1000))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    pub session: SessionId,
    pub id: CollectorId,
    pub handle: String,
    pub figure: String,
    /// The session took over a seat that its collector already had.
    pub resumed: bool,
    pub stance: Stance,
}

impl Occupant {
    /// What the whole room may know.
    pub fn seen(&self, seat: Seat) -> Collector {
        let Stance { tile: Tile { x, y }, facing, idle, .. } = self.stance;
        Collector {
            seat,
            id: self.id.clone(),
            handle: self.handle.clone(),
            figure: self.figure.clone(),
            x,
            y,
            facing,
            idle,
            namesake: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Sat(Seat, Occupant),
    Stood(Seat, Stance),
    Left(Seat),
    Announced(Vec<ServerMs>),
    DayPart(DayPart),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rises each time the room moves.
    pub generation: u32,
    /// Tells apart two copies of a room, which may be at the same generation and beat.
    pub copy: u64,
    pub beat: u64,
    pub clock: ServerMs,
    pub day_part: DayPart,
    /// By townsperson: their events before this instant have been told.
    pub announced: Vec<ServerMs>,
    pub seats: BTreeMap<Seat, Occupant>,
}

impl Snapshot {
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Sat(seat, occupant) => drop(self.seats.insert(*seat, occupant.clone())),
            Change::Stood(seat, stance) => {
                if let Some(occupant) = self.seats.get_mut(seat) {
                    occupant.stance = *stance;
                }
            }
            Change::Left(seat) => drop(self.seats.remove(seat)),
            Change::Announced(announced) => self.announced.clone_from(announced),
            Change::DayPart(day_part) => self.day_part = *day_part,
        }
    }

    pub fn next_generation(&self) -> u32 {
        self.generation.saturating_add(1)
    }

    pub fn session(&self, session: SessionId) -> Option<(Seat, &Occupant)> {
        self.find(|occupant| occupant.session == session)
    }

    pub fn collector(&self, id: &CollectorId) -> Option<(Seat, &Occupant)> {
        self.find(|occupant| occupant.id == *id)
    }

    pub fn collectors(&self) -> Vec<Collector> {
        self.seats.iter().map(|(seat, occupant)| occupant.seen(*seat)).collect()
    }

    fn find(&self, wanted: impl Fn(&Occupant) -> bool) -> Option<(Seat, &Occupant)> {
        self.seats.iter().find(|(_, occupant)| wanted(occupant)).map(|(seat, occupant)| (*seat, occupant))
    }
}
