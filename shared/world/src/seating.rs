//! Who has which seat: joining, holding, leaving, and taking in the collectors of another copy.

use crate::{Audience, Change, GatewayId, Occupant, Room, SessionId, Snapshot, Stance};
use plaza_protocol::limits::{SEAT_HOLD_MS, SEATS};
use plaza_protocol::{CollectorId, Epoch, Facing, Seat, ServerMs, Tile, ToClient};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Newcomer {
    pub id: CollectorId,
    pub handle: String,
    pub figure: String,
    /// Where to appear, if not on the arrival tile or in a seat that they still have.
    pub at: Option<Tile>,
    pub epoch: Epoch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denied {
    Full,
    /// A newer session of the same collector is here.
    Replaced,
}

impl Room {
    pub fn join(&mut self, session: SessionId, newcomer: Newcomer, now: ServerMs) -> Result<(), Denied> {
        let now = self.advance(now);
        if let Some((seat, former)) = self.state.collector(&newcomer.id) {
            if former.session == session {
                self.claim(session);
                return Ok(());
            }
            if former.session > session && former.stance.held_until.is_none() {
                return Err(Denied::Replaced);
            }
            if newcomer.at.is_none() {
                let epoch = former.stance.epoch.next().max(newcomer.epoch);
                let stance = Stance { epoch, last_input: 0, held_until: None, ..former.stance };
                self.change(Change::Sat(seat, Occupant { session, resumed: true, stance, ..former.clone() }));
                self.dress(seat, newcomer.figure);
                return Ok(());
            }
            self.unseat(seat);
        }
        let seat = self.free_seat().ok_or(Denied::Full)?;
        let town = &self.setting.town;
        let stance = Stance {
            tile: newcomer.at.filter(|tile| town.grid().is_open(*tile)).unwrap_or(town.arrival()),
            facing: Facing::Down,
            stamp_micros: 0,
            last_input: 0,
            epoch: newcomer.epoch,
            active_at: now,
            idle: false,
            held_until: None,
        };
        let Newcomer { id, handle, figure, .. } = newcomer;
        let occupant = Occupant { session, id, handle, figure, resumed: false, stance };
        self.gathering.tell(
            Some(seat),
            Audience::Everyone,
            ToClient::Joined { collector: occupant.seen(seat), at: now },
        );
        self.change(Change::Sat(seat, occupant));
        Ok(())
    }

    /// A socket is behind this seat again.
    pub fn claim(&mut self, session: SessionId) {
        if let Some((seat, occupant)) = self.state.session(session) {
            self.change(Change::Stood(seat, Stance { held_until: None, ..occupant.stance }));
        }
    }

    pub fn hold_seats_of(&mut self, gateway: GatewayId, now: ServerMs) {
        self.hold_where(|occupant| occupant.session.gateway == gateway, now);
    }

    /// Takes in the `claims` of a gateway that last saw the room as `theirs`. Nothing is told to clients, so if
    /// this returns true they need a roster. Whoever is left without a seat was replaced, or didn't fit.
    pub fn merge(&mut self, theirs: &Snapshot, claims: &[SessionId], now: ServerMs) -> bool {
        self.advance(now.max(theirs.clock));
        let before = (self.state.generation, self.state.collectors());
        // A newcomer can open a lost room just before its first mirror arrives. The other gateways are on their way.
        let reserve = theirs.copy != self.state.copy && theirs.next_generation() > self.state.generation;
        let mut incomers: Vec<_> = theirs.seats.iter().collect();
        incomers.sort_by_key(|(seat, who)| (!claims.contains(&who.session), self.state.seats.contains_key(seat)));
        for (their_seat, incomer) in incomers {
            let resident = self.state.collector(&incomer.id).map(|(seat, resident)| (seat, resident.clone()));
            let progress = |who: &Occupant| (who.session, who.stance.last_input, who.stance.epoch);
            let claimed = claims.contains(&incomer.session);
            let lapsed = incomer.stance.held_until.is_some_and(|until| until <= self.now);
            let (seat, mut occupant) = match &resident {
                Some((seat, resident)) if claimed && progress(incomer) > progress(resident) => (*seat, incomer.clone()),
                Some(resident) => resident.clone(),
                None if !claimed && (!reserve || lapsed) => continue,
                None if !self.state.seats.contains_key(their_seat) => (*their_seat, incomer.clone()),
                None => match self.free_seat() {
                    Some(seat) => (seat, incomer.clone()),
                    None => continue,
                },
            };
            // Each side's clients have seen their own copy's stamps, and must never see an earlier one.
            let seen_here = resident.map(|(_, resident)| resident.stance.stamp_micros);
            occupant.stance.stamp_micros = incomer.stance.stamp_micros.max(seen_here.unwrap_or(0));
            if claims.contains(&occupant.session) {
                occupant.stance.held_until = None;
            } else if seen_here.is_none() {
                self.hold(&mut occupant.stance);
            }
            self.change(Change::Sat(seat, occupant));
        }
        if theirs.copy != self.state.copy {
            self.state.generation = self.state.generation.max(theirs.next_generation());
        }
        (self.state.generation, self.state.collectors()) != before
    }

    pub(crate) fn hold_where(&mut self, wanted: impl Fn(&Occupant) -> bool, now: ServerMs) {
        self.advance(now);
        for (seat, mut stance) in self.stances_where(|who| who.stance.held_until.is_none() && wanted(who)) {
            self.hold(&mut stance);
            self.change(Change::Stood(seat, stance));
        }
    }

    pub(crate) fn hold(&self, stance: &mut Stance) {
        stance.held_until.get_or_insert(self.now + SEAT_HOLD_MS);
    }

    pub(crate) fn free_lapsed_holds(&mut self) {
        for (seat, _) in self.stances_where(|who| who.stance.held_until.is_some_and(|until| until <= self.now)) {
            self.unseat(seat);
        }
    }

    pub(crate) fn unseat(&mut self, seat: Seat) {
        // The figure finishes its last step before it goes.
        let at = self.state.seats.get(&seat).map_or(self.now, |occupant| self.now.max(occupant.stance.stamp()));
        self.change(Change::Left(seat));
        self.gathering.tell(Some(seat), Audience::Everyone, ToClient::Left { seat, at });
    }

    fn free_seat(&self) -> Option<Seat> {
        (0..SEATS as u8).map(Seat).find(|seat| !self.state.seats.contains_key(seat))
    }
}
