//! What is left in Redis, and what happens when it misbehaves. TLS is tested with the binary, which reads the roots.

use crate::{HOUR_MS, keep, kept, now, start, walk};
use plaza_protocol::limits::ECHO_LIFE_MS;
use plaza_protocol::{ServerMs, encode};
use plaza_store::{EchoStore, NodeList, RedisStore, StoreError};
use plaza_tests::{Redis, Signal, free_port, until};
use plaza_world::echoes::Walk;
use std::time::Duration;

/// These names are part of the stored format.
const LIST: &str = "plaza:{plaza}:walks:1";

fn key(number: u8) -> String {
    format!("plaza:{{plaza}}:walk:1:{}", format!("{number:02x}").repeat(16))
}

fn expiry(redis: &Redis, key: &str) -> ServerMs {
    ServerMs(String::from_utf8(redis.ask(&["PEXPIRETIME", key])).unwrap().parse().unwrap())
}

#[track_caller]
fn assert_outage(result: Result<(), StoreError>, cause: &str) {
    assert!(matches!(&result, Err(StoreError::Outage(why)) if why.contains(cause)), "{result:?}");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_an_evicted_walk_is_deleted_and_nothing_else_is_stored() {
    let (redis, store) = start(&[]).await;
    keep(&store, 1..=9).await;
    let last = walk(10, now());
    store.keep(&last).await.unwrap();
    let mut keys = redis.keys();
    keys.sort();
    assert_eq!(keys, (3..=10).map(key).chain([LIST.into()]).collect::<Vec<_>>());
    assert_eq!(redis.ask(&["GET", &key(10)]), encode(&last));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_a_reader_evicts_for_a_writer_that_died_halfway() {
    let (redis, store) = start(&[]).await;
    keep(&store, 2..=9).await;
    redis.ask(&["SET", &key(1), "the oldest"]);
    redis.ask(&["RPUSH", LIST, &key(1)]);
    assert_eq!(kept(&store, now()).await, [9, 8, 7, 6, 5, 4, 3, 2]);
    assert_eq!((redis.say(&["EXISTS", &key(1)]), redis.say(&["LLEN", LIST])), ("0".into(), "8".into()));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_each_walk_expires_on_the_hour_and_the_list_with_its_last() {
    let (redis, store) = start(&[]).await;
    let (newer, delayed) = (walk(1, now()), walk(2, now() - 50 * HOUR_MS));
    store.keep(&newer).await.unwrap();
    store.keep(&delayed).await.unwrap();
    assert_eq!([expiry(&redis, &key(1)), expiry(&redis, &key(2))], [newer.expires(), delayed.expires()]);
    assert_eq!((expiry(&redis, LIST), newer.expires().0 % HOUR_MS), (newer.expires(), 0));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_a_writer_whose_clock_is_ahead_gets_no_more_than_seven_days() {
    let (redis, store) = start(&[]).await;
    let earliest = walk(0, now()).expires();
    store.keep(&walk(1, now() + 8 * 24 * HOUR_MS)).await.unwrap();
    for key in [&key(1), LIST] {
        assert!([earliest, walk(0, now()).expires()].contains(&expiry(&redis, key)), "{key}");
    }
    assert_eq!(kept(&store, now()).await, [1]);
}

/// An expiry that is put off is what a reader sees of Redis's clock being set back.
#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_a_walk_whose_expiry_has_moved_away_is_deleted() {
    let (redis, store) = start(&[]).await;
    let three_days_ago = now() - 72 * HOUR_MS;
    for number in 1..=4 {
        store.keep(&walk(number, three_days_ago)).await.unwrap();
    }
    let put_off = |number, hours: i64| {
        redis.ask(&["PEXPIREAT", &key(number), &(expiry(&redis, &key(number)) + hours * HOUR_MS).0.to_string()])
    };
    put_off(1, 8 * 24);
    redis.ask(&["PERSIST", &key(2)]);
    assert_eq!(kept(&store, now()).await, [4, 3]);
    put_off(3, 1);
    assert_eq!((kept(&store, now()).await, redis.keys().len()), (vec![4], 2));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e1_everything_goes_by_itself_with_no_server_running() {
    let (redis, store) = start(&[]).await;
    store.keep(&Walk { hour: now() - ECHO_LIFE_MS + 300, ..walk(1, now()) }).await.unwrap();
    store.register("node:1", Duration::from_millis(300)).await.unwrap();
    drop(store);
    until("Redis to be empty", async || redis.keys().is_empty()).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_value_that_cannot_be_read_is_skipped_and_counted() {
    let (redis, store) = start(&[]).await;
    keep(&store, 1..=6).await;
    redis.ask(&["SET", &key(2), "rubbish"]);
    redis.ask(&["SETRANGE", &key(3), "1000000", "x"]);
    redis.ask(&["DEL", &key(4), &key(5)]);
    redis.ask(&["HSET", &key(4), "not", "a string"]);
    assert_eq!((kept(&store, now()).await, store.recent(now()).await.unwrap().unreadable), (vec![6, 1], 3));
    keep(&store, 7..=14).await;
    assert_eq!((store.recent(now()).await.unwrap().unreadable, redis.keys().len()), (0, 9));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_list_that_cannot_be_read_is_counted_and_begun_again() {
    let (redis, store) = start(&[]).await;
    redis.ask(&["SET", LIST, "not a list"]);
    assert_eq!(store.recent(now()).await.map(|recent| recent.unreadable), Ok(1));
    keep(&store, [1]).await;
    assert_eq!(kept(&store, now()).await, [1]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn what_belongs_to_others_is_left_alone() {
    let (redis, store) = start(&[]).await;
    let neighbour = RedisStore::new(&redis.url(), "staging:").unwrap();
    keep(&neighbour, [99]).await;
    neighbour.register("theirs:1", Duration::from_secs(600)).await.unwrap();
    redis.ask(&["SET", "scores", "precious"]);
    redis.ask(&["LPUSH", LIST, "scores"]);
    keep(&store, 1..=9).await;
    assert_eq!((kept(&neighbour, now()).await, redis.ask(&["GET", "scores"])), (vec![99], b"precious".into()));
    assert_eq!(store.nodes().await, Ok(vec![]));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_full_redis_refuses_a_walk_whole_and_still_lists_nodes() {
    let (redis, store) = start(&[]).await;
    keep(&store, [1]).await;
    redis.ask(&["CONFIG", "SET", "maxmemory", "1"]);
    assert_outage(store.keep(&walk(2, now())).await, "maxmemory");
    assert_eq!((kept(&store, now()).await, redis.keys().len()), (vec![1], 2));
    store.register("node:1", Duration::from_secs(600)).await.unwrap();
    assert_eq!(store.nodes().await, Ok(vec!["node:1".into()]));
    redis.ask(&["CONFIG", "SET", "maxmemory", "0"]);
    keep(&store, [2]).await;
    assert_eq!(kept(&store, now()).await, [2, 1]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_write_that_timed_out_is_stored_once_when_repeated() {
    let (redis, store) = start(&[]).await;
    let walk = walk(1, now());
    redis.ask(&["CLIENT", "PAUSE", "600000", "WRITE"]);
    assert_outage(store.keep(&walk).await, "did not answer");
    redis.ask(&["CLIENT", "UNPAUSE"]);
    store.keep(&walk).await.unwrap();
    assert_eq!(kept(&store, now()).await, [1]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_store_outlives_a_frozen_a_restarted_and_a_demoted_redis() {
    let (mut redis, store) = start(&[]).await;
    keep(&store, [1]).await;
    redis.process.signal(Signal::STOP);
    assert_outage(store.ping().await, "did not answer");
    redis.start_again().await;
    keep(&store, [2]).await;

    let master = Redis::start(&["--requirepass", "so that it never syncs"]).await;
    redis.ask(&["REPLICAOF", "127.0.0.1", &master.port.to_string()]);
    assert_outage(store.keep(&walk(3, now())).await, "read only");
    // Behind a managed endpoint, only a new connection reaches the new master.
    until("the connection to be dropped", async || {
        !String::from_utf8_lossy(&redis.ask(&["CLIENT", "LIST"])).contains("cmd=eval")
    })
    .await;
    redis.ask(&["REPLICAOF", "NO", "ONE"]);
    keep(&store, [3]).await;
    assert_eq!(kept(&store, now()).await, [3, 2]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_password_is_used_and_a_wrong_one_is_named_but_not_shown() {
    let user = ["--user", "plaza", "on", ">sesame", "~plaza:*", "+@all"];
    let redis = Redis::start(&[&["--requirepass", "p@ss/sesame"], &user[..]].concat()).await;
    let store = |login: &str| RedisStore::new(&format!("redis://{login}127.0.0.1:{}/2", redis.port), "plaza:").unwrap();
    keep(&store(":p%40ss%2Fsesame@"), [1]).await;
    keep(&store("plaza:sesame@"), [2]).await;
    assert_eq!(kept(&store("plaza:sesame@"), now()).await, [2, 1]);
    for login in ["", ":not-sesame@", "nobody:sesame@"] {
        let result = store(login).ping().await;
        let named = |why: &str| why.contains("password") && !why.contains("sesame");
        assert!(matches!(&result, Err(StoreError::Refused(why)) if named(why)), "{login}: {result:?}");
    }
}

#[tokio::test]
async fn a_wrong_address_is_named_without_its_password() {
    let address = format!("127.0.0.1:{}", free_port());
    let result = RedisStore::new(&format!("redis://:sesame@{address}"), "plaza:").unwrap().ping().await;
    assert!(!format!("{result:?}").contains("sesame"));
    assert_outage(result, &address);
    for url in
        ["", ":sesame@127.0.0.1", "http://:sesame@127.0.0.1", "redis://:sesame@127.0.0.1:port", "redis://:ses/ame@"]
    {
        let Err(StoreError::Refused(why)) = RedisStore::new(url, "plaza:") else { panic!("{url} was taken") };
        assert!(why.contains("redis://") && !why.contains("ses"), "{why}");
    }
}
