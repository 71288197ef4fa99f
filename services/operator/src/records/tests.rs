//! Gateways' records round one real Redis. Each reads only when a test says so, which fixes the order.

use super::*;
use crate::RedisRecords;
use crate::rules::limits::DAY_MS;
use crate::rules::tests::{ban, report, sample};
use crate::rules::{Kind, ReportStatus};
use plaza_store::RedisStore;
use plaza_tests::{Monitor, Redis, RedisSet, Rights, Signal, Topology, until};
use std::collections::BTreeSet;

struct Gateway {
    records: Rc<Records>,
    obeyed: Rc<RefCell<Vec<Command>>>,
}

impl Gateway {
    async fn start(redis: &Redis) -> Self {
        Self::on(&redis.url()).await
    }

    async fn on(url: &str) -> Self {
        let store = Store::Redis(RedisRecords::new(RedisStore::new(url, "plaza:").unwrap()));
        let obeyed = Rc::<RefCell<Vec<_>>>::default();
        let log = obeyed.clone();
        let obey = move |command| log.borrow_mut().push(command);
        let records = Records::new(store, false, Clock::new(None), OperatorMetrics::new(None), obey);
        let gateway = Self { records, obeyed };
        gateway.catch_up().await;
        gateway
    }

    async fn catch_up(&self) {
        until("the store to answer", async || {
            while self.records.follow_once().await {}
            self.records.fault().is_none()
        })
        .await;
    }

    async fn ban(&self, who: &'static str) -> Result<(), Failure> {
        self.records.commit(move |draft| draft.sanction("key", ban(who, draft.now, DAY_MS))).await
    }

    async fn act(&self, action: impl Fn(&mut Draft) + 'static) {
        self.records.commit_always(action).await.unwrap();
    }

