//! Drives `NodeRouter` and its `RoomHost`s. Orders and reports take time between them, as they do between threads.

use crate::gateways::AtGateway;
use crate::sim::{Event, Life, Sabotage, Sim};
use plaza_cluster::link::{News, Opening, ToGateway, ToNode};
use plaza_cluster::node::{HostKey, HostReport, NodeEffect, NodeRouter, Order, RoomHost};
use plaza_cluster::{NodeName, RoomKey, TICK_MS};
use plaza_world::clock::{Now, Steady};
use plaza_world::townsfolk::{Plans, horizon};
use plaza_world::{GatewayId, Input, Intent};
use std::collections::BTreeMap;
use std::sync::Arc;

const DRAIN_MS: i64 = 20_000;

pub enum AtNode {
    Tick,
    Second,
    Linked(usize),
    Heard(usize, ToNode),
    Closed(usize),
    Order(HostKey, Order),
    Wake(HostKey, Steady),
    Report(HostKey, HostReport),
    Panicked(HostKey),
    Deadline,
}

pub struct NodeProcess {
    pub name: NodeName,
    pub life: Life,
    pub machine: NodeRouter,
    pub hosts: BTreeMap<HostKey, (RoomKey, RoomHost)>,
    links: BTreeMap<GatewayId, usize>,
    /// When the last message between the router and a host arrives.
    busy_until: i64,
}

impl Sim {
    /// With a `name`, it starts again at the address of one that died.
    pub fn start_node(&mut self, name: Option<NodeName>) {
        let node = self.nodes.len();
        let name = name.unwrap_or_else(|| format!("10.0.{}.{node}:7070", self.dice.u8(..)).as_str().into());
        self.trace(|| format!("n{node} starts as {name}"));
        let (life, machine) =
            (self.new_life(), NodeRouter::new(name.clone(), 100, [(); 32].map(|()| self.dice.u8(..))));
        self.nodes.push(NodeProcess {
            name,
            life,
            machine,
            hosts: BTreeMap::new(),
            links: BTreeMap::new(),
            busy_until: 0,
        });
        let phase = self.dice.i64(0..TICK_MS);
        self.after(phase, Event::Node(node, AtNode::Tick));
        self.after(0, Event::Node(node, AtNode::Second));
    }

    pub fn drain_node(&mut self, node: usize) {
        let now = self.clock(&self.nodes[node].life);
        self.nodes[node].life.stopping = true;
        self.nodes[node].machine.drain(now.steady);
        self.after(DRAIN_MS, Event::Node(node, AtNode::Deadline));
        self.node_acts(node);
    }

    pub fn kill_node(&mut self, node: usize) {
        self.trace(|| format!("n{node} ends"));
        self.nodes[node].life.dead = true;
        self.nodes[node].hosts.clear();
        for link in 0..self.network.links.len() {
            if self.network.links[link].node == node {
                self.send_to_gateway(link, AtGateway::Closed(link));
            }
        }
    }

    pub fn at_node(&mut self, node: usize, event: AtNode) {
        let now = self.clock(&self.nodes[node].life);
        let process = &mut self.nodes[node];
        let gateway_of = |link: usize| self.gateways[self.network.links[link].gateway].id;
        match event {
            AtNode::Tick if process.machine.is_drained(now.steady) => return self.kill_node(node),
            AtNode::Deadline => return self.kill_node(node),
            AtNode::Tick => {
                process.machine.tick(now.steady);
                self.after(TICK_MS, Event::Node(node, AtNode::Tick));
            }
            AtNode::Second => self.second(node, now),
            AtNode::Linked(link) => {
                let replaced = process.links.insert(gateway_of(link), link);
                process.machine.linked(gateway_of(link));
                replaced.into_iter().for_each(|old| self.send_to_gateway(old, AtGateway::Closed(old)));
            }
            AtNode::Heard(link, _) | AtNode::Closed(link) if process.links.get(&gateway_of(link)) != Some(&link) => {}
            AtNode::Heard(link, message) => process.machine.hear(gateway_of(link), message, now),
            AtNode::Closed(link) => {
                process.links.remove(&gateway_of(link));
                process.machine.unlinked(gateway_of(link));
            }
            // Collectors turn on the spot only to make their room panic.
            AtNode::Order(key, Order::Input(Input { intent: Intent::Face(_), session, number, .. })) => {
                if process.hosts.remove(&key).is_some() {
                    self.check_poison_is_new(session, number);
                    self.between_threads(node, AtNode::Panicked(key));
                }
            }
            AtNode::Order(key, order) => {
                if let (Order::Attach { opening: Opening::Fresh { .. }, .. }, Some((room, host))) =
                    (&order, process.hosts.get(&key))
                    && host.state().seats.is_empty()
                {
                    let room = *room;
                    self.note_opening(room, node);
                }
                self.host_works(node, key, false, |host| host.order(order, now));
            }
            AtNode::Wake(key, due) if process.hosts.get(&key).is_none_or(|(_, host)| host.wake_at() != due) => {}
            AtNode::Wake(key, _) => self.host_works(node, key, true, |host| host.wake(now)),
            AtNode::Report(key, report) => process.machine.report(key, report),
            AtNode::Panicked(_) if self.is(Sabotage::PanicsLookLikeCrashes) => return self.kill_node(node),
            AtNode::Panicked(key) => self.nodes[node].machine.lost(key),
        }
        self.node_acts(node);
    }

