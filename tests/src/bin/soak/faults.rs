//! The ways to break a process, and what each may cost the collectors.
//!
//! The first gateway and the first node are only ever frozen, so that a slow leak has the whole soak to show in.

use fastrand::Rng;
use plaza_loadtest::Counts;
use plaza_tests::{Cluster, Process, Signal};
use std::time::Duration;
use tokio::time::sleep;

/// Long enough for links and clients to give it up.
const FROZEN_FOR: Duration = Duration::from_secs(8);
const DEAD_FOR: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    KillNode,
    FreezeNode,
    ReplaceNode,
    KillGateway,
    FreezeGateway,
    ReplaceGateway,
    KillRedis,
}

use Fault::*;

impl Fault {
    pub const ALL: [Self; 7] =
        [KillNode, FreezeNode, ReplaceNode, KillGateway, FreezeGateway, ReplaceGateway, KillRedis];

    pub fn name(self) -> &'static str {
        match self {
            KillNode => "a node killed",
            FreezeNode => "a node frozen",
            ReplaceNode => "a node replaced",
            KillGateway => "a gateway killed",
            FreezeGateway => "a gateway frozen",
            ReplaceGateway => "a gateway replaced",
            KillRedis => "Redis killed",
        }
    }

    /// Returns once the cluster is whole again.
    pub async fn strike(self, cluster: &mut Cluster, random: &mut Rng) {
        let (nodes, gateways) = (cluster.nodes.len(), cluster.gateways.len());
        match self {
            KillNode => kill(&mut cluster.nodes[random.usize(1..nodes)]).await,
            FreezeNode => freeze(&mut cluster.nodes[random.usize(..nodes)]).await,
            ReplaceNode => cluster.replace_node(random.usize(1..nodes)).await,
            KillGateway => kill(&mut cluster.gateways[random.usize(1..gateways)]).await,
            FreezeGateway => freeze(&mut cluster.gateways[random.usize(..gateways)]).await,
            ReplaceGateway => cluster.replace_gateway(random.usize(1..gateways)).await,
            KillRedis => kill(&mut cluster.redis.process).await,
        }
        cluster.linked().await;
    }

    pub fn broken_promises(self, counts: &Counts) -> Vec<String> {
        let mut broken = counts.faults();
        broken.extend([(counts.seats_lost, "seats lost"), (counts.seen_leaving, "seen to leave who hadn't")]);
        if !matches!(self, KillGateway | FreezeGateway | ReplaceGateway) {
            broken.push((counts.sockets_closed, "sockets closed"));
        }
        if matches!(self, ReplaceNode | KillRedis) {
            broken.extend([(counts.deliveries_missed, "deliveries missed"), (counts.corrections, "moves corrected")]);
        }
        broken.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}")).collect()
    }
}

async fn kill(process: &mut Process) {
    process.kill();
    sleep(DEAD_FOR).await;
    process.start_again();
}

async fn freeze(process: &mut Process) {
    process.signal(Signal::STOP);
    sleep(FROZEN_FOR).await;
    process.signal(Signal::CONT);
}
