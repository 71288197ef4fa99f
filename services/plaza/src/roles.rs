//! Starting and stopping `gateway` and `node`, and what `serve` shares with them.

use crate::flags::{self, Common, Rooms, Sockets};
use crate::moderation::Moderation;
use crate::signals::StopSignals;
use crate::{Fault, addresses, key_set, keys, page, retired};
use plaza_cluster::handshake::Terms;
use plaza_gateway::Gateway;
use plaza_gateway::OwnNode;
use plaza_gateway::http::Site;
use plaza_identity::{Authenticator, Ids};
use plaza_node::Node;
use plaza_operator::Operator;
use plaza_process::admin::{self, Probes};
use plaza_process::{Clock, Metrics, Status, Watchdog, logs, rounds, spawn_vital};
use plaza_store::{EchoStore, NodeList, RedisStore, StoreError};
use plaza_town::{Town, Zones};
use plaza_world::echoes::EchoKeys;
use plaza_world::{Key, Setting};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::TcpListener;

/// Files kept for HTTP requests, sockets being turned away, links and Redis.
const SPARE_FILES: u64 = 3_000;
/// A running node lists itself every second.
const NODES_EXPECTED_WITHIN: Duration = Duration::from_secs(3);

pub fn run(role: impl Future<Output = Result<(), Fault>>) -> Result<(), Fault> {
    let _log = logs::start()?;
    rounds::system().block_on(role)
}

pub async fn gateway(flags: flags::GatewayFlags) -> Result<(), Fault> {
    let mut signals = StopSignals::listen()?;
    let (process, redis) = Process::prepare_for_cluster(&flags.common).await?;
    let (listener, address) = addresses::listen("--listen", &flags.listen)?;
    let (admin_listener, admin_address) = addresses::listen("--admin-listen", &flags.admin_listen)?;
    let moderation = Moderation::prepare(&flags.sockets.moderation, &flags.common, Some(&redis), None).await?;
    let (gateway, operator) =
        process.gateway(&flags.sockets, moderation, listener, None, redis.clone(), redis.clone()).await?;
    actix::spawn(warn_if_no_node(gateway.clone(), redis));
    let (watched, moderator) = (gateway.clone(), operator.clone());
    let probes = process.probes(move || {
        let status = watched.status();
        Status { ready: status.ready && moderator.as_ref().is_none_or(|operator| operator.is_ready()), ..status }
    });
    spawn_vital(
        "admin server",
        admin::serve(admin_listener, probes, |routes| plaza_operator::routes(operator, routes)),
    );
    tracing::info!(%address, admin = %admin_address, town = process.terms.town, "the gateway is listening");
    process.run_until(signals.next()).await;
    process.stop(gateway.drain(process.drain_within), &mut signals).await;
    Ok(())
}

/// Every other reason for which a new gateway isn't ready is a failure, and is logged as one.
async fn warn_if_no_node(gateway: Rc<Gateway>, redis: RedisStore) {
    while !gateway.status().ready {
        tokio::time::sleep(NODES_EXPECTED_WITHIN).await;
        if redis.nodes().await.is_ok_and(|nodes| nodes.is_empty()) && !gateway.status().ready {
            return tracing::warn!("waiting for a node: none is listed in Redis under this --redis-prefix");
        }
    }
}

pub async fn node(flags: flags::NodeFlags) -> Result<(), Fault> {
    let mut signals = StopSignals::listen()?;
    let (process, redis) = Process::prepare_for_cluster(&flags.common).await?;
    let (listener, address) = addresses::listen("--listen", &flags.listen)?;
    let (admin_listener, admin_address) = addresses::listen("--admin-listen", &flags.admin_listen)?;
    let name = addresses::advertised(flags.advertise.as_deref(), address)?;
    let threads =
        flags.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    // On one core a second thread would only add the cost of waking it.
    let node = process.node(&name, &flags.rooms, if threads == 1 { 0 } else { threads });
    let registering = spawn_vital("registration", node.clone().register(redis.clone()));
    spawn_vital("listener", node.clone().listen(listener));
    // The wait ends for good, or the gateways of the next town would make this node look broken.
    let (watched, waiting) = (node.clone(), Cell::new(flags.wait_for_gateways));
    let probes = process.probes(move || {
        waiting.set(waiting.get() && !watched.suits_every_gateway());
        let status = watched.status();
        Status { ready: status.ready && !waiting.get(), ..status }
    });
    spawn_vital("admin server", admin::serve(admin_listener, probes, |_| {}));
    tracing::info!(address = name, admin = %admin_address, town = process.terms.town, threads, "the node is listening");
    process.run_until(signals.next()).await;
    let drain = async {
        node.drain().await;
        registering.abort();
        // If this fails the entry expires by itself.
        _ = redis.register(&name, Duration::ZERO).await;
    };
    process.stop(drain, &mut signals).await;
    Ok(())
}

/// What every role starts from.
pub struct Process {
    pub setting: Setting,
    zones: Zones,
    pub secret: Key,
    terms: Terms,
    pub redis: Option<RedisStore>,
    clock: Clock,
    metrics: Metrics,
    pub watchdog: Watchdog,
    pub drain_within: Duration,
}

impl Process {
    async fn prepare_for_cluster(flags: &Common) -> Result<(Self, RedisStore), Fault> {
        const NO_REDIS: &str = "a cluster needs --redis, through which gateways find nodes";
        let process = Self::prepare(flags, open_town(flags)?, Clock::new(None), || Err(NO_REDIS.into())).await?;
        let redis = process.redis.clone().ok_or(NO_REDIS)?;
        process.metrics.wait_for_redis();
        Ok((process, redis))
    }

