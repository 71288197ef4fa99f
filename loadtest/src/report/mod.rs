//! The report as data, which is also its JSON.

mod html;
mod limits;
mod plot;
mod text;

pub use html::html;
pub use limits::Limits;
pub use text::{grouped, text};

use crate::{Counts, Plan, Scenario, Spread, Tally, Usage};
use plaza_protocol::limits::SEATS;
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;

/// Past either of these, the generator's own queue is a fair part of the latency that it reports.
const BUSY_PERCENT_MAX: f64 = 85.0;
const LATE_P99_MS_MAX: f64 = 25.0;

#[derive(Serialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramp: Option<Ramp>,
}

#[derive(Serialize)]
pub struct Report {
    pub passed: bool,
    /// Each limit that was broken, in words.
    pub breaches: Vec<String>,
    pub interrupted: bool,
    pub urls: Vec<String>,
    pub scenario: Scenario,
    pub seed: u64,
    pub rooms: usize,
    pub collectors: usize,
    pub duration_secs: f64,
    pub delay_ms: u128,
    pub jitter_ms: u128,
    #[serde(flatten)]
    pub counts: Counts,
    pub deliveries_lost: u64,
    pub deliveries_per_second: f64,
    pub bytes_per_delivery: Option<f64>,
    pub latency_ms: Spread,
    pub join_ms: Spread,
    pub reconnect_ms: Spread,
    pub longest_gap_ms: u128,
    pub generator: Generator,
    pub server: Option<Server>,
    pub limits: Limits,
    pub reasons: BTreeMap<String, u64>,
    pub examples: Vec<String>,
    pub timeline: Vec<Moment>,
}

#[derive(Serialize)]
pub struct Generator {
    pub threads: usize,
    /// Of its busiest thread.
    pub busy_percent: f64,
    pub late_ms: Spread,
    pub bottleneck: bool,
}

#[derive(Serialize)]
pub struct Server {
    /// Of one core.
    pub cpu_percent: f64,
    pub cpu_secs_per_million_deliveries: Option<f64>,
    pub resident_kib: u64,
    pub kib_per_connection: Option<f64>,
}

/// What was spent in a stretch of time.
pub struct Window {
    pub length: Duration,
    pub generator_busy: Duration,
    /// CPU during it, and memory at its end.
    pub server: Option<Usage>,
}

/// The timed part of a test, without the joins before it.
pub struct Cost {
    pub window: Window,
    pub deliveries: u64,
    pub bytes: u64,
    pub idle_server_kib: u64,
}

/// One lap of the timeline, which ends at `secs`.
#[derive(Serialize)]
pub struct Moment {
    pub secs: f64,
    pub seated: usize,
    pub deliveries_per_second: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    pub deliveries_lost: u64,
    pub deliveries_missed: u64,
    pub starved_frames: u64,
    pub sockets_closed: u64,
    pub generator_busy_percent: f64,
    pub server_cpu_percent: Option<f64>,
    pub server_resident_kib: Option<u64>,
}

#[derive(Serialize)]
pub struct Ramp {
    pub most_rooms: usize,
    /// The first trial that failed above `most_rooms` says more about the generator than about the server.
    pub limited_by_generator: bool,
    pub trials: Vec<Rung>,
}

#[derive(Serialize)]
pub struct Rung {
    pub rooms: usize,
    pub passed: bool,
    pub breaches: Vec<String>,
    pub deliveries_per_second: f64,
    pub latency_ms: Spread,
    pub generator_bottleneck: bool,
}

