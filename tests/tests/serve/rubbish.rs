//! Messages and frames that make no sense. Each scene has a bystander, who must notice nothing.

use crate::raw::{BINARY, LAST, MORE, PING, Raw, TEXT, dial, frame, framed, header, request};
use crate::serve;
use crate::visitor::{Visitor, bye, guest, refused};
use plaza_protocol::encode;
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use plaza_tests::Server;
use serde_json::json;

async fn assert_undisturbed(server: &Server, mut bystander: Visitor) {
    bystander.wave().await;
    let heard = bystander.names_through("emoted").await;
    assert!(heard.split(' ').all(|name| ["joined", "left", "emoted"].contains(&name)), "{heard}");
    assert_eq!(server.metric("plaza_panics_total").await, 0.0);
}

fn unreadable() -> Vec<Vec<u8>> {
    let ping = encode(&json!({"t": "ping", "n": 1}));
    let with_value = |value: &[u8]| frame(LAST | BINARY, &[&ping[..ping.len() - 1], value].concat());
    vec![
        frame(LAST | BINARY, b""),
        frame(LAST | BINARY, b"\xc1\xff rubbish"),
        frame(LAST | TEXT, br#"{"t": "ping"}"#),
        framed(&json!(["ping"])),
        with_value(&[]),
        with_value(&[1, 2]),
        with_value(&[vec![0x91; 30_000], vec![0]].concat()),
        with_value(&[0xdd, 0xff, 0xff, 0xff, 0xff].repeat(6_000)),
    ]
}

/// A `ping` of exactly this many bytes.
fn padded_ping(bytes: usize) -> Vec<u8> {
    let ping = |padding: usize| encode(&json!({"t": "ping", "padding": "x".repeat(padding)}));
    ping(bytes + 1_000 - ping(1_000).len())
}

fn in_parts(message: &[u8], part_bytes: usize) -> Vec<u8> {
    let parts: Vec<_> = message.chunks(part_bytes).collect();
    let first = |at| if at == 0 { BINARY } else { MORE } | if at + 1 == parts.len() { LAST } else { 0 };
    parts.iter().enumerate().flat_map(|(at, part)| [frame(first(at), part), frame(LAST | PING, b"")].concat()).collect()
}

#[tokio::test]
async fn anything_but_a_sound_hello_first_is_a_bad_hello() {
    let server = serve(&[]).await;
    let bystander = Visitor::new(&server).await;
    let unsound = [
        json!({"t": "ping"}),
        json!({"t": "hello"}),
        guest(json!({"guest": "k".repeat(15)})),
        guest(json!({"guest": "k".repeat(65)})),
        guest(json!({"age": "adult"})),
        guest(json!({"underage": "no"})),
    ];
    for bytes in unreadable().into_iter().chain(unsound.iter().map(framed)) {
        let mut stranger = Raw::open(&server).await;
        stranger.write(&[bytes, framed(&guest(json!({})))].concat()).await;
        assert_eq!(stranger.next("bye").await, Some(bye("bad_hello", false)));
        assert_eq!(stranger.next("welcome").await, None);
    }
    assert_eq!(server.metric("plaza_collectors").await, 1.0);
    assert_undisturbed(&server, bystander).await;
}

#[tokio::test]
async fn rubbish_after_the_hello_is_refused_and_the_socket_stays_open() {
    let server = serve(&[]).await;
    let bystander = Visitor::new(&server).await;
    let named = [
        (json!({"t": "whisper", "text": "psst"}), refused("whisper", "unknown")),
        (json!({"t": "move", "x": 1.5, "y": 1}), refused("move", "malformed")),
        (json!({"t": "face", "facing": "inwards"}), refused("face", "malformed")),
        (json!({"t": "say", "line": "psst"}), refused("say", "malformed")),
        (json!({"t": "emote", "emote": "psst"}), refused("emote", "unknown")),
        (guest(json!({})), refused("hello", "not_allowed")),
    ];
    let nameless = unreadable().into_iter().map(|bytes| (bytes, refused("", "malformed")));
    for (bytes, refusal) in nameless.chain(named.map(|(message, refusal)| (framed(&message), refusal))) {
        // Two of the largest in a row would be a flood.
        let mut sender = Raw::open(&server).await.greet(&guest(json!({}))).await;
        sender.write(&bytes).await;
        assert_eq!(sender.next("refused").await, Some(refusal));
        sender.write(&framed(&json!({"t": "ping", "n": 7.0, "weather": "fine"}))).await;
        assert_eq!(sender.next("pong").await.unwrap()["n"], 7);
    }
    assert_undisturbed(&server, bystander).await;
}

#[tokio::test]
async fn a_message_may_be_32_kib_whole_or_in_parts_and_no_more() {
    let server = serve(&[]).await;
    let bystander = Visitor::new(&server).await;
    for part_bytes in [usize::MAX, 5_000] {
        let mut sender = Raw::open(&server).await;
        for byte in in_parts(&encode(&guest(json!({}))), 9) {
            sender.write(&[byte]).await;
        }
        sender.write(&in_parts(&padded_ping(MESSAGE_BYTES_MAX), part_bytes)).await;
        assert!(sender.next("pong").await.is_some());
        sender.write(&in_parts(&padded_ping(MESSAGE_BYTES_MAX + 1), part_bytes)).await;
        assert_eq!(sender.next("bye").await, Some(bye("too_big", false)));
    }
    assert_undisturbed(&server, bystander).await;
}

#[tokio::test]
async fn a_frame_that_breaks_websockets_rules_ends_its_socket_alone() {
    let server = serve(&[]).await;
    let bystander = Visitor::new(&server).await;
    let unmasked = vec![LAST | BINARY, 1, 0x80];
    let (reserved_kind, reserved_bit, never_begun) = (frame(LAST | 3, b""), frame(0xf2, b""), frame(LAST | MORE, b"x"));
    for bytes in [
        unmasked,
        reserved_kind,
        reserved_bit,
        never_begun,
        header(LAST | BINARY, u64::MAX),
        frame(LAST | PING, &[0; 200]),
    ] {
        let mut sender = Raw::open(&server).await.greet(&guest(json!({}))).await;
        sender.write(&[bytes.clone(), framed(&json!({"t": "ping"}))].concat()).await;
        assert_eq!(sender.next("pong").await, None, "{bytes:x?}");
    }
    assert_undisturbed(&server, bystander).await;
}

#[tokio::test]
async fn a_request_that_makes_no_sense_gets_its_status() {
    let server = serve(&[]).await;
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
    for (start, headers, status) in [
        ("\x16\x03\x01 rubbish", "", 400),
        ("GET /v1/plaza", "", 426),
        ("GET /v1/plaza", upgrade, 400),
        ("GET /elsewhere", upgrade, 404),
        ("GET /metrics", "", 404),
        ("GET /status", "", 404),
        ("GET /../Cargo.toml", "", 404),
        ("GET /v1/town/art/../town.toml", "", 404),
        ("GET /v1/town/art/town.toml", "", 404),
        ("GET /v1/town?lang=%ff%00", "", 200),
        ("GET /v1/quiet?zone=../../etc", "", 200),
    ] {
        let headers = if headers.is_empty() { "Connection: close\r\n" } else { headers };
        let answer = request(dial(&server).await, &format!("{start} HTTP/1.1\r\nHost: plaza\r\n{headers}\r\n")).await;
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{start}: {answer:.80}");
    }
}

#[tokio::test]
async fn a_wrong_websocket_version_and_a_plain_request_are_told_what_to_ask_for() {
    let server = serve(&[]).await;
    let asking = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";
    let offer = ["sec-websocket-version: 13", "upgrade: websocket", "connection: upgrade"];
    for (headers, status, wanted) in [
        (format!("{asking}Sec-WebSocket-Version: 8\r\n"), 426, &offer[..]),
        (format!("{asking}Sec-WebSocket-Version: 25\r\n"), 426, &offer),
        (String::new(), 426, &offer),
        ("Connection: close\r\n".into(), 426, &offer),
        (asking.into(), 400, &offer[..1]),
    ] {
        let sent = format!("GET /v1/plaza HTTP/1.1\r\nHost: plaza\r\n{headers}\r\n");
        let answer = request(dial(&server).await, &sent).await.to_lowercase();
        let has = |header: &&str| answer.lines().any(|line| line == *header);
        assert!(answer.starts_with(&format!("http/1.1 {status}")) && wanted.iter().all(has), "{sent}{answer}");
    }
}
