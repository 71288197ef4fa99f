//! Keeps a gateway's ledger and the store in step, and passes what is new in them to the gateway.

use crate::metrics::OperatorMetrics;
use crate::rules::{Body, Draft, Ledger, Ms, Order, Record, Refusal, Sanction, SanctionKind};
use crate::store::Store;
use plaza_process::{Clock, ticker};
use plaza_protocol::ServerMs;
use plaza_store::StoreError;
use plaza_world::moderation::{self, Command};
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use std::time::Duration;
use tokio::sync::{Mutex, MutexGuard};

const READ_EVERY_MS: i64 = 250;
/// How long a write waits for those ahead of it.
const TURN_WITHIN: Duration = Duration::from_secs(5);
/// How often a write is decided again because another gateway's came first.
const TRIES_MAX: usize = 8;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the records' store is unavailable, and nothing was changed: {0}")]
    NotStored(String),
    #[error("the records' store did not confirm this, so it may or may not take effect; it is safe to repeat: {0}")]
    Unconfirmed(String),
}

pub struct Records {
    ledger: RefCell<Ledger>,
    /// Held from reading to writing, so that what was decided from the ledger still holds.
    store: Mutex<Store>,
    obey: Box<dyn Fn(Command)>,
    has_webhook: bool,
    is_loaded: Cell<bool>,
    fault: RefCell<Option<String>>,
    /// Rises with each draft, so that ids made in one millisecond keep their order.
    nonce: Cell<u64>,
    clock: Clock,
    pub metrics: OperatorMetrics,
}

impl Records {
    pub fn new(
        store: Store,
        has_webhook: bool,
        clock: Clock,
        metrics: OperatorMetrics,
        obey: impl Fn(Command) + 'static,
    ) -> Rc<Self> {
        Rc::new(Self {
            ledger: RefCell::default(),
            store: Mutex::new(store),
            obey: Box::new(obey),
            has_webhook,
            is_loaded: Cell::new(false),
            fault: RefCell::default(),
            nonce: Cell::new(u64::from_le_bytes(plaza_process::random()) >> 1),
            clock,
            metrics,
        })
    }

    pub fn now(&self) -> Ms {
        self.clock.real().0
    }

