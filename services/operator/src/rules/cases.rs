//! The moderator's queue: open reports, grouped by whom they are about.

use super::{Action, Ledger, Ms, Report, ReportStatus};
use plaza_protocol::CollectorId;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct OpenCase<'a> {
    /// None gathers the reports about collectors who have been erased.
    pub collector: Option<&'a CollectorId>,
    /// Newest first, with their ids.
    pub open: Vec<(&'a str, &'a Report)>,
    pub reporters: BTreeSet<Option<&'a CollectorId>>,
    pub closed_reports: usize,
    pub sanctions_given: usize,
}

/// Reporters count and reports don't, so that one collector can't push another up the queue.
pub fn open_cases(ledger: &Ledger, now: Ms) -> Vec<OpenCase<'_>> {
    let mut cases = BTreeMap::<_, OpenCase>::new();
    for (id, report) in ledger.reports(None, now).rev() {
        let collector = report.reported.as_ref();
        let case = cases.entry(collector).or_insert_with(|| OpenCase { collector, ..OpenCase::default() });
        if report.status == ReportStatus::Open {
            case.open.push((id, report));
            case.reporters.insert(report.reporter.as_ref());
        } else {
            case.closed_reports += 1;
        }
    }
    cases.retain(|_, case| !case.open.is_empty());
    for (_, entry) in ledger.audit(None, now).filter(|(_, entry)| matches!(entry.action, Action::Mute | Action::Ban)) {
        if let Some(case) = cases.get_mut(&entry.collector.as_ref()) {
            case.sanctions_given += 1;
        }
    }
    let mut cases: Vec<_> = cases.into_values().collect();
    cases.sort_by_key(|case| {
        (case.collector.is_none(), Reverse(case.reporters.len()), case.open.last().map(|(id, _)| *id))
    });
    cases
}
