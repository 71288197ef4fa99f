//! Records through crashes, and through the loss of their store.

use super::*;
use crate::{each, until_metric};
use plaza_tests::{Cluster, Redis, until};

#[tokio::test]
async fn a_kill_loses_nothing_that_was_answered_even_if_moderation_is_then_off() {
    let mut server = Server::serve(&[], &[OPERATED, NAMED]).await;
    let (mut child, visitor) = child_and_pest(&server, &server).await;
    report(&mut child, &id(&visitor), "reported").await;
    server.start_again();
    server.ready().await;
    sanction(&server, &id(&visitor), "ban").await;
    server.start_again();
    server.ready().await;
    assert!(is_banned(&server, pest()).await);
    assert_eq!(each(&read(&server, "reports").await["reports"]).count(), 1);
    assert_eq!(read(&server, "audit").await["entries"][0]["action"], "ban");

    let folder = server.folder().join("plaza");
    let flags = ["--data-dir", folder.to_str().unwrap()];
    let mut second = Server::start("serve", &flags, &[OPERATED]);
    assert_eq!(second.exited().await, Some(1));
    assert!(second.stderr().contains("another server"), "{}", second.stderr());
    server.kill();
    assert!(is_banned(&Server::serve(&flags, &[]).await, pest()).await);
}

#[tokio::test]
async fn with_its_file_gone_nothing_claims_success() {
    let server = Server::serve(&[], &[OPERATED, NAMED]).await;
    let (mut child, visitor) = child_and_pest(&server, &server).await;
    std::fs::remove_dir_all(server.folder().join("plaza")).unwrap();
    let route = format!("PUT /v1/collectors/{}/sanction", id(&visitor));
    let (status, answer) = call(&server, &route, json!({"kind": "ban", "seconds": 60})).await;
    assert!(status == 503 && answer["error"].as_str().unwrap().contains("records.jsonl"), "{answer}");
    assert_eq!(report(&mut child, &id(&visitor), "refused").await["what"], "report");
    assert_eq!(server.metric("plaza_reports_unstored_total").await, 1.0);
    assert!(!is_banned(&server, pest()).await);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn bans_hold_while_the_records_redis_is_down_and_are_restored_to_it() {
    let mut records = Redis::start(&[]).await;
    let cluster = Cluster::start(2, 1, &[OPERATED, NAMED, ("PLAZA_RECORDS_REDIS", &records.url())]).await;
    let [one, two] = &cluster.gateways[..] else { unreachable!() };
    let (mut child, mut visitor) = child_and_pest(one, two).await;
    let who = id(&visitor);
    report(&mut child, &who, "reported").await;
    assert_eq!(read(two, "reports").await["reports"][0]["reported"]["id"], who);
    sanction(one, &who, "ban").await;
    assert_eq!(visitor.next("bye").await["reason"], "banned");
    assert!(cluster.redis.keys().iter().all(|key| !key.contains("records")));
    assert!(records.keys().iter().all(|key| key.contains("records")));

    records.process.kill();
    let (status, answer) = call(two, &format!("DELETE /v1/collectors/{who}/sanction"), Value::Null).await;
    assert!(status == 503 && answer["error"].as_str().unwrap().contains("nothing was changed"), "{answer}");
    report(&mut child, &who, "refused").await;
    until_metric(one, "plaza_records_up", 0.0).await;
    assert!(read(one, "overview").await["fault"].is_string());
    assert_eq!(read(one, "sanctions").await["sanctions"][0]["collector"]["id"], who);
    assert!(is_banned(one, pest()).await && is_banned(two, pest()).await);
    Visitor::new(two).await;

    let mut third = cluster.spawn("gateway", &[]);
    until("a link", async || third.admin("/status").await.is_ok_and(|status| status.contains("draining"))).await;
    assert!(third.admin("/readyz").await.is_err(), "it can't know who is banned");
    records.start_again().await;
    third.ready().await;
    until("the ban to be restored", async || is_banned(&third, pest()).await).await;
    until("the report too", async || read(&third, "overview").await["open_reports"] == 1).await;
}

/// KEYS: what every key starts with. It writes version 1 of the records.
const FILL: &str = r#"
for n = 1, 100000 do
  local name = string.format('sanction:%032d', n)
  redis.call('SET', KEYS[1] .. name, '{"rev":1,"key":"' .. name .. '","expires":4102444800000,"body":{"sanction":' ..
    string.format('{"collector":"%022d","kind":"ban","since":1,"until":4102444800000,"reason":null}}}', n))
  redis.call('ZADD', KEYS[1] .. 'index', '4102444800000', name)
end
redis.call('XADD', KEYS[1] .. 'feed', '*', 'keys', '')"#;

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_hundred_thousand_sanctions_are_read_and_restored_while_collectors_join() {
    let mut redis = Redis::start(&[]).await;
    redis.ask(&["EVAL", FILL, "1", "plaza:{plaza}:records:1:"]);
    let server = Server::serve(&["--records-redis", &redis.url()], &[OPERATED]).await;
    sanction(&server, &id(&Visitor::arrive(&server, pest()).await), "ban").await;
    assert_eq!(read(&server, "overview").await["sanctions"], 100_001);

    let keys = redis.ask(&["DBSIZE"]);
    redis.start_again().await;
    until("every record to be restored", async || {
        assert_eq!(knock(&server, guest(json!({}))).await["t"], "welcome");
        assert!(is_banned(&server, pest()).await);
        redis.ask(&["DBSIZE"]) == keys
    })
    .await;
}
