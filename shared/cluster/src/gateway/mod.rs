//! A gateway's side: which nodes there are, which room each collector is in, and a mirror of each such room.

mod attachment;
mod members;
mod merging;
mod mirror;
mod nodes;
mod placement;

pub use members::{Arrival, Member};
pub use nodes::NodeView;

use crate::link::{Ticket, ToGateway, ToNode};
use crate::{NodeName, RoomKey, RoomName};
use attachment::Attachment;
use members::LoginClock;
use nodes::Nodes;
use plaza_protocol::{CollectorId, Goodbye, Seat, ServerMs};
use plaza_town::Spot;
use plaza_world::clock::Steady;
use plaza_world::{Beat, GatewayId, Occupant, SessionId, Snapshot, Stance};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// How many of one collector's inputs may await the room. It bounds the link's queue and the room's mailbox too.
pub const UNANSWERED_MAX: usize = 64;

/// One WebSocket. A number is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketId(pub u64);

/// Where a session's beats go, and what kind of audience it is. It is fixed for the session's life.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    pub socket: SocketId,
    pub chat: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub session: SessionId,
    pub seat: Seat,
    pub outlet: Outlet,
}

/// Where a session sits, as of its room's last beat.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub name: RoomName,
    pub room: &'a Snapshot,
    pub seat: Seat,
    pub occupant: &'a Occupant,
}

/// Take them all after each call, since some mean the room as its mirror then stands.
#[derive(Debug)]
pub enum GatewayEffect<P> {
    /// Open a link, then call `linked` or `unlinked`.
    Dial(NodeName),
    /// Close this link. The router has already forgotten it.
    Cut(NodeName),
    Send(NodeName, ToNode),
    /// The session has a seat, and will get every beat after this one.
    Welcome(SessionId),
    /// The session may have missed something. With `retimed`, the clock that it knew no longer holds.
    Roster {
        session: SessionId,
        retimed: bool,
    },
    Deliver(Arc<Beat>, Arc<[Listener]>),
    /// The room accepted a step.
    Stepped {
        session: SessionId,
        to: Spot,
        at: ServerMs,
    },
    /// These sessions' room is now small enough for echoes.
    Thinned(Arc<[Listener]>),
    Dismiss(SocketId, Goodbye),
    /// The router has forgotten a session, and gives back its player.
    Gone(P),
    /// A room is running again after a handover (`whole`) or a loss.
    Moved {
        whole: bool,
        took_ms: i64,
    },
    Located(CollectorId, RoomName),
}

type Effects<P> = VecDeque<GatewayEffect<P>>;

pub struct GatewayRouter<P> {
    id: GatewayId,
    unanswered_max: usize,
    nodes: Nodes,
    rooms: BTreeMap<RoomKey, Attachment>,
    /// Boxed, since up to half of a table's slots are empty and a member is large.
    members: FxHashMap<SessionId, Box<Member<P>>>,
    logins: BTreeSet<(CollectorId, SessionId)>,
    /// Members for whom there is no node yet.
    unplaced: BTreeSet<SessionId>,
    login_clock: LoginClock,
    last_ticket: Ticket,
    dice: fastrand::Rng,
    effects: Effects<P>,
    /// Empty between beats. It is kept so that a beat allocates nothing.
    answers: Vec<(SessionId, Stance)>,
}

/// How much a router holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holdings {
    pub members: usize,
    pub mirrors: usize,
    pub unanswered: usize,
}

impl<P> GatewayRouter<P> {
    pub fn new(id: GatewayId, unanswered_max: usize) -> Self {
        Self {
            id,
            unanswered_max,
            nodes: Nodes::default(),
            rooms: BTreeMap::new(),
            members: FxHashMap::default(),
            logins: BTreeSet::new(),
            unplaced: BTreeSet::new(),
            login_clock: LoginClock::default(),
            last_ticket: Ticket::default(),
            dice: fastrand::Rng::with_seed(id.0),
            effects: VecDeque::new(),
            answers: Vec::new(),
        }
    }

