//! Keyed hashes that stand for a collector. Devices and stores keep them, so none may ever change for a given secret.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use plaza_protocol::CollectorId;
use plaza_world::Key;

#[derive(Clone, Debug)]
pub struct Ids {
    id_key: Key,
    handle_key: Key,
    digest_key: Key,
    pool_key: Key,
}

impl Ids {
    pub fn new(secret: &Key) -> Self {
        Self {
            id_key: secret.derive("id"),
            handle_key: secret.derive("handle"),
            digest_key: secret.derive("hide digest"),
            pool_key: secret.derive("pool"),
        }
    }

    /// The public id of whoever logs in with this `sub`.
    pub fn of_account(&self, sub: &str) -> CollectorId {
        self.id("token:", sub)
    }

    pub fn of_guest(&self, key: &str) -> CollectorId {
        self.id("guest:", key)
    }

    /// What a town makes a handle from.
    pub fn handle_hash(&self, CollectorId(id): &CollectorId) -> u64 {
        short_hash(&self.handle_key, id)
    }

    /// Stands for an id in a hide list that leaves the gateway. Without the secret it can't be matched to the id.
    pub fn digest(&self, CollectorId(id): &CollectorId) -> u64 {
        short_hash(&self.digest_key, id)
    }

    /// Never 0, which is the pool of those who have none.
    pub(crate) fn pool(&self, name: &str) -> u64 {
        short_hash(&self.pool_key, name).max(1)
    }

    /// The kind is hashed too, so that a guest can't pick a key that gives an account's id.
    fn id(&self, kind: &str, name: &str) -> CollectorId {
        URL_SAFE_NO_PAD.encode(&self.id_key.sign(&[kind.as_bytes(), name.as_bytes()])[..16]).as_str().into()
    }
}

fn short_hash(key: &Key, text: &str) -> u64 {
    let hash = key.sign(&[text.as_bytes()]);
    u64::from_be_bytes(std::array::from_fn(|at| hash[at]))
}
