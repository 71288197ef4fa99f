//! The harness against the baseline relay, with faults put in on purpose between the two.

use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use plaza_loadtest::{Args, Crowd, Plan, Scenario, Tally};
use plaza_protocol::{ToClient, encode};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{accept_async, client_async};

const BOTS: u64 = 5;
const PATIENCE: Duration = Duration::from_secs(30);
const STALL: Duration = Duration::from_millis(1_500);
/// Which of the walker's moves is meddled with.
const VICTIM: u64 = 3;

struct Relay {
    process: Child,
    url: String,
}

impl Relay {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_plaza-relay"));
        let mut process = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, url }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Lose,
    Repeat,
    Swap,
    Stall,
    Cut,
}

/// Puts the fault once into what each socket is told of seat 0. Gives its address, and how many are past that.
async fn meddler(relay: &Relay, fault: Fault) -> (String, Arc<AtomicU64>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (url, past) = (format!("ws://{}", listener.local_addr().unwrap()), Arc::<AtomicU64>::default());
    let (behind, counter) = (relay.url.clone(), past.clone());
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            let fault = if counter.load(Relaxed) < BOTS { fault } else { Fault::None };
            tokio::spawn(meddle(near, behind.clone(), fault, counter.clone()));
        }
    });
    (url, past)
}

async fn meddle(mut near: TcpStream, url: String, fault: Fault, past: Arc<AtomicU64>) -> Option<()> {
    let mut far = TcpStream::connect(url.split('/').nth(2)?).await.ok()?;
    let mut start = [0; 9];
    near.peek(&mut start).await.ok()?;
    if &start == b"GET /v1/t" {
        return tokio::io::copy_bidirectional(&mut near, &mut far).await.ok().map(drop);
    }
    let (mut near, mut far) = (accept_async(near).await.ok()?, client_async(url, far).await.ok()?.0);
    let (mut seen, mut held) = (0, None);
    loop {
        let bytes = tokio::select! {
            up = near.next() => { far.send(up?.ok()?).await.ok()?; continue }
            down = far.next() => down?.ok()?.into_data(),
        };
        let Some(ToClient::Moved { clock, moves }) = plaza_client::read(&bytes) else {
            near.send(Message::Binary(bytes)).await.ok()?;
            continue;
        };
        for step in moves {
            let alone = Message::binary(encode(&ToClient::Moved { clock, moves: vec![step] }));
            let is_walker = step.0.0 == 0;
            seen += u64::from(is_walker);
            let mut out = vec![alone];
            match fault {
                _ if !is_walker => {}
                _ if seen == VICTIM + 2 => _ = past.fetch_add(1, Relaxed),
                _ if seen != VICTIM => out.extend(held.take()),
                Fault::None => {}
                Fault::Lose => out.clear(),
                Fault::Repeat => out.push(out[0].clone()),
                Fault::Swap => held = out.pop(),
                Fault::Stall => sleep(STALL).await,
                Fault::Cut => return Some(_ = past.fetch_add(1, Relaxed)),
            }
            for message in out {
                near.send(message).await.ok()?;
            }
        }
    }
}

async fn walk_through(fault: Fault) -> Tally {
    let relay = Relay::start();
    let (url, past) = meddler(&relay, fault).await;
    let mut plan = Plan::new(vec![url], 1, Scenario::Walk);
    (plan.collectors, plan.screens) = (BOTS as usize, BOTS as usize);
    let crowd = Crowd::start(plan).await.unwrap();
    assert!(crowd.all_seated(PATIENCE).await);
    crowd.go().await;
    let all_past = async {
        while past.load(Relaxed) < BOTS {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, all_past).await.unwrap();
    crowd.finish(PATIENCE).await
}

#[tokio::test]
async fn with_no_fault_every_move_reaches_everyone_else() {
    let tally = walk_through(Fault::None).await;
    assert_eq!(tally.counts.faults(), [], "{tally:?}");
    assert_eq!(tally.counts.deliveries, tally.counts.moves_sent * (BOTS - 1));
    assert!(tally.counts.frames > 0 && tally.counts.joins == BOTS && tally.counts.rooms_used == 1, "{tally:?}");
}

#[tokio::test]
async fn it_notices_a_lost_move() {
    let tally = walk_through(Fault::Lose).await;
    assert_eq!(tally.counts.faults(), [(BOTS - 1, "deliveries lost")], "{tally:?}");
}

#[tokio::test]
async fn it_notices_a_repeated_move() {
    let tally = walk_through(Fault::Repeat).await;
    assert_eq!(tally.counts.faults(), [(BOTS - 1, "deliveries repeated")], "{tally:?}");
}

#[tokio::test]
async fn it_notices_two_moves_swapped() {
    let tally = walk_through(Fault::Swap).await;
    assert_eq!(tally.counts.faults(), [(BOTS - 1, "deliveries out of order"), (BOTS, "stamps that went back")]);
}

#[tokio::test]
async fn it_notices_a_stall() {
    let tally = walk_through(Fault::Stall).await;
    assert_eq!(tally.counts.deliveries_lost(), 0, "{tally:?}");
    assert!(tally.longest_gap >= STALL && tally.latency.spread().max >= STALL.as_millis() as f64, "{tally:?}");
    // Each of the figures on each screen stood still for most of a second.
    assert!(tally.counts.starved_frames >= BOTS * (BOTS - 1) * 20, "{tally:?}");
}

#[tokio::test]
async fn it_notices_sockets_that_are_cut_and_seats_that_are_not_kept() {
    let counts = walk_through(Fault::Cut).await.counts;
    assert_eq!((counts.sockets_closed, counts.reconnects, counts.seats_lost), (BOTS, BOTS, BOTS), "{counts:?}");
}

fn loadtest(flags: &[&str]) -> ExitCode {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }
    plaza_loadtest::run(Line::parse_from([&["loadtest", "--duration", "1s"], flags].concat()).args)
}

#[test]
fn the_exit_status_says_whether_the_limits_held() {
    let (relay, folder) = (Relay::start(), tempfile::tempdir().unwrap());
    let page = folder.path().join("report.html");
    let url = format!("{}?a&b", relay.url);
    assert_eq!(loadtest(&["--url", &url]), ExitCode::SUCCESS);
    let slow = ["--url", &url, "--delay", "40ms", "--max-p99", "79ms", "--html", page.to_str().unwrap()];
    assert_eq!(loadtest(&slow), ExitCode::FAILURE);

    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("over the limit of 79 ms") && page.contains("<polyline") && page.contains("?a&amp;b"));
    assert!(["<script", "src=", "url(", "href=\"http"].iter().all(|request| !page.contains(request)));
    drop(relay);
    assert_eq!(loadtest(&["--url", &url]), ExitCode::from(2));
}
