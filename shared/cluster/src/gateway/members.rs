//! The sessions on this gateway, and the inputs that their rooms have yet to answer.

use super::{Effect, Gateway};
use crate::RoomName;
use crate::link::ToNode;
use plaza_protocol::{CollectorId, Goodbye, Refusal, ServerMs};
use plaza_town::Zone;
use plaza_world::{Input, Intent, Newcomer, SessionId, Stance};
use std::collections::VecDeque;

pub struct Arrival {
    pub newcomer: Newcomer,
    pub zone: Zone,
    /// A friend's room, or their own after a drop.
    pub asked: Option<RoomName>,
}

pub(super) struct Member {
    pub arrival: Arrival,
    pub room: Option<RoomName>,
    /// The room's mirror shows this session.
    pub seated: bool,
    pub welcomed: bool,
    /// The socket is gone. The member stays until the room has heard so.
    pub leaving: bool,
    pub waiting_since: ServerMs,
    /// The rooms that turned it away.
    pub tried: Vec<RoomName>,
    pub unanswered: VecDeque<(u32, Intent, ServerMs)>,
    last_number: u32,
    /// A move was dropped, so the client is wrong about its tile.
    stumbled: bool,
}

impl Member {
    fn queue(&mut self, intent: Intent, now: ServerMs) {
        self.last_number += 1;
        self.unanswered.push_back((self.last_number, intent, now));
    }

    /// Any of them might be what made the room panic. Leaving can't be, and must not be lost.
    pub fn forget_inputs(&mut self, now: ServerMs) {
        let moved =
            self.unanswered.iter().any(|(_, intent, _)| matches!(intent, Intent::Move { .. } | Intent::Stumble));
        self.unanswered.retain(|(_, intent, _)| matches!(intent, Intent::Leave { .. }));
        if moved && !self.leaving {
            self.queue(Intent::Stumble, now);
        }
    }
}

impl Gateway {
    pub fn arrive(&mut self, arrival: Arrival, now: ServerMs) -> SessionId {
        // By the fastest node's clock, which gateways agree on better than on their own.
        let ahead = self.nodes.views().map(|node| node.clock_offset_ms).max().unwrap_or(0);
        self.last_login = (now + ahead).0.max(self.last_login.saturating_add(1));
        let session = SessionId { login: self.last_login, gateway: self.id };
        self.logins.insert((arrival.newcomer.id.clone(), session));
        let member = Member {
            arrival,
            room: None,
            seated: false,
            welcomed: false,
            leaving: false,
            waiting_since: now,
            tried: Vec::new(),
            unanswered: VecDeque::new(),
            last_number: 0,
            stumbled: false,
        };
        self.members.insert(session, member);
        self.place(session, now);
        session
    }

    /// A move past the limit is not refused: the client gets `correct` once the room has caught up.
    pub fn input(&mut self, session: SessionId, intent: Intent, now: ServerMs) -> Result<(), Refusal> {
        let Some(member) = self.members.get_mut(&session).filter(|member| !member.leaving) else { return Ok(()) };
        if member.unanswered.len() < self.unanswered_max {
            member.queue(intent, now);
            self.send_inputs(session, 1, now);
        } else if matches!(intent, Intent::Move { .. }) {
            member.stumbled = true;
        } else {
            return Err(Refusal::TooFast);
        }
        Ok(())
    }

    /// The socket has closed.
    pub fn leave(&mut self, session: SessionId, hold: bool, now: ServerMs) {
        let Some(member) = self.members.get_mut(&session).filter(|member| !member.leaving) else { return };
        member.leaving = true;
        member.queue(Intent::Leave { hold }, now);
        match member.room {
            Some(room) => {
                self.send_inputs(session, 1, now);
                self.recount_audience(room);
            }
            None => self.forget(session),
        }
    }

    /// Sends the last `count` unanswered inputs, if the room can take them now.
    pub(super) fn send_inputs(&mut self, session: SessionId, count: usize, now: ServerMs) {
        let Some(member) = self.members.get(&session).filter(|member| member.seated) else { return };
        let Some((room, node)) = member.room.and_then(|room| Some((room, self.rooms.get(&room)?.route()?))) else {
            return;
        };
        for (number, intent, since) in member.unanswered.range(member.unanswered.len().saturating_sub(count)..) {
            let waited_ms = (now - *since).try_into().unwrap_or(0);
            let input = Input { session, number: *number, waited_ms, intent: intent.clone() };
            self.effects.push(Effect::Send(node.clone(), ToNode::Input { room, input }));
        }
    }

    /// The room has applied this session's inputs as far as `stance` says.
    pub(super) fn answered(&mut self, session: SessionId, stance: &Stance, now: ServerMs) {
        let Some(member) = self.members.get_mut(&session).filter(|member| member.seated) else { return };
        while member.unanswered.front().is_some_and(|(first, ..)| *first <= stance.last_input) {
            member.unanswered.pop_front();
        }
        // Should it have to change rooms, it starts there on a later epoch and on the same tile.
        (member.arrival.newcomer.epoch, member.arrival.newcomer.at) = (stance.epoch.next(), Some(stance.tile));
        if member.leaving && member.unanswered.is_empty() {
            self.forget(session);
        } else if member.stumbled && !member.leaving && member.unanswered.len() < self.unanswered_max {
            member.stumbled = false;
            member.queue(Intent::Stumble, now);
            self.send_inputs(session, 1, now);
        }
    }

    pub(super) fn replace_older(&mut self, id: CollectorId, newer: SessionId, now: ServerMs) {
        self.last_login = self.last_login.max(newer.login);
        let oldest = SessionId { login: i64::MIN, ..newer };
        let older = self.logins.range((id.clone(), oldest)..(id, newer)).map(|(_, session)| *session);
        for session in older.collect::<Vec<_>>() {
            self.close_socket(session, Goodbye::Replaced);
            self.leave(session, false, now);
        }
    }

    /// Ends a session that has no seat to give up.
    pub(super) fn dismiss(&mut self, session: SessionId, reason: Goodbye) {
        self.close_socket(session, reason);
        self.forget(session);
    }

    /// Takes a session out of its room's attachment, which lasts until the next tick even if empty.
    pub(super) fn unplace(&mut self, session: SessionId) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.seated = false;
        let Some(room) = member.room.take() else { return };
        if let Some(attachment) = self.rooms.get_mut(&room) {
            attachment.members.remove(&session);
            attachment.joining.remove(&session);
        }
        self.recount_audience(room);
    }

    pub(super) fn forget(&mut self, session: SessionId) {
        self.unplace(session);
        let Some(member) = self.members.remove(&session) else { return };
        self.unplaced.remove(&session);
        self.logins.remove(&(member.arrival.newcomer.id, session));
        self.effects.push(Effect::Gone(session));
    }

    fn close_socket(&mut self, session: SessionId, reason: Goodbye) {
        if self.members.get(&session).is_some_and(|member| !member.leaving) {
            self.effects.push(Effect::Dismiss(session, reason));
        }
    }
}
