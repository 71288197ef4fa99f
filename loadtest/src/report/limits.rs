//! What a test must stay within to pass.

use super::{Report, grouped};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Limits {
    pub lost: u64,
    pub p99_ms: Option<f64>,
    pub join_p99_ms: Option<f64>,
    pub starved_percent: Option<f64>,
    pub closed: Option<u64>,
}

impl Limits {
    pub(super) fn broken_by(&self, report: &Report) -> Vec<String> {
        let mut counts = report.counts;
        if counts.deliveries_lost() <= self.lost {
            counts.deliveries_skipped = 0;
        }
        let faults = counts.faults().into_iter().map(|(count, what)| format!("{} {what}", grouped(count)));
        let measures = [
            ("p99 latency", report.latency_ms.p99, self.p99_ms, " ms"),
            ("p99 join time", report.join_ms.p99, self.join_p99_ms, " ms"),
            ("starved frames", report.starved_percent(), self.starved_percent, "%"),
            ("closed sockets", counts.sockets_closed as f64, self.closed.map(|most| most as f64), ""),
        ];
        let over = measures.into_iter().filter_map(|(what, value, limit, unit)| {
            let limit = limit.filter(|limit| value > *limit)?;
            Some(format!("{what}: {}{unit}, over the limit of {limit}{unit}", super::tidy(value)))
        });
        faults.chain(over).collect()
    }
}
