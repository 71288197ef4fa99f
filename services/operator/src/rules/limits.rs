//! How many records are kept, and for how long. docs/limits.md says what happens past each.

use super::Ms;

pub const DAY_MS: Ms = 24 * 3_600_000;

pub const SANCTIONS_MAX: usize = 250_000;
pub const SANCTION_SECONDS_MAX: i64 = 3_650 * 24 * 3_600;
pub const REASON_CHARS_MAX: usize = 200;
/// How long the end of a sanction is remembered, so that a gateway which was cut off can't bring the sanction back.
pub const LIFTED_KEPT_MS: Ms = 7 * DAY_MS;

pub const REPORTS_MAX: usize = 10_000;
/// In all reports together. It bounds their memory, since one report can hold hundreds.
pub const DEEDS_MAX: usize = 500_000;

pub const AUDIT_MAX: usize = 50_000;
pub const AUDIT_KEPT_DAYS: i64 = 365;

pub const EVENTS_MAX: usize = 10_000;
pub const EVENT_KEPT_MS: Ms = 3 * DAY_MS;
pub const RETRY_FIRST_MS: Ms = 1_000;
pub const RETRY_MAX_MS: Ms = 600_000;
/// Longer than a delivery may take. After it, another gateway takes the event over.
pub const DELIVERY_CLAIM_MS: Ms = 20_000;

/// An order, and the mark of any other record that was removed early.
pub const BRIEFLY_MS: Ms = 60_000;
