//! A town's files, wherever they are kept, and the limits on reading them.

use crate::faults::{At, Report};
use crate::limits::{CELLS_MAX, ELEMENTS_MAX, FILES_MAX, TOWN_BYTES_MAX};
use crate::names::{closest, quote};
use sha2::{Digest, Sha256};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

/// Paths are relative to the town's folder, with `/` between their parts.
pub trait Files {
    /// It must not hold much more than `bytes_max` in memory, however large the file is.
    fn read(&self, path: &str, bytes_max: usize) -> Result<Vec<u8>, Unread>;

    /// The names in a folder, in any order. A folder's name ends in `/`. A missing folder is empty.
    fn list(&self, folder: &str) -> Result<Vec<String>, Unread>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Missing,
    TooBig,
    /// It is not within the town's folder.
    Outside,
    Failed(String),
}

/// Files in memory, by path.
impl<Bytes: AsRef<[u8]>> Files for BTreeMap<String, Bytes> {
    fn read(&self, path: &str, bytes_max: usize) -> Result<Vec<u8>, Unread> {
        match self.get(path).map(AsRef::as_ref) {
            Some(bytes) if bytes.len() > bytes_max => Err(Unread::TooBig),
            Some(bytes) => Ok(bytes.to_vec()),
            None if leaves_folder(path) => Err(Unread::Outside),
            None => Err(Unread::Missing),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, Unread> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let names = self.keys().filter_map(|path| path.strip_prefix(&prefix)?.split_inclusive('/').next());
        Ok(names.collect::<BTreeSet<_>>().into_iter().map(String::from).collect())
    }
}

pub(crate) fn leaves_folder(path: &str) -> bool {
    path.starts_with('/') || path.split('/').any(|part| part == "..") || path.get(1..3) == Some(":/")
}

/// The path that `file` means by `reference`.
pub(crate) fn beside(file: &str, reference: &str) -> String {
    let reference = reference.replace('\\', "/");
    if reference.starts_with('/') || reference.get(1..3) == Some(":/") {
        return reference;
    }
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in reference.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The path without its extension, and the extension in lower case.
pub(crate) fn split_extension(path: &str) -> (&str, String) {
    match path.rsplit_once('.') {
        Some((stem, extension)) if !extension.contains('/') => (stem, extension.to_ascii_lowercase()),
        _ => (path, String::new()),
    }
}

/// One reading of a town: it reports what cannot be read, counts against the limits, and hashes what it hands out.
pub(crate) struct Source<'a> {
    files: &'a dyn Files,
    pub report: &'a Report,
    pub elements_left: Cell<usize>,
    pub cells_left: Cell<usize>,
    /// In format 1 the properties `to` and `occasion` are the host game's own.
    pub is_format_1: Cell<bool>,
    bytes_left: Cell<usize>,
    files_left: Cell<usize>,
    hash: RefCell<Sha256>,
}

impl<'a> Source<'a> {
    pub fn new(files: &'a dyn Files, report: &'a Report) -> Self {
        Self {
            files,
            report,
            elements_left: ELEMENTS_MAX.into(),
            cells_left: CELLS_MAX.into(),
            is_format_1: false.into(),
            bytes_left: TOWN_BYTES_MAX.into(),
            files_left: FILES_MAX.into(),
            hash: Default::default(),
        }
    }

