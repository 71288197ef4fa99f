//! Carries out what the node's router decides: it starts rooms, and passes messages between them and the links.

use crate::Config;
use crate::room::{RoomActor, ToRoom};
use crate::townsperson::Townsfolk;
use actix::{Actor, Addr, Arbiter, ArbiterHandle, Context, Handler, Message};
use plaza_cluster::RoomKey;
use plaza_cluster::link::{ToGateway, ToNode};
use plaza_cluster::node::{HostKey, HostReport, NodeEffect, NodeRouter};
use plaza_link::{LinkError, Sender};
use plaza_process::{Watchdog, rounds};
use plaza_town::Zone;
use plaza_world::GatewayId;
use plaza_world::clock::Steady;
use prometheus::{Gauge, Histogram, IntCounter, IntGaugeVec};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

/// Gateways look for nodes, and dial again when refused, twice a second. So any that is running shows itself in this time.
const ALL_HAVE_DIALED_MS: i64 = 3_000;

pub(crate) struct NodeDriver {
    pub router: NodeRouter,
    /// Empty between uses. It is kept so that a move allocates nothing.
    effects: Vec<NodeEffect>,
    config: Rc<Config>,
    inbox: Addr<ReportInbox>,
    /// Each with its number, since a gateway's new link may open before its old one is seen to close.
    links: FxHashMap<GatewayId, (u64, Sender<ToGateway>)>,
    links_made: u64,
    /// Since when there has been a link, and no gateway has been refused.
    suited_since: Steady,
    rooms: FxHashMap<HostKey, (Zone, Addr<RoomActor>)>,
    zones: HashMap<Zone, Townsfolk>,
    arbiters: Vec<ArbiterHandle>,
    last_warning: String,
    rooms_open: IntGaugeVec,
    gateways: Gauge,
    lateness: Histogram,
    clock_steps: IntCounter,
}

impl NodeDriver {
    pub fn new(config: Rc<Config>, inbox: Addr<ReportInbox>) -> Self {
        let metrics = &config.metrics;
        let zones: Vec<_> = config.zones.iter().map(|zone| zone.name()).collect();
        metrics.gauge("plaza_rooms_limit", "The most rooms that this node opens").set(config.rooms_max as f64);
        let lateness =
            metrics.histograms("plaza_beat_lateness_seconds", "How long after its time a room's beat ran", &[]);
        Self {
            router: NodeRouter::new(config.name.clone(), config.rooms_max, plaza_process::random()),
            effects: Vec::new(),
            inbox,
            links: FxHashMap::default(),
            links_made: 0,
            suited_since: config.clock.steady(),
            rooms: FxHashMap::default(),
            zones: HashMap::new(),
            arbiters: match config.threads {
                0 => vec![Arbiter::current()],
                threads => (0..threads).map(|_| room_thread(&config.watchdog)).collect(),
            },
            last_warning: String::new(),
            rooms_open: metrics.gauges("plaza_rooms", "Rooms open on this node", "zone", &zones),
            gateways: metrics.gauge("plaza_linked_gateways", "Gateways linked to this node"),
            lateness: lateness.with_label_values::<&str>(&[]),
            clock_steps: metrics.counter("plaza_clock_steps_total", "Times that a room followed a step of the clock"),
            config,
        }
    }

    /// A panic here is in no one room, and would leave them all deaf. Once the process is gone, gateways recover them.
    pub fn work(driver: &RefCell<Self>, work: impl FnOnce(&mut Self)) {
        if catch_unwind(AssertUnwindSafe(|| work(&mut driver.borrow_mut()))).is_err() {
            std::process::exit(1);
        }
    }

    pub fn linked(&mut self, gateway: GatewayId, sender: Sender<ToGateway>) -> u64 {
        if self.links.is_empty() {
            self.suited_since = self.config.clock.steady();
        }
        self.links_made += 1;
        self.links.insert(gateway, (self.links_made, sender));
        self.router.linked(gateway);
        self.act();
        self.links_made
    }

    pub fn refused(&mut self, why: &LinkError) {
        self.suited_since = self.config.clock.steady();
        self.warn_once(format!("refused a gateway's link: {why}"));
    }

    pub fn suits_every_gateway(&self) -> bool {
        !self.links.is_empty() && self.config.clock.steady() - self.suited_since >= ALL_HAVE_DIALED_MS
    }

