//! Records in a folder: a heading, then a line of JSON for each write. A write has reached the disk when it returns.

use crate::rules::{Kind, Ledger, Ms, Record};
use plaza_store::StoreError;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use tempfile::Builder;

const NAME: &str = "records.jsonl";
const HEADING: &str = "{\"plaza_records\":1}\n";

pub struct FileRecords {
    path: PathBuf,
    /// Up to the end of the last whole line.
    length: u64,
    /// What was read at the start, until it is taken.
    found: Ledger,
    _lock: File,
}

impl FileRecords {
    pub fn exists_in(folder: &Path) -> bool {
        folder.join(NAME).exists()
    }

    /// A file that can't be read is left as it is.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let (path, lock) = (folder.join(NAME), File::create(folder.join("records.lock"))?);
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another server keeps its records there; give each its own"),
            TryLockError::Error(error) => error,
        })?;
        if !path.try_exists()? {
            replace(&path, &Ledger::default())?;
        }
        let (found, length) = read(&path)?;
        Ok(Self { path, length, found, _lock: lock })
    }

    pub(crate) fn take_found(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.found).all().cloned().collect()
    }

    pub(super) async fn append(&mut self, records: impl Iterator<Item = &Record>) -> Result<(), StoreError> {
        // An order is for the gateways that are running now, and it may name someone who has just been erased.
        let lasting: Vec<_> = records.filter(|record| record.key.kind != Kind::Order).collect();
        let (line, start) = (serde_json::to_string(&lasting).expect("our own types always encode") + "\n", self.length);
        self.change(move |path| {
            // Opened each time, so that a file which has been deleted takes no write.
            let (file, end) = (File::options().write(true).open(path)?, start + line.len() as u64);
            let written = file.set_len(start).and_then(|()| file.write_all_at(line.as_bytes(), start));
            written.and_then(|()| file.sync_data()).inspect_err(|_| _ = file.set_len(start)).map(|()| end)
        })
        .await
    }

    /// Writes the file afresh, so that nothing expired, erased or replaced is left in it.
    pub(crate) async fn compact(&mut self, now: Ms) -> Result<(), StoreError> {
        self.change(move |path| {
            let (mut ledger, _) = read(path)?;
            ledger.forget_expired(now);
            replace(path, &ledger)
        })
        .await?;
        self.change(|path| File::open(path.with_file_name("."))?.sync_all().and(path.metadata()).map(|file| file.len()))
            .await
    }

    /// `work` runs off the gateway's thread, and gives the file's new length.
    async fn change(&mut self, work: impl FnOnce(&Path) -> io::Result<u64> + Send + 'static) -> Result<(), StoreError> {
        let path = self.path.clone();
        let length = tokio::task::spawn_blocking(move || work(&path)).await.unwrap_or_else(|error| Err(error.into()));
        self.length = length.map_err(|error| StoreError::Outage(format!("{}: {error}", self.path.display())))?;
        Ok(())
    }
}

/// A last line that has no end was cut short by a crash, and so was never acknowledged.
fn read(path: &Path) -> io::Result<(Ledger, u64)> {
    let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
    let mut length = file.read_until(b'\n', &mut line)?;
    if line != HEADING.as_bytes() {
        return Err(io::Error::other(format!(
            "{NAME} is not version 1 of the records; a later release may have made it"
        )));
    }
    let mut ledger = Ledger::default();
    for number in 2.. {
        line.clear();
        file.read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            break;
        }
        let damaged = |_| io::Error::other(format!("line {number} of {NAME} is damaged; mend or delete that line"));
        serde_json::from_slice::<Vec<Record>>(&line)
            .map_err(damaged)?
            .into_iter()
            .for_each(|record| ledger.merge(record));
        length += line.len();
    }
    Ok((ledger, length as u64))
}

/// The file changes in one step, and is for its owner alone.
fn replace(path: &Path, ledger: &Ledger) -> io::Result<u64> {
    // Its name is fixed, so that one left by a crash is replaced and can't keep what has since been erased.
    _ = std::fs::remove_file(path.with_file_name("records.new"));
    let draft = Builder::new().prefix("records.new").rand_bytes(0).tempfile_in(path.with_file_name("."))?;
    let mut lines = BufWriter::new(draft.as_file());
    lines.write_all(HEADING.as_bytes())?;
    for record in ledger.all() {
        serde_json::to_writer(&mut lines, &[record])?;
        lines.write_all(b"\n")?;
    }
    lines.into_inner()?.sync_all()?;
    let length = draft.as_file().metadata()?.len();
    draft.persist(path)?;
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tests::{SAMPLE, sample};
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(NAME), text).unwrap();
        folder
    }

    #[tokio::test]
    async fn a_crash_at_any_byte_of_a_write_loses_that_write_alone() {
        let (whole, last) = SAMPLE.trim_end().rsplit_once('\n').unwrap();
        let before = FileRecords::open(folder_with(&format!("{whole}\n")).path()).unwrap().take_found();
        for cut in (0..=last.len()).step_by(7).chain([last.len()]) {
            let folder = folder_with(&format!("{whole}\n{}", &last[..cut]));
            let mut file = FileRecords::open(folder.path()).unwrap();
            assert_eq!(file.take_found(), before);
            file.append(serde_json::from_str::<Vec<Record>>(last).unwrap().iter()).await.unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(NAME)).unwrap(), SAMPLE);
        }
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        let damaged = SAMPLE.replacen("\n[", "\n[?", 1);
        for (text, words) in [(damaged.as_str(), "line 2 of"), ("{\"plaza_records\":2}\n", "later release")] {
            let folder = folder_with(text);
            assert!(FileRecords::open(folder.path()).err().unwrap().to_string().contains(words));
            assert_eq!(fs::read_to_string(folder.path().join(NAME)).unwrap(), text);
        }
    }

    #[tokio::test]
    async fn compacting_leaves_only_what_has_not_expired_for_the_owner_alone() {
        let (folder, mut wanted) = (folder_with(SAMPLE), sample());
        let now = wanted.all().find(|record| record.key.kind == Kind::Report).unwrap().expires;
        FileRecords::open(folder.path()).unwrap().compact(now).await.unwrap();
        wanted.forget_expired(now);
        assert!(FileRecords::open(folder.path()).unwrap().take_found().iter().eq(wanted.all()));
        assert!(!fs::read_to_string(folder.path().join(NAME)).unwrap().contains("reporter"));
        assert_eq!(folder.path().join(NAME).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
