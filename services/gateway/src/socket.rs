//! A socket's outbox. It owns every write after the upgrade, so beats need not pass through the session actor,
//! and a client that stops reading can't stall that actor.

use plaza_world::clock::Steady;
use socket2::SockRef;
use std::cell::RefCell;
use std::io::ErrorKind;
use std::task::{Context, Poll, Waker};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;

/// Beyond what the kernel holds and the largest message, which may be a whole line book. About a minute of a busy room.
const BACKLOG_BYTES_MAX: usize = 128 * 1024;
const BACKLOG_MS_MAX: i64 = 10_000;
/// A beat fits in this. A buffer that grew larger, as for a welcome, is given back.
const KEPT_BYTES: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Queued {
    /// The caller owes a `flush`.
    First,
    /// A write is already owed, or the socket has ended.
    Behind,
    /// They were dropped, and the socket must be closed.
    Overflowed,
}

/// The bytes that a socket has in hand, coming or going.
pub(crate) struct Holding {
    pub since: Steady,
    pub bytes: usize,
}

#[derive(Default)]
struct Outbox {
    bytes: Vec<u8>,
    /// The largest single addition since it was last empty.
    largest: usize,
    /// The kernel would take no more, so the connection's task writes the rest when it can.
    blocked: bool,
    /// Since when no byte has gone.
    blocked_since: Option<Steady>,
    /// Of a message that has not all come yet.
    unfinished_bytes: usize,
    /// By how much those have grown since `take_growth`.
    growth_bytes: usize,
    holding_since: Option<Steady>,
    /// Nothing more is queued.
    ended: bool,
    task: Option<Waker>,
}

impl Outbox {
    fn wake(&mut self) {
        self.task.take().into_iter().for_each(Waker::wake);
    }
}

pub(crate) struct Socket {
    writer: OwnedWriteHalf,
    outbox: RefCell<Outbox>,
}

impl Socket {
    pub fn new(writer: OwnedWriteHalf) -> Self {
        Self { writer, outbox: RefCell::default() }
    }

    pub fn stream(&self) -> &TcpStream {
        self.writer.as_ref()
    }

    /// Adds whole frames.
    pub fn queue(&self, frames: &[u8]) -> Queued {
        let mut outbox = self.outbox.borrow_mut();
        if outbox.ended {
            return Queued::Behind;
        }
        if outbox.bytes.len() > BACKLOG_BYTES_MAX + outbox.largest {
            return Queued::Overflowed;
        }
        outbox.largest = outbox.largest.max(frames.len());
        outbox.bytes.extend_from_slice(frames);
        if outbox.bytes.len() == frames.len() { Queued::First } else { Queued::Behind }
    }

    pub fn flush(&self) {
        let mut outbox = self.outbox.borrow_mut();
        if !outbox.blocked && !outbox.bytes.is_empty() {
            self.write(&mut outbox);
        }
    }

    pub fn send_frames(&self, frames: &[u8]) {
        self.queue(frames);
        self.flush();
    }

    /// A way past the queue and tokio's bookkeeping, if nothing is waiting. It must be used before any other write.
    pub fn shortcut(&self) -> Option<Shortcut<'_>> {
        let outbox = self.outbox.borrow();
        (outbox.bytes.is_empty() && !outbox.ended)
            .then(|| Shortcut { socket: self, kernel: SockRef::from(self.stream()) })
    }

    /// Only the first call counts.
    pub fn end_with(&self, last_frames: &[u8]) {
        let mut outbox = self.outbox.borrow_mut();
        if !std::mem::replace(&mut outbox.ended, true) {
            outbox.bytes.extend_from_slice(last_frames);
            outbox.wake();
        }
    }

    pub fn is_ended(&self) -> bool {
        self.outbox.borrow().ended
    }

    pub fn backlog(&self) -> usize {
        self.outbox.borrow().bytes.len()
    }

    pub fn set_unfinished(&self, bytes: usize) {
        let mut outbox = self.outbox.borrow_mut();
        outbox.growth_bytes += bytes.saturating_sub(outbox.unfinished_bytes);
        outbox.unfinished_bytes = bytes;
    }

    pub fn take_growth(&self) -> usize {
        std::mem::take(&mut self.outbox.borrow_mut().growth_bytes)
    }

    /// It must be asked regularly.
    pub fn holding(&self, now: Steady) -> Option<Holding> {
        let mut outbox = self.outbox.borrow_mut();
        let bytes = outbox.unfinished_bytes + if outbox.blocked { outbox.bytes.capacity() } else { 0 };
        outbox.holding_since = (bytes > 0 && !outbox.ended).then(|| outbox.holding_since.unwrap_or(now));
        Some(Holding { since: outbox.holding_since?, bytes })
    }

    /// Whether its client has read nothing for too long. It must be asked regularly.
    pub fn is_stuck(&self, now: Steady) -> bool {
        let mut outbox = self.outbox.borrow_mut();
        outbox.blocked && !outbox.ended && now - *outbox.blocked_since.get_or_insert(now) >= BACKLOG_MS_MAX
    }

    /// Writes what `flush` could not. It is ready once the socket has ended and all of it is written.
    pub fn poll_written(&self, context: &mut Context<'_>) -> Poll<()> {
        let mut outbox = self.outbox.borrow_mut();
        while (outbox.blocked || outbox.ended)
            && !outbox.bytes.is_empty()
            && self.stream().poll_write_ready(context).is_ready()
        {
            self.write(&mut outbox);
        }
        if outbox.ended && outbox.bytes.is_empty() {
            return Poll::Ready(());
        }
        outbox.task.get_or_insert_with(|| context.waker().clone());
        Poll::Pending
    }

    fn write(&self, outbox: &mut Outbox) {
        match self.writer.try_write(&outbox.bytes) {
            Ok(count) => {
                outbox.bytes.drain(..count);
                outbox.blocked_since = None;
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => (outbox.bytes, outbox.ended) = (Vec::new(), true),
        }
        let was_blocked = std::mem::replace(&mut outbox.blocked, !outbox.bytes.is_empty());
        if outbox.ended || (outbox.blocked && !was_blocked) {
            outbox.wake();
        }
        if !outbox.blocked {
            outbox.largest = 0;
            if outbox.bytes.capacity() > KEPT_BYTES {
                outbox.bytes = Vec::new();
            }
        }
    }
}

pub(crate) struct Shortcut<'a> {
    socket: &'a Socket,
    kernel: SockRef<'a>,
}

impl Shortcut<'_> {
    pub fn send_frames(self, frames: &[u8]) {
        let sent = self.kernel.send(frames).unwrap_or(0);
        if sent < frames.len() {
            self.socket.send_frames(&frames[sent..]);
        }
    }
}
