//! A gateway's side: which nodes there are, which room each collector is in, and a mirror of each such room.

mod attachment;
mod members;
mod mirror;
mod nodes;
mod placement;

pub use members::Arrival;
pub use nodes::NodeView;

use crate::link::{Ticket, ToGateway, ToNode};
use crate::{NodeName, RoomName};
use attachment::Attachment;
use members::Member;
use nodes::Nodes;
use plaza_protocol::{CollectorId, Goodbye, Roster, ServerMs, Tile};
use plaza_world::{Beat, GatewayId, SessionId, Snapshot};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How many of one collector's inputs may await the room. It bounds the link's queue and the room's mailbox too.
pub const UNANSWERED_MAX: usize = 64;

#[derive(Debug)]
pub enum Effect {
    /// Open a link, then call `linked` or `unlinked`.
    Dial(NodeName),
    /// Close this link. The machine has already forgotten it.
    Cut(NodeName),
    Send(NodeName, ToNode),
    /// The session has a seat in this room, and will get every beat after it.
    Welcome {
        session: SessionId,
        room: RoomName,
        state: Arc<Snapshot>,
    },
    Roster(SessionId, Roster),
    Deliver(Arc<Beat>, Arc<[SessionId]>),
    /// The room accepted a step.
    Stepped {
        session: SessionId,
        to: Tile,
        at: ServerMs,
    },
    /// These sessions' room is now small enough for echoes.
    Thinned(Arc<[SessionId]>),
    /// Close the session's socket.
    Dismiss(SessionId, Goodbye),
    /// The last effect about this session.
    Gone(SessionId),
    /// A room is running again after a handover (`whole`) or a loss.
    Moved {
        room: RoomName,
        whole: bool,
        took_ms: i64,
    },
}

pub struct Gateway {
    id: GatewayId,
    unanswered_max: usize,
    nodes: Nodes,
    rooms: BTreeMap<RoomName, Attachment>,
    members: BTreeMap<SessionId, Member>,
    logins: BTreeSet<(CollectorId, SessionId)>,
    /// Members for whom there is no node yet.
    unplaced: BTreeSet<SessionId>,
    /// The latest login made or heard of. A new one comes after it, whatever the machines' clocks say.
    last_login: i64,
    last_ticket: Ticket,
    dice: fastrand::Rng,
    effects: Vec<Effect>,
}

impl Gateway {
    pub fn new(id: GatewayId, unanswered_max: usize) -> Self {
        Self {
            id,
            unanswered_max,
            nodes: Nodes::default(),
            rooms: BTreeMap::new(),
            members: BTreeMap::new(),
            logins: BTreeSet::new(),
            unplaced: BTreeSet::new(),
            last_login: 0,
            last_ticket: Ticket::default(),
            dice: fastrand::Rng::with_seed(id.0),
            effects: Vec::new(),
        }
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// The nodes that are registered now. One that is missing is kept for as long as its link lives.
    pub fn found(&mut self, listed: &[NodeName], now: ServerMs) {
        self.nodes.found(listed);
        self.nodes.dial(now, &mut self.effects);
    }

    pub fn linked(&mut self, node: &NodeName, now: ServerMs) {
        self.nodes.linked(node, now, &mut self.effects);
    }

    pub fn unlinked(&mut self, node: &NodeName, now: ServerMs) {
        self.nodes.unlinked(node, now, &mut self.effects);
        self.recover_rooms_of(node, now);
    }

    pub fn hear(&mut self, node: &NodeName, message: ToGateway, now: ServerMs) {
        if !self.nodes.heard(node) {
            return;
        }
        match message {
            ToGateway::Heartbeat { sent, clock } => {
                if self.nodes.heartbeat(node, sent, clock, now) {
                    self.retry_waiting(now);
                }
            }
            ToGateway::Rooms { draining, changes } => self.nodes.list(node, Some(draining), changes),
            ToGateway::Logins { room, listing, logins } => {
                self.nodes.list(node, None, listing.map(|listing| (room, Some(listing))));
                logins.into_iter().for_each(|(id, session)| self.replace_older(id, session, now));
            }
            ToGateway::Beat { room, beat } => self.beat(node, room, beat, now),
            ToGateway::News { room, ticket, news } => self.news(room, ticket, news, now),
        }
    }

    pub fn tick(&mut self, now: ServerMs) {
        for silent in self.nodes.tick(now, &mut self.effects) {
            self.effects.push(Effect::Cut(silent.clone()));
            self.unlinked(&silent, now);
        }
        self.retry_waiting(now);
    }

    /// The live nodes.
    pub fn nodes(&self) -> impl Iterator<Item = NodeView<'_>> {
        self.nodes.views()
    }

    /// The room that a session is seated in, as of its last beat.
    pub fn room_of(&self, session: SessionId) -> Option<(RoomName, &Snapshot)> {
        let room = self.members.get(&session).filter(|member| member.seated)?.room?;
        Some((room, self.rooms.get(&room)?.mirror.as_ref()?))
    }

    /// The time on the clock of the session's room.
    pub fn clock(&self, session: SessionId, now: ServerMs) -> ServerMs {
        let attachment = self.members.get(&session).and_then(|member| self.rooms.get(&member.room?));
        let Some(attachment) = attachment else { return now };
        let on_node = now + attachment.node.as_ref().map_or(0, |node| self.nodes.offset(node));
        attachment.mirror.as_ref().map_or(on_node, |mirror| on_node.max(mirror.clock))
    }

    /// How many members, mirrors and unanswered inputs it holds.
    pub fn holdings(&self) -> (usize, usize, usize) {
        (self.members.len(), self.rooms.len(), self.members.values().map(|member| member.unanswered.len()).sum())
    }

    fn retry_waiting(&mut self, now: ServerMs) {
        self.retry_rooms(now);
        for session in std::mem::take(&mut self.unplaced) {
            self.place(session, now);
        }
    }
}
