//! Keeping a room's mirror up to date, and acting on what it shows of this gateway's members.

use super::attachment::Phase;
use super::{GatewayEffect, GatewayRouter, Listener};
use crate::link::ToNode;
use crate::{NodeName, RoomKey};
use plaza_protocol::limits::{ECHOES, SEATS};
use plaza_protocol::{Goodbye, Seat};
use plaza_world::clock::{Reading, Steady};
use plaza_world::{Beat, Change, Input, Intent, Occupant, Parting, SessionId, Snapshot};
use std::sync::Arc;

/// A room's clock loses less than a millisecond in so many against the steady one.
const DRIFT_EVERY_MS: i64 = 100;

/// Why members are checked against the mirror.
#[derive(Clone, Copy)]
enum Cause {
    Beat,
    Restated { retimed: bool },
}

impl<P> GatewayRouter<P> {
    pub(super) fn beat(&mut self, node: &NodeName, room: RoomKey, beat: Arc<Beat>, now: Steady) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        let live = attachment.phase == Phase::Live && attachment.node.as_ref() == Some(node);
        let Some(mirror) = attachment.mirror.as_mut().filter(|mirror| live && mirror.copy == beat.copy) else { return };
        if beat.number != mirror.beat + 1 {
            return self.recover(room, now);
        }
        let mirror = Arc::make_mut(mirror);
        (mirror.beat, mirror.clock) = (beat.number, beat.clock);
        // A beat that was held up says less of the time than an earlier one that wasn't.
        if beat.clock >= attachment.clock.at(now) - (now - attachment.clock.taken) / DRIFT_EVERY_MS {
            attachment.clock = Reading { time: beat.clock, taken: now };
        }

        let reseats = |change: &Change| matches!(change, Change::Sat(..) | Change::Dressed(..) | Change::Left(..));
        let present_before = beat.changes.iter().any(reseats).then(|| mirror.present());
        let mut answers = std::mem::take(&mut self.answers);
        for change in &beat.changes {
            if let Change::Stood(seat, stance) = change
                && let Some(occupant) = mirror.seats.get(seat).filter(|occupant| occupant.session.gateway == self.id)
            {
                let session = occupant.session;
                answers.push((session, *stance));
                if stance.stamp_micros != occupant.stance.stamp_micros {
                    self.effects.push_back(GatewayEffect::Stepped { session, to: stance.spot(), at: stance.stamp() });
                }
            }
            mirror.apply(change);
        }
        let mut audience = attachment.audience.clone();
        if present_before.is_some() {
            // Events are addressed to seats, so one who has lost theirs would hear its next collector's.
            let stays = |who: &Listener| mirror.seats.get(&who.seat).is_some_and(|there| there.session == who.session);
            audience = audience.iter().copied().filter(stays).collect();
        }
        self.effects.push_back(GatewayEffect::Deliver(beat, audience));
        answers.drain(..).for_each(|(session, stance)| self.answered(session, &stance, now));
        self.answers = answers;
        if let Some(present_before) = present_before {
            self.reconcile(room, present_before, Cause::Beat, now);
        }
    }

    pub(super) fn restate(&mut self, room: RoomKey, state: Snapshot, retimed: bool, now: Steady) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        attachment.clock = Reading { time: state.clock, taken: now };
        let present_before = attachment.mirror.replace(Arc::new(state)).map_or(0, |old| old.present());
        self.reconcile(room, present_before, Cause::Restated { retimed }, now);
    }

    pub(super) fn recount_audience(&mut self, room: RoomKey) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        let listener = |session: &SessionId| {
            let member = self.members.get(session).filter(|member| !member.leaving)?;
            Some(Listener { session: *session, seat: member.seat?, outlet: member.outlet() })
        };
        attachment.audience = attachment.members.iter().filter_map(listener).collect();
    }

    fn reconcile(&mut self, room: RoomKey, present_before: usize, cause: Cause, now: Steady) {
        let Some(attachment) = self.rooms.get(&room) else { return };
        let Some(state) = attachment.mirror.clone() else { return };
        let audience_before = attachment.audience.clone();
        for session in attachment.members.clone() {
            let Some(member) = self.members.get_mut(&session) else { continue };
            match state.session(session) {
                Some((seat, occupant)) if member.seat.is_some() => {
                    member.seat = Some(seat);
                    member.arrival.newcomer.persona.figure.clone_from(&occupant.persona.figure);
                    if let Cause::Restated { retimed } = cause {
                        self.effects.push_back(GatewayEffect::Roster { session, retimed });
                    }
                    self.answered(session, &occupant.stance, now);
                }
                Some((seat, occupant)) => self.seat(session, room, seat, occupant, now),
                None if member.seat.is_some() => self.unseated(session, room, &state, now),
                None => {}
            }
        }
        self.rooms.entry(room).and_modify(|held| held.brought.retain(|_| !held.joining.is_empty()));
        self.give_up_stray_seats(room, &state);
        self.recount_audience(room);
        if present_before >= ECHOES && state.present() < ECHOES {
            self.effects.push_back(GatewayEffect::Thinned(audience_before));
        }
    }

    /// A join that was sent twice can seat a session that has gone elsewhere in between.
    fn give_up_stray_seats(&mut self, room: RoomKey, state: &Snapshot) {
        let Some(attachment) = self.rooms.get(&room) else { return };
        let Some(node) = attachment.route() else { return };
        for Occupant { session, stance, .. } in state.seats.values() {
            if session.gateway == self.id && stance.held_until.is_none() && !attachment.members.contains(session) {
                let (number, intent) = (stance.last_input + 1, Intent::Leave(Parting::ForGood));
                let input = Input { session: *session, number, waited_ms: 0, intent };
                self.effects.push_back(GatewayEffect::Send(node.clone(), ToNode::Input { room, input }));
            }
        }
    }

    fn seat(&mut self, session: SessionId, room: RoomKey, seat: Seat, occupant: &Occupant, now: Steady) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.seat = Some(seat);
        member.tried.clear();
        (member.arrival.asked, member.arrival.zone) = (None, room.zone);
        self.effects.push_back(match std::mem::replace(&mut member.welcomed, true) {
            false => GatewayEffect::Welcome(session),
            true => GatewayEffect::Roster { session, retimed: true },
        });
        if let Some(attachment) = self.rooms.get_mut(&room) {
            attachment.joining.remove(&session);
        }
        self.send_inputs(session, usize::MAX, now);
        self.answered(session, &occupant.stance, now);
    }

    /// The room no longer shows a session that it had: it left, was replaced, or didn't fit when two copies merged.
    fn unseated(&mut self, session: SessionId, room: RoomKey, state: &Snapshot, now: Steady) {
        let Some(member) = self.members.get_mut(&session) else { return };
        if state.collector(member.id()).is_some_and(|(_, occupant)| occupant.session > session) {
            return self.dismiss(session, Goodbye::Replaced);
        }
        member.unanswered.clear();
        self.turned_away(session, room, state.taken() >= SEATS, now);
    }
}
