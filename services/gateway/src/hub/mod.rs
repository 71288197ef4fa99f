//! Carries out what the gateway's machine decides, on sockets and links.

mod fan_out;
mod guests;

pub(crate) use guests::Guest;

use crate::Gateway;
use crate::socket::Socket;
use plaza_cluster::NodeName;
use plaza_cluster::gateway::{self as machine, Effect, UNANSWERED_MAX};
use plaza_cluster::link::ToGateway;
use plaza_link::{LinkError, Sender};
use plaza_protocol::{Goodbye, ServerMs, ToClient};
use plaza_world::{GatewayId, SessionId};
use rustc_hash::FxHashMap;
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};

/// Sockets past the limit are kept only to be told so. Past this many more, they are dropped unanswered.
const TURNING_AWAY_MAX: usize = 512;

pub(crate) struct Hub {
    gateway: Weak<Gateway>,
    pub id: GatewayId,
    pub machine: machine::Gateway,
    pub draining: bool,
    /// Each with a number, since a node's new link may open before its old one is seen to close.
    links: FxHashMap<NodeName, (u64, Sender)>,
    /// Why each node last refused a link, so that it is logged once.
    pub link_faults: HashMap<NodeName, String>,
    sockets: FxHashMap<u64, Rc<Socket>>,
    last_number: u64,
    guests: FxHashMap<SessionId, Guest>,
    /// They wait here, so that a panic in one loses no other.
    effects: VecDeque<Effect>,
    /// While it is, beats are queued on the `unflushed` sockets and written together.
    behind: bool,
    unflushed: Vec<Rc<Socket>>,
}

impl Hub {
    pub fn new(gateway: Weak<Gateway>) -> Self {
        let id = GatewayId(u64::from_le_bytes(plaza_process::random()));
        Self {
            gateway,
            id,
            machine: machine::Gateway::new(id, UNANSWERED_MAX),
            draining: false,
            links: FxHashMap::default(),
            link_faults: HashMap::new(),
            sockets: FxHashMap::default(),
            last_number: 0,
            guests: FxHashMap::default(),
            effects: VecDeque::new(),
            behind: false,
            unflushed: Vec::new(),
        }
    }

    /// Tells the machine something, and does what follows from it.
    pub fn drive<T>(&mut self, tell: impl FnOnce(&mut machine::Gateway, ServerMs) -> T) -> T {
        let gateway = self.gateway();
        let answer = tell(&mut self.machine, gateway.config.clock.now());
        self.act(&gateway);
        answer
    }

    /// Gives the socket's number, unless there isn't even room to turn it away.
    pub fn connect(&mut self, socket: Rc<Socket>) -> Option<u64> {
        let limit = self.gateway().config.sockets_max;
        if self.draining {
            socket.bye(Goodbye::Restarting);
        } else if self.sockets.len() >= limit {
            socket.bye(Goodbye::Full);
        }
        (self.sockets.len() < limit + TURNING_AWAY_MAX).then(|| {
            self.last_number += 1;
            self.sockets.insert(self.last_number, socket);
            self.last_number
        })
    }

    pub fn disconnect(&mut self, number: u64) {
        self.sockets.remove(&number);
    }

    pub fn linked(&mut self, node: &NodeName, sender: Sender) -> u64 {
        self.last_number += 1;
        self.links.insert(node.clone(), (self.last_number, sender));
        self.drive(|machine, now| machine.linked(node, now));
        self.last_number
    }

    pub fn unlinked(&mut self, node: &NodeName, number: u64) {
        if self.is_current(node, number) {
            self.links.remove(node);
            self.drive(|machine, now| machine.unlinked(node, now));
        }
    }

    /// A gateway that has fallen behind gets several beats of a room here, and writes them to each socket at once.
    pub fn hear(&mut self, node: &NodeName, number: u64, messages: Vec<ToGateway>) {
        if !self.is_current(node, number) {
            return;
        }
        let gateway = self.gateway();
        let now = gateway.config.clock.now();
        self.behind = fan_out::is_behind(&messages);
        for message in messages {
            let room = match message {
                ToGateway::Beat { room, .. } | ToGateway::News { room, .. } => Some(room),
                _ => None,
            };
            let heard = gateway.config.metrics.catch_panic("room", || {
                self.machine.hear(node, message, now);
                self.act(&gateway);
            });
            if let (None, Some(room)) = (heard, room) {
                gateway.config.metrics.catch_panic("room", || self.drive(|machine, _| machine.abandon(room)));
            }
        }
        self.flush(&gateway);
    }

