//! Collectors: what they do, and the view of the room that their messages add up to.

use crate::checkers::Promise;
use crate::faults::Weather;
use crate::gateways::{AtGateway, Socket};
use crate::sim::{Event, FAULTS_UNTIL, Sabotage, Sim};
use plaza_cluster::RoomName;
use plaza_cluster::gateway::Arrival;
use plaza_protocol::{Epoch, Goodbye, Roster, Seat, ServerMs, Tile, ToClient};
use plaza_town::Zone;
use plaza_world::{Beat, Intent, Newcomer, SessionId, Snapshot};
use std::collections::VecDeque;

const STEP_MS: i64 = 270;

pub enum Deed {
    /// Each names the socket that it was planned on, and lapses if there has been another since.
    Connect(u32),
    Drop(u32),
    Step(u32),
}

/// Someone as another collector sees them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub who: usize,
    pub tile: Tile,
    pub stamp: Option<ServerMs>,
}

pub struct View {
    pub room: RoomName,
    pub seat: Seat,
    pub epoch: Epoch,
    /// Where its own steps have taken it.
    pub tile: Tile,
    pub seats: [Option<Seen>; 40],
    /// Its own steps that have not come back yet.
    pub unheard: VecDeque<Tile>,
    pub rostered_at: i64,
    /// By townsperson: the instant before which it has heard all their walks.
    pub townsfolk: Vec<(String, ServerMs)>,
}

#[derive(Default)]
pub struct Collector {
    zone: Option<Zone>,
    pub gateway: Option<usize>,
    pub sockets: u32,
    pub said_hello_at: i64,
    pub hello_before_at: i64,
    pub view: Option<Box<View>>,
    /// The seat to come back to, and when it was lost.
    pub dropped: Option<(Box<View>, i64)>,
    /// Others may see it leave until then.
    pub excused_until: i64,
    pub flooded: bool,
    pub still: bool,
}

impl Sim {
    /// More than fills one room, and leaves others nearly empty.
    pub fn gather_crowd(&mut self) {
        let zones = ["Asia/Tokyo", "Europe/Paris", "America/Lima"].map(|zone| zone.parse().unwrap());
        let crowd = self.dice.choice([8, 20, 43, 50]).unwrap();
        for who in 0..crowd + 8 {
            let zone = if who < crowd { Some(Zone::UTC) } else { self.dice.choice(zones) };
            self.collectors.push(Collector { zone, ..Collector::default() });
            let arrival = if self.dice.bool() { 2_500 } else { self.dice.i64(2_500..15_000) };
            self.at(arrival, Event::Collector(who, Deed::Connect(0)));
        }
    }

    pub fn does(&mut self, who: usize, deed: Deed) {
        let collector = &mut self.collectors[who];
        match deed {
            Deed::Connect(socket) | Deed::Drop(socket) | Deed::Step(socket) if socket != collector.sockets => {}
            Deed::Connect(_) => self.connect(who),
            Deed::Drop(_) => {
                let view = collector.view.take().map(|view| (view, self.now));
                collector.dropped = view.or(collector.dropped.take());
                // With no welcome it has no room to ask for, though it may have been seated in one.
                if collector.dropped.is_none() {
                    collector.excused_until = self.now + 20_000;
                }
                self.hang_up(who, true);
                self.come_back(who, 1_500);
            }
            Deed::Step(socket) => {
                let pause = if self.dice.u8(..8) == 0 { self.dice.i64(0..6_000) } else { 0 };
                self.after(STEP_MS + pause, Event::Collector(who, Deed::Step(socket)));
                self.step_or_stray(who);
            }
        }
    }

    pub fn go_home(&mut self, who: usize) {
        self.collectors[who].excused_until = i64::MAX;
        let hold = self.dice.bool();
        self.hang_up(who, hold);
    }

    pub fn input(&mut self, who: usize, intent: Intent) {
        let Collector { gateway: Some(gateway), sockets, .. } = self.collectors[who] else { return };
        self.after(0, Event::Gateway(gateway, AtGateway::Input((who, sockets), intent)));
    }

