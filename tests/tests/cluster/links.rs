//! A process with other settings finds the cluster through Redis, and is kept out of it.

use crate::scene::Scene;
use plaza_client::Error;
use plaza_tests::{Cluster, until};

const MISMATCHES: &str = r#"plaza_link_failures_total{reason="mismatch"}"#;

async fn is_kept_out(setting: (&str, &str), named_as: &str) {
    let mut scene = Scene::new(2).await;
    let node = scene.cluster.spawn("node", &[setting]);
    for gateway in &scene.cluster.gateways {
        until("the gateway to say why it won't link", async || gateway.log().contains(named_as)).await;
        assert!(gateway.metric(MISMATCHES).await > 0.0);
    }
    scene.walk_on().await;
    scene.cluster.linked().await;
    assert_eq!((node.metric("plaza_linked_gateways").await, node.metric("plaza_rooms").await), (0.0, 0.0));
    drop(node);

    let gateway = scene.cluster.spawn("gateway", &[setting]);
    until("the odd gateway to say why it can't link", async || gateway.log().contains(named_as)).await;
    assert!(matches!(gateway.admin("/readyz").await, Err(Error::Status(503))));
    assert!(gateway.status().await.rooms.is_empty());
    scene.ends_unnoticed().await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_wrong_link_key_is_kept_out() {
    is_kept_out(("PLAZA_LINK_KEY", "a key that the rest of the cluster never had"), "link key").await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn another_town_is_kept_out() {
    is_kept_out(("PLAZA_TOWN", concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/harbour")), "town version").await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_node_that_waits_for_gateways_turns_ready_once_the_old_ones_are_gone_and_stays_so() {
    let (mut cluster, seed) = (Cluster::start(1, 1, &[]).await, ("PLAZA_SEED", "2"));
    let mut node = cluster.spawn("node", &[seed, ("PLAZA_WAIT_FOR_GATEWAYS", "true")]);
    cluster.gateways.push(cluster.spawn("gateway", &[seed]));
    cluster.gateways[1].ready().await;
    // The refusals are half a second apart, so these outlast the node's wait.
    let refused = node.metric(MISMATCHES).await;
    until("the old gateway to keep dialing", async || node.metric(MISMATCHES).await > refused + 7.0).await;
    assert!(matches!(node.admin("/readyz").await, Err(Error::Status(503))));

    drop(cluster.gateways.remove(0));
    node.ready().await;
    let (refused, _next) = (node.metric(MISMATCHES).await, cluster.spawn("gateway", &[("PLAZA_SEED", "3")]));
    until("the next town's gateway to dial", async || node.metric(MISMATCHES).await > refused).await;
    assert!(node.admin("/readyz").await.is_ok());
}
