//! Drives `Sessions`, with collectors at the ends of its sockets.

use crate::checkers::Promise;
use crate::collectors::Deed;
use crate::network::Way;
use crate::nodes::AtNode;
use crate::sim::{Event, KEY, Life, Sabotage, Sim};
use plaza_cluster::gateway::UNANSWERED_MAX;
use plaza_cluster::link::{Opening, ToGateway, ToNode};
use plaza_cluster::{NodeName, TICK_MS};
use plaza_identity::{Authenticator, Policy};
use plaza_protocol::{FromClient, ToClient, encode};
use plaza_session::{Config, Frame, Observation, Output, Outputs, Sessions, SocketId, payloads};
use plaza_world::GatewayId;
use plaza_world::echoes::EchoKeys;
use plaza_world::moderation::SanctionKind;
use std::collections::{BTreeMap, BTreeSet};

const DIAL_TIMEOUT_MS: i64 = 3_000;

/// One of a collector's sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Socket {
    pub who: usize,
    /// How many they had opened by then.
    pub number: u32,
}

impl Socket {
    fn id(self) -> SocketId {
        SocketId((self.who as u64) << 32 | u64::from(self.number))
    }

    fn of(SocketId(id): SocketId) -> Self {
        Self { who: (id >> 32) as usize, number: id as u32 }
    }
}

pub enum AtGateway {
    Tick,
    Dialed(NodeName, Option<usize>),
    Heard(usize, ToGateway),
    Closed(usize),
    Message(Socket, FromClient),
    Flood(Socket, Vec<FromClient>),
    /// A line, an emote or a card, chosen as it arrives.
    Chat(Socket),
    /// With a close code, or with no word.
    HungUp(Socket, Option<u16>),
    /// The operator's list has changed for this collector.
    Sanction(usize),
}

pub struct GatewayProcess {
    pub id: GatewayId,
    pub life: Life,
    pub machine: Sessions,
    /// When it last had no node that could open a room.
    pub nodeless_at: Option<i64>,
    links: BTreeMap<NodeName, usize>,
    /// Those that it has welcomed, and not closed.
    pub playing: BTreeSet<Socket>,
    /// What it has been told, by collector.
    pub sanctions: BTreeMap<usize, SanctionKind>,
}