    /// `own_secret` is for a process that was given neither a secret nor a Redis.
    pub async fn prepare(
        flags: &Common,
        town: Town,
        clock: Clock,
        own_secret: impl FnOnce() -> Result<Key, Fault>,
    ) -> Result<Self, Fault> {
        let secret = match (keys::secret(flags.secret_file.as_deref())?, &flags.redis) {
            (Some(secret), _) => secret,
            (None, None) => own_secret()?,
            (None, Some(_)) => {
                return Err("--redis needs a secret that lasts: set PLAZA_SECRET or --secret-file".into());
            }
        };
        town.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        let metrics = Metrics::default();
        let redis = match &flags.redis {
            Some(url) => Some(redis(url, flags).await.map_err(|error| format!("--redis: {error}"))?),
            None => None,
        };
        Ok(Self {
            terms: Terms {
                keys: keys::link_keys(&secret)?,
                secret: secret.clone(),
                town: town.version().into(),
                seed: flags.seed,
            },
            setting: Setting { town: Arc::new(town), seed: flags.seed, beat_ms: flags.beat_ms },
            zones: flags.zones.clone(),
            secret,
            redis,
            clock,
            metrics,
            watchdog: Watchdog::default(),
            drain_within: Duration::from_secs(flags.drain_secs),
        })
    }

    pub fn probes(&self, status: impl Fn() -> Status + 'static) -> Probes {
        Probes { metrics: self.metrics.clone(), watchdog: self.watchdog.clone(), status: Box::new(status) }
    }

    pub fn node(&self, name: &str, flags: &Rooms, threads: usize) -> Node {
        Node::start(plaza_node::Config {
            name: name.into(),
            setting: self.setting.clone(),
            zones: self.zones.clone(),
            terms: self.terms.clone(),
            rooms_max: flags.max_rooms as usize,
            threads,
            clock: self.clock.clone(),
            metrics: self.metrics.clone(),
            watchdog: self.watchdog.clone(),
        })
    }

    pub async fn gateway(
        &self,
        flags: &Sockets,
        moderation: Moderation,
        listener: TcpListener,
        own_node: Option<OwnNode>,
        echoes: impl EchoStore,
        nodes: impl NodeList,
    ) -> Result<(Rc<Gateway>, Option<Rc<Operator>>), Fault> {
        let site = Site {
            page: page::files(flags.page.as_deref())?,
            frame_ancestors: flags.frame_ancestors.clone(),
            notice: moderation.notice(&flags.contact),
        };
        let config = plaza_gateway::Config {
            setting: self.setting.clone(),
            zones: self.zones.clone(),
            terms: self.terms.clone(),
            authenticator: Authenticator::new(&self.secret, flags.logins.policy()?),
            echo_keys: EchoKeys::new(&self.secret),
            sockets_max: sockets_max(flags.max_sockets.into()),
            named_reports: moderation.settings.report_days.is_some(),
            own_node,
            clock: self.clock.clone(),
            metrics: self.metrics.clone(),
            watchdog: self.watchdog.clone(),
        };
        let gateway = Gateway::start(config, echoes, nodes);
        if let Some(source) = flags.logins.key_set() {
            key_set::watch(source.clone(), gateway.clone(), &self.metrics)?;
        }
        if let Some(path) = &flags.retired_lines {
            retired::watch(path.clone(), gateway.clone())?;
        }
        let config = plaza_operator::Config {
            settings: moderation.settings,
            ids: Ids::new(&self.secret),
            town: self.setting.town.clone(),
            clock: self.clock.clone(),
            metrics: self.metrics.clone(),
        };
        let operator = match moderation.store {
            Some(store) => Some(Operator::start(config, store, gateway.clone()).await),
            None => None,
        };
        spawn_vital("listener", gateway.clone().listen(listener, site));
        Ok((gateway, operator))
    }

    /// The watchdog starts no sooner, since start-up may keep this thread for a while.
    pub async fn run_until<T>(&self, end: impl Future<Output = T>) -> T {
        self.watchdog.start();
        end.await
    }

    /// Drains until the deadline or a further signal.
    pub async fn stop(&self, drain: impl Future<Output = ()>, signals: &mut StopSignals) {
        tracing::info!("stopping");
        let within = self.drain_within;
        tokio::select! {
            biased;
            drained = tokio::time::timeout(within, drain) => if drained.is_err() {
                tracing::warn!("--drain-secs ran out before the work here was done");
            },
            () = signals.next() => {}
        }
    }
}

pub fn open_town(flags: &Common) -> Result<Town, Fault> {
    match &flags.town {
        Some(folder) => Town::open(folder).map_err(|faults| format!("the town cannot be served\n{faults}")),
        None => Ok(Town::built_in()),
    }
}

/// A wrong password or kind of URL ends start-up. A Redis that is down doesn't, since it may only be starting too.
pub async fn redis(url: &str, flags: &Common) -> Result<RedisStore, StoreError> {
    let store = RedisStore::new(url, &flags.redis_prefix)?;
    match store.ping().await {
        Err(refused @ StoreError::Refused(_)) => Err(refused),
        _ => Ok(store),
    }
}

/// Raises the limit on open files, and keeps below it so that the last collectors are told `full`.
fn sockets_max(wanted: u64) -> usize {
    let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
    let possible = files.saturating_sub(SPARE_FILES).max(files / 2);
    if possible < wanted {
        tracing::warn!("the limit on open files (ulimit -n) is {files}, so at most {possible} sockets are taken");
    }
    wanted.min(possible) as usize
}
