//! `serve --watch`: waiting for a save that makes a different town, and a good one.

use crate::Fault;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use plaza_town::Town;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::timeout;

/// An editor saves in several writes.
const SETTLES_WITHIN: Duration = Duration::from_millis(100);

pub struct Watch {
    folder: PathBuf,
    saved: Arc<Notify>,
    /// None while the folder is missing.
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn start(folder: &Path) -> Result<Self, Fault> {
        let mut watch = Self { folder: folder.into(), saved: Arc::default(), watcher: None };
        let watcher =
            watch.watcher().map_err(|error| format!("--watch: cannot watch {}: {error}", folder.display()))?;
        watch.watcher = Some(watcher);
        Ok(watch)
    }

    /// Prints the report of each faulty save on the way.
    pub async fn next_town(&mut self, version: &str) -> Town {
        let mut last_report = None;
        loop {
            if self.watcher.is_some() {
                self.saved.notified().await;
            }
            while timeout(SETTLES_WITHIN, self.saved.notified()).await.is_ok() {}
            // The folder itself may have been replaced, as by a checkout.
            self.watcher = self.watcher().ok();
            let folder = self.folder.clone();
            match tokio::task::spawn_blocking(move || Town::open(&folder)).await.expect("reading a town never panics") {
                Ok(town) if town.version() != version => return town,
                Ok(_) => last_report.take().into_iter().for_each(|_| println!("The town has no faults now.")),
                Err(faults) => {
                    let report = faults.to_string();
                    if last_report.replace(report.clone()).as_ref() != Some(&report) {
                        println!("{report}\nThe last good town plays on.");
                    }
                }
            }
        }
    }

    fn watcher(&self) -> notify::Result<RecommendedWatcher> {
        let saved = self.saved.clone();
        // Reading the town is an event too.
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                saved.notify_one();
            }
        })?;
        watcher.watch(&self.folder, RecursiveMode::Recursive).map(|()| watcher)
    }
}
