//! A node: room and townsperson actors, and the links that gateways open to it. It never sees a collector's socket.

mod driver;
mod room;
mod townsperson;

use actix::{AsyncContext, Context};
use driver::{NodeDriver, ReportInbox};
use plaza_cluster::NodeName;
use plaza_cluster::handshake::{Role, Terms};
use plaza_cluster::link::{ToGateway, ToNode};
use plaza_link::{Link, LinkError, Pipe, Sender};
use plaza_process::{Clock, Metrics, Status, Watchdog, accept, ticker};
use plaza_store::NodeList;
use plaza_town::Zones;
use plaza_world::{GatewayId, Setting};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

const REGISTER_EVERY_MS: i64 = 1_000;
const REGISTERED_FOR: Duration = Duration::from_secs(6);
const HANDSHAKES_MAX: usize = 256;
const LINKS_MAX: usize = 1024;

pub struct Config {
    pub name: NodeName,
    pub setting: Setting,
    pub zones: Zones,
    pub terms: Terms,
    pub rooms_max: usize,
    /// How many threads to start for rooms. With none they share the caller's.
    pub threads: usize,
    pub clock: Clock,
    pub metrics: Metrics,
    pub watchdog: Watchdog,
}

/// Lives on one thread of an actix system.
#[derive(Clone)]
pub struct Node {
    config: Rc<Config>,
    driver: Rc<RefCell<NodeDriver>>,
    registered: Rc<Cell<bool>>,
}

impl Node {
    pub fn start(config: Config) -> Self {
        let config = Rc::new(config);
        let mailbox = Context::new();
        let driver = Rc::new(RefCell::new(NodeDriver::new(config.clone(), mailbox.address())));
        mailbox.run(ReportInbox(driver.clone()));
        let (ticking, pulse) = (driver.clone(), config.watchdog.pulse("node tick"));
        actix::spawn(async move {
            let mut ticks = ticker(plaza_cluster::TICK_MS);
            loop {
                ticks.tick().await;
                NodeDriver::work(&ticking, NodeDriver::tick);
                pulse.beat();
            }
        });
        Self { config, driver, registered: Rc::default() }
    }

    pub async fn listen(self, listener: TcpListener) {
        let places = Arc::new(Semaphore::new(LINKS_MAX));
        accept(listener, HANDSHAKES_MAX, |stream, _| {
            let (node, places) = (self.clone(), places.clone());
            async move {
                let (gateway, link, sender) = node.greet(Pipe::tcp(stream).ok()?).await?;
                let place = places.try_acquire_owned().ok()?;
                // In a task of its own, an open link never gives way to a stranger's connection.
                Some(actix::spawn(async move {
                    let _place = place; // held until the link ends
                    node.carry(gateway, link, sender).await;
                }))
            }
        })
        .await;
    }

    /// Links to a gateway on this thread, and gives that gateway's end.
    pub fn link_locally(&self, gateway: GatewayId) -> (Link<ToGateway>, Sender<ToNode>) {
        let (node, (to_node, from_gateway), (to_gateway, from_node)) = (self.clone(), Link::local(), Link::local());
        actix::spawn(async move { node.carry(gateway, from_gateway, to_gateway).await });
        (from_node, to_node)
    }

    async fn greet(&self, pipe: Pipe) -> Option<(GatewayId, Link<ToNode>, Sender<ToGateway>)> {
        match pipe.shake_hands(&self.config.terms, Role::Node).await {
            Ok((Role::Gateway(gateway), link, sender)) => Some((gateway, link, sender)),
            Err(error @ LinkError::Mismatch(_)) => {
                self.config.metrics.count_link_failure(error.reason(false));
                self.driver.borrow_mut().refused(&error);
                None
            }
            // Port probes end here too.
            _ => None,
        }
    }

    async fn carry(&self, gateway: GatewayId, link: Link<ToNode>, sender: Sender<ToGateway>) {
        let number = self.driver.borrow_mut().linked(gateway, sender);
        tracing::info!("a gateway linked");
        if let Err(error) =
            link.run(|messages| NodeDriver::work(&self.driver, |driver| driver.hear(gateway, number, messages))).await
        {
            self.config.metrics.count_link_failure(error.reason(true));
            tracing::info!("a gateway's link ended: {error}");
        }
        self.driver.borrow_mut().unlinked(gateway, number);
    }

    /// Keeps this node in the list. A draining one stays there, since a new gateway must still find its rooms.
    pub async fn register(self, list: impl NodeList) {
        let mut ticks = ticker(REGISTER_EVERY_MS);
        loop {
            ticks.tick().await;
            let result = list.register(&self.config.name.0, REGISTERED_FOR).await;
            if self.config.metrics.record_redis_call("nodes", result).is_some() {
                self.registered.set(true);
            }
        }
    }

    /// Ends when every room has been handed over or has closed.
    pub async fn drain(&self) {
        self.driver.borrow_mut().drain();
        let mut ticks = ticker(50);
        while !self.driver.borrow().router.is_drained(self.config.clock.steady()) {
            ticks.tick().await;
        }
    }

    /// A gateway is linked, and none with other terms is left that needs other nodes. It knows only of those that dial.
    pub fn suits_every_gateway(&self) -> bool {
        self.driver.borrow().suits_every_gateway()
    }

    pub fn status(&self) -> Status {
        let router = &self.driver.borrow().router;
        let ready = self.registered.get() && !router.is_draining();
        let mut status =
            Status { role: "node".into(), town: self.config.terms.town.clone(), ready, ..Status::default() };
        status.add_node(&self.config.name, router.is_draining(), router.rooms());
        status
    }
}
