//! Records in Redis: a key for each, which expires by itself, an index of those keys, and a feed of the latest changes.
//!
//! A reader holds its place in the feed. If that entry has gone, then Redis was emptied or rolled back, or the reader
//! fell far behind, and it compares its whole ledger with Redis's.

use crate::rules::limits::DAY_MS;
use crate::rules::{Change, Key, Kind, Ledger, Ms, Record};
use plaza_store::{RedisStore, StoreError};
use std::cell::RefCell;
use std::collections::HashSet;

const PREFIX: &str = "records:1:";
const FEED: &str = "records:1:feed";
const INDEX: &str = "records:1:index";
const FEED_ENTRIES_MAX: usize = 10_000;
const ENTRIES_AT_ONCE: usize = 256;
/// Few enough that neither Redis nor the gateway's thread is held up.
const RECORDS_AT_ONCE: usize = 256;

/// KEYS: the feed, the index, the records. ARGV: whether all or none, the time, the feed's length, how long to keep
/// the two lists; then for each record the newest revision that it may replace, its name, its life and its value.
/// It gives the feed's new entry, if it wrote anything.
/// A record is written first because a full Redis lets a script go on once it has written.
const WRITE: &str = r#"
local chosen, names = {}, {}
for n = 1, #KEYS - 2 do
  local held = tonumber(string.match(redis.call('GETRANGE', KEYS[n + 2], 0, 31), '^{"rev":(%d+)')) or 0
  if held <= tonumber(ARGV[4 * n + 1]) then table.insert(chosen, n) elseif ARGV[1] == '1' then return false end
end
if #chosen == 0 and #KEYS > 2 then return false end
for _, n in ipairs(chosen) do
  redis.call('SET', KEYS[n + 2], ARGV[4 * n + 4], 'PX', ARGV[4 * n + 3])
  redis.call('ZADD', KEYS[2], ARGV[2] + ARGV[4 * n + 3], ARGV[4 * n + 2])
  table.insert(names, ARGV[4 * n + 2])
end
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', ARGV[2] - 86400000)
local entry = redis.call('XADD', KEYS[1], 'MAXLEN', '~', ARGV[3], '*', 'keys', table.concat(names, ' '))
for list = 1, 2 do
  if redis.call('PTTL', KEYS[list]) < tonumber(ARGV[4]) then redis.call('PEXPIRE', KEYS[list], ARGV[4]) end
end
return entry"#;

/// KEYS: the feed. ARGV: XRANGE or XREVRANGE, from, to, how many. Gives each entry's id, then its names.
const ENTRIES: &str = "
local flat = {}
for _, entry in ipairs(redis.call(ARGV[1], KEYS[1], ARGV[2], ARGV[3], 'COUNT', ARGV[4])) do
  table.insert(flat, entry[1])
  table.insert(flat, entry[2][2])
end
return flat";

const SCAN: &str = "return redis.call('ZSCAN', KEYS[1], ARGV[1], 'COUNT', ARGV[2])";
const FETCH: &str = "return redis.call('MGET', unpack(KEYS))";

pub struct RedisRecords {
    redis: RedisStore,
    /// The last entry of the feed that was read. None while there has been none.
    place: Option<String>,
    /// The entry of this gateway's last write, until it is read back. One that never comes was lost.
    written: Option<String>,
    /// What the ledger has and Redis lacks, the most urgent last.
    lacking: Vec<Key>,
}

impl RedisRecords {
    pub fn new(redis: RedisStore) -> Self {
        Self { redis, place: None, written: None, lacking: Vec::new() }
    }

    /// Gives `take` everything that has been written since the last call, and perhaps more.
    pub(crate) async fn read(
        &mut self,
        ledger: &RefCell<Ledger>,
        now: Ms,
        take: impl Fn(Record),
    ) -> Result<(), StoreError> {
        while let Some(place) = self.place.clone() {
            let entries = self.entries("XRANGE", &place, "+", ENTRIES_AT_ONCE).await?;
            if entries.first().is_none_or(|(id, _)| *id != place) {
                break;
            }
            let names: Vec<_> = entries[1..].iter().flat_map(|(_, names)| names.split_whitespace()).collect();
            self.fetch(&names, &take).await?;
            self.place = entries.last().map(|(id, _)| id.clone());
            self.written.take_if(|written| entries.iter().any(|(id, _)| id == written));
            match (entries.len() < ENTRIES_AT_ONCE, &self.written) {
                (true, None) => return Ok(()),
                (true, Some(_)) => break,
                (false, _) => {}
            }
        }
        self.read_all(ledger, now, take).await
    }

