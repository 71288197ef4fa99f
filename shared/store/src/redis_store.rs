//! The store in Redis 7 or later. Each operation is one script, so that it is whole or not at all.

use crate::lifetimes::Lifetimes;
use crate::{EchoStore, NodeList, Recent, StoreError};
use deadpool_redis::{Connection, Manager, Pool, PoolError};
use plaza_protocol::limits::{ECHO_LIFE_MS, ECHOES};
use plaza_protocol::{ServerMs, decode, encode};
use plaza_world::echoes::Walk;
use redis::{AsyncConnectionConfig, Cmd, ErrorKind, FromRedisValue, IntoConnectionInfo, RedisError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(2);
const CONNECTIONS: usize = 4;
/// Far more than the longest visit needs. A larger value is not fetched.
const WALK_BYTES_MAX: usize = 64 * 1024;
const NODES_MAX: usize = 1024;

/// KEYS: the list, the walk. ARGV: the value, its expiry, how many to keep, what every walk's key starts with, a life.
/// An expiry from a clock that is ahead of Redis's comes forward, by whole hours so that it still hides the second.
const KEEP: &str = "
if not redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PXAT', ARGV[2]) then return 0 end
local hours_over = math.max(0, math.ceil((redis.call('PTTL', KEYS[2]) - ARGV[5]) / 3600000))
local expiry = ARGV[2] - hours_over * 3600000
redis.call('PEXPIREAT', KEYS[2], expiry)
if redis.call('TYPE', KEYS[1]).ok ~= 'list' then redis.call('DEL', KEYS[1]) end
redis.call('LPUSH', KEYS[1], KEYS[2])
for _, evicted in ipairs(redis.call('LRANGE', KEYS[1], ARGV[3], -1)) do
  if string.sub(evicted, 1, #ARGV[4]) == ARGV[4] then redis.call('DEL', evicted) end
end
redis.call('LTRIM', KEYS[1], 0, ARGV[3] - 1)
redis.call('PEXPIREAT', KEYS[1], math.max(expiry, redis.call('PEXPIRETIME', KEYS[1])))
return 1";

/// KEYS: the list. ARGV: how many, the largest size. Gives each value with the ms that it has left.
/// One that can't be a walk is given as an empty string.
const RECENT: &str = "
local list = redis.call('TYPE', KEYS[1]).ok
if list ~= 'list' and list ~= 'none' then return {{'', 0}} end
local walks = {}
for _, key in ipairs(redis.call('LRANGE', KEYS[1], 0, ARGV[1] - 1)) do
  local kind = redis.call('TYPE', key).ok
  if kind == 'string' and redis.call('STRLEN', key) <= tonumber(ARGV[2]) then
    table.insert(walks, {redis.call('GET', key), redis.call('PTTL', key)})
  elseif kind ~= 'none' then table.insert(walks, {'', 0}) end
end
return walks";

/// KEYS: the list, the walk.
const ERASE: &str = "
redis.call('DEL', KEYS[2])
redis.call('LREM', KEYS[1], 0, KEYS[2])
return 1";

/// KEYS: the set. ARGV: the address, its time in ms. Scores are on Redis's clock, which all nodes then share.
/// The removal comes first because a full Redis lets a script go on once it has written.
const REGISTER: &str = "
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('PEXPIREAT', KEYS[1], redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2])
return 1";

/// KEYS: the set. ARGV: how many at most.
const NODES: &str = "
local time = redis.call('TIME')
return redis.call('ZRANGEBYSCORE', KEYS[1], time[1] * 1000 + math.floor(time[2] / 1000) + 1, '+inf', 'LIMIT', 0, ARGV[1])";

#[derive(Clone)]
pub struct RedisStore {
    pool: Pool,
    /// Host and port alone, since the URL may hold a password.
    address: String,
    /// Ends in a hash tag, so that a Redis cluster keeps all keys together.
    prefix: String,
    lifetimes: Arc<Mutex<Lifetimes>>,
}

impl RedisStore {
    /// Connects to nothing yet.
    pub fn new(url: &str, prefix: &str) -> Result<Self, StoreError> {
        let bad_url =
            || StoreError::Refused("the Redis URL must look like redis://[:PASSWORD@]HOST:PORT or rediss://...".into());
        let info = url.into_connection_info().map_err(|_| bad_url())?;
        let address = info.addr().to_string();
        // The library's own time-outs are shorter, and a distant or busy Redis would never meet them.
        let patient = AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
        let manager = Manager::new_with_config(info, patient).map_err(|_| bad_url())?;
        let pool = Pool::builder(manager).max_size(CONNECTIONS).build().map_err(|_| bad_url())?;
        Ok(Self { pool, address, prefix: format!("{prefix}{{plaza}}:"), lifetimes: Arc::default() })
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.run(&redis::cmd("PING")).await
    }

    /// A key's whole name. All share one hash tag.
    pub fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// An `EVAL` with its keys declared. The caller adds the arguments.
    pub fn script(&self, text: &str, keys: &[&str]) -> Cmd {
        let mut command = redis::cmd("EVAL");
        command.arg(text).arg(keys.len());
        for key in keys {
            command.arg(self.key(key));
        }
        command
    }

    /// Waits at most two seconds for a connection, and two more for the answer.
    pub async fn run<T: FromRedisValue>(&self, command: &Cmd) -> Result<T, StoreError> {
        let silent = |_| StoreError::Outage(format!("Redis at {} did not answer in {PATIENCE:?}", self.address));
        let mut connection =
            tokio::time::timeout(PATIENCE, self.pool.get()).await.map_err(silent)?.map_err(|error| match error {
                PoolError::Backend(error) => self.explain(&error),
                other => StoreError::Outage(format!("Redis at {}: {other}", self.address)),
            })?;
        let answer = tokio::time::timeout(PATIENCE, command.query_async(&mut connection)).await;
        let answer = answer.map_err(silent).and_then(|answer| answer.map_err(|error| self.explain(&error)));
        if answer.is_err() {
            // A demoted master would pass the pool's own check, and go on refusing writes.
            drop(Connection::take(connection));
        }
        answer
    }

    async fn delete(&self, walk: &Walk) -> Result<(), StoreError> {
        self.run(&self.script(ERASE, &["walks:1", &walk_key(walk)])).await
    }

    fn explain(&self, error: &RedisError) -> StoreError {
        let address = &self.address;
        // With a database in the URL, a missing password shows only in the words of the refused SELECT.
        let locked = matches!(error.code(), Some("NOAUTH" | "WRONGPASS"))
            || error.detail().is_some_and(|detail| detail.starts_with("Authentication required"));
        if locked || error.kind() == ErrorKind::AuthenticationFailed {
            StoreError::Refused(format!("Redis at {address} refused the login: the password is wrong or missing"))
        } else {
            StoreError::Outage(format!("Redis at {address}: {error}"))
        }
    }
}

fn walk_key(walk: &Walk) -> String {
    let salt: String = walk.salt.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("walk:1:{salt}")
}

impl EchoStore for RedisStore {
    async fn keep(&self, walk: &Walk) -> Result<(), StoreError> {
        let mut command = self.script(KEEP, &["walks:1", &walk_key(walk)]);
        command.arg(encode(walk)).arg(walk.expires().0).arg(ECHOES).arg(self.key("walk:")).arg(ECHO_LIFE_MS);
        self.run(&command).await
    }

    async fn recent(&self, now: ServerMs) -> Result<Recent, StoreError> {
        let values: Vec<(Vec<u8>, i64)> =
            self.run(self.script(RECENT, &["walks:1"]).arg(ECHOES).arg(WALK_BYTES_MAX)).await?;
        let stored: Vec<_> = values.iter().filter_map(|(value, left_ms)| Some((decode(value)?, *left_ms))).collect();
        let unreadable = values.len() - stored.len();
        let sorted = self.lifetimes.lock().unwrap_or_else(PoisonError::into_inner).sort(stored, Instant::now());
        for walk in &sorted.overdue {
            self.delete(walk).await?;
        }
        let mut walks = sorted.sound;
        walks.retain(|walk| now < walk.expires());
        Ok(Recent { walks, unreadable })
    }

    async fn erase(&self, theirs: impl Fn(&Walk) -> bool) -> Result<(), StoreError> {
        for walk in self.recent(ServerMs(0)).await?.walks.iter().filter(|walk| theirs(walk)) {
            self.delete(walk).await?;
        }
        Ok(())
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
