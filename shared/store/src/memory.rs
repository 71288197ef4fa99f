//! The store for one process with no Redis.

use crate::lifetimes::Lifetimes;
use crate::{EchoStore, NodeList, Recent, StoreError};
use plaza_protocol::ServerMs;
use plaza_protocol::limits::ECHOES;
use plaza_world::echoes::Walk;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

#[derive(Clone, Default)]
pub struct MemoryStore {
    walks: Rc<RefCell<Vec<Walk>>>,
    lifetimes: Rc<RefCell<Lifetimes>>,
    nodes: Rc<RefCell<BTreeMap<String, Instant>>>,
}

impl EchoStore for MemoryStore {
    async fn keep(&self, walk: &Walk) -> Result<(), StoreError> {
        let mut walks = self.walks.borrow_mut();
        if !walks.contains(walk) {
            walks.insert(0, walk.clone());
            walks.truncate(ECHOES);
        }
        Ok(())
    }

    async fn recent(&self, now: ServerMs) -> Result<Recent, StoreError> {
        let mut walks = self.walks.borrow_mut();
        let stored = walks.iter().map(|walk| (walk.clone(), walk.expires() - now)).collect();
        *walks = self.lifetimes.borrow_mut().sort(stored, Instant::now()).sound;
        Ok(Recent { walks: walks.clone(), unreadable: 0 })
    }

    async fn erase(&self, theirs: impl Fn(&Walk) -> bool) -> Result<(), StoreError> {
        self.walks.borrow_mut().retain(|walk| !theirs(walk));
        Ok(())
    }
}

impl NodeList for MemoryStore {
    async fn register(&self, address: &str, time: Duration) -> Result<(), StoreError> {
        self.nodes.borrow_mut().insert(address.into(), Instant::now() + time);
        Ok(())
    }

    async fn nodes(&self) -> Result<Vec<String>, StoreError> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.retain(|_, until| Instant::now() < *until);
        Ok(nodes.keys().cloned().collect())
    }
}
