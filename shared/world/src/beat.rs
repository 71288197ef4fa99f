//! What happened in a room since it last spoke, encoded once for everybody.

use crate::{Change, SessionId};
use bytes::Bytes;
use plaza_protocol::{Seat, ServerMs, Step, Tile, ToClient, encode};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Everyone,
    /// Those who may receive lines and cards.
    Chat,
    Only(SessionId),
}

impl Audience {
    pub fn includes(self, session: SessionId, chat: bool) -> bool {
        match self {
            Self::Everyone => true,
            Self::Chat => chat,
            Self::Only(only) => only == session,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub copy: u64,
    pub number: u64,
    pub clock: ServerMs,
    /// For clients, in order.
    pub messages: Vec<(Audience, Bytes)>,
    /// For mirrors, in order.
    pub changes: Vec<Change>,
}

struct Stride {
    seat: Seat,
    to: Tile,
    run: bool,
    at: ServerMs,
}

enum Told {
    Strides(Vec<Stride>),
    Message(Audience, ToClient),
}

/// The beat being gathered.
#[derive(Default)]
pub(crate) struct Gathering {
    told: Vec<Told>,
    strides: Vec<Stride>,
    pub changes: Vec<Change>,
}

impl Gathering {
    pub fn is_empty(&self) -> bool {
        self.told.is_empty() && self.strides.is_empty() && self.changes.is_empty()
    }

    pub fn step(&mut self, seat: Seat, to: Tile, run: bool, at: ServerMs) {
        self.strides.push(Stride { seat, to, run, at });
    }

    /// Steps share one message at the end of the beat, unless that would put one after a later deed of its seat.
    pub fn tell(&mut self, about: Option<Seat>, audience: Audience, message: ToClient) {
        if self.strides.iter().any(|stride| Some(stride.seat) == about) {
            self.close_strides();
        }
        self.told.push(Told::Message(audience, message));
    }

    pub fn finish(&mut self, copy: u64, number: u64, clock: ServerMs) -> Beat {
        self.close_strides();
        let encoded = |told| match told {
            Told::Message(audience, message) => (audience, encode(&message).into()),
            Told::Strides(strides) => {
                let moves = strides.iter().map(|s| Step(s.seat, s.to.x, s.to.y, s.run, s.at - clock)).collect();
                (Audience::Everyone, encode(&ToClient::Moved { clock, moves }).into())
            }
        };
        let messages = self.told.drain(..).map(encoded).collect();
        Beat { copy, number, clock, messages, changes: std::mem::take(&mut self.changes) }
    }

    fn close_strides(&mut self) {
        if !self.strides.is_empty() {
            self.told.push(Told::Strides(std::mem::take(&mut self.strides)));
        }
    }
}
