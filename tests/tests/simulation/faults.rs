//! What goes wrong, and when.

use crate::checkers::Promise;
use crate::gateways::AtGateway;
use crate::network::Way;
use crate::sim::{Event, FAULTS_UNTIL, Life, Sim};
use plaza_cluster::{NodeName, RoomKey};
use plaza_protocol::{Facing, FromClient};

/// Over what a gateway queues for one collector, and under what it would close their socket for.
const FLOOD: usize = 100;

/// The promises with deadlines are made for one fault at a time, so runs come in three kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weather {
    /// Only what nobody should notice: drains, new nodes, rolling updates, floods, sanctions, and Redis down or wiped.
    Calm,
    /// One kill, freeze, panic or wrong clock at a time, each with its deadline.
    Showers,
    /// Everything, with partitions, at random and together.
    Storm,
}

impl Weather {
    pub fn of(seed: u64) -> Self {
        [Self::Calm, Self::Showers, Self::Storm, Self::Storm][seed as usize % 4]
    }
}

#[derive(Clone, Debug)]
pub enum Fault {
    Next,
    AddNode(Option<NodeName>),
    DrainNode,
    ReplaceNode,
    KillNode,
    FreezeNode,
    AddGateway,
    KillGateway,
    FreezeGateway,
    Partition,
    RedisDown,
    Flood,
    Panic,
    StepNodesClock,
    StepGatewaysClock,
    /// Puts every wall clock right.
    SetClocks,
    Sanction,
    Pardon(usize),
    /// Not a fault: these rooms must be running again by now, behind a roster.
    Deadline {
        rooms: Vec<RoomKey>,
        since: i64,
        promise: Promise,
    },
}

impl Sim {
    pub fn inflict(&mut self, fault: Fault) {
        self.trace(|| format!("FAULT {fault:?}"));
        let nodes = self.healthy(self.nodes.iter().map(|node| &node.life));
        let gateways = self.healthy(self.gateways.iter().map(|gateway| &gateway.life));
        let (node, gateway) = (self.dice.choice(nodes.clone()), self.dice.choice(gateways.clone()));
        let who = self.dice.usize(..self.collectors.len());
        let lasting = self.dice.i64(500..14_000);
        let step_ms = self.dice.choice([-3_600_000, -60_000, 5_000, 60_000, 3_600_000]).unwrap();
        // Outside a storm, another node is always within every gateway's reach.
        let reached = |node: &usize| {
            let name = &self.nodes[*node].name;
            gateways
                .iter()
                .all(|gateway| self.gateways[*gateway].machine.router().nodes().any(|seen| seen.name == name))
        };
        let spare_node =
            self.weather == Weather::Storm || nodes.iter().filter(|other| Some(**other) != node).any(reached);
        if matches!(fault, Fault::StepNodesClock | Fault::StepGatewaysClock) {
            self.ledger.clock_error_ms = self.ledger.clock_error_ms.max(i64::abs(step_ms));
        }
        match (fault, node, gateway) {
            (Fault::Next, ..) => self.plan_next(),
            (Fault::AddNode(name), ..) if name.is_some() || nodes.len() < 5 => self.start_node(name),
            (Fault::DrainNode, Some(node), _) if spare_node && nodes.len() > 1 => self.drain_node(node),
            (Fault::ReplaceNode, ..) => {
                self.inflict(Fault::AddNode(None));
                self.after(lasting / 4, Event::Fault(Fault::DrainNode));
            }
            (Fault::KillNode, Some(node), _) if spare_node => {
                self.expect_recovery(node, 1_000);
                self.kill_node(node);
                self.after(lasting / 2, Event::Fault(Fault::AddNode(Some(self.nodes[node].name.clone()))));
            }
            (Fault::FreezeNode, Some(node), _) if spare_node => {
                let lasting = if self.weather == Weather::Storm { lasting } else { 5_500 + lasting / 4 };
                self.expect_recovery(node, 5_000);
                self.nodes[node].life.frozen_until = self.now + lasting;
            }
            (Fault::AddGateway, ..) => self.start_gateway(),
            (Fault::KillGateway, _, Some(gateway)) => {
                self.kill_gateway(gateway);
                self.after(lasting / 4, Event::Fault(Fault::AddGateway));
            }
            (Fault::FreezeGateway, _, Some(gateway)) => {
                let lasting = if self.weather == Weather::Storm { lasting } else { 5_500 + lasting / 4 };
                self.gateways[gateway].life.frozen_until = self.now + lasting;
                if lasting > 5_000 {
                    self.sockets_fail(gateway, 5_000);
                }
            }
            (Fault::Partition, Some(node), Some(gateway)) => {
                let ways = [&[Way::ToNode][..], &[Way::ToGateway], &[Way::ToNode, Way::ToGateway]];
                for way in self.dice.choice(ways).unwrap() {
                    self.network.partitions.insert((gateway, node, *way), self.now + lasting);
                }
            }
            (Fault::RedisDown, ..) => {
                self.network.redis.clear();
                self.network.redis_down_until = self.now + lasting / 2;
            }
            (Fault::Flood, ..) => self.flood(who),
            (Fault::Panic, ..) => self.poison(who),
            (Fault::StepNodesClock, Some(node), _) => {
                self.step_nodes_clock(node, step_ms);
                self.after(lasting.max(3_000), Event::Fault(Fault::SetClocks));
            }
            (Fault::StepGatewaysClock, _, Some(gateway)) => {
                self.gateways[gateway].life.stepped = step_ms;
                self.after(lasting, Event::Fault(Fault::SetClocks));
            }
            (Fault::SetClocks, ..) => {
                self.gateways.iter_mut().for_each(|gateway| gateway.life.stepped = 0);
                (0..self.nodes.len()).for_each(|node| self.step_nodes_clock(node, 0));
            }
            (Fault::Sanction, ..) => {
                self.sanction(who);
                self.after(lasting, Event::Fault(Fault::Pardon(who)));
            }
            (Fault::Pardon(who), ..) => self.pardon(who),
            (Fault::Deadline { rooms, since, promise }, ..) => self.check_rooms_are_back(&rooms, since, promise),
            _ => {}
        }
    }

