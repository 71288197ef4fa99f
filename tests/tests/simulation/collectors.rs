//! What collectors do.

use crate::checkers::Promise;
use crate::faults::Weather;
use crate::gateways::{AtGateway, Socket};
use crate::safety::Traits;
use crate::sim::{Event, FAULTS_UNTIL, KEY, Sabotage, Sim};
use crate::views::View;
use plaza_identity::Ids;
use plaza_protocol::limits::CLOSE_GOING_INSIDE;
use plaza_protocol::{CollectorId, FromClient, Hello, HideList, Private, Tile};
use plaza_town::MapId;

pub const STEP_MS: i64 = 270;
const CLOSE_NORMAL: u16 = 1000;
const DOORS: [&str; 2] = ["shop", "hall"];

pub enum Deed {
    /// Each names the socket that it was planned on, and lapses if there has been another since.
    Connect(u32),
    Drop(u32),
    Step(u32),
    GoHome,
}

/// A seat to come back to.
pub struct Absence {
    pub view: Box<View>,
    pub since: i64,
    pub by: Exit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Drop,
    Door,
    /// Their gateway was frozen, so to the room it was a drop.
    UnheardDoor,
}

#[derive(Default)]
pub struct Collector {
    pub id: CollectorId,
    pub traits: Traits,
    zone: &'static str,
    /// They arrive by a door, and so are likely to wander back onto it.
    shops: bool,
    /// Their client knows of interiors.
    pub follows_indoors: bool,
    pub gateway: Option<usize>,
    pub sockets: u32,
    pub said_hello_at: i64,
    pub hello_before_at: i64,
    pub view: Option<Box<View>>,
    pub absence: Option<Absence>,
    /// They have heard a step of their own in their seat, so it gives way to nobody.
    pub acted: bool,
    /// Others may see it leave until then.
    pub excused_until: i64,
    pub flooded: bool,
    pub still: bool,
    pub has_gone_home: bool,
}

impl Collector {
    /// Their gateway, and their socket on it.
    pub fn socket(&self, who: usize) -> Option<(usize, Socket)> {
        self.gateway.map(|gateway| (gateway, Socket { who, number: self.sockets }))
    }
}

impl Sim {
    /// More than fills one room, and leaves others nearly empty. For one seed in five, most soon go home.
    pub fn gather_crowd(&mut self) {
        let (thins_out, ids) = (self.setting.seed % 5 == 4, Ids::new(&KEY));
        let crowd = if thins_out { 60 } else { self.dice.choice([8, 20, 45, 52]).unwrap() };
        for who in 0..crowd + 8 {
            let far = self.dice.choice(["Asia/Tokyo", "Europe/Paris", "America/Lima"]).unwrap();
            let (zone, id) = (if who < crowd { "UTC" } else { far }, ids.of_account(&who.to_string()));
            let (traits, shops) = (Traits::draw(&mut self.dice, who, crowd), self.dice.u8(..3) == 0);
            let follows_indoors = self.dice.u8(..4) > 0;
            self.ledger.learn(&id, who);
            self.collectors.push(Collector { id, traits, zone, shops, follows_indoors, ..Collector::default() });
            // A crowd that thins out must first have needed two rooms.
            let last_arrival = if thins_out { 4_000 } else { 15_000 };
            let arrival = if self.dice.bool() { 2_500 } else { self.dice.i64(2_500..last_arrival) };
            self.at(arrival, Event::Collector(who, Deed::Connect(0)));
            if thins_out && who < crowd && who % 8 > 0 {
                let leaving = self.dice.i64(6_000..9_000);
                self.at(leaving, Event::Collector(who, Deed::GoHome));
            }
        }
    }

