//! `plaza serve`: a gateway and a node in one process. With `--watch` both start afresh for each version of the town.

use crate::addresses::{self, Bound};
use crate::moderation::Moderation;
use crate::roles::{Process, open_town};
use crate::signals::StopSignals;
use crate::watch::Watch;
use crate::{Fault, flags, keys};
use plaza_gateway::OwnNode;
use plaza_loadtest::{Plan, company_by};
use plaza_process::{Clock, Status, admin, logs, rounds, spawn_vital};
use plaza_protocol::CollectorId;
use plaza_store::MemoryStore;
use plaza_town::{MapId, Spot, Town};
use plaza_world::Key;
use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Duration;

/// How long sockets get to hear of a new town.
const RELOAD_WITHIN: Duration = Duration::from_millis(300);

/// What outlasts a change of town.
struct Server {
    flags: flags::ServeFlags,
    public: Bound,
    admin: Bound,
    clock: Clock,
    echoes: MemoryStore,
    watch: Option<Watch>,
    signals: StopSignals,
    own_secret: Option<Key>,
    /// Where collectors stood in the town before this one.
    spots: HashMap<CollectorId, Spot>,
    has_opened: bool,
}

pub fn run(flags: flags::ServeFlags) -> Result<(), Fault> {
    let _log = logs::start()?;
    if flags.watch && (flags.common.redis.is_some() || flags.sockets.moderation.records_redis.is_some()) {
        return Err("--watch is for designing a town: leave out --redis and --records-redis".into());
    }
    let signals = rounds::system().block_on(async { StopSignals::listen() })?;
    // Before the town is read, so that no save is missed.
    let watch = flags.common.town.as_deref().filter(|_| flags.watch).map(Watch::start).transpose()?;
    let mut next = Some(open_town(&flags.common)?);
    let mut server = Server {
        public: addresses::bind("--listen", &flags.listen)?,
        admin: addresses::bind("--admin-listen", &flags.admin_listen)?,
        clock: Clock::new(flags.start_at),
        echoes: MemoryStore::default(),
        watch,
        signals,
        own_secret: None,
        spots: HashMap::new(),
        has_opened: false,
        flags,
    };
    while let Some(town) = next {
        next = match rounds::system().block_on(server.serve(town)) {
            Err(fault) if server.has_opened => {
                println!("{fault}\nNothing is served until the next save.");
                rounds::system().block_on(server.next_town(""))
            }
            outcome => outcome?,
        };
    }
    Ok(())
}

impl Server {
    /// Ends at a signal, or with the town to serve next.
    async fn serve(&mut self, town: Town) -> Result<Option<Town>, Fault> {
        let (flags, data_dir) = (&self.flags, self.flags.data_dir.as_deref());
        let bots = (flags.bots > 0).then(|| flags.sockets.logins.for_bots()).transpose()?;
        let own_secret = || self.own_secret.clone().map_or_else(|| keys::kept_secret(data_dir), Ok);
        let process = Process::prepare(&flags.common, town, self.clock.clone(), own_secret).await?;
        self.own_secret = Some(process.secret.clone());

        // Its node is its own: it joins no cluster, even if it shares a cluster's Redis for echoes.
        let (node, nodes) = (process.node(&self.public.address.to_string(), &flags.rooms, 0), MemoryStore::default());
        spawn_vital("registration", node.clone().register(nodes.clone()));
        let own_node: Option<OwnNode> = Some(Box::new(move |gateway| node.link_locally(gateway)));
        let (sockets, listener) = (&flags.sockets, self.public.listener()?);
        let moderation =
            Moderation::prepare(&sockets.moderation, &flags.common, process.redis.as_ref(), data_dir).await?;
        let (gateway, operator) = match process.redis.clone() {
            Some(redis) => process.gateway(sockets, moderation, listener, own_node, redis, nodes).await?,
            None => process.gateway(sockets, moderation, listener, own_node, self.echoes.clone(), nodes).await?,
        };
        gateway.expect_at(std::mem::take(&mut self.spots));
        let has_console = operator.as_ref().is_some_and(|operator| operator.has_api());
        let watched = gateway.clone();
        let probes = process.probes(move || Status { role: "serve".into(), ..watched.status() });
        let routes = |routes: &mut _| plaza_operator::routes(operator, routes);
        spawn_vital("admin server", admin::serve(self.admin.listener()?, probes, routes));

        let town = process.setting.town.clone();
        if std::mem::replace(&mut self.has_opened, true) {
            println!("Now serving version {} of {}", town.version(), town.name());
        } else {
            self.open(has_console, bots);
        }
        let Some(next) = process.run_until(self.next_town(town.version())).await else {
            process.stop(gateway.drain(process.drain_within), &mut self.signals).await;
            return Ok(None);
        };
        process.watchdog.stop();
        let moved = |(id, spot)| Some((id, same_spot(&town, spot, &next)?));
        self.spots = gateway.spots().into_iter().filter_map(moved).collect();
        _ = tokio::time::timeout(RELOAD_WITHIN, gateway.drain(Duration::ZERO)).await;
        Ok(Some(next))
    }

    /// None after a signal.
    async fn next_town(&mut self, version: &str) -> Option<Town> {
        let saved = async {
            match &mut self.watch {
                Some(watch) => watch.next_town(version).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            biased;
            () = self.signals.next() => None,
            next = saved => Some(next),
        }
    }

    fn open(&self, has_console: bool, bots: Option<Plan>) {
        let (address, admin) = (addresses::local(self.public.address), addresses::local(self.admin.address));
        println!("Plaza is open at http://{address} (admin http://{admin})");
        if has_console {
            println!("The console is at http://{admin}/console");
        }
        if let Some(plan) = bots {
            start_bots(&self.flags, plan, address, admin);
        }
    }
}

/// Maps are matched by name, since their order may have changed.
fn same_spot(old: &Town, spot: Spot, new: &Town) -> Option<Spot> {
    let map = old.atlas().name(spot.map).map_or(Some(MapId::PLAZA), |name| new.atlas().interior(name))?;
    Some(Spot { map, ..spot })
}

fn start_bots(flags: &flags::ServeFlags, mut plan: Plan, address: SocketAddr, admin: SocketAddr) {
    plan.urls = vec![format!("ws://{address}/v1/plaza")];
    (plan.collectors, plan.leave_echoes) = (flags.bots.into(), flags.bot_echoes);
    std::thread::spawn(move || actix::System::new().block_on(company_by(plan, format!("http://{admin}"))));
}
