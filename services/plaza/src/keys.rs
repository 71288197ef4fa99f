//! Reading the secret and the keys. They have no flags, since anyone on the machine can read a command line.

use crate::{Fault, data_dir};
use plaza_world::{Key, KeyRing, KeyTooShort};
use std::env::{self, VarError};
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::str::FromStr;
use tempfile::NamedTempFile;

const KEPT_SECRET: &str = "secret";

pub fn secret(file: Option<&Path>) -> Result<Option<Key>, Fault> {
    let Some(file) = file else { return variable("PLAZA_SECRET") };
    if env::var_os("PLAZA_SECRET").is_some() {
        return Err("both PLAZA_SECRET and --secret-file are set; keep one".into());
    }
    read(file).map(Some).map_err(|fault| format!("--secret-file {fault}"))
}

/// The secret of a `serve` that was given none. One that is there but can't be read is a fault, and is never replaced:
/// a new one would change every id.
pub fn kept_secret(data_dir: Option<&Path>) -> Result<Key, Fault> {
    let fresh: String = plaza_process::random::<32>().iter().map(|byte| format!("{byte:02x}")).collect();
    let file = data_dir::open(data_dir).and_then(|folder| match keep_unless_there(&folder, &fresh) {
        Ok(()) => Ok(folder.join(KEPT_SECRET)),
        Err(error) => Err(format!("--data-dir {}: {}", folder.display(), error.kind())),
    });
    match file {
        Ok(file) => read(&file).map_err(|fault| format!("{fault}. Restore it, or delete it to give everyone a new id")),
        Err(fault) => {
            tracing::warn!("{fault}; the secret can't be kept, so a restart will change every id and undo every hide");
            Ok(fresh.parse().expect("64 characters are enough"))
        }
    }
}

/// The file appears whole, and for its owner alone. Of two processes that race, the first wins.
fn keep_unless_there(folder: &Path, secret: &str) -> io::Result<()> {
    let file = folder.join(KEPT_SECRET);
    if file.exists() {
        return Ok(());
    }
    let mut draft = NamedTempFile::new_in(folder)?;
    writeln!(draft, "{secret}")?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(file) {
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed.error),
        _ => File::open(folder)?.sync_all(),
    }
}

fn read(file: &Path) -> Result<Key, Fault> {
    let named = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
    let text = std::fs::read_to_string(file).map_err(|error| named(&error))?;
    text.trim_start_matches('\u{feff}').parse().map_err(|error: KeyTooShort| named(&error))
}

pub fn link_keys(secret: &Key) -> Result<KeyRing, Fault> {
    Ok(variable("PLAZA_LINK_KEY")?.unwrap_or_else(|| secret.derive("link").into()))
}

pub fn token_keys() -> Result<Option<KeyRing>, Fault> {
    variable("PLAZA_TOKEN_KEY")
}

pub fn admin_keys() -> Result<Option<KeyRing>, Fault> {
    variable("PLAZA_ADMIN_KEY")
}

/// An empty variable is a fault, not an absence: a lost token key must not quietly let guests in.
fn variable<T: FromStr<Err = KeyTooShort>>(name: &str) -> Result<Option<T>, Fault> {
    match env::var(name) {
        Ok(text) => text.parse().map(Some).map_err(|error| format!("{name}: {error}")),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(format!("{name} is not valid UTF-8")),
    }
}