    fn plan_next(&mut self) {
        let calm = [Fault::AddNode(None), Fault::DrainNode, Fault::ReplaceNode, Fault::RedisDown, Fault::Flood];
        let showers = [Fault::KillNode, Fault::FreezeNode, Fault::KillGateway, Fault::FreezeGateway, Fault::Panic];
        let showers =
            [&showers[..], &[Fault::StepNodesClock, Fault::StepNodesClock, Fault::StepGatewaysClock]].concat();
        let (faults, gap) = match self.weather {
            Weather::Calm => (calm.to_vec(), 100..4_000),
            Weather::Showers => (showers, 22_000..26_000),
            Weather::Storm => ([&calm[..], &showers, &[const { Fault::Partition }; 5]].concat(), 0..3_000),
        };
        let (fault, soon, gap) = (self.dice.choice(faults).unwrap(), self.dice.i64(0..4_000), self.dice.i64(gap));
        self.after(soon, Event::Fault(fault));
        if self.dice.u8(..3) == 0 {
            self.after(soon / 2, Event::Fault(Fault::Sanction));
        }
        if self.now + gap < FAULTS_UNTIL {
            self.after(gap, Event::Fault(Fault::Next));
        }
    }

    fn healthy<'a>(&self, lives: impl Iterator<Item = &'a Life>) -> Vec<usize> {
        let healthy = |life: &Life| !life.dead && !life.stopping && life.frozen_until <= self.now;
        lives.enumerate().filter(|(_, life)| healthy(life)).map(|(index, _)| index).collect()
    }

    fn rooms_of(&self, node: usize) -> Vec<RoomKey> {
        self.nodes[node].machine.rooms().map(|(room, _)| room).collect()
    }

    fn expect_roster(&mut self, rooms: Vec<RoomKey>, within: i64, promise: Promise) {
        self.after(within, Event::Fault(Fault::Deadline { rooms, since: self.now, promise }));
    }

    fn expect_recovery(&mut self, node: usize, within: i64) {
        let rooms = self.rooms_of(node);
        self.ledger.room_losses.extend(rooms.iter().map(|room| (*room, self.now)));
        self.expect_roster(rooms, within, Promise::RoomsComeBack);
    }

    fn step_nodes_clock(&mut self, node: usize, to_ms: i64) {
        if std::mem::replace(&mut self.nodes[node].life.stepped, to_ms) != to_ms {
            self.count("clock steps");
            self.expect_roster(self.rooms_of(node), 2_500, Promise::ClocksAreFollowed);
        }
    }

    fn flood(&mut self, who: usize) {
        let Some((gateway, socket)) = self.collectors[who].socket(who) else { return };
        if !std::mem::replace(&mut self.collectors[who].flooded, true) {
            self.count("floods");
            let moves = (0..FLOOD).filter_map(|_| self.next_move(who)).collect();
            self.after(0, Event::Gateway(gateway, AtGateway::Flood(socket, moves)));
        }
    }

    fn poison(&mut self, who: usize) {
        let Some(room) = self.collectors[who].view.as_ref().map(|view| view.room) else { return };
        self.ledger.room_losses.push((room, self.now));
        self.say(who, FromClient::Face { facing: Facing::Up });
        self.expect_roster(vec![room], 1_000, Promise::PanicsStayPut);
    }
}
