//! Measures what collectors notice when the busiest node is drained, killed or frozen under full rooms.

use clap::Parser;
use plaza_tests::{Cluster, PATIENCE, Signal, unless_interrupted};
use std::process::ExitCode;
use std::time::Duration;
use tokio::time::sleep;

/// Walking before and after each fault.
const CALM: Duration = Duration::from_secs(3);

/// Measures a node's drain, kill and freeze, on two gateways and two nodes. PLAZA_BIN may name the binary.
#[derive(Parser)]
struct Args {
    /// Full rooms, all walking
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=10))]
    rooms: u8,
    /// Runs of each fault, each on a fresh cluster
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
}

struct Fault {
    name: &'static str,
    signal: Signal,
    /// How long moves may stop for. With none, the fault must not show at all.
    gap_max: Option<Duration>,
}

const FAULTS: [Fault; 3] = [
    Fault { name: "drain", signal: Signal::TERM, gap_max: None },
    Fault { name: "kill", signal: Signal::KILL, gap_max: Some(Duration::from_secs(1)) },
    Fault { name: "freeze", signal: Signal::STOP, gap_max: Some(Duration::from_secs(5)) },
];

fn main() -> ExitCode {
    let args = Args::parse();
    unless_interrupted(async {
        println!("{} rooms of 40, walking", args.rooms);
        println!("fault   rooms hit  sockets closed  lost  missed  starved frames  longest gap");
        let mut all_met = true;
        for fault in &FAULTS {
            for _ in 0..args.runs {
                all_met &= measure(fault, args.rooms.into()).await;
            }
        }
        all_met
    })
}

/// Prints a row, and says whether the promise was kept.
async fn measure(fault: &Fault, rooms: usize) -> bool {
    let mut cluster = Cluster::start(2, 2, &[]).await;
    let mut crowd = cluster.walkers(rooms).await;
    sleep(CALM).await;
    let busiest = cluster.busiest_node().await;
    let mut node = cluster.nodes.remove(busiest);
    let hit = node.metric("plaza_rooms").await;

    crowd.lap();
    node.signal(fault.signal);
    cluster.linked().await;
    cluster.balanced().await;
    sleep(CALM).await;
    let during = crowd.lap();
    let tally = crowd.finish(PATIENCE).await;

    let (counts, starved, gap) = (tally.counts, during.counts.starved_frames, during.longest_gap);
    let (closed, lost, missed) = (counts.sockets_closed, counts.deliveries_lost(), counts.deliveries_missed);
    let smooth = fault.gap_max.map_or(missed + starved + counts.corrections == 0, |most| gap <= most);
    let met = smooth && counts.faults().is_empty() && closed + counts.seats_lost + counts.seen_leaving == 0;
    let (name, gap) = (fault.name, gap.as_millis());
    println!(
        "{name:<8}{hit:>9}{closed:>16}{lost:>6}{missed:>8}{starved:>16}{gap:>10} ms{}",
        if met { "" } else { "  MISSED" }
    );
    if !met {
        eprintln!("{tally:?}");
    }
    met
}
