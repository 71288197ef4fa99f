//! The page's files: those that the build embedded, or an operator's own.

use crate::Fault;
use plaza_gateway::http::Asset;
use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));
const FOLDER_BYTES_MAX: u64 = 64 << 20;
const MISSING: &str = "<!doctype html><html lang=\"en\"><title>Plaza</title><h1>This build has no page</h1>\
<p>The server is running, but Node.js or npm was missing or failed when it was built. Install Node.js 20 or later, \
run <code>cargo clean --release -p plaza</code>, and build again.</p>";

pub fn files(folder: Option<&Path>) -> Result<HashMap<String, Asset>, Fault> {
    if let Some(folder) = folder {
        return read(folder).map_err(|error| format!("--page {}: {error}", folder.display()));
    }
    let files = if EMBEDDED.is_empty() { &[("index.html", MISSING.as_bytes())] } else { EMBEDDED };
    Ok(files.iter().map(|(name, bytes)| (name.to_string(), Asset::file(name, *bytes))).collect())
}

/// The folder's own files, less hidden ones. Folders within it are not served.
fn read(folder: &Path) -> io::Result<HashMap<String, Asset>> {
    let (mut files, mut total) = (HashMap::new(), 0);
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_file() && !name.starts_with('.') {
            total += path.metadata()?.len();
            if total > FOLDER_BYTES_MAX {
                return Err(io::Error::other(format!("it holds more than {} MiB", FOLDER_BYTES_MAX >> 20)));
            }
            files.insert(name.to_string(), Asset::file(&name, fs::read(&path)?));
        }
    }
    files.contains_key("index.html").then_some(files).ok_or(io::Error::other("it has no index.html"))
}
