//! What a gateway and a node say to each other once they have shaken hands.
//!
//! Fields travel by position. A change of shape therefore needs a new version in `handshake`.

use crate::{NodeName, RoomName};
use plaza_protocol::{CollectorId, ServerMs};
use plaza_world::{Beat, Denied, Input, Newcomer, SessionId, Snapshot};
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
        sent: ServerMs,
        steady: Vec<NodeName>,
    },
    /// Asks for a room's beats. With `insist`, the gateway won't be sent elsewhere.
    Attach {
        room: RoomName,
        ticket: Ticket,
        opening: Opening,
        insist: bool,
    },
    Join {
        room: RoomName,
        session: SessionId,
        newcomer: Newcomer,
    },
    Input {
        room: RoomName,
        input: Input,
    },
    Detach {
        room: RoomName,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    /// The gateway knows nothing of the room.
    Fresh { may_open: bool },
    /// It brings its mirror, and claims these seats in it. The mirror is `whole` if it has the room's last beat.
    Mirror { snapshot: Box<Snapshot>, claims: Vec<SessionId>, whole: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub heads: u8,
    pub generation: u32,
    /// Some gateway is attached. A copy with none has only held seats.
    pub attended: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGateway {
    /// Answers the gateway's own.
    Heartbeat {
        sent: ServerMs,
        clock: ServerMs,
    },
    /// The rooms that opened, changed or (with no listing) closed.
    Rooms {
        draining: bool,
        changes: Vec<(RoomName, Option<Listing>)>,
    },
    /// Goes to every gateway, so that older sessions of these collectors end. The listing spreads a new room at once.
    Logins {
        room: RoomName,
        listing: Option<Listing>,
        logins: Vec<(CollectorId, SessionId)>,
    },
    Beat {
        room: RoomName,
        beat: Arc<Beat>,
    },
    News {
        room: RoomName,
        ticket: Ticket,
        news: News,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// The whole room. Beats carry on from it, and clients need a roster.
    State(Box<Snapshot>),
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
}

pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) {
    rmp_serde::encode::write(out, message).expect("our own types always encode");
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(16);
    T::deserialize(&mut reader).ok()
}
