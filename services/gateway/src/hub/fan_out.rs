//! Writing a beat to each socket in its room. These writes are nearly all that the system costs.

use super::Hub;
use crate::Gateway;
use crate::socket::frame;
use actix_http::ws::OpCode;
use plaza_cluster::link::ToGateway;
use plaza_world::{Audience, Beat, SessionId};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::cell::OnceCell;

/// Whether some room has more than one beat among these.
pub(super) fn is_behind(messages: &[ToGateway]) -> bool {
    let mut rooms = FxHashSet::default();
    messages.iter().any(|message| matches!(message, ToGateway::Beat { room, .. } if !rooms.insert(*room)))
}

impl Hub {
    pub(super) fn deliver(&mut self, gateway: &Gateway, beat: &Beat, sessions: &[SessionId]) {
        let frames = |wanted: &dyn Fn(Audience) -> bool| {
            let mut bytes = Vec::with_capacity(256);
            for (_, message) in beat.messages.iter().filter(|(audience, _)| wanted(*audience)) {
                frame(OpCode::Binary, message, &mut bytes);
            }
            bytes
        };
        // Framed once for those who chat and once for those who don't. Only a correction needs a copy of its own.
        let common = [OnceCell::new(), OnceCell::new()];
        // All are looked up before any is written, so that their cache misses overlap.
        let mut shortcuts = Vec::with_capacity(sessions.len());
        for session in sessions {
            let Some(guest) = self.guests.get(session) else { continue };
            let own = || frames(&|audience| audience.includes(*session, guest.chat));
            let corrected = beat.messages.iter().any(|(audience, _)| *audience == Audience::Only(*session));
            let bytes =
                if corrected { Cow::Owned(own()) } else { Cow::from(common[usize::from(guest.chat)].get_or_init(own)) };
            match guest.socket.shortcut() {
                Some(shortcut) if !self.behind && !bytes.is_empty() => shortcuts.push((shortcut, bytes)),
                _ if guest.socket.queue(&bytes) => self.unflushed.push(guest.socket.clone()),
                _ => {}
            }
        }
        gateway.metrics.writes.inc_by(shortcuts.len() as u64);
        shortcuts.into_iter().for_each(|(shortcut, bytes)| shortcut.send_frames(&bytes));
    }

    pub(super) fn flush(&mut self, gateway: &Gateway) {
        if !self.unflushed.is_empty() {
            gateway.metrics.writes.inc_by(self.unflushed.len() as u64);
            self.unflushed.drain(..).for_each(|socket| socket.flush());
        }
    }
}
