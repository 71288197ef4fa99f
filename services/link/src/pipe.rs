//! One link: a handshake, then messages both ways.

use crate::frames::{READ_BYTES, Reader, Writer, frame};
use crate::{LinkError, noise};
use plaza_cluster::handshake::{Greeting, Role, Terms};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;
use tokio::io::DuplexStream;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::timeout;

const HANDSHAKE_WITHIN: Duration = Duration::from_secs(3);
/// Past this the other end is taken for dead, and its rooms are recovered as after a crash.
const QUEUE_BYTES_MAX: usize = 64 << 20;
/// A busy TCP link writes no more often than this. A write costs far more than the moves in it.
const TCP_GATHER: Duration = Duration::from_millis(4);

/// A byte stream to the other end.
pub struct Pipe(Stream);

enum Stream {
    /// Always encrypted.
    Tcp(TcpStream),
    /// Never leaves the process, so it is not encrypted.
    Memory(DuplexStream),
}

impl Pipe {
    pub async fn dial(address: &str) -> Result<Self, LinkError> {
        let dialing = timeout(HANDSHAKE_WITHIN, TcpStream::connect(address));
        Self::tcp(dialing.await.map_err(|_| LinkError::Silent)??)
    }

    pub fn tcp(stream: TcpStream) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        Ok(Self(Stream::Tcp(stream)))
    }

    /// Both ends of a pipe within this process.
    pub fn pair() -> (Self, Self) {
        let (one, other) = tokio::io::duplex(4 * READ_BYTES);
        (Self(Stream::Memory(one)), Self(Stream::Memory(other)))
    }

    /// Gives the other end's role, and the link with its sender.
    pub async fn shake_hands(self, terms: &Terms, role: Role) -> Result<(Role, Link, Sender), LinkError> {
        let shaking = async {
            let mut link = self.open(terms, role).await?;
            // A recording can repeat Noise's first message, but not this one, which is under both ends' fresh keys.
            let ours = terms.greeting(role);
            let theirs: Greeting = link.exchange(&ours).await?;
            ours.check(&theirs)?;
            let sender = Sender(link.queue.clone());
            Ok((theirs.role, link, sender))
        };
        timeout(HANDSHAKE_WITHIN, shaking).await.map_err(|_| LinkError::Silent)?
    }

    async fn open(self, terms: &Terms, role: Role) -> Result<Link, LinkError> {
        let (reader, writer, gather) = match self.0 {
            Stream::Tcp(mut stream) => {
                let (decryptor, encryptor) = noise::shake_hands(&mut stream, &terms.keys, role).await?;
                let (from, to) = stream.into_split();
                (Reader::new(from, Some(decryptor)), Writer::new(to, Some(encryptor)), TCP_GATHER)
            }
            Stream::Memory(stream) => {
                let (from, to) = tokio::io::split(stream);
                (Reader::new(from, None), Writer::new(to, None), Duration::ZERO)
            }
        };
        Ok(Link { reader, writer, gather, queue: Rc::default() })
    }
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
    reader: Reader,
    writer: Writer,
    gather: Duration,
    queue: Rc<Queue>,
}

impl Link {
    /// Carries messages until either end stops. `hear` gets all that has arrived, so a busy reader gets more at once.
    pub async fn run<T: DeserializeOwned>(self, hear: impl FnMut(Vec<T>)) -> Result<(), LinkError> {
        let Self { reader, writer, gather, queue } = self;
        tokio::select! {
            biased;
            () = queue.ended.notified() => if queue.overflowed.get() { Err(LinkError::Backlog) } else { Ok(()) },
            result = read(reader, hear) => result,
            result = write(writer, &queue, gather) => result,
        }
    }

    async fn exchange<T: Serialize + DeserializeOwned>(&mut self, ours: &T) -> Result<T, LinkError> {
        let mut bytes = Vec::new();
        frame(ours, &mut bytes);
        self.writer.write(&bytes).await?;
        self.reader.next().await
    }
}

async fn read<T: DeserializeOwned>(mut reader: Reader, mut hear: impl FnMut(Vec<T>)) -> Result<(), LinkError> {
    loop {
        let mut messages = vec![reader.next().await?];
        while let Some(message) = reader.arrived()? {
            messages.push(message);
        }
        hear(messages);
    }
}

async fn write(mut writer: Writer, queue: &Queue, gather: Duration) -> Result<(), LinkError> {
    let mut bytes = Vec::new();
    loop {
        queue.filled.notified().await;
        bytes = queue.bytes.replace(bytes);
        writer.write(&bytes).await?;
        bytes.clear();
        bytes.shrink_to(READ_BYTES);
        if !gather.is_zero() {
            tokio::time::sleep(gather).await;
        }
    }
}
