//! The realistic mix on a cluster that is broken again and again, and what is left at the end.

mod faults;
mod remains;

use clap::Parser;
use faults::Fault;
use plaza_loadtest::{Crowd, Scenario};
use plaza_tests::{Cluster, PATIENCE, unless_interrupted};
use remains::Remains;
use std::process::ExitCode;
use std::time::Duration;
use tokio::time::{Instant, sleep, sleep_until};

const FAULT_EVERY: Duration = Duration::from_secs(30);
/// The baseline is taken after a first crowd, since a process keeps the memory that it has once needed.
const WARM_UP: Duration = Duration::from_secs(15);

/// Soaks two gateways and three nodes, breaking a process every 30 s. PLAZA_BIN may name the binary.
#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_440))]
    minutes: u32,
    /// Forty collectors each
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..))]
    rooms: u8,
    /// Decides the faults' order and what the bots do
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    let args = Args::parse();
    unless_interrupted(async {
        let broken = soak(&args).await;
        broken.iter().for_each(|promise| println!("BROKEN: {promise}"));
        println!("{}", if broken.is_empty() { "Passed." } else { "Failed." });
        broken.is_empty()
    })
}

/// Gives everything that went wrong.
async fn soak(args: &Args) -> Vec<String> {
    let mut cluster = Cluster::start(2, 3, &[]).await;
    let first = crowd(&cluster, args).await;
    sleep(WARM_UP).await;
    first.finish(PATIENCE).await;
    let baseline = Remains::once_empty(&cluster).await;

    let mut crowd = crowd(&cluster, args).await;
    let (began, mut broken, mut random) = (Instant::now(), Vec::new(), fastrand::Rng::with_seed(args.seed));
    let mut deck = Vec::new();
    println!(" time  fault                  deliveries  lost  missed  closed  longest gap");
    for round in 0..2 * args.minutes {
        // Every kind comes once before any comes again.
        if deck.is_empty() {
            deck = Fault::ALL.to_vec();
            random.shuffle(&mut deck);
        }
        let (fault, at) = (deck.pop().unwrap(), began.elapsed().as_secs());
        fault.strike(&mut cluster, &mut random).await;
        sleep_until(began + FAULT_EVERY * (round + 1)).await;

        let lap = crowd.lap();
        let (counts, time, name) = (lap.counts, format!("{:2}:{:02}", at / 60, at % 60), fault.name());
        let (made, lost, missed) = (counts.deliveries, counts.deliveries_lost(), counts.deliveries_missed);
        let (closed, gap) = (counts.sockets_closed, lap.longest_gap.as_millis());
        println!("{time}  {name:<22}{made:>11}{lost:>6}{missed:>8}{closed:>8}{gap:>10} ms");
        let mut wrong = fault.broken_promises(&counts);
        wrong.extend(remains::panics(&cluster).await);
        if !wrong.is_empty() {
            lap.examples.iter().for_each(|example| println!("         {example}"));
            broken.push(format!("{}, {name}: {}", time.trim(), wrong.join(", ")));
        }
    }

    let tally = crowd.finish(PATIENCE).await;
    let counts = tally.counts;
    println!("\n{} deliveries, {} joins, {} reconnects", counts.deliveries, counts.joins, counts.reconnects);
    tally.reasons.iter().for_each(|(reason, times)| println!("{times} × {reason}"));
    broken.extend(counts.faults().into_iter().map(|(count, what)| format!("in all: {count} {what}")));
    if !counts.faults().is_empty() {
        tally.examples.iter().for_each(|example| println!("{example}"));
    }
    broken.extend(Remains::once_empty(&cluster).await.compare(&baseline));
    broken
}

async fn crowd(cluster: &Cluster, args: &Args) -> Crowd {
    let mut plan = cluster.plan(args.rooms.into(), Scenario::Mix);
    (plan.seed, plan.leave_echoes) = (args.seed, true);
    let crowd = Crowd::start(plan).await.unwrap();
    assert!(crowd.all_seated(PATIENCE).await, "only {} were seated", crowd.seated());
    crowd.go().await;
    crowd
}
