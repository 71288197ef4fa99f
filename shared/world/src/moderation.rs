//! What passes between a gateway and its operator: commands one way, and reports the other.

use plaza_protocol::{CollectorId, LineId, ServerMs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SanctionKind {
    Mute,
    Ban,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sanction {
    pub kind: SanctionKind,
    pub until: ServerMs,
}

/// A command acts on one gateway. Whoever gives it must give it to them all.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Replaces the collector's sanction. None lifts it.
    Sanction(CollectorId, Option<Sanction>),
    Kick(CollectorId),
    /// Shows everybody one of the town's notices, by name.
    Notice(String),
    /// Drops the collector's walks that have not been stored yet.
    Erase(CollectorId),
}

/// All that is known of a report without `--reports named`.
#[derive(Clone, Debug, PartialEq)]
pub struct AnonymousReport {
    pub at: ServerMs,
    pub reason: String,
    pub room: String,
}

/// A report that names people. Only `--reports named` makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedReport {
    pub at: ServerMs,
    pub reason: String,
    pub room: String,
    pub reporter: CollectorId,
    pub reported: CollectorId,
    /// What the reported one did in the last two minutes, oldest first.
    pub deeds: Vec<Evidence>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    Said { at: ServerMs, line: LineId },
    Emoted { at: ServerMs, emote: String },
    Shown { at: ServerMs, card: String, to: String, item: Option<String> },
}