    async fn read_all(&mut self, ledger: &RefCell<Ledger>, now: Ms, take: impl Fn(Record)) -> Result<(), StoreError> {
        let is_worth_restoring = |record: &&Record| now < record.expires && record.key.kind != Kind::Order;
        self.place = None;
        let mut newest = self.newest_entry().await?;
        if newest.is_none() {
            if !ledger.borrow().all().any(|record| is_worth_restoring(&record)) {
                return Ok(());
            }
            // An entry to hold on to, so that it will show if Redis is emptied again.
            self.run_write(&[], false, now).await?;
            newest = self.newest_entry().await?;
        }
        let (mut cursor, current) = (String::from("0"), RefCell::new(HashSet::new()));
        loop {
            let mut scan = self.redis.script(SCAN, &[INDEX]);
            let page: (String, Vec<(String, String)>) = self.redis.run(scan.arg(&cursor).arg(RECORDS_AT_ONCE)).await?;
            let (next, scored) = page;
            let names: Vec<_> = scored.iter().map(|(name, _)| name.as_str()).collect();
            self.fetch(&names, |record| {
                if record.rev >= ledger.borrow().rev(&record.key) {
                    current.borrow_mut().insert(record.key.clone());
                }
                take(record);
            })
            .await?;
            cursor = next;
            if cursor == "0" {
                break;
            }
        }
        let (ledger, current) = (ledger.borrow(), current.into_inner());
        let lacking = ledger.all().filter(is_worth_restoring).filter(|record| !current.contains(&record.key));
        self.lacking = lacking.map(|record| record.key.clone()).collect();
        self.lacking.reverse();
        if !self.lacking.is_empty() {
            tracing::warn!(count = self.lacking.len(), "Redis has lost records, which this gateway will restore");
        }
        (self.place, self.written) = (newest, None);
        Ok(())
    }

    /// Writes back a few of the records that Redis lacks, and says whether more are left. It replaces none that is newer.
    pub(crate) async fn restore_some(&mut self, ledger: &RefCell<Ledger>, now: Ms) -> Result<bool, StoreError> {
        let left = self.lacking.len().saturating_sub(RECORDS_AT_ONCE);
        let copy = |key| ledger.borrow().get(key).filter(|record| now < record.expires).cloned();
        let records = self.lacking[left..].iter().filter_map(copy);
        let changes: Vec<_> = records.map(|record| Change { based_on: record.rev - 1, record }).collect();
        if !changes.is_empty() {
            self.run_write(&changes, false, now).await?;
        }
        self.lacking.truncate(left);
        Ok(left > 0)
    }

    pub(super) async fn write(&mut self, changes: &[Change], now: Ms) -> Result<bool, StoreError> {
        self.run_write(changes, true, now).await
    }

    /// One that has expired is skipped, and so is one that can't be read.
    pub(crate) async fn fetch(&self, names: &[impl AsRef<str>], take: impl Fn(Record)) -> Result<(), StoreError> {
        for names in names.chunks(RECORDS_AT_ONCE) {
            let keys: Vec<_> = names.iter().map(|name| format!("{PREFIX}{}", name.as_ref())).collect();
            let keys: Vec<_> = keys.iter().map(String::as_str).collect();
            let values: Vec<Option<Vec<u8>>> = self.redis.run(&self.redis.script(FETCH, &keys)).await?;
            for (key, value) in keys.iter().zip(values) {
                match value.map(|value| serde_json::from_slice(&value)) {
                    Some(Ok(record)) => take(record),
                    Some(Err(_)) => tracing::warn!(key, "a record can't be read, and was skipped"),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// An append-only file keeps what has expired or been erased until it is written afresh. This only starts that.
    pub(crate) async fn compact(&self) -> Result<(), StoreError> {
        let state: String = self.redis.run(redis::cmd("INFO").arg("persistence")).await?;
        // A Redis that has no such file would make one, and it may hold walks.
        if state.contains("aof_enabled:1") && state.contains("aof_rewrite_in_progress:0") {
            self.redis.run::<()>(&redis::cmd("BGREWRITEAOF")).await?;
        }
        Ok(())
    }

    async fn run_write(&mut self, changes: &[Change], all_or_none: bool, now: Ms) -> Result<bool, StoreError> {
        // A life and not an instant, so that Redis's clock doesn't matter.
        let life = |change: &Change| (change.record.expires - now).max(1);
        let keys: Vec<_> = changes.iter().map(|change| format!("{PREFIX}{}", change.record.key)).collect();
        let keys: Vec<_> = [FEED, INDEX].into_iter().chain(keys.iter().map(String::as_str)).collect();
        let mut script = self.redis.script(WRITE, &keys);
        script
            .arg(u8::from(all_or_none))
            .arg(now)
            .arg(FEED_ENTRIES_MAX)
            .arg(changes.iter().map(life).fold(DAY_MS, Ms::max));
        for change in changes {
            let value = serde_json::to_string(&change.record).expect("our own types always encode");
            script.arg(change.based_on).arg(change.record.key.to_string()).arg(life(change)).arg(value);
        }
        self.written = self.redis.run(&script).await?;
        Ok(self.written.is_some())
    }

    async fn newest_entry(&self) -> Result<Option<String>, StoreError> {
        Ok(self.entries("XREVRANGE", "+", "-", 1).await?.pop().map(|(id, _)| id))
    }

    async fn entries(&self, how: &str, from: &str, to: &str, most: usize) -> Result<Vec<(String, String)>, StoreError> {
        self.redis.run(self.redis.script(ENTRIES, &[FEED]).arg(how).arg(from).arg(to).arg(most)).await
    }
}
