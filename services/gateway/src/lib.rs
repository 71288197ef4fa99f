//! A gateway: sockets, links and Redis, as a thin driver round `plaza_session`. It runs on one thread.

mod archive;
mod connection;
mod driver;
mod frames;
pub mod http;
mod links;
mod metrics;
mod session;
mod socket;
mod sockets;

pub use links::OwnNode;

use archive::Archive;
use driver::{Driver, Errand};
use plaza_cluster::handshake::Terms;
use plaza_cluster::{NodeName, TICK_MS};
use plaza_identity::{Authenticator, PublicKeys};
use plaza_process::{Clock, Metrics, Status, Watchdog, ticker};
use plaza_protocol::{CollectorId, LineId};
use plaza_session::SocketId;
use plaza_store::{EchoStore, NodeList, StoreError};
use plaza_town::{Spot, Zones};
use plaza_world::echoes::EchoKeys;
use plaza_world::moderation::{AnonymousReport, Command, NamedReport};
use plaza_world::{GatewayId, Setting};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::sync::{Notify, broadcast, mpsc, oneshot};
use tokio::time::timeout;

/// Reports that may wait for the operator's side. Past this a named one is refused.
const REPORTS_WAITING_MAX: usize = 256;
/// Only a room that seats the collector answers, so this is how long it takes to say "nowhere".
const LOCATE_WITHIN: Duration = Duration::from_millis(500);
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
    /// Reports name people, and go to whoever has called [`Gateway::reports`].
    pub named_reports: bool,
    /// Without one, nodes are dialed over TCP.
    pub own_node: Option<OwnNode>,
    pub clock: Clock,
    pub metrics: Metrics,
    pub watchdog: Watchdog,
}

/// A report, and where to say whether it was stored.
pub type ReportToStore = (NamedReport, oneshot::Sender<bool>);

pub struct Gateway {
    id: GatewayId,
    config: Config,
    driver: RefCell<Driver>,
    archive: Rc<Archive>,
    keys_wanted: Notify,
    named_reports: RefCell<Option<mpsc::Sender<ReportToStore>>>,
    anonymous_reports: broadcast::Sender<AnonymousReport>,
}

impl Gateway {
    /// Must be called within an actix system.
    pub fn start(config: Config, echoes: impl EchoStore, nodes: impl NodeList) -> Rc<Self> {
        let id = GatewayId(u64::from_le_bytes(plaza_process::random()));
        let archive = Rc::new(Archive::new(&config));
        let (errands, errands_to_run) = mpsc::unbounded_channel();
        let gateway = Rc::new(Self {
            id,
            driver: RefCell::new(Driver::new(id, &config, archive.clone(), errands)),
            archive: archive.clone(),
            keys_wanted: Notify::new(),
            named_reports: RefCell::default(),
            anonymous_reports: broadcast::Sender::new(REPORTS_WAITING_MAX),
            config,
        });
        let reader = gateway.clone();
        actix::spawn(archive.keep(echoes, move |walks| reader.driver.borrow_mut().sessions.set_walks(walks)));
        actix::spawn(gateway.clone().run_errands(errands_to_run));
        actix::spawn(gateway.clone().find_nodes(nodes));
        actix::spawn(gateway.clone().keep_time());
        gateway
    }

    /// Replaces the list of retired lines. Open clients hear of it within seconds.
    pub fn retire(&self, lines: BTreeSet<LineId>) {
        let count = lines.len();
        if self.driver.borrow_mut().sessions.book().retire(lines) {
            tracing::info!(count, "the retired lines changed");
        }
    }

    /// Where its collectors stand, and where those who are still expected will.
    pub fn spots(&self) -> HashMap<CollectorId, Spot> {
        self.driver.borrow_mut().sessions.spots()
    }

    /// Each of these collectors appears there at their next hello, if the tile is open.
    pub fn expect_at(&self, spots: HashMap<CollectorId, Spot>) {
        self.driver.borrow_mut().sessions.expect_at(spots);
    }

    pub fn set_public_keys(&self, keys: PublicKeys) {
        self.driver.borrow_mut().drive(|sessions, now| sessions.set_public_keys(keys, now));
    }

    /// Resolves once a token has met an unknown key since the last call.
    pub async fn keys_wanted(&self) {
        self.keys_wanted.notified().await;
    }

    /// It acts on this gateway alone.
    pub fn command(&self, command: Command) {
        if let Command::Erase(id) = &command {
            self.archive.drop_waiting(id);
        }
        self.driver.borrow_mut().drive(|sessions, now| sessions.command(command, now));
    }

