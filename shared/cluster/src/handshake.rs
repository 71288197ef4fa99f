//! Opening a link. Each end sends a `Greeting`, then a `Proof` that it knows the link key.

use crate::link;
use plaza_world::{GatewayId, KeyRing};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The link versions that this release speaks. Keep the previous release's, so that neighbours can link.
pub const VERSIONS: RangeInclusive<u32> = 1..=1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Gateway(GatewayId),
    Node,
}

/// What both ends must have in common.
#[derive(Clone, Debug)]
pub struct Terms {
    pub keys: KeyRing,
    pub town: String,
    pub seed: u64,
}

/// Its shape is fixed for all versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    pub versions: RangeInclusive<u32>,
    pub role: Role,
    pub town: String,
    pub seed: u64,
    pub nonce: [u8; 16],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof([u8; 32]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("the other end has the same role")]
    Role,
    #[error("the other end speaks link versions {0:?}, and this one {VERSIONS:?}")]
    Version(RangeInclusive<u32>),
    #[error("the other end has a different link key")]
    Key,
    #[error("the other end has town version {theirs}, and this one {ours}")]
    Town { ours: String, theirs: String },
    #[error("the other end has seed {theirs}, and this one {ours}")]
    Seed { ours: u64, theirs: u64 },
}

impl Terms {
    pub fn greeting(&self, role: Role, nonce: [u8; 16]) -> Greeting {
        Greeting { versions: VERSIONS, role, town: self.town.clone(), seed: self.seed, nonce }
    }

    pub fn prove(&self, ours: &Greeting, theirs: &Greeting) -> Proof {
        Proof(self.keys.signing().sign(&[&transcript(ours, theirs)]))
    }

    pub fn check(&self, ours: &Greeting, theirs: &Greeting, proof: &Proof) -> Result<(), Mismatch> {
        // The prover's greeting comes first and roles differ, so a proof can't be sent back to its maker.
        if (ours.role == Role::Node) == (theirs.role == Role::Node) {
            return Err(Mismatch::Role);
        }
        let signed = transcript(theirs, ours);
        if !self.keys.all().iter().any(|key| key.verifies(&[&signed], &proof.0)) {
            return Err(Mismatch::Key);
        }
        if !VERSIONS.into_iter().any(|version| theirs.versions.contains(&version)) {
            return Err(Mismatch::Version(theirs.versions.clone()));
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

fn transcript(prover: &Greeting, verifier: &Greeting) -> Vec<u8> {
    let mut bytes = Vec::new();
    link::encode(&(prover, verifier), &mut bytes);
    bytes
}
