//! The cluster's promises, with real processes broken under full rooms of walking bots.

mod gateways;
mod interiors;
mod joins;
mod links;
mod nodes;
mod outage;
mod redis_failover;
mod scene;
mod slow_reader;
#[cfg(target_os = "linux")]
mod stuck;
