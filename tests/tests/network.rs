//! A server as it is deployed: behind nginx with its default time-outs, at the far end of a poor network.

use plaza_client::{Connection, Endpoint, Lag};
use plaza_loadtest::{Crowd, Plan, Scenario};
use plaza_protocol::{FromClient, Hello, ToClient};
use plaza_tests::{PATIENCE, Process, Server, free_port, guest, until};
use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

const WALKERS: usize = 8;

/// It passes `/silent` to `silent`, and all else to the server.
async fn nginx(folder: &Path, server: &str, silent: SocketAddr) -> (Process, u16) {
    let (port, file) = (free_port(), folder.join("nginx.conf"));
    let temporary =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path tmp;")).concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
        http {{
            access_log off; {temporary}
            server {{
                listen 127.0.0.1:{port};
                location /silent {{ proxy_pass http://{silent}; }}
                location / {{ proxy_pass http://{server}; }}
                location /v1/plaza {{
                    proxy_pass http://{server};
                    proxy_http_version 1.1;
                    proxy_set_header Upgrade $http_upgrade;
                    proxy_set_header Connection upgrade;
                }}
            }}
        }}"
    );
    std::fs::write(&file, config).unwrap();
    // Debian keeps it off an ordinary user's path.
    let program = Some("/usr/sbin/nginx").filter(|path| Path::new(path).exists()).unwrap_or("nginx");
    let args = ["-e", "stderr", "-p", folder.to_str().unwrap(), "-c", file.to_str().unwrap()];
    let process = Process::start(program, &args, &[]);
    until("nginx to start", async || TcpStream::connect(("127.0.0.1", port)).await.is_ok()).await;
    (process, port)
}

async fn poor_network(port: u16) -> Endpoint {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("ws://{}", listener.local_addr().unwrap()).parse().unwrap();
    tokio::spawn(async move {
        for seed in 0.. {
            let (near, far) =
                (listener.accept().await.unwrap().0, TcpStream::connect(("127.0.0.1", port)).await.unwrap());
            [&near, &far].iter().for_each(|socket| socket.set_nodelay(true).unwrap());
            let lag = Lag { delay: Duration::from_millis(100), jitter: Duration::from_millis(80), seed };
            tokio::spawn(lag.between(near, far));
        }
    });
    endpoint
}

/// Returns a little after nginx has shown that it does cut a silent connection.
async fn outlast_time_out(port: u16) {
    let (mut control, mut answer) = (TcpStream::connect(("127.0.0.1", port)).await.unwrap(), String::new());
    control.write_all(b"GET /silent HTTP/1.0\r\n\r\n").await.unwrap();
    timeout(2 * PATIENCE, control.read_to_string(&mut answer)).await.unwrap().unwrap();
    assert!(answer.starts_with("HTTP/1.1 504"), "{answer}");
    sleep(Duration::from_secs(5)).await;
}

#[tokio::test]
#[ignore = "needs nginx, and takes over a minute"]
async fn an_idle_player_stays_connected_and_walkers_stay_smooth() {
    let (server, folder) = (Server::serve(&[], &[]).await, tempfile::tempdir().unwrap());
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (_nginx, port) = nginx(folder.path(), &server.address, silent.local_addr().unwrap()).await;
    let endpoint = poor_network(port).await;

    // Alone in its room, and with not even a ping to say: a hidden tab may send none for a minute.
    let mut idle = Connection::open(&endpoint).await.unwrap();
    idle.join(Hello { zone: Some("Asia/Tokyo".into()), ..guest() }).await.unwrap();

    let mut plan = Plan::new(vec![endpoint.to_string()], 1, Scenario::Walk);
    (plan.collectors, plan.screens) = (WALKERS, WALKERS);
    let crowd = Crowd::start(plan).await.unwrap();
    assert!(crowd.all_seated(PATIENCE).await);
    crowd.go().await;

    tokio::select! {
        () = outlast_time_out(port) => {}
        why = async { loop { if let Err(why) = idle.receive().await { break why } } } => panic!("the idle player: {why}"),
    }
    idle.send(&FromClient::Ping { n: None }).await.unwrap();
    while !matches!(timeout(PATIENCE, idle.receive()).await.unwrap().unwrap(), ToClient::Pong { .. }) {}

    let tally = crowd.finish(PATIENCE).await;
    let counts = tally.counts;
    println!("{} of {} frames starved; latency in ms: {:?}", counts.starved_frames, counts.frames, tally.latency);
    assert_eq!((counts.faults(), counts.sockets_closed, counts.corrections), (vec![], 0, 0), "{tally:#?}");
    assert!(tally.latency.spread().p50 >= 200.0, "the network was not poor: {tally:#?}");
    // The network starves none. The margin is for a machine that pauses.
    assert!(counts.starved_frames * 100 < counts.frames, "{tally:#?}");
}
