//! A link over TCP: a handshake, then messages both ways.

use crate::frames::{READ_BYTES, Reader, Writer, frame};
use crate::{Link, LinkError, Sender, noise};
use plaza_cluster::handshake::{Greeting, Role, Terms};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::timeout;

const HANDSHAKE_WITHIN: Duration = Duration::from_secs(3);
/// Past this the other end is taken for dead, and its rooms are recovered as after a crash.
const QUEUE_BYTES_MAX: usize = 64 << 20;
/// A busy link writes no more often than this. A write costs far more than the moves in it.
const GATHER: Duration = Duration::from_millis(4);

/// A connection to the other end, which has yet to prove itself.
pub struct Pipe(TcpStream);

impl Pipe {
    pub async fn dial(address: &str) -> Result<Self, LinkError> {
        let dialing = timeout(HANDSHAKE_WITHIN, TcpStream::connect(address));
        Self::tcp(dialing.await.map_err(|_| LinkError::Silent)??)
    }

    pub fn tcp(stream: TcpStream) -> Result<Self, LinkError> {
        stream.set_nodelay(true)?;
        Ok(Self(stream))
    }

    /// Gives the other end's role, and the link with its sender.
    pub async fn shake_hands<In, Out>(
        mut self,
        terms: &Terms,
        role: Role,
    ) -> Result<(Role, Link<In>, Sender<Out>), LinkError> {
        let shaking = async {
            let (decryptor, encryptor) = noise::shake_hands(&mut self.0, &terms.keys, role).await?;
            let (from, to) = self.0.into_split();
            let (reader, writer) = (Reader::new(from, decryptor), Writer::new(to, encryptor));
            let mut wire = Box::new(Wire { reader, writer, queue: Rc::default() });
            // A recording can repeat Noise's first message, but not this one, which is under both ends' fresh keys.
            let ours = terms.greeting(role);
            let theirs: Greeting = wire.exchange(&ours).await?;
            ours.check(&theirs)?;
            let sender = Sender::Remote(Outbox(wire.queue.clone()));
            Ok((theirs.role, Link::Remote(wire), sender))
        };
        timeout(HANDSHAKE_WITHIN, shaking).await.map_err(|_| LinkError::Silent)?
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
pub struct Outbox(Rc<Queue>);

impl Outbox {
    pub(crate) fn send(&self, message: &impl Serialize) {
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

impl Drop for Outbox {
    fn drop(&mut self) {
        self.0.ended.notify_one();
    }
}

pub struct Wire {
    reader: Reader,
    writer: Writer,
    queue: Rc<Queue>,
}

impl Wire {
    pub(crate) async fn run<T: DeserializeOwned>(self, hear: impl FnMut(Vec<T>)) -> Result<(), LinkError> {
        let Self { reader, writer, queue } = self;
        tokio::select! {
            biased;
            () = queue.ended.notified() => if queue.overflowed.get() { Err(LinkError::Backlog) } else { Ok(()) },
            result = read(reader, hear) => result,
            result = write(writer, &queue) => result,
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

async fn write(mut writer: Writer, queue: &Queue) -> Result<(), LinkError> {
    let mut bytes = Vec::new();
    loop {
        queue.filled.notified().await;
        bytes = queue.bytes.replace(bytes);
        writer.write(&bytes).await?;
        bytes.clear();
        bytes.shrink_to(READ_BYTES);
        tokio::time::sleep(GATHER).await;
    }
}
