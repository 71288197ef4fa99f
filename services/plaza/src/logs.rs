//! Logging to standard error: text on a terminal, JSON otherwise.

use crate::Fault;
use std::io::{IsTerminal, stderr};
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::prelude::*;

pub fn start() -> Result<(), Fault> {
    let wanted = std::env::var("RUST_LOG").ok().filter(|level| !level.is_empty()).unwrap_or("info".into());
    let levels: Targets = wanted.parse().map_err(|error| format!("RUST_LOG={wanted}: {error}"))?;
    // Libraries may log addresses, headers or passwords, so no level turns them on.
    let ours = filter_fn(|event| event.target().starts_with("plaza"));
    let format = tracing_subscriber::fmt::layer().with_writer(stderr).with_target(false);
    let format = if stderr().is_terminal() { format.boxed() } else { format.json().flatten_event(true).boxed() };
    tracing_subscriber::registry().with(format).with(ours).with(levels).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    Ok(())
}