impl Report {
    pub fn new(
        plan: &Plan,
        tally: Tally,
        cost: Cost,
        timeline: Vec<Moment>,
        limits: Limits,
        interrupted: bool,
    ) -> Self {
        let Cost { window, deliveries, bytes, idle_server_kib } = cost;
        let (busy_percent, late_ms) = (window.percent(window.generator_busy), tally.lateness.spread());
        let bottleneck = busy_percent > BUSY_PERCENT_MAX || late_ms.p99 > LATE_P99_MS_MAX;
        let server = window.server.map(|usage| Server {
            cpu_percent: window.percent(usage.cpu),
            cpu_secs_per_million_deliveries: ratio(usage.cpu.as_secs_f64() * 1e6, deliveries as f64),
            resident_kib: usage.resident_kib,
            kib_per_connection: ratio(
                usage.resident_kib.saturating_sub(idle_server_kib) as f64,
                plan.collectors as f64,
            ),
        });
        let mut report = Self {
            passed: false,
            breaches: Vec::new(),
            interrupted,
            urls: plan.urls.clone(),
            scenario: plan.scenario,
            seed: plan.seed,
            rooms: plan.collectors / SEATS,
            collectors: plan.collectors,
            duration_secs: tidy(window.length.as_secs_f64()),
            delay_ms: plan.delay.as_millis(),
            jitter_ms: plan.jitter.as_millis(),
            counts: tally.counts,
            deliveries_lost: tally.counts.deliveries_lost(),
            deliveries_per_second: window.per_second(deliveries),
            bytes_per_delivery: ratio(bytes as f64, deliveries as f64),
            latency_ms: tally.latency.spread(),
            join_ms: tally.join.spread(),
            reconnect_ms: tally.reconnect.spread(),
            longest_gap_ms: tally.longest_gap.as_millis(),
            generator: Generator { threads: plan.threads, busy_percent, late_ms, bottleneck },
            server,
            limits,
            reasons: tally.reasons,
            examples: tally.examples,
            timeline,
        };
        report.breaches = limits.broken_by(&report);
        report.passed = report.breaches.is_empty();
        report
    }

    pub fn starved_percent(&self) -> f64 {
        100.0 * self.counts.starved_frames as f64 / self.counts.frames.max(1) as f64
    }
}

impl Window {
    fn percent(&self, part: Duration) -> f64 {
        ratio(100.0 * part.as_secs_f64(), self.length.as_secs_f64()).unwrap_or(0.0)
    }

    fn per_second(&self, count: u64) -> f64 {
        ratio(count as f64, self.length.as_secs_f64()).unwrap_or(0.0).round()
    }
}

impl Moment {
    pub fn new(since_start: Duration, seated: usize, lap: &Tally, window: &Window) -> Self {
        let (latency, counts) = (lap.latency.spread(), lap.counts);
        Self {
            secs: tidy(since_start.as_secs_f64()),
            seated,
            deliveries_per_second: window.per_second(counts.deliveries),
            p50_ms: latency.p50,
            p99_ms: latency.p99,
            max_ms: latency.max,
            deliveries_lost: counts.deliveries_lost(),
            deliveries_missed: counts.deliveries_missed,
            starved_frames: counts.starved_frames,
            sockets_closed: counts.sockets_closed,
            generator_busy_percent: window.percent(window.generator_busy).min(100.0),
            server_cpu_percent: window.server.map(|usage| window.percent(usage.cpu)),
            server_resident_kib: window.server.map(|usage| usage.resident_kib),
        }
    }
}

impl Ramp {
    pub fn new(trials: Vec<Rung>) -> Self {
        let most_rooms = trials.iter().filter(|it| it.passed).map(|it| it.rooms).max().unwrap_or(0);
        let ceiling = trials.iter().filter(|it| !it.passed).min_by_key(|it| it.rooms);
        Self { most_rooms, limited_by_generator: ceiling.is_some_and(|it| it.generator_bottleneck), trials }
    }
}

impl Rung {
    pub fn of(report: &Report) -> Self {
        Self {
            rooms: report.rooms,
            passed: report.passed,
            breaches: report.breaches.clone(),
            deliveries_per_second: report.deliveries_per_second,
            latency_ms: report.latency_ms,
            generator_bottleneck: report.generator.bottleneck,
        }
    }
}

fn ratio(amount: f64, per: f64) -> Option<f64> {
    (per > 0.0).then(|| tidy(amount / per))
}

fn tidy(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}
