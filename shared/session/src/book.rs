//! The town's lines in each language, less those that the operator has retired.

use plaza_protocol::{Line, LineId};
use plaza_town::Town;
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

pub struct LineBook {
    town: Arc<Town>,
    retired: BTreeSet<LineId>,
    revision: u32,
    /// By language. Copying one costs more than all the rest of a welcome.
    editions: HashMap<Box<str>, Vec<Line>>,
}

impl LineBook {
    pub(crate) fn new(town: Arc<Town>) -> Self {
        Self { town, retired: BTreeSet::new(), revision: 0, editions: HashMap::new() }
    }

    /// Replaces the list, and says whether that changed it. Open clients hear of it within seconds.
    pub fn retire(&mut self, retired: BTreeSet<LineId>) -> bool {
        let changed = retired != self.retired;
        if changed {
            (self.retired, self.revision) = (retired, self.revision + 1);
            self.editions.clear();
        }
        changed
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Stands for these very lines. Gateways of one release agree on it, and a mismatch costs only sending them.
    pub fn mark(&self, language: &str) -> String {
        let mut hasher = DefaultHasher::new();
        (self.town.version(), language, &self.retired).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    /// Whoever takes them out must put them back, or they are made again.
    pub fn lines(&mut self, language: &str) -> &mut Vec<Line> {
        let lines = self.editions.entry(language.into()).or_default();
        if lines.is_empty() {
            *lines = self.town.lines(language);
            lines.retain(|line| !self.retired.contains(&line.id));
        }
        lines
    }

    pub(crate) fn can_say(&self, line: LineId) -> bool {
        self.town.can_say(line) && !self.retired.contains(&line)
    }
}
