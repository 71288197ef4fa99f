//! The suite on one server, behind Sentinel and in a Cluster, each with a restricted user.

use crate::{keep, kept, now, suite};
use plaza_store::{RedisStore, StoreError};
use plaza_tests::{Monitor, RedisSet, Rights, Topology, until};

async fn passes_the_suite(topology: Topology) -> RedisSet {
    let set = RedisSet::start(topology, Rights::Walks, None).await;
    let monitor = Monitor::start(set.master()).await;
    suite::run_on(&set.url).await;
    monitor.assert_fit_for_managed_services().await;
    assert_eq!(set.refused(), [""; 0]);

    let store = RedisStore::new(&set.url, "plaza:busy:").unwrap();
    let newest_connection = || {
        let clients = set.master().say(&["CLIENT", "LIST"]);
        let ours = clients.lines().filter(|client| client.contains(" user=plaza "));
        ours.map(|client| client["id=".len()..].split(' ').next().unwrap().parse::<u64>().unwrap()).max().unwrap()
    };
    keep(&store, [1]).await;
    let first = newest_connection();
    keep(&store, 2..=20).await;
    assert_eq!(newest_connection(), first, "calls share a connection");

    let refusal = async |url: String| match RedisStore::new(&url, "plaza:").unwrap().ping().await {
        Err(StoreError::Refused(why)) => assert!(why.contains("password") && !why.contains("sesame"), "{why}"),
        other => panic!("{url}: {other:?}"),
    };
    refusal(set.url.replace("open", "shut")).await;
    refusal(set.url.replace("plaza:open%2Csesame@", "")).await;
    if topology == Topology::Sentinel {
        refusal(set.url.replace("=sesame", "=shut-sesame")).await;
        refusal(set.url.split('?').next().unwrap().into()).await;
    }
    set
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn one_server() {
    passes_the_suite(Topology::Server).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn sentinel_and_with_one_of_them_frozen() {
    let mut set = passes_the_suite(Topology::Sentinel).await;
    let misnamed = RedisStore::new(&set.url.replace("/walks", "/wakls"), "plaza:").unwrap().ping().await;
    assert!(
        matches!(&misnamed, Err(StoreError::Outage(why)) if why.contains("wakls") && why.contains("no live master"))
    );
    set.others[0].process.signal(plaza_tests::Signal::STOP);
    let store = RedisStore::new(&set.url, "plaza:").unwrap();
    until("the other Sentinels to be asked", async || store.ping().await.is_ok()).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn cluster_and_when_the_slot_moves() {
    let set = passes_the_suite(Topology::Cluster).await;
    let alone = RedisStore::new(&format!("redis://plaza:open%2Csesame@127.0.0.1:{}", set.others[0].port), "plaza:");
    let result = alone.unwrap().ping().await;
    assert!(matches!(&result, Err(StoreError::Refused(why)) if why.contains("redis+cluster")), "{result:?}");

    let store = RedisStore::new(&set.url, "plaza:").unwrap();
    keep(&store, 1..=2).await;
    set.move_slot();
    until("the store to follow", async || store.ping().await.is_ok()).await;
    keep(&store, [3]).await;
    assert_eq!(kept(&store, now()).await, [3, 2, 1]);
    assert!(set.others[0].keys().contains(&"plaza:{plaza}:walks:1".into()));
}
