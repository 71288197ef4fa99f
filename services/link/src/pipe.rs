//! One link: a handshake, then messages both ways, each after its length in four bytes.

use bytes::{Buf, BytesMut};
use plaza_cluster::handshake::{Greeting, Mismatch, Role, Terms};
use plaza_cluster::link::{decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::Notify;

const HANDSHAKE_WITHIN: Duration = Duration::from_secs(3);
/// All that a stranger can make this process hold.
const HANDSHAKE_BYTES_MAX: usize = 1024;
const MESSAGE_BYTES_MAX: usize = 4 << 20;
/// Past this the other end is taken for dead, and its rooms are recovered as after a crash.
const QUEUE_BYTES_MAX: usize = 64 << 20;
const READ_BYTES: usize = 64 << 10;
/// A busy TCP link writes no more often than this. A write costs far more than the moves in it.
const TCP_GATHER: Duration = Duration::from_millis(4);

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the other end closed the link")]
    Closed,
    #[error("the other end sent something that is not a link message")]
    Unreadable,
    #[error("the other end did not answer in time")]
    Silent,
    #[error("the other end stopped reading")]
    Backlog,
}

impl LinkError {
    /// Its label in `plaza_link_failures_total`.
    pub fn reason(&self, was_open: bool) -> &'static str {
        match self {
            Self::Mismatch(_) => "mismatch",
            _ if was_open => "lost",
            _ => "unreachable",
        }
    }
}

/// A byte stream to the other end.
pub struct Pipe {
    reader: Box<dyn AsyncRead + Unpin>,
    writer: Box<dyn AsyncWrite + Unpin>,
    gather: Duration,
}

impl Pipe {
    pub async fn dial(address: &str) -> Result<Self, LinkError> {
        let dialing = tokio::time::timeout(HANDSHAKE_WITHIN, TcpStream::connect(address));
        Self::tcp(dialing.await.map_err(|_| LinkError::Silent)??)
    }

    pub fn tcp(stream: TcpStream) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        let (reader, writer) = stream.into_split();
        Ok(Self { reader: Box::new(reader), writer: Box::new(writer), gather: TCP_GATHER })
    }

    /// Both ends of a pipe within this process.
    pub fn pair() -> (Self, Self) {
        let (one, other) = tokio::io::duplex(4 * READ_BYTES);
        let pipe = |stream| {
            let (reader, writer) = tokio::io::split(stream);
            Self { reader: Box::new(reader), writer: Box::new(writer), gather: Duration::ZERO }
        };
        (pipe(one), pipe(other))
    }

    /// Gives the other end's role, and the link with its sender.
    pub async fn shake_hands(mut self, terms: &Terms, role: Role) -> Result<(Role, Link, Sender), LinkError> {
        let mut nonce = [0; 16];
        getrandom::fill(&mut nonce).expect("the system has a source of randomness");
        let ours = terms.greeting(role, nonce);
        let shaking = async {
            let theirs: Greeting = self.exchange(&ours).await?;
            let proof = self.exchange(&terms.prove(&ours, &theirs)).await?;
            Ok::<_, LinkError>(terms.check(&ours, &theirs, &proof).map(|()| theirs.role)?)
        };
        let role = tokio::time::timeout(HANDSHAKE_WITHIN, shaking).await.map_err(|_| LinkError::Silent)??;
        let queue = Rc::new(Queue::default());
        Ok((role, Link { pipe: self, queue: queue.clone() }, Sender(queue)))
    }

    async fn exchange<T: Serialize + DeserializeOwned>(&mut self, ours: &T) -> Result<T, LinkError> {
        let mut bytes = Vec::new();
        frame(ours, &mut bytes);
        self.writer.write_all(&bytes).await?;
        let length = self.reader.read_u32().await? as usize;
        if length > HANDSHAKE_BYTES_MAX {
            return Err(LinkError::Unreadable);
        }
        bytes.resize(length, 0);
        self.reader.read_exact(&mut bytes).await?;
        decode(&bytes).ok_or(LinkError::Unreadable)
    }
}

fn frame(message: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend([0; 4]);
    encode(message, out);
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_be_bytes());
}

#[derive(Default)]
struct Queue {
    bytes: RefCell<Vec<u8>>,
    filled: Notify,
    overflowed: Cell<bool>,
    ended: Notify,
}

/// Dropping it ends the link.
pub struct Sender(Rc<Queue>);

impl Sender {
    pub fn send(&self, message: &impl Serialize) {
        let mut bytes = self.0.bytes.borrow_mut();
        if bytes.len() > QUEUE_BYTES_MAX || self.0.overflowed.get() {
            self.0.overflowed.set(true);
            return self.0.ended.notify_one();
        }
        if bytes.is_empty() {
            self.0.filled.notify_one();
        }
        frame(message, &mut bytes);
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.0.ended.notify_one();
    }
}

pub struct Link {
    pipe: Pipe,
    queue: Rc<Queue>,
}

impl Link {
    /// Carries messages until either end stops. `hear` gets all that has arrived, so a busy reader gets more at once.
    pub async fn run<T: DeserializeOwned>(self, hear: impl FnMut(Vec<T>)) -> Result<(), LinkError> {
        let Self { pipe: Pipe { reader, writer, gather }, queue } = self;
        tokio::select! {
            biased;
            () = queue.ended.notified() => if queue.overflowed.get() { Err(LinkError::Backlog) } else { Ok(()) },
            result = read(reader, hear) => result,
            result = write(writer, &queue, gather) => result,
        }
    }
}

async fn read<T: DeserializeOwned>(
    mut from: impl AsyncRead + Unpin,
    mut hear: impl FnMut(Vec<T>),
) -> Result<(), LinkError> {
    let mut bytes = BytesMut::new();
    loop {
        bytes.reserve(READ_BYTES);
        if from.read_buf(&mut bytes).await? == 0 {
            return Err(LinkError::Closed);
        }
        let mut messages = Vec::new();
        while let Some((length, rest)) = bytes.split_first_chunk() {
            let length = u32::from_be_bytes(*length) as usize;
            if length > MESSAGE_BYTES_MAX {
                return Err(LinkError::Unreadable);
            }
            let Some(message) = rest.get(..length) else { break };
            messages.push(decode(message).ok_or(LinkError::Unreadable)?);
            bytes.advance(4 + length);
        }
        hear(messages);
    }
}

async fn write(mut to: impl AsyncWrite + Unpin, queue: &Queue, gather: Duration) -> Result<(), LinkError> {
    let mut bytes = Vec::new();
    loop {
        queue.filled.notified().await;
        bytes = queue.bytes.replace(bytes);
        to.write_all(&bytes).await?;
        bytes.clear();
        bytes.shrink_to(READ_BYTES);
        if !gather.is_zero() {
            tokio::time::sleep(gather).await;
        }
    }
}
