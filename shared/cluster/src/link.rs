//! What a gateway and a node say to each other once they have shaken hands.
//!
//! Fields travel by position. A change of shape therefore needs a new version in `handshake`.

use crate::{NodeName, RoomKey, RoomName};
use plaza_protocol::{CollectorId, ServerMs};
use plaza_world::clock::Steady;
use plaza_world::{Beat, Denied, Input, Newcomer, SECRETS_MAX, SessionId, Snapshot};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one attempt by a gateway to attach to a room, so that news of an earlier one can be told apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(pub u64);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToNode {
    /// `steady` is the nodes that this gateway has reached for a while, less any that are draining.
    Heartbeat {
        sent: Steady,
        steady: Vec<NodeName>,
        /// The shortest beat that this gateway can keep up with.
        beat_ms: i64,
    },
    /// Asks for a room's beats. With `insist`, the gateway won't be sent elsewhere.
    Attach {
        room: RoomKey,
        ticket: Ticket,
        opening: Opening,
        insist: bool,
    },
    Join {
        room: RoomKey,
        session: SessionId,
        newcomer: Newcomer,
    },
    Input {
        room: RoomKey,
        input: Input,
    },
    Detach {
        room: RoomKey,
    },
    /// Only a room that seats this collector answers.
    Locate(CollectorId),
    /// Proposes that a thin room close in favour of another.
    Merge {
        room: RoomKey,
        into: RoomName,
    },
    /// Brings a room the last state of one that has closed in its favour.
    Absorb {
        room: RoomKey,
        closed: Box<Snapshot>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    /// The gateway knows nothing of the room.
    Fresh {
        may_open: bool,
    },
    Mirror(Box<Mirror>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mirror {
    pub snapshot: Snapshot,
    /// The seats in it that are this gateway's.
    pub claims: Vec<SessionId>,
    /// It has the room's last beat.
    pub whole: bool,
    /// The time that the room's clock would show by now, less a trip down the link.
    pub clock: ServerMs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// As in its snapshot. One that is used less than fully repeats the first.
    pub secrets: [u64; SECRETS_MAX],
    /// Held seats included.
    pub heads: u8,
    /// The seats that a newcomer can't have.
    pub taken: u8,
    pub generation: u32,
    /// Some gateway is attached. A copy with none has only held seats.
    pub attended: bool,
    /// It has had few collectors for a while, and would merge.
    pub thin: bool,
}

impl Listing {
    pub fn secret(&self) -> u64 {
        self.secrets[0]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGateway {
    /// Answers the gateway's own.
    Heartbeat {
        sent: Steady,
        clock: ServerMs,
    },
    /// The rooms that opened, changed or (with no listing) closed.
    Rooms {
        draining: bool,
        changes: Vec<(RoomKey, Option<Listing>)>,
    },
    /// Goes to every gateway, so that older sessions of these collectors end. The listing spreads a new room at once.
    Logins {
        room: RoomKey,
        listing: Option<Listing>,
        logins: Vec<(CollectorId, SessionId)>,
    },
    Beat {
        room: RoomKey,
        beat: Arc<Beat>,
    },
    News {
        room: RoomKey,
        ticket: Ticket,
        news: News,
    },
    Located(CollectorId, RoomName),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// The whole room. Beats carry on from it, and clients need a roster.
    State {
        state: Box<Snapshot>,
        /// Its clock is not the one that this gateway's clients have seen.
        retimed: bool,
    },
    /// Beats carry on from the mirror that the gateway brought, with no gap.
    Continued {
        generation: u32,
        copy: u64,
    },
    /// That was the last beat here.
    HandedTo(NodeName),
    /// The room left here a moment ago.
    Elsewhere(NodeName),
    NotOpen,
    /// This node opens no more rooms.
    NoSpace,
    Denied {
        session: SessionId,
        why: Denied,
    },
    /// The room panicked.
    Lost,
    /// That was its last beat, and its collectors belong in this room now.
    MergedInto(RoomName),
}

pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) {
    rmp_serde::encode::write(out, message).expect("our own types always encode");
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(16);
    T::deserialize(&mut reader).ok()
}
