//! Between the machine and the echo store: queues of walks to write and to erase. A slow store delays nobody.

use crate::Config;
use plaza_process::{Clock, Metrics};
use plaza_protocol::CollectorId;
use plaza_store::{EchoStore, StoreError};
use plaza_world::echoes::{EchoKeys, Walk};
use plaza_world::visits::Path;
use prometheus::{Gauge, IntCounterVec};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;
use tokio::sync::{Notify, oneshot};

/// Past this the oldest walk is dropped, which newer ones would have evicted anyway, and an erasure is refused.
const WAITING_MAX: usize = 64;
const READ_EVERY: Duration = Duration::from_secs(1);

struct Erasure {
    walker: CollectorId,
    done: oneshot::Sender<Result<(), StoreError>>,
}

pub(crate) struct Archive {
    keys: EchoKeys,
    clock: Clock,
    waiting: RefCell<VecDeque<Walk>>,
    erasures: RefCell<Vec<Erasure>>,
    added: Notify,
    metrics: Metrics,
    outcomes: IntCounterVec,
    backlog: Gauge,
    unreadable: Gauge,
}

impl Archive {
    pub fn new(Config { echo_keys, clock, metrics, .. }: &Config) -> Self {
        Self {
            keys: echo_keys.clone(),
            clock: clock.clone(),
            waiting: RefCell::default(),
            erasures: RefCell::default(),
            added: Notify::new(),
            metrics: metrics.clone(),
            outcomes: metrics.counters("plaza_echoes_total", "Finished walks", "outcome", &["stored", "dropped"]),
            backlog: metrics.gauge("plaza_echoes_waiting", "Finished walks waiting to be stored"),
            unreadable: metrics.gauge("plaza_echoes_unreadable", "Stored values skipped at the last reading"),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    pub fn add(&self, path: Path, walker: &CollectorId) {
        let mut waiting = self.waiting.borrow_mut();
        if waiting.len() >= WAITING_MAX {
            waiting.pop_front();
            self.outcomes.with_label_values(&["dropped"]).inc();
        }
        waiting.push_back(self.keys.seal(path, walker, plaza_process::random(), self.clock.real()));
        self.added.notify_one();
    }

    pub fn drop_waiting(&self, walker: &CollectorId) {
        self.waiting.borrow_mut().retain(|walk| !self.keys.is_by(walk, walker.0.as_bytes()));
    }

    /// It takes its turn with the writes, so none that is under way can put a walk back.
    pub async fn erase(&self, walker: CollectorId) -> Result<(), StoreError> {
        let busy = || StoreError::Outage("too many erasures are waiting for the walks' store".into());
        if self.erasures.borrow().len() >= WAITING_MAX {
            return Err(busy());
        }
        self.drop_waiting(&walker);
        let (done, answer) = oneshot::channel();
        self.erasures.borrow_mut().push(Erasure { walker, done });
        self.added.notify_one();
        answer.await.map_err(|_| busy())?
    }

    /// Works through the queues for good, and gives each reading of the store to `read`.
    pub async fn keep(self: Rc<Self>, store: impl EchoStore, read: impl Fn(Vec<Walk>)) {
        loop {
            let written = self.write_walks(&store).await;
            for Erasure { walker, done } in self.erasures.take() {
                _ = done.send(store.erase(|walk| self.keys.is_by(walk, walker.0.as_bytes())).await);
            }
            let reading = store.recent(self.clock.real()).await.map(|recent| {
                self.unreadable.set(recent.unreadable as f64);
                read(recent.walks);
            });
            self.backlog.set(self.waiting.borrow().len() as f64);
            match self.metrics.record_redis_call("echoes", written.and(reading)) {
                Some(()) => _ = tokio::time::timeout(READ_EVERY, self.added.notified()).await,
                None => tokio::time::sleep(READ_EVERY).await,
            }
        }
    }

    /// A walk stays in the queue until it is known to be stored.
    async fn write_walks(&self, store: &impl EchoStore) -> Result<(), StoreError> {
        let count = self.waiting.borrow().len();
        for _ in 0..count {
            let Some(walk) = self.waiting.borrow().front().cloned() else { break };
            store.keep(&walk).await?;
            self.waiting.borrow_mut().retain(|waiting| waiting.salt != walk.salt);
            self.outcomes.with_label_values(&["stored"]).inc();
        }
        Ok(())
    }
}
