//! One socket: how far it has got, whether it is alive, and how its frames become messages.

use crate::admission::Wait;
use crate::liveness::Liveness;
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use plaza_protocol::{FromClient, Goodbye, Hello, Unreadable};
use plaza_world::SessionId;
use plaza_world::clock::Steady;

/// A large frame takes as long to read as several small ones.
const BYTES_PER_FRAME: usize = 4096;
/// What a socket may send before it has an identity, whose rate limits then take over.
const EARLY_FRAMES_MAX: usize = 128;

#[derive(Clone, Copy, Debug)]
pub enum Frame<'a> {
    Binary(&'a [u8]),
    Text,
    /// A piece of a message that is sent in several.
    Part {
        bytes: &'a [u8],
        last: bool,
    },
    Ping(&'a [u8]),
    Pong,
    Close(Option<u16>),
    TooBig,
    /// The bytes were not a WebSocket frame.
    Broken,
}

impl Frame<'_> {
    /// How many frames it counts as.
    pub(crate) fn cost(self) -> usize {
        match self {
            Self::Binary(bytes) | Self::Part { bytes, .. } => 1 + bytes.len() / BYTES_PER_FRAME,
            _ => 1,
        }
    }
}

pub(crate) enum Stage {
    Silent,
    Waiting(Box<Applicant>),
    Playing { session: SessionId, digest: u64 },
}

/// A `hello` that has not been let in yet.
pub(crate) struct Applicant {
    pub hello: Hello,
    pub since: Steady,
    pub wait: Option<Wait>,
}

impl Applicant {
    /// By their own word, from a drop or a door.
    pub fn is_returning(&self) -> bool {
        self.hello.room.is_some() && (self.hello.returning == Some(true) || self.hello.door.is_some())
    }
}

pub(crate) struct Connection {
    pub stage: Stage,
    pub liveness: Liveness,
    early_frames: usize,
    parts: Vec<u8>,
}

impl Connection {
    pub fn new(now: Steady) -> Self {
        Self { stage: Stage::Silent, liveness: Liveness::new(now), early_frames: 0, parts: Vec::new() }
    }

    pub fn is_flooding_early(&mut self, frame: Frame) -> bool {
        self.early_frames += frame.cost();
        self.early_frames > EARLY_FRAMES_MAX
    }

    /// The message that this frame completes, if any.
    pub fn read(&mut self, frame: Frame) -> Result<Option<Result<FromClient, Unreadable>>, Goodbye> {
        Ok(match frame {
            Frame::Binary(bytes) => Some(FromClient::read(bytes)),
            Frame::Text => Some(Err(Unreadable::Rubbish)),
            Frame::Part { bytes, last } if self.parts.len() + bytes.len() <= MESSAGE_BYTES_MAX => {
                self.parts.extend_from_slice(bytes);
                last.then(|| FromClient::read(&std::mem::take(&mut self.parts)))
            }
            Frame::Part { .. } | Frame::TooBig => return Err(Goodbye::TooBig),
            Frame::Ping(_) | Frame::Pong | Frame::Close(_) | Frame::Broken => None,
        })
    }
}