    /// A property's value, unless the town's format gives it no meaning.
    pub fn since_format_2<'v>(&self, property: &str, value: Option<&'v str>, at: &At) -> Option<&'v str> {
        let value = value.map(str::trim).filter(|value| !value.is_empty())?;
        if self.is_format_1.get() {
            let problem = format!("the property \"{property}\" has no effect in format 1");
            self.report.warn(at, problem, "set format = 2 in town.toml, unless the property is your game's own");
        }
        Some(value).filter(|_| !self.is_format_1.get())
    }

    pub fn bytes(&self, path: &str, bytes_max: usize, wanted_at: &At) -> Option<Vec<u8>> {
        self.read(path, bytes_max, wanted_at).inspect(|bytes| self.add_to_hash(path, bytes))
    }

    /// Without its byte-order mark and with plain line ends, so that neither changes the town's version.
    pub fn text(&self, path: &str, bytes_max: usize, wanted_at: &At) -> Option<String> {
        let text = match decode(self.read(path, bytes_max, wanted_at)?) {
            Ok(text) if text.contains('\r') => text.replace("\r\n", "\n").replace('\r', "\n"),
            Ok(text) => text,
            Err(line) => {
                let at = At::file(path).on_line(line);
                return self.report.refuse(&at, "this is not UTF-8 text", "save the file with the encoding UTF-8");
            }
        };
        self.add_to_hash(path, text.as_bytes());
        Some(text)
    }

    /// Every file below a folder, in order, without the hidden ones that systems and editors leave about.
    pub fn below(&self, folder: &str) -> Option<Vec<String>> {
        let (mut folders, mut paths, mut seen) = (vec![folder.to_string()], Vec::new(), 0);
        while let Some(folder) = folders.pop() {
            let names =
                self.files.list(&folder).map_err(|why| self.explain(&folder, why, 0, &At::file(&folder))).ok()?;
            let is_litter = |name: &str| name.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(&name);
            for name in names.iter().filter(|name| !is_litter(name)) {
                seen += 1;
                if seen > FILES_MAX {
                    self.too_many_files(&At::file(&folder));
                    return None;
                }
                match name.strip_suffix('/') {
                    Some(name) => folders.push(format!("{folder}/{name}")),
                    None => paths.push(format!("{folder}/{name}")),
                }
            }
        }
        paths.sort();
        Some(paths)
    }

    /// The names in the town's own folder.
    pub fn top(&self) -> Vec<String> {
        let mut names = self.files.list("").unwrap_or_default();
        names.sort();
        names
    }

    pub fn version(&self) -> String {
        self.hash.borrow().clone().finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn read(&self, path: &str, bytes_max: usize, wanted_at: &At) -> Option<Vec<u8>> {
        let Some(files_left) = self.files_left.get().checked_sub(1) else {
            self.too_many_files(&At::file(&wanted_at.file));
            return None;
        };
        self.files_left.set(files_left);
        let bytes = self.files.read(path, bytes_max.min(self.bytes_left.get()));
        let bytes = bytes.map_err(|why| self.explain(path, why, bytes_max, wanted_at)).ok()?;
        self.bytes_left.set(self.bytes_left.get().saturating_sub(bytes.len()));
        Some(bytes)
    }

    fn too_many_files(&self, at: &At) {
        self.report.fault(at, format!("the town has over {FILES_MAX} files"), "pack loose pictures into sheets");
    }

    fn explain(&self, path: &str, why: Unread, bytes_max: usize, at: &At) {
        let name = quote(path);
        let (problem, mend) = match why {
            Unread::Missing => {
                let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
                let names = self.files.list(folder).unwrap_or_default();
                let mend = match closest(file, names.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean {}? Letter case counts in a file's name", quote(near)),
                    None => "put the file there, or correct its name".into(),
                };
                (format!("the file {name} is missing"), mend)
            }
            Unread::TooBig if self.bytes_left.get() < bytes_max => (
                format!("with {name} the town's files are over {} MiB", TOWN_BYTES_MAX >> 20),
                "use fewer or smaller images".into(),
            ),
            Unread::TooBig => (
                format!("the file {name} is over {} MiB", bytes_max >> 20),
                "make it smaller; a map shrinks with the tile layer format Base64 (zlib compressed)".into(),
            ),
            Unread::Outside => {
                (format!("{name} is outside the town's folder"), "copy it into the folder, and use the copy".into())
            }
            Unread::Failed(why) => (format!("{name} cannot be read: {why}"), "make it a plain, readable file".into()),
        };
        self.report.fault(at, problem, mend);
    }

    fn add_to_hash(&self, path: &str, bytes: &[u8]) {
        let mut hash = self.hash.borrow_mut();
        for part in [path.as_bytes(), bytes] {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
    }
}

/// UTF-8, or UTF-16 where a byte-order mark says so. The error is the first line that is neither.
fn decode(bytes: Vec<u8>) -> Result<String, u32> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(rest.as_chunks().0.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| 1)
    };
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => match String::from_utf8(bytes) {
            Ok(text) if text.starts_with('\u{feff}') => Ok(text.trim_start_matches('\u{feff}').into()),
            Ok(text) => Ok(text),
            Err(error) => {
                let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                Err(sound.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1)
            }
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_read_from_its_own_files_folder() {
        assert_eq!(beside("maps/a.tmx", "..\\art/./b.tsx"), "art/b.tsx");
        assert_eq!(beside("a.tmx", "../../b.tsx"), "../../b.tsx");
        assert_eq!(beside("maps/a.tmx", "C:\\art\\b.png"), "C:/art/b.png");
        assert!(["../b", "/b", "C:/b"].into_iter().all(leaves_folder) && !leaves_folder("a/..b"));
    }
}