    pub fn next_effect(&mut self) -> Option<GatewayEffect<P>> {
        self.effects.pop_front()
    }

    /// The nodes that are registered now. One that is missing is kept for as long as its link lives.
    pub fn found(&mut self, listed: &[NodeName], now: Steady) {
        self.nodes.found(listed);
        self.nodes.dial(now, &mut self.effects);
    }

    pub fn linked(&mut self, node: &NodeName, now: Steady) {
        self.nodes.linked(node, now, &mut self.effects);
    }

    pub fn unlinked(&mut self, node: &NodeName, now: Steady) {
        self.nodes.unlinked(node, now, &mut self.effects);
        self.recover_rooms_of(node, now);
    }

    pub fn hear(&mut self, node: &NodeName, message: ToGateway, now: Steady) {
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
            ToGateway::Located(id, room) => self.effects.push_back(GatewayEffect::Located(id, room)),
        }
    }

    pub fn tick(&mut self, now: Steady) {
        for silent in self.nodes.tick(now, &mut self.effects) {
            self.effects.push_back(GatewayEffect::Cut(silent.clone()));
            self.unlinked(&silent, now);
        }
        self.retry_waiting(now);
        self.propose_merges();
    }

    /// Goes out with the next heartbeats.
    pub fn ask_for_beat(&mut self, beat_ms: i64) {
        self.nodes.beat_ms = beat_ms;
    }

    /// Those whose sockets have gone count until their rooms have heard so.
    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// The live nodes.
    pub fn nodes(&self) -> impl Iterator<Item = NodeView<'_>> {
        self.nodes.views()
    }

    /// Asks every node where a collector is. `Located` follows only if they have a seat.
    pub fn locate(&mut self, id: CollectorId) {
        self.nodes.tell_all(&ToNode::Locate(id), &mut self.effects);
    }

    /// Nothing once the socket has gone.
    pub fn member(&self, session: SessionId) -> Option<&Member<P>> {
        self.members.get(&session).map(Box::as_ref).filter(|member| !member.leaving)
    }

    pub fn member_mut(&mut self, session: SessionId) -> Option<&mut Member<P>> {
        self.members.get_mut(&session).map(Box::as_mut)
    }

    /// Those who have a socket.
    pub fn members_mut(&mut self) -> impl Iterator<Item = (SessionId, &mut Member<P>)> {
        self.members
            .iter_mut()
            .filter(|(_, member)| !member.leaving)
            .map(|(session, member)| (*session, member.as_mut()))
    }

    pub fn sessions_of(&self, id: &CollectorId) -> Vec<SessionId> {
        let bound = |login, gateway| (id.clone(), SessionId { login, gateway: GatewayId(gateway) });
        self.logins.range(bound(i64::MIN, 0)..=bound(i64::MAX, u64::MAX)).map(|(_, session)| *session).collect()
    }

    pub fn place_of(&self, session: SessionId) -> Option<Place<'_>> {
        let member = self.member(session)?;
        let (key, seat) = member.room.zip(member.seat)?;
        let room = self.rooms.get(&key)?.mirror.as_ref()?;
        Some(Place { name: key.name(room.secret()), room, seat, occupant: room.seats.get(&seat)? })
    }

    /// The time on the clock of the session's room, if it has one.
    pub fn clock(&self, session: SessionId, now: Steady) -> Option<ServerMs> {
        let attachment = self.rooms.get(&self.members.get(&session)?.room?)?;
        attachment.mirror.as_ref().map(|_| attachment.clock.at(now))
    }

    pub fn holdings(&self) -> Holdings {
        let unanswered = self.members.values().map(|member| member.unanswered.len()).sum();
        Holdings { members: self.members.len(), mirrors: self.rooms.len(), unanswered }
    }

    fn retry_waiting(&mut self, now: Steady) {
        self.retry_rooms(now);
        for session in std::mem::take(&mut self.unplaced) {
            self.place(session, now);
        }
    }
}
