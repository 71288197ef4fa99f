//! The operator's metrics.

use crate::rules::{Kind, Ledger, Ms, ReportStatus};
use plaza_process::Metrics;
use prometheus::{Gauge, IntCounter, IntCounterVec, IntGaugeVec};

const COUNTED: [Kind; 4] = [Kind::Sanction, Kind::Report, Kind::Audit, Kind::Event];

pub struct OperatorMetrics {
    /// False where moderation is off. Such a gateway only obeys, and has nothing to say of the records.
    pub is_shown: bool,
    pub up: Gauge,
    kept: IntGaugeVec,
    open_reports: Gauge,
    oldest_open_report: Gauge,
    pub reports_lost: IntCounter,
    pub deliveries: IntCounterVec,
}

impl OperatorMetrics {
    pub fn new(shown_in: Option<&Metrics>) -> Self {
        let metrics = shown_in.cloned().unwrap_or_default();
        let up = metrics.gauge("plaza_records_up", "Whether the last call to the records' store worked");
        up.set(1.0);
        let (kinds, outcomes) = (COUNTED.map(Kind::name), ["delivered", "failed", "dropped"]);
        Self {
            is_shown: shown_in.is_some(),
            up,
            kept: metrics.gauges("plaza_records", "Records that are kept", "kind", &kinds),
            open_reports: metrics.gauge("plaza_open_reports", "Named reports that wait for a moderator"),
            oldest_open_report: metrics.gauge("plaza_oldest_open_report_seconds", "How long the first has waited"),
            reports_lost: metrics.counter("plaza_reports_unstored_total", "Named reports that could not be stored"),
            deliveries: metrics.counters("plaza_webhooks_total", "Tries at delivering an event", "outcome", &outcomes),
        }
    }

    pub fn count(&self, ledger: &Ledger, now: Ms) {
        for kind in COUNTED {
            self.kept.with_label_values(&[kind.name()]).set(ledger.count(kind) as i64);
        }
        let open = ledger.reports(None, now).filter(|(_, report)| report.status == ReportStatus::Open);
        let waits: Vec<_> = open.map(|(_, report)| (now - report.at).max(0) / 1000).collect();
        self.open_reports.set(waits.len() as f64);
        self.oldest_open_report.set(waits.into_iter().max().unwrap_or(0) as f64);
    }
}
