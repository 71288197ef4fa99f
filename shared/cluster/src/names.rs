//! The names of rooms and nodes, and which node a room belongs to.

use plaza_town::Zone;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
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

/// Collectors who may share rooms, as a digest of the token's claim. The default is everybody who has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pool(pub u64);

/// How the cluster knows a room. The numbers are the lowest free, so that joins which race to open a room meet in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RoomKey {
    pub zone: Zone,
    pub pool: Pool,
    pub number: u32,
}

impl RoomKey {
    pub fn name(self, secret: u64) -> RoomName {
        RoomName { zone: self.zone, number: self.number, secret }
    }

    /// The keys of all rooms with this one's zone and pool.
    pub(crate) fn siblings(self) -> RangeInclusive<Self> {
        Self { number: 0, ..self }..=Self { number: u32::MAX, ..self }
    }

    /// The same in every build and on every machine, which the standard hasher is not.
    pub(crate) fn hash_with(self, other: &[u8]) -> u64 {
        let parts = [self.zone.name().as_bytes(), &self.number.to_be_bytes(), other];
        let fnv = parts
            .into_iter()
            .flatten()
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3));
        // FNV alone mixes its last bytes poorly, and addresses differ mostly there.
        let mixed = (fnv ^ (fnv >> 30) ^ self.pool.0).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}

/// How clients, the log and the operator know a room: `Asia/Tokyo:3-` and sixteen hex digits, drawn when it opened.
/// It names no pool, so a collector can only ever ask for a room in their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomName {
    pub zone: Zone,
    pub number: u32,
    pub secret: u64,
}

impl RoomName {
    pub fn parse(text: &str) -> Option<Self> {
        let (zone, rest) = text.rsplit_once(':')?;
        let (number, secret) = rest.split_once('-')?;
        Some(Self {
            zone: zone.parse().ok()?,
            number: number.parse().ok()?,
            secret: u64::from_str_radix(secret, 16).ok()?,
        })
    }

    pub fn key(self, pool: Pool) -> RoomKey {
        RoomKey { zone: self.zone, pool, number: self.number }
    }
}

impl fmt::Display for RoomName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}-{:016x}", self.zone, self.number, self.secret)
    }
}

/// The winner of a rendezvous hash: a node that comes or goes moves only the rooms that it wins.
pub fn owner<'a>(room: RoomKey, nodes: impl IntoIterator<Item = &'a NodeName>) -> Option<&'a NodeName> {
    nodes.into_iter().max_by_key(|node| (room.hash_with(node.0.as_bytes()), *node))
}
