//! The webhook, against a receiver that the test answers by hand.

use super::*;
use crate::until_metric;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use plaza_tests::{PATIENCE, command};
use plaza_world::Key;
use std::collections::HashMap;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

const SIGNING: &str = "the bytes with which events are signed";

struct Post {
    stream: BufReader<TcpStream>,
    id: String,
    event: Value,
}

impl Post {
    /// It checks the signature.
    async fn next(receiver: &TcpListener) -> Self {
        let (stream, _) = tokio::time::timeout(PATIENCE, receiver.accept()).await.expect("no event came").unwrap();
        let (mut lines, mut headers) = (BufReader::new(stream).lines(), HashMap::new());
        while let Some(line) = lines.next_line().await.unwrap().filter(|line| !line.is_empty()) {
            headers.extend(line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_string())));
        }
        let (mut stream, mut body) = (lines.into_inner(), vec![0; headers["content-length"].parse().unwrap()]);
        stream.read_exact(&mut body).await.unwrap();
        let signed =
            [format!("{}.{}.", headers["webhook-id"], headers["webhook-timestamp"]).as_bytes(), &body].concat();
        let signature = STANDARD.encode(SIGNING.parse::<Key>().unwrap().sign(&[&signed]));
        assert_eq!(headers["webhook-signature"], format!("v1,{signature}"));
        Self { stream, id: headers["webhook-id"].clone(), event: serde_json::from_slice(&body).unwrap() }
    }

    async fn answer(mut self, status: u16) -> Value {
        self.stream.write_all(format!("HTTP/1.1 {status} -\r\ncontent-length: 0\r\n\r\n").as_bytes()).await.unwrap();
        self.event
    }
}

async fn hooked(env: &[(&str, &str)]) -> (Server, TcpListener) {
    let receiver = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/hook?token=hush", receiver.local_addr().unwrap());
    let key = format!("whsec_{}", STANDARD.encode(SIGNING));
    (Server::serve(&["--webhook-url", &url], &[env, &[("PLAZA_WEBHOOK_KEY", &key)]].concat()).await, receiver)
}

#[tokio::test]
async fn an_event_is_sent_again_until_it_is_taken_through_a_crash_too() {
    let (mut server, receiver) = hooked(&[OPERATED]).await;
    let given = sanction(&server, NOBODY, "ban").await;
    let first = Post::next(&receiver).await;
    let id = first.id.clone();
    let event = first.answer(500).await;
    assert_eq!([&event["type"], &event["data"]], [&json!("sanction.created"), &given]);
    let second = Post::next(&receiver).await;
    assert!(server.log().contains("the webhook failed") && !server.log().contains("hush"));

    server.start_again();
    server.ready().await;
    let third = Post::next(&receiver).await;
    assert_eq!([&second.id, &third.id], [&id; 2]);
    assert_eq!(third.answer(204).await, event);
    lift(&server, NOBODY).await;
    assert_eq!(Post::next(&receiver).await.answer(200).await["type"], "sanction.lifted");
    until_metric(&server, r#"plaza_webhooks_total{outcome="delivered"}"#, 2.0).await;
    plaza_tests::until("an empty queue", async || read(&server, "overview").await["events_waiting"] == 0).await;
}

#[tokio::test]
async fn a_receiver_that_hangs_holds_up_no_report_and_is_not_sent_what_is_erased_meanwhile() {
    let (server, receiver) = hooked(&[OPERATED, NAMED]).await;
    let (mut child, pest) = child_and_pest(&server, &server).await;
    operate(&server, "POST /v1/notices", json!({"notice": "be_kind"})).await;
    sanction(&server, NOBODY, "mute").await;
    let hanging = Post::next(&receiver).await;
    report(&mut child, &id(&pest), "reported").await;
    operate(&server, &format!("DELETE /v1/collectors/{}", id(&child)), Value::Null).await;
    assert_eq!(server.metric("plaza_webhooks_total").await, 0.0, "the first try has not ended");

    hanging.answer(204).await;
    let event = Post::next(&receiver).await.answer(204).await;
    assert_eq!(
        [&event["type"], &event["data"]],
        [&json!("report.created"), &read(&server, "reports").await["reports"][0]]
    );
    assert!(!event.to_string().contains(&id(&child)));
}

#[tokio::test]
async fn an_anonymous_report_is_sent_with_no_name() {
    let (server, receiver) = hooked(&[]).await;
    let (mut child, mut pest) = child_and_pest(&server, &server).await;
    pest.ask(json!({"t": "emote", "emote": "wave"}), "emoted").await;
    report(&mut child, &id(&pest), "reported").await;
    let data = &Post::next(&receiver).await.answer(204).await["data"];
    assert_eq!(
        json!([data["reason"], data["reporter"], data["reported"], data["deeds"]]),
        json!(["pestering", null, null, []])
    );
}

#[tokio::test]
async fn a_webhook_that_could_not_work_ends_start_up() {
    let good = format!("whsec_{}", STANDARD.encode(SIGNING));
    let local = format!("http://127.0.0.1:{}/hush", plaza_tests::free_port());
    for (url, key, words) in [
        (local.as_str(), None, "needs PLAZA_WEBHOOK_KEY"),
        (&local, Some("whsec_hush"), "24 bytes"),
        ("hush", Some(&good), "http://"),
    ] {
        let env: Vec<_> = key.map(|key| ("PLAZA_WEBHOOK_KEY", key)).into_iter().collect();
        let flags = ["serve", "--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0", "--webhook-url", url];
        let mut ended = command(&flags, &env).await;
        assert_eq!(ended.exit_code(), Some(1));
        assert!(ended.stderr().contains(words) && !ended.stderr().contains("hush"), "{}", ended.stderr());
    }
}