    /// The public name of the room in which a collector has a seat, through whichever gateway.
    pub async fn locate(&self, id: CollectorId) -> Option<String> {
        let answer = self.driver.borrow_mut().locate(id);
        Some(timeout(LOCATE_WITHIN, answer).await.ok()?.ok()?.to_string())
    }

    /// Deletes a collector's walks from the store. Every gateway needs `Command::Erase` too.
    pub async fn erase_walks(&self, id: CollectorId) -> Result<(), StoreError> {
        self.archive.erase(id).await
    }

    /// Named reports go to the last caller. The reporter is told that one was taken only once it is stored.
    pub fn reports(&self) -> mpsc::Receiver<ReportToStore> {
        let (sender, receiver) = mpsc::channel(REPORTS_WAITING_MAX);
        self.named_reports.replace(Some(sender));
        receiver
    }

    /// Every report, named or not. A reader that falls far behind misses some.
    pub fn anonymous_reports(&self) -> broadcast::Receiver<AnonymousReport> {
        self.anonymous_reports.subscribe()
    }

    pub fn status(&self) -> Status {
        let sessions = &self.driver.borrow().sessions;
        let (town, ready) = (self.config.terms.town.clone(), sessions.is_ready());
        let mut status = Status { role: "gateway".into(), town, ready, ..Status::default() };
        for node in sessions.router().nodes() {
            status.add_node(node.name, node.draining, node.rooms.iter().map(|(room, listing)| (*room, *listing)));
        }
        status
    }

    /// Stores the visits in progress and sends everyone to another gateway. The caller sets the deadline, `within`.
    pub async fn drain(&self, within: Duration) {
        let open = || self.driver.borrow().sockets.count();
        let rounds = (DISMISS_OVER.min(within / 2).as_millis() as usize / DISMISS_EVERY_MS as usize).max(1);
        let few = open().div_ceil(rounds).max(8);
        let mut ticks = ticker(DISMISS_EVERY_MS);
        loop {
            self.driver.borrow_mut().drive(|sessions, now| sessions.drain(few, now));
            if open() == 0 && self.archive.is_empty() {
                return;
            }
            ticks.tick().await;
        }
    }

    async fn run_errands(self: Rc<Self>, mut errands: mpsc::UnboundedReceiver<Errand>) {
        while let Some(errand) = errands.recv().await {
            match errand {
                Errand::Dial(node) => _ = actix::spawn(links::keep(self.clone(), node)),
                Errand::FetchKeys => self.keys_wanted.notify_one(),
                Errand::PassOn(report) => _ = self.anonymous_reports.send(report),
                Errand::Store(socket, report) => _ = actix::spawn(self.clone().store_report(socket, report)),
            }
        }
    }

    async fn store_report(self: Rc<Self>, socket: SocketId, report: NamedReport) {
        let (reported, (answer, answered)) = (report.reported.clone(), oneshot::channel());
        // A report that finds no room is dropped with its `answer`, which reads as "not stored".
        _ = self.named_reports.borrow().as_ref().map(|reports| reports.try_send((report, answer)).is_ok());
        let stored = answered.await.unwrap_or(false);
        self.driver.borrow_mut().drive(|sessions, _| sessions.report_settled(socket, reported, stored));
    }

    async fn find_nodes(self: Rc<Self>, list: impl NodeList) {
        let mut ticks = ticker(FIND_NODES_EVERY_MS);
        loop {
            ticks.tick().await;
            if let Some(addresses) = self.config.metrics.record_redis_call("nodes", list.nodes().await) {
                let names: Vec<NodeName> = addresses.iter().map(|address| address.as_str().into()).collect();
                self.driver.borrow_mut().route(|router, now| router.found(&names, now));
            }
        }
    }

    async fn keep_time(self: Rc<Self>) {
        let (mut ticks, pulse) = (ticker(TICK_MS), self.config.watchdog.pulse("gateway tick"));
        let runtime = tokio::runtime::Handle::current().metrics();
        let reading = || (runtime.worker_total_busy_duration(0), Instant::now());
        let (mut worked, mut taken) = reading();
        let (ticks_a_second, mut sound_ticks) = (1000 / TICK_MS, 0);
        loop {
            for _ in 0..ticks_a_second {
                ticks.tick().await;
                let busy = (reading().0 - worked).div_duration_f64(taken.elapsed());
                (worked, taken) = reading();
                sound_ticks = if self.driver.borrow_mut().tick(busy) { sound_ticks + 1 } else { 0 };
                // Some work is done once a second, so only a whole second without a panic shows health.
                if sound_ticks >= ticks_a_second {
                    pulse.beat();
                }
            }
            self.driver.borrow_mut().sweep();
        }
    }
}
