//! The little that outlives a process: the last walks, and which nodes exist.
//!
//! Nothing here is on the path of a move or a join, and any call may fail or take seconds.

mod lifetimes;
mod memory;
mod redis_pool;
mod redis_store;
mod redis_url;

pub use memory::MemoryStore;
pub use redis_store::RedisStore;

use plaza_protocol::ServerMs;
use plaza_world::echoes::Walk;
// It is here for its `ring` feature: TLS panics unless exactly one crypto provider is built in.
use rustls as _;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Trying again won't help.
    #[error("{0}")]
    Refused(String),
    /// It may pass. A write that ended this way may have been made all the same.
    #[error("{0}")]
    Outage(String),
}

#[derive(Debug, Default, PartialEq)]
pub struct Recent {
    /// Newest first.
    pub walks: Vec<Walk>,
    /// How many stored values were skipped.
    pub unreadable: usize,
}

/// The newest eight walks, each until it expires. Reading often is what keeps a wrong clock from putting that off.
pub trait EchoStore: 'static {
    /// Keeping a walk that is still there changes nothing, so a failed call can be repeated.
    fn keep(&self, walk: &Walk) -> impl Future<Output = Result<(), StoreError>>;

    fn recent(&self, now: ServerMs) -> impl Future<Output = Result<Recent, StoreError>>;

    /// Deletes every walk that `theirs` picks. A failed call may have deleted some, and can be repeated.
    fn erase(&self, theirs: impl Fn(&Walk) -> bool) -> impl Future<Output = Result<(), StoreError>>;
}

/// How gateways find nodes. It doesn't promise that a listed node is alive, or that a live one is listed.
pub trait NodeList: 'static {
    /// Lists an address for `time`. A time of zero takes it off.
    fn register(&self, address: &str, time: Duration) -> impl Future<Output = Result<(), StoreError>>;

    fn nodes(&self) -> impl Future<Output = Result<Vec<String>, StoreError>>;
}
