//! A socket's bytes as WebSocket messages. Unlike actix's own stream, it gives back a buffer that has grown.

use crate::socket::Socket;
use actix_codec::Decoder;
use actix_http::ws::{Codec, Frame, Item, Message, ProtocolError};
use bytes::BytesMut;
use futures_util::Stream;
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;

pub(crate) const READ_BYTES: usize = 4096;
/// Many moves fit in this.
const KEPT_BYTES: usize = 256;

pub(crate) struct Frames {
    reader: OwnedReadHalf,
    socket: Rc<Socket>,
    codec: Codec,
    buffer: BytesMut,
    /// The buffer's largest capacity. That falls as frames are taken off its front, but the memory stays.
    buffer_bytes: usize,
    /// Those that the machine holds, of a message that comes in parts.
    part_bytes: usize,
    was_full: bool,
}

impl Frames {
    pub fn new(reader: OwnedReadHalf, socket: Rc<Socket>, early: &[u8]) -> Self {
        let codec = Codec::new().max_size(MESSAGE_BYTES_MAX);
        Self { reader, socket, codec, buffer: early.into(), buffer_bytes: early.len(), part_bytes: 0, was_full: false }
    }

    fn take(&mut self, frame: Frame) -> Message {
        if self.buffer_bytes > KEPT_BYTES && self.buffer.len() <= KEPT_BYTES {
            (self.buffer, self.buffer_bytes) = (BytesMut::from(&self.buffer[..]), 0);
        }
        match &frame {
            Frame::Continuation(Item::Last(_)) => self.part_bytes = 0,
            Frame::Continuation(Item::FirstText(part) | Item::FirstBinary(part) | Item::Continue(part)) => {
                self.part_bytes += part.len();
            }
            _ => {}
        }
        match frame {
            Frame::Binary(bytes) => Message::Binary(bytes),
            Frame::Text(_) => Message::Text(Default::default()),
            Frame::Continuation(item) => Message::Continuation(item),
            Frame::Ping(payload) => Message::Ping(payload),
            Frame::Pong(payload) => Message::Pong(payload),
            Frame::Close(reason) => Message::Close(reason),
        }
    }
}

impl Stream for Frames {
    type Item = Result<Message, ProtocolError>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = &mut *self;
        loop {
            if let Some(frame) = this.codec.decode(&mut this.buffer).transpose() {
                return Poll::Ready(Some(frame.map(|frame| this.take(frame))));
            }
            this.buffer_bytes = this.buffer_bytes.max(this.buffer.capacity());
            let grown_bytes = if this.buffer_bytes > KEPT_BYTES { this.buffer_bytes } else { 0 };
            this.socket.set_unfinished(this.part_bytes + grown_bytes);
            // A flood would otherwise be read without end.
            if std::mem::take(&mut this.was_full) {
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            let mut space = [MaybeUninit::uninit(); READ_BYTES];
            let mut read = ReadBuf::uninit(&mut space);
            if ready!(Pin::new(&mut this.reader).poll_read(context, &mut read)).is_err() || read.filled().is_empty() {
                return Poll::Ready(None);
            }
            this.buffer.extend_from_slice(read.filled());
            this.was_full = read.remaining() == 0;
            this.buffer_bytes = this.buffer_bytes.max(this.buffer.capacity());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::{FutureExt, StreamExt};
    use plaza_world::clock::Steady;
    use tokio::io::AsyncWriteExt;
    use tokio::net::{TcpListener, TcpStream};

    async fn having_read(early: &[u8]) -> (Frames, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (reader, writer) = listener.accept().await.unwrap().0.into_split();
        (Frames::new(reader, Rc::new(Socket::new(writer)), early), client)
    }

    fn all_but_a_byte(length: u16) -> Vec<u8> {
        [&[0x82, 0xfe][..], &length.to_be_bytes(), &vec![0; 4 + usize::from(length) - 1]].concat()
    }

    fn held(frames: &Frames) -> usize {
        frames.socket.holding(Steady(0)).map_or(0, |holding| holding.bytes)
    }

    #[tokio::test]
    async fn a_large_buffer_counts_in_full_while_a_small_message_keeps_it() {
        let (mut frames, mut client) = having_read(&all_but_a_byte(30_000)).await;
        client.write_all(&[vec![0], all_but_a_byte(400)].concat()).await.unwrap();
        assert!(matches!(frames.next().await, Some(Ok(Message::Binary(bytes))) if bytes.len() == 30_000));
        assert!(frames.next().now_or_never().is_none());
        assert!(!frames.buffer.try_reclaim(held(&frames) + 1), "it has more than the {} counted", held(&frames));
    }

    #[tokio::test]
    async fn an_unfinished_message_is_counted_and_its_buffer_is_given_back() {
        let (mut frames, mut client) = having_read(&all_but_a_byte(30_000)).await;
        assert!(frames.next().now_or_never().is_none() && held(&frames) >= 30_000);
        client.write_all(&[0]).await.unwrap();
        assert!(matches!(frames.next().await, Some(Ok(Message::Binary(bytes))) if bytes.len() == 30_000));
        assert!(frames.next().now_or_never().is_none());
        assert!(held(&frames) == 0 && frames.buffer.capacity() <= KEPT_BYTES);
    }
}
