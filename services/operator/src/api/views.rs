//! What the API takes and gives. Times are milliseconds since 1970.

use crate::rules::{Action, ReportStatus, SanctionKind};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Collector {
    pub id: String,
    /// Many collectors share one.
    pub handle: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CollectorNow {
    pub id: String,
    pub handle: String,
    /// Where they have a seat, if anywhere.
    pub room: Option<String>,
    pub sanction: Option<Sanction>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Sanction {
    pub collector: Collector,
    pub kind: SanctionKind,
    pub since: i64,
    pub until: i64,
    /// The operator's own note. No player is sent it.
    pub reason: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Report {
    pub id: String,
    pub at: i64,
    /// One of the town's reasons.
    pub reason: String,
    pub room: String,
    /// Null once erased, and in an anonymous report.
    pub reporter: Option<Collector>,
    /// Null once erased, and in an anonymous report.
    pub reported: Option<Collector>,
    /// What the reported one did in the two minutes before, oldest first.
    pub deeds: Vec<Deed>,
    pub status: ReportStatus,
}

/// `text` puts each in English words.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum Deed {
    Said {
        at: i64,
        line: u32,
        text: String,
    },
    Emoted {
        at: i64,
        emote: String,
        text: String,
    },
    Shown {
        at: i64,
        card: String,
        /// A collector's or a townsperson's id. Null once erased.
        to: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        item: Option<String>,
        text: String,
    },
}

/// The open reports about one collector.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Case {
    /// Null for reports about collectors who have been erased.
    pub collector: Option<Collector>,
    pub sanction: Option<Sanction>,
    /// How many different collectors made the open reports.
    pub reporters: usize,
    /// The newest 1,000 open reports.
    pub open: Vec<String>,
    /// The newest five of them.
    pub reports: Vec<Report>,
    /// Reports about them that were closed, and are still kept.
    pub closed_reports: usize,
    /// Mutes and bans of them in the audit trail.
    pub sanctions_given: usize,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AuditEntry {
    pub id: String,
    pub at: i64,
    /// The fingerprint of the admin key that was used.
    pub by: String,
    pub action: Action,
    pub collector: Option<Collector>,
    pub until: Option<i64>,
    /// A sanction's reason, a notice's name, or a report's id.
    pub detail: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Reports {
    pub reports: Vec<Report>,
    /// Give it as `before` for the next page. Null on the last.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Sanctions {
    pub sanctions: Vec<Sanction>,
    /// Give it as `before` for the next page. Null on the last.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AuditTrail {
    pub entries: Vec<AuditEntry>,
    /// Give it as `before` for the next page. Null on the last.
    pub next: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Queue {
    /// The first 50: those whom most collectors have reported, and then those who have waited longest.
    pub cases: Vec<Case>,
    /// How many cases there are in all.
    pub total: usize,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Notice {
    pub name: String,
    /// In English. Each player gets their own language.
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Notices {
    pub notices: Vec<Notice>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Overview {
    /// The town's name.
    pub town: String,
    /// The fingerprint of the key that asked, as the audit trail has it.
    pub key: String,
    /// How long named reports are kept. Null where reports are anonymous.
    pub report_days: Option<u16>,
    pub open_reports: usize,
    pub sanctions: usize,
    /// Events that the webhook has yet to deliver.
    pub events_waiting: usize,
    /// Why the records' store can't be reached. Meanwhile writes fail, and reads give this gateway's own copy.
    pub fault: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Ids {
    pub ids: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Erased {
    /// How many reports they had a part in.
    pub reports: usize,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Fault {
    /// The cause, in words.
    pub error: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewSanction {
    pub kind: SanctionKind,
    /// From now, and ten years at most.
    #[schema(minimum = 1, maximum = 315_360_000)]
    pub seconds: i64,
    /// A note for other moderators. No player is sent it.
    #[schema(max_length = 200)]
    pub reason: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStatus {
    #[schema(min_items = 1, max_items = 1000)]
    pub ids: Vec<String>,
    pub status: ReportStatus,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewNotice {
    /// The name of one of the town's notices.
    pub notice: String,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Accounts {
    #[schema(max_items = 1000)]
    pub subs: Vec<Account>,
}

/// A token's `sub`. A whole number is the same account as its digits.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "an account is text, or a whole number")]
pub enum Account {
    Text(String),
    Number(u64),
    Negative(i64),
}

/// What `--webhook-url` is sent.
#[derive(Debug, Serialize, ToSchema)]
pub struct WebhookEvent {
    #[serde(flatten)]
    pub news: WebhookNews,
    /// When it happened, in RFC 3339.
    pub timestamp: String,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "type", content = "data")]
pub enum WebhookNews {
    #[serde(rename = "report.created")]
    ReportCreated(Report),
    #[serde(rename = "sanction.created")]
    SanctionCreated(Sanction),
    #[serde(rename = "sanction.lifted")]
    SanctionLifted(Sanction),
}
