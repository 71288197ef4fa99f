//! The thread that a server runs on.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Work and the nap after it take no longer than this together. Moves wait for their room's beat anyway.
const ROUND: Duration = Duration::from_millis(15);
/// A nap is this many times as long as the work before it, so that a lone exchange is hardly held up.
const NAP_FACTOR: u32 = 10;
/// A shorter one would gather nothing.
const NAP_MIN: Duration = Duration::from_micros(500);

thread_local! {
    static WORKING_SINCE: Cell<Instant> = Cell::new(Instant::now());
}

/// Waking for each message costs more than handling it, since every cache is cold by then. So a thread that serves a
/// crowd works in rounds, and takes what has gathered in between. An idle thread never naps, and nor does a full one.
pub fn system() -> actix::SystemRunner {
    let nap = || {
        let worked = WORKING_SINCE.get().elapsed();
        let nap = (worked * NAP_FACTOR).min(ROUND.saturating_sub(worked));
        if nap >= NAP_MIN {
            std::thread::sleep(nap);
        }
    };
    actix::System::with_tokio_rt(|| {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_all().on_thread_park(nap).on_thread_unpark(|| WORKING_SINCE.set(Instant::now()));
        builder.build().expect("the system can give a thread its timers and sockets")
    })
}
