//! What the two ends of a link must agree on. Each sends a `Preamble` in the clear, and a `Greeting` once the link is
//! encrypted.

use plaza_world::{GatewayId, Key, KeyRing};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The link versions that this release speaks. Keep the previous release's, so that neighbours can link. Version 1 is
/// the exception: it was not encrypted, and a relay could force any fallback to it.
pub const VERSIONS: RangeInclusive<u8> = 2..=2;

/// The first bytes from each end: a mark, then the lowest and highest version. Its shape is fixed for all versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preamble(pub [u8; 8]);

impl Preamble {
    pub const OURS: Self = Self::speaking(VERSIONS);

    pub const fn speaking(versions: RangeInclusive<u8>) -> Self {
        Self([b'p', b'l', b'a', b'z', b'a', b':', *versions.start(), *versions.end()])
    }

    /// Gives nothing for bytes that no release of Plaza sends.
    pub fn versions(self) -> Option<RangeInclusive<u8>> {
        match self.0 {
            [b'p', b'l', b'a', b'z', b'a', b':', lowest, highest] => Some(lowest..=highest),
            // Link 1 began with a length, and a MessagePack list whose first member was its versions.
            [0, 0, _, _, 0x95, 0x92, 1, 1] => Some(1..=1),
            _ => None,
        }
    }
}

/// The highest version that both ends speak.
pub fn agree(theirs: RangeInclusive<u8>) -> Result<u8, Mismatch> {
    VERSIONS.rev().find(|version| theirs.contains(version)).ok_or(match *theirs.end() {
        highest if highest < *VERSIONS.start() => Mismatch::Older(highest),
        _ => Mismatch::Newer(*theirs.start()),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Gateway(GatewayId),
    Node,
}

/// What both ends must have in common.
#[derive(Clone, Debug)]
pub struct Terms {
    /// A gateway links with its first key, and a node takes any of its own.
    pub keys: KeyRing,
    /// A gateway with another secret would give everyone another id, and so undo hides.
    pub secret: Key,
    pub town: String,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    pub role: Role,
    secret_fingerprint: [u8; 32],
    town: String,
    seed: u64,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("the other end has the same role")]
    Role,
    #[error("the other end is an older release, with link version {0}; this one needs {min}", min = VERSIONS.start())]
    Older(u8),
    #[error("the other end is a newer release, which needs link version {0}; this one has {max}", max = VERSIONS.end())]
    Newer(u8),
    #[error("the other end has a different link key (PLAZA_LINK_KEY, or without it the secret)")]
    Key,
    #[error("the other end has a different secret (PLAZA_SECRET)")]
    Secret,
    #[error("the other end has town version {theirs}, and this one {ours}")]
    Town { ours: String, theirs: String },
    #[error("the other end has seed {theirs}, and this one {ours}")]
    Seed { ours: u64, theirs: u64 },
}

impl Terms {
    pub fn greeting(&self, role: Role) -> Greeting {
        let secret_fingerprint = self.secret.derive("fingerprint").sign(&[]);
        Greeting { role, secret_fingerprint, town: self.town.clone(), seed: self.seed }
    }
}

impl Greeting {
    pub fn check(&self, theirs: &Self) -> Result<(), Mismatch> {
        if (self.role == Role::Node) == (theirs.role == Role::Node) {
            return Err(Mismatch::Role);
        }
        if theirs.secret_fingerprint != self.secret_fingerprint {
            return Err(Mismatch::Secret);
        }
        if theirs.town != self.town {
            return Err(Mismatch::Town { ours: self.town.clone(), theirs: theirs.town.clone() });
        }
        if theirs.seed != self.seed {
            return Err(Mismatch::Seed { ours: self.seed, theirs: theirs.seed });
        }
        Ok(())
    }
}
