//! One HTTP connection's stream, which holds each request on it to a size and a time.

use crate::accept::Place;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;

/// actix-web parses and queues every request in what it has read, and a request can be 16 bytes.
const READ_BYTES: usize = 1024;

pub(crate) struct HttpStream {
    pub stream: TcpStream,
    place: Place,
    request_bytes: usize,
    /// What the present request may still read.
    allowed: usize,
    /// Whether anything has been written since the last read. If so, the next bytes begin a new request.
    answered: bool,
    next_request: Rc<Notify>,
    was_full: bool,
}

impl HttpStream {
    /// `next_request` is told of each request after the first.
    pub fn new(stream: TcpStream, place: Place, request_bytes: usize, next_request: Rc<Notify>) -> Self {
        Self { stream, place, request_bytes, allowed: request_bytes, answered: false, next_request, was_full: false }
    }

    fn wrote(&mut self, written: io::Result<usize>) -> Poll<io::Result<usize>> {
        self.answered = true;
        self.place.renew();
        Poll::Ready(written)
    }
}

impl AsyncRead for HttpStream {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        if std::mem::take(&mut self.was_full) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let mut part = ReadBuf::new(into.initialize_unfilled_to(READ_BYTES.min(into.remaining())));
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut part))?;
        let count = part.filled().len();
        self.was_full = part.remaining() == 0;
        into.advance(count);
        if count > 0 && std::mem::take(&mut self.answered) {
            self.allowed = self.request_bytes;
            self.next_request.notify_one();
        }
        self.allowed = self.allowed.checked_sub(count).ok_or(io::ErrorKind::QuotaExceeded)?;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for HttpStream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.stream).poll_write(context, bytes));
        self.wrote(written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.stream).poll_write_vectored(context, parts));
        self.wrote(written)
    }

    /// Without this, actix-web would keep a copy of a large file for each connection that doesn't read it.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