    /// As last read.
    pub fn ledger(&self) -> Ref<'_, Ledger> {
        self.ledger.borrow()
    }

    /// Whether the store has been read at least once.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded.get()
    }

    /// Why the last call to the store failed, if it did.
    pub fn fault(&self) -> Option<String> {
        self.fault.borrow().clone()
    }

    /// Brings the ledger up to date.
    pub async fn refresh(&self) -> Result<(), Failure> {
        self.read(&mut *self.turn().await?).await
    }

    /// Reads what other gateways write, and restores what Redis loses, for as long as the process lives.
    pub async fn follow(self: Rc<Self>) {
        let mut ticks = ticker(READ_EVERY_MS);
        loop {
            ticks.tick().await;
            while self.follow_once().await {}
        }
    }

    /// Says whether there is more to restore.
    async fn follow_once(&self) -> bool {
        let mut store = self.store.lock().await;
        let is_read = self.read(&mut store).await.is_ok();
        match &mut *store {
            Store::Redis(redis) if is_read => match redis.restore_some(&self.ledger, self.now()).await {
                Ok(has_more) => has_more,
                Err(error) => self.note(Err(error)).unwrap_or(false),
            },
            _ => false,
        }
    }

    /// Decides from the latest records, and stores the result. Once begun it goes on, even if the caller stops waiting.
    pub async fn commit<T: 'static>(
        self: &Rc<Self>,
        decide: impl Fn(&mut Draft) -> Result<T, Refusal> + 'static,
    ) -> Result<T, Failure> {
        let records = self.clone();
        actix::spawn(async move { records.write(decide).await }).await.expect("a write neither panics nor is aborted")
    }

    /// For an action that can't be refused.
    pub async fn commit_always<T: 'static>(
        self: &Rc<Self>,
        act: impl Fn(&mut Draft) -> T + 'static,
    ) -> Result<T, Failure> {
        self.commit(move |draft| Ok(act(draft))).await
    }

    /// Drops what has expired from memory. Redis does the same by itself.
    pub fn forget_expired(&self) {
        self.ledger.borrow_mut().forget_expired(self.now());
    }

    /// Drops what has expired or been erased from the disk.
    pub async fn compact(self: &Rc<Self>) -> Result<(), Failure> {
        let records = self.clone();
        let compacting = actix::spawn(async move {
            match &mut *records.store.lock().await {
                Store::File(file) => records.note(file.compact(records.now()).await).map_err(Failure::Unconfirmed),
                Store::Redis(redis) => {
                    // A managed Redis may refuse, and looks after its own files.
                    if let Err(error) = redis.compact().await {
                        tracing::info!("the records' Redis did not rewrite its append-only file: {error}");
                    }
                    Ok(())
                }
            }
        });
        compacting.await.expect("compacting neither panics nor is aborted")
    }

    /// Whether an action would change anything, judging by the ledger as it is.
    pub fn would_change(&self, decide: impl FnOnce(&mut Draft)) -> bool {
        let ledger = self.ledger();
        let mut draft = Draft::new(&ledger, self.now(), 0, self.has_webhook);
        decide(&mut draft);
        !draft.changes.is_empty()
    }

    async fn write<T>(&self, decide: impl Fn(&mut Draft) -> Result<T, Refusal>) -> Result<T, Failure> {
        let mut store = self.turn().await?;
        for _ in 0..TRIES_MAX {
            self.read(&mut store).await?;
            let (outcome, changes) = {
                let ledger = self.ledger();
                let mut draft = Draft::new(&ledger, self.now(), self.nonce.get(), self.has_webhook);
                (decide(&mut draft)?, draft.changes)
            };
            self.nonce.set(self.nonce.get() + changes.len() as u64);
            if changes.is_empty() || self.note(store.write(&changes, self.now()).await).map_err(Failure::Unconfirmed)? {
                changes.into_iter().for_each(|change| self.take(change.record));
                return Ok(outcome);
            }
            if let Store::Redis(redis) = &*store {
                // The feed won't repeat a record that this gateway's clock made it forget too early.
                let names: Vec<_> = changes.iter().map(|change| change.record.key.to_string()).collect();
                self.note(redis.fetch(&names, |record| self.take(record)).await).map_err(Failure::NotStored)?;
            }
        }
        Err(Failure::NotStored("other gateways kept changing the same records".into()))
    }

    async fn turn(&self) -> Result<MutexGuard<'_, Store>, Failure> {
        let busy = |_| Failure::NotStored(self.fault().unwrap_or("it is busy".into()));
        tokio::time::timeout(TURN_WITHIN, self.store.lock()).await.map_err(busy)
    }

    async fn read(&self, store: &mut Store) -> Result<(), Failure> {
        match store {
            Store::File(file) => file.take_found().into_iter().for_each(|record| self.take(record)),
            Store::Redis(redis) => {
                let read = redis.read(&self.ledger, self.now(), |record| self.take(record)).await;
                self.note(read).map_err(Failure::NotStored)?;
            }
        }
        self.is_loaded.set(true);
        Ok(())
    }

    fn take(&self, record: Record) {
        let command = {
            let ledger = self.ledger();
            let known = ledger.get(&record.key);
            if known.is_some_and(|known| known.rev >= record.rev) {
                return;
            }
            match (&record.body, known.and_then(|known| known.body.as_ref())) {
                (Some(Body::Sanction(new)), _) => Some(Command::Sanction(new.collector.clone(), Some(enforced(new)))),
                (None, Some(Body::Sanction(old))) => Some(Command::Sanction(old.collector.clone(), None)),
                // An order that was given before this gateway started was not for the collectors whom it has now.
                (Some(Body::Order(order)), _) if self.is_loaded() => Some(command_for(order)),
                _ => None,
            }
        };
        self.ledger.borrow_mut().merge(record);
        command.into_iter().for_each(&self.obey);
    }

    /// A fault that lasts is logged once.
    fn note<T>(&self, result: Result<T, StoreError>) -> Result<T, String> {
        let result = result.map_err(|error| error.to_string());
        let fault = result.as_ref().err();
        match (self.fault.replace(fault.cloned()), fault) {
            _ if !self.metrics.is_shown => {}
            (None, Some(fault)) if !self.is_loaded() => {
                tracing::warn!("waiting for the records' store, and no sanction is known until it answers: {fault}")
            }
            (None, Some(fault)) => tracing::warn!("the records' store failed: {fault}; known sanctions still hold"),
            (Some(_), None) => tracing::info!("the records' store is back"),
            _ => {}
        }
        self.metrics.up.set(fault.is_none().into());
        result
    }
}

fn enforced(sanction: &Sanction) -> moderation::Sanction {
    let kind = match sanction.kind {
        SanctionKind::Mute => moderation::SanctionKind::Mute,
        SanctionKind::Ban => moderation::SanctionKind::Ban,
    };
    moderation::Sanction { kind, until: ServerMs(sanction.until) }
}

fn command_for(order: &Order) -> Command {
    match order.clone() {
        Order::Kick(collector) => Command::Kick(collector),
        Order::Notice(name) => Command::Notice(name),
        Order::Erase(collector) => Command::Erase(collector),
    }
}

#[cfg(test)]
mod tests;
