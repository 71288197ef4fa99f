//! Keeping hold of a room wherever it goes: attaching, following a handover, and bringing it back after a loss.

use super::{GatewayEffect, GatewayRouter, Listener};
use crate::link::{Mirror, News, Opening, Ticket, ToNode};
use crate::{NodeName, RoomKey, TICK_MS};
use plaza_protocol::Goodbye;
use plaza_world::clock::{Reading, Steady};
use plaza_world::{Denied, SessionId, Snapshot};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How long collectors keep their sockets while their room has no node.
const HOMELESS_MS_MAX: i64 = 30_000;
const REDIRECTS_MAX: u8 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    /// No node can take the room, or it is too soon to ask.
    Waiting {
        until: Steady,
    },
    #[default]
    Asking,
    Live,
}

#[derive(Default)]
pub(super) struct Attachment {
    pub phase: Phase,
    /// While waiting, the node to try first.
    pub node: Option<NodeName>,
    pub ticket: Ticket,
    /// Shared only while members are being checked against it.
    pub mirror: Option<Arc<Snapshot>>,
    /// The room's clock, as its beats show it here.
    pub clock: Reading,
    /// The mirror has the room's last beat.
    whole: bool,
    redirects: u8,
    /// When the room was last running, if it isn't now.
    stalled: Option<Steady>,
    pub members: BTreeSet<SessionId>,
    /// The members that aren't seated yet.
    pub joining: BTreeSet<SessionId>,
    /// The members that have left for good, until the room has answered.
    pub vacating: BTreeSet<SessionId>,
    /// The last states of rooms that closed in its favour, until their members are seated here.
    pub brought: Vec<Snapshot>,
    /// The members that get beats.
    pub audience: Arc<[Listener]>,
}

impl Attachment {
    /// Where to send. Messages may follow an `Attach` at once, since a link keeps their order.
    pub fn route(&self) -> Option<&NodeName> {
        self.node.as_ref().filter(|_| !matches!(self.phase, Phase::Waiting { .. }))
    }
}

impl<P> GatewayRouter<P> {
    pub(super) fn send_to(&mut self, room: RoomKey, session: SessionId, now: Steady) {
        let Some(member) = self.members.get_mut(&session) else { return };
        member.room = Some(room);
        let is_new = !self.rooms.contains_key(&room);
        let attachment = self.rooms.entry(room).or_default();
        attachment.members.insert(session);
        attachment.joining.insert(session);
        if is_new {
            self.attach(room, None, now);
        } else if let Some(node) = attachment.route() {
            self.effects.push_back(GatewayEffect::Send(node.clone(), member.join(room, session)));
        }
    }

    pub(super) fn news(&mut self, room: RoomKey, ticket: Ticket, news: News, now: Steady) {
        let current = |attachment: &&mut Attachment| attachment.ticket == ticket && attachment.route().is_some();
        let Some(attachment) = self.rooms.get_mut(&room).filter(current) else { return };
        match news {
            News::State { state, retimed } => {
                self.running(room, now);
                self.restate(room, *state, retimed, now);
            }
            News::Continued { generation, copy } => {
                if let Some(mirror) = attachment.mirror.as_mut().map(Arc::make_mut) {
                    (mirror.generation, mirror.copy) = (generation, copy);
                }
                self.running(room, now);
            }
            News::HandedTo(node) => {
                attachment.whole = true;
                self.attach(room, Some(node), now);
            }
            News::MergedInto(other) => self.follow_merge(room, other, now),
            News::Elsewhere(node) => self.redirect(room, node, now),
            News::NotOpen | News::NoSpace => self.refused(room, news == News::NoSpace, now),
            News::Denied { session, .. } if !attachment.joining.contains(&session) => {}
            News::Denied { session, why: Denied::Full } => self.turned_away(session, room, true, now),
            News::Denied { session, why: Denied::WrongName } => self.turned_away(session, room, false, now),
            News::Denied { session, why: Denied::Replaced } => self.dismiss(session, Goodbye::Replaced),
            News::Lost => {
                // Not at once, in case it panics every time.
                attachment.phase = Phase::Waiting { until: now };
                attachment.whole = false;
                attachment.stalled.get_or_insert(now);
                for session in &attachment.members {
                    self.members.entry(*session).and_modify(|member| member.forget_inputs(now));
                }
            }
        }
    }

    pub(super) fn recover(&mut self, room: RoomKey, now: Steady) {
        self.rooms.entry(room).and_modify(|attachment| attachment.whole = false);
        self.attach(room, None, now);
    }

    pub(super) fn recover_rooms_of(&mut self, node: &NodeName, now: Steady) {
        let there = self.rooms.iter().filter(|(_, attachment)| attachment.route() == Some(node));
        for room in there.map(|(room, _)| *room).collect::<Vec<_>>() {
            self.recover(room, now);
        }
    }

    /// Lets go of the rooms that nobody here is in, and tries again for those that have no node.
    pub(super) fn retry_rooms(&mut self, now: Steady) {
        let idle = self.rooms.iter().filter(|(_, held)| held.phase != Phase::Live || held.members.is_empty());
        for room in idle.map(|(room, _)| *room).collect::<Vec<_>>() {
            let attachment = &self.rooms[&room];
            if attachment.members.is_empty() || attachment.stalled.is_some_and(|since| now - since > HOMELESS_MS_MAX) {
                self.abandon(room);
            } else if matches!(attachment.phase, Phase::Waiting { until } if until <= now) {
                self.attach(room, attachment.node.clone(), now);
            }
        }
    }

