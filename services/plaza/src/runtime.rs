//! The thread that a server runs on.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Moves wait for their room's beat anyway, so this adds little to what a player sees.
const NAP: Duration = Duration::from_millis(3);
/// A shorter wait means that work was already there.
const REAL_WAIT: Duration = Duration::from_micros(25);

thread_local! {
    static WAITING_SINCE: Cell<Option<Instant>> = const { Cell::new(None) };
    static LAST_WAIT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Waking for each message costs more than handling it, since every cache is cold by then. So while messages come in
/// quick succession the thread naps and takes them in batches. An idle thread never naps, and nor does a full one.
pub fn system() -> actix::SystemRunner {
    let before_waiting = || {
        if (REAL_WAIT..NAP).contains(&LAST_WAIT.take()) {
            std::thread::sleep(NAP);
        }
        WAITING_SINCE.set(Some(Instant::now()));
    };
    let after_waiting = || LAST_WAIT.set(WAITING_SINCE.take().map_or(Duration::ZERO, |since| since.elapsed()));
    actix::System::with_tokio_rt(|| {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_all().on_thread_park(before_waiting).on_thread_unpark(after_waiting);
        builder.build().expect("the system can give a thread its timers and sockets")
    })
}
