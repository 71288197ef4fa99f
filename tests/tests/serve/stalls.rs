//! Nothing outside the process can hold up play or the probes.

use crate::raw::{Raw, answer};
use crate::serve;
use crate::visitor::{Visitor, guest};
use futures_util::future::join_all;
use plaza_tests::{PATIENCE, Server, Signal, until};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::timeout;

const PUBLIC_CONNECTIONS: usize = 2048;
const ADMIN_CONNECTIONS: usize = 256;

/// A connection that is used again and again, as a browser's or a proxy's is.
struct Kept(BufReader<TcpStream>);

impl Kept {
    async fn open(address: &str) -> Self {
        Self(BufReader::new(TcpStream::connect(address).await.unwrap()))
    }

    async fn get(&mut self, path: &str, headers: &str) {
        self.0.write_all(format!("GET {path} HTTP/1.1\r\nHost: plaza\r\n{headers}\r\n").as_bytes()).await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert!(timeout(PATIENCE, self.0.read_line(&mut head)).await.unwrap().unwrap() > 0, "it was closed");
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        self.0.read_exact(&mut vec![0; length.parse().unwrap()]).await.unwrap();
    }
}

/// Sends `start`, and then neither writes nor reads.
async fn stall(address: &str, start: &str) -> TcpStream {
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    let mut stream = socket.connect(address.parse().unwrap()).await.unwrap();
    _ = stream.write_all(start.as_bytes()).await;
    stream
}

#[tokio::test]
async fn one_connection_carries_the_whole_page_and_then_a_socket() {
    let server = serve(&[]).await;
    let mut kept = Kept::open(&server.address).await;
    // Together these are far over the limit on one request.
    let cookie = format!("Cookie: {}\r\n", "x".repeat(20_000));
    for path in ["/", "/privacy", "/privacy.css", "/v1/town", "/v1/quiet"] {
        kept.get(path, &cookie).await;
    }
    Raw::over(kept.0.into_inner(), &server, &[]).await.greet(&guest(json!({}))).await;
}

#[tokio::test]
async fn stalled_requests_give_way_to_joins_probes_and_connections_in_use() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let server = serve(&[]).await;
    let mut bystander = Visitor::new(&server).await;
    for (address, limit, path) in
        [(&server.address, PUBLIC_CONNECTIONS, "/privacy"), (&server.admin_address, ADMIN_CONNECTIONS, "/healthz")]
    {
        // Each of these would be let stay for longer than a test's patience.
        let starts = [
            format!("GET {path} HTTP/1.1\r\n\r\n"),
            format!("GET {path} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"),
        ];
        let (mut in_use, mut stalled) = (Kept::open(address).await, Vec::new());
        for number in 0..limit + 100 {
            if number % 50 == 0 {
                in_use.get(path, "").await;
                Kept::open(address).await.get(path, "").await;
            }
            stalled.push(stall(address, &starts[number % 2]).await);
        }
        answer(&mut stalled[0]).await;
        Visitor::new(&server).await.stroll(1).await;
        server.admin("/healthz").await.unwrap();
        in_use.get(path, "").await;
    }
    bystander.stroll(2).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn requests_that_are_piled_up_and_never_read_hold_little_memory() {
    let server = serve(&[]).await;
    let mut bystander = Visitor::new(&server).await;
    crate::get(&server, "/v1/town").await;
    let (before, mut stalled) = (server.metric("plaza_process_resident_memory_bytes").await, Vec::new());
    for _ in 0..50 {
        stalled.push(stall(&server.address, &"GET /v1/town HTTP/1.1\r\n\r\n".repeat(1_200)).await);
    }
    bystander.stroll(4).await;
    let grown = server.metric("plaza_process_resident_memory_bytes").await - before;
    assert!(grown < 50.0 * 256.0 * 1024.0, "{grown} bytes");
}

/// Each of these is a line of the log.
async fn report_three_times(server: &Server, id: &Value) {
    let mut reporter = Visitor::new(server).await;
    for _ in 0..3 {
        reporter.send(json!({"t": "report", "id": id, "reason": "pestering"})).await;
    }
    reporter.ask(json!({"t": "ping"}), "pong").await;
    reporter.leave().await;
}

#[tokio::test]
async fn with_nobody_reading_the_log_play_goes_on_and_a_stop_ends() {
    let mut server = Server::start("serve", &["--beat-ms", "1"], &[]);
    let (_unread, pipe) = std::io::pipe().unwrap();
    server.start_again_into(pipe);
    server.ready().await;
    until("lines to be dropped", async || {
        let reported = Visitor::new(&server).await;
        for _ in 0..10 {
            join_all((0..10).map(|_| report_three_times(&server, &reported.me()["id"]))).await;
        }
        reported.leave().await;
        server.metric("plaza_log_lines_dropped_total").await > 0.0
    })
    .await;
    Visitor::new(&server).await.stroll(2).await;
    server.signal(Signal::TERM);
    assert_eq!(server.exited().await, Some(0));
}
