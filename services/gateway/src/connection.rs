//! One WebSocket from its upgrade to its last byte: it feeds the session actor, and outlasts it to close cleanly.

use crate::Gateway;
use crate::frames::{Frames, READ_BYTES};
use crate::session::SessionActor;
use crate::socket::Socket;
use actix::AsyncContext;
use actix_web_actors::ws::WebsocketContext;
use bytes::Bytes;
use futures_util::{Stream, stream};
use socket2::SockRef;
use std::future::poll_fn;
use std::io::ErrorKind;
use std::net::Shutdown;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;
use tokio::net::TcpStream;

/// Left alone, the kernel would hide a client that has stopped reading for half an hour.
const KERNEL_BUFFER_BYTES: usize = 32 * 1024;
/// A whole close frame, for a client whose stream just ends.
const CLOSE_GOING_AWAY: [u8; 4] = [0x88, 2, 0x03, 0xe9];
/// How long a client gets to read its `bye`. Closing with its bytes unread would reset the socket and lose that.
const LINGER: Duration = Duration::from_secs(2);
const LINGER_BYTES_MAX: usize = 16 << 20;

/// `answer` is the HTTP response that completes the upgrade, and `early` whatever the client sent after its request.
pub(crate) async fn run(gateway: Rc<Gateway>, stream: TcpStream, answer: String, early: Bytes) {
    _ = SockRef::from(&stream).set_send_buffer_size(KERNEL_BUFFER_BYTES);
    let (reader, writer) = stream.into_split();
    let socket = Rc::new(Socket::new(writer));
    socket.send_frames(answer.as_bytes());
    let Some(id) = gateway.driver.borrow_mut().sockets.add(socket.clone()) else { return };

    let frames = Frames::new(reader, socket.clone(), &early);
    drop((answer, early));
    let session = SessionActor::new(gateway.clone(), id, socket.clone());
    // The actor reads `frames` and writes through the socket, so its own stream yields nothing but its end.
    let mut actor = Box::pin(WebsocketContext::with_factory(stream::pending(), |context| {
        context.add_stream(frames);
        session
    }));
    poll_fn(|context| {
        let polled = || socket.is_ended() || actor.as_mut().poll_next(context).is_ready();
        if gateway.config.metrics.catch_panic("session", polled) != Some(false) {
            socket.end_with(&CLOSE_GOING_AWAY);
        }
        if let bytes @ 1.. = socket.take_growth() {
            gateway.driver.borrow_mut().count_unfinished(bytes);
        }
        _ = socket.poll_written(context);
        if socket.is_ended() { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    drop(actor);

    if Box::pin(tokio::time::timeout(LINGER, linger(&socket))).await.is_err() {
        _ = SockRef::from(socket.stream()).set_linger(Some(Duration::ZERO));
    }
    gateway.driver.borrow_mut().sockets.remove(id);
}

async fn linger(socket: &Socket) {
    poll_fn(|context| socket.poll_written(context)).await;
    _ = SockRef::from(socket.stream()).shutdown(Shutdown::Write);
    let mut bytes_left = LINGER_BYTES_MAX;
    while bytes_left > 0 && socket.stream().readable().await.is_ok() {
        match socket.stream().try_read(&mut [0; READ_BYTES]) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Ok(count @ 1..) => bytes_left = bytes_left.saturating_sub(count),
            _ => return,
        }
        tokio::task::yield_now().await;
    }
}
