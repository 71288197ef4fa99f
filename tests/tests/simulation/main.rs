//! The real `session`, `cluster` and `world` code on a simulated clock and network, with a checker for each promise.
//!
//! `PLAZA_SEEDS=0..10000` runs other seeds, and `PLAZA_SEEDS=17..18 PLAZA_TRACE=1` tells one run's story.

mod checkers;
mod collectors;
mod doors;
mod faults;
mod gateways;
mod merges;
mod network;
mod nodes;
mod safety;
mod sim;
mod views;

use checkers::{Broken, Promise};
use faults::Weather;
use sim::{Sabotage, Sim, Tally};
use std::ops::Range;
use std::panic::catch_unwind;

fn run(seed: u64, weather: Weather, sabotage: Option<Sabotage>) -> Result<Tally, Broken> {
    catch_unwind(|| Sim::new(seed, weather, sabotage).run())
        .unwrap_or_else(|_| Err(Broken { promise: Promise::PanicsStayPut, why: "the code panicked".into() }))
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("PLAZA_SEEDS") else { return 0..200 };
    let (from, to) = range.split_once("..").expect("PLAZA_SEEDS is written like 0..200");
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn every_promise_holds_on_every_seed() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let share = |first| seeds().skip(first).step_by(threads).map(|seed| (seed, run(seed, Weather::of(seed), None)));
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    let (mut total, mut failures) = (Tally::new(), Vec::new());
    for (seed, outcome) in outcomes {
        match outcome {
            Ok(tally) => tally.into_iter().for_each(|(what, count)| *total.entry(what).or_default() += count),
            Err(Broken { promise, why }) => {
                failures.push(format!("seed {seed} ({:?}): {promise:?}: {why}", Weather::of(seed)))
            }
        }
    }
    println!("seeds {:?}: {total:?}", seeds());
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures[..failures.len().min(30)].join("\n"));
    if seeds().count() >= 200 {
        let faults =
            ["handovers", "recoveries", "changes of room", "resumes", "replaced", "panics", "floods", "merges"];
        let safety = ["clock steps", "returns from a door", "lines", "walks", "hides", "muted deeds", "bans"];
        let doors = ["passages", "resumes indoors", "recoveries indoors"];
        for what in faults.into_iter().chain(safety).chain(doors) {
            assert!(total.contains_key(what), "the runs held no {what}, so they prove nothing about them");
        }
    }
}

/// With its safeguard off, some early seed must break the promise, and that promise's checker must be the one to say so.
fn notices(sabotage: Sabotage, weather: Weather, promise: Promise) {
    let caught = (0..40).any(|seed| run(seed, weather, Some(sabotage)).is_err_and(|broken| broken.promise == promise));
    assert!(caught, "no checker of {promise:?} noticed {sabotage:?}");
}

#[test]
fn a_room_that_cannot_tell_two_logins_apart_is_noticed() {
    notices(Sabotage::IdsDifferByLogin, Weather::Calm, Promise::FortyOnce);
}

#[test]
fn a_handover_with_no_replay_is_noticed() {
    notices(Sabotage::NoReplay, Weather::Calm, Promise::SeamlessHandover);
}

#[test]
fn a_recovery_that_reserves_no_seats_is_noticed() {
    notices(Sabotage::MirrorsForgetStrangers, Weather::Showers, Promise::RoomsComeBack);
}

#[test]
fn a_return_that_does_not_ask_for_its_seat_is_noticed() {
    notices(Sabotage::NoWayBack, Weather::Showers, Promise::SeatsAreHeld);
}

#[test]
fn a_gateway_that_trusts_redis_over_its_links_is_noticed() {
    notices(Sabotage::RedisIsTheTruth, Weather::Calm, Promise::RedisIsOptional);
}

#[test]
fn an_unbounded_queue_of_inputs_is_noticed() {
    notices(Sabotage::NoInputLimit, Weather::Calm, Promise::BoundedCost);
}

#[test]
fn a_gap_with_no_roster_is_noticed() {
    notices(Sabotage::NoRosters, Weather::Storm, Promise::NoHiddenGap);
}

#[test]
fn replaying_the_input_that_caused_a_panic_is_noticed() {
    notices(Sabotage::PanicsLookLikeCrashes, Weather::Showers, Promise::PanicsStayPut);
}

#[test]
fn a_node_that_paces_by_its_wall_clock_is_noticed() {
    notices(Sabotage::OneClock, Weather::Showers, Promise::ClocksAreFollowed);
}

#[test]
fn a_gateway_that_is_not_told_a_childs_signals_is_noticed() {
    notices(Sabotage::NoSignals, Weather::Calm, Promise::SafetyTable);
}

#[test]
fn a_mirror_that_loses_its_hides_is_noticed() {
    notices(Sabotage::MirrorsForgetHides, Weather::Showers, Promise::HidesWorkBothWays);
}

#[test]
fn a_gateway_that_misses_a_sanction_is_noticed() {
    notices(Sabotage::SanctionsMissAGateway, Weather::Calm, Promise::SanctionsHold);
}

#[test]
fn a_mirror_that_loses_who_is_indoors_is_noticed() {
    notices(Sabotage::MirrorsForgetMaps, Weather::Showers, Promise::DoorsLeadOn);
}

#[test]
fn a_merge_that_brings_no_seats_is_noticed() {
    notices(Sabotage::MergesBringNothing, Weather::Calm, Promise::ThinRoomsMerge);
}
