//! Builds the page and the console with npm, inside cargo's output folder, and lists their files for embedding.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const MANIFESTS: [&str; 2] = ["package.json", "package-lock.json"];
const SOURCES: [&str; 4] = ["build.mjs", "sdk", "page", "console"];
/// Each one's name, and the script that builds it.
const SITES: [(&str, &str); 2] = [("page", "build.mjs"), ("console", "console/build.mjs")];
const LEFT_OUT: [&str; 3] = ["node_modules", "dist", "tests"];

fn main() -> io::Result<()> {
    let web = folder("CARGO_MANIFEST_DIR").join("../web");
    let out = folder("OUT_DIR");
    for name in MANIFESTS.iter().chain(&SOURCES) {
        println!("cargo::rerun-if-changed={}", web.join(name).display());
    }
    println!("cargo::rerun-if-env-changed=PLAZA_REQUIRE_PAGE");

    let built = build(&web, &out);
    match &built {
        Ok(()) => {}
        Err(_) if env::var_os("PLAZA_REQUIRE_PAGE").is_some() => return built,
        Err(error) => {
            println!(
                "cargo::warning=building without the page and the console, which need Node.js 20 or later and npm"
            );
            error.to_string().lines().take(20).for_each(|line| println!("cargo::warning={line}"));
        }
    }
    for (site, _) in SITES {
        let files: Vec<_> =
            if built.is_ok() { fs::read_dir(out.join(site))?.collect::<Result<_, _>>()? } else { Vec::new() };
        let entry = |file: &fs::DirEntry| format!("({:?}, include_bytes!({:?})),", file.file_name(), file.path());
        fs::write(out.join(format!("{site}.rs")), format!("&[{}]", files.iter().map(entry).collect::<String>()))?;
    }
    Ok(())
}

/// Read as the script runs, since checkouts that share a target folder share the compiled script.
fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}

fn build(web: &Path, out: &Path) -> io::Result<()> {
    let work = out.join("web");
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
    for (site, script) in SITES {
        _ = fs::remove_dir_all(out.join(site));
        run(Command::new("node").arg(script).arg(out.join(site)).current_dir(&work))?;
    }
    Ok(())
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
