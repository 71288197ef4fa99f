//! The session actor: it turns a socket's frames into messages. This is the only user of actix-web-actors' types.

mod collector;
#[cfg(test)]
mod tests;

use crate::Gateway;
use crate::socket::Socket;
use actix::{Actor, AsyncContext, Handler, Message, StreamHandler};
use actix_http::ws::{CloseCode, Item, OpCode};
use actix_web_actors::ws::{self, ProtocolError, WebsocketContext};
use collector::Collector;
use plaza_process::ActorCount;
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use plaza_protocol::{FromClient, Goodbye, Refusal, ServerMs, Unreadable};
use plaza_world::manners::Flood;
use std::rc::Rc;

/// A client closes with this code when it gives up on a socket and means to come back.
const COMING_BACK: CloseCode = CloseCode::Other(4000);

const BYTES_PER_FRAME: usize = 4096;

pub(crate) struct Session {
    gateway: Rc<Gateway>,
    socket: Rc<Socket>,
    flood: Flood,
    /// A message that is arriving in parts.
    parts: Vec<u8>,
    collector: Option<Collector>,
    /// The client ended things of its own accord, so its seat is not held.
    said_farewell: bool,
    _alive: ActorCount,
}

impl Session {
    pub fn new(gateway: Rc<Gateway>, socket: Rc<Socket>) -> Self {
        let alive = gateway.config.metrics.count_actor("session");
        Self {
            gateway,
            socket,
            flood: Flood::default(),
            parts: Vec::new(),
            collector: None,
            said_farewell: false,
            _alive: alive,
        }
    }

    fn frame(
        &mut self,
        frame: ws::Message,
        now: ServerMs,
        context: &mut WebsocketContext<Self>,
    ) -> Result<(), Goodbye> {
        self.socket.liveness.borrow_mut().heard(now);
        let bytes = match &frame {
            ws::Message::Binary(bytes)
            | ws::Message::Continuation(Item::FirstBinary(bytes) | Item::Continue(bytes) | Item::Last(bytes)) => {
                bytes.len()
            }
            _ => 0,
        };
        // A large frame takes as long to read as several small ones.
        if (0..=bytes / BYTES_PER_FRAME).any(|_| self.flood.is_flooding(now)) {
            return Err(Goodbye::Flooding);
        }
        match frame {
            ws::Message::Binary(bytes) => self.message(FromClient::read(&bytes), now, context)?,
            ws::Message::Text(_) => self.message(Err(Unreadable::Rubbish), now, context)?,
            ws::Message::Continuation(item) => {
                let (Item::FirstText(part) | Item::FirstBinary(part) | Item::Continue(part) | Item::Last(part)) = &item;
                if self.parts.len() + part.len() > MESSAGE_BYTES_MAX {
                    return Err(Goodbye::TooBig);
                }
                self.parts.extend_from_slice(part);
                if matches!(item, Item::Last(_)) {
                    let whole = std::mem::take(&mut self.parts);
                    self.message(FromClient::read(&whole), now, context)?;
                }
            }
            ws::Message::Ping(payload) => self.socket.send_control(OpCode::Pong, &payload),
            ws::Message::Close(reason) => {
                self.said_farewell = reason.is_none_or(|reason| reason.code != COMING_BACK);
                self.socket.close(CloseCode::Normal);
            }
            ws::Message::Pong(_) | ws::Message::Nop => {}
        }
        Ok(())
    }

    fn message(
        &mut self,
        message: Result<FromClient, Unreadable>,
        now: ServerMs,
        context: &mut WebsocketContext<Self>,
    ) -> Result<(), Goodbye> {
        let Some(collector) = &mut self.collector else {
            let Ok(FromClient::Hello(hello)) = message else { return Err(Goodbye::BadHello) };
            let offers = context.address().recipient();
            self.collector = Some(Collector::arrive(self.gateway.clone(), self.socket.clone(), *hello, offers, now)?);
            return Ok(());
        };
        match message {
            Ok(message @ FromClient::Hide { .. }) => {
                collector.hear(message, now);
                self.offer_echoes(context);
            }
            Ok(message) => collector.hear(message, now),
            Err(Unreadable::Rubbish) => collector.refuse("", Refusal::Malformed),
            Err(Unreadable::Malformed(what)) => collector.refuse(what, Refusal::Malformed),
            Err(Unreadable::Unknown(what)) => collector.refuse(&what, Refusal::Unknown),
        }
        Ok(())
    }

    fn offer_echoes(&mut self, context: &mut WebsocketContext<Self>) {
        if let Some(wait) = self.collector.as_mut().and_then(Collector::book_echoes) {
            context.run_later(wait, |session, _| session.collector.iter_mut().for_each(Collector::send_echoes));
        }
    }
}

impl Actor for Session {
    type Context = WebsocketContext<Self>;
}

/// However the session ends, a panic included, its room hears of it.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(collector) = self.collector.take() {
            collector.leave(!self.said_farewell);
        }
    }
}

impl StreamHandler<Result<ws::Message, ProtocolError>> for Session {
    fn handle(&mut self, frame: Result<ws::Message, ProtocolError>, context: &mut Self::Context) {
        let outcome = match frame {
            _ if self.socket.is_ended() => Ok(()),
            Ok(frame) => self.frame(frame, self.gateway.config.clock.now(), context),
            Err(ProtocolError::Overflow) => Err(Goodbye::TooBig),
            Err(_) if self.collector.is_none() => Err(Goodbye::BadHello),
            Err(_) => return self.stop(CloseCode::Protocol, context),
        };
        if let Err(reason) = outcome {
            self.socket.bye(reason);
        }
        if self.socket.is_ended() {
            self.stop(CloseCode::Normal, context);
        }
    }
}

impl Session {
    fn stop(&self, code: CloseCode, context: &mut WebsocketContext<Self>) {
        self.socket.close(code);
        // The decoder repeats an error for as long as it is polled.
        context.cancel_future(context.handle());
        actix::ActorContext::terminate(context);
    }
}

/// The collector's room may now be small enough for echoes.
pub(crate) struct OfferEchoes;

impl Message for OfferEchoes {
    type Result = ();
}

impl Handler<OfferEchoes> for Session {
    type Result = ();

    fn handle(&mut self, _: OfferEchoes, context: &mut Self::Context) {
        self.offer_echoes(context);
    }
}
