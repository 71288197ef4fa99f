//! The sessions on this gateway, and the inputs that their rooms have yet to answer.

use super::{GatewayEffect, GatewayRouter, Outlet};
use crate::link::ToNode;
use crate::{Pool, RoomKey, RoomName};
use plaza_protocol::{CollectorId, Goodbye, Refusal, Seat, ServerMs};
use plaza_town::{Spot, Zone};
use plaza_world::clock::{Now, Reading, Steady};
use plaza_world::{Hides, Input, Intent, Newcomer, Parting, SessionId, Stance};
use std::collections::VecDeque;

pub struct Arrival {
    pub outlet: Outlet,
    pub newcomer: Newcomer,
    pub zone: Zone,
    pub pool: Pool,
    /// A friend's room, or their own after a drop.
    pub asked: Option<RoomName>,
}

pub(super) struct Unanswered {
    number: u32,
    intent: Intent,
    since: Steady,
}

/// A gateway's one record of a collector. The router fills in where they are, and `player` is the session layer's part.
pub struct Member<P> {
    pub player: P,
    pub(super) arrival: Arrival,
    pub(super) room: Option<RoomKey>,
    /// Set while the room's mirror shows this session.
    pub(super) seat: Option<Seat>,
    pub(super) welcomed: bool,
    /// The socket is gone. The member stays until the room has heard so.
    pub(super) leaving: bool,
    pub(super) waiting_since: Steady,
    /// The rooms that turned it away.
    pub(super) tried: Vec<RoomKey>,
    pub(super) unanswered: VecDeque<Unanswered>,
    last_number: u32,
    /// A move was dropped, so the client is wrong about its tile.
    stumbled: bool,
    /// The hides have changed since they were last queued.
    hides_due: bool,
}

impl<P> Member<P> {
    pub fn id(&self) -> &CollectorId {
        &self.arrival.newcomer.persona.id
    }

    /// As the room last confirmed it.
    pub fn spot(&self) -> Option<Spot> {
        self.arrival.newcomer.at
    }

    pub fn outlet(&self) -> Outlet {
        self.arrival.outlet
    }

    pub(super) fn join(&self, room: RoomKey, session: SessionId) -> ToNode {
        let invitation = self.arrival.asked.map(|name| name.secret);
        ToNode::Join { room, session, newcomer: Newcomer { invitation, ..self.arrival.newcomer.clone() } }
    }

    /// Any of them might be what made the room panic. Leaving and hiding must not be lost even so.
    pub(super) fn forget_inputs(&mut self, now: Steady) {
        let moved = self.unanswered.iter().any(|input| input.intent.is_motion());
        self.unanswered.retain(|input| matches!(input.intent, Intent::Leave(_) | Intent::Hide(_)));
        if moved && !self.leaving {
            self.queue(Intent::Stumble, now);
        }
    }

    fn queue(&mut self, intent: Intent, since: Steady) {
        self.last_number += 1;
        self.unanswered.push_back(Unanswered { number: self.last_number, intent, since });
    }
}

/// Dates logins. It never goes back, and keeps up with every node's clock and every login that it hears of.
#[derive(Default)]
pub(super) struct LoginClock(Reading);

impl LoginClock {
    pub fn keep_up(&mut self, time: ServerMs, now: Steady) {
        self.0 = Reading { time: time.max(self.0.at(now)), taken: now };
    }

    fn next(&mut self, now: Steady) -> i64 {
        self.keep_up(self.0.time + 1, now);
        self.0.time.0
    }
}

impl<P> GatewayRouter<P> {
    pub fn arrive(&mut self, arrival: Arrival, player: P, Now { steady: now, wall }: Now) -> SessionId {
        // By the fastest node's clock, which gateways agree on better than on their own.
        let fastest = self.nodes.views().map(|node| node.wall.at(now)).max();
        self.login_clock.keep_up(fastest.unwrap_or(wall) - 1, now);
        let session = SessionId { login: self.login_clock.next(now), gateway: self.id };
        let member = Member {
            player,
            arrival,
            room: None,
            seat: None,
            welcomed: false,
            leaving: false,
            waiting_since: now,
            tried: Vec::new(),
            unanswered: VecDeque::new(),
            last_number: 0,
            stumbled: false,
            hides_due: false,
        };
        self.logins.insert((member.id().clone(), session));
        self.members.insert(session, Box::new(member));
        self.place(session, now);
        session
    }

    /// A move past the limit is not refused: the client gets `correct` once the room has caught up.
    pub fn input(&mut self, session: SessionId, intent: Intent, now: Steady) -> Result<(), Refusal> {
        let Some(member) = self.members.get_mut(&session).filter(|member| !member.leaving) else { return Ok(()) };
        if member.unanswered.len() < self.unanswered_max {
            member.queue(intent, now);
            self.send_inputs(session, 1, now);
        } else if intent.is_motion() {
            member.stumbled = true;
        } else {
            return Err(Refusal::TooFast);
        }
        Ok(())
    }

