//! Starts real processes on loopback for tests, and stops them when their handles are dropped.
//!
//! Everything here panics when it can't do its job, and a panic prints the end of each process's log.

mod binary;
mod certificates;
mod cluster;
mod process;
mod redis;
mod redis_monitor;
mod redis_set;
mod server;

pub use binary::binary;
pub use certificates::Certificates;
pub use cluster::Cluster;
pub use process::{Process, Signal, free_port};
pub use redis::Redis;
pub use redis_monitor::Monitor;
pub use redis_set::{RedisSet, Rights, Topology};
pub use server::{NodeStatus, RoomStatus, Server, Status};

use plaza_protocol::{Hello, Private};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use tokio::signal::unix::{SignalKind, signal};

pub const SECRET: &str = "a secret for tests, and for nothing else";
/// Only a test that fails ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Waits until `holds`. `what` completes "waited for ...".
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let began = Instant::now();
    while !holds().await {
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// Runs `plaza` to its end. The result has its [`exit_code`](Process::exit_code) and output.
pub async fn command(args: &[&str], env: &[(&str, &str)]) -> Process {
    let mut process = Process::start(binary(), args, env);
    process.exited().await;
    process
}

/// The whole of a program's `main`. Ctrl-C drops `work`, and so stops its processes, frozen ones included.
pub fn unless_interrupted(work: impl Future<Output = bool>) -> ExitCode {
    binary();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut terminated = signal(SignalKind::terminate()).unwrap();
        tokio::select! {
            passed = work => ExitCode::from(u8::from(!passed)),
            _ = tokio::signal::ctrl_c() => ExitCode::from(130),
            _ = terminated.recv() => ExitCode::from(143),
        }
    })
}

/// The hello of someone who has never been seen before.
pub fn guest() -> Hello {
    Hello { guest: Some(Private(format!("guest-{:016x}", random()))), ..Hello::default() }
}

fn random() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}
