//! The answer to `/status`.

use plaza_cluster::link::Listing;
use plaza_cluster::{NodeName, RoomKey};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub role: String,
    /// The town's version.
    pub town: String,
    /// Whether it takes new work.
    pub ready: bool,
    pub nodes: Vec<NodeStatus>,
    pub zones: Vec<ZoneStatus>,
    pub rooms: Vec<RoomStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct NodeStatus {
    pub address: String,
    pub rooms: usize,
    pub collectors: usize,
    pub draining: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ZoneStatus {
    pub zone: String,
    pub rooms: usize,
    pub collectors: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RoomStatus {
    pub name: String,
    pub zone: String,
    pub node: String,
    /// Held seats included.
    pub collectors: usize,
}

impl Status {
    pub fn add_node(&mut self, name: &NodeName, draining: bool, rooms: impl Iterator<Item = (RoomKey, Listing)>) {
        let mut node = NodeStatus { address: name.to_string(), rooms: 0, collectors: 0, draining };
        for (room, listing) in rooms.filter(|(_, listing)| listing.heads > 0) {
            let (zone, collectors) = (room.zone.to_string(), usize::from(listing.heads));
            node.rooms += 1;
            node.collectors += collectors;
            let at = self.zones.binary_search_by(|known| known.zone.cmp(&zone)).unwrap_or_else(|at| {
                self.zones.insert(at, ZoneStatus { zone: zone.clone(), rooms: 0, collectors: 0 });
                at
            });
            self.zones[at].rooms += 1;
            self.zones[at].collectors += collectors;
            let name = room.name(listing.secret()).to_string();
            self.rooms.push(RoomStatus { name, zone, node: node.address.clone(), collectors });
        }
        self.nodes.push(node);
    }
}