    pub fn step(&mut self, who: usize) {
        let Some(view) = &mut self.collectors[who].view else { return };
        let around = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Tile::new(view.tile.x + x, view.tile.y + y));
        let open: Vec<_> = around.into_iter().filter(|tile| self.setting.town.grid().is_open(*tile)).collect();
        view.tile = self.dice.choice(open).unwrap();
        view.unheard.push_back(view.tile);
        let intent = Intent::Move { to: view.tile, run: false, early: true, epoch: Some(view.epoch) };
        self.input(who, intent);
    }

    fn step_or_stray(&mut self, who: usize) {
        match self.dice.u16(..400) {
            _ if self.collectors[who].still => {}
            0 if self.now < FAULTS_UNTIL => self.does(who, Deed::Drop(self.collectors[who].sockets)),
            // Leaves for a while, or logs in again while the old socket is still open.
            kind @ 1..=3 if self.now < FAULTS_UNTIL => {
                self.collectors[who].excused_until = self.now + 20_000;
                if kind == 3 {
                    return self.connect(who);
                }
                self.hang_up(who, false);
                self.come_back(who, 5_000);
            }
            _ => self.step(who),
        }
    }

    fn come_back(&mut self, who: usize, within: i64) {
        let wait = self.dice.i64(0..within);
        self.after(wait, Event::Collector(who, Deed::Connect(self.collectors[who].sockets)));
    }

    fn hang_up(&mut self, who: usize, hold: bool) {
        let collector = &mut self.collectors[who];
        let (gateway, socket) = (collector.gateway.take(), (who, collector.sockets));
        (collector.view, collector.sockets) = (None, collector.sockets + 1);
        gateway.into_iter().for_each(|gateway| self.after(0, Event::Gateway(gateway, AtGateway::HungUp(socket, hold))));
    }

    /// Through any gateway that a load balancer would call ready.
    fn connect(&mut self, who: usize) {
        let ready = |gateway: &usize| {
            let process = &self.gateways[*gateway];
            !process.life.dead && process.life.frozen_until <= self.now && process.machine.nodes().count() > 0
        };
        let ready: Vec<_> = (0..self.gateways.len()).filter(ready).collect();
        let Some(gateway) = self.dice.choice(ready) else {
            self.require(self.weather == Weather::Storm, Promise::RedisIsOptional, || "no gateway is ready".into());
            return self.come_back(who, 1_000);
        };
        let remembers = !self.is(Sabotage::NoWayBack);
        let collector = &mut self.collectors[who];
        (collector.gateway, collector.view) = (Some(gateway), None);
        collector.hello_before_at = std::mem::replace(&mut collector.said_hello_at, self.now);
        collector.sockets += 1;
        let name = who.to_string();
        let newcomer =
            Newcomer { id: name.as_str().into(), handle: name, figure: String::new(), at: None, epoch: Epoch(0) };
        let asked = collector.dropped.as_ref().filter(|_| remembers).map(|(view, _)| view.room);
        let hello =
            AtGateway::Hello((who, collector.sockets), Arrival { newcomer, zone: collector.zone.unwrap(), asked });
        self.after(0, Event::Gateway(gateway, hello));
    }

    fn is_open(&self, (who, number): Socket) -> bool {
        self.collectors[who].sockets == number
    }

    pub fn welcomed(&mut self, socket: Socket, session: SessionId, room: RoomName, state: &Snapshot) {
        let (seat, me) = state.session(session).expect("a welcome shows its own seat");
        if !self.is_open(socket) {
            return;
        }
        let townsfolk = self.setting.town.townspeople().iter().zip(&state.announced);
        let view = View {
            room,
            seat,
            epoch: me.stance.epoch,
            tile: me.stance.tile,
            seats: seats(&state.collectors(), &[]),
            unheard: VecDeque::new(),
            rostered_at: 0,
            townsfolk: townsfolk.map(|(person, told)| (person.id.clone(), *told)).collect(),
        };
        self.check_welcome(socket.0, &view, me.resumed);
        self.collectors[socket.0].view = Some(Box::new(view));
        self.after(STEP_MS, Event::Collector(socket.0, Deed::Step(socket.1)));
    }

    pub fn rostered(&mut self, socket: Socket, roster: &Roster) {
        let open = self.is_open(socket);
        let Some(mut view) = self.collectors[socket.0].view.take_if(|_| open) else { return };
        self.check_roster(socket.0, &view, roster);
        let room = RoomName::parse(&roster.room).unwrap();
        view.seats = seats(&roster.collectors, if room == view.room { &view.seats } else { &[] });
        if roster.epoch > view.epoch {
            view.tile = view.seats[usize::from(roster.seat.0)].unwrap().tile;
        }
        (view.room, view.seat, view.epoch, view.rostered_at) = (room, roster.seat, roster.epoch, self.now);
        self.collectors[socket.0].view = Some(view);
    }

    pub fn delivered(&mut self, beat: &Beat, audience: &[(SessionId, Socket)]) {
        for (hearers, bytes) in &beat.messages {
            let message: ToClient = plaza_client::read(bytes).expect("a beat's messages can be read");
            for (session, socket) in audience {
                if hearers.includes(*session, true) && self.is_open(*socket) {
                    let mut view = self.collectors[socket.0].view.take().expect("no beat comes before the welcome");
                    self.check_message(socket.0, &mut view, &message);
                    self.collectors[socket.0].view = Some(view);
                }
            }
        }
    }

    pub fn dismissed(&mut self, gateway: usize, socket: Socket, reason: Goodbye) {
        self.trace(|| format!("g{gateway} dismisses {socket:?}: {reason:?}"));
        if self.is_open(socket) {
            self.check_dismissal(gateway, socket.0, reason);
            self.does(socket.0, Deed::Drop(socket.1));
        } else if reason == Goodbye::Replaced {
            self.count("replaced");
        }
    }
}

/// Stamps are remembered for those who were already in sight.
pub fn seats(collectors: &[plaza_protocol::Collector], before: &[Option<Seen>]) -> [Option<Seen>; 40] {
    let mut seats = [None; 40];
    for collector in collectors {
        let who = collector.handle.parse().unwrap();
        let stamp = before.iter().flatten().find(|seen| seen.who == who).and_then(|seen| seen.stamp);
        seats[usize::from(collector.seat.0)] = Some(Seen { who, tile: collector.tile(), stamp });
    }
    seats
}
