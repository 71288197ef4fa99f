//! Reading the secret and the keys. They have no flags, since anyone on the machine can read a command line.

use crate::Fault;
use plaza_world::{Key, KeyRing, KeyTooShort};
use std::env::{self, VarError};
use std::path::Path;
use std::str::FromStr;

pub fn secret(file: Option<&Path>) -> Result<Option<Key>, Fault> {
    let Some(file) = file else { return variable("PLAZA_SECRET") };
    if env::var_os("PLAZA_SECRET").is_some() {
        return Err("both PLAZA_SECRET and --secret-file are set; keep one".into());
    }
    let named = |error: &dyn std::fmt::Display| format!("--secret-file {}: {error}", file.display());
    let text = std::fs::read_to_string(file).map_err(|error| named(&error))?;
    text.trim_start_matches('\u{feff}').parse().map(Some).map_err(|error: KeyTooShort| named(&error))
}

pub fn link_keys(secret: &Key) -> Result<KeyRing, Fault> {
    Ok(variable("PLAZA_LINK_KEY")?.unwrap_or_else(|| secret.derive("link").into()))
}

pub fn token_keys() -> Result<Option<KeyRing>, Fault> {
    variable("PLAZA_TOKEN_KEY")
}

/// An empty variable is a fault, not an absence: a lost token key must not quietly let guests in.
fn variable<T: FromStr<Err = KeyTooShort>>(name: &str) -> Result<Option<T>, Fault> {
    match env::var(name) {
        Ok(text) => text.parse().map(Some).map_err(|error| format!("{name}: {error}")),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(format!("{name} is not valid UTF-8")),
    }
}
