//! The first release shares a Redis with this one during an upgrade or a rollback. These are its scripts: never edit them.

use crate::{keep, kept, now, start, walk};
use plaza_protocol::encode;
use plaza_store::{NodeList, RedisStore};
use plaza_tests::until;
use std::time::Duration;

const KEEP: &str = "
if not redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PXAT', ARGV[2]) then return 0 end
if redis.call('TYPE', KEYS[1]).ok ~= 'list' then redis.call('DEL', KEYS[1]) end
redis.call('LPUSH', KEYS[1], KEYS[2])
for _, evicted in ipairs(redis.call('LRANGE', KEYS[1], ARGV[3], -1)) do
  if string.sub(evicted, 1, #ARGV[4]) == ARGV[4] then redis.call('DEL', evicted) end
end
redis.call('LTRIM', KEYS[1], 0, ARGV[3] - 1)
redis.call('PEXPIREAT', KEYS[1], math.max(ARGV[2], redis.call('PEXPIRETIME', KEYS[1])))
return 1";

const RECENT: &str = "
local list = redis.call('TYPE', KEYS[1]).ok
if list ~= 'list' and list ~= 'none' then return {''} end
local walks = {}
for _, key in ipairs(redis.call('LRANGE', KEYS[1], 0, ARGV[1] - 1)) do
  local kind = redis.call('TYPE', key).ok
  if kind == 'string' and redis.call('STRLEN', key) <= tonumber(ARGV[2]) then table.insert(walks, redis.call('GET', key))
  elseif kind ~= 'none' then table.insert(walks, '') end
end
return walks";

const REGISTER: &str = "
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('ZADD', KEYS[1], now + ARGV[2], ARGV[1])
redis.call('PEXPIREAT', KEYS[1], redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2])
return 1";

const NODES: &str = "
local time = redis.call('TIME')
return redis.call('ZRANGEBYSCORE', KEYS[1], time[1] * 1000 + math.floor(time[2] / 1000) + 1, '+inf', 'LIMIT', 0, ARGV[1])";

async fn keep_as_released(store: &RedisStore, number: u8) {
    let walk = walk(number, now());
    let mut script = store.script(KEEP, &["walks:1", &format!("walk:1:{}", format!("{number:02x}").repeat(16))]);
    store.run(script.arg(encode(&walk)).arg(walk.expires().0).arg(8).arg("plaza:{plaza}:walk:")).await.unwrap()
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn each_release_reads_and_evicts_the_others_walks() {
    let (redis, store) = start(&[]).await;
    for number in (1..12).step_by(2) {
        keep_as_released(&store, number).await;
        keep(&store, [number + 1]).await;
    }
    keep_as_released(&store, 13).await;
    let wanted = [13, 12, 11, 10, 9, 8, 7, 6];
    assert_eq!((redis.keys().len(), kept(&store, now()).await), (9, wanted.into()));
    let values: Vec<Vec<u8>> = store.run(store.script(RECENT, &["walks:1"]).arg(8).arg(65_536)).await.unwrap();
    let walks = values.iter().map(|value| plaza_protocol::decode::<plaza_world::echoes::Walk>(value).unwrap());
    assert_eq!(walks.map(|walk| walk.salt[0]).collect::<Vec<_>>(), wanted);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn each_release_lists_the_others_nodes_until_they_drop_out() {
    let (_redis, store) = start(&[]).await;
    for (address, ms) in [("old:1", 600_000), ("old:gone", 100)] {
        store.run::<()>(store.script(REGISTER, &["nodes"]).arg(address).arg(ms)).await.unwrap();
    }
    until("the old node to drop out", async || store.nodes().await.unwrap() == ["old:1"]).await;
    store.register("new:1", Duration::from_secs(900)).await.unwrap();
    store.register("new:gone", Duration::from_millis(100)).await.unwrap();
    until("the new node to drop out", async || {
        store.run::<Vec<String>>(store.script(NODES, &["nodes"]).arg(1024)).await.unwrap() == ["old:1", "new:1"]
    })
    .await;
    assert_eq!(store.nodes().await.unwrap(), ["old:1", "new:1"]);
}
