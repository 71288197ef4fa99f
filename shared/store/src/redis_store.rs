//! The store in Redis 7 or later. Each change is one script, so that it is whole or not at all.
//!
//! Managed services refuse a script that calls `TIME`, or that touches a key which it wasn't given. So the list of walks
//! is read first, and the keys that it names are handed to a second script.

use crate::lifetimes::Lifetimes;
use crate::redis_pool::RedisPool;
use crate::redis_url::Topology;
use crate::{EchoStore, NodeList, Recent, StoreError};
use plaza_protocol::limits::{ECHO_LIFE_MS, ECHOES};
use plaza_protocol::{ServerMs, decode, encode};
use plaza_world::echoes::Walk;
use redis::{Cmd, FromRedisValue};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const WALKS: &str = "walks:1";
/// Far more than the longest visit needs. A larger value is not fetched.
const WALK_BYTES_MAX: usize = 64 * 1024;
/// How much of the list is read at once. Only writers that meet, or die, leave more than eight in it.
const LISTED_MAX: usize = 256;
const NODES_MAX: usize = 1024;

/// KEYS: the list, the walk. ARGV: the value, its expiry, a life.
/// An expiry from a clock that is ahead of Redis's comes forward, by whole hours so that it still hides the second.
const KEEP: &str = "
if not redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PXAT', ARGV[2]) then return 0 end
local hours_over = math.max(0, math.ceil((redis.call('PTTL', KEYS[2]) - ARGV[3]) / 3600000))
local expiry = ARGV[2] - hours_over * 3600000
redis.call('PEXPIREAT', KEYS[2], expiry)
if redis.call('TYPE', KEYS[1]).ok ~= 'list' then redis.call('DEL', KEYS[1]) end
redis.call('LPUSH', KEYS[1], KEYS[2])
redis.call('PEXPIREAT', KEYS[1], math.max(expiry, redis.call('PEXPIRETIME', KEYS[1])))
return 1";

/// KEYS: the list. ARGV: how many. Anything but a list is given as one entry that names no walk.
const LIST: &str = "
local kind = redis.call('TYPE', KEYS[1]).ok
if kind ~= 'list' and kind ~= 'none' then return {''} end
return redis.call('LRANGE', KEYS[1], 0, ARGV[1] - 1)";

/// KEYS: the walks. ARGV: the largest size. Gives each value with the ms that it has left.
/// One that can't be a walk is given as an empty string.
const FETCH: &str = "
local walks = {}
for _, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if kind == 'string' and redis.call('STRLEN', key) <= tonumber(ARGV[1]) then
    table.insert(walks, {redis.call('GET', key), redis.call('PTTL', key)})
  elseif kind ~= 'none' then table.insert(walks, {'', 0}) end
end
return walks";

/// KEYS: the list, the walks to delete. ARGV: the entries to take off the list.
const ERASE: &str = "
for n = 2, #KEYS do redis.call('DEL', KEYS[n]) end
for _, entry in ipairs(ARGV) do redis.call('LREM', KEYS[1], 0, entry) end
return 1";

