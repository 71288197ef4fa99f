//! Why the server says no.

use crate::ToClient;
use serde::{Deserialize, Serialize};

/// Why one message was turned down. The socket stays open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Refusal {
    TooFast,
    Unknown,
    NotAllowed,
    Malformed,
}

impl Refusal {
    pub const ALL: [Self; 4] = [Self::TooFast, Self::Unknown, Self::NotAllowed, Self::Malformed];

    pub fn name(self) -> &'static str {
        match self {
            Self::TooFast => "too_fast",
            Self::Unknown => "unknown",
            Self::NotAllowed => "not_allowed",
            Self::Malformed => "malformed",
        }
    }
}

/// Why the server closes a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Goodbye {
    BadHello,
    BadIdentity,
    UnderAge,
    MultiplayerRestricted,
    Replaced,
    Timeout,
    TooSlow,
    TooBig,
    Flooding,
    Full,
    Restarting,
    TooFast,
    Kicked,
    Banned,
    AgeRequired,
}

impl Goodbye {
    pub const ALL: [Self; 15] = [
        Self::BadHello,
        Self::BadIdentity,
        Self::UnderAge,
        Self::MultiplayerRestricted,
        Self::Replaced,
        Self::Timeout,
        Self::TooSlow,
        Self::TooBig,
        Self::Flooding,
        Self::Full,
        Self::Restarting,
        Self::TooFast,
        Self::Kicked,
        Self::Banned,
        Self::AgeRequired,
    ];

    /// Whether connecting again could go better.
    pub fn retry(self) -> bool {
        matches!(self, Self::Timeout | Self::TooSlow | Self::Full | Self::Restarting | Self::TooFast)
    }

    pub fn message(self) -> ToClient {
        ToClient::Bye { reason: self, retry: self.retry(), until: None, detail: None }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::BadHello => "bad_hello",
            Self::BadIdentity => "bad_identity",
            Self::UnderAge => "under_age",
            Self::MultiplayerRestricted => "multiplayer_restricted",
            Self::Replaced => "replaced",
            Self::Timeout => "timeout",
            Self::TooSlow => "too_slow",
            Self::TooBig => "too_big",
            Self::Flooding => "flooding",
            Self::Full => "full",
            Self::Restarting => "restarting",
            Self::TooFast => "too_fast",
            Self::Kicked => "kicked",
            Self::Banned => "banned",
            Self::AgeRequired => "age_required",
        }
    }
}

/// Why a login was refused as `bad_identity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TokenFault {
    Expired,
    NotYetValid,
    BadSignature,
    BadClaim,
    /// This server takes no identity of that kind.
    NotAccepted,
}

impl TokenFault {
    pub const ALL: [Self; 5] =
        [Self::Expired, Self::NotYetValid, Self::BadSignature, Self::BadClaim, Self::NotAccepted];

    pub fn name(self) -> &'static str {
        match self {
            Self::Expired => "expired",
            Self::NotYetValid => "not_yet_valid",
            Self::BadSignature => "bad_signature",
            Self::BadClaim => "bad_claim",
            Self::NotAccepted => "not_accepted",
        }
    }
}
