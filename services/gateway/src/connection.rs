//! One WebSocket from its upgrade to its last byte: it feeds the session actor, and outlasts it to close cleanly.

use crate::Gateway;
use crate::session::SessionActor;
use crate::socket::Socket;
use actix_http::error::PayloadError;
use actix_http::ws::Codec;
use actix_web_actors::ws::WebsocketContext;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use socket2::SockRef;
use std::cell::RefCell;
use std::future::poll_fn;
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;

/// Left alone, the kernel would hide a client that has stopped reading for half an hour.
const KERNEL_BUFFER_BYTES: usize = 32 * 1024;
/// A whole close frame, for a client whose stream just ends.
const CLOSE_GOING_AWAY: [u8; 4] = [0x88, 2, 0x03, 0xe9];
const READ_BYTES: usize = 4096;
/// How long a client gets to read its `bye`. Closing with its bytes unread would reset the socket and lose that.
const LINGER: Duration = Duration::from_secs(2);
const LINGER_BYTES_MAX: usize = 16 << 20;

/// `answer` is the HTTP response that completes the upgrade, and `early` whatever the client sent after its request.
pub(crate) async fn run(gateway: Rc<Gateway>, stream: TcpStream, answer: String, early: Bytes) {
    _ = SockRef::from(&stream).set_send_buffer_size(KERNEL_BUFFER_BYTES);
    let (reader, writer) = stream.into_split();
    let reader = Rc::new(RefCell::new(reader));
    let socket = Rc::new(Socket::new(writer));
    socket.send_frames(answer.as_bytes());
    let Some(id) = gateway.driver.borrow_mut().sockets.add(socket.clone()) else { return };

    let incoming = stream::iter((!early.is_empty()).then_some(Ok(early))).chain(chunks(reader.clone()));
    let session = SessionActor::new(gateway.clone(), id, socket.clone());
    // The actor writes through the socket, so its own stream yields nothing but its end.
    let mut actor = Box::pin(WebsocketContext::with_codec(session, incoming, Codec::new().max_size(MESSAGE_BYTES_MAX)));
    poll_fn(|context| {
        let polled = || socket.is_ended() || actor.as_mut().poll_next(context).is_ready();
        if gateway.config.metrics.catch_panic("session", polled) != Some(false) {
            socket.end_with(&CLOSE_GOING_AWAY);
        }
        _ = socket.poll_written(context);
        if socket.is_ended() { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    drop(actor);

    if Box::pin(tokio::time::timeout(LINGER, linger(&socket, reader))).await.is_err() {
        _ = SockRef::from(socket.stream()).set_linger(Some(Duration::ZERO));
    }
    gateway.driver.borrow_mut().sockets.remove(id);
}

async fn linger(socket: &Socket, reader: Rc<RefCell<OwnedReadHalf>>) {
    poll_fn(|context| socket.poll_written(context)).await;
    _ = SockRef::from(socket.stream()).shutdown(Shutdown::Write);
    chunks(reader).take(LINGER_BYTES_MAX / READ_BYTES).count().await;
}

/// The socket's bytes. It pauses after each full read, since the decoder would otherwise read a flood without end.
fn chunks(reader: Rc<RefCell<OwnedReadHalf>>) -> impl Stream<Item = Result<Bytes, PayloadError>> {
    let mut was_full = false;
    stream::poll_fn(move |context: &mut Context<'_>| {
        if std::mem::take(&mut was_full) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut read = ReadBuf::uninit(&mut space);
        let result = ready!(Pin::new(&mut *reader.borrow_mut()).poll_read(context, &mut read));
        was_full = read.remaining() == 0;
        Poll::Ready((result.is_ok() && !read.filled().is_empty()).then(|| Ok(Bytes::copy_from_slice(read.filled()))))
    })
}
