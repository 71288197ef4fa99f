//! A client that never reads.

use crate::scene::{BOTS, ROOMS, turn, walk_on};
use futures_util::SinkExt;
use plaza_loadtest::{Crowd, Scenario};
use plaza_protocol::{FromClient, encode};
use plaza_tests::{Cluster, PATIENCE, guest, until};
use std::time::{Duration, Instant};
use tokio::net::TcpSocket;
use tokio_tungstenite::client_async;
use tokio_tungstenite::tungstenite::Message;

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_client_that_never_reads_is_dropped_and_affects_nobody() {
    let _turn = turn().await;
    let cluster = Cluster::start(2, 2, &[]).await;
    let gateway = &cluster.gateways[0];

    // With the usual buffer, this end's kernel would do its reading for it for minutes.
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1_024).unwrap();
    let stream = socket.connect(gateway.address.parse().unwrap()).await.unwrap();
    let (mut deaf, _) = client_async(gateway.url(), stream).await.unwrap();
    deaf.send(Message::binary(encode(&FromClient::Hello(Box::new(guest()))))).await.unwrap();
    cluster.counted(1, 1).await;

    let mut plan = cluster.plan(ROOMS, Scenario::Run);
    plan.collectors = BOTS - 1;
    let mut crowd = Crowd::start(plan).await.unwrap();
    assert!(crowd.all_seated(PATIENCE).await);
    crowd.go().await;

    // It keeps pinging, so that only its not reading can be held against it.
    let began = Instant::now();
    while deaf.send(Message::binary(encode(&FromClient::Ping { n: None }))).await.is_ok() {
        assert!(began.elapsed() < 2 * PATIENCE, "it was never dropped");
        assert!(gateway.metric("plaza_backlog_bytes").await < f64::from(256 << 10));
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    assert_eq!(gateway.metric(r#"plaza_goodbyes_total{reason="too_slow"}"#).await, 1.0);
    until("its backlog to be let go of", async || gateway.metric("plaza_backlog_bytes").await == 0.0).await;

    walk_on(&mut crowd).await;
    let tally = crowd.finish(PATIENCE).await;
    let counts = tally.counts;
    assert_eq!((counts.faults(), counts.sockets_closed, counts.deliveries_missed), (vec![], 0, 0), "{tally:#?}");
}