    /// It is never refused or lost. Lists that come while one awaits the room are merged into the last.
    pub fn hide(&mut self, session: SessionId, hides: Hides, now: Steady) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.hides_due |= member.arrival.newcomer.persona.hides != hides;
        member.arrival.newcomer.persona.hides = hides;
        self.send_hides(session, now);
    }

    fn send_hides(&mut self, session: SessionId, now: Steady) {
        let Some(member) = self.members.get_mut(&session).filter(|member| member.hides_due && !member.leaving) else {
            return;
        };
        if !member.unanswered.iter().any(|input| matches!(input.intent, Intent::Hide(_))) {
            member.hides_due = false;
            member.queue(Intent::Hide(member.arrival.newcomer.persona.hides.clone()), now);
            self.send_inputs(session, 1, now);
        }
    }

    /// The socket has closed.
    pub fn leave(&mut self, session: SessionId, parting: Parting, now: Steady) {
        let Some(member) = self.members.get_mut(&session).filter(|member| !member.leaving) else { return };
        member.leaving = true;
        member.queue(Intent::Leave(parting), now);
        match member.room {
            Some(room) => {
                if let Some(attachment) = self.rooms.get_mut(&room).filter(|_| parting == Parting::ForGood) {
                    attachment.vacating.insert(session);
                }
                self.send_inputs(session, 1, now);
                self.recount_audience(room);
            }
            None => self.forget(session),
        }
    }

    /// Sends the last `count` unanswered inputs, if the room can take them now.
    pub(super) fn send_inputs(&mut self, session: SessionId, count: usize, now: Steady) {
        let Some(member) = self.members.get(&session).filter(|member| member.seat.is_some()) else { return };
        let Some((room, node)) = member.room.and_then(|room| Some((room, self.rooms.get(&room)?.route()?))) else {
            return;
        };
        let first = member.unanswered.len().saturating_sub(count);
        for Unanswered { number, intent, since } in member.unanswered.range(first..) {
            let waited_ms = (now - *since).try_into().unwrap_or(0);
            let input = Input { session, number: *number, waited_ms, intent: intent.clone() };
            self.effects.push_back(GatewayEffect::Send(node.clone(), ToNode::Input { room, input }));
        }
    }

    /// The room has applied this session's inputs as far as `stance` says.
    pub(super) fn answered(&mut self, session: SessionId, stance: &Stance, now: Steady) {
        let Some(member) = self.members.get_mut(&session).filter(|member| member.seat.is_some()) else { return };
        while member.unanswered.pop_front_if(|input| input.number <= stance.last_input).is_some() {}
        // Should it have to change rooms, it starts there on a later epoch and on the same tile.
        (member.arrival.newcomer.epoch, member.arrival.newcomer.at) = (stance.epoch.next(), Some(stance.spot()));
        if member.leaving && member.unanswered.is_empty() {
            self.forget(session);
        } else if member.stumbled && !member.leaving && member.unanswered.len() < self.unanswered_max {
            member.stumbled = false;
            member.queue(Intent::Stumble, now);
            self.send_inputs(session, 1, now);
        } else if member.hides_due {
            self.send_hides(session, now);
        }
    }

    pub(super) fn replace_older(&mut self, id: CollectorId, newer: SessionId, now: Steady) {
        self.login_clock.keep_up(ServerMs(newer.login), now);
        let oldest = SessionId { login: i64::MIN, ..newer };
        let older = self.logins.range((id.clone(), oldest)..(id, newer)).map(|(_, session)| *session);
        for session in older.collect::<Vec<_>>() {
            self.close_socket(session, Goodbye::Replaced);
            self.leave(session, Parting::ForGood, now);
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
        member.seat = None;
        let Some(room) = member.room.take() else { return };
        if let Some(attachment) = self.rooms.get_mut(&room) {
            attachment.members.remove(&session);
            attachment.joining.remove(&session);
            attachment.vacating.remove(&session);
        }
        self.recount_audience(room);
    }

    pub(super) fn forget(&mut self, session: SessionId) {
        self.unplace(session);
        let Some(member) = self.members.remove(&session) else { return };
        self.unplaced.remove(&session);
        self.logins.remove(&(member.id().clone(), session));
        self.effects.push_back(GatewayEffect::Gone(member.player));
    }

    fn close_socket(&mut self, session: SessionId, reason: Goodbye) {
        if let Some(member) = self.member(session) {
            self.effects.push_back(GatewayEffect::Dismiss(member.outlet().socket, reason));
        }
    }
}
