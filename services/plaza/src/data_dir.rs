//! The folder in which `serve` keeps what must outlast it.

use crate::Fault;
use std::env;
use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

/// The folder that `--data-dir` names, or the user's own. If it isn't there it is made, for its owner alone.
/// It doesn't promise that a file can be written in it.
pub fn open(given: Option<&Path>) -> Result<PathBuf, Fault> {
    let folder = path(given).ok_or("--data-dir is not set, and there is no home folder")?;
    let made = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    made.map_err(|error| format!("--data-dir {}: {error}", folder.display()))?;
    Ok(folder)
}

/// Where the folder is, or would be.
pub fn path(given: Option<&Path>) -> Option<PathBuf> {
    given.map(PathBuf::from).or_else(usual)
}

/// As in the XDG Base Directory Specification, which has a relative path ignored.
fn usual() -> Option<PathBuf> {
    let named = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(named.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("plaza"))
}
