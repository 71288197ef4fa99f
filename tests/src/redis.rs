//! A Redis of the test's own, which keeps nothing on disk.

use crate::{Process, free_port, until};
use std::process::Command;
use tokio::net::TcpStream;

pub struct Redis {
    pub process: Process,
    pub port: u16,
    password: Option<String>,
}

impl Redis {
    /// `args` go to `redis-server`, before ours, so the first may be a file of settings.
    pub async fn start(args: &[&str]) -> Self {
        let port = free_port();
        let ours = ["--port", &port.to_string(), "--bind", "127.0.0.1", "--save", "", "--loglevel", "warning"];
        let password = args.windows(2).find(|pair| pair[0] == "--requirepass").map(|pair| pair[1].into());
        let redis = Self { process: Process::start("redis-server", &[args, &ours].concat(), &[]), port, password };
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
        let output = Command::new("redis-cli").args(self.cli_args()).args(command).output().expect("needs redis-cli");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout.strip_suffix(b"\n").unwrap_or(&output.stdout).into()
    }

    /// The same, as text.
    pub fn say(&self, command: &[&str]) -> String {
        String::from_utf8_lossy(&self.ask(command)).into()
    }

    /// One field of `INFO`.
    pub fn info(&self, field: &str) -> String {
        let info = self.say(&["INFO"]);
        info.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).expect(field).trim().into()
    }

    pub fn keys(&self) -> Vec<String> {
        self.say(&["KEYS", "*"]).lines().map(String::from).collect()
    }

    pub(crate) fn cli_args(&self) -> Vec<String> {
        let port = self.port.to_string();
        let login = self.password.iter().flat_map(|password| ["--no-auth-warning", "-a", password]);
        ["-p", &port, "--raw"].into_iter().chain(login).map(String::from).collect()
    }

    async fn listening(&self) {
        until("Redis to start", async || TcpStream::connect(("127.0.0.1", self.port)).await.is_ok()).await;
    }
}
