//! The names of rooms and nodes, and which node a room belongs to.

use plaza_town::Zone;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// The address at which gateways reach a node.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeName(pub Arc<str>);

impl From<&str> for NodeName {
    fn from(address: &str) -> Self {
        Self(address.into())
    }
}

impl fmt::Display for NodeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Written `Asia/Tokyo:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomName {
    pub zone: Zone,
    pub number: u32,
}

impl RoomName {
    pub fn parse(text: &str) -> Option<Self> {
        let (zone, number) = text.rsplit_once(':')?;
        Some(Self { zone: zone.parse().ok()?, number: number.parse().ok()? })
    }

    /// The same in every build and on every machine, which the standard hasher is not.
    pub(crate) fn hash_with(self, other: &[u8]) -> u64 {
        let parts = [self.zone.name().as_bytes(), &self.number.to_be_bytes(), other];
        let fnv = parts
            .into_iter()
            .flatten()
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3));
        // FNV alone mixes its last bytes poorly, and addresses differ mostly there.
        let mixed = (fnv ^ (fnv >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.zone, self.number)
    }
}

/// The winner of a rendezvous hash: a node that comes or goes moves only the rooms that it wins.
pub fn owner<'a>(room: RoomName, nodes: impl IntoIterator<Item = &'a NodeName>) -> Option<&'a NodeName> {
    nodes.into_iter().max_by_key(|node| (room.hash_with(node.0.as_bytes()), *node))
}