    /// Drops all that is known of a room. Anyone still in it is told to come back, and finds their seat held.
    pub fn abandon(&mut self, room: RoomKey) {
        let Some(attachment) = self.rooms.remove(&room) else { return };
        if let Some(node) = attachment.route() {
            self.effects.push_back(GatewayEffect::Send(node.clone(), ToNode::Detach { room }));
        }
        for session in attachment.members {
            self.dismiss(session, Goodbye::Restarting);
        }
    }

    /// Finds everyone who was waiting for this room a place again: if it is `shut` to them, in another room.
    fn refused(&mut self, room: RoomKey, shut: bool, now: Steady) {
        let Some(refused) = self.rooms.remove(&room) else { return };
        refused.node.iter().for_each(|node| self.nodes.list(node, None, [(room, None)]));
        for session in refused.members {
            self.turned_away(session, room, shut, now);
        }
    }

    fn redirect(&mut self, room: RoomKey, to: NodeName, now: Steady) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        attachment.redirects += 1;
        if self.nodes.is_live(&to) {
            attachment.node = Some(to);
        } else if attachment.mirror.is_some() {
            attachment.redirects = REDIRECTS_MAX;
        } else if attachment.redirects < REDIRECTS_MAX {
            self.nodes.heard_of(&to, &mut self.effects);
            attachment.node = Some(to);
        } else {
            // It is running where this gateway can't reach. Opening it here would make a second copy.
            return self.refused(room, true, now);
        }
        match attachment.mirror {
            // With no mirror to bring, it must not get there before the gateways that have one.
            None => attachment.phase = Phase::Waiting { until: now + TICK_MS },
            Some(_) => {
                let node = attachment.node.clone();
                self.attach(room, node, now);
            }
        }
    }

    /// Attaches to the node named if it is live, else to where the room is open, else to where it belongs.
    pub(super) fn attach(&mut self, room: RoomKey, named: Option<NodeName>, now: Steady) {
        // A join whose socket has gone would replace the session that its collector has opened since.
        let joining = self.rooms.get(&room).into_iter().flat_map(|attachment| &attachment.joining);
        for session in joining.copied().filter(|session| self.members[session].leaving).collect::<Vec<_>>() {
            self.forget(session);
        }
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        attachment.stalled.get_or_insert(now);
        let generation = attachment.mirror.as_ref().map_or(0, |mirror| mirror.generation);
        let known =
            named.filter(|node| self.nodes.is_live(node)).or_else(|| self.nodes.hosting(room, generation).cloned());
        let guessing = known.is_none();
        attachment.node =
            known.or_else(|| self.nodes.owner(room, now).filter(|_| self.nodes.is_informed(now)).cloned());
        let Some(node) = attachment.node.clone() else { return attachment.phase = Phase::Waiting { until: now } };

        let members = || attachment.members.iter().map(|session| (*session, &self.members[session]));
        let insist = attachment.redirects >= REDIRECTS_MAX;
        let opening = match &attachment.mirror {
            // Asking for a room by name never opens it, so nobody can have one of their own.
            None => Opening::Fresh {
                may_open: (guessing || insist) && members().any(|(_, member)| member.arrival.asked.is_none()),
            },
            Some(mirror) => Opening::Mirror(Box::new(Mirror {
                snapshot: Snapshot::clone(mirror),
                clock: attachment.clock.at(now),
                claims: members()
                    .filter(|(_, member)| member.seat.is_some() && !member.leaving)
                    .map(|(id, _)| id)
                    .collect(),
                whole: attachment.whole,
            })),
        };
        self.last_ticket.0 += 1;
        let attach = ToNode::Attach { room, ticket: self.last_ticket, opening, insist };
        (attachment.ticket, attachment.phase) = (self.last_ticket, Phase::Asking);

        self.effects.push_back(GatewayEffect::Send(node, attach));
        // Inputs go before joins, since one of them may be the leave that frees a seat.
        for session in attachment.members.clone() {
            self.send_inputs(session, usize::MAX, now);
        }
        self.send_joins(room);
    }

    pub(super) fn send_joins(&mut self, room: RoomKey) {
        let Some(attachment) = self.rooms.get(&room) else { return };
        let Some(node) = attachment.route() else { return };
        let brought = attachment.brought.iter().map(|closed| ToNode::Absorb { room, closed: Box::new(closed.clone()) });
        let joins = attachment.joining.iter().map(|session| self.members[session].join(room, *session));
        self.effects.extend(brought.chain(joins).map(|message| GatewayEffect::Send(node.clone(), message)));
    }

    fn running(&mut self, room: RoomKey, now: Steady) {
        let Some(attachment) = self.rooms.get_mut(&room) else { return };
        if let Some(since) = attachment.stalled.take().filter(|_| attachment.mirror.is_some()) {
            self.effects.push_back(GatewayEffect::Moved { whole: attachment.whole, took_ms: now - since });
        }
        (attachment.phase, attachment.redirects, attachment.whole) = (Phase::Live, 0, false);
    }
}
