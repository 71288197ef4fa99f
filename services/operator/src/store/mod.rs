//! Where records outlast a gateway.

mod file;
mod redis;

pub use self::redis::RedisRecords;
pub use file::FileRecords;

use crate::rules::{Change, Ms};
use plaza_store::StoreError;

pub enum Store {
    /// One process's own, so nothing in it is ever news.
    File(FileRecords),
    Redis(RedisRecords),
}

impl Store {
    /// Stores all or nothing. False means that a record has changed since the changes were decided.
    pub(crate) async fn write(&mut self, changes: &[Change], now: Ms) -> Result<bool, StoreError> {
        match self {
            Self::File(file) => file.append(changes.iter().map(|change| &change.record)).await.map(|()| true),
            Self::Redis(redis) => redis.write(changes, now).await,
        }
    }
}