    /// As the commands have left it.
    fn banned(&self) -> Vec<String> {
        let mut banned = BTreeSet::new();
        for command in self.obeyed.borrow().iter() {
            match command {
                Command::Sanction(who, Some(_)) => banned.insert(who.0.to_string()),
                Command::Sanction(who, None) => banned.remove(&*who.0),
                _ => false,
            };
        }
        banned.into_iter().collect()
    }
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn version_1_is_found_under_its_keys() {
    let (redis, wanted) = (Redis::start(&[]).await, sample());
    let key = |name: &str| format!("plaza:{{plaza}}:records:1:{name}");
    for record in wanted.all() {
        let name = record.key.to_string();
        redis.ask(&["SET", &key(&name), &serde_json::to_string(record).unwrap()]);
        redis.ask(&["ZADD", &key("index"), &record.expires.to_string(), &name]);
    }
    redis.ask(&["SET", &key("audit:damaged"), "{"]);
    redis.ask(&["ZADD", &key("index"), "1", "audit:damaged"]);
    redis.ask(&["XADD", &key("feed"), "*", "keys", ""]);
    assert!(Gateway::start(&redis).await.records.ledger().all().eq(wanted.all()));
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn nothing_is_written_unasked_and_every_key_expires() {
    let redis = Redis::start(&[]).await;
    let gateway = Gateway::start(&redis).await;
    gateway.catch_up().await;
    assert_eq!(redis.keys(), [""; 0]);
    gateway.ban("pest").await.unwrap();
    for key in redis.keys() {
        assert!(!key.contains("pest") && !redis.ask(&["PTTL", &key]).starts_with(b"-"), "{key}");
    }
}

/// With a restricted user. Each scene finds Redis empty.
async fn passes_the_suite(topology: Topology) {
    let set = RedisSet::start(topology, Rights::Records, None).await;
    let monitor = Monitor::start(set.master()).await;
    an_order_is_obeyed_once_and_not_by_a_gateway_that_starts_later(&set.url).await;
    set.master().ask(&["FLUSHALL"]);
    closing_a_report_while_another_gateway_erases_it_undoes_neither(&set.url).await;
    set.master().ask(&["FLUSHALL"]);
    what_a_new_master_lacks_is_restored(&set).await;
    the_master_rewrites_its_file(&set).await;
    monitor.assert_fit_for_managed_services().await;
    assert_eq!(set.refused(), [""; 0]);
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn one_server_passes_the_suite() {
    passes_the_suite(Topology::Server).await;
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn sentinel_passes_the_suite() {
    passes_the_suite(Topology::Sentinel).await;
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn a_cluster_passes_the_suite() {
    passes_the_suite(Topology::Cluster).await;
}

async fn what_a_new_master_lacks_is_restored(set: &RedisSet) {
    let gateway = Gateway::on(&set.url).await;
    gateway.ban("pest").await.unwrap();
    set.master().ask(&["FLUSHALL"]);
    gateway.catch_up().await;
    assert_eq!(Gateway::on(&set.url).await.banned(), ["pest"]);
}

async fn the_master_rewrites_its_file(set: &RedisSet) {
    let (gateway, master) = (Gateway::on(&set.url).await, set.master());
    master.ask(&["CONFIG", "SET", "appendonly", "yes"]);
    until("a rewrite after the first", async || {
        gateway.records.compact().await.unwrap();
        master.info("aof_rewrites").parse::<u32>().unwrap() > 1
    })
    .await;
}

async fn an_order_is_obeyed_once_and_not_by_a_gateway_that_starts_later(url: &str) {
    let (one, two) = (Gateway::on(url).await, Gateway::on(url).await);
    one.act(|draft| draft.kick("key", &"pest".into())).await;
    let late = Gateway::on(url).await;
    for gateway in [&one, &two, &late, &one, &two] {
        gateway.catch_up().await;
    }
    let kicked = vec![Command::Kick("pest".into())];
    assert_eq!([one, two, late].map(|gateway| gateway.obeyed.take()), [kicked.clone(), kicked, vec![]]);
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn an_emptied_redis_is_restored_and_a_stale_gateway_brings_no_lifted_ban_back() {
    let mut redis = Redis::start(&[]).await;
    let (one, stale) = (Gateway::start(&redis).await, Gateway::start(&redis).await);
    one.ban("forgiven").await.unwrap();
    one.ban("pest").await.unwrap();
    stale.catch_up().await;
    one.act(|draft| draft.lift("key", &"forgiven".into())).await;
    for order in [[&stale, &one, &stale], [&one, &stale, &one]] {
        redis.start_again().await;
        for gateway in order {
            gateway.catch_up().await;
        }
        let new = Gateway::start(&redis).await;
        assert_eq!([new.banned(), one.banned(), stale.banned()], [["pest"]; 3]);
        assert_eq!(new.records.ledger().count(Kind::Audit), 3);
    }
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn a_redis_that_goes_back_to_a_snapshot_gets_what_came_after() {
    let mut redis = Redis::start(&[]).await;
    let gateway = Gateway::start(&redis).await;
    gateway.ban("forgiven").await.unwrap();
    gateway.ban("pest").await.unwrap();
    redis.ask(&["SAVE"]);
    gateway.act(|draft| draft.lift("key", &"forgiven".into())).await;
    // At once, so that the gateway has not read its own write back.
    redis.start_again().await;
    gateway.catch_up().await;
    assert_eq!(Gateway::start(&redis).await.banned(), ["pest"]);
}

async fn closing_a_report_while_another_gateway_erases_it_undoes_neither(url: &str) {
    let (one, two) = (Gateway::on(url).await, Gateway::on(url).await);
    for _ in 0..10 {
        one.records.commit(|draft| draft.add_reports(&[report("child", "pest")], DAY_MS)).await.unwrap();
        let id = one.records.ledger().reports(None, 0).next_back().unwrap().0.to_string();
        let ids = BTreeSet::from([id.clone()]);
        let close = two.act(move |draft| draft.set_status("key", &ids, ReportStatus::Dismissed).unwrap());
        tokio::join!(close, one.act(|draft| _ = draft.erase("key", &"child".into())));
        one.catch_up().await;
        let report = one.records.ledger().report(&id, 0).unwrap().clone();
        assert_eq!((report.status, report.reporter), (ReportStatus::Dismissed, None));
    }
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn a_write_to_a_full_frozen_or_dead_redis_fails_and_is_not_obeyed() {
    let mut redis = Redis::start(&[]).await;
    let gateway = Gateway::start(&redis).await;
    gateway.ban("pest").await.unwrap();
    redis.ask(&["CONFIG", "SET", "maxmemory", "1"]);
    assert!(gateway.ban("while full").await.unwrap_err().to_string().contains("OOM"));
    redis.process.signal(Signal::STOP);
    assert!(matches!(gateway.ban("while frozen").await, Err(Failure::NotStored(_))));
    redis.process.kill();
    assert!(matches!(gateway.ban("while dead").await, Err(Failure::NotStored(_))));
    assert_eq!(gateway.banned(), ["pest"]);
}

#[tokio::test(flavor = "local")]
#[ignore = "needs redis-server"]
async fn compacting_takes_what_was_erased_off_the_disk_and_makes_no_file_where_there_was_none() {
    let on_disk = |redis: &Redis| {
        let files = std::fs::read_dir(redis.process.folder().join("appendonlydir")).into_iter().flatten();
        let bytes = files.filter_map(|file| std::fs::read(file.ok()?.path()).ok()).flatten().collect::<Vec<_>>();
        String::from_utf8_lossy(&bytes).into_owned()
    };
    let redis = Redis::start(&["--appendonly", "yes", "--appendfsync", "always", "--rdbcompression", "no"]).await;
    let gateway = Gateway::start(&redis).await;
    gateway.records.commit(|draft| draft.add_reports(&[report("child", "pest")], DAY_MS)).await.unwrap();
    gateway.act(|draft| _ = draft.erase("key", &"child".into())).await;
    assert!(on_disk(&redis).contains(r#""reporter":"child""#));
    gateway.records.compact().await.unwrap();
    until("the file to be written afresh", async || !on_disk(&redis).contains(r#""reporter":"child""#)).await;

    let diskless = Redis::start(&[]).await;
    Gateway::start(&diskless).await.records.compact().await.unwrap();
    assert!(String::from_utf8_lossy(&diskless.ask(&["INFO", "persistence"])).contains("aof_rewrites:0"));
}
