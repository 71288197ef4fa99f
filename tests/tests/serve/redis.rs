//! Echoes in a Redis that is slow, down, full, locked or behind TLS.

use crate::visitor::{Visitor, bye, expect_echoes, guest, visit};
use crate::{until_logged, until_metric};
use plaza_tests::{Certificates, Redis, RedisSet, Rights, SECRET, Server, Signal, Topology, free_port};
use serde_json::json;

const ENV: [(&str, &str); 2] = [("PLAZA_SECRET", SECRET), ("RUST_LOG", "trace")];

async fn serve_on(url: &str) -> Server {
    Server::serve(&["--redis", url], &ENV).await
}

/// Play goes on through a fault that lasts until it is mended, and each walk is then stored once.
async fn outlast(cause: &str, fault: impl FnOnce(&mut Redis), mend: impl AsyncFnOnce(&mut Redis)) {
    let mut redis = Redis::start(&[]).await;
    let server = serve_on(&redis.url()).await;
    fault(&mut redis);
    for steps in [3, 4, 5] {
        visit(&server, guest(json!({})), steps).await;
    }
    until_metric(&server, "plaza_echoes_waiting", 3.0).await;
    until_logged(&server, cause).await;
    assert!(server.admin("/readyz").await.is_ok());
    mend(&mut redis).await;
    expect_echoes(&server, &[5, 4, 3]).await;
    until_metric(&server, "plaza_echoes_waiting", 0.0).await;
    assert_eq!((redis.keys().len(), server.metric("plaza_echoes_total").await), (4, 3.0));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn play_goes_on_while_redis_is_frozen_down_or_full_and_walks_are_stored_once_afterwards() {
    let limit = |redis: &mut Redis, bytes| _ = redis.ask(&["CONFIG", "SET", "maxmemory", bytes]);
    tokio::join!(
        outlast("did not answer", |it| it.process.signal(Signal::STOP), async |it| it.process.signal(Signal::CONT)),
        outlast("refused", |it| it.process.kill(), async |it| it.start_again().await),
        outlast("maxmemory", |it| limit(it, "1"), async |it| limit(it, "0")),
    );
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_queue_of_walks_is_bounded_and_keeps_the_newest() {
    let mut redis = Redis::start(&[]).await;
    let server = serve_on(&redis.url()).await;
    redis.process.kill();
    futures_util::future::join_all((0..70).map(|_| visit(&server, guest(json!({})), 3))).await;
    until_metric(&server, r#"plaza_echoes_total{outcome="dropped"}"#, 6.0).await;
    visit(&server, guest(json!({})), 4).await;
    until_metric(&server, r#"plaza_echoes_total{outcome="dropped"}"#, 7.0).await;
    redis.start_again().await;
    expect_echoes(&server, &[4, 3, 3, 3, 3, 3, 3, 3]).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn sigterm_stores_the_visits_in_progress_and_the_next_server_reads_them() {
    let redis = Redis::start(&[]).await;
    let mut server = serve_on(&redis.url()).await;
    let mut walker = Visitor::new(&server).await;
    let mut child = Visitor::arrive(&server, guest(json!({"underage": true}))).await;
    walker.stroll(4).await;
    child.stroll(5).await;
    server.signal(Signal::TERM);
    assert_eq!(walker.next("bye").await, bye("restarting", true));
    drop((walker, child));
    assert_eq!(server.exited().await, Some(0));

    let list = redis.keys().into_iter().find(|key| key.contains("walks")).unwrap();
    redis.ask(&["SET", "plaza:{plaza}:walk:1:00", "rubbish"]);
    redis.ask(&["LPUSH", &list, "plaza:{plaza}:walk:1:00"]);
    let next = serve_on(&redis.url()).await;
    expect_echoes(&next, &[4]).await;
    assert_eq!(next.metric("plaza_echoes_unreadable").await, 1.0);
}

#[tokio::test]
async fn a_wrong_address_is_named_and_play_goes_on_and_a_stop_keeps_its_deadline() {
    let address = format!("127.0.0.1:{}", free_port());
    let mut server =
        Server::serve(&["--redis", &format!("redis://:sesame@{address}"), "--drain-secs", "1"], &ENV).await;
    until_logged(&server, &format!("Redis at {address}: Connection refused")).await;
    visit(&server, guest(json!({})), 3).await;
    server.signal(Signal::TERM);
    assert_eq!(server.exited().await, Some(0));
    assert!(!server.log().contains("sesame"));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_wrong_password_ends_start_up_and_no_password_is_ever_printed() {
    let redis = Redis::start(&["--requirepass", "open-sesame"]).await;
    let url = |login| format!("redis://{login}127.0.0.1:{}", redis.port);
    for (role, login) in [("serve", ":shut-sesame@"), ("gateway", ""), ("node", ":shut-sesame@")] {
        let mut server = Server::start(role, &["--redis", &url(login)], &ENV);
        assert_eq!(server.exited().await, Some(1));
        let said = server.log();
        assert!(said.lines().count() == 1 && said.contains("password") && !said.contains("sesame"), "{said}");
    }
    let server = serve_on(&url(":open-sesame@")).await;
    visit(&server, guest(json!({})), 3).await;
    expect_echoes(&server, &[3]).await;
    let help = plaza_tests::command(&["serve", "--help"], &[("PLAZA_REDIS", &url(":open-sesame@"))]).await.log();
    let shown = [server.log(), server.admin("/status").await.unwrap(), server.admin("/metrics").await.unwrap(), help];
    assert!(shown.iter().all(|text| !text.contains("sesame")));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn rediss_works_with_a_trusted_ca_and_with_no_other() {
    let [ours, another] = [(); 2].map(|()| Certificates::issue());
    let redis = RedisSet::start(Topology::Server, Rights::Both, Some(&ours)).await;
    let trusting =
        async |roots: &[(&str, &str)]| Server::serve(&["--redis", &redis.url], &[&ENV, roots].concat()).await;

    let server = trusting(&[("SSL_CERT_FILE", &ours.ca), ("SSL_CERT_DIR", "")]).await;
    visit(&server, guest(json!({})), 3).await;
    expect_echoes(&server, &[3]).await;
    for (file, cause) in [(&*another.ca, "certificate"), ("missing.pem", "missing.pem")] {
        let doubter = trusting(&[("SSL_CERT_FILE", file), ("SSL_CERT_DIR", "")]).await;
        until_logged(&doubter, cause).await;
        assert_eq!(doubter.metric(r#"plaza_redis_up{use="echoes"}"#).await, 0.0);
    }
    let folder = ours.folder.path().to_str().unwrap();
    expect_echoes(&trusting(&[("SSL_CERT_FILE", &another.ca), ("SSL_CERT_DIR", folder)]).await, &[3]).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_process_that_cannot_start_says_what_it_is_waiting_for() {
    let (mut redis, mut records) = (Redis::start(&[]).await, Redis::start(&[]).await);
    redis.process.kill();
    records.process.kill();
    let flags = ["--redis", &redis.url(), "--records-redis", &records.url()];
    let mut gateway = Server::start("gateway", &flags, &ENV);
    let mut stranger = Server::start("node", &[flags[0], flags[1], "--redis-prefix", "another:"], &ENV);
    for server in [&gateway, &stranger] {
        until_logged(
            server,
            &format!("waiting for Redis, and not ready until it answers: Redis at 127.0.0.1:{}", redis.port),
        )
        .await;
    }
    until_logged(&gateway, "waiting for the records' store").await;
    redis.start_again().await;
    records.start_again().await;
    stranger.ready().await;
    until_logged(&gateway, "waiting for a node").await;
    assert!(!(gateway.log() + &stranger.log()).contains("play goes on"));

    let _node = Server::start("node", &flags[..2], &ENV);
    gateway.ready().await;
    redis.process.kill();
    until_logged(&gateway, "play goes on").await;
}
