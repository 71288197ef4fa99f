//! The flags of `plaza loadtest`.

use crate::report::Limits;
use crate::{Plan, Scenario};
use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use plaza_protocol::Private;
use plaza_protocol::limits::PING_WITHIN_MS;
use std::path::PathBuf;
use std::time::Duration;

const ROOMS_MAX: u64 = 25_000;

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "With PLAZA_TOKEN_KEY set, bots sign their own tokens.\n\
    Exit status: 0 within the limits, 1 outside them, 2 if the test could not run.")]
pub struct Args {
    /// A gateway's socket; repeat it, or use commas, for several
    #[arg(long, env = "PLAZA_URL", value_delimiter = ',', default_value = "ws://127.0.0.1:8080/v1/plaza")]
    pub(super) url: Vec<String>,
    /// Rooms to fill, with 40 bots each
    #[arg(long, env = "PLAZA_ROOMS", value_name = "N", default_value_t = 1, value_parser = count(1, ROOMS_MAX))]
    pub(super) rooms: usize,
    /// How long to go on once everyone has a seat, such as 20s or 5m
    #[arg(long, env = "PLAZA_DURATION", value_name = "TIME", default_value = "20s", value_parser = time(1.0, 604_800.0))]
    pub(super) duration: Duration,
    /// What the bots do
    #[arg(long, env = "PLAZA_SCENARIO", value_enum, default_value_t = Scenario::Walk)]
    scenario: Scenario,
    /// Find the most rooms that stay within the limits, from --rooms up to this many
    #[arg(long, env = "PLAZA_RAMP", value_name = "ROOMS", value_parser = count(1, ROOMS_MAX))]
    pub(super) ramp: Option<usize>,

    /// Decides what the bots wear and do
    #[arg(long, env = "PLAZA_SEED", value_name = "N", default_value_t = 1, help_heading = "Bots")]
    seed: u64,
    /// Zones to ask for, a roomful each in turn [default: the server's first; four for the mix]
    #[arg(long, env = "PLAZA_ZONES", value_delimiter = ',', help_heading = "Bots")]
    zones: Vec<String>,
    /// Joins a second while the rooms fill [default: 500; no limit in a storm]
    #[arg(long, env = "PLAZA_JOIN_RATE", value_name = "N", value_parser = count(1, 1_000_000), help_heading = "Bots")]
    join_rate: Option<usize>,
    /// Added to each direction of each bot's socket
    #[arg(long, env = "PLAZA_DELAY", value_name = "TIME", default_value = "0ms", value_parser = time(0.0, 1.0), help_heading = "Bots")]
    delay: Duration,
    /// Up to this much more, at random
    #[arg(long, env = "PLAZA_JITTER", value_name = "TIME", default_value = "0ms", value_parser = time(0.0, 1.0), help_heading = "Bots")]
    jitter: Duration,
    /// Send each move when its step is completed, not as it begins
    #[arg(long, env = "PLAZA_ON_COMPLETION", value_parser = BoolishValueParser::new(), help_heading = "Bots")]
    on_completion: bool,
    /// Time between pings: 2s is a visible page, and 60s a hidden tab
    #[arg(long, env = "PLAZA_PING_EVERY", value_name = "TIME", default_value = "2s", value_parser = time(1.0, PING_WITHIN_MS as f64 / 2e3), help_heading = "Bots")]
    ping_every: Duration,
    /// Join as guests even if PLAZA_TOKEN_KEY is set
    #[arg(long, env = "PLAZA_GUESTS", value_parser = BoolishValueParser::new(), help_heading = "Bots")]
    guests: bool,
    /// The `iss` of the bots' tokens
    #[arg(long, env = "PLAZA_TOKEN_ISSUER", value_name = "TEXT", help_heading = "Bots")]
    token_issuer: Option<String>,
    /// The `aud` of the bots' tokens
    #[arg(long, env = "PLAZA_TOKEN_AUDIENCE", value_name = "TEXT", help_heading = "Bots")]
    token_audience: Option<String>,
    /// Let the bots' visits be recorded, which pushes out real people's echoes
    #[arg(long, env = "PLAZA_LEAVE_ECHOES", value_parser = BoolishValueParser::new(), help_heading = "Bots")]
    leave_echoes: bool,
    /// Bots that draw their room, to count frames [default: 2 a room, 50 at most]
    #[arg(long, env = "PLAZA_SCREENS", value_name = "N", value_parser = count(0, 1_000_000), help_heading = "Bots")]
    screens: Option<usize>,
    /// Threads for the bots [default: one for every 2,000 bots, as far as there are cores]
    #[arg(long, env = "PLAZA_THREADS", value_name = "N", value_parser = count(1, 256), help_heading = "Bots")]
    threads: Option<usize>,