    /// Gives the number of sockets.
    pub fn begin_drain(&mut self) -> usize {
        self.draining = true;
        let gateway = self.gateway();
        self.guests.values_mut().for_each(|guest| guest.end_visit(&gateway));
        self.sockets.len()
    }

    /// Sends a few collectors away, and gives the number of sockets still open.
    pub fn dismiss(&mut self, few: usize) -> usize {
        let staying = self.sockets.values().filter(|socket| !socket.is_ended());
        staying.take(few).for_each(|socket| socket.bye(Goodbye::Restarting));
        self.sockets.len()
    }

    /// The work of once a second.
    pub fn sweep(&mut self) {
        let gateway = self.gateway();
        let (metrics, now) = (&gateway.metrics, gateway.config.clock.now());
        self.sockets.values().for_each(|socket| socket.inspect(now));
        self.sweep_guests(&gateway, now);
        gateway.habits.borrow_mut().sweep(now);

        let offsets = || self.machine.nodes().map(|node| node.clock_offset_ms);
        metrics.skew.set((offsets().max().unwrap_or(0) - offsets().min().unwrap_or(0)) as f64 / 1000.0);
        metrics.nodes.set(offsets().count() as f64);
        metrics.sockets.set(self.sockets.len() as f64);
        metrics.backlog.set(self.sockets.values().map(|socket| socket.backlog()).sum::<usize>() as f64);
        metrics.unanswered.set(self.machine.holdings().2 as f64);
    }

    fn gateway(&self) -> Rc<Gateway> {
        self.gateway.upgrade().expect("the gateway owns its hub")
    }

    fn is_current(&self, node: &NodeName, number: u64) -> bool {
        self.links.get(node).is_some_and(|link| link.0 == number)
    }

    fn act(&mut self, gateway: &Rc<Gateway>) {
        self.effects.extend(self.machine.take_effects());
        while let Some(effect) = self.effects.pop_front() {
            match effect {
                Effect::Dial(node) => _ = actix::spawn(gateway.clone().keep_link(node)),
                Effect::Cut(node) => {
                    tracing::warn!(%node, "the node fell silent; its rooms are being recovered");
                    gateway.config.metrics.count_link_failure(LinkError::Silent.reason(true));
                    self.links.remove(&node);
                }
                Effect::Send(node, message) => self.links.get(&node).iter().for_each(|link| link.1.send(&message)),
                Effect::Deliver(beat, sessions) => self.deliver(gateway, &beat, &sessions),
                Effect::Welcome { session, room, state } => self.welcome(gateway, session, room, &state),
                Effect::Roster(session, roster) => {
                    self.with_guest(session, |guest| {
                        guest.socket.send(&ToClient::Roster(roster));
                        // It may be another room, and an emptier one.
                        guest.offer_echoes();
                    })
                }
                Effect::Stepped { session, to, at } => {
                    gateway.metrics.moves.inc();
                    self.with_guest(session, |guest| guest.stepped(gateway, to, at));
                }
                Effect::Thinned(sessions) => {
                    sessions.iter().for_each(|session| self.with_guest(*session, |guest| guest.offer_echoes()))
                }
                Effect::Dismiss(session, reason) => self.with_guest(session, |guest| guest.socket.bye(reason)),
                Effect::Gone(session) => {
                    self.guests.remove(&session).into_iter().for_each(|guest| guest.depart(gateway))
                }
                Effect::Moved { room, whole, took_ms } => {
                    let kind = if whole { "handover" } else { "recovery" };
                    tracing::debug!(%room, kind, took_ms, "the room changed nodes");
                    gateway.metrics.room_moves.with_label_values(&[kind]).observe(took_ms as f64 / 1000.0);
                }
            }
        }
    }

    fn with_guest(&mut self, session: SessionId, work: impl FnOnce(&mut Guest)) {
        if let Some(guest) = self.guests.get_mut(&session) {
            work(guest);
        }
    }
}
