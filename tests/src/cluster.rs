//! Redis, nodes and gateways together.

use crate::{PATIENCE, Redis, RoomStatus, SECRET, Server, Signal, until};
use plaza_cluster::{NodeName, Pool, RoomName, owner};
use plaza_loadtest::{Crowd, Plan, Scenario};
use std::collections::BTreeSet;

/// The lists hold the processes that should be running: take one out to stop it for good.
pub struct Cluster {
    pub gateways: Vec<Server>,
    pub nodes: Vec<Server>,
    pub redis: Redis,
    env: Vec<(String, String)>,
}

impl Cluster {
    /// Every process gets `env`, which may also replace the secret.
    pub async fn start(gateways: usize, nodes: usize, env: &[(&str, &str)]) -> Self {
        let redis = Redis::start(&[]).await;
        let url = redis.url();
        let env = [&[("PLAZA_SECRET", SECRET), ("PLAZA_REDIS", &url)], env].concat();
        let env = env.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        let mut cluster = Self { gateways: vec![], nodes: vec![], redis, env };
        cluster.nodes = (0..nodes).map(|_| cluster.spawn("node", &[])).collect();
        cluster.gateways = (0..gateways).map(|_| cluster.spawn("gateway", &[])).collect();
        cluster.linked().await;
        cluster
    }

    /// A process with the cluster's settings, and `env` over them. It is not put in either list.
    pub fn spawn(&self, role: &str, env: &[(&str, &str)]) -> Server {
        let usual = self.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        Server::start(role, &[], &usual.chain(env.iter().copied()).collect::<Vec<_>>())
    }

    pub async fn add_node(&mut self) {
        self.nodes.push(self.spawn("node", &[]));
        self.linked().await;
    }

    /// As in a rolling update: a new one comes up at a new address, and then the old one drains.
    pub async fn replace_node(&mut self, index: usize) {
        self.add_node().await;
        let mut old = self.nodes.swap_remove(index);
        old.signal(Signal::TERM);
        assert_eq!(old.exited().await, Some(0));
        self.linked().await;
    }

    /// It drains, and its successor takes over its address.
    pub async fn replace_gateway(&mut self, index: usize) {
        let gateway = &mut self.gateways[index];
        gateway.signal(Signal::TERM);
        assert_eq!(gateway.exited().await, Some(0));
        gateway.start_again();
        self.linked().await;
    }

    /// Waits until all are ready, and every gateway lists exactly the nodes.
    pub async fn linked(&mut self) {
        for server in self.nodes.iter_mut().chain(&mut self.gateways) {
            server.ready().await;
        }
        let nodes: BTreeSet<_> = self.nodes.iter().map(|node| node.address.clone()).collect();
        for gateway in &self.gateways {
            until("a gateway to list exactly the running nodes", async || {
                nodes == gateway.status().await.nodes.into_iter().map(|node| node.address).collect()
            })
            .await;
        }
    }

    /// Waits until every gateway counts that many rooms and collectors.
    pub async fn counted(&self, rooms: usize, collectors: usize) {
        for gateway in &self.gateways {
            let (mut status, began) = (gateway.status().await, std::time::Instant::now());
            while (status.rooms.len(), status.rooms.iter().map(|room| room.collectors).sum()) != (rooms, collectors) {
                assert!(began.elapsed() < PATIENCE, "not {rooms} rooms and {collectors} collectors: {status:?}");
                tokio::time::sleep(std::time::Duration::from_millis(100)).await;
                status = gateway.status().await;
            }
        }
    }

    /// Waits until every room is on the node that its name hashes to, so that none is about to move.
    pub async fn balanced(&self) {
        let nodes: Vec<NodeName> = self.nodes.iter().map(|node| node.address.as_str().into()).collect();
        let is_home = |room: &RoomStatus| {
            *owner(RoomName::parse(&room.name).unwrap().key(Pool::default()), &nodes).unwrap().0 == room.node
        };
        for gateway in &self.gateways {
            until("every room to reach its node", async || gateway.status().await.rooms.iter().all(is_home)).await;
        }
    }

    /// Its index, by the first gateway's count.
    pub async fn busiest_node(&self) -> usize {
        let busiest = self.gateways[0].status().await.nodes.into_iter().max_by_key(|node| node.collectors).unwrap();
        assert!(busiest.rooms > 0, "no node has a room");
        self.nodes.iter().position(|node| node.address == busiest.address).unwrap()
    }

    /// For a crowd that is spread over all the gateways.
    pub fn plan(&self, rooms: usize, scenario: Scenario) -> Plan {
        Plan::new(self.gateways.iter().map(Server::url).collect(), rooms, scenario)
    }

    /// Full rooms, walking. Each has a zone of its own, so that racing joins can't open one more.
    pub async fn walkers(&self, rooms: usize) -> Crowd {
        let mut plan = self.plan(rooms, Scenario::Walk);
        plan.zones = ZONES[..rooms].iter().map(|zone| zone.to_string()).collect();
        let (collectors, crowd) = (plan.collectors, Crowd::start(plan).await.unwrap());
        assert!(crowd.all_seated(PATIENCE).await, "only {} were seated", crowd.seated());
        self.counted(rooms, collectors).await;
        crowd.go().await;
        crowd
    }
}

/// Ten of the default zones.
const ZONES: [&str; 10] = [
    "UTC",
    "America/New_York",
    "Europe/Berlin",
    "Asia/Tokyo",
    "America/Chicago",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "Africa/Nairobi",
    "Asia/Kolkata",
    "Australia/Sydney",
];
