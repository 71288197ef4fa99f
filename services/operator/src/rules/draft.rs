//! Each action, as the changes that it makes. A draft is stored whole or not at all, with its audit entries and events.

use super::limits::*;
use super::*;
use plaza_protocol::CollectorId;
use std::collections::BTreeSet;

/// How many records one trimming removes of each kind.
const TRIMMED_AT_ONCE: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub record: Record,
    /// The revision from which it was decided. If the store has a newer one, it must be decided again.
    pub based_on: i64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no report {0:?}; it may have expired")]
    NoSuchReport(String),
    #[error("{SANCTIONS_MAX} sanctions are kept already; lift some first")]
    TooManySanctions,
    #[error("the queue of open reports is full")]
    TooManyReports,
}

pub struct Draft<'a> {
    pub ledger: &'a Ledger,
    pub now: Ms,
    has_webhook: bool,
    /// Makes the ids of this draft its own.
    nonce: u64,
    pub changes: Vec<Change>,
}

impl<'a> Draft<'a> {
    pub fn new(ledger: &'a Ledger, now: Ms, nonce: u64, has_webhook: bool) -> Self {
        Self { ledger, now, has_webhook, nonce, changes: Vec::new() }
    }

    /// Replaces whatever sanction the collector has.
    pub fn sanction(&mut self, by: &str, sanction: Sanction) -> Result<(), Refusal> {
        let key = Key::of_sanction(&sanction.collector);
        let is_new = self.ledger.get(&key).is_none_or(|record| record.body.is_none());
        if is_new && self.ledger.count(Kind::Sanction) >= SANCTIONS_MAX {
            return Err(Refusal::TooManySanctions);
        }
        let action = if sanction.kind == SanctionKind::Ban { Action::Ban } else { Action::Mute };
        let entry = self.entry(by, action, Some(&sanction.collector), sanction.reason.as_deref());
        self.audit(AuditEntry { until: Some(sanction.until), ..entry });
        self.announce(News::Sanctioned(sanction.clone()));
        let expires = sanction.until.max(self.outlasting(&key, LIFTED_KEPT_MS));
        self.put(key, expires, Some(Body::Sanction(sanction)));
        Ok(())
    }

    pub fn lift(&mut self, by: &str, collector: &CollectorId) {
        let Some(sanction) = self.ledger.sanction(collector, self.now) else { return };
        self.audit(self.entry(by, Action::Lift, Some(collector), None));
        self.announce(News::Lifted(sanction.clone()));
        self.remove(Key::of_sanction(collector), LIFTED_KEPT_MS);
    }

    pub fn kick(&mut self, by: &str, collector: &CollectorId) {
        self.audit(self.entry(by, Action::Kick, Some(collector), None));
        self.add(Kind::Order, BRIEFLY_MS, Body::Order(Order::Kick(collector.clone())));
    }

    pub fn notice(&mut self, by: &str, name: &str) {
        self.audit(self.entry(by, Action::Notice, None, Some(name)));
        self.add(Kind::Order, BRIEFLY_MS, Body::Order(Order::Notice(name.into())));
    }

    /// Takes the collector out of every report, and says how many those were. The audit entry doesn't say who it was.
    pub fn erase(&mut self, by: &str, collector: &CollectorId) -> usize {
        let mut count = 0;
        for (id, report) in self.ledger.reports(None, self.now) {
            if let Some(rest) = without(report, collector) {
                self.revise(Key::new(Kind::Report, id), Body::Report(rest));
                count += 1;
            }
        }
        self.audit(self.entry(by, Action::Erase, None, None));
        self.add(Kind::Order, BRIEFLY_MS, Body::Order(Order::Erase(collector.clone())));
        count
    }

    /// An open report never gives way to a new one.
    pub fn add_reports(&mut self, reports: &[Report], kept_ms: Ms) -> Result<(), Refusal> {
        let kept = self.ledger.reports(None, self.now).map(|(_, report)| report);
        if !Weight::of(kept.filter(|report| report.status == ReportStatus::Open).chain(reports)).fits() {
            return Err(Refusal::TooManyReports);
        }
        for report in reports {
            let id = self.add(Kind::Report, kept_ms, Body::Report(report.clone()));
            self.announce(News::NamedReport(id));
        }
        Ok(())
    }

    pub fn set_status(&mut self, by: &str, ids: &BTreeSet<String>, status: ReportStatus) -> Result<(), Refusal> {
        let action = match status {
            ReportStatus::Open => Action::ReportReopened,
            ReportStatus::Actioned => Action::ReportActioned,
            ReportStatus::Dismissed => Action::ReportDismissed,
        };
        for id in ids {
            let report = self.ledger.report(id, self.now).ok_or_else(|| Refusal::NoSuchReport(id.clone()))?;
            if report.status != status {
                // It names the report alone: the trail lasts longer than a report may name anyone.
                self.audit(self.entry(by, action, None, Some(id)));
                self.revise(Key::new(Kind::Report, id), Body::Report(Report { status, ..report.clone() }));
            }
        }
        Ok(())
    }

    pub fn announce(&mut self, news: News) {
        if self.has_webhook {
            self.add(Kind::Event, EVENT_KEPT_MS, Body::Event(Event { at: self.now, news, tries: 0, due: self.now }));
        }
    }

