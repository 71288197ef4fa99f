//! What the hub keeps for each collector: where to write, and the visit being recorded.

use super::Hub;
use crate::Gateway;
use crate::session::OfferEchoes;
use crate::socket::Socket;
use actix::Recipient;
use plaza_cluster::RoomName;
use plaza_cluster::gateway::Arrival;
use plaza_protocol::{CollectorId, ServerMs, Tile, ToClient, Welcome};
use plaza_town::Zone;
use plaza_world::visits::Visit;
use plaza_world::{SessionId, Snapshot, townsfolk};
use std::rc::Rc;

/// The line book is the largest message, so a change reaches this many collectors a second.
const BOOKS_PER_SWEEP: usize = 1_000;

pub(crate) struct Guest {
    pub socket: Rc<Socket>,
    offers: Recipient<OfferEchoes>,
    pub chat: bool,
    /// Who is walking, if their visit may be recorded.
    walker: Option<CollectorId>,
    visit: Option<Visit>,
    language: Box<str>,
    said_hello: ServerMs,
    /// Once welcomed: the room's zone, and the revision of the line book that they have.
    seated: Option<(Zone, u32)>,
}

impl Guest {
    pub fn new(
        socket: Rc<Socket>,
        offers: Recipient<OfferEchoes>,
        chat: bool,
        walker: Option<CollectorId>,
        language: Box<str>,
        now: ServerMs,
    ) -> Self {
        Self { socket, offers, chat, walker, visit: None, language, said_hello: now, seated: None }
    }

    pub(super) fn offer_echoes(&self) {
        self.offers.do_send(OfferEchoes);
    }

    pub(super) fn stepped(&mut self, gateway: &Gateway, to: Tile, at: ServerMs) {
        if self.visit.as_mut().is_some_and(|visit| !visit.step(&gateway.config.setting.town, to, at)) {
            self.end_visit(gateway);
        }
    }

    pub(super) fn end_visit(&mut self, gateway: &Gateway) {
        if let (Some(walker), Some(path)) = (self.walker.take(), self.visit.take().and_then(Visit::finish)) {
            gateway.keep_walk(path, &walker);
        }
    }

    pub(super) fn depart(mut self, gateway: &Gateway) {
        self.end_visit(gateway);
        if let Some((zone, _)) = self.seated {
            gateway.metrics.collectors.with_label_values(&[zone.name()]).dec();
        }
    }
}

impl Hub {
    pub fn arrive(&mut self, arrival: Arrival, guest: Guest) -> SessionId {
        let gateway = self.gateway();
        let session = self.machine.arrive(arrival, gateway.config.clock.now());
        self.guests.insert(session, guest);
        self.act(&gateway);
        session
    }

    pub(super) fn welcome(&mut self, gateway: &Gateway, session: SessionId, room: RoomName, state: &Snapshot) {
        let (Some(guest), Some((seat, occupant))) = (self.guests.get_mut(&session), state.session(session)) else {
            return;
        };
        guest.walker.take_if(|_| occupant.resumed);
        guest.visit = guest.walker.as_ref().map(|_| Visit::begin(occupant.stance.tile, state.clock));
        let (townspeople, events) = townsfolk::briefing(&gateway.config.setting, room.zone, state);
        let mut book = gateway.book.borrow_mut();
        guest.seated = Some((room.zone, book.revision()));
        guest.socket.send(&ToClient::Welcome(Box::new(Welcome {
            room: room.to_string(),
            zone: room.zone.to_string(),
            clock: state.clock,
            day_part: state.day_part,
            seat,
            epoch: occupant.stance.epoch,
            chat: guest.chat,
            recorded: guest.visit.is_some(),
            resumed: occupant.resumed,
            named_reports: false,
            town: gateway.config.terms.town.clone(),
            lines: book.edition(&guest.language).lines.clone(),
            collectors: state.collectors(),
            townspeople,
            events,
        })));
        guest.offer_echoes();

        let metrics = &gateway.metrics;
        let took = (gateway.config.clock.now() - guest.said_hello) as f64 / 1000.0;
        metrics.joins.with_label_values(&[if occupant.resumed { "resumed" } else { "new" }]).observe(took);
        metrics.collectors.with_label_values(&[room.zone.name()]).inc();
    }

    pub(super) fn sweep_guests(&mut self, gateway: &Gateway, now: ServerMs) {
        let mut book = gateway.book.borrow_mut();
        let mut books_sent = 0;
        for (session, guest) in &mut self.guests {
            if guest.visit.as_ref().is_some_and(|visit| visit.is_over(self.machine.clock(*session, now))) {
                guest.end_visit(gateway);
            }
            if let Some((_, revision)) = &mut guest.seated
                && *revision != book.revision()
                && books_sent < BOOKS_PER_SWEEP
            {
                *revision = book.revision();
                books_sent += 1;
                guest.socket.send(&ToClient::Lines { lines: book.edition(&guest.language).lines.clone() });
            }
        }
    }
}
