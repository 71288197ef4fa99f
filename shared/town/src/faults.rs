//! What is wrong with a town, where, and how to mend it.

use crate::limits::FAULTS_MAX;
use crate::names::printable;
use plaza_protocol::Tile;
use serde::Serialize;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    /// Within the town's folder.
    pub file: String,
    pub line: Option<u32>,
    /// As Tiled numbers it.
    pub tile: Option<Tile>,
    pub problem: String,
    pub mend: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if let Some(Tile { x, y }) = self.tile {
            write!(f, ", tile ({x}, {y})")?;
        }
        write!(f, ": {}\n    mend: {}", printable(&self.problem), printable(&self.mend))
    }
}

/// Why a town was refused. It prints as the whole report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Faults {
    /// In order of file and line, from town.toml on.
    pub faults: Vec<Fault>,
    /// How many more there are.
    pub unlisted: usize,
    /// What has no effect, or perhaps not the one that was meant. These alone never stop a town.
    pub warnings: Vec<Fault>,
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for fault in &self.faults {
            writeln!(f, "{fault}")?;
        }
        for warning in &self.warnings {
            writeln!(f, "warning: {warning}")?;
        }
        match (self.faults.len(), self.unlisted) {
            (1, 0) => write!(f, "Found 1 fault."),
            (listed, 0) => write!(f, "Found {listed} faults."),
            (listed, _) => write!(f, "Found more faults than these {listed}."),
        }
    }
}

impl std::error::Error for Faults {}

/// A place in a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct At {
    pub file: Arc<str>,
    pub line: Option<u32>,
    pub tile: Option<Tile>,
}

impl At {
    pub fn file(path: &str) -> Self {
        Self { file: path.into(), line: None, tile: None }
    }

    pub fn on_line(&self, line: u32) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub fn on_tile(&self, tile: Tile) -> Self {
        Self { tile: Some(tile), ..self.clone() }
    }

    fn with(&self, problem: String, mend: String) -> Fault {
        Fault { file: self.file.to_string(), line: self.line, tile: self.tile, problem, mend }
    }
}

/// Gathers faults while reading goes on, so that one run finds them all.
#[derive(Default)]
pub(crate) struct Report(RefCell<Faults>);

impl Report {
    pub fn fault(&self, at: &At, problem: impl Into<String>, mend: impl Into<String>) {
        let found = &mut *self.0.borrow_mut();
        if found.faults.len() == FAULTS_MAX {
            found.unlisted += 1;
        } else {
            add_once(&mut found.faults, at.with(problem.into(), mend.into()));
        }
    }

    /// A fault that leaves the caller with nothing to return.
    pub fn refuse<T>(&self, at: &At, problem: impl Into<String>, mend: impl Into<String>) -> Option<T> {
        self.fault(at, problem, mend);
        None
    }

    pub fn warn(&self, at: &At, problem: impl Into<String>, mend: impl Into<String>) {
        let warnings = &mut self.0.borrow_mut().warnings;
        if warnings.len() < FAULTS_MAX {
            add_once(warnings, at.with(problem.into(), mend.into()));
        }
    }

    /// Once it is, slow searches for more faults are not worth their time.
    pub fn is_full(&self) -> bool {
        self.0.borrow().unlisted > 0
    }

    /// What was read and its warnings, unless there is any fault.
    pub fn finish<T>(self, read: Option<T>) -> Result<(T, Vec<Fault>), Faults> {
        let mut found = self.0.into_inner();
        for list in [&mut found.faults, &mut found.warnings] {
            list.sort_by_cached_key(|fault| (fault.file != "town.toml", fault.file.clone(), fault.line));
        }
        debug_assert!(read.is_some() || !found.faults.is_empty(), "reading gave up without saying why");
        match read {
            Some(read) if found.faults.is_empty() => Ok((read, found.warnings)),
            _ => Err(found),
        }
    }
}

fn add_once(list: &mut Vec<Fault>, fault: Fault) {
    if !list.contains(&fault) {
        list.push(fault);
    }
}

/// Turns byte offsets into line numbers.
pub(crate) struct LineStarts(Vec<u32>);

impl LineStarts {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset as u32 + 1).collect())
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.0.partition_point(|&start| start as usize <= offset) as u32 + 1
    }
}
