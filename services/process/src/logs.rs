//! Logging to standard error: text on a terminal, JSON otherwise. A thread of its own writes, so a reader that has
//! stopped costs lines and never play.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::prelude::*;

const LINES_WAITING_MAX: usize = 4096;
const FLUSH_WITHIN: Duration = Duration::from_secs(1);

static WRITER: Mutex<Option<WorkerGuard>> = Mutex::new(None);
static DROPPED: OnceLock<ErrorCounter> = OnceLock::new();

/// Dropping it writes the lines that wait, and ends the log.
pub struct Log(());

impl Drop for Log {
    fn drop(&mut self) {
        finish();
    }
}

pub fn start() -> Result<Log, String> {
    let wanted = std::env::var("RUST_LOG").ok().filter(|level| !level.is_empty()).unwrap_or("info".into());
    let levels: Targets = wanted.parse().map_err(|error| format!("RUST_LOG={wanted}: {error}"))?;
    let queue = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(LINES_WAITING_MAX);
    let (queue, writer) = queue.thread_name("log").finish(stderr());
    *WRITER.lock().unwrap_or_else(PoisonError::into_inner) = Some(writer);
    DROPPED.get_or_init(|| queue.error_counter());

    // Libraries may log addresses, headers or passwords, so no level turns them on.
    let ours = filter_fn(|event| event.target().starts_with("plaza"));
    let format = tracing_subscriber::fmt::layer().with_writer(queue).with_target(false);
    let format = if stderr().is_terminal() { format.boxed() } else { format.json().flatten_event(true).boxed() };
    tracing_subscriber::registry().with(format).with(ours).with(levels).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    Ok(Log(()))
}

pub(crate) fn dropped_lines() -> u64 {
    DROPPED.get().map_or(0, |dropped| dropped.dropped_lines() as u64)
}

pub(crate) fn finish() {
    let mut writer = WRITER.lock().unwrap_or_else(PoisonError::into_inner);
    let (writer, (done, is_done)) = (writer.take(), mpsc::channel());
    // With a full queue the library complains on standard output, which may be the same unread pipe.
    _ = std::thread::Builder::new().spawn(move || {
        drop(writer);
        done.send(())
    });
    _ = is_done.recv_timeout(FLUSH_WITHIN);
}
