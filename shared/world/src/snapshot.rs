//! All that a room holds. The room and its mirrors change it by the same `Change`s, so they can't differ.

use crate::recent::{Deed, Leaver, Recent, Witnesses};
use crate::{Hides, Interior, Outfit, Portrait, townsfolk};
use plaza_protocol::{CollectorId, DayPart, Epoch, Facing, Seat, ServerMs, Tile};
use plaza_town::OccasionSet;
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

/// All that a room is told of a collector. Their age and mode are not in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Persona {
    pub id: CollectorId,
    /// How the id appears in others' `hides`.
    pub digest: u64,
    /// What the town makes their handle from.
    pub handle: u64,
    pub figure: Outfit,
    pub hides: Hides,
    /// Their deeds are remembered, in case of a report.
    pub on_record: bool,
    /// Their client knows of interiors.
    pub follows_indoors: bool,
}

/// The part of a seat that changes with every input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub tile: Tile,
    /// The map of `tile`, if not the plaza.
    pub interior: Option<Interior>,
    pub facing: Facing,
    /// When the last step ends.
    pub stamp_micros: i64,
    pub last_input: u32,
    pub epoch: Epoch,
    pub active_at: ServerMs,
    pub idle: bool,
    /// They have done something in this seat.
    pub acted: bool,
    /// Set while no socket is behind the seat.
    pub held_until: Option<ServerMs>,
    /// Their own socket dropped before they did anything, so the seat gives way to a newcomer.
    pub ghost: bool,
    /// They are behind one of the host game's doors.
    pub inside: bool,
}

impl Stance {
    pub fn stamp(&self) -> ServerMs {
        ServerMs(self.stamp_micros.saturating_add(500).div_euclid(1000))
    }

    /// With a socket behind the seat again.
    pub(crate) fn claimed(self) -> Self {
        Self { held_until: None, ghost: false, inside: false, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    pub session: SessionId,
    pub persona: Persona,
    /// Counts from one among those here with the same handle.
    pub namesake: u8,
    /// The session took over a seat that its collector already had.
    pub resumed: bool,
    pub witnesses: Witnesses,
    pub stance: Stance,
}

impl Occupant {
    pub fn portrait(&self, seat: Seat) -> Portrait {
        let Persona { id, handle, figure, .. } = &self.persona;
        let Stance { tile, interior, facing, idle, .. } = self.stance;
        let (id, figure) = (id.clone(), figure.clone());
        Portrait { seat, id, handle: *handle, namesake: self.namesake, figure, tile, interior, facing, idle }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Sat(Seat, Box<Occupant>),
    Stood(Seat, Stance),
    Dressed(Seat, Outfit),
    Left(Seat, ServerMs),
    Did(Deed),
    /// What is too old by this time to matter to a report.
    Forgot(ServerMs),
    Announced(Vec<ServerMs>),
    DayPart(DayPart),
    Occasions(OccasionSet),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rises each time the room moves.
    pub generation: u32,
    /// Tells apart two copies of a room, which may be at the same generation and beat.
    pub copy: u64,
    /// The part of its name that can't be guessed. The first is given out, and any others came with a merge.
    pub secrets: Vec<u64>,
    pub beat: u64,
    pub clock: ServerMs,
    pub day_part: DayPart,
    pub occasions: OccasionSet,
    /// By townsperson: their events before this instant have been told.
    pub announced: Vec<ServerMs>,
    pub seats: BTreeMap<Seat, Occupant>,
    pub recent: Recent,
}

impl Snapshot {
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Sat(seat, occupant) => drop(self.seats.insert(*seat, Occupant::clone(occupant))),
            Change::Stood(seat, stance) => _ = self.seats.entry(*seat).and_modify(|who| who.stance = *stance),
            Change::Dressed(seat, figure) => {
                self.seats.entry(*seat).and_modify(|who| who.persona.figure = figure.clone());
            }
            Change::Left(seat, at) => {
                if let Some(who) = self.seats.remove(seat) {
                    let witnesses = (who.persona.hides != Hides::default()).then(|| self.witnesses(&who, *at).digests);
                    self.recent.left(Leaver { at: *at, id: who.persona.id, acted: who.stance.acted, witnesses });
                }
            }
            Change::Did(deed) => self.recent.did(deed.clone()),
            Change::Forgot(now) => self.recent.forget(*now),
            Change::Announced(announced) => self.announced.clone_from(announced),
            Change::DayPart(day_part) => self.day_part = *day_part,
            Change::Occasions(occasions) => self.occasions = *occasions,
        }
    }

    /// The same room by a clock that is `by_ms` ahead. Every pace and hold has as long to run as before.
    pub fn shift(&mut self, by_ms: i64) {
        self.clock = self.clock + by_ms;
        self.announced.fill(townsfolk::horizon(self.clock));
        self.recent.shift(by_ms);
        for Occupant { witnesses, stance, .. } in self.seats.values_mut() {
            stance.stamp_micros = stance.stamp_micros.saturating_add(by_ms.saturating_mul(1000));
            for time in [&mut stance.active_at, &mut witnesses.at].into_iter().chain(&mut stance.held_until) {
                *time = *time + by_ms;
            }
        }
    }

    pub fn next_generation(&self) -> u32 {
        self.generation.saturating_add(1)
    }

    pub fn secret(&self) -> u64 {
        self.secrets.first().copied().unwrap_or_default()
    }

    pub fn session(&self, session: SessionId) -> Option<(Seat, &Occupant)> {
        self.find(|occupant| occupant.session == session)
    }

    pub fn collector(&self, id: &CollectorId) -> Option<(Seat, &Occupant)> {
        self.find(|occupant| occupant.persona.id == *id)
    }

    /// Everybody whom `viewer` sees, and the viewer too.
    pub fn company(&self, viewer: &Occupant) -> impl Iterator<Item = Portrait> {
        let portraits = self.seats.iter().filter(|(_, who)| viewer.sees(who)).map(|(seat, who)| who.portrait(*seat));
        portraits.map(|portrait| if viewer.persona.follows_indoors { portrait } else { portrait.at_entrance() })
    }

    /// How many are in the town, as opposed to behind one of the host game's doors.
    pub fn present(&self) -> usize {
        self.seats.values().filter(|who| !who.stance.inside).count()
    }

    fn find(&self, wanted: impl Fn(&Occupant) -> bool) -> Option<(Seat, &Occupant)> {
        self.seats.iter().find(|(_, occupant)| wanted(occupant)).map(|(seat, occupant)| (*seat, occupant))
    }
}
