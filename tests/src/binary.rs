//! Which `plaza` is under test.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// `$PLAZA_BIN`, or else a fresh build in the same profile as the running program.
pub fn binary() -> &'static Path {
    static BINARY: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("PLAZA_BIN") {
        // Cargo runs tests in their package's folder, and people give paths from the workspace's.
        Some(given) => {
            let given = PathBuf::from(given);
            given.canonicalize().or_else(|_| workspace().join(&given).canonicalize()).expect("PLAZA_BIN names no file")
        }
        None => build(),
    });
    &BINARY
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Cargo builds a binary for its own package's tests only.
fn build() -> PathBuf {
    let program = env::current_exe().unwrap();
    let folder = program.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).unwrap();
    let profile = if folder.ends_with("debug") { "dev".as_ref() } else { folder.file_name().unwrap() };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace()).args(["build", "--quiet", "--package", "plaza", "--profile"]).arg(profile);
    cargo.arg("--target-dir").arg(folder.parent().unwrap());
    // Some build scripts watch these, and would run again on every switch between the outer cargo and this one.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    assert!(cargo.status().is_ok_and(|status| status.success()), "could not build plaza; PLAZA_BIN can name one");
    folder.join("plaza")
}
