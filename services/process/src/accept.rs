//! The accept loop of every listener.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(250);

/// Runs `serve` on each connection, on this thread, for as long as the process lives.
///
/// Past `limit` the oldest connection is dropped, so those that stall never keep a new one waiting. One that has earned
/// a longer stay, such as a WebSocket or a link, leaves the count by moving to a task of its own.
pub async fn accept<F: Future + 'static>(listener: TcpListener, limit: usize, serve: impl Fn(TcpStream) -> F) {
    // One listener must not use up the files that the others need.
    let files = rlimit::Resource::NOFILE.get_soft().unwrap_or(u64::MAX);
    let limit = (limit as u64).min(files / 5) as usize;
    let open: Rc<RefCell<BTreeMap<u64, JoinHandle<()>>>> = Rc::default();
    for number in 0.. {
        let stream = next_connection(&listener).await;
        let (serving, others) = (serve(stream), open.clone());
        let task = actix::spawn(async move {
            serving.await;
            others.borrow_mut().remove(&number);
        });
        open.borrow_mut().insert(number, task);
        if open.borrow().len() > limit {
            let (_, oldest) = open.borrow_mut().pop_first().expect("one was just added");
            oldest.abort();
            // Waiting frees its file, and gives the newer connections their turn.
            _ = oldest.await;
        }
    }
}

async fn next_connection(listener: &TcpListener) -> TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}
