//! Keeping a gateway's public keys fresh. Logins are checked against the last good set, and never wait on this thread.

use crate::Fault;
use plaza_client::fetch;
use plaza_gateway::Gateway;
use plaza_identity::PublicKeys;
use plaza_process::{Metrics, spawn_vital};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// How long a withdrawn key may go on working.
const READ_EVERY: Duration = Duration::from_secs(300);
/// Anyone can name an unknown key, so this bounds the load on the key server. It is shorter than a `hello` waits, so
/// that a stream of forged tokens can't keep a new key out.
const GAP: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub enum Source {
    Url(String),
    File(PathBuf),
}

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once("://") {
            None if !text.is_empty() => Ok(Self::File(text.into())),
            Some(("http" | "https", _)) if fetch::client().get(text).build().is_ok() => Ok(Self::Url(text.into())),
            _ => Err("give an https:// or http:// URL, or a file"),
        }
    }
}

/// A faulty file ends start-up. A URL that gives no keys doesn't, since its server may only be starting too.
pub fn watch(source: Source, gateway: Rc<Gateway>, metrics: &Metrics) -> Result<(), Fault> {
    if let Source::File(path) = &source {
        gateway.set_public_keys(read_file(path).map_err(|fault| format!("--token-jwks {fault}"))?);
    }
    let up = metrics.gauge("plaza_token_keys_up", "Whether the last reading of --token-jwks worked");
    spawn_vital("key reader", async move {
        let mut last_fault = None;
        loop {
            let fault = read(&source).await.map(|keys| gateway.set_public_keys(keys)).err();
            match &fault {
                _ if fault == last_fault => {}
                Some(fault) => tracing::warn!("--token-jwks: {fault}; any keys read before stay in use"),
                None => tracing::info!("--token-jwks can be read again"),
            }
            up.set(fault.is_none().into());
            sleep(GAP).await;
            if fault.is_none() {
                _ = timeout(READ_EVERY, gateway.keys_wanted()).await;
            }
            last_fault = fault;
        }
    });
    Ok(())
}

async fn read(source: &Source) -> Result<PublicKeys, Fault> {
    match source.clone() {
        Source::Url(url) => {
            let json = fetch::get(&url, PublicKeys::BYTES_MAX).await.map_err(|error| error.to_string())?;
            PublicKeys::parse(&json).map_err(|error| error.to_string())
        }
        Source::File(path) => tokio::task::spawn_blocking(move || read_file(&path)).await.expect("it doesn't panic"),
    }
}

fn read_file(path: &Path) -> Result<PublicKeys, Fault> {
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
    let mut json = Vec::new();
    let reading = File::open(path).and_then(|file| file.take(PublicKeys::BYTES_MAX as u64 + 1).read_to_end(&mut json));
    reading.map_err(|error| named(&error))?;
    PublicKeys::parse(&json).map_err(|error| named(&error))
}
