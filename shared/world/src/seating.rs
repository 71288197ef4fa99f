//! Who has which seat: joining, holding, leaving, and taking in the collectors of another copy.

use crate::{Change, Event, GatewayId, Hides, Occupant, Parting, Persona, Room, Seats, SessionId, Snapshot, Stance};
use plaza_protocol::limits::{INSIDE_HOLD_MS, SEAT_HOLD_MS, SEATS};
use plaza_protocol::{Epoch, Seat, ServerMs};
use plaza_town::{MapId, Spot};
use serde::{Deserialize, Serialize};

/// Past this many seats kept for collectors who are inside, the longest kept gives way to a newcomer.
const INSIDE_MAX: usize = SEATS / 2;
/// A room answers to so many names: its own, and those of the last rooms to merge into it.
pub const SECRETS_MAX: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Newcomer {
    pub persona: Persona,
    /// Where to appear, if not on the arrival tile or in a seat that they still have.
    pub at: Option<Spot>,
    pub epoch: Epoch,
    /// The secret in the name by which they asked for this room, if they did.
    pub invitation: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denied {
    Full,
    /// The name that was asked for is a guess, or that of a room which has closed.
    WrongName,
    /// A newer session of the same collector is here.
    Replaced,
}

impl Snapshot {
    /// The seats that a newcomer can't have.
    pub fn taken(&self) -> usize {
        let ghosts = self.seats.values().filter(|who| who.stance.ghost).count();
        let inside = self.seats.len() - self.present();
        (self.seats.len() - ghosts).saturating_sub(inside.saturating_sub(INSIDE_MAX))
    }
}

impl Room {
    pub fn join(&mut self, session: SessionId, newcomer: Newcomer, now: ServerMs) -> Result<(), Denied> {
        let now = self.advance(now);
        let Newcomer { persona, at, epoch, invitation } = newcomer;
        let town = self.setting.town.clone();
        let can_stand = |spot: Spot| persona.follows_indoors || spot.map == MapId::PLAZA;
        let wished = at.filter(|spot| town.atlas().is_open(*spot)).unwrap_or(Spot::on_plaza(town.arrival()));
        let entrance = town.atlas().entrance(wished.map);
        let spot = if can_stand(wished) { wished } else { Spot::on_plaza(entrance) };
        match self.state.collector(&persona.id) {
            Some((_, former)) if former.session == session => {
                self.claim(session);
                return Ok(());
            }
            Some((_, former)) if former.session > session && former.stance.held_until.is_none() => {
                return Err(Denied::Replaced);
            }
            // The room may not have heard that they went in: the news can be overtaken, or lost with a gateway.
            Some((seat, former)) if !former.stance.inside && at.is_some() && town.atlas().is_door(spot) => {
                self.part(seat, former.stance.moved_to(spot, entrance), Parting::Inside);
                return self.join(session, Newcomer { persona, at, epoch, invitation }, now);
            }
            Some((seat, former)) if (at.is_none() || former.stance.inside) && can_stand(former.stance.spot()) => {
                let stance = Stance { epoch: former.stance.epoch.next().max(epoch), last_input: 0, ..former.stance };
                let is_same = persona.hides == former.persona.hides;
                let witnesses = if is_same { former.witnesses.clone() } else { self.state.witnesses(former, now) };
                let dressed_as_before = Persona { figure: former.persona.figure.clone(), ..persona };
                let occupant = Occupant {
                    session,
                    persona: dressed_as_before,
                    namesake: former.namesake,
                    resumed: true,
                    witnesses,
                    stance: stance.claimed(),
                };
                self.reseat(seat, Some(occupant));
                self.dress(seat, persona.figure);
                return Ok(());
            }
            Some((seat, _)) => self.reseat(seat, None),
            None if invitation.is_some_and(|secret| !self.state.secrets.contains(&secret)) => {
                return Err(Denied::WrongName);
            }
            None => {}
        }
        let seat = self.free_seat().or_else(|| self.make_way()).ok_or(Denied::Full)?;
        let stance = Stance { epoch, active_at: now, ..Stance::default() }.moved_to(spot, entrance);
        let (namesake, witnesses) = (self.free_namesake(&persona), Default::default());
        self.reseat(seat, Some(Occupant { session, persona, namesake, resumed: false, witnesses, stance }));
        Ok(())
    }

    /// A socket is behind this seat again.
    pub fn claim(&mut self, session: SessionId) {
        if let Some((seat, occupant)) = self.state.session(session).filter(|(_, who)| !who.stance.inside) {
            self.change(Change::Stood(seat, occupant.stance.claimed()));
        }
    }

    pub fn hold_seats_of(&mut self, gateway: GatewayId, now: ServerMs) {
        self.hold_where(|occupant| occupant.session.gateway == gateway, now);
    }

    /// Takes in the `claims` of a gateway that last saw the room as `theirs`. Nothing is told to clients, so if
    /// this returns true they need a roster. Whoever is left without a seat was replaced, or didn't fit.
    pub fn merge(&mut self, theirs: &Snapshot, claims: &[SessionId], now: ServerMs) -> bool {
        self.advance(now.max(theirs.clock));
        let outwardly = |room: &Self| {
            let Snapshot { generation, secrets, seats, recent, .. } = &room.state;
            let portraits: Vec<_> = seats.iter().map(|(seat, who)| who.portrait(*seat)).collect();
            (*generation, secrets.clone(), portraits, recent.clone(), room.sight)
        };
        let before = outwardly(self);
        // A newcomer can open a lost room just before its first mirror arrives. The other gateways are on their way.
        let reserve = theirs.copy != self.state.copy && theirs.next_generation() > self.state.generation;
        let mut incomers: Vec<_> = theirs.seats.iter().collect();
        incomers.sort_by_key(|(seat, who)| (!claims.contains(&who.session), self.state.seats.contains_key(seat)));
        for (seat, incomer) in incomers {
            self.take_in(*seat, incomer, claims, reserve);
        }
        self.look_again();
        if theirs.copy != self.state.copy {
            let state = &mut self.state;
            state.generation = state.generation.max(theirs.next_generation());
            state.recent = state.recent.with(&theirs.recent);
            // Friends' links to either copy stay good.
            let new: Vec<_> = theirs.secrets.iter().filter(|secret| !state.secrets.contains(secret)).copied().collect();
            let place = if reserve { 0 } else { state.secrets.len() };
            state.secrets.splice(place..place, new);
            state.secrets.truncate(SECRETS_MAX);
        }
        outwardly(self) != before
    }

    /// Takes in another room that has closed. Its seats are held here until their gateways claim them.
    /// If this returns true, clients need a roster. A second call for the same room does nothing.
    pub fn absorb(&mut self, mut theirs: Snapshot, now: ServerMs) -> bool {
        let now = self.advance(now);
        if self.state.secrets.contains(&theirs.secret()) {
            return false;
        }
        theirs.shift(now - theirs.clock);
        theirs.seats.iter().for_each(|(seat, incomer)| self.take_in(*seat, incomer, &[], true));
        self.look_again();
        self.state.recent = self.state.recent.with(&theirs.recent);
        self.state.secrets.splice(1..1, theirs.secrets);
        self.state.secrets.truncate(SECRETS_MAX);
        true
    }

    fn take_in(&mut self, their_seat: Seat, incomer: &Occupant, claims: &[SessionId], reserve: bool) {
        let resident = self.state.collector(&incomer.persona.id);
        let progress = |who: &Occupant| (who.session, who.stance.last_input, who.stance.epoch);
        let claimed = claims.contains(&incomer.session);
        let lapsed = incomer.stance.held_until.is_some_and(|until| until <= self.now);
        let (seat, mut occupant) = match resident {
            Some((seat, resident)) if progress(incomer) <= progress(resident) => (seat, resident.clone()),
            Some((seat, resident)) if claimed => (seat, Occupant { namesake: resident.namesake, ..incomer.clone() }),
            // Their own gateway has yet to come, and a hide that has been seen to work must not lapse meanwhile.
            Some((seat, resident)) => {
                // After a step of some clock, the login that looks newer may be the older, with the shorter list.
                let (theirs, ours) = (&incomer.persona.hides, &resident.persona.hides);
                let hides = if incomer.session == resident.session { theirs.clone() } else { theirs.with(ours) };
                let persona = Persona { hides, ..resident.persona.clone() };
                (seat, Occupant { persona, witnesses: incomer.witnesses.clone(), ..resident.clone() })
            }
            None if !claimed && (!reserve || lapsed) => return,
            None => {
                let own = (!self.state.seats.contains_key(&their_seat)).then_some(their_seat);
                let Some(seat) = own.or_else(|| self.free_seat()) else { return };
                (seat, Occupant { namesake: self.free_namesake(&incomer.persona), ..incomer.clone() })
            }
        };
        // Each side's clients have seen their own copy's stamps, and must never see an earlier one.
        let seen_here = resident.map(|(_, resident)| resident.stance.stamp_micros);
        occupant.stance.stamp_micros = incomer.stance.stamp_micros.max(seen_here.unwrap_or(0));
        if claims.contains(&occupant.session) {
            occupant.stance = occupant.stance.claimed();
        } else if seen_here.is_none() {
            self.hold(&mut occupant.stance);
        }
        self.change(Change::Sat(seat, Box::new(occupant)));
    }

    pub(crate) fn part(&mut self, seat: Seat, mut stance: Stance, parting: Parting) {
        let Some(occupant) = self.state.seats.get(&seat).filter(|_| parting != Parting::ForGood) else {
            return self.reseat(seat, None);
        };
        stance.ghost = !stance.acted;
        if parting == Parting::Inside && self.setting.town.atlas().is_door(stance.spot()) {
            let stance = Stance { inside: true, held_until: Some(self.now + INSIDE_HOLD_MS), ..stance };
            return self.reseat(seat, Some(Occupant { stance, ..occupant.clone() }));
        }
        self.hold(&mut stance);
        self.change(Change::Stood(seat, stance));
    }

    pub(crate) fn hide(&mut self, seat: Seat, hides: Hides) {
        if let Some(who) = self.state.seats.get(&seat).filter(|who| who.persona.hides != hides) {
            let persona = Persona { hides, ..who.persona.clone() };
            let witnesses = self.state.witnesses(who, self.now);
            self.reseat(seat, Some(Occupant { persona, witnesses, ..who.clone() }));
        }
    }

    pub(crate) fn hold_where(&mut self, wanted: impl Fn(&Occupant) -> bool, now: ServerMs) {
        self.advance(now);
        for (seat, mut stance) in self.stances_where(|who| who.stance.held_until.is_none() && wanted(who)) {
            self.hold(&mut stance);
            self.change(Change::Stood(seat, stance));
        }
    }

    pub(crate) fn free_lapsed_holds(&mut self) {
        for (seat, _) in self.stances_where(|who| who.stance.held_until.is_some_and(|until| until <= self.now)) {
            self.reseat(seat, None);
        }
    }

    fn hold(&self, stance: &mut Stance) {
        stance.held_until.get_or_insert(self.now + SEAT_HOLD_MS);
    }

    /// Changes who is in a seat, and tells everybody who comes into their sight or leaves it.
    /// An arrival, a hide and a door thus all look alike.
    fn reseat(&mut self, seat: Seat, occupant: Option<Occupant>) {
        let last_stamp = self.state.seats.get(&seat).map(|who| who.stance.stamp());
        // One who comes is told of the others by a welcome, and one who goes needs no telling.
        let outsider = if last_stamp.is_some() && occupant.is_some() { Seats::NOBODY } else { Seats::only(seat) };
        self.change(occupant.map_or(Change::Left(seat, self.now), |who| Change::Sat(seat, Box::new(who))));
        let before = self.look_again();
        for other in (0..SEATS as u8).map(Seat) {
            let (was, is) = (before.seen_by(other), self.sight.seen_by(other));
            let (lost, gained) = (was & !is & !outsider, is & !was & !outsider);
            let who = self.state.seats.get(&other);
            if !lost.is_empty() {
                // The figure finishes its last step before it goes.
                let at = who.map(|who| who.stance.stamp()).or(last_stamp).map_or(self.now, |stamp| stamp.max(self.now));
                self.gathering.tell(Some(other), lost, Event::Left { seat: other, at });
            }
            if let Some(who) = who.filter(|_| !gained.is_empty()) {
                let (who, at) = (who.portrait(other), self.now);
                let left_outside = if who.interior.is_some() { !self.sight.followers() } else { Seats::NOBODY };
                let at_entrance = Event::Joined { who: who.clone().at_entrance(), at };
                self.gathering.tell(Some(other), gained & left_outside, at_entrance);
                self.gathering.tell(Some(other), gained & !left_outside, Event::Joined { who, at });
            }
        }
    }

    fn free_seat(&self) -> Option<Seat> {
        (0..SEATS as u8).map(Seat).find(|seat| !self.state.seats.contains_key(seat))
    }

    /// Frees a held seat that is worth less than a newcomer's.
    fn make_way(&mut self) -> Option<Seat> {
        let too_many_inside = self.state.seats.len() - self.state.present() > INSIDE_MAX;
        let weak = self.stances_where(|who| who.stance.ghost || (who.stance.inside && too_many_inside));
        let (seat, _) = weak.into_iter().min_by_key(|(_, stance)| (!stance.ghost, stance.held_until))?;
        self.reseat(seat, None);
        Some(seat)
    }

    fn free_namesake(&self, persona: &Persona) -> u8 {
        let town = &self.setting.town;
        let handle = town.handle(persona.handle);
        let namesakes = self.state.seats.values().filter(|who| town.handle(who.persona.handle) == handle);
        let used: Vec<_> = namesakes.map(|who| who.namesake).collect();
        (1..=u8::MAX).find(|number| !used.contains(number)).unwrap_or_default()
    }
}
