//! What the server sends.

use crate::{CollectorId, DayPart, Epoch, Facing, Line, LineId, Seat, ServerMs, Tile, TownEvent, Whereabouts};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ToClient {
    Welcome(Box<Welcome>),
    Roster(Roster),
    Joined {
        collector: Collector,
        at: ServerMs,
    },
    Left {
        seat: Seat,
        at: ServerMs,
    },
    Moved {
        clock: ServerMs,
        moves: Vec<Step>,
    },
    Faced {
        seat: Seat,
        facing: Facing,
        at: ServerMs,
    },
    Idle {
        seat: Seat,
        idle: bool,
    },
    Dressed {
        seat: Seat,
        figure: String,
    },
    Said {
        seat: Seat,
        line: LineId,
        at: ServerMs,
    },
    Emoted {
        seat: Seat,
        emote: String,
        at: ServerMs,
    },
    Shown {
        seat: Seat,
        card: String,
        to: String,
        at: ServerMs,
        /// A townsperson's answer.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        line: Option<LineId>,
    },
    Echoes {
        echoes: Vec<Echo>,
    },
    Lines {
        lines: Vec<Line>,
    },
    /// The room's day-part changes at `at`.
    DayPart {
        day_part: DayPart,
        at: ServerMs,
    },
    Pong {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        n: Option<i64>,
        clock: ServerMs,
    },
    Correct {
        x: i32,
        y: i32,
        epoch: Epoch,
    },
    Refused {
        what: String,
        reason: Refusal,
    },
    Bye {
        reason: Goodbye,
        retry: bool,
    },
    #[serde(untagged)]
    Town(TownEvent),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Welcome {
    pub room: String,
    pub zone: String,
    pub clock: ServerMs,
    pub day_part: DayPart,
    pub seat: Seat,
    pub epoch: Epoch,
    pub chat: bool,
    pub recorded: bool,
    pub resumed: bool,
    /// The town's version.
    pub town: String,
    pub lines: Vec<Line>,
    pub collectors: Vec<Collector>,
    pub townspeople: Vec<Whereabouts>,
    pub events: Vec<TownEvent>,
}

/// Replaces a client's view of the others. Its own tile stands unless `epoch` rose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Roster {
    pub room: String,
    pub seat: Seat,
    pub epoch: Epoch,
    pub collectors: Vec<Collector>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Collector {
    pub seat: Seat,
    pub id: CollectorId,
    pub handle: String,
    pub figure: String,
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
    pub idle: bool,
}

impl Collector {
    pub fn tile(&self) -> Tile {
        Tile::new(self.x, self.y)
    }
}

/// `[seat, x, y, run, offset]`. The step ends at the message's `clock` plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step(pub Seat, pub i32, pub i32, pub bool, pub i64);

/// A replayed walk. It has no id field, so none can leak.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Echo {
    pub figure: String,
    /// `[x, y, ms]`: each tile, and when the step onto it ended.
    pub path: Vec<(i32, i32, u32)>,
    pub hour: ServerMs,
}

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
}

impl Goodbye {
    pub const ALL: [Self; 11] = [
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
    ];

    /// Whether connecting again could go better.
    pub fn retry(self) -> bool {
        matches!(self, Self::Timeout | Self::TooSlow | Self::Full | Self::Restarting)
    }

    pub fn message(self) -> ToClient {
        ToClient::Bye { reason: self, retry: self.retry() }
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
        }
    }
}
