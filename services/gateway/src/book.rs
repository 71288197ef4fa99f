//! The town as each language sees it, less the retired lines.

use crate::http::Asset;
use plaza_protocol::{Line, LineId};
use plaza_town::Town;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub(crate) struct Edition {
    pub lines: Vec<Line>,
    /// The answer to `/v1/town`.
    pub town: Asset,
}

pub(crate) struct Book {
    town: Arc<Town>,
    retired: BTreeSet<LineId>,
    revision: u32,
    editions: HashMap<String, Edition>,
}

impl Book {
    pub fn new(town: Arc<Town>) -> Self {
        Self { town, retired: BTreeSet::new(), revision: 0, editions: HashMap::new() }
    }

    pub fn retire(&mut self, retired: BTreeSet<LineId>) {
        if retired != self.retired {
            tracing::info!(count = retired.len(), "the retired lines changed");
            self.retired = retired;
            self.revision += 1;
            self.editions.clear();
        }
    }

    pub fn retired(&self) -> &BTreeSet<LineId> {
        &self.retired
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// `language` must be one of the town's own, which is what bounds the cache.
    pub fn edition(&mut self, language: &str) -> &Edition {
        self.editions.entry(language.into()).or_insert_with(|| {
            let mut view = self.town.view(language);
            view.lines.retain(|line| !self.retired.contains(&line.id));
            Edition { town: Asset::json(&view), lines: view.lines }
        })
    }
}
