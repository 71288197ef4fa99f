//! Between sessions and the echo store: a queue of walks to write and a copy of the last ones read.
//! Sessions touch only these, so a slow store delays nobody.

use crate::Gateway;
use plaza_protocol::{CollectorId, Echo, HideList};
use plaza_store::EchoStore;
use plaza_world::echoes::Walk;
use plaza_world::visits::Path;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;
use tokio::sync::Notify;

/// Past this the oldest is dropped, which newer walks would have evicted anyway.
const WAITING_MAX: usize = 64;
const READ_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Archive {
    waiting: RefCell<VecDeque<Walk>>,
    added: Notify,
    recent: RefCell<Vec<Walk>>,
}

impl Archive {
    pub fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }
}

impl Gateway {
    pub(crate) fn keep_walk(&self, path: Path, walker: &CollectorId) {
        let mut waiting = self.archive.waiting.borrow_mut();
        if waiting.len() >= WAITING_MAX {
            waiting.pop_front();
            self.metrics.echoes.with_label_values(&["dropped"]).inc();
        }
        waiting.push_back(self.config.echo_keys.seal(path, walker, plaza_process::random(), self.config.clock.real()));
        self.archive.added.notify_one();
    }

    pub(crate) fn echoes(&self, hidden: &HideList) -> Vec<Echo> {
        let config = &self.config;
        config.echo_keys.echoes(&config.setting.town, &self.archive.recent.borrow(), hidden, config.clock.real())
    }

    pub(crate) async fn keep_echoes(self: Rc<Self>, store: impl EchoStore) {
        let (archive, clock) = (&self.archive, &self.config.clock);
        loop {
            let written = self.write_walks(&store).await;
            let read = store.recent(clock.real()).await.map(|recent| {
                self.metrics.echoes_unreadable.set(recent.unreadable as f64);
                archive.recent.replace(recent.walks);
            });
            // A copy that can't be refreshed must not outlive its walks either.
            archive.recent.borrow_mut().retain(|walk| clock.real() < walk.expires());
            self.metrics.echoes_waiting.set(archive.waiting.borrow().len() as f64);
            match self.config.metrics.record_redis_call("echoes", written.and(read)) {
                Some(()) => _ = tokio::time::timeout(READ_EVERY, archive.added.notified()).await,
                None => tokio::time::sleep(READ_EVERY).await,
            }
        }
    }

    /// A walk stays in the queue until it is known to be stored.
    async fn write_walks(&self, store: &impl EchoStore) -> Result<(), plaza_store::StoreError> {
        let walks = self.archive.waiting.borrow().clone();
        for walk in walks {
            store.keep(&walk).await?;
            self.archive.waiting.borrow_mut().retain(|waiting| waiting.salt != walk.salt);
            self.metrics.echoes.with_label_values(&["stored"]).inc();
        }
        Ok(())
    }
}
