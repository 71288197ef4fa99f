//! How long to wait before the next connection, by the same rule as the TypeScript SDK.

use std::time::Duration;

/// A connection that is lost sooner than this was brief.
const STEADY: Duration = Duration::from_secs(5);
/// A poor network cuts a connection or two short. More in a row is a server that welcomes and drops.
const BRIEF_FORGIVEN: u32 = 2;
const RETRY_SECS_MAX: u32 = 30;

/// Each `chance` is from 0 to 1. It spreads out those who were dropped together.
#[derive(Default)]
pub(crate) struct BackOff {
    failures: u32,
    brief: u32,
}

impl BackOff {
    /// A try has ended with no welcome. The time that it took counts toward the wait.
    pub fn failed(&mut self, took: Duration, chance: f64) -> Duration {
        self.failures += 1;
        delay(self.failures - 1, chance).saturating_sub(took)
    }

    /// A server that seats us and restarts is not failing, however often it does so.
    pub fn dropped(&mut self, lasted: Duration, is_restarting: bool, chance: f64) -> Duration {
        self.brief = if lasted < STEADY && !is_restarting { self.brief + 1 } else { 0 };
        self.failures = 1;
        delay(self.brief.saturating_sub(BRIEF_FORGIVEN), chance)
    }
}

fn delay(attempts: u32, chance: f64) -> Duration {
    let longest = f64::from(2u32.saturating_pow(attempts).min(RETRY_SECS_MAX));
    Duration::from_secs_f64(if attempts == 0 { 0.1 + 0.8 * chance } else { longest * (1.0 + chance) / 2.0 })
}

#[test]
fn it_follows_the_shared_vectors() {
    let vectors: serde_json::Value =
        serde_json::from_str(include_str!("../../protocol/vectors/back_off.json")).unwrap();
    for script in vectors["scripts"].as_array().unwrap() {
        let mut back_off = BackOff::default();
        for line in script["script"].as_array().unwrap() {
            let number = |name: &str| line[name].as_f64().unwrap();
            let after = Duration::from_millis(number("after") as u64);
            let wait = match line["do"].as_str().unwrap() {
                "failed" => back_off.failed(after, number("chance")),
                _ => back_off.dropped(after, line["restarting"] == true, number("chance")),
            };
            let miss = (wait.as_secs_f64() * 1000.0 - number("wait")).abs();
            assert!(miss < vectors["tolerance"].as_f64().unwrap(), "{}: {wait:?} for {line}", script["name"]);
        }
    }
}
