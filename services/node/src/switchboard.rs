//! Carries out what the node's machine decides: it starts rooms, and passes messages between them and the links.

use crate::Config;
use crate::room::{RoomActor, Told};
use crate::townsperson::Townsfolk;
use actix::{Actor, Addr, Arbiter, ArbiterHandle, Context, Handler, Message};
use plaza_cluster::RoomName;
use plaza_cluster::link::ToNode;
use plaza_cluster::node::{Effect, HostKey, Node, Report};
use plaza_link::Sender;
use plaza_process::Watchdog;
use plaza_town::Zone;
use plaza_world::GatewayId;
use prometheus::{Gauge, Histogram, IntGaugeVec};
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

pub(crate) struct Switchboard {
    pub machine: Node,
    config: Rc<Config>,
    operator: Addr<Operator>,
    /// Each with its number, since a gateway's new link may open before its old one is seen to close.
    links: HashMap<GatewayId, (u64, Sender)>,
    links_made: u64,
    rooms: HashMap<HostKey, (Zone, Addr<RoomActor>)>,
    zones: HashMap<Zone, Townsfolk>,
    arbiters: Vec<ArbiterHandle>,
    last_warning: String,
    rooms_open: IntGaugeVec,
    gateways: Gauge,
    lateness: Histogram,
}

impl Switchboard {
    pub fn new(config: Rc<Config>, operator: Addr<Operator>) -> Self {
        let metrics = &config.metrics;
        let zones: Vec<_> = config.zones.iter().map(|zone| zone.name()).collect();
        metrics.gauge("plaza_rooms_limit", "The most rooms that this node opens").set(config.rooms_max as f64);
        let lateness =
            metrics.histograms("plaza_beat_lateness_seconds", "How long after its time a room's beat ran", &[]);
        Self {
            machine: Node::new(config.name.clone(), config.rooms_max, u64::from_le_bytes(plaza_process::random())),
            operator,
            links: HashMap::new(),
            links_made: 0,
            rooms: HashMap::new(),
            zones: HashMap::new(),
            arbiters: match config.threads {
                0 => vec![Arbiter::current()],
                threads => (0..threads).map(|_| room_thread(&config.watchdog)).collect(),
            },
            last_warning: String::new(),
            rooms_open: metrics.gauges("plaza_rooms", "Rooms open on this node", "zone", &zones),
            gateways: metrics.gauge("plaza_linked_gateways", "Gateways linked to this node"),
            lateness: lateness.with_label_values::<&str>(&[]),
            config,
        }
    }

    /// A panic here is in no one room, and would leave them all deaf. Once the process is gone, gateways recover them.
    pub fn work(board: &RefCell<Self>, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(&mut board.borrow_mut()))).is_err() {
            std::process::exit(1);
        }
    }

    pub fn linked(&mut self, gateway: GatewayId, sender: Sender) -> u64 {
        self.links_made += 1;
        self.links.insert(gateway, (self.links_made, sender));
        self.machine.linked(gateway);
        self.act();
        self.links_made
    }

    pub fn unlinked(&mut self, gateway: GatewayId, number: u64) {
        if self.is_current(gateway, number) {
            self.links.remove(&gateway);
            self.machine.unlinked(gateway);
            self.act();
        }
    }

    pub fn hear(&mut self, gateway: GatewayId, number: u64, messages: Vec<ToNode>) {
        if self.is_current(gateway, number) {
            let now = self.config.clock.now();
            messages.into_iter().for_each(|message| self.machine.hear(gateway, message, now));
            self.act();
        }
    }

    pub fn tick(&mut self) {
        self.machine.tick(self.config.clock.now());
        self.act();
        self.gateways.set(self.links.len() as f64);
    }

    pub fn drain(&mut self) {
        self.machine.drain(self.config.clock.now());
        self.act();
    }

    /// A gateway that is refused dials again twice a second.
    pub fn warn_once(&mut self, warning: String) {
        if self.last_warning != warning {
            tracing::warn!("{warning}");
            self.last_warning = warning;
        }
    }

    fn is_current(&self, gateway: GatewayId, number: u64) -> bool {
        self.links.get(&gateway).is_some_and(|link| link.0 == number)
    }

    fn act(&mut self) {
        for effect in self.machine.take_effects() {
            match effect {
                Effect::Send(gateway, message) => {
                    self.links.get(&gateway).iter().for_each(|link| link.1.send(&message))
                }
                Effect::Cut(gateway) => {
                    tracing::warn!("a gateway fell silent; its collectors' seats are held");
                    self.config.metrics.count_link_failure(plaza_link::LinkError::Silent.reason(true));
                    self.links.remove(&gateway);
                }
                Effect::Open(key, name) => self.open(key, name),
                // The mailbox is bounded by the gateways, which keep few inputs unanswered per collector.
                Effect::Order(key, order) => {
                    if let Some((_, room)) = self.rooms.get(&key) {
                        room.do_send(Told::Order(order));
                    }
                }
                Effect::Close(key) => self.close(key),
            }
        }
    }

    fn open(&mut self, key: HostKey, name: RoomName) {
        let arbiter = &self.arbiters[(key.0 % self.arbiters.len() as u64) as usize];
        let actor = RoomActor::new(&self.config, key, name, self.operator.clone(), self.lateness.clone());
        let room = RoomActor::start_in_arbiter(arbiter, |_| actor);
        let townsfolk =
            self.zones.entry(name.zone).or_insert_with(|| Townsfolk::start(&self.config, name.zone, arbiter));
        townsfolk.add(key, room.clone());
        self.rooms.insert(key, (name.zone, room));
        self.rooms_open.with_label_values(&[name.zone.name()]).inc();
        tracing::debug!(room = %name, "opened");
    }

    fn close(&mut self, key: HostKey) {
        let Some((zone, room)) = self.rooms.remove(&key) else { return };
        room.do_send(Told::Close);
        if self.zones.get(&zone).is_some_and(|townsfolk| townsfolk.remove(key) == 0) {
            self.zones.remove(&zone);
        }
        self.rooms_open.with_label_values(&[zone.name()]).dec();
    }
}

fn room_thread(watchdog: &Watchdog) -> ArbiterHandle {
    let arbiter = Arbiter::new();
    arbiter.spawn(watchdog.pulse("room thread").keep_beating());
    arbiter.handle()
}

/// Takes messages from rooms, on whatever thread they run, to the switchboard.
pub(crate) struct Operator(pub Rc<RefCell<Switchboard>>);

impl Actor for Operator {
    type Context = Context<Self>;
}

pub(crate) enum FromRoom {
    Reports(HostKey, Vec<Report>),
    Panicked(HostKey),
}

impl Message for FromRoom {
    type Result = ();
}

impl Handler<FromRoom> for Operator {
    type Result = ();

    fn handle(&mut self, message: FromRoom, _: &mut Context<Self>) {
        Switchboard::work(&self.0, |board| {
            match message {
                FromRoom::Reports(key, reports) => {
                    reports.into_iter().for_each(|report| board.machine.report(key, report))
                }
                FromRoom::Panicked(key) => board.machine.lost(key),
            }
            board.act();
        });
    }
}
