//! Each limit of docs/limits.md that a client can reach, and what it costs the server to refuse.

use crate::raw::{BINARY, LAST, MORE, PING, Raw, answer, dial, frame, framed, header};
use crate::visitor::{Visitor, bye, guest, knock, refused};
use crate::{serve, until_metric};
use futures_util::future::join_all;
use plaza_protocol::limits::{HIDDEN_MAX, SEATS};
use plaza_tests::{Server, until};
use serde_json::json;
use std::time::Duration;
use tokio::io::AsyncWriteExt;
use tokio::time::sleep;

#[tokio::test]
async fn a_hide_list_holds_a_thousand_ids() {
    let server = serve(&[]).await;
    let ids = |count| (0..count).map(|number| format!("{number:022}")).collect::<Vec<_>>();
    let mut visitor = Visitor::arrive(&server, guest(json!({"hidden": ids(HIDDEN_MAX)}))).await;
    visitor.send(json!({"t": "hide", "ids": ids(HIDDEN_MAX)})).await;
    visitor.send(json!({"t": "ping"})).await;
    assert_eq!(visitor.names_through("pong").await, "pong");
    for ids in [ids(HIDDEN_MAX + 1), vec!["x".repeat(23)]] {
        assert_eq!(visitor.ask(json!({"t": "hide", "ids": ids}), "refused").await, refused("hide", "malformed"));
        assert_eq!(knock(&server, guest(json!({"hidden": ids}))).await, bye("bad_hello", false));
    }
}

#[tokio::test]
async fn each_kind_of_message_has_a_rate() {
    let server = serve(&[]).await;
    let first = Visitor::new(&server).await;
    for message in [
        json!({"t": "say", "line": first.open_line()}),
        json!({"t": "emote", "emote": "wave"}),
        json!({"t": "show", "card": "holo", "to": "moss"}),
        json!({"t": "dress", "figure": first.me()["figure"]}),
        json!({"t": "face", "facing": "up"}),
        json!({"t": "report", "id": first.me()["id"], "reason": "pestering"}),
        json!({"t": "ping"}),
    ] {
        let mut sender = Raw::open(&server).await.greet(&guest(json!({}))).await;
        sender.write(&framed(&message).repeat(30)).await;
        assert_eq!(sender.next("refused").await, Some(refused(message["t"].as_str().unwrap(), "too_fast")));
    }
}

#[tokio::test]
async fn p6_a_burst_of_moves_is_corrected_and_play_goes_on() {
    let server = serve(&[]).await;
    let mut cheat = Visitor::new(&server).await;
    let (x, y) = (cheat.me()["x"].as_i64().unwrap(), cheat.me()["y"].clone());
    for step in 1..=100 {
        cheat.send(json!({"t": "move", "x": x + step % 2, "y": y, "epoch": 0})).await;
    }
    assert_eq!(cheat.next("correct").await["epoch"], 1);
    cheat.ask(json!({"t": "ping"}), "pong").await;
}

#[tokio::test]
async fn a_flood_of_any_frame_ends_the_socket() {
    let server = serve(&[]).await;
    let floods = [
        framed(&json!({"t": "hide", "ids": []})).repeat(2_000),
        framed(&json!({"t": "move", "x": 0, "y": 0})).repeat(2_000),
        frame(LAST | PING, b"").repeat(2_000),
        [frame(BINARY, b""), frame(MORE, b"").repeat(2_000)].concat(),
    ];
    for flood in floods {
        let mut sender = Raw::open(&server).await.greet(&guest(json!({}))).await;
        sender.write(&flood).await;
        assert_eq!(sender.next("bye").await, Some(bye("flooding", false)));
    }
}

/// These all take seconds, so they wait together.
#[tokio::test]
async fn whoever_keeps_the_server_waiting_is_let_go() {
    let server = serve(&[]).await;
    let no_hello = join_all((0..100).map(|_| never_says_hello(&server)));
    let starts = ["", "GET / HTTP/1.1\r\nCookie: ", "POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n"];
    let unended = join_all(starts.repeat(30).into_iter().map(|start| never_ends_a_request(&server, start)));
    let newcomer = async {
        let mut newcomer = Visitor::arrive(&server, guest(json!({"zone": "Asia/Tokyo"}))).await;
        newcomer.stroll(2).await;
        newcomer.leave().await;
    };
    tokio::join!(no_hello, unended, newcomer);
    until_metric(&server, "plaza_sockets", 0.0).await;
    until_metric(&server, r#"plaza_actors{kind="session"}"#, 0.0).await;
}

async fn never_says_hello(server: &Server) {
    let mut silent = Raw::open(server).await;
    silent.write(&[frame(LAST | PING, b""), header(LAST | BINARY, 30_000)].concat()).await;
    assert_eq!(silent.next("bye").await, Some(bye("bad_hello", false)));
}

async fn never_ends_a_request(server: &Server, start: &str) {
    let (mut reader, mut writer) = dial(server).await.into_split();
    writer.write_all(start.as_bytes()).await.unwrap();
    let dripping = async {
        while start.is_empty() || writer.write_all(b"x").await.is_ok() {
            sleep(Duration::from_millis(500)).await;
        }
        std::future::pending().await
    };
    let answer = tokio::select! { answer = answer(&mut reader) => answer, never = dripping => never };
    assert!(answer.is_empty() || answer.starts_with("HTTP/1.1 4"), "{answer:.80}");
}

#[tokio::test]
async fn past_max_sockets_a_newcomer_is_told_full_until_someone_leaves() {
    let server = serve(&["--max-sockets", "2"]).await;
    let (mut staying, leaving) = (Visitor::new(&server).await, Visitor::new(&server).await);
    assert_eq!(knock(&server, guest(json!({}))).await, bye("full", true));
    staying.stroll(2).await;
    leaving.leave().await;
    until("a newcomer to be let in", async || knock(&server, guest(json!({}))).await["t"] == "welcome").await;
}

#[tokio::test]
async fn past_max_rooms_whoever_fits_in_none_is_told_full() {
    let server = serve(&["--max-rooms", "1"]).await;
    let mut seated = vec![Visitor::new(&server).await];
    assert_eq!(knock(&server, guest(json!({"zone": "Asia/Tokyo"}))).await, bye("full", true));
    seated.extend(join_all((1..SEATS).map(|_| Visitor::new(&server))).await);
    assert_eq!(knock(&server, guest(json!({}))).await, bye("full", true));
    seated.pop().unwrap().leave().await;
    until("a newcomer to be let in", async || knock(&server, guest(json!({}))).await["t"] == "welcome").await;
}