/// KEYS: the set. ARGV: the address, its time in ms. Scores are on Redis's clock, which all nodes then share.
/// That clock is read as a key's expiry less its time left, so the set is first given a member and an expiry.
/// The removal comes first because a full Redis lets a script go on once it has written.
const REGISTER: &str = "
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('ZADD', KEYS[1], '+inf', ARGV[1])
redis.call('PEXPIRE', KEYS[1], 60000)
local now = redis.call('PEXPIRETIME', KEYS[1]) - redis.call('PTTL', KEYS[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('PEXPIREAT', KEYS[1], redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2])
return 1";

/// KEYS: the set. ARGV: how many at most.
const NODES: &str = "
local now = redis.call('PEXPIRETIME', KEYS[1]) - redis.call('PTTL', KEYS[1])
return redis.call('ZRANGE', KEYS[1], now + 1, '+inf', 'BYSCORE', 'LIMIT', 0, ARGV[1])";

/// A member of the list of walks. It should be a walk's whole key, but Redis may hold anything.
type Entry = Vec<u8>;

#[derive(Clone)]
pub struct RedisStore {
    pool: RedisPool,
    /// Ends in a hash tag, so that a Redis Cluster keeps all keys together.
    prefix: String,
    lifetimes: Arc<Mutex<Lifetimes>>,
}

impl RedisStore {
    /// Connects to nothing yet.
    pub fn new(url: &str, prefix: &str) -> Result<Self, StoreError> {
        let prefix = format!("{prefix}{{plaza}}:");
        let pool = RedisPool::new(Topology::parse(url)?, format!("{prefix}{WALKS}"))?;
        Ok(Self { pool, prefix, lifetimes: Arc::default() })
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.pool.ping().await
    }

    /// An `EVAL` with its keys declared, by their names after the prefix. The caller adds the arguments.
    pub fn script(&self, text: &str, keys: &[&str]) -> Cmd {
        let mut command = redis::cmd("EVAL");
        command.arg(text).arg(keys.len());
        for key in keys {
            command.arg(self.key(key));
        }
        command
    }

    /// Sends it once, to the master. It waits at most three seconds for a connection, and two more for the answer.
    pub async fn run<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        self.pool.run(command).await
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// The walks that these entries name. A key that isn't one of our walks' is never touched.
    fn walk_names<'a>(&self, entries: &'a [Entry]) -> impl Iterator<Item = &'a str> {
        let names = entries.iter().filter_map(|entry| str::from_utf8(entry).ok()?.strip_prefix(&self.prefix));
        names.filter(|name| name.starts_with("walk:"))
    }

    /// Gives the newest eight entries, and deletes the rest. Readers do it too, in case a writer died before it could.
    async fn trim(&self) -> Result<Vec<Entry>, StoreError> {
        let mut entries: Vec<Entry> = self.run(self.script(LIST, &[WALKS]).arg(LISTED_MAX)).await?;
        self.delete(&entries.split_off(entries.len().min(ECHOES))).await?;
        Ok(entries)
    }

    async fn delete(&self, entries: &[Entry]) -> Result<(), StoreError> {
        if entries.is_empty() {
            return Ok(());
        }
        let keys: Vec<_> = [WALKS].into_iter().chain(self.walk_names(entries)).collect();
        self.run(self.script(ERASE, &keys).arg(entries)).await
    }

    async fn delete_walks(&self, walks: &[Walk]) -> Result<(), StoreError> {
        self.delete(&walks.iter().map(|walk| self.key(&walk_name(walk)).into()).collect::<Vec<_>>()).await
    }
}

fn walk_name(walk: &Walk) -> String {
    let salt: String = walk.salt.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("walk:1:{salt}")
}

impl EchoStore for RedisStore {
    async fn keep(&self, walk: &Walk) -> Result<(), StoreError> {
        let mut command = self.script(KEEP, &[WALKS, &walk_name(walk)]);
        self.run::<()>(command.arg(encode(walk)).arg(walk.expires().0).arg(ECHO_LIFE_MS)).await?;
        self.trim().await.map(drop)
    }

    async fn recent(&self, now: ServerMs) -> Result<Recent, StoreError> {
        let entries = self.trim().await?;
        let names: Vec<_> = self.walk_names(&entries).collect();
        let values: Vec<(Vec<u8>, i64)> = if names.is_empty() {
            Vec::new()
        } else {
            self.run(self.script(FETCH, &names).arg(WALK_BYTES_MAX)).await?
        };
        let stored: Vec<_> = values.iter().filter_map(|(value, left_ms)| Some((decode(value)?, *left_ms))).collect();
        let unreadable = (entries.len() - names.len()) + (values.len() - stored.len());
        let sorted = self.lifetimes.lock().unwrap_or_else(PoisonError::into_inner).sort(stored, Instant::now());
        self.delete_walks(&sorted.overdue).await?;
        let mut walks = sorted.sound;
        walks.retain(|walk| now < walk.expires());
        Ok(Recent { walks, unreadable })
    }

    async fn erase(&self, theirs: impl Fn(&Walk) -> bool) -> Result<(), StoreError> {
        let mut walks = self.recent(ServerMs(0)).await?.walks;
        walks.retain(theirs);
        self.delete_walks(&walks).await
    }
}

impl NodeList for RedisStore {
    async fn register(&self, address: &str, time: Duration) -> Result<(), StoreError> {
        self.run(self.script(REGISTER, &["nodes"]).arg(address).arg(time.as_millis() as u64)).await
    }

    async fn nodes(&self) -> Result<Vec<String>, StoreError> {
        self.run(self.script(NODES, &["nodes"]).arg(NODES_MAX)).await
    }
}
