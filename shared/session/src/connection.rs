//! One socket: how far it has got, whether it is alive, and how its frames become messages.

use crate::admission::{Admission, Wait};
use crate::hide_list::OwnList;
use crate::liveness::Liveness;
use crate::rate_limits::Rate;
use plaza_protocol::limits::{ID_CHARS_MAX, MESSAGE_BYTES_MAX};
use plaza_protocol::{FromClient, Goodbye, Hello, HideList, Private, Unreadable};
use plaza_world::SessionId;
use plaza_world::clock::Steady;

/// A large frame takes as long to read as several small ones.
const BYTES_PER_FRAME: usize = 4096;
/// The same for bytes that are no id and no token, since each of those may be a value of its own to read.
const PADDING_PER_FRAME: usize = 512;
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

pub(crate) struct Received {
    pub message: Result<FromClient, Unreadable>,
    /// How many more frames it counts as, now that it has been read.
    pub cost: usize,
}

impl Received {
    fn from(bytes: &[u8]) -> Self {
        let message = FromClient::read(bytes);
        let ids = |HideList(ids): &HideList| ids.iter().filter(|id| id.0.len() == ID_CHARS_MAX).count();
        let text = |text: &Option<Private>| text.as_ref().map_or(0, |Private(text)| text.len());
        let (ids, token_bytes) = match &message {
            Ok(FromClient::Hello(hello)) => (hello.hidden.as_ref().map_or(0, ids), text(&hello.token)),
            Ok(FromClient::Hide { ids: list }) => (ids(list), 0),
            Ok(FromClient::ShowWithPass { pass, .. }) => (0, text(pass)),
            _ => (0, 0),
        };
        let padding = bytes.len().saturating_sub(ids * (ID_CHARS_MAX + 1) + token_bytes);
        Self { message, cost: padding / PADDING_PER_FRAME }
    }
}

pub(crate) enum Stage {
    Silent,
    Waiting(Box<Applicant>),
    Playing { session: SessionId, digest: u64 },
}

/// A `hello` that has not been let in yet.
pub(crate) struct Applicant {
    /// Without its hide list, which is `hidden`.
    pub hello: Hello,
    pub hidden: OwnList,
    pub since: Steady,
    pub wait: Option<Wait>,
}

impl Applicant {
    /// It keeps none of a list that is too long, and none of the words that mean nothing here.
    pub fn new(mut hello: Hello, since: Steady) -> Result<Self, Goodbye> {
        let hidden = OwnList::new(hello.hidden.take().unwrap_or_default()).or(Err(Goodbye::BadHello))?;
        hello.can = hello.can_follow_indoors().then(|| vec!["maps".into()]);
        Ok(Self { hello, hidden, since, wait: None })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let Hello { guest, token, zone, room, lang, figure, door, book, .. } = &self.hello;
        let secrets = [guest, token].into_iter().flatten().map(|Private(text)| text);
        let texts = [zone, room, lang, figure, door, book].into_iter().flatten().chain(secrets);
        texts.map(String::len).sum::<usize>() + self.hidden.bytes()
    }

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

    /// Counts so many more frames against it.
    pub fn is_flooding(&mut self, frames: usize, admission: &mut Admission, now: Steady) -> bool {
        if let Stage::Playing { digest, .. } = self.stage {
            return (0..frames).any(|_| admission.limits(digest).spend(Rate::Frame, now).is_err());
        }
        self.early_frames += frames;
        self.early_frames > EARLY_FRAMES_MAX
    }

    /// The message that this frame completes, if any.
    pub fn read(&mut self, frame: Frame) -> Result<Option<Received>, Goodbye> {
        Ok(match frame {
            Frame::Binary(bytes) => Some(Received::from(bytes)),
            Frame::Text => Some(Received { message: Err(Unreadable::Rubbish), cost: 0 }),
            Frame::Part { bytes, last } if self.parts.len() + bytes.len() <= MESSAGE_BYTES_MAX => {
                // The socket is charged for their length, so no spare room is kept.
                self.parts.reserve_exact(bytes.len());
                self.parts.extend_from_slice(bytes);
                last.then(|| Received::from(&std::mem::take(&mut self.parts)))
            }
            Frame::Part { .. } | Frame::TooBig => return Err(Goodbye::TooBig),
            Frame::Ping(_) | Frame::Pong | Frame::Close(_) | Frame::Broken => None,
        })
    }
}
