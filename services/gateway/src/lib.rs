//! A gateway: collectors' sockets, and everything private to them. It runs on one thread.

mod archive;
mod book;
mod connection;
mod habits;
pub mod http;
mod hub;
mod links;
mod metrics;
mod session;
mod socket;

use archive::Archive;
use book::Book;
use habits::Habits;
use hub::Hub;
use metrics::GatewayMetrics;
use plaza_cluster::handshake::Terms;
use plaza_cluster::{NodeName, TICK_MS};
use plaza_identity::{Authenticator, PublicKeys};
use plaza_link::Pipe;
use plaza_process::{Clock, Metrics, Status, Watchdog, ticker};
use plaza_protocol::LineId;
use plaza_store::{EchoStore, NodeList};
use plaza_town::Zones;
use plaza_world::Setting;
use plaza_world::echoes::EchoKeys;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

const FIND_NODES_EVERY_MS: i64 = 500;
const DISMISS_EVERY_MS: i64 = 50;
/// A stop sends collectors away over at most this long, so that the other gateways get no stampede.
const DISMISS_OVER: Duration = Duration::from_secs(5);

pub struct Config {
    pub setting: Setting,
    pub zones: Zones,
    pub terms: Terms,
    pub authenticator: Authenticator,
    pub echo_keys: EchoKeys,
    pub sockets_max: usize,
    /// Opens a pipe to the node in this process, if there is one. Otherwise nodes are dialed over TCP.
    pub own_node: Option<Box<dyn Fn() -> Pipe>>,
    pub clock: Clock,
    pub metrics: Metrics,
    pub watchdog: Watchdog,
}

pub struct Gateway {
    config: Config,
    metrics: GatewayMetrics,
    authenticator: RefCell<Authenticator>,
    keys_wanted: tokio::sync::Notify,
    hub: RefCell<Hub>,
    book: RefCell<Book>,
    habits: RefCell<Habits>,
    archive: Archive,
}

impl Gateway {
    /// Must be called within an actix system.
    pub fn start(config: Config, echoes: impl EchoStore, nodes: impl NodeList) -> Rc<Self> {
        let gateway = Rc::new_cyclic(|gateway| Self {
            metrics: GatewayMetrics::new(&config),
            authenticator: RefCell::new(config.authenticator.clone()),
            keys_wanted: Default::default(),
            hub: RefCell::new(Hub::new(gateway.clone())),
            book: RefCell::new(Book::new(config.setting.town.clone())),
            habits: RefCell::default(),
            archive: Archive::default(),
            config,
        });
        actix::spawn(gateway.clone().keep_echoes(echoes));
        actix::spawn(gateway.clone().find_nodes(nodes));
        actix::spawn(gateway.clone().keep_time());
        gateway
    }

    /// Replaces the list of retired lines. Open clients hear of it within seconds.
    pub fn retire(&self, lines: BTreeSet<LineId>) {
        self.book.borrow_mut().retire(lines);
    }

    pub fn set_public_keys(&self, keys: PublicKeys) {
        self.authenticator.borrow_mut().set_public_keys(keys);
    }

    /// Resolves once a token has met an unknown key since the last call.
    pub async fn keys_wanted(&self) {
        self.keys_wanted.notified().await;
    }

    pub fn status(&self) -> Status {
        let hub = self.hub.borrow();
        let mut status = Status { role: "gateway".into(), town: self.config.terms.town.clone(), ..Status::default() };
        for node in hub.machine.nodes() {
            status.add_node(node.name, node.draining, node.rooms.iter().map(|(room, listing)| (*room, *listing)));
        }
        let has_keys = !self.authenticator.borrow().awaits_public_keys();
        Status { ready: has_keys && !hub.draining && !status.nodes.is_empty(), ..status }
    }

    /// Stores the visits in progress and sends everyone to another gateway. The caller sets the deadline, `within`.
    pub async fn drain(&self, within: Duration) {
        let sockets = self.hub.borrow_mut().begin_drain();
        let rounds = (DISMISS_OVER.min(within / 2).as_millis() as usize / DISMISS_EVERY_MS as usize).max(1);
        let few = sockets.div_ceil(rounds).max(8);
        let mut ticks = ticker(DISMISS_EVERY_MS);
        while self.hub.borrow_mut().dismiss(few) > 0 || !self.archive.is_empty() {
            ticks.tick().await;
        }
    }

    async fn find_nodes(self: Rc<Self>, list: impl NodeList) {
        let mut ticks = ticker(FIND_NODES_EVERY_MS);
        loop {
            ticks.tick().await;
            if let Some(addresses) = self.config.metrics.record_redis_call("nodes", list.nodes().await) {
                let names: Vec<NodeName> = addresses.iter().map(|address| address.as_str().into()).collect();
                self.hub.borrow_mut().drive(|machine, now| machine.found(&names, now));
            }
        }
    }

    async fn keep_time(self: Rc<Self>) {
        let mut ticks = ticker(TICK_MS);
        for tick in 0.. {
            ticks.tick().await;
            self.config.metrics.catch_panic("room", || {
                let mut hub = self.hub.borrow_mut();
                hub.drive(|machine, now| machine.tick(now));
                if tick % (1000 / TICK_MS) == 0 {
                    hub.sweep();
                }
            });
        }
    }
}
