//! Where townspeople are and what they do, as clients are told of it.

use crate::limits::WALK_STEP_MICROS;
use crate::{DayPart, Facing, LineId, ServerMs, Tile};
use serde::{Deserialize, Serialize};

/// The answer to `GET /v1/quiet`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quiet {
    pub town: String,
    pub zone: String,
    pub clock: ServerMs,
    pub day_part: DayPart,
    /// Those in force.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<String>>"))]
    pub occasions: Vec<String>,
    pub townspeople: Vec<Whereabouts>,
    pub events: Vec<TownEvent>,
    pub until: ServerMs,
}

/// Where a townsperson is, as the plaza sees it. Mid-leg it is the last tile reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Whereabouts {
    pub id: String,
    pub out: bool,
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
    /// Where they are in an interior. On the plaza they are then not `out`, and at the door that leads there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub inside: Option<Inside>,
    /// When one who is behind a door, and on no map, comes out. It is left out if that is over two days off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub until: Option<ServerMs>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Inside {
    pub map: String,
    /// False while they are behind one of that map's doors.
    pub out: bool,
    pub x: i32,
    pub y: i32,
}

/// Something that a townsperson does. It is sent once, whole and ahead of `at`.
/// One with a `map` happens in that interior, and goes only to clients that can follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum TownEvent {
    Walk {
        id: String,
        from: Tile,
        path: Vec<Tile>,
        at: ServerMs,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        map: Option<String>,
    },
    Turn {
        id: String,
        facing: Facing,
        at: ServerMs,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        map: Option<String>,
    },
    Remark {
        id: String,
        line: LineId,
        at: ServerMs,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        map: Option<String>,
    },
    Indoors {
        id: String,
        x: i32,
        y: i32,
        at: ServerMs,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        map: Option<String>,
        /// As in `Whereabouts`. One who is passing to another map has none, and comes out there next.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        until: Option<ServerMs>,
    },
    Outdoors {
        id: String,
        x: i32,
        y: i32,
        at: ServerMs,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        map: Option<String>,
    },
}

impl TownEvent {
    pub fn at(&self) -> ServerMs {
        *self.common().at
    }

    pub fn id(&self) -> &str {
        self.common().id
    }

    /// None is the plaza.
    pub fn map(&self) -> Option<&str> {
        self.common().map.as_deref()
    }

    /// When a leg's last step is done. Every other event is over at once.
    pub fn ends(&self) -> ServerMs {
        match self {
            Self::Walk { path, at, .. } => *at + (path.len() as i64 * WALK_STEP_MICROS + 500) / 1000,
            _ => self.at(),
        }
    }

    fn common(&self) -> Common<'_> {
        match self {
            Self::Walk { id, at, map, .. }
            | Self::Turn { id, at, map, .. }
            | Self::Remark { id, at, map, .. }
            | Self::Indoors { id, at, map, .. }
            | Self::Outdoors { id, at, map, .. } => Common { id, at, map },
        }
    }
}

struct Common<'a> {
    id: &'a str,
    at: &'a ServerMs,
    map: &'a Option<String>,
}
