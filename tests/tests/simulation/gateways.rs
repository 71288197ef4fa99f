//! Drives `Gateway`, with collectors at the ends of its sockets.

use crate::collectors::Deed;
use crate::network::Way;
use crate::nodes::AtNode;
use crate::sim::{Event, Life, Sabotage, Sim};
use plaza_cluster::gateway::{Arrival, Effect, Gateway, UNANSWERED_MAX};
use plaza_cluster::link::{Opening, ToGateway, ToNode};
use plaza_cluster::{NodeName, TICK_MS};
use plaza_world::{GatewayId, Intent, SessionId};
use std::collections::BTreeMap;

const DIAL_TIMEOUT_MS: i64 = 3_000;

/// One of a collector's sockets: who, and how many they had opened by then.
pub type Socket = (usize, u32);

pub enum AtGateway {
    Tick,
    Dialed(NodeName, Option<usize>),
    Heard(usize, ToGateway),
    Closed(usize),
    Hello(Socket, Arrival),
    Input(Socket, Intent),
    HungUp(Socket, bool),
}

pub struct GatewayProcess {
    pub id: GatewayId,
    pub life: Life,
    pub machine: Gateway,
    /// When it last had no node that could open a room.
    pub nodeless_at: Option<i64>,
    links: BTreeMap<NodeName, usize>,
    pub sockets: BTreeMap<SessionId, Socket>,
    sessions: BTreeMap<Socket, SessionId>,
}

impl Sim {
    pub fn start_gateway(&mut self) {
        let id = GatewayId(self.dice.u64(..1000) * 100 + self.gateways.len() as u64);
        let machine = Gateway::new(id, if self.is(Sabotage::NoInputLimit) { usize::MAX } else { UNANSWERED_MAX });
        let (life, phase) = (self.new_life(), self.dice.i64(0..TICK_MS));
        self.after(phase, Event::Gateway(self.gateways.len(), AtGateway::Tick));
        let (links, sockets, sessions) = Default::default();
        self.gateways.push(GatewayProcess { id, life, machine, nodeless_at: None, links, sockets, sessions });
    }

    pub fn kill_gateway(&mut self, gateway: usize) {
        self.gateways[gateway].life.dead = true;
        for link in 0..self.network.links.len() {
            if self.network.links[link].gateway == gateway {
                self.send_to_node(link, AtNode::Closed(link));
            }
        }
        self.sockets_fail(gateway, 0);
    }

    /// Each collector on the gateway gives up on its socket after this long.
    pub fn sockets_fail(&mut self, gateway: usize, after: i64) {
        for who in 0..self.collectors.len() {
            if self.collectors[who].gateway == Some(gateway) {
                self.after(after, Event::Collector(who, Deed::Drop(self.collectors[who].sockets)));
            }
        }
    }

    pub fn at_gateway(&mut self, gateway: usize, event: AtGateway) {
        let now = self.clock(&self.gateways[gateway].life);
        let process = &mut self.gateways[gateway];
        let name_of = |link: usize| &self.nodes[self.network.links[link].node].name;
        match event {
            AtGateway::Tick => {
                process.machine.tick(now);
                self.read_redis(gateway);
                self.after(TICK_MS, Event::Gateway(gateway, AtGateway::Tick));
            }
            AtGateway::Dialed(name, Some(link)) => {
                process.links.insert(name.clone(), link);
                process.machine.linked(&name, now);
            }
            AtGateway::Dialed(name, None) => process.machine.unlinked(&name, now),
            AtGateway::Heard(link, _) | AtGateway::Closed(link) if process.links.get(name_of(link)) != Some(&link) => {}
            AtGateway::Heard(link, message) => process.machine.hear(name_of(link), message, now),
            AtGateway::Closed(link) => {
                process.links.remove(name_of(link));
                process.machine.unlinked(name_of(link), now);
            }
            AtGateway::Hello(socket, arrival) => {
                let session = process.machine.arrive(arrival, now);
                process.sockets.insert(session, socket);
                process.sessions.insert(socket, session);
                self.trace(|| format!("g{gateway} hello from {socket:?} is {session:?}"));
            }
            AtGateway::Input(socket, intent) => {
                _ = process.sessions.get(&socket).map(|session| process.machine.input(*session, intent, now));
                self.check_queues(gateway, socket.0);
            }
            AtGateway::HungUp(socket, hold) => {
                process
                    .sessions
                    .get(&socket)
                    .into_iter()
                    .for_each(|session| process.machine.leave(*session, hold, now));
            }
        }
        if self.gateways[gateway].machine.nodes().all(|node| node.draining) {
            self.gateways[gateway].nodeless_at = Some(self.now);
        }
        self.gateway_acts(gateway);
    }

