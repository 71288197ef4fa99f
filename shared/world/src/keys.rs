//! Secrets. None can be serialised, and none prints.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use std::fmt;
use std::str::FromStr;

const CHARS_MIN: usize = 32;

/// A key for HMAC-SHA-256.
#[derive(Clone)]
pub struct Key {
    bytes: Vec<u8>,
    /// Already keyed, which halves the cost of each use.
    mac: Hmac<Sha256>,
}

impl Key {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self::new(&bytes)
    }

    fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.into(), mac: Hmac::new_from_slice(bytes).expect("HMAC takes a key of any length") }
    }

    /// A key for one purpose, which says nothing of this one or of any other purpose's.
    pub fn derive(&self, purpose: &str) -> Self {
        Self::from_bytes(self.sign(&[b"plaza key: ", purpose.as_bytes()]))
    }

    pub fn sign(&self, parts: &[&[u8]]) -> [u8; 32] {
        self.mac(parts).finalize().into_bytes().into()
    }

    /// A number that follows from `of`, and that nobody without the key can tell from chance.
    pub fn number(&self, of: &[u8]) -> u64 {
        let hash = self.sign(&[of]);
        u64::from_be_bytes(std::array::from_fn(|at| hash[at]))
    }

    /// Takes the same time wherever a wrong signature differs.
    pub fn verifies(&self, parts: &[&[u8]], signature: &[u8]) -> bool {
        self.mac(parts).verify_slice(signature).is_ok()
    }

    /// For a library that does its own signing.
    pub fn reveal(&self) -> &[u8] {
        &self.bytes
    }

    fn mac(&self, parts: &[&[u8]]) -> Hmac<Sha256> {
        parts.iter().fold(self.mac.clone(), Mac::chain_update)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key")
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct KeyTooShort;

impl fmt::Display for KeyTooShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a key needs {CHARS_MIN} characters or more; `openssl rand -hex 32` makes one")
    }
}

impl FromStr for Key {
    type Err = KeyTooShort;

    /// Space around a key is no part of it, since files and shells add some.
    fn from_str(text: &str) -> Result<Self, KeyTooShort> {
        let text = text.trim();
        (text.chars().count() >= CHARS_MIN).then(|| Self::new(text.as_bytes())).ok_or(KeyTooShort)
    }
}

/// Keys in rotation: the first signs, and any verifies.
#[derive(Clone, Debug)]
pub struct KeyRing(Vec<Key>);

impl KeyRing {
    pub fn signing(&self) -> &Key {
        &self.0[0]
    }

    pub fn all(&self) -> &[Key] {
        &self.0
    }
}

impl From<Key> for KeyRing {
    fn from(key: Key) -> Self {
        Self(vec![key])
    }
}

impl FromStr for KeyRing {
    type Err = KeyTooShort;

    fn from_str(text: &str) -> Result<Self, KeyTooShort> {
        text.split(',').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}
