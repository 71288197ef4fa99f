//! Ending a process that can't do its job. Its links and sockets close with it, so its rooms and collectors move on as
//! after any crash.

use crate::logs;
use futures_util::FutureExt;
use std::panic::AssertUnwindSafe;
use tokio::task::JoinHandle;

pub fn give_up(why: &str) -> ! {
    tracing::error!("{why}; exiting, so that others take over");
    logs::finish();
    std::process::exit(1)
}

/// Starts a task that the process can't do without. The runtime would swallow its panic, and go on looking healthy.
pub fn spawn_vital(name: &'static str, task: impl Future<Output = ()> + 'static) -> JoinHandle<()> {
    actix::spawn(async move {
        if AssertUnwindSafe(task).catch_unwind().await.is_err() {
            give_up(&format!("the {name} panicked"));
        }
    })
}