    /// Deliveries that may be lost
    #[arg(long, env = "PLAZA_MAX_LOST", value_name = "N", default_value_t = 0, help_heading = "Limits")]
    max_lost: u64,
    /// The 99th percentile of latency [default: none; in a ramp, 150ms plus twice the delay and jitter]
    #[arg(long, env = "PLAZA_MAX_P99", value_name = "TIME", value_parser = time(0.0, 600.0), help_heading = "Limits")]
    max_p99: Option<Duration>,
    /// The 99th percentile of the time to join
    #[arg(long, env = "PLAZA_MAX_JOIN", value_name = "TIME", value_parser = time(0.0, 600.0), help_heading = "Limits")]
    max_join: Option<Duration>,
    /// The share of frames that may starve [default: none; 0.1 in a ramp]
    #[arg(long, env = "PLAZA_MAX_STARVED", value_name = "PERCENT", value_parser = percent, help_heading = "Limits")]
    max_starved: Option<f64>,
    /// Sockets that may be closed on their bots [default: any number; 0 in a ramp]
    #[arg(long, env = "PLAZA_MAX_CLOSED", value_name = "N", help_heading = "Limits")]
    max_closed: Option<u64>,

    /// Print the report as one JSON object
    #[arg(long, env = "PLAZA_JSON", value_parser = BoolishValueParser::new(), help_heading = "Output")]
    pub(super) json: bool,
    /// Also write the report, with plots, to this file
    #[arg(long, env = "PLAZA_HTML", value_name = "FILE", help_heading = "Output")]
    pub(super) html: Option<PathBuf>,
    /// Report the CPU and memory of these server processes on this machine (Linux)
    #[arg(long, env = "PLAZA_SERVER_PID", value_name = "PID", value_delimiter = ',', help_heading = "Output")]
    pub(super) server_pid: Vec<u32>,
}

impl Args {
    pub(super) fn plan(&self, rooms: usize) -> Plan {
        let usual = Plan::new(self.url.clone(), rooms, self.scenario);
        Plan {
            seed: self.seed,
            zones: if self.zones.is_empty() { usual.zones } else { self.zones.clone() },
            joins_per_second: self.join_rate.map_or(usual.joins_per_second, |rate| rate as f64),
            delay: self.delay,
            jitter: self.jitter,
            early: !self.on_completion,
            ping_every: self.ping_every,
            screens: self.screens.unwrap_or(usual.screens).min(usual.collectors),
            threads: self.threads.unwrap_or(usual.threads),
            leave_echoes: self.leave_echoes,
            token_key: std::env::var("PLAZA_TOKEN_KEY").ok().filter(|key| !key.is_empty() && !self.guests).map(Private),
            token_issuer: self.token_issuer.clone(),
            token_audience: self.token_audience.clone(),
            ..usual
        }
    }

    /// A ramp needs something to run into, so it has limits even where none are given.
    pub(super) fn limits(&self) -> Limits {
        let ramp = self.ramp.is_some();
        let ms = |time: Duration| time.as_secs_f64() * 1e3;
        Limits {
            lost: self.max_lost,
            p99_ms: self.max_p99.map(ms).or(ramp.then(|| 150.0 + 2.0 * ms(self.delay + self.jitter))),
            join_p99_ms: self.max_join.map(ms),
            starved_percent: self.max_starved.or(ramp.then_some(0.1)),
            closed: self.max_closed.or(ramp.then_some(0)),
        }
    }
}

fn count(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn time(least_secs: f64, most_secs: f64) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let time = humantime::parse_duration(text).map_err(|_| "give a time with its unit, such as 80ms, 20s or 5m")?;
        let [least, most] = [least_secs, most_secs].map(Duration::from_secs_f64);
        let bounds =
            || format!("give from {} to {}", humantime::Duration::from(least), humantime::Duration::from(most));
        (least..=most).contains(&time).then_some(time).ok_or_else(bounds)
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().ok().filter(|it| (0.0..=100.0).contains(it)).ok_or("give a number from 0 to 100")
}
