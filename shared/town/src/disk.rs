//! The only part of this crate that touches a disk.

use crate::files::{Files, Unread, leaves_folder};
use crate::limits::FILES_MAX;
use crate::{Fault, Faults, Grid, Town, load_map};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

impl Town {
    /// Reads and checks the town in a folder. Nothing outside that folder is read.
    pub fn open(dir: &Path) -> Result<Self, Faults> {
        let refuse = |problem: String, mend: &str| {
            let fault = Fault { file: dir.display().to_string(), line: None, tile: None, problem, mend: mend.into() };
            Faults { faults: vec![fault], ..Faults::default() }
        };
        let mend = "name the folder that holds town.toml; `plaza town init DIR` makes one";
        match dir.canonicalize() {
            Ok(root) if !root.is_dir() => Err(refuse("this is a file, and a town is a folder".into(), mend)),
            Ok(root) if !root.join("town.toml").exists() => Err(refuse("this folder has no town.toml".into(), mend)),
            Ok(root) => Self::load(&Folder { root, confined: true }),
            Err(error) => Err(refuse(format!("this folder cannot be opened: {error}"), mend)),
        }
    }
}

/// The walls of any Tiled map, and its warnings. Its tilesets and templates may be anywhere.
pub fn open_map(file: &Path) -> Result<(Grid, Vec<Fault>), Faults> {
    let name = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy();
    load_map(&Folder { root: file.parent().unwrap_or(file).join("."), confined: false }, &name)
}

/// Writes a town's files into a folder. If one of them is there already it writes nothing.
pub fn write_town(dir: &Path, files: &BTreeMap<String, &[u8]>) -> io::Result<()> {
    if let Some(taken) = files.keys().map(|path| dir.join(path)).find(|path| path.symlink_metadata().is_ok()) {
        let problem = format!("{} is there already, so nothing was written; name a new folder", taken.display());
        return Err(io::Error::new(ErrorKind::AlreadyExists, problem));
    }
    for (path, bytes) in files {
        let path = dir.join(path);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(dir))?;
            File::create_new(&path)?.write_all(bytes)
        };
        write().map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))?;
    }
    Ok(())
}

struct Folder {
    root: PathBuf,
    confined: bool,
}

impl Folder {
    /// Links are followed as long as they stay inside, since a mounted ConfigMap is made of them.
    fn find(&self, path: &str) -> Result<PathBuf, Unread> {
        if self.confined && leaves_folder(path) {
            return Err(Unread::Outside);
        }
        let found = self.root.join(path).canonicalize()?;
        if self.confined && !found.starts_with(&self.root) { Err(Unread::Outside) } else { Ok(found) }
    }
}

impl Files for Folder {
    fn read(&self, path: &str, bytes_max: usize) -> Result<Vec<u8>, Unread> {
        let path = self.find(path)?;
        let about = path.metadata()?;
        // Opening a pipe would wait for ever.
        if !about.is_file() {
            return Err(Unread::Failed("it is not a plain file".into()));
        }
        if about.len() > bytes_max as u64 {
            return Err(Unread::TooBig);
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        File::open(path)?.take(bytes_max as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > bytes_max { Err(Unread::TooBig) } else { Ok(bytes) }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let folder = match self.find(folder) {
            Err(Unread::Missing) => return Ok(Vec::new()),
            found => found?,
        };
        let name = |entry: fs::DirEntry| {
            format!("{}{}", entry.file_name().to_string_lossy(), if entry.path().is_dir() { "/" } else { "" })
        };
        Ok(fs::read_dir(folder)?.take(2 * FILES_MAX).map(|entry| entry.map(name)).collect::<io::Result<_>>()?)
    }
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::NotFound { Self::Missing } else { Self::Failed(error.to_string()) }
    }
}
