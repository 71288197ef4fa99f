//! Builds the page with npm, inside cargo's output folder, and lists its files for embedding.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];
const SOURCES: [&str; 3] = ["build.mjs", "sdk", "page"];
const LEFT_OUT: [&str; 3] = ["node_modules", "dist", "tests"];

fn main() -> io::Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for name in MANIFESTS.iter().chain(&SOURCES) {
        println!("cargo::rerun-if-changed={}", web.join(name).display());
    }
    println!("cargo::rerun-if-env-changed=PLAZA_REQUIRE_PAGE");

    let files = match build_page(&web, &out) {
        Ok(files) => files,
        Err(error) if env::var_os("PLAZA_REQUIRE_PAGE").is_some() => return Err(error),
        Err(error) => {
            println!("cargo::warning=building without the page, which needs Node.js 20 or later and npm");
            error.to_string().lines().take(20).for_each(|line| println!("cargo::warning={line}"));
            Vec::new()
        }
    };
    let entry = |path: &PathBuf| format!("({:?}, include_bytes!({path:?})),", path.file_name().unwrap_or_default());
    fs::write(out.join("page.rs"), format!("&[{}]", files.iter().map(entry).collect::<String>()))
}

fn build_page(web: &Path, out: &Path) -> io::Result<Vec<PathBuf>> {
    let (work, built) = (out.join("web"), out.join("page"));
    fs::create_dir_all(&work)?;
    let (lock, installed) = (fs::read(web.join(MANIFESTS[1]))?, work.join("installed"));
    for name in MANIFESTS.iter().chain(&SOURCES) {
        _ = fs::remove_dir_all(work.join(name));
        copy(&web.join(name), &work.join(name))?;
    }
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(Command::new("npm")
            .args(["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(&work))?;
        fs::write(installed, lock)?;
    }
    _ = fs::remove_dir_all(&built);
    run(Command::new("node").arg("build.mjs").arg(&built).current_dir(&work))?;
    fs::read_dir(built)?.map(|entry| Ok(entry?.path())).collect()
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if !LEFT_OUT.iter().any(|left_out| name == *left_out) {
            copy(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

fn run(command: &mut Command) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| io::Error::other(format!("cannot run {program}: {error}")))?;
    let failure = || io::Error::other(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr)));
    output.status.success().then_some(()).ok_or_else(failure)
}
