//! Moderation: the records, the API and console over them, and the webhook. It runs on its gateway's thread.
//!
//! Every gateway holds a copy of all the records, so no join waits for their store.

mod api;
mod intake;
mod metrics;
mod records;
mod rules;
mod store;
mod webhook;
mod wording;

pub use api::{routes, views};
pub use rules::limits;
pub use rules::{Action, ReportStatus, SanctionKind};
pub use store::{FileRecords, RedisRecords, Store};
pub use webhook::Webhook;

use metrics::OperatorMetrics;
use plaza_gateway::Gateway;
use plaza_identity::Ids;
use plaza_process::{Clock, Metrics, spawn_vital, ticker};
use plaza_town::Town;
use plaza_world::KeyRing;
use plaza_world::moderation::Command;
use records::Records;
use std::rc::Rc;
use std::sync::Arc;
use wording::Wording;

const SWEEP_EVERY_MS: i64 = 5_000;
const COMPACT_EVERY_MS: i64 = 3_600_000;

/// What the operator has chosen.
pub struct Settings {
    /// Without it this gateway obeys the records that others write, and does nothing else.
    pub is_on: bool,
    /// Without keys there is no API and no console.
    pub admin_keys: Option<KeyRing>,
    /// How long named reports are kept. None means that reports are anonymous.
    pub report_days: Option<u16>,
    pub webhook: Option<Webhook>,
    /// The console's files, by name.
    pub console: &'static [(&'static str, &'static [u8])],
}

pub struct Config {
    pub settings: Settings,
    pub ids: Ids,
    pub town: Arc<Town>,
    pub clock: Clock,
    pub metrics: Metrics,
}

pub struct Operator {
    config: Config,
    gateway: Rc<Gateway>,
    records: Rc<Records>,
}

impl Operator {
    /// Returns after one try at reading the store, so that a gateway which listens next knows who is banned.
    pub async fn start(config: Config, store: Store, gateway: Rc<Gateway>) -> Rc<Self> {
        let metrics = OperatorMetrics::new(config.settings.is_on.then_some(&config.metrics));
        let obedient = gateway.clone();
        let obey = move |command| obey(&obedient, command);
        let records = Records::new(store, config.settings.webhook.is_some(), config.clock.clone(), metrics, obey);
        // A failure is logged, and `follow` goes on trying.
        _ = records.refresh().await;
        spawn_vital("records", records.clone().follow());
        spawn_vital("records' sweep", sweep(records.clone(), config.settings.is_on));
        if config.settings.is_on {
            spawn_vital("records' compaction", compact(records.clone()));
        }

        let operator = Rc::new(Self { config, gateway, records });
        let Self { config, gateway, records } = &*operator;
        if let Some(days) = config.settings.report_days {
            spawn_vital("intake of reports", intake::store_named(records.clone(), gateway.reports(), days));
        } else if config.settings.webhook.is_some() {
            spawn_vital("intake of reports", intake::announce_anonymous(records.clone(), gateway.anonymous_reports()));
        }
        if let Some(webhook) = &config.settings.webhook {
            spawn_vital("webhook", webhook.clone().deliver(records.clone(), operator.wording()));
        }
        operator
    }

    /// False while a moderated gateway has never read the records, and so would let in those who are banned.
    pub fn is_ready(&self) -> bool {
        !self.config.settings.is_on || self.records.is_loaded()
    }

    pub fn has_api(&self) -> bool {
        self.config.settings.admin_keys.is_some()
    }

    fn wording(&self) -> Wording {
        Wording { town: self.config.town.clone(), ids: self.config.ids.clone() }
    }
}

fn obey(gateway: &Rc<Gateway>, command: Command) {
    if let Command::Erase(collector) = &command {
        // This gateway may have stored a walk between the erasure and hearing of it.
        let (gateway, collector) = (gateway.clone(), collector.clone());
        actix::spawn(async move { gateway.erase_walks(collector).await });
    }
    gateway.command(command);
}

async fn sweep(records: Rc<Records>, may_write: bool) {
    let mut ticks = ticker(SWEEP_EVERY_MS);
    loop {
        ticks.tick().await;
        records.forget_expired();
        while may_write && records.would_change(|draft| _ = draft.trim()) {
            let Ok(dropped) = records.commit_always(|draft| draft.trim()).await else { break };
            records.metrics.deliveries.with_label_values(&["dropped"]).inc_by(dropped as u64);
        }
        records.metrics.count(&records.ledger(), records.now());
    }
}

async fn compact(records: Rc<Records>) {
    let mut ticks = ticker(COMPACT_EVERY_MS);
    loop {
        ticks.tick().await;
        // A failure is logged, and the file is as it was.
        _ = records.compact().await;
    }
}
