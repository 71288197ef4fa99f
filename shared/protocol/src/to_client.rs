//! What the server sends.

use crate::{
    CollectorId, DayPart, Epoch, Facing, Goodbye, Line, LineId, Refusal, Seat, ServerMs, Tile, TokenFault, TownEvent,
    Whereabouts,
};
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
    /// This collector is now here. Going through a door, you also get one for everybody on the map behind it.
    Entered {
        seat: Seat,
        /// Null is the plaza.
        map: Option<String>,
        x: i32,
        y: i32,
        facing: Facing,
        at: ServerMs,
        /// Your own new epoch, if it is you.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        epoch: Option<Epoch>,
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
        /// The game's own id for the card, from a pass.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        item: Option<String>,
    },
    /// Your report about this collector has been taken.
    Reported {
        id: CollectorId,
    },
    /// You may not speak, emote or show a card until then. Zero when it is lifted.
    Muted {
        until: ServerMs,
    },
    /// One of the town's preset notices, picked by the operator.
    Notice {
        notice: String,
        text: String,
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
    /// The occasions in force change at `at`.
    Occasions {
        occasions: Vec<String>,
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
        /// When a ban ends.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        until: Option<ServerMs>,
        /// What was wrong with a token.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        detail: Option<TokenFault>,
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
    /// Those in force. A server that knows of no occasions leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub occasions: Option<Vec<String>>,
    pub seat: Seat,
    pub epoch: Epoch,
    pub chat: bool,
    pub recorded: bool,
    pub resumed: bool,
    /// This is the room that `hello` asked for, though it has another name since they merged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub renamed: bool,
    /// A report names both collectors and keeps what the reported one did.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    pub named_reports: bool,
    /// The town's version.
    pub town: String,
    /// Stands for the lines as they are now, in `hello`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub book: Option<String>,
    /// Empty if `hello` had this `book`.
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
    /// The room's clock may have been put right, or this is another room. Earlier stamps no longer count.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub time: Option<Box<TownTime>>,
}

/// All that a client draws by the clock, as in `welcome`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TownTime {
    pub clock: ServerMs,
    pub day_part: DayPart,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<String>>"))]
    pub occasions: Vec<String>,
    pub townspeople: Vec<Whereabouts>,
    pub events: Vec<TownEvent>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// From 2, for one who found their handle in use in this room. Show it after the handle.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub namesake: Option<u8>,
    /// The interior that `x` and `y` are in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub map: Option<String>,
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
