//! Two gateways, some nodes, three full rooms walking, and the ways in which that may end.

use plaza_loadtest::{Crowd, Tally};
use plaza_protocol::limits::SEATS;
use plaza_tests::{Cluster, PATIENCE, until};
use std::collections::BTreeMap;
use std::time::Duration;
use tokio::sync::{Mutex, MutexGuard};

pub const ROOMS: usize = 3;
pub const BOTS: usize = ROOMS * SEATS;
const SETTLE_WITHIN: Duration = Duration::from_secs(20);

/// Several clusters at once would starve a small machine into failures of its own.
pub async fn turn() -> MutexGuard<'static, ()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
    ONE_AT_A_TIME.lock().await
}

pub struct Scene {
    pub cluster: Cluster,
    pub crowd: Crowd,
    rooms: BTreeMap<String, usize>,
    _turn: MutexGuard<'static, ()>,
}

impl Scene {
    pub async fn new(nodes: usize) -> Self {
        Self::with(turn().await, nodes, &[]).await
    }

    pub async fn with(turn: MutexGuard<'static, ()>, nodes: usize, env: &[(&str, &str)]) -> Self {
        let cluster = Cluster::start(2, nodes, env).await;
        let crowd = cluster.walkers(ROOMS).await;
        let mut scene = Self { rooms: crowd.rooms().await, cluster, crowd, _turn: turn };
        scene.walk_on().await;
        scene
    }

    pub async fn walk_on(&mut self) {
        walk_on(&mut self.crowd).await;
    }

    /// Nobody could tell: no socket closed, and every move reached all 39 others, once and in order.
    pub async fn ends_unnoticed(self) {
        let tally = self.ends(0).await;
        let counts = tally.counts;
        assert_eq!((counts.deliveries_missed, counts.corrections), (0, 0), "{tally:#?}");
        assert_eq!(counts.deliveries, counts.moves_sent * (SEATS as u64 - 1), "{tally:#?}");
    }

    /// After that many reconnects, all have their seat and their company, and no gap was hidden from anyone.
    /// When they leave, nothing is left behind.
    pub async fn ends(mut self, reconnects: usize) -> Tally {
        self.walk_on().await;
        let rooms = self.crowd.rooms().await;
        let tally = self.crowd.finish(SETTLE_WITHIN).await;
        let counts = tally.counts;
        assert_eq!(counts.faults(), [], "{tally:#?}");
        assert_eq!([counts.sockets_closed, counts.reconnects], [reconnects as u64; 2], "{tally:#?}");
        assert_eq!((counts.seats_lost, counts.seen_leaving), (0, 0), "{tally:#?}");
        assert_eq!(rooms, self.rooms);
        self.cluster.counted(0, 0).await;
        for server in self.cluster.gateways.iter().chain(&self.cluster.nodes) {
            assert_eq!(server.metric("plaza_panics_total").await, 0.0);
        }
        tally
    }
}

/// Waits until everyone is seated and about four more steps of each have gone round.
pub async fn walk_on(crowd: &mut Crowd) {
    assert!(crowd.all_seated(PATIENCE).await, "{:#?}", crowd.tally());
    let goal = crowd.tally().counts.deliveries + 4 * (crowd.seated() * (SEATS - 1)) as u64;
    until("moves to flow", async || crowd.tally().counts.deliveries >= goal).await;
}
