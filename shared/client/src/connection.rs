//! One WebSocket to a gateway. It sends nothing by itself, except to answer the socket's own pings.

use crate::endpoint::Stream;
use crate::{Endpoint, Error, Lag, read};
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use plaza_protocol::{FromClient, Hello, ToClient, Welcome, encode};
use std::future::poll_fn;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// A beat of a full room fits several times over, and thousands of bots share a process.
const READ_BYTES: usize = 1_024;
/// Past this, a server that doesn't read counts as gone.
const UNSENT_BYTES_MAX: usize = 4 << 20;
const MESSAGE_BYTES_MAX: usize = 4 << 20;
const OPEN_WITHIN: Duration = Duration::from_secs(5);
const CLOSE_WITHIN: Duration = Duration::from_secs(2);
const CLOSE_FOR_GOOD: u16 = 1000;
const CLOSE_AND_HOLD: u16 = 4000;

pub struct Connection {
    socket: WebSocketStream<Box<dyn Stream>>,
    unsent: bool,
    bytes_received: u64,
}

impl Connection {
    pub async fn open(endpoint: &Endpoint) -> Result<Self, Error> {
        Self::open_with(endpoint, None).await
    }

    pub(crate) async fn open_with(endpoint: &Endpoint, lag: Option<Lag>) -> Result<Self, Error> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BYTES)
            .write_buffer_size(0)
            .max_write_buffer_size(UNSENT_BYTES_MAX)
            .max_frame_size(Some(MESSAGE_BYTES_MAX))
            .max_message_size(Some(MESSAGE_BYTES_MAX));
        let opening = async {
            let stream = endpoint.dial(lag).await?;
            client_async_with_config(endpoint.to_string(), stream, Some(config)).await.map_err(plainly)
        };
        let (socket, _) = timeout(OPEN_WITHIN, opening).await.map_err(|_| Error::Silence)??;
        Ok(Self { socket, unsent: false, bytes_received: 0 })
    }

    /// Says hello and waits for the answer. A `bye` is an error.
    pub async fn join(&mut self, hello: Hello) -> Result<Welcome, Error> {
        self.send(&FromClient::Hello(Box::new(hello))).await?;
        loop {
            match self.receive().await? {
                ToClient::Welcome(welcome) => return Ok(*welcome),
                ToClient::Bye { reason, .. } => return Err(Error::Bye(reason)),
                _ => {}
            }
        }
    }

    pub async fn send(&mut self, message: &FromClient) -> Result<(), Error> {
        self.send_bytes(encode(message)).await
    }

    /// Sends one binary message, whatever it holds.
    pub async fn send_bytes(&mut self, bytes: impl Into<Bytes>) -> Result<(), Error> {
        self.socket.send(Message::Binary(bytes.into())).await.map_err(plainly)
    }

    /// The next message that this release knows. Safe to cancel.
    pub async fn receive(&mut self) -> Result<ToClient, Error> {
        loop {
            if let Some(message) = read(&self.receive_bytes().await?) {
                return Ok(message);
            }
        }
    }

    /// The next binary message, as it came. Safe to cancel.
    pub async fn receive_bytes(&mut self) -> Result<Bytes, Error> {
        poll_fn(|cx| self.poll_receive(cx)).await
    }

    /// Leaves, which frees the seat.
    pub async fn close(self) {
        self.close_with(CLOSE_FOR_GOOD).await;
    }

    /// Closes, and asks that the seat be held as after a drop.
    pub async fn close_holding_seat(self) {
        self.close_with(CLOSE_AND_HOLD).await;
    }

    /// Lets go of the socket with no close frame, as a crash would. Dropping does the same.
    pub fn abort(self) {}

    async fn close_with(mut self, code: u16) {
        let closing = async {
            let _ = self.socket.close(Some(CloseFrame { code: code.into(), reason: "".into() })).await;
            // Unread bytes would turn our close into a reset, which can overtake the frame.
            while self.receive_bytes().await.is_ok() {}
        };
        let _ = timeout(CLOSE_WITHIN, closing).await;
    }

    /// Writes without waiting. What the socket won't take now goes out with the next receive.
    pub(crate) fn queue(&mut self, message: &FromClient) -> Result<(), Error> {
        self.unsent = true;
        self.socket.start_send_unpin(Message::Binary(encode(message).into())).map_err(plainly)
    }

    /// Bytes of messages and their frame headers since the last call.
    pub(crate) fn take_bytes_received(&mut self) -> u64 {
        std::mem::take(&mut self.bytes_received)
    }

    pub(crate) fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Bytes, Error>> {
        // A failed write is left for the read to report, since a `bye` may still be waiting there.
        self.unsent = self.unsent && self.socket.poll_flush_unpin(cx).is_pending();
        loop {
            match ready!(self.socket.poll_next_unpin(cx)).transpose().map_err(plainly)? {
                Some(Message::Binary(bytes)) => {
                    self.bytes_received += bytes.len() as u64 + header_bytes(bytes.len());
                    return Poll::Ready(Ok(bytes));
                }
                Some(Message::Close(_)) | None => return Poll::Ready(Err(Error::Closed)),
                Some(_) => {}
            }
        }
    }
}

fn header_bytes(payload: usize) -> u64 {
    match payload {
        0..126 => 2,
        126..65_536 => 4,
        _ => 10,
    }
}

fn plainly(error: tungstenite::Error) -> Error {
    use tungstenite::error::{Error::*, ProtocolError};
    match error {
        Io(why) => Error::Io(why),
        Http(answer) => Error::Status(answer.status().as_u16()),
        ConnectionClosed | AlreadyClosed => Error::Closed,
        Protocol(ProtocolError::ResetWithoutClosingHandshake | ProtocolError::HandshakeIncomplete) => Error::Closed,
        WriteBufferFull(_) => Error::Silence,
        other => Error::Answer(other.to_string()),
    }
}
