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
    has_grown: bool,
    /// Those that the machine holds, of a message that comes in parts.
    part_bytes: usize,
    was_full: bool,
}

impl Frames {
    pub fn new(reader: OwnedReadHalf, socket: Rc<Socket>, early: &[u8]) -> Self {
        let (codec, has_grown) = (Codec::new().max_size(MESSAGE_BYTES_MAX), early.len() > KEPT_BYTES);
        Self { reader, socket, codec, buffer: early.into(), has_grown, part_bytes: 0, was_full: false }
    }

    fn take(&mut self, frame: Frame) -> Message {
        if self.has_grown && self.buffer.len() <= KEPT_BYTES {
            (self.buffer, self.has_grown) = (BytesMut::from(&self.buffer[..]), false);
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
            this.has_grown |= this.buffer.capacity() > READ_BYTES;
            this.socket.set_unfinished(this.part_bytes + if this.has_grown { this.buffer.capacity() } else { 0 });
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
            this.has_grown |= this.buffer.len() > KEPT_BYTES;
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

    #[tokio::test]
    async fn an_unfinished_message_is_counted_and_its_buffer_is_given_back() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (reader, writer) = listener.accept().await.unwrap().0.into_split();
        let socket = Rc::new(Socket::new(writer));
        let held = || socket.holding(Steady(0)).map_or(0, |holding| holding.bytes);
        let all_but_a_byte = [&[0x82, 0xfe][..], &30_000u16.to_be_bytes(), &[0; 4 + 29_999]].concat();

        let mut frames = Frames::new(reader, socket.clone(), &all_but_a_byte);
        assert!(frames.next().now_or_never().is_none() && held() >= 30_000);
        client.write_all(&[0]).await.unwrap();
        assert!(matches!(frames.next().await, Some(Ok(Message::Binary(bytes))) if bytes.len() == 30_000));
        assert!(frames.next().now_or_never().is_none());
        assert!(held() == 0 && frames.buffer.capacity() <= KEPT_BYTES);
    }
}
