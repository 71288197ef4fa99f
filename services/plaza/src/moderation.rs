//! From the moderation flags to a running operator.

use crate::flags::{self, Common, Reports};
use crate::{Fault, data_dir, keys, roles};
use plaza_gateway::http::Notice;
use plaza_operator::limits::AUDIT_KEPT_DAYS;
use plaza_operator::{FileRecords, RedisRecords, Settings, Store, Webhook};
use plaza_store::RedisStore;
use std::path::Path;

const CONSOLE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/console.rs"));

pub struct Moderation {
    pub settings: Settings,
    /// None only for a `serve` that has no Redis, and with which moderation has never been used.
    pub store: Option<Store>,
}

impl Moderation {
    pub async fn prepare(
        flags: &flags::Moderation,
        common: &Common,
        walks_redis: Option<&RedisStore>,
        data_dir: Option<&Path>,
    ) -> Result<Self, Fault> {
        let (admin_keys, webhook) = (keys::admin_keys()?, flags.webhook_url.as_deref().map(webhook).transpose()?);
        let report_days = (flags.reports == Reports::Named).then_some(flags.report_days);
        let is_on = admin_keys.is_some() || webhook.is_some() || report_days.is_some() || flags.records_redis.is_some();
        if report_days.is_some() && admin_keys.is_none() && webhook.is_none() {
            tracing::warn!("named reports are being kept, but they can't be read here without PLAZA_ADMIN_KEY");
        }
        let store = match (&flags.records_redis, walks_redis) {
            (Some(url), _) => {
                let redis = roles::redis(url, common).await.map_err(|error| format!("--records-redis: {error}"))?;
                Some(Store::Redis(RedisRecords::new(redis)))
            }
            (None, Some(redis)) => {
                if is_on {
                    tracing::warn!(
                        "records share --redis with the walks, which must reach no disk; set --records-redis"
                    );
                }
                Some(Store::Redis(RedisRecords::new(redis.clone())))
            }
            (None, None) => file(data_dir, is_on)?.map(Store::File),
        };
        let is_on = is_on || matches!(store, Some(Store::File(_)));
        Ok(Self { settings: Settings { is_on, admin_keys, report_days, webhook, console: CONSOLE }, store })
    }

    pub fn notice(&self, flags: &flags::Contact) -> Notice {
        Notice {
            name: flags.operator_name.clone(),
            address: flags.operator_address.clone(),
            phone: flags.operator_phone.clone(),
            email: flags.operator_email.clone(),
            contact: flags.privacy_contact.clone(),
            report_days: self.settings.report_days,
            audit_days: self.settings.is_on.then_some(AUDIT_KEPT_DAYS),
            has_webhook: self.settings.webhook.is_some(),
        }
    }
}

fn webhook(url: &str) -> Result<Webhook, Fault> {
    let keys = std::env::var("PLAZA_WEBHOOK_KEY").map_err(|_| "--webhook-url needs PLAZA_WEBHOOK_KEY")?;
    Ok(Webhook::new(url, &keys)?)
}

/// Records from an earlier run are opened even with moderation off, so that bans hold and reports still expire.
fn file(data_dir: Option<&Path>, is_on: bool) -> Result<Option<FileRecords>, Fault> {
    let open = |folder: &Path| {
        FileRecords::open(folder).map(Some).map_err(|error| format!("--data-dir {}: {error}", folder.display()))
    };
    if is_on {
        return open(&data_dir::open(data_dir)?);
    }
    let Some(folder) = data_dir::path(data_dir).filter(|folder| FileRecords::exists_in(folder)) else {
        return Ok(None);
    };
    Ok(open(&folder).unwrap_or_else(|fault| {
        tracing::warn!("{fault}; the sanctions in it don't hold here");
        None
    }))
}
