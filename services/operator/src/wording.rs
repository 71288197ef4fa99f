//! Records as an operator reads them: with handles, and with evidence in words. Neither is stored.

use crate::rules::{self, Ledger, Ms, News};
use crate::views::{AuditEntry, Collector, Deed, Report, Sanction, WebhookEvent, WebhookNews};
use chrono::{DateTime, SecondsFormat};
use plaza_identity::Ids;
use plaza_protocol::CollectorId;
use plaza_town::Town;
use std::sync::Arc;

const ENGLISH: &str = "en";

pub struct Wording {
    pub town: Arc<Town>,
    pub ids: Ids,
}

impl Wording {
    pub fn collector(&self, id: &CollectorId) -> Collector {
        Collector { id: id.0.to_string(), handle: self.town.handle(self.ids.handle_hash(id)) }
    }

    pub fn sanction(&self, sanction: &rules::Sanction) -> Sanction {
        let rules::Sanction { collector, kind, since, until, reason } = sanction.clone();
        Sanction { collector: self.collector(&collector), kind, since, until, reason }
    }

    pub fn report(&self, id: &str, report: &rules::Report) -> Report {
        Report {
            id: id.into(),
            at: report.at,
            reason: report.reason.clone(),
            room: report.room.clone(),
            reporter: report.reporter.as_ref().map(|id| self.collector(id)),
            reported: report.reported.as_ref().map(|id| self.collector(id)),
            deeds: report.deeds.iter().map(|deed| self.deed(deed.clone())).collect(),
            status: report.status,
        }
    }

    pub fn audit_entry(&self, id: &str, entry: &rules::AuditEntry) -> AuditEntry {
        let rules::AuditEntry { at, by, action, collector, until, detail } = entry.clone();
        AuditEntry { id: id.into(), at, by, action, collector: collector.map(|id| self.collector(&id)), until, detail }
    }

    /// None if the event is about a report that has gone.
    pub fn event(&self, ledger: &Ledger, id: &str, event: &rules::Event, now: Ms) -> Option<WebhookEvent> {
        let news = match &event.news {
            News::NamedReport(id) => WebhookNews::ReportCreated(self.report(id, ledger.report(id, now)?)),
            News::AnonymousReport(report) => WebhookNews::ReportCreated(self.report(id, report)),
            News::Sanctioned(sanction) => WebhookNews::SanctionCreated(self.sanction(sanction)),
            News::Lifted(sanction) => WebhookNews::SanctionLifted(self.sanction(sanction)),
        };
        let timestamp = DateTime::from_timestamp_millis(event.at)?.to_rfc3339_opts(SecondsFormat::Millis, true);
        Some(WebhookEvent { news, timestamp })
    }

    pub fn notice(&self, name: &str) -> Option<&str> {
        self.town.notice(name, ENGLISH)
    }

    fn deed(&self, deed: rules::Deed) -> Deed {
        match deed {
            rules::Deed::Said { at, line } => {
                let text = match self.town.line_text(line, ENGLISH) {
                    Some(text) => format!("Said “{text}”"),
                    None => format!("Said line {}, which the town no longer has", line.0),
                };
                Deed::Said { at, line: line.0, text }
            }
            rules::Deed::Emoted { at, emote } => {
                Deed::Emoted { at, text: format!("Used the {} emote", emote.replace('_', " ")), emote }
            }
            rules::Deed::Shown { at, card, to, item } => {
                let whom = to.as_deref().map_or("someone who has been erased".into(), |id| self.name_of(id));
                Deed::Shown {
                    at,
                    text: format!("Showed their {} card to {whom}", card.replace('_', " ")),
                    card,
                    to,
                    item,
                }
            }
        }
    }

    fn name_of(&self, id: &str) -> String {
        match self.town.townspeople().iter().find(|person| person.id == id) {
            Some(person) => format!("the townsperson {}", person.handle),
            None => self.collector(&id.into()).handle,
        }
    }
}
