//! A socket's outbox. It owns every write after the upgrade, so beats need not pass through the session actor,
//! and a client that stops reading can't stall that actor.

use actix_http::ws::{CloseCode, OpCode};
use plaza_protocol::{Goodbye, ServerMs, ToClient, encode};
use plaza_world::liveness::{Liveness, Verdict};
use prometheus::IntCounterVec;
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

pub(crate) fn frame(opcode: OpCode, payload: &[u8], out: &mut Vec<u8>) {
    out.push(0x80 | u8::from(opcode));
    match u16::try_from(payload.len()) {
        Ok(short @ ..126) => out.push(short as u8),
        Ok(length) => out.extend([126].into_iter().chain(length.to_be_bytes())),
        Err(_) => out.extend([127].into_iter().chain((payload.len() as u64).to_be_bytes())),
    }
    out.extend_from_slice(payload);
}

pub(crate) fn framed(message: &ToClient) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame(OpCode::Binary, &encode(message), &mut bytes);
    bytes
}

#[derive(Default)]
struct Outbox {
    bytes: Vec<u8>,
    /// The largest single addition since it was last empty.
    largest: usize,
    /// The kernel would take no more, so the connection's task writes the rest when it can.
    blocked: bool,
    /// Since when no byte has gone.
    blocked_since: Option<ServerMs>,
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
    pub liveness: RefCell<Liveness>,
    goodbyes: IntCounterVec,
}

impl Socket {
    pub fn new(writer: OwnedWriteHalf, goodbyes: IntCounterVec, now: ServerMs) -> Self {
        Self { writer, outbox: RefCell::default(), liveness: RefCell::new(Liveness::new(now)), goodbyes }
    }

    pub fn stream(&self) -> &TcpStream {
        self.writer.as_ref()
    }

    /// Adds whole frames. If it returns true, the caller owes a `flush`.
    pub fn queue(&self, frames: &[u8]) -> bool {
        let mut outbox = self.outbox.borrow_mut();
        if outbox.ended || frames.is_empty() {
            return false;
        }
        if outbox.bytes.len() > BACKLOG_BYTES_MAX + outbox.largest {
            drop(outbox);
            self.bye(Goodbye::TooSlow);
            return false;
        }
        outbox.largest = outbox.largest.max(frames.len());
        outbox.bytes.extend_from_slice(frames);
        outbox.bytes.len() == frames.len()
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

    pub fn send(&self, message: &ToClient) {
        self.send_frames(&framed(message));
    }

    pub fn send_control(&self, opcode: OpCode, payload: &[u8]) {
        let mut bytes = Vec::new();
        frame(opcode, payload, &mut bytes);
        self.send_frames(&bytes);
    }

    pub fn bye(&self, reason: Goodbye) {
        if !self.is_ended() {
            self.goodbyes.with_label_values(&[reason.name()]).inc();
            self.outbox.borrow_mut().bytes.extend(framed(&reason.message()));
            self.close(CloseCode::Normal);
        }
    }

    pub fn close(&self, code: CloseCode) {
        let mut outbox = self.outbox.borrow_mut();
        if !std::mem::replace(&mut outbox.ended, true) {
            frame(OpCode::Close, &u16::from(code).to_be_bytes(), &mut outbox.bytes);
            outbox.wake();
        }
    }

    pub fn is_ended(&self) -> bool {
        self.outbox.borrow().ended
    }

    pub fn backlog(&self) -> usize {
        self.outbox.borrow().bytes.len()
    }

    /// Applies the time limits. It is called from outside the session, which may be the thing that is stuck.
    pub fn inspect(&self, now: ServerMs) {
        let mut outbox = self.outbox.borrow_mut();
        let stuck = outbox.blocked && now - *outbox.blocked_since.get_or_insert(now) >= BACKLOG_MS_MAX;
        drop(outbox);
        let verdict = if stuck { Verdict::Close(Goodbye::TooSlow) } else { self.liveness.borrow_mut().check(now) };
        match verdict {
            Verdict::Fine => {}
            Verdict::Probe => self.send_control(OpCode::Ping, &[]),
            Verdict::Close(reason) => self.bye(reason),
        }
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