    fn read_redis(&mut self, gateway: usize) {
        let now = self.clock(&self.gateways[gateway].life);
        let listed = self.network.redis.iter().filter(|(_, until)| self.now < **until);
        let listed: Vec<_> = listed.map(|(name, _)| name.clone()).collect();
        if self.redis_is_up() {
            self.gateways[gateway].machine.found(&listed, now);
        }
        if self.is(Sabotage::RedisIsTheTruth) && !self.redis_is_up() {
            for link in self.gateways[gateway].links.clone().into_values() {
                self.after(0, Event::Gateway(gateway, AtGateway::Closed(link)));
            }
            self.gateways[gateway].machine.found(&[], now);
        }
    }

    fn gateway_acts(&mut self, gateway: usize) {
        for effect in self.gateways[gateway].machine.take_effects() {
            let socket = |session: &SessionId| self.gateways[gateway].sockets[session];
            match effect {
                Effect::Dial(name) => self.dial(gateway, name),
                Effect::Cut(name) => {
                    self.trace(|| format!("g{gateway} cuts {name}"));
                    let link = self.gateways[gateway].links.remove(&name).expect("a link is cut once");
                    self.send_to_node(link, AtNode::Closed(link));
                }
                Effect::Send(name, message) => self.send(gateway, &name, message),
                Effect::Welcome { session, room, state } => self.welcomed(socket(&session), session, room, &state),
                Effect::Roster(..) if self.is(Sabotage::NoRosters) => {}
                Effect::Roster(session, roster) => self.rostered(socket(&session), &roster),
                Effect::Deliver(beat, sessions) => {
                    let audience: Vec<_> = sessions.iter().map(|session| (*session, socket(session))).collect();
                    self.delivered(&beat, &audience);
                }
                Effect::Dismiss(session, reason) => self.dismissed(gateway, socket(&session), reason),
                Effect::Gone(session) => {
                    let process = &mut self.gateways[gateway];
                    let socket = process.sockets.remove(&session).expect("a session is gone once");
                    process.sessions.remove(&socket);
                }
                Effect::Moved { whole, .. } => self.count(if whole { "handovers" } else { "recoveries" }),
                Effect::Stepped { .. } => self.count("steps"),
                Effect::Thinned(_) => {}
            }
        }
    }

    fn send(&mut self, gateway: usize, name: &NodeName, mut message: ToNode) {
        let id = self.gateways[gateway].id;
        match &mut message {
            ToNode::Join { session, newcomer, .. } if self.is(Sabotage::IdsDifferByLogin) => {
                newcomer.id = session.login.to_string().as_str().into();
            }
            ToNode::Input { input, .. } if input.waited_ms > 0 && self.is(Sabotage::NoReplay) => return,
            ToNode::Attach { opening: Opening::Mirror { snapshot, whole: false, .. }, .. }
                if self.is(Sabotage::MirrorsForgetStrangers) =>
            {
                snapshot.seats.retain(|_, occupant| occupant.session.gateway == id);
            }
            _ => {}
        }
        // As in the real gateway, what is sent down a link that was just cut goes nowhere.
        if let Some(&link) = self.gateways[gateway].links.get(name) {
            self.send_to_node(link, AtNode::Heard(link, message));
        }
    }

    fn dial(&mut self, gateway: usize, name: NodeName) {
        let Some(node) = self.nodes.iter().position(|node| node.name == name && !node.life.dead) else {
            return self.after(1, Event::Gateway(gateway, AtGateway::Dialed(name, None)));
        };
        let parted = [Way::ToNode, Way::ToGateway].map(|way| self.network.parted_until(gateway, node, way));
        if parted.into_iter().fold(self.nodes[node].life.frozen_until, i64::max) > self.now {
            return self.after(DIAL_TIMEOUT_MS, Event::Gateway(gateway, AtGateway::Dialed(name, None)));
        }
        let link = self.network.open(gateway, node);
        self.send_to_gateway(link, AtGateway::Dialed(name, Some(link)));
        self.send_to_node(link, AtNode::Linked(link));
    }
}
