//! Keeping a room's mirror up to date, and acting on what it shows of this gateway's members.

use super::attachment::Phase;
use super::{Effect, Gateway};
use crate::link::ToNode;
use crate::{NodeName, RoomName};
use plaza_protocol::limits::{ECHOES, SEATS};
use plaza_protocol::{Goodbye, Roster, Seat, ServerMs};
use plaza_world::{Beat, Change, Input, Intent, Occupant, SessionId, Snapshot};
use std::sync::Arc;

impl Gateway {
    pub(super) fn beat(&mut self, node: &NodeName, room: RoomName, beat: Arc<Beat>, now: ServerMs) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        let live = attachment.phase == Phase::Live && attachment.node.as_ref() == Some(node);
        let Some(mirror) = attachment.mirror.as_mut().filter(|mirror| live && mirror.copy == beat.copy) else { return };
        if beat.number != mirror.beat + 1 {
            return self.recover(room, now);
        }
        if !beat.messages.is_empty() {
            self.effects.push(Effect::Deliver(beat.clone(), attachment.audience.clone()));
        }
        (mirror.beat, mirror.clock) = (beat.number, beat.clock);

        let heads_before = mirror.seats.len();
        let mut answers = Vec::new();
        for change in &beat.changes {
            if let Change::Stood(seat, stance) = change
                && let Some(occupant) = mirror.seats.get(seat).filter(|occupant| occupant.session.gateway == self.id)
            {
                answers.push((occupant.session, *stance));
                if stance.tile != occupant.stance.tile {
                    self.effects.push(Effect::Stepped {
                        session: occupant.session,
                        to: stance.tile,
                        at: stance.stamp(),
                    });
                }
            }
            mirror.apply(change);
        }
        for (session, stance) in answers {
            self.answered(session, &stance, now);
        }
        if beat.changes.iter().any(|change| matches!(change, Change::Sat(..) | Change::Left(_))) {
            self.reconcile(room, heads_before, false, now);
        }
    }

    pub(super) fn restate(&mut self, room: RoomName, state: Snapshot, now: ServerMs) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        let heads_before = attachment.mirror.replace(state).map_or(0, |old| old.seats.len());
        self.reconcile(room, heads_before, true, now);
    }

    pub(super) fn recount_audience(&mut self, room: RoomName) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        let listens = |session: &SessionId| self.members.get(session).is_some_and(|m| m.seated && !m.leaving);
        attachment.audience = attachment.members.iter().copied().filter(listens).collect();
    }

    fn reconcile(&mut self, room: RoomName, heads_before: usize, rosters: bool, now: ServerMs) {
        let Some(attachment) = self.rooms.get(&room) else { return };
        let Some(state) = attachment.mirror.clone().map(Arc::new) else { return };
        let audience_before = attachment.audience.clone();
        for session in attachment.members.clone() {
            let Some(member) = self.members.get_mut(&session) else { continue };
            match state.session(session) {
                Some((seat, occupant)) if member.seated => {
                    member.arrival.newcomer.figure.clone_from(&occupant.figure);
                    if rosters && !member.leaving {
                        self.effects.push(Effect::Roster(session, roster(room, &state, seat, occupant)));
                    }
                    self.answered(session, &occupant.stance, now);
                }
                Some((seat, occupant)) => self.seat(session, room, &state, (seat, occupant), now),
                None if member.seated => self.unseated(session, room, &state, now),
                None => {}
            }
        }
        self.give_up_stray_seats(room, &state);
        self.recount_audience(room);
        if heads_before >= ECHOES && state.seats.len() < ECHOES {
            self.effects.push(Effect::Thinned(audience_before));
        }
    }

    /// A join that was sent twice can seat a session that has gone elsewhere in between.
    fn give_up_stray_seats(&mut self, room: RoomName, state: &Snapshot) {
        let Some(attachment) = self.rooms.get(&room) else { return };
        let Some(node) = attachment.route() else { return };
        for Occupant { session, stance, .. } in state.seats.values() {
            if session.gateway == self.id && stance.held_until.is_none() && !attachment.members.contains(session) {
                let (number, intent) = (stance.last_input + 1, Intent::Leave { hold: false });
                let input = Input { session: *session, number, waited_ms: 0, intent };
                self.effects.push(Effect::Send(node.clone(), ToNode::Input { room, input }));
            }
        }
    }

    fn seat(
        &mut self,
        session: SessionId,
        room: RoomName,
        state: &Arc<Snapshot>,
        place: (Seat, &Occupant),
        now: ServerMs,
    ) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.seated = true;
        member.tried.clear();
        (member.arrival.asked, member.arrival.zone) = (None, room.zone);
        if !member.leaving {
            self.effects.push(match std::mem::replace(&mut member.welcomed, true) {
                false => Effect::Welcome { session, room, state: state.clone() },
                true => Effect::Roster(session, roster(room, state, place.0, place.1)),
            });
        }
        if let Some(attachment) = self.rooms.get_mut(&room) {
            attachment.joining.remove(&session);
        }
        self.answered(session, &place.1.stance, now);
        self.send_inputs(session, usize::MAX, now);
    }

    /// The room no longer shows a session that it had: it left, was replaced, or didn't fit when two copies merged.
    fn unseated(&mut self, session: SessionId, room: RoomName, state: &Snapshot, now: ServerMs) {
        let Some(member) = self.members.get_mut(&session) else { return };
        if state.collector(&member.arrival.newcomer.id).is_some_and(|(_, occupant)| occupant.session > session) {
            return self.dismiss(session, Goodbye::Replaced);
        }
        member.unanswered.clear();
        self.turned_away(session, room, state.seats.len() >= SEATS, now);
    }
}

fn roster(room: RoomName, state: &Snapshot, seat: Seat, occupant: &Occupant) -> Roster {
    Roster { room: room.to_string(), seat, epoch: occupant.stance.epoch, collectors: state.collectors(), time: None }
}