    pub fn unlinked(&mut self, gateway: GatewayId, number: u64) {
        if self.is_current(gateway, number) {
            self.links.remove(&gateway);
            self.router.unlinked(gateway);
            self.act();
        }
    }

    pub fn hear(&mut self, gateway: GatewayId, number: u64, messages: Vec<ToNode>) {
        if self.is_current(gateway, number) {
            let now = self.config.clock.now();
            messages.into_iter().for_each(|message| self.router.hear(gateway, message, now));
            self.act();
        }
    }

    pub fn tick(&mut self) {
        self.router.tick(self.config.clock.steady());
        self.act();
        self.gateways.set(self.links.len() as f64);
        rounds::set_serving(self.router.rooms().map(|(_, listing)| usize::from(listing.heads)).sum());
    }

    pub fn drain(&mut self) {
        self.router.drain(self.config.clock.steady());
        self.act();
    }

    /// A gateway that is refused dials again twice a second, and a clock's step reaches every room.
    fn warn_once(&mut self, warning: String) {
        if self.last_warning != warning {
            tracing::warn!("{warning}");
            self.last_warning = warning;
        }
    }

    fn report(&mut self, key: HostKey, report: HostReport) {
        if let HostReport::ClockStepped(step_ms) = report {
            self.clock_steps.inc();
            self.warn_once(format!(
                "the clock stepped by about {} s; rooms have followed it",
                (step_ms as f64 / 1000.0).round()
            ));
        }
        self.router.report(key, report);
    }

    fn is_current(&self, gateway: GatewayId, number: u64) -> bool {
        self.links.get(&gateway).is_some_and(|(current, _)| *current == number)
    }

    fn act(&mut self) {
        let mut effects = std::mem::take(&mut self.effects);
        self.router.take_effects(&mut effects);
        for effect in effects.drain(..) {
            match effect {
                NodeEffect::Send(gateway, message) => {
                    if let Some((_, sender)) = self.links.get(&gateway) {
                        sender.send(message);
                    }
                }
                NodeEffect::Cut(gateway) => {
                    tracing::warn!("a gateway fell silent; its collectors' seats are held");
                    self.config.metrics.count_link_failure(LinkError::Silent.reason(true));
                    self.links.remove(&gateway);
                }
                NodeEffect::Open { key, room, secret } => self.open(key, room, secret),
                // The mailbox is bounded by the gateways, which keep few inputs unanswered per collector.
                NodeEffect::Order(key, order) => {
                    if let Some((_, room)) = self.rooms.get(&key) {
                        room.do_send(ToRoom::Order(order));
                    }
                }
                NodeEffect::Close(key) => self.close(key),
            }
        }
        self.effects = effects;
    }

    fn open(&mut self, key: HostKey, name: RoomKey, secret: u64) {
        let arbiter = &self.arbiters[(key.0 % self.arbiters.len() as u64) as usize];
        let actor = RoomActor::new(&self.config, key, name, secret, self.inbox.clone(), self.lateness.clone());
        let room = RoomActor::start_in_arbiter(arbiter, |_| actor);
        let townsfolk =
            self.zones.entry(name.zone).or_insert_with(|| Townsfolk::start(&self.config, name.zone, arbiter));
        townsfolk.add(key, room.clone());
        self.rooms.insert(key, (name.zone, room));
        self.rooms_open.with_label_values(&[name.zone.name()]).inc();
        tracing::debug!(room = %name.name(secret), "opened");
    }

    fn close(&mut self, key: HostKey) {
        let Some((zone, room)) = self.rooms.remove(&key) else { return };
        room.do_send(ToRoom::Close);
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

/// Takes messages from rooms, on whatever thread they run, to the driver.
pub(crate) struct ReportInbox(pub Rc<RefCell<NodeDriver>>);

impl Actor for ReportInbox {
    type Context = Context<Self>;
}

pub(crate) enum FromRoom {
    Reports(HostKey, Vec<HostReport>),
    Panicked(HostKey),
}

impl Message for FromRoom {
    type Result = ();
}

impl Handler<FromRoom> for ReportInbox {
    type Result = ();

    fn handle(&mut self, message: FromRoom, _: &mut Context<Self>) {
        NodeDriver::work(&self.0, |driver| {
            match message {
                FromRoom::Reports(key, reports) => reports.into_iter().for_each(|report| driver.report(key, report)),
                FromRoom::Panicked(key) => driver.router.lost(key),
            }
            driver.act();
        });
    }
}
