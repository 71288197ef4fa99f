//! Version 1 of the stored records. Later releases must read it: `samples/records-1.jsonl` is frozen.

use plaza_protocol::{CollectorId, LineId};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;
use utoipa::ToSchema;

/// Real time, in milliseconds since 1970.
pub type Ms = i64;

/// An id is the time and a number, in hex.
pub const ID_DIGITS: usize = 11 + 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Of two copies, the higher wins. It comes first, where the Redis script looks for it.
    pub rev: i64,
    pub key: Key,
    pub expires: Ms,
    /// None marks a record that was removed, so that an older copy can't come back.
    pub body: Option<Body>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Sanction,
    Report,
    Audit,
    Event,
    Order,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Sanction, Self::Report, Self::Audit, Self::Event, Self::Order];

    pub fn name(self) -> &'static str {
        ["sanction", "report", "audit", "event", "order"][self as usize]
    }
}

/// Written `KIND:ID`. It never holds a collector's id, since lists of keys outlast the records.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Key {
    pub kind: Kind,
    /// Ids sort by age, except those of sanctions.
    pub id: String,
}

impl Key {
    pub fn new(kind: Kind, id: &str) -> Self {
        Self { kind, id: id.into() }
    }

    pub fn of_sanction(collector: &CollectorId) -> Self {
        let hash = Sha256::digest(collector.0.as_bytes());
        let id = format!("{:032x}", u128::from_be_bytes(std::array::from_fn(|at| hash[at])));
        Self { kind: Kind::Sanction, id }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind.name(), self.id)
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (name, id) = text.split_once(':').ok_or("a key is KIND:ID")?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name).ok_or("an unknown kind of record")?;
        Ok(Self::new(kind, id))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    Sanction(Sanction),
    Report(Report),
    Audit(AuditEntry),
    Event(Event),
    Order(Order),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sanction {
    pub collector: CollectorId,
    pub kind: SanctionKind,
    pub since: Ms,
    pub until: Ms,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SanctionKind {
    Mute,
    Ban,
}

/// A collector is None once erased, and in a report that was anonymous.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub at: Ms,
    pub reason: String,
    pub room: String,
    pub reporter: Option<CollectorId>,
    pub reported: Option<CollectorId>,
    pub deeds: Vec<Deed>,
    pub status: ReportStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReportStatus {
    Open,
    Actioned,
    Dismissed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum Deed {
    Said { at: Ms, line: LineId },
    Emoted { at: Ms, emote: String },
    Shown { at: Ms, card: String, to: Option<String>, item: Option<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditEntry {
    pub at: Ms,
    /// The fingerprint of the admin key that was used.
    pub by: String,
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub collector: Option<CollectorId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Ms>,
    /// A sanction's reason, a notice's name, or a report's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Mute,
    Ban,
    Lift,
    Kick,
    Erase,
    Notice,
    ReportActioned,
    ReportDismissed,
    ReportReopened,
}

/// Something that the webhook has yet to deliver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at: Ms,
    pub news: News,
    pub tries: u32,
    pub due: Ms,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// By id, so that what is erased from the report is not sent afterwards.
    NamedReport(String),
    AnonymousReport(Report),
    Sanctioned(Sanction),
    Lifted(Sanction),
}

/// For every gateway to carry out once, when it first reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Kick(CollectorId),
    Notice(String),
    Erase(CollectorId),
}
