//! Watches what scripts do inside a Redis, which allows more than managed services do.

use crate::{Process, Redis, until};

pub struct Monitor<'a> {
    redis: &'a Redis,
    process: Process,
}

impl<'a> Monitor<'a> {
    pub async fn start(redis: &'a Redis) -> Self {
        let args = [redis.cli_args(), vec!["MONITOR".into()]].concat();
        let process = Process::start("redis-cli", &args.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
        until("the monitor to start", async || process.stdout().starts_with("OK")).await;
        Self { redis, process }
    }

    /// Every script so far has declared a key, has touched none that it didn't declare, and has not called `TIME`.
    pub async fn assert_fit_for_managed_services(self) {
        self.redis.say(&["ECHO", "the end"]);
        until("the monitor to catch up", async || self.process.stdout().contains("\"the end\"")).await;
        let (log, mut declared, mut calls) = (self.process.stdout(), Vec::new(), 0);
        for line in log.lines().take_while(|line| !line.contains("\"the end\"")) {
            let Some((client, command)) = line.split_once("] \"") else { continue };
            let words: Vec<_> = command.trim_end_matches('"').split("\" \"").collect();
            if words[0] == "EVAL" {
                declared = words[3..][..words[2].parse().unwrap()].to_vec();
                assert!(!declared.is_empty(), "{line}");
            } else if client.ends_with("lua") {
                // `TIME`, like every command that has no key, fails this too.
                let keys = if ["MGET", "DEL"].contains(&words[0]) { words.get(1..) } else { words.get(1..2) };
                assert!(keys.is_some_and(|keys| keys.iter().all(|key| declared.contains(key))), "{line}");
                calls += 1;
            }
        }
        assert!(calls > 0, "no script was seen");
    }
}