    /// Keeps other gateways off some events that are due, for as long as a delivery may take.
    pub fn claim_events(&mut self, most: usize) -> Vec<(String, Event)> {
        let (now, mut claimed) = (self.now, Vec::new());
        for (id, event) in self.ledger.events(now).filter(|(_, event)| event.due <= now).take(most) {
            let event = Event { tries: event.tries + 1, due: now + DELIVERY_CLAIM_MS, ..event.clone() };
            self.revise(Key::new(Kind::Event, id), Body::Event(event.clone()));
            claimed.push((id.into(), event));
        }
        claimed
    }

    pub fn settle_event(&mut self, id: &str, delivered: bool) {
        let key = Key::new(Kind::Event, id);
        let Some(Record { body: Some(Body::Event(event)), .. }) = self.ledger.get(&key) else { return };
        if delivered {
            return self.remove(key, BRIEFLY_MS);
        }
        let wait = (RETRY_FIRST_MS << event.tries.saturating_sub(1).min(20)).min(RETRY_MAX_MS);
        self.revise(key, Body::Event(Event { due: self.now + wait, ..event.clone() }));
    }

    /// Removes the oldest closed reports, audit entries and events that are past their limits. Gives how many events.
    pub fn trim(&mut self) -> usize {
        let (ledger, now) = (self.ledger, self.now);
        let excess = |kind, most| ledger.count(kind).saturating_sub(most).min(TRIMMED_AT_ONCE);
        for (id, _) in ledger.audit(None, now).take(excess(Kind::Audit, AUDIT_MAX)) {
            self.remove(Key::new(Kind::Audit, id), BRIEFLY_MS);
        }
        let mut weight = Weight::of(ledger.reports(None, now).map(|(_, report)| report));
        let closed = ledger.reports(None, now).filter(|(_, report)| report.status != ReportStatus::Open);
        for (id, report) in closed.take(TRIMMED_AT_ONCE) {
            if weight.fits() {
                break;
            }
            weight = Weight { reports: weight.reports - 1, deeds: weight.deeds - report.deeds.len() };
            self.remove(Key::new(Kind::Report, id), BRIEFLY_MS);
        }
        let dropped = excess(Kind::Event, EVENTS_MAX);
        for (id, _) in ledger.events(now).take(dropped) {
            self.remove(Key::new(Kind::Event, id), BRIEFLY_MS);
        }
        dropped
    }

    fn entry(&self, by: &str, action: Action, collector: Option<&CollectorId>, detail: Option<&str>) -> AuditEntry {
        let (collector, detail) = (collector.cloned(), detail.map(String::from));
        AuditEntry { at: self.now, by: by.into(), action, collector, until: None, detail }
    }

    fn audit(&mut self, entry: AuditEntry) {
        self.add(Kind::Audit, AUDIT_KEPT_DAYS * DAY_MS, Body::Audit(entry));
    }

    fn add(&mut self, kind: Kind, kept_ms: Ms, body: Body) -> String {
        let id = format!("{:011x}{:016x}", self.now, self.nonce.wrapping_add(self.changes.len() as u64));
        self.put(Key::new(kind, &id), self.now + kept_ms, Some(body));
        id
    }

    /// The record keeps its expiry.
    fn revise(&mut self, key: Key, body: Body) {
        let expires = self.outlasting(&key, Ms::MAX);
        self.put(key, expires, Some(body));
    }

    fn remove(&mut self, key: Key, remembered_ms: Ms) {
        let expires = self.outlasting(&key, remembered_ms);
        self.put(key, expires, None);
    }

    /// When the present record would have gone, but at most this far ahead.
    fn outlasting(&self, key: &Key, most_ms: Ms) -> Ms {
        self.ledger.get(key).map_or(self.now, |record| record.expires.min(self.now.saturating_add(most_ms)))
    }

    fn put(&mut self, key: Key, expires: Ms, body: Option<Body>) {
        let based_on = self.ledger.rev(&key);
        // The time, so that it also beats older copies that this gateway has never seen.
        let rev = self.now.max(based_on + 1);
        self.changes.push(Change { record: Record { rev, key, expires, body }, based_on });
    }
}

struct Weight {
    reports: usize,
    deeds: usize,
}

impl Weight {
    fn of<'a>(reports: impl Iterator<Item = &'a Report>) -> Self {
        let add = |sum: Self, report: &Report| Self { reports: sum.reports + 1, deeds: sum.deeds + report.deeds.len() };
        reports.fold(Self { reports: 0, deeds: 0 }, add)
    }

    fn fits(&self) -> bool {
        self.reports <= REPORTS_MAX && self.deeds <= DEEDS_MAX
    }
}

/// None if the collector has no part in the report.
fn without(report: &Report, collector: &CollectorId) -> Option<Report> {
    let mut rest = report.clone();
    rest.reporter.take_if(|reporter| reporter == collector);
    if rest.reported.take_if(|reported| reported == collector).is_some() {
        rest.deeds.clear();
    }
    for deed in &mut rest.deeds {
        if let Deed::Shown { to, .. } = deed {
            to.take_if(|to| **to == *collector.0);
        }
    }
    (rest != *report).then_some(rest)
}
