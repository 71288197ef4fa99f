//! One suite for both stores, and then what only Redis can suffer.

mod first_release;
mod in_redis;
mod suite;
mod topologies;

use plaza_protocol::ServerMs;
use plaza_store::{EchoStore, RedisStore};
use plaza_tests::Redis;
use plaza_world::Key;
use plaza_world::echoes::{EchoKeys, Walk};
use std::time::SystemTime;

const HOUR_MS: i64 = 3_600_000;

/// Redis expires keys by the real clock, so these tests start from it.
fn now() -> ServerMs {
    ServerMs(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64)
}

/// The number is each byte of its salt.
fn walk(number: u8, when: ServerMs) -> Walk {
    let path = (0..4).map(|step| (19 + step, 13, 267 * step as u32)).collect();
    EchoKeys::new(&Key::from_bytes([0; 32])).seal(path, &"walker".into(), [number; 16], when)
}

async fn keep(store: &impl EchoStore, numbers: impl IntoIterator<Item = u8>) {
    for number in numbers {
        store.keep(&walk(number, now())).await.unwrap();
    }
}

async fn kept(store: &impl EchoStore, now: ServerMs) -> Vec<u8> {
    store.recent(now).await.unwrap().walks.iter().map(|walk| walk.salt[0]).collect()
}

async fn start(args: &[&str]) -> (Redis, RedisStore) {
    let redis = Redis::start(args).await;
    let store = RedisStore::new(&redis.url(), "plaza:").unwrap();
    (redis, store)
}
