//! The view of a room that a collector's messages add up to.

use crate::collectors::{Deed, STEP_MS};
use crate::gateways::Socket;
use crate::sim::{Event, Sabotage, Sim};
use plaza_cluster::{RoomKey, RoomName};
use plaza_protocol::limits::SEATS;
use plaza_protocol::{Collector, Epoch, Goodbye, Roster, Seat, ServerMs, Tile, ToClient, TownEvent, Welcome};
use plaza_town::{MapId, Spot};
use std::collections::{BTreeSet, VecDeque};

/// Someone as another collector sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub who: usize,
    pub spot: Spot,
    pub stamp: Option<ServerMs>,
}

pub type Seating = [Option<Seen>; SEATS];

pub struct View {
    pub name: String,
    pub room: RoomKey,
    pub seat: Seat,
    pub epoch: Epoch,
    /// Where its own steps have taken it.
    pub spot: Spot,
    /// It has asked to go through the door that it stands on, and waits for the answer.
    pub entering: Option<Spot>,
    pub seats: Seating,
    /// Its own steps that have not come back yet.
    pub unheard: VecDeque<Spot>,
    pub rostered_at: i64,
    pub welcomed_at: i64,
    /// The townspeople's walks that it has been told of.
    pub legs: BTreeSet<(String, ServerMs)>,
}

impl View {
    pub fn who(&self, seat: Seat) -> Option<usize> {
        self.seats[usize::from(seat.0)].map(|seen| seen.who)
    }
}

impl Sim {
    pub fn hears(&mut self, gateway: usize, socket: Socket, message: &ToClient) {
        let who = socket.who;
        if !matches!(
            message,
            ToClient::Moved { .. } | ToClient::Town(_) | ToClient::Joined { .. } | ToClient::Left { .. }
        ) {
            self.trace(|| format!("g{gateway} tells {socket:?} {message:?}"));
        }
        match message {
            ToClient::Bye { reason: Goodbye::Replaced, .. } if self.collectors[who].sockets != socket.number => {
                self.count("replaced");
            }
            _ if self.collectors[who].sockets != socket.number => {}
            ToClient::Bye { reason, .. } => self.dismissed(gateway, socket, *reason),
            ToClient::Welcome(welcome) => self.welcomed(socket, welcome),
            ToClient::Roster(_) if self.is(Sabotage::NoRosters) => {}
            _ => {
                let mut view = self.collectors[who].view.take().expect("nothing comes before the welcome");
                self.check_safety(who, &view, message);
                match message {
                    ToClient::Roster(roster) => self.rostered(who, &mut view, roster),
                    _ => self.check_message(who, &mut view, message),
                }
                self.collectors[who].view = Some(view);
            }
        }
    }

    /// Stamps are remembered for those who were already in sight.
    pub fn seating(&self, collectors: &[Collector], before: &[Option<Seen>]) -> Seating {
        let mut seats = [None; SEATS];
        for collector in collectors {
            let who = self.ledger.who(&collector.id);
            let stamp = before.iter().flatten().find(|seen| seen.who == who).and_then(|seen| seen.stamp);
            seats[usize::from(collector.seat.0)] =
                Some(Seen { who, spot: self.spot(&collector.map, collector.tile()), stamp });
        }
        seats
    }

    pub fn spot(&self, map: &Option<String>, tile: Tile) -> Spot {
        Spot { map: map.as_ref().map_or(MapId::PLAZA, |name| self.setting.town.atlas().interior(name).unwrap()), tile }
    }

    pub fn room_key(&self, who: usize, name: &str) -> RoomKey {
        RoomName::parse(name).unwrap().key(self.collectors[who].traits.pool())
    }

    fn welcomed(&mut self, Socket { who, number }: Socket, welcome: &Welcome) {
        let seats = self.seating(&welcome.collectors, &[]);
        let leg = |event: &TownEvent| matches!(event, TownEvent::Walk { .. }).then(|| (event.id().into(), event.at()));
        let view = View {
            name: welcome.room.clone(),
            room: self.room_key(who, &welcome.room),
            seat: welcome.seat,
            epoch: welcome.epoch,
            spot: seats[usize::from(welcome.seat.0)].expect("a welcome shows its own seat").spot,
            entering: None,
            seats,
            unheard: VecDeque::new(),
            rostered_at: 0,
            welcomed_at: self.now,
            legs: welcome.events.iter().filter_map(leg).collect(),
        };
        self.check_admission(who, welcome);
        self.check_welcome(who, &view, welcome.resumed);
        self.collectors[who].acted &= welcome.resumed;
        self.collectors[who].view = Some(Box::new(view));
        self.after(STEP_MS, Event::Collector(who, Deed::Step(number)));
    }

    fn rostered(&mut self, who: usize, view: &mut View, roster: &Roster) {
        self.check_roster(who, view, roster);
        let room = self.room_key(who, &roster.room);
        let same_clock = room == view.room && roster.time.is_none();
        view.seats = self.seating(&roster.collectors, if same_clock { &view.seats } else { &[] });
        if roster.epoch > view.epoch {
            (view.spot, view.entering) = (view.seats[usize::from(roster.seat.0)].unwrap().spot, None);
        }
        view.legs.retain(|_| same_clock);
        (view.name, view.room, view.seat) = (roster.room.clone(), room, roster.seat);
        (view.epoch, view.rostered_at) = (roster.epoch, self.now);
    }

    fn dismissed(&mut self, gateway: usize, Socket { who, number }: Socket, reason: Goodbye) {
        if !self.collectors[who].traits.may_play() {
            self.collectors[who].gateway = None;
        } else if reason == Goodbye::Banned {
            self.check_ban_is_deserved(gateway, who);
            self.leave_for_a_while(who);
        } else {
            self.check_dismissal(gateway, who, reason);
            self.does(who, Deed::Drop(number));
        }
    }
}
