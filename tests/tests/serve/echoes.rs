//! Whose walks are kept, and who is sent them.

use crate::identity::{KEY, NEW_KEY, signed};
use crate::visitor::{Visitor, echoes, expect_echoes, guest, visit};
use crate::{each, get, get_json, serve, until_metric, with};
use futures_util::future::join_all;
use plaza_protocol::limits::ECHOES;
use plaza_tests::{Redis, SECRET, Server};
use serde_json::json;

#[tokio::test]
async fn e2_an_echo_is_a_plain_figure_a_path_and_an_hour() {
    let server = serve(&[]).await;
    let town = get_json(&server, "/v1/town").await;
    visit(&server, guest(json!({})), 3).await;
    expect_echoes(&server, &[3]).await;
    let echo = Visitor::new(&server).await.next("echoes").await["echoes"][0].take();
    assert_eq!(echo.as_object().unwrap().keys().collect::<Vec<_>>(), ["figure", "hour", "path"]);
    assert!(each(&town["echo_figures"]).any(|figure| *figure == echo["figure"]));
    assert_eq!(echo["path"][0], json!([town["arrival"][0], town["arrival"][1], 0]));
    assert_eq!(echo["hour"].as_i64().unwrap() % 3_600_000, 0);
}

#[tokio::test]
async fn e4_nobody_whom_the_mode_table_excludes_is_recorded() {
    let server = Server::serve(&["--auth", "guest,token"], &[("PLAZA_TOKEN_KEY", KEY)]).await;
    for hello in [
        guest(json!({"underage": true})),
        guest(json!({"underage": true, "age": "16_plus"})),
        guest(json!({"age": "13_to_15"})),
        with(signed(KEY, "ann", json!({"age": "13_to_15"})), json!({"age": "16_plus"})),
        with(signed(KEY, "bo", json!({"underage": true})), json!({"underage": false})),
    ] {
        visit(&server, hello, 9).await;
    }
    visit(&server, guest(json!({"communication_restricted": true})), 3).await;
    visit(&server, guest(json!({"age": "16_plus"})), 4).await;
    expect_echoes(&server, &[4, 3]).await;
}

#[tokio::test]
async fn coming_back_is_no_new_visit_and_a_short_one_is_not_kept() {
    let server = serve(&[]).await;
    visit(&server, guest(json!({})), 2).await;
    visit(&server, guest(json!({"returning": true})), 9).await;
    visit(&server, guest(json!({"door": "no such door, so the arrival tile"})), 9).await;
    let hello = guest(json!({}));
    let mut dropped = Visitor::arrive(&server, hello.clone()).await;
    dropped.stroll(4).await;
    dropped.connection.abort();
    visit(&server, hello, 8).await;
    visit(&server, guest(json!({})), 3).await;
    expect_echoes(&server, &[3, 4]).await;
}

#[tokio::test]
async fn echoes_come_only_while_a_room_holds_fewer_than_eight() {
    let server = serve(&[]).await;
    visit(&server, guest(json!({})), 3).await;
    expect_echoes(&server, &[3]).await;
    let mut company = join_all((1..ECHOES).map(|_| Visitor::new(&server))).await;
    let mut eighth = Visitor::new(&server).await;
    eighth.wave().await;
    // `through` would pass over them.
    loop {
        let message = eighth.connection.receive().await.unwrap();
        assert!(!matches!(message, plaza_protocol::ToClient::Echoes { .. }));
        if matches!(message, plaza_protocol::ToClient::Emoted { .. }) {
            break;
        }
    }
    company.pop().unwrap().leave().await;
    assert_eq!(eighth.echoes().await, [3]);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e5_a_hide_removes_just_their_walks_and_leaves_no_trace() {
    let redis = Redis::start(&[]).await;
    let server = Server::serve(&["--redis", &redis.url()], &[("PLAZA_SECRET", SECRET), ("RUST_LOG", "trace")]).await;
    let (ann, bo) = (guest(json!({})), guest(json!({})));
    let hidden = visit(&server, ann.clone(), 3).await;
    visit(&server, bo.clone(), 4).await;
    expect_echoes(&server, &[4, 3]).await;

    let mut hider = Visitor::new(&server).await;
    assert_eq!(hider.echoes().await, [4, 3]);
    hider.send(json!({"t": "hide", "ids": [hidden]})).await;
    assert_eq!(hider.echoes().await, [4]);
    visit(&server, ann, 5).await;
    visit(&server, bo, 6).await;
    expect_echoes(&server, &[6, 5, 4, 3]).await;
    assert_eq!(echoes(&server, guest(json!({"hidden": [hidden]}))).await, [6, 4]);
    hider.send(json!({"t": "hide", "ids": []})).await;
    assert_eq!(hider.echoes().await, [6, 5, 4, 3]);
    hider.ask(json!({"t": "hide", "ids": [hidden, 7]}), "refused").await;
    hider.send(json!({"t": "hide", "ids": [hidden]})).await;
    hider.leave().await;

    // The session is the list's only holder.
    until_metric(&server, r#"plaza_actors{kind="session"}"#, 0.0).await;
    let mut kept = vec![server.log(), get(&server, "/v1/quiet").await];
    kept.extend([server.admin("/status").await.unwrap(), server.admin("/metrics").await.unwrap()]);
    kept.extend(
        redis.keys().into_iter().map(|key| format!("{key}{}", String::from_utf8_lossy(&redis.ask(&["GET", &key])))),
    );
    assert_eq!(redis.keys().len(), 5, "four walks and their list");
    assert!(kept.iter().all(|text| !text.contains(hidden.as_str().unwrap())));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn e6_hides_outlive_new_link_and_token_keys() {
    let redis = Redis::start(&[]).await;
    let start = async |key| {
        let env = [("PLAZA_SECRET", SECRET), ("PLAZA_TOKEN_KEY", key), ("PLAZA_LINK_KEY", key)];
        Server::serve(&["--redis", &redis.url(), "--auth", "guest,token"], &env).await
    };
    let before = start(KEY).await;
    let hidden = visit(&before, signed(KEY, "ann", json!({})), 3).await;
    visit(&before, signed(KEY, "bo", json!({})), 4).await;
    expect_echoes(&before, &[4, 3]).await;
    drop(before);

    let after = start(NEW_KEY).await;
    visit(&after, signed(NEW_KEY, "ann", json!({})), 5).await;
    expect_echoes(&after, &[5, 4, 3]).await;
    assert_eq!(echoes(&after, guest(json!({"hidden": [hidden]}))).await, [4]);
}
