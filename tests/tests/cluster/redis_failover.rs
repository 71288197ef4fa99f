//! The masters of the walks' Redis and of the records' are lost at once. Both are behind TLS, with a private CA.

use crate::outage::{echoes, visit};
use crate::scene::{Scene, turn};
use plaza_client::fetch;
use plaza_protocol::{Hello, ToClient};
use plaza_tests::{Certificates, PATIENCE, RedisSet, Rights, Server, Signal, Topology, guest, until};

const ADMIN_KEY: &str = "the key that the safety lead holds";

/// Bans a newcomer through one gateway, trying until that works, and waits for the other to send them away.
async fn ban(through: &Server, on: &Server) {
    let (mut socket, welcome) = on.join(Hello { zone: Some("Asia/Tokyo".into()), ..guest() }).await;
    let url = format!("http://{}/v1/collectors/{}/sanction", through.admin_address, welcome.collectors[0].id.0);
    until("a ban to be taken", async || {
        let request = fetch::client().put(&url).bearer_auth(ADMIN_KEY).timeout(PATIENCE);
        let status = fetch::send(request.body(r#"{"kind":"ban","seconds":3600}"#)).await.unwrap().status();
        assert!(status.is_success() || status == 503, "{status}");
        status.is_success()
    })
    .await;
    let sent_away = async { while !matches!(socket.receive().await.unwrap(), ToClient::Bye { .. }) {} };
    tokio::time::timeout(PATIENCE, sent_away).await.expect("the ban never came");
}

async fn fail_over(walks: Topology, records: Topology, signal: Signal) {
    let (turn, certificates) = (turn().await, Certificates::issue());
    let (mut walks, mut records) = tokio::join!(
        RedisSet::start(walks, Rights::Walks, Some(&certificates)),
        RedisSet::start(records, Rights::Records, Some(&certificates)),
    );
    let env = [
        ("PLAZA_REDIS", &*walks.url),
        ("PLAZA_RECORDS_REDIS", &records.url),
        ("SSL_CERT_FILE", &certificates.ca),
        ("PLAZA_ADMIN_KEY", ADMIN_KEY),
    ];
    let mut scene = Scene::with(turn, 2, &env).await;
    let [one, two] = &scene.cluster.gateways[..] else { unreachable!() };
    ban(two, one).await;

    let mut masters = [walks.take_master().await, records.take_master().await];
    masters.iter_mut().for_each(|master| master.process.signal(signal));
    visit(one).await;
    ban(one, two).await;
    until("the walk made meanwhile to become an echo", async || echoes(two).await == 1).await;
    let bans = || records.master().keys().iter().filter(|key| key.contains(":sanction:")).count();
    until("the new master to have both bans", async || bans() == 2).await;

    // Only the new master can tell these of the others.
    scene.cluster.gateways.push(scene.cluster.spawn("gateway", &[]));
    scene.cluster.add_node().await;
    scene.cluster.balanced().await;
    assert_eq!([walks.refused(), records.refused()].concat(), [""; 0]);
    scene.ends_unnoticed().await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn when_masters_die_no_move_is_lost_and_echoes_and_sanctions_flow_again() {
    fail_over(Topology::Sentinel, Topology::Cluster, Signal::KILL).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn when_masters_freeze_no_move_is_lost_and_echoes_and_sanctions_flow_again() {
    fail_over(Topology::Cluster, Topology::Sentinel, Signal::STOP).await;
}