    pub fn does(&mut self, who: usize, deed: Deed) {
        let collector = &mut self.collectors[who];
        match deed {
            Deed::Connect(socket) | Deed::Drop(socket) | Deed::Step(socket) if socket != collector.sockets => {}
            Deed::GoHome => self.go_home(who),
            Deed::Connect(_) => self.connect(who),
            Deed::Drop(_) => {
                let absence = collector.view.take().map(|view| Absence { view, since: self.now, by: Exit::Drop });
                collector.absence = absence.or(collector.absence.take());
                // With no welcome it has no room to ask for, though it may have been seated in one.
                if collector.absence.is_none() || !collector.acted {
                    self.excuse(who);
                }
                self.hang_up(who, None);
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
        (self.collectors[who].excused_until, self.collectors[who].has_gone_home) = (i64::MAX, true);
        let code = self.dice.bool().then_some(CLOSE_NORMAL);
        self.hang_up(who, code);
        // A second login may not have replaced the first yet.
        for gateway in 0..self.gateways.len() {
            let open = self.gateways[gateway].playing.iter().filter(|socket| socket.who == who);
            for socket in open.copied().collect::<Vec<_>>() {
                self.after(0, Event::Gateway(gateway, AtGateway::HungUp(socket, code)));
            }
        }
    }

    pub fn excuse(&mut self, who: usize) {
        let until = &mut self.collectors[who].excused_until;
        *until = (self.now + 20_000).max(*until);
    }

    pub fn say(&mut self, who: usize, message: FromClient) {
        let Some((gateway, socket)) = self.collectors[who].socket(who) else { return };
        self.after(0, Event::Gateway(gateway, AtGateway::Message(socket, message)));
    }

    pub fn next_move(&mut self, who: usize) -> Option<FromClient> {
        let collector = &mut self.collectors[who];
        let view = collector.view.as_mut().filter(|view| view.entering.is_none())?;
        let (Tile { x, y }, grid) = (view.spot.tile, self.setting.town.atlas().grid(view.spot.map).unwrap());
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(Tile::from);
        let open: Vec<_> = around.into_iter().filter(|tile| grid.is_open(*tile)).collect();
        view.spot.tile = self.dice.choice(open).unwrap();
        view.unheard.push_back(view.spot);
        // Running marks the steps that were taken after a hide, which the hidden one must never see.
        let run = collector.traits.hidden.is_some();
        Some(FromClient::Move { x: view.spot.tile.x, y: view.spot.tile.y, run, early: true, epoch: Some(view.epoch) })
    }

    /// Gives up the seat, and tries again later.
    pub fn leave_for_a_while(&mut self, who: usize) {
        self.excuse(who);
        self.collectors[who].absence = None;
        self.hang_up(who, Some(CLOSE_NORMAL));
        self.come_back(who, 5_000);
    }

    fn step_or_stray(&mut self, who: usize) {
        let collector = &self.collectors[who];
        let standing = collector.view.as_ref().filter(|view| view.entering.is_none()).map(|view| view.spot);
        let door = standing.filter(|spot| self.setting.town.atlas().is_door(*spot));
        let door = door.filter(|_| collector.acted && !collector.flooded && self.now < FAULTS_UNTIL);
        match self.dice.u16(..400) {
            _ if collector.still => {}
            0..8 if self.now >= FAULTS_UNTIL => {}
            0 => self.does(who, Deed::Drop(collector.sockets)),
            1 | 2 => self.leave_for_a_while(who),
            // Logs in again while the old socket is still open.
            3 => {
                self.excuse(who);
                self.connect(who);
            }
            4..8 => self.hide_somebody(who),
            8..24 => {
                let Some((gateway, socket)) = collector.socket(who) else { return };
                self.after(0, Event::Gateway(gateway, AtGateway::Chat(socket)));
            }
            100..280 if door.is_some() && collector.follows_indoors => self.enter(who),
            280.. if door.is_some_and(|door| door.map == MapId::PLAZA) => self.go_inside(who),
            _ => self.next_move(who).into_iter().for_each(|message| self.say(who, message)),
        }
    }

    /// To another of the town's maps.
    fn enter(&mut self, who: usize) {
        let (view, atlas) = (self.collectors[who].view.as_mut().unwrap(), self.setting.town.atlas());
        let leads_on = |door| Some((door, atlas.through(atlas.passage(door)?, view.spot)?));
        let (door, far_side) = DOORS.into_iter().find_map(leads_on).expect("each door leads to a map");
        view.entering = Some(far_side);
        let epoch = Some(view.epoch);
        self.say(who, FromClient::Enter { door: door.into(), epoch });
    }

    /// To the host game's own screen.
    fn go_inside(&mut self, who: usize) {
        self.excuse(who);
        let collector = &mut self.collectors[who];
        let is_frozen = collector.gateway.is_some_and(|gateway| self.gateways[gateway].life.frozen_until > self.now);
        // A node takes three seconds of silence as a drop, and the collector may have gone on for five.
        let (since, by) = if is_frozen { (self.now - 2_000, Exit::UnheardDoor) } else { (self.now, Exit::Door) };
        collector.absence = collector.view.take().map(|view| Absence { view, since, by });
        self.hang_up(who, Some(CLOSE_GOING_INSIDE));
        self.come_back(who, 18_000);
    }

    fn come_back(&mut self, who: usize, within: i64) {
        let wait = self.dice.i64(0..within);
        self.after(wait, Event::Collector(who, Deed::Connect(self.collectors[who].sockets)));
    }

    fn hang_up(&mut self, who: usize, code: Option<u16>) {
        let collector = &mut self.collectors[who];
        let socket = collector.socket(who);
        (collector.gateway, collector.view, collector.sockets) = (None, None, collector.sockets + 1);
        if let Some((gateway, socket)) = socket {
            self.after(0, Event::Gateway(gateway, AtGateway::HungUp(socket, code)));
        }
    }

    /// Through any gateway that a load balancer would call ready.
    fn connect(&mut self, who: usize) {
        let ready = |gateway: &usize| {
            let process = &self.gateways[*gateway];
            !process.life.dead && process.life.frozen_until <= self.now && process.machine.is_ready()
        };
        let ready: Vec<_> = (0..self.gateways.len()).filter(ready).collect();
        let Some(gateway) = self.dice.choice(ready) else {
            self.require(self.weather == Weather::Storm, Promise::RedisIsOptional, || "no gateway is ready".into());
            return self.come_back(who, 1_000);
        };
        let collector = &self.collectors[who];
        let absence = collector.absence.as_ref().filter(|_| !self.is(Sabotage::NoWayBack));
        let door = match absence {
            Some(absence) if absence.by != Exit::Drop => {
                DOORS.into_iter().find(|door| self.setting.town.atlas().door(door) == Some(absence.view.spot))
            }
            Some(_) => None,
            None => (collector.shops && collector.sockets == 0).then_some(DOORS[who % 2]),
        };
        let hello = Hello {
            token: Some(Private(collector.traits.token(who, !self.is(Sabotage::NoSignals)))),
            zone: Some(collector.zone.into()),
            room: absence.map(|absence| absence.view.name.clone()),
            door: door.map(Into::into),
            hidden: collector.traits.hidden.map(|other| HideList(vec![self.collectors[other].id.clone()])),
            mutual: Some(true),
            can: collector.follows_indoors.then(|| vec!["maps".into()]),
            ..Hello::default()
        };
        let collector = &mut self.collectors[who];
        (collector.gateway, collector.view) = (Some(gateway), None);
        collector.hello_before_at = std::mem::replace(&mut collector.said_hello_at, self.now);
        collector.sockets += 1;
        collector.traits.hide_is_in_force = true;
        self.say(who, FromClient::Hello(Box::new(hello)));
    }
}
