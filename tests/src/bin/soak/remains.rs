//! What the cluster holds once everyone has left.

use plaza_tests::{Cluster, PATIENCE, Server};
use std::time::Duration;
use tokio::time::{Instant, sleep};

const MIB: f64 = 1_048_576.0;
/// A gateway that has stood in for the other has had twice the sockets, and allocators give little back.
const MEMORY_GROWTH_MAX: f64 = 1.5;
/// A pool of connections to Redis grows and shrinks.
const SPARE_FILES: f64 = 4.0;

pub struct Remains(Vec<Row>);

struct Row {
    name: &'static str,
    value: f64,
    /// The most that may be left at the end, given the baseline.
    allowed: fn(f64) -> f64,
}

impl Remains {
    /// Held seats and empty rooms take a little while to go.
    pub async fn once_empty(cluster: &Cluster) -> Self {
        let began = Instant::now();
        loop {
            sleep(Duration::from_secs(1)).await;
            let remains = Self::read(cluster).await;
            let must_go = remains.0.iter().filter(|row| (row.allowed)(row.value) == 0.0);
            if must_go.map(|row| row.value).sum::<f64>() == 0.0 || began.elapsed() > PATIENCE {
                return remains;
            }
        }
    }

    async fn read(cluster: &Cluster) -> Self {
        let (gateways, nodes) = (&cluster.gateways, &cluster.nodes);
        let none = |name, value| Row { name, value, allowed: |_| 0.0 };
        let files = |name, value| Row { name, value, allowed: |before| before + SPARE_FILES };
        let memory = |name, bytes: f64| Row { name, value: bytes / MIB, allowed: |before| before * MEMORY_GROWTH_MAX };
        Self(vec![
            none("rooms", sum(nodes, "plaza_rooms").await),
            none("actors", sum(nodes, "plaza_actors").await + sum(gateways, "plaza_actors").await),
            none("sockets", sum(gateways, "plaza_sockets").await),
            none("unanswered inputs", sum(gateways, "plaza_unanswered_inputs").await),
            none("echoes waiting", sum(gateways, "plaza_echoes_waiting").await),
            Row { name: "Redis keys", value: cluster.redis.keys().len() as f64, allowed: |before| before },
            files("a gateway's open files", most(gateways, "plaza_process_open_fds").await),
            files("a node's open files", most(nodes, "plaza_process_open_fds").await),
            memory("a gateway's MiB", most(gateways, "plaza_process_resident_memory_bytes").await),
            memory("a node's MiB", most(nodes, "plaza_process_resident_memory_bytes").await),
        ])
    }

    /// Prints both, and gives what has grown.
    pub fn compare(&self, baseline: &Self) -> Vec<String> {
        println!("\n{:<24}{:>10}{:>10}{:>10}", "", "baseline", "end", "allowed");
        let grown = self.0.iter().zip(&baseline.0).filter_map(|(end, before)| {
            let allowed = (end.allowed)(before.value);
            let [before, value, most] = [before.value, end.value, allowed].map(|it| (it * 10.0).round() / 10.0);
            println!("{:<24}{before:>10}{value:>10}{most:>10}", end.name);
            (end.value > allowed).then(|| format!("{}: {value} at the end, from {before}", end.name))
        });
        grown.collect()
    }
}

pub async fn panics(cluster: &Cluster) -> Option<String> {
    let panics = sum(&cluster.gateways, "plaza_panics_total").await + sum(&cluster.nodes, "plaza_panics_total").await;
    (panics > 0.0).then(|| format!("{panics} panics so far"))
}

async fn sum(servers: &[Server], metric: &str) -> f64 {
    each(servers, metric).await.into_iter().sum()
}

async fn most(servers: &[Server], metric: &str) -> f64 {
    each(servers, metric).await.into_iter().fold(0.0, f64::max)
}

async fn each(servers: &[Server], metric: &str) -> Vec<f64> {
    let mut values = Vec::new();
    for server in servers {
        values.push(server.metric(metric).await);
    }
    values
}
