//! Writing a beat to each socket in its room. These writes are nearly all that the system costs.

use super::Hub;
use crate::Gateway;
use crate::socket::frame;
use actix_http::ws::OpCode;
use plaza_world::{Audience, Beat, SessionId};

impl Hub {
    pub(super) fn deliver(&mut self, beat: &Beat, sessions: &[SessionId]) {
        let frames = |wanted: &dyn Fn(Audience) -> bool| {
            let mut bytes = Vec::with_capacity(256);
            for (_, message) in beat.messages.iter().filter(|(audience, _)| wanted(*audience)) {
                frame(OpCode::Binary, message, &mut bytes);
            }
            bytes
        };
        // Framed once for those who chat and once for those who don't. Only a correction needs a copy of its own.
        let mut common = [None, None];
        for session in sessions {
            let Some(guest) = self.guests.get(session) else { continue };
            let own = || frames(&|audience| audience.includes(*session, guest.chat));
            let needs_flush = if beat.messages.iter().any(|(audience, _)| *audience == Audience::Only(*session)) {
                guest.socket.queue(&own())
            } else {
                guest.socket.queue(common[usize::from(guest.chat)].get_or_insert_with(own))
            };
            if needs_flush {
                self.unflushed.push(guest.socket.clone());
            }
        }
    }

    pub(super) fn flush(&mut self, gateway: &Gateway) {
        if !self.unflushed.is_empty() {
            gateway.metrics.writes.inc_by(self.unflushed.len() as u64);
            self.unflushed.drain(..).for_each(|socket| socket.flush());
        }
    }
}
