//! A child process with a folder of its own, which holds its output.

use crate::{random, until};
use rustix::process::{Pid, kill_process};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::PipeWriter;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use tempfile::TempDir;
use tokio::net::TcpSocket;

pub use rustix::process::Signal;

const LOG_LINES_SHOWN: usize = 20;

/// Below the ports that the system gives to outgoing connections, so that it stays free across a restart.
pub fn free_port() -> u16 {
    static GIVEN: Mutex<BTreeSet<u16>> = Mutex::new(BTreeSet::new());
    loop {
        let port = 10_000 + (random() % 22_000) as u16;
        // It must not listen: a child that another thread is starting holds it for a moment, and would seem to answer.
        let probe = TcpSocket::new_v4().unwrap();
        probe.set_reuseaddr(true).unwrap();
        if GIVEN.lock().unwrap().insert(port) && probe.bind(([127, 0, 0, 1], port).into()).is_ok() {
            return port;
        }
    }
}

pub struct Process {
    command: Command,
    child: Child,
    folder: TempDir,
}

impl Process {
    /// It inherits no `PLAZA_` variable and no `RUST_LOG`. Its state folder is its own, and not the user's.
    pub fn start(program: impl Into<PathBuf>, args: &[&str], env: &[(&str, &str)]) -> Self {
        let (mut command, folder) = (Command::new(program.into()), tempfile::tempdir().unwrap());
        for (name, _) in std::env::vars_os() {
            if name == "RUST_LOG" || name.to_string_lossy().starts_with("PLAZA_") {
                command.env_remove(name);
            }
        }
        let file = |name| File::options().create(true).append(true).open(folder.path().join(name)).unwrap();
        command.args(args).env("XDG_STATE_HOME", folder.path()).envs(env.iter().copied()).current_dir(&folder);
        command.stdin(Stdio::null()).stdout(file("stdout")).stderr(file("stderr"));
        Self { child: spawn(&mut command), command, folder }
    }

    /// Kills it if need be, and starts it as before. Its output so far is kept.
    pub fn start_again(&mut self) {
        self.kill();
        self.child = spawn(&mut self.command);
    }

    /// As [`start_again`](Self::start_again), with all output going to `pipe` from now on.
    pub fn start_again_into(&mut self, pipe: PipeWriter) {
        self.command.stdout(pipe.try_clone().unwrap()).stderr(pipe);
        self.start_again();
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Its working folder.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn signal(&mut self, signal: Signal) {
        // Once it has been waited for, the number may be another process's.
        assert!(self.is_running(), "it has already exited");
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn kill(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// `None` while it runs, and if a signal ended it.
    pub fn exit_code(&mut self) -> Option<i32> {
        self.child.try_wait().unwrap()?.code()
    }

    pub async fn exited(&mut self) -> Option<i32> {
        until("a process to exit", async || !self.is_running()).await;
        self.exit_code()
    }

    pub fn stdout(&self) -> String {
        self.read("stdout")
    }

    pub fn stderr(&self) -> String {
        self.read("stderr")
    }

    /// Both.
    pub fn log(&self) -> String {
        self.stdout() + &self.stderr()
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder().join(name)).unwrap_or_default()).into()
    }
}

fn spawn(command: &mut Command) -> Child {
    command.spawn().unwrap_or_else(|why| panic!("cannot start {}: {why}", command.get_program().display()))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<_> = log.lines().collect();
            let args: Vec<_> = self.command.get_args().take(3).map(|arg| arg.to_string_lossy()).collect();
            eprintln!("--- {}\n{}", args.join(" "), lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"));
        }
    }
}
