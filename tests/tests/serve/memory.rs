//! What clients can make the server hold.
#![cfg(target_os = "linux")]

use crate::raw::{BINARY, LAST, PING, Raw, dial, frame, framed, header, request};
use crate::serve;
use crate::visitor::{Visitor, bye, guest};
use futures_util::future::join_all;
use plaza_protocol::limits::{HIDDEN_MAX, MESSAGE_BYTES_MAX};
use plaza_tests::Server;
use serde_json::json;

fn peak_kib(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    kib.trim_end_matches("kB").trim().parse().unwrap()
}

/// There are enough of them that many `hello`s are kept waiting.
#[tokio::test]
async fn a_socket_at_its_limits_fits_its_share_of_the_charts_memory() {
    const SOCKETS: usize = 500;
    const SHARE_KIB: usize = (1 << 20) / 15_000;
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = serve(&[]).await;
    let _warm_up = Visitor::new(&server).await;
    let before = peak_kib(&server);

    let hidden: Vec<_> = (0..HIDDEN_MAX).map(|number| format!("{number:022}")).collect();
    let hellos: Vec<_> = (0..SOCKETS).map(|_| framed(&guest(json!({"hidden": hidden})))).collect();
    let mut sockets = Vec::new();
    for hello in hellos {
        let mut socket = Raw::open(&server).await;
        socket.write(&hello).await;
        sockets.push(socket);
    }
    let unfinished = [frame(BINARY, &[0; MESSAGE_BYTES_MAX - 1]), frame(LAST | PING, b"")].concat();
    let holding = join_all(sockets.iter_mut().map(async |socket| {
        // A busy machine may turn some away.
        socket.next("welcome").await.is_some() && socket.write(&unfinished).await && socket.ponged().await
    }));

    assert!(holding.await.contains(&true));
    let each = (peak_kib(&server) - before) / SOCKETS;
    assert!(each < SHARE_KIB, "{each} KiB a socket");
}

#[tokio::test]
async fn what_is_too_large_is_refused_without_being_held() {
    let server = serve(&[]).await;
    let mut bystander = Visitor::new(&server).await;
    let peak_mib = || peak_kib(&server) / 1024;
    let (before, filling) = (peak_mib(), "x".repeat(32 << 20));

    let mut sender = Raw::open(&server).await.greet(&guest(json!({}))).await;
    sender.write(&header(LAST | BINARY, 1 << 30)).await;
    assert_eq!(sender.next("bye").await, Some(bye("too_big", false)), "the header alone is enough");
    sender.write(filling.as_bytes()).await;
    let pings = framed(&json!({"t": "ping"})).repeat(2 << 20);
    Raw::open(&server).await.greet(&guest(json!({}))).await.write(&pings).await;
    for start in ["GET /", "GET / HTTP/1.1\r\nCookie: ", "POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n"] {
        let answer = request(dial(&server).await, &format!("{start}{filling} HTTP/1.1\r\n\r\n")).await;
        assert!(answer.is_empty() || answer.starts_with("HTTP/1.1 4"), "{start}: {answer:.80}");
    }

    bystander.stroll(2).await;
    assert!(peak_mib() - before < 12, "from {before} to {} MiB", peak_mib());
}