    /// What the townsperson actors and the registration do.
    fn second(&mut self, node: usize, now: Now) {
        if self.redis_is_up() {
            self.network.redis.insert(self.nodes[node].name.clone(), self.now + 6_000);
        }
        let rooms: Vec<_> = self.nodes[node].hosts.iter().map(|(key, (room, _))| (*key, room.zone)).collect();
        for (key, zone) in rooms {
            for person in 0..self.setting.town.townspeople().len() {
                let plans =
                    Arc::new(Plans::of(&self.setting, zone, person, horizon(now.wall) - 1000, horizon(now.wall)));
                self.host_works(node, key, false, |host| host.order(Order::Announce(plans), now));
            }
        }
        self.after(1000 - now.wall.0 % 1000, Event::Node(node, AtNode::Second));
    }

    fn host_works(&mut self, node: usize, key: HostKey, woken: bool, work: impl FnOnce(&mut RoomHost)) {
        let now = self.clock(&self.nodes[node].life);
        let Some((_, host)) = self.nodes[node].hosts.get_mut(&key) else { return };
        let was_due = host.wake_at();
        work(host);
        let (due, reports) = (host.wake_at(), host.take_reports());
        if woken || due != was_due {
            self.after((due - now.steady).max(0), Event::Node(node, AtNode::Wake(key, due)));
        }
        if reports.iter().any(|report| matches!(report, HostReport::Status(_))) {
            self.check_seats(node, key);
        }
        reports.into_iter().for_each(|report| self.between_threads(node, AtNode::Report(key, report)));
    }

    fn between_threads(&mut self, node: usize, event: AtNode) {
        let time = self.nodes[node].busy_until.max(self.now + self.dice.i64(0..=3));
        self.nodes[node].busy_until = time;
        self.at(time, Event::Node(node, event));
    }

    fn node_acts(&mut self, node: usize) {
        let mut effects = Vec::new();
        self.nodes[node].machine.take_effects(&mut effects);
        for effect in effects {
            if !matches!(
                effect,
                NodeEffect::Send(_, ToGateway::Beat { .. } | ToGateway::Heartbeat { .. })
                    | NodeEffect::Order(_, Order::Input(_))
            ) {
                self.trace(|| format!("n{node} {effect:?}"));
            }
            let now = self.clock(&self.nodes[node].life);
            let process = &mut self.nodes[node];
            match effect {
                NodeEffect::Send(gateway, message) => {
                    let link = process.links[&gateway];
                    // Only gateways carry a room, and none does for collectors who are all behind doors.
                    if let ToGateway::News { room, news: News::HandedTo(_), .. } = &message
                        && process.hosts.values().any(|(key, host)| key == room && host.state().present() == 0)
                    {
                        self.ledger.room_losses.push((*room, self.now));
                    }
                    self.send_to_gateway(link, AtGateway::Heard(link, message));
                }
                NodeEffect::Cut(gateway) => {
                    let link = process.links.remove(&gateway).expect("a link is cut once");
                    self.send_to_gateway(link, AtGateway::Closed(link));
                }
                NodeEffect::Open { key, room, secret } => {
                    let host = RoomHost::new(self.setting.clone(), room, key.0, secret, now);
                    let due = host.wake_at();
                    process.hosts.insert(key, (room, host));
                    self.after(due - now.steady, Event::Node(node, AtNode::Wake(key, due)));
                }
                NodeEffect::Order(key, order) => {
                    if let (Order::MergeInto(other), Some((room, _))) = (&order, self.nodes[node].hosts.get(&key)) {
                        self.note_merge(*room, other.key(room.pool));
                    }
                    self.between_threads(node, AtNode::Order(key, order));
                }
                NodeEffect::Close(key) => {
                    // A draining node doesn't wait for a room whose collectors are all behind doors.
                    if let Some((room, host)) = process.hosts.remove(&key)
                        && process.life.stopping
                        && host.state().present() == 0
                    {
                        self.ledger.room_losses.push((room, self.now));
                    }
                }
            }
        }
    }
}
