//! The metrics that every process has, and the registry for the rest. No label ever names a room or a collector.

use prometheus::core::Collector;
use prometheus::proto::MetricFamily;
use prometheus::{
    Gauge, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

const SECONDS: [f64; 11] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];

#[derive(Clone)]
pub struct Metrics {
    pub registry: Registry,
    actors: IntGaugeVec,
    panics: IntCounterVec,
    link_failures: IntCounterVec,
    redis_up: IntGaugeVec,
    lines_dropped: IntCounter,
    /// So that a fault that lasts is logged once.
    redis_fault: Arc<Mutex<Option<String>>>,
    waits_for_redis: Arc<AtomicBool>,
}

/// Counts as one live actor until it is dropped.
pub struct ActorCount(IntGauge);

impl Drop for ActorCount {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Default for Metrics {
    fn default() -> Self {
        let registry = Registry::new();
        Self {
            actors: gauges(&registry, "plaza_actors", "Live actors", "kind", &["session", "room", "townsperson"]),
            panics: counters(
                &registry,
                "plaza_panics_total",
                "Panics that were contained",
                "kind",
                &["session", "room"],
            ),
            link_failures: counters(
                &registry,
                "plaza_link_failures_total",
                "Links that could not be opened, or that ended",
                "reason",
                &["mismatch", "unreachable", "lost"],
            ),
            redis_up: gauges(&registry, "plaza_redis_up", "Whether the last call to Redis worked", "use", &[]),
            lines_dropped: register(
                &registry,
                IntCounter::new("plaza_log_lines_dropped_total", "Lines dropped because the log was not being read"),
            ),
            redis_fault: Arc::default(),
            waits_for_redis: Arc::default(),
            registry,
        }
    }
}

impl Metrics {
    pub(crate) fn gather(&self) -> Vec<MetricFamily> {
        self.lines_dropped.inc_by(crate::logs::dropped_lines() - self.lines_dropped.get());
        self.registry.gather()
    }

    /// Every label value starts at zero, so that an alert sees its first rise.
    pub fn counters(&self, name: &str, help: &str, label: &str, values: &[&str]) -> IntCounterVec {
        counters(&self.registry, name, help, label, values)
    }

    pub fn gauges(&self, name: &str, help: &str, label: &str, values: &[&str]) -> IntGaugeVec {
        gauges(&self.registry, name, help, label, values)
    }

    pub fn counter(&self, name: &str, help: &str) -> IntCounter {
        register(&self.registry, IntCounter::new(name, help))
    }

    pub fn gauge(&self, name: &str, help: &str) -> Gauge {
        register(&self.registry, Gauge::new(name, help))
    }

    pub fn histograms(&self, name: &str, help: &str, labels: &[&str]) -> HistogramVec {
        register(&self.registry, HistogramVec::new(HistogramOpts::new(name, help).buckets(SECONDS.into()), labels))
    }

    pub fn count_actor(&self, kind: &str) -> ActorCount {
        let gauge = self.actors.with_label_values(&[kind]);
        gauge.inc();
        ActorCount(gauge)
    }

    /// Runs `work`, and gives nothing if it panics. The caller then throws away whatever it was working on.
    pub fn catch_panic<T>(&self, kind: &str, work: impl FnOnce() -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(work)).inspect_err(|_| self.panics.with_label_values(&[kind]).inc()).ok()
    }

    pub fn count_link_failure(&self, reason: &str) {
        self.link_failures.with_label_values(&[reason]).inc();
    }

    /// For a process that can't be ready until it has reached the list of nodes. Till then, faults are logged that way.
    pub fn wait_for_redis(&self) {
        self.waits_for_redis.store(true, Relaxed);
    }

    /// Notes how a call to the store went, and passes on its answer.
    pub fn record_redis_call<T>(&self, purpose: &str, result: Result<T, impl Display>) -> Option<T> {
        let up = self.redis_up.with_label_values(&[purpose]);
        let mut known = self.redis_fault.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        match &result {
            Ok(_) if up.get() == 0 && known.take().is_some() => tracing::info!("Redis is back"),
            Ok(_) => {}
            Err(error) => {
                let fault = error.to_string();
                if known.replace(fault.clone()).as_ref() != Some(&fault) {
                    if self.waits_for_redis.load(Relaxed) {
                        tracing::warn!("waiting for Redis, and not ready until it answers: {fault}");
                    } else {
                        tracing::warn!("{fault}; play goes on, and it will be tried again");
                    }
                }
            }
        }
        if result.is_ok() && purpose == "nodes" {
            self.waits_for_redis.store(false, Relaxed);
        }
        up.set(result.is_ok().into());
        result.ok()
    }
}

fn register<T: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<T>) -> T {
    let metric = metric.expect("a metric's name is valid");
    registry.register(Box::new(metric.clone())).expect("a metric is registered once");
    metric
}

fn counters(registry: &Registry, name: &str, help: &str, label: &str, values: &[&str]) -> IntCounterVec {
    let counters = register(registry, IntCounterVec::new(Opts::new(name, help), &[label]));
    values.iter().for_each(|value| counters.with_label_values(&[value]).reset());
    counters
}

fn gauges(registry: &Registry, name: &str, help: &str, label: &str, values: &[&str]) -> IntGaugeVec {
    let gauges = register(registry, IntGaugeVec::new(Opts::new(name, help), &[label]));
    values.iter().for_each(|value| gauges.with_label_values(&[value]).set(0));
    gauges
}
