//! What a client may send.

use crate::wire::{or_default, whole, whole_or_nil};
use crate::{CollectorId, Epoch, Facing, LineId};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FromClient {
    Hello(Box<Hello>),
    Move {
        #[serde(deserialize_with = "whole")]
        x: i32,
        #[serde(deserialize_with = "whole")]
        y: i32,
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
        run: bool,
        /// Sent as the step begins, not when it is completed.
        #[serde(default, deserialize_with = "or_default", skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
        early: bool,
        #[cfg_attr(test, ts(optional))]
        epoch: Option<Epoch>,
    },
    Face {
        facing: Facing,
    },
    /// Goes through the door that you stand on, to the map behind it.
    Enter {
        door: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        epoch: Option<Epoch>,
    },
    Say {
        line: LineId,
    },
    Emote {
        emote: String,
    },
    /// A `show` with no pass. Rust can't leave a variant's field out, so one more here would break its callers.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Show {
        card: String,
        to: String,
    },
    #[serde(rename = "show")]
    ShowWithPass {
        card: String,
        to: String,
        /// Proof, signed by the game's back end, that the sender owns one of the game's own cards.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pass: Option<Private>,
    },
    /// Changes your figure.
    Dress {
        figure: String,
    },
    Hide {
        ids: HideList,
    },
    Report {
        id: Private,
        reason: String,
    },
    Ping {
        #[serde(default, deserialize_with = "whole_or_nil", skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        n: Option<i64>,
    },
}

impl FromClient {
    pub const NAMES: [&str; 11] =
        ["hello", "move", "face", "enter", "say", "emote", "show", "dress", "hide", "report", "ping"];

    /// The message's `t`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Hello(_) => "hello",
            Self::Move { .. } => "move",
            Self::Face { .. } => "face",
            Self::Enter { .. } => "enter",
            Self::Say { .. } => "say",
            Self::Emote { .. } => "emote",
            Self::Show { .. } | Self::ShowWithPass { .. } => "show",
            Self::Dress { .. } => "dress",
            Self::Hide { .. } => "hide",
            Self::Report { .. } => "report",
            Self::Ping { .. } => "ping",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Hello {
    pub guest: Option<Private>,
    pub token: Option<Private>,
    pub zone: Option<String>,
    pub room: Option<String>,
    pub lang: Option<String>,
    pub figure: Option<String>,
    pub door: Option<String>,
    pub returning: Option<bool>,
    pub hidden: Option<HideList>,
    /// Hides work both ways: the server sends neither collector anything of the other.
    pub mutual: Option<bool>,
    /// What the client understands, such as `maps`. Unknown words are ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can: Option<Vec<String>>,
    /// The `book` that came with the lines which the client has. If they are current, it is not sent them again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    #[serde(flatten)]
    pub signals: Signals,
}

impl Hello {
    /// Whether the client can follow collectors and townspeople into interiors.
    pub fn can_follow_indoors(&self) -> bool {
        self.can.iter().flatten().any(|word| word == "maps")
    }
}

/// What the host app knows of a collector's age and parental settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Signals {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub age: Option<Age>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub underage: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub communication_restricted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiplayer_restricted: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Age {
    #[serde(rename = "under_13")]
    Under13,
    #[serde(rename = "13_to_15")]
    From13To15,
    #[serde(rename = "16_plus")]
    From16,
}

/// Text that must never reach a log: its `Debug` prints nothing of it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Private(pub String);

impl fmt::Debug for Private {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Private")
    }
}

/// The collectors whom someone has hidden. Its `Debug` prints nothing of it.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HideList(pub Vec<CollectorId>);

impl fmt::Debug for HideList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HideList")
    }
}
