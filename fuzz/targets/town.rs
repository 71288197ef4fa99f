//! A whole town with one file replaced. The input is that file's path, a newline, and its bytes.
//! A town that loads must also be able to live.
#![no_main]

use plaza_protocol::ServerMs;
use plaza_town::{Spot, Town, Zone};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

type Folder = BTreeMap<String, &'static [u8]>;

/// The harbour is small, so it loads many times faster, and it has the JSON formats and a translation.
static TOWNS: LazyLock<[(&str, Folder); 2]> = LazyLock::new(|| {
    let harbour = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/harbour"));
    [("builtin/", plaza_town::built_in_files()), ("harbour/", read(harbour, ""))]
});

fn read(folder: &Path, prefix: &str) -> Folder {
    let mut files = Folder::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        match std::fs::read(&path) {
            Ok(bytes) => _ = files.insert(name, bytes.leak()),
            Err(_) => files.extend(read(&path, &format!("{name}/"))),
        }
    }
    files
}

fn files(input: &[u8]) -> Option<BTreeMap<String, &[u8]>> {
    let (path, bytes) = input.split_at(input.iter().position(|byte| *byte == b'\n')?);
    let path = str::from_utf8(path).ok()?;
    let (path, town) = TOWNS.iter().find_map(|(name, town)| Some((path.strip_prefix(name)?, town)))?;
    let mut files: BTreeMap<String, &[u8]> = town.clone();
    *files.get_mut(path)? = &bytes[1..];
    Some(files)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match files(input).map(|files| Town::load(&files)) {
        None => {}
        Some(Err(faults)) => assert!(!faults.to_string().is_empty()),
        Some(Ok(town)) => {
            town.languages().for_each(|language| _ = town.view(language));
            assert!(town.grid().is_open(town.arrival()) && !town.handle(u64::MAX).is_empty());
            let zone: Zone = "Europe/London".parse().unwrap();
            for hours in [0, 7, 13, 20] {
                let now = ServerMs(1_800_000_000_000 + hours * 3_600_000);
                let (people, _) = plaza_town::outlook(&town, 1, zone, now, now + 20_000);
                assert!(people.iter().all(|person| town.grid().is_open((person.x, person.y).into())));
                for inside in people.into_iter().filter_map(|person| person.inside) {
                    let map = town.atlas().interior(&inside.map).unwrap();
                    assert!(town.atlas().is_open(Spot { map, tile: (inside.x, inside.y).into() }));
                }
            }
        }
    }
});
