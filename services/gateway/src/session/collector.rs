//! A session once it has said a sound `hello`: its limits, its hide list, and what each message does.

use super::OfferEchoes;
use crate::Gateway;
use crate::hub::Guest;
use crate::socket::Socket;
use actix::Recipient;
use plaza_cluster::RoomName;
use plaza_cluster::gateway::Arrival;
use plaza_identity::Rejection;
use plaza_protocol::limits::{ECHOES, HIDDEN_MAX, ID_CHARS_MAX};
use plaza_protocol::{Epoch, FromClient, Goodbye, Hello, HideList, Refusal, ServerMs, Tile, ToClient};
use plaza_world::manners::Manners;
use plaza_world::{Intent, Newcomer, SessionId};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// Filtering costs a hash per walk and hidden id, so it is done no more often than this.
const ECHOES_GAP_MS: i64 = 2_000;

pub(super) struct Collector {
    gateway: Rc<Gateway>,
    socket: Rc<Socket>,
    session: SessionId,
    manners: Rc<RefCell<Manners>>,
    /// It is kept nowhere else, and goes with the socket.
    hidden: HideList,
    echoes_booked: bool,
    echoes_not_before: ServerMs,
}

impl Collector {
    pub fn arrive(
        gateway: Rc<Gateway>,
        socket: Rc<Socket>,
        mut hello: Hello,
        offers: Recipient<OfferEchoes>,
        now: ServerMs,
    ) -> Result<Self, Goodbye> {
        let (config, town) = (&gateway.config, &gateway.config.setting.town);
        let authenticator = gateway.authenticator.borrow();
        let identity = authenticator.admit(&hello, config.clock.real()).map_err(|rejection| match rejection {
            Rejection::Goodbye(reason) => reason,
            Rejection::Token(_) => Goodbye::BadIdentity,
            Rejection::UnknownKey => {
                gateway.keys_wanted.notify_one();
                Goodbye::BadIdentity
            }
        })?;
        let handle = town.handle(authenticator.ids().handle_hash(&identity.id));
        drop(authenticator);
        let hidden = checked(hello.hidden.take().unwrap_or_default()).map_err(|_| Goodbye::BadHello)?;
        let manners = gateway.habits.borrow_mut().of(&identity.id, identity.mode);
        let figure = hello.figure.and_then(|figure| town.figure(&figure));
        let arrival = Arrival {
            newcomer: Newcomer {
                id: identity.id.clone(),
                handle,
                figure: figure.unwrap_or_else(|| town.default_figure().into()),
                at: hello.door.as_deref().and_then(|door| town.door(door)),
                epoch: Epoch::default(),
            },
            zone: config.zones.pick(hello.zone.as_deref(), now),
            asked: hello.room.as_deref().and_then(RoomName::parse).filter(|room| config.zones.contains(room.zone)),
        };
        let recorded = identity.mode.recorded && hello.door.is_none() && hello.returning != Some(true);
        let language = town.language(hello.lang.as_deref()).into();
        let guest =
            Guest::new(socket.clone(), offers, identity.mode.chat, recorded.then_some(identity.id), language, now);
        socket.liveness.borrow_mut().pinged(now);
        let session = gateway.hub.borrow_mut().arrive(arrival, guest);
        Ok(Self { gateway, socket, session, manners, hidden, echoes_booked: false, echoes_not_before: now })
    }

    pub fn hear(&mut self, message: FromClient, now: ServerMs) {
        let what = message.name();
        let outcome = self.intent(message, now).and_then(|intent| match intent {
            Some(intent) => {
                self.gateway.hub.borrow_mut().drive(|machine, now| machine.input(self.session, intent, now))
            }
            None => Ok(()),
        });
        if let Err(reason) = outcome {
            self.refuse(what, reason);
        }
    }

    pub fn refuse(&self, what: &str, reason: Refusal) {
        self.gateway.metrics.refusals.with_label_values(&[reason.name()]).inc();
        self.socket.send(&ToClient::Refused { what: what.into(), reason });
    }

    pub fn leave(self, hold: bool) {
        self.gateway.hub.borrow_mut().drive(|machine, now| machine.leave(self.session, hold, now));
    }

    /// How long to wait before `send_echoes`, unless a call is already booked.
    pub fn book_echoes(&mut self) -> Option<Duration> {
        let is_new = !std::mem::replace(&mut self.echoes_booked, true);
        is_new.then(|| self.gateway.config.clock.until(self.echoes_not_before))
    }

    pub fn send_echoes(&mut self) {
        self.echoes_booked = false;
        let hub = self.gateway.hub.borrow();
        if hub.machine.room_of(self.session).is_some_and(|(_, room)| room.seats.len() < ECHOES) {
            self.echoes_not_before = self.gateway.config.clock.now() + ECHOES_GAP_MS;
            self.socket.send(&ToClient::Echoes { echoes: self.gateway.echoes(&self.hidden) });
        }
    }

    /// What the room must do about a message, if anything.
    fn intent(&mut self, message: FromClient, now: ServerMs) -> Result<Option<Intent>, Refusal> {
        let (gateway, manners) = (&self.gateway, &mut *self.manners.borrow_mut());
        let (town, hub) = (&gateway.config.setting.town, gateway.hub.borrow());
        let intent = match message {
            FromClient::Hello(_) => return Err(Refusal::NotAllowed),
            FromClient::Move { x, y, run, early, epoch } => Intent::Move { to: Tile { x, y }, run, early, epoch },
            FromClient::Face { facing } => manners.face(facing, now)?,
            FromClient::Say { line } => manners.say(town, gateway.book.borrow().retired(), line, now)?,
            FromClient::Emote { emote } => manners.emote(town, emote, now)?,
            FromClient::Dress { figure } => manners.dress(town, &figure, now)?,
            FromClient::Show { card, to, .. } => {
                let room = hub.machine.room_of(self.session);
                let seated = room.is_some_and(|(_, room)| room.collector(&to.as_str().into()).is_some());
                manners.show(town, card, to, seated, now)?
            }
            FromClient::Hide { ids } => {
                self.hidden = checked(ids)?;
                return Ok(None);
            }
            FromClient::Report { id: _, reason } => {
                let (room, _) = hub.machine.room_of(self.session).ok_or(Refusal::NotAllowed)?;
                manners.report(town, &reason, now)?;
                gateway.metrics.reports.with_label_values(&[&reason]).inc();
                tracing::warn!(reason, %room, "report");
                return Ok(None);
            }
            #[cfg(test)]
            FromClient::Ping { n: Some(super::tests::POISON) } => panic!("as the test asked"),
            FromClient::Ping { n } => {
                self.socket.liveness.borrow_mut().pinged(now);
                manners.ping(now)?;
                self.socket.send(&ToClient::Pong { n, clock: hub.machine.clock(self.session, now) });
                return Ok(None);
            }
        };
        Ok(Some(intent))
    }
}

fn checked(hidden: HideList) -> Result<HideList, Refusal> {
    let fits = hidden.0.len() <= HIDDEN_MAX && hidden.0.iter().all(|id| id.0.len() <= ID_CHARS_MAX);
    fits.then_some(hidden).ok_or(Refusal::Malformed)
}
