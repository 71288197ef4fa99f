//! A Redis of the test's own, which keeps nothing on disk.

use crate::{Process, free_port, until};
use std::process::Command;
use tokio::net::TcpStream;

pub struct Redis {
    pub process: Process,
    pub port: u16,
}

impl Redis {
    /// `args` go to `redis-server`, after ours.
    pub async fn start(args: &[&str]) -> Self {
        let port = free_port();
        let ours = ["--port", &port.to_string(), "--bind", "127.0.0.1", "--save", "", "--loglevel", "warning"];
        let redis = Self { process: Process::start("redis-server", &[&ours, args].concat(), &[]), port };
        redis.listening().await;
        redis
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    /// Empty, and on the same port.
    pub async fn start_again(&mut self) {
        self.process.start_again();
        self.listening().await;
    }

    /// What `redis-cli --raw` prints for that command, less the last newline.
    pub fn ask(&self, command: &[&str]) -> Vec<u8> {
        let mut cli = Command::new("redis-cli");
        let output = cli.args(["-p", &self.port.to_string(), "--raw"]).args(command).output().expect("needs redis-cli");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout.strip_suffix(b"\n").unwrap_or(&output.stdout).into()
    }

    pub fn keys(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.ask(&["KEYS", "*"])).lines().map(String::from).collect()
    }

    async fn listening(&self) {
        until("Redis to start", async || TcpStream::connect(("127.0.0.1", self.port)).await.is_ok()).await;
    }
}
