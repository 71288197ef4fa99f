//! A gateway's metrics.

use crate::Config;
use plaza_protocol::{Goodbye, Refusal};
use prometheus::{Gauge, HistogramVec, IntCounter, IntCounterVec, IntGaugeVec};

pub(crate) struct GatewayMetrics {
    pub sockets: Gauge,
    pub collectors: IntGaugeVec,
    /// By `kind`: `new` or `resumed`.
    pub joins: HistogramVec,
    pub goodbyes: IntCounterVec,
    pub refusals: IntCounterVec,
    pub moves: IntCounter,
    pub writes: IntCounter,
    pub backlog: Gauge,
    pub unanswered: Gauge,
    /// By `kind`: `handover` or `recovery`.
    pub room_moves: HistogramVec,
    pub nodes: Gauge,
    pub skew: Gauge,
    pub echoes: IntCounterVec,
    pub echoes_waiting: Gauge,
    pub echoes_unreadable: Gauge,
    pub reports: IntCounterVec,
}

impl GatewayMetrics {
    pub fn new(config: &Config) -> Self {
        let metrics = &config.metrics;
        let zones: Vec<_> = config.zones.iter().map(|zone| zone.name()).collect();
        let reasons: Vec<_> = config.setting.town.report_reasons().iter().map(String::as_str).collect();
        let seconds = |name, help, kinds: [&str; 2]| {
            let histograms = metrics.histograms(name, help, &["kind"]);
            kinds.iter().for_each(|kind| _ = histograms.with_label_values(&[kind]));
            histograms
        };
        metrics.gauge("plaza_sockets_limit", "The most sockets that this gateway takes").set(config.sockets_max as f64);
        Self {
            sockets: metrics.gauge("plaza_sockets", "Open WebSockets"),
            collectors: metrics.gauges("plaza_collectors", "Collectors seated through this gateway", "zone", &zones),
            joins: seconds("plaza_join_seconds", "From a hello to its welcome", ["new", "resumed"]),
            goodbyes: metrics.counters(
                "plaza_goodbyes_total",
                "Sockets that the server closed, refused joins and slow readers included",
                "reason",
                &Goodbye::ALL.map(Goodbye::name),
            ),
            refusals: metrics.counters(
                "plaza_refusals_total",
                "Messages refused",
                "reason",
                &Refusal::ALL.map(Refusal::name),
            ),
            moves: metrics.counter("plaza_moves_total", "Steps by this gateway's collectors that their rooms accepted"),
            writes: metrics.counter("plaza_beat_writes_total", "Writes of one or more beats to a socket"),
            backlog: metrics.gauge("plaza_backlog_bytes", "Bytes waiting for clients to read them"),
            unanswered: metrics.gauge("plaza_unanswered_inputs", "Inputs that rooms have yet to answer"),
            room_moves: seconds(
                "plaza_room_move_seconds",
                "How long a room paused to change nodes",
                ["handover", "recovery"],
            ),
            nodes: metrics.gauge("plaza_linked_nodes", "Nodes that this gateway has a live link to"),
            skew: metrics.gauge("plaza_clock_skew_seconds", "The widest gap between the clocks of the linked nodes"),
            echoes: metrics.counters("plaza_echoes_total", "Finished walks", "outcome", &["stored", "dropped"]),
            echoes_waiting: metrics.gauge("plaza_echoes_waiting", "Finished walks waiting to be stored"),
            echoes_unreadable: metrics.gauge("plaza_echoes_unreadable", "Stored values skipped at the last reading"),
            reports: metrics.counters("plaza_reports_total", "Reports made by collectors", "reason", &reasons),
        }
    }
}
