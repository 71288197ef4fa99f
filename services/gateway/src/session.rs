//! The session actor: it passes a socket's frames to the machine. This is the only user of actix-web-actors' types.

#[cfg(test)]
mod tests;

use crate::Gateway;
use crate::socket::Socket;
use actix::{Actor, ActorContext, AsyncContext, StreamHandler};
use actix_http::ws::Item;
use actix_web_actors::ws::{Message, ProtocolError, WebsocketContext};
use plaza_process::ActorCount;
use plaza_session::{Frame, SocketId};
use std::rc::Rc;

/// A whole close frame, with the code for a fault of the server's.
const CLOSE_ON_PANIC: [u8; 4] = [0x88, 2, 0x03, 0xf3];

pub(crate) struct SessionActor {
    gateway: Rc<Gateway>,
    id: SocketId,
    socket: Rc<Socket>,
    _alive: ActorCount,
}

impl SessionActor {
    pub fn new(gateway: Rc<Gateway>, id: SocketId, socket: Rc<Socket>) -> Self {
        gateway.driver.borrow_mut().drive_session(|sessions, now| sessions.open(id, now));
        Self { _alive: gateway.config.metrics.count_actor("session"), gateway, id, socket }
    }
}

impl Actor for SessionActor {
    type Context = WebsocketContext<Self>;
}

/// However the session ends, a panic included, the machine hears of it.
impl Drop for SessionActor {
    fn drop(&mut self) {
        self.gateway.driver.borrow_mut().drive_session(|sessions, now| sessions.lost(self.id, now));
    }
}

impl StreamHandler<Result<Message, ProtocolError>> for SessionActor {
    fn handle(&mut self, message: Result<Message, ProtocolError>, context: &mut Self::Context) {
        let survived = self.socket.is_ended()
            || self.gateway.driver.borrow_mut().drive_session(|sessions, now| {
                #[cfg(test)]
                tests::panic_if_poisoned(frame(&message));
                sessions.frame(self.id, frame(&message), now);
            });
        if !survived {
            self.socket.end_with(&CLOSE_ON_PANIC);
        }
        if self.socket.is_ended() {
            // The decoder repeats an error for as long as it is polled.
            context.cancel_future(context.handle());
            context.terminate();
        }
    }
}

fn frame(message: &Result<Message, ProtocolError>) -> Frame<'_> {
    match message {
        Ok(Message::Binary(bytes)) => Frame::Binary(bytes),
        Ok(Message::Text(_)) => Frame::Text,
        Ok(Message::Continuation(Item::Last(bytes))) => Frame::Part { bytes, last: true },
        Ok(Message::Continuation(Item::FirstText(bytes) | Item::FirstBinary(bytes) | Item::Continue(bytes))) => {
            Frame::Part { bytes, last: false }
        }
        Ok(Message::Ping(payload)) => Frame::Ping(payload),
        Ok(Message::Pong(_) | Message::Nop) => Frame::Pong,
        Ok(Message::Close(reason)) => Frame::Close(reason.as_ref().map(|reason| reason.code.into())),
        Err(ProtocolError::Overflow) => Frame::TooBig,
        Err(_) => Frame::Broken,
    }
}
