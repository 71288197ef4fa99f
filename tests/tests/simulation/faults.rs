//! What goes wrong, and when.

use crate::network::Way;
use crate::nodes::POISON;
use crate::sim::{Event, FAULTS_UNTIL, Life, Sim};
use plaza_cluster::{NodeName, RoomName};
use plaza_world::Intent;

/// The promises with deadlines are made for one fault at a time, so runs come in three kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weather {
    /// Only what nobody should notice: drains, new nodes, rolling updates, floods, and Redis down or wiped.
    Calm,
    /// One kill, freeze or panic at a time, each with its deadline.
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
    /// Not a fault: these rooms must be running again by now.
    Deadline {
        rooms: Vec<RoomName>,
        since: i64,
        after_panic: bool,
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
        // Outside a storm, another node is always within every gateway's reach.
        let reached = |node: &usize| {
            let name = &self.nodes[*node].name;
            gateways.iter().all(|gateway| self.gateways[*gateway].machine.nodes().any(|seen| seen.name == name))
        };
        let spare_node =
            self.weather == Weather::Storm || nodes.iter().filter(|other| Some(**other) != node).any(reached);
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
            (Fault::Deadline { rooms, since, after_panic }, ..) => {
                self.check_rooms_are_back(&rooms, since, after_panic)
            }
            _ => {}
        }
    }

    fn plan_next(&mut self) {
        let calm = [Fault::AddNode(None), Fault::DrainNode, Fault::ReplaceNode, Fault::RedisDown, Fault::Flood];
        let showers = [Fault::KillNode, Fault::FreezeNode, Fault::KillGateway, Fault::FreezeGateway, Fault::Panic];
        let (faults, gap) = match self.weather {
            Weather::Calm => (calm.to_vec(), 100..4_000),
            Weather::Showers => (showers.to_vec(), 22_000..26_000),
            Weather::Storm => ([&calm[..], &showers, &[const { Fault::Partition }; 5]].concat(), 0..3_000),
        };
        let (fault, soon, gap) = (self.dice.choice(faults).unwrap(), self.dice.i64(0..4_000), self.dice.i64(gap));
        self.after(soon, Event::Fault(fault));
        if self.now + gap < FAULTS_UNTIL {
            self.after(gap, Event::Fault(Fault::Next));
        }
    }

    fn healthy<'a>(&self, lives: impl Iterator<Item = &'a Life>) -> Vec<usize> {
        let healthy = |life: &Life| !life.dead && !life.stopping && life.frozen_until <= self.now;
        lives.enumerate().filter(|(_, life)| healthy(life)).map(|(index, _)| index).collect()
    }

    fn expect_recovery(&mut self, node: usize, within: i64) {
        self.ledger.room_losses.push(self.now);
        let rooms = self.nodes[node].machine.rooms().map(|(room, _)| room).collect();
        self.after(within, Event::Fault(Fault::Deadline { rooms, since: self.now, after_panic: false }));
    }

    fn flood(&mut self, who: usize) {
        self.count("floods");
        self.collectors[who].flooded = true;
        (0..300).for_each(|_| self.step(who));
    }

    fn poison(&mut self, who: usize) {
        let Some(room) = self.collectors[who].view.as_ref().map(|view| view.room) else { return };
        self.ledger.room_losses.push(self.now);
        self.input(who, Intent::Emote(format!("{POISON} {}", self.now)));
        self.after(1_000, Event::Fault(Fault::Deadline { rooms: vec![room], since: self.now, after_panic: true }));
    }
}
