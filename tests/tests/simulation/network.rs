//! Links that behave as TCP does, partitions, and Redis.

use crate::gateways::AtGateway;
use crate::nodes::AtNode;
use crate::sim::{Event, Sim};
use plaza_cluster::NodeName;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    ToNode,
    ToGateway,
}

pub struct Link {
    pub gateway: usize,
    pub node: usize,
    /// By way: when the last message arrives. None overtakes another.
    busy_until: [i64; 2],
}

pub struct Network {
    delay_max: i64,
    pub links: Vec<Link>,
    /// Nothing passes between this gateway and node, this way, until then. It is delayed, not lost.
    pub partitions: BTreeMap<(usize, usize, Way), i64>,
    pub redis: BTreeMap<NodeName, i64>,
    pub redis_down_until: i64,
}

impl Network {
    pub fn new(delay_max: i64) -> Self {
        Self { delay_max, links: Vec::new(), partitions: BTreeMap::new(), redis: BTreeMap::new(), redis_down_until: 0 }
    }

    pub fn open(&mut self, gateway: usize, node: usize) -> usize {
        self.links.push(Link { gateway, node, busy_until: [0; 2] });
        self.links.len() - 1
    }

    pub fn parted_until(&self, gateway: usize, node: usize, way: Way) -> i64 {
        self.partitions.get(&(gateway, node, way)).copied().unwrap_or(0)
    }
}

impl Sim {
    pub fn send_to_node(&mut self, link: usize, event: AtNode) {
        let time = self.arrival(link, Way::ToNode);
        self.at(time, Event::Node(self.network.links[link].node, event));
    }

    pub fn send_to_gateway(&mut self, link: usize, event: AtGateway) {
        let time = self.arrival(link, Way::ToGateway);
        self.at(time, Event::Gateway(self.network.links[link].gateway, event));
    }

    pub fn redis_is_up(&self) -> bool {
        self.now >= self.network.redis_down_until
    }

    fn arrival(&mut self, link: usize, way: Way) -> i64 {
        let Link { gateway, node, .. } = self.network.links[link];
        let time =
            self.now.max(self.network.parted_until(gateway, node, way)) + self.dice.i64(0..=self.network.delay_max);
        let busy_until = &mut self.network.links[link].busy_until[way as usize];
        *busy_until = time.max(*busy_until);
        *busy_until
    }
}
