//! A gateway's metrics.

use crate::Config;
use crate::sockets::Sockets;
use plaza_protocol::{Goodbye, Refusal, TokenFault};
use plaza_session::{Observation, Sessions};
use plaza_world::clock::Now;
use prometheus::{Gauge, HistogramVec, IntCounter, IntCounterVec, IntGaugeVec};

pub(crate) struct GatewayMetrics {
    sockets: Gauge,
    collectors: IntGaugeVec,
    /// By `kind`: `new` or `resumed`.
    joins: HistogramVec,
    goodbyes: IntCounterVec,
    refusals: IntCounterVec,
    token_refusals: IntCounterVec,
    moves: IntCounter,
    pub writes: IntCounter,
    backlog: Gauge,
    unanswered: Gauge,
    /// By `kind`: `handover` or `recovery`.
    room_moves: HistogramVec,
    nodes: Gauge,
    skew: Gauge,
    busy: Gauge,
    beat: Gauge,
    shedding: Gauge,
    shed: IntCounter,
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
            token_refusals: metrics.counters(
                "plaza_token_refusals_total",
                "Logins refused as bad_identity",
                "reason",
                &TokenFault::ALL.map(TokenFault::name),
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
            skew: metrics
                .gauge("plaza_clock_skew_seconds", "The widest gap among the clocks of this gateway and its nodes"),
            busy: metrics.gauge("plaza_busy_ratio", "The share of the gateway's thread that is in use"),
            beat: metrics.gauge("plaza_beat_seconds", "The beat that this gateway asks of rooms"),
            shedding: metrics.gauge("plaza_shedding", "1 while newcomers are turned away for the sake of those inside"),
            shed: metrics.counter("plaza_shed_total", "Sockets that got full because the thread was"),
            reports: metrics.counters("plaza_reports_total", "Reports made by collectors", "reason", &reasons),
        }
    }

    pub fn record(&self, observation: Observation) {
        let seconds = |ms: i64| ms as f64 / 1000.0;
        match observation {
            Observation::Joined { zone, resumed, took_ms } => {
                self.joins.with_label_values(&[if resumed { "resumed" } else { "new" }]).observe(seconds(took_ms));
                self.collectors.with_label_values(&[zone.name()]).inc();
            }
            Observation::Left(zone) => self.collectors.with_label_values(&[zone.name()]).dec(),
            Observation::Shed => self.shed.inc(),
            Observation::Stepped => self.moves.inc(),
            Observation::Refused(reason) => self.refusals.with_label_values(&[reason.name()]).inc(),
            Observation::Dismissed(reason) => self.goodbyes.with_label_values(&[reason.name()]).inc(),
            Observation::TokenRefused(cause) => self.token_refusals.with_label_values(&[cause.name()]).inc(),
            Observation::RoomMoved { whole, took_ms } => {
                let kind = if whole { "handover" } else { "recovery" };
                tracing::debug!(kind, took_ms, "a room changed nodes");
                self.room_moves.with_label_values(&[kind]).observe(seconds(took_ms));
            }
        }
    }

    pub fn sample(&self, sessions: &Sessions, sockets: &Sockets, now: Now) {
        let (router, load) = (sessions.router(), sessions.load());
        self.busy.set(load.busy());
        self.beat.set(load.beat_ms() as f64 / 1000.0);
        self.shedding.set(load.is_shedding().into());
        let clocks = || router.nodes().map(|node| node.wall.at(now.steady));
        let (earliest, latest) = (clocks().fold(now.wall, Ord::min), clocks().fold(now.wall, Ord::max));
        self.skew.set((latest - earliest) as f64 / 1000.0);
        self.nodes.set(clocks().count() as f64);
        self.sockets.set(sockets.count() as f64);
        self.backlog.set(sockets.backlog() as f64);
        self.unanswered.set(router.holdings().unanswered as f64);
    }
}
