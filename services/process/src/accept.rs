//! The accept loop of every listener.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(250);

/// The open connections, in the order in which they give way.
#[derive(Default)]
struct Line {
    tasks: BTreeMap<u64, JoinHandle<()>>,
    last_number: u64,
}

impl Line {
    fn join(&mut self, task: JoinHandle<()>) -> u64 {
        self.last_number += 1;
        self.tasks.insert(self.last_number, task);
        self.last_number
    }
}

/// A connection's place in its listener's count.
#[derive(Clone)]
pub struct Place {
    line: Rc<RefCell<Line>>,
    number: Rc<Cell<u64>>,
}

impl Place {
    /// Shows that the connection is of use to someone, which makes it the last to give way.
    pub fn renew(&self) {
        let mut line = self.line.borrow_mut();
        if let Some(task) = line.tasks.remove(&self.number.get()) {
            self.number.set(line.join(task));
        }
    }
}

/// Runs `serve` on each connection, on this thread, for as long as the process lives.
///
/// Past `limit` the connection that has been of no use for longest is dropped, so those that stall never keep a new one
/// waiting. Addresses play no part, since a whole school has one. A connection that has earned a longer stay, such as a
/// WebSocket or a link, leaves the count by moving to a task of its own.
pub async fn accept<F: Future + 'static>(listener: TcpListener, limit: usize, serve: impl Fn(TcpStream, Place) -> F) {
    // One listener must not use up the files that the others need.
    let files = rlimit::Resource::NOFILE.get_soft().unwrap_or(u64::MAX);
    let limit = (limit as u64).min(files / 5) as usize;
    let line: Rc<RefCell<Line>> = Rc::default();
    loop {
        let stream = next_connection(&listener).await;
        let number = Rc::new(Cell::new(0));
        let place = Place { line: line.clone(), number: number.clone() };
        let serving = serve(stream, place.clone());
        let task = actix::spawn(async move {
            serving.await;
            place.line.borrow_mut().tasks.remove(&place.number.get());
        });
        number.set(line.borrow_mut().join(task));
        if line.borrow().tasks.len() > limit {
            let (_, stalest) = line.borrow_mut().tasks.pop_first().expect("one was just added");
            stalest.abort();
            // Waiting frees its file, and gives the newer connections their turn.
            _ = stalest.await;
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