impl Sim {
    pub fn start_gateway(&mut self) {
        let (gateway, id) = (self.gateways.len(), GatewayId(self.dice.u64(..1000) * 100 + self.gateways.len() as u64));
        let config = Config {
            id,
            setting: self.setting.clone(),
            zones: "UTC,Asia/Tokyo,Europe/Paris,America/Lima".parse().unwrap(),
            named_reports: self.setting.seed % 8 < 4,
            sockets_max: 1_000,
            unanswered_max: if self.is(Sabotage::NoInputLimit) { usize::MAX } else { UNANSWERED_MAX },
            preview_ms: 0,
        };
        let policy = Policy { shared_keys: Some(KEY.clone().into()), ..Policy::default() };
        let machine = Sessions::new(config, Authenticator::new(&KEY, policy), EchoKeys::new(&KEY));
        let (life, phase) = (self.new_life(), self.dice.i64(0..TICK_MS));
        self.after(phase, Event::Gateway(gateway, AtGateway::Tick));
        let (links, playing, sanctions) = Default::default();
        self.gateways.push(GatewayProcess { id, life, machine, nodeless_at: None, links, playing, sanctions });
        self.operator.sanctioned().into_iter().for_each(|who| self.at_gateway(gateway, AtGateway::Sanction(who)));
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
                process.machine.tick(0.0, now);
                self.read_redis(gateway);
                self.after(TICK_MS, Event::Gateway(gateway, AtGateway::Tick));
            }
            AtGateway::Dialed(name, Some(link)) => {
                process.links.insert(name.clone(), link);
                process.machine.route(now, |router, now| router.linked(&name, now));
            }
            AtGateway::Dialed(name, None) => process.machine.route(now, |router, now| router.unlinked(&name, now)),
            AtGateway::Heard(link, _) | AtGateway::Closed(link) if process.links.get(name_of(link)) != Some(&link) => {}
            AtGateway::Heard(link, message) => {
                process.machine.route(now, |router, now| router.hear(name_of(link), message, now))
            }
            AtGateway::Closed(link) => {
                process.links.remove(name_of(link));
                process.machine.route(now, |router, now| router.unlinked(name_of(link), now));
            }
            AtGateway::Message(socket, message) => self.receive(gateway, socket, &message),
            AtGateway::Flood(socket, moves) => {
                let queued = |sim: &Self| sim.gateways[gateway].machine.router().holdings().unanswered;
                let before = queued(self);
                moves.iter().for_each(|message| self.receive(gateway, socket, message));
                let more = queued(self) - before;
                self.require(more <= UNANSWERED_MAX, Promise::BoundedCost, || format!("{more} inputs were queued"));
            }
            AtGateway::Chat(socket) => {
                let message = self.chat(gateway, socket.who);
                self.receive(gateway, socket, &message);
            }
            AtGateway::HungUp(socket, code) => {
                process.playing.remove(&socket);
                match code {
                    Some(_) => process.machine.frame(socket.id(), Frame::Close(code), now),
                    None => process.machine.lost(socket.id(), now),
                }
            }
            AtGateway::Sanction(who) => self.pass_on_sanction(gateway, who),
        }
        if self.gateways[gateway].machine.router().nodes().all(|node| node.draining) {
            self.gateways[gateway].nodeless_at = Some(self.now);
        }
        self.gateway_acts(gateway);
        self.check_nobody_banned_plays(gateway);
    }

    fn receive(&mut self, gateway: usize, socket: Socket, message: &FromClient) {
        let now = self.clock(&self.gateways[gateway].life);
        if let FromClient::Hello(_) = message {
            self.trace(|| format!("g{gateway} hello from {socket:?}"));
            self.gateways[gateway].machine.open(socket.id(), now);
        }
        self.gateways[gateway].machine.frame(socket.id(), Frame::Binary(&encode(message)), now);
    }

    fn read_redis(&mut self, gateway: usize) {
        let now = self.clock(&self.gateways[gateway].life);
        let listed = self.network.redis.iter().filter(|(_, until)| self.now < **until);
        let listed: Vec<_> = listed.map(|(name, _)| name.clone()).collect();
        if self.redis_is_up() {
            self.gateways[gateway].machine.route(now, |router, now| router.found(&listed, now));
        }
        if self.is(Sabotage::RedisIsTheTruth) && !self.redis_is_up() {
            for link in self.gateways[gateway].links.clone().into_values() {
                self.after(0, Event::Gateway(gateway, AtGateway::Closed(link)));
            }
            self.gateways[gateway].machine.route(now, |router, now| router.found(&[], now));
        }
    }

    fn gateway_acts(&mut self, gateway: usize) {
        let mut outputs = Outputs::default();
        self.gateways[gateway].machine.take_outputs(&mut outputs);
        for output in outputs.list {
            match output {
                Output::Dial(name) => self.dial(gateway, name),
                Output::Cut(name) => {
                    self.trace(|| format!("g{gateway} cuts {name}"));
                    let link = self.gateways[gateway].links.remove(&name).expect("a link is cut once");
                    self.send_to_node(link, AtNode::Closed(link));
                }
                Output::Send(name, message) => self.send(gateway, &name, message),
                Output::Write(socket, frames) => self.write(gateway, &[socket], &outputs.bytes[frames]),
                Output::Beat { frames, sockets } => {
                    self.write(gateway, &outputs.sockets[sockets], &outputs.bytes[frames])
                }
                Output::Close(socket, frames) => {
                    self.gateways[gateway].playing.remove(&Socket::of(socket));
                    self.write(gateway, &[socket], &outputs.bytes[frames]);
                }
                Output::Walk(_, id) => self.check_walk(&id),
                Output::Observed(Observation::RoomMoved { whole, .. }) => {
                    self.count(if whole { "handovers" } else { "recoveries" });
                }
                Output::Observed(Observation::Stepped) => self.count("steps"),
                _ => {}
            }
        }
    }

    fn write(&mut self, gateway: usize, sockets: &[SocketId], frames: &[u8]) {
        for bytes in payloads(frames) {
            let message = plaza_client::read(bytes).expect("what a gateway writes can be read");
            for socket in sockets.iter().copied().map(Socket::of) {
                if let ToClient::Welcome(_) = message {
                    self.gateways[gateway].playing.insert(socket);
                }
                self.hears(gateway, socket, &message);
            }
        }
    }

    fn send(&mut self, gateway: usize, name: &NodeName, mut message: ToNode) {
        let id = self.gateways[gateway].id;
        match &mut message {
            ToNode::Join { session, newcomer, .. } if self.is(Sabotage::IdsDifferByLogin) => {
                let id = &mut newcomer.persona.id;
                *id = format!("{:.18}{:04}", id.0, session.login % 10_000).as_str().into();
            }
            // As a gateway would whose load comes and goes.
            ToNode::Heartbeat { beat_ms, .. } if self.setting.seed.is_multiple_of(3) && gateway == 0 => {
                *beat_ms = [50, 150, 100][(self.now / 7_000 % 3) as usize];
            }
            ToNode::Absorb { .. } if self.is(Sabotage::MergesBringNothing) => return,
            ToNode::Input { input, .. } if input.waited_ms > 0 && self.is(Sabotage::NoReplay) => return,
            ToNode::Attach { opening: Opening::Mirror(mirror), .. } if !mirror.whole => {
                let seats = &mut mirror.snapshot.seats;
                seats.retain(|_, who| who.session.gateway == id || !self.is(Sabotage::MirrorsForgetStrangers));
                if self.is(Sabotage::MirrorsForgetMaps) {
                    seats.values_mut().for_each(|who| who.stance.interior = None);
                }
                if self.is(Sabotage::MirrorsForgetHides) {
                    seats.values_mut().for_each(|who| who.persona.hides = Default::default());
                }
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
