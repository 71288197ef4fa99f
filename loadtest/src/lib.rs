//! Simulated collectors, and what they saw.
//!
//! [`run`] is `plaza loadtest` and [`company_by`] is `plaza serve --bots`. Tests start a [`Crowd`] themselves, do
//! something to the servers meanwhile, and read its [`Tally`].

mod bot;
mod census;
mod command;
mod company;
mod crowd;
mod ground;
mod identity;
mod ledger;
mod mind;
mod plan;
mod report;
mod screen;
mod tally;
mod usage;
mod witness;

pub use command::{Args, run};
pub use company::{company, company_by};
pub use crowd::Crowd;
pub use plan::{Plan, Scenario};
pub use tally::{Counts, Spread, Tally, Timings};
pub use usage::Usage;

/// Why a load test could not be run, in one line for its user.
#[derive(Debug)]
pub struct Trouble(pub String);

impl std::fmt::Display for Trouble {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Trouble {}
