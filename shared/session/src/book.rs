//! The town's lines in each language, less those that the operator has retired.

use plaza_protocol::{Line, LineId};
use plaza_town::Town;
use std::collections::BTreeSet;
use std::sync::Arc;

pub struct LineBook {
    town: Arc<Town>,
    retired: BTreeSet<LineId>,
    revision: u32,
}

impl LineBook {
    pub(crate) fn new(town: Arc<Town>) -> Self {
        Self { town, retired: BTreeSet::new(), revision: 0 }
    }

    /// Replaces the list, and says whether that changed it. Open clients hear of it within seconds.
    pub fn retire(&mut self, retired: BTreeSet<LineId>) -> bool {
        let changed = retired != self.retired;
        self.retired = retired;
        self.revision += u32::from(changed);
        changed
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn lines(&self, language: &str) -> Vec<Line> {
        let mut lines = self.town.lines(language);
        lines.retain(|line| !self.retired.contains(&line.id));
        lines
    }

    pub(crate) fn can_say(&self, line: LineId) -> bool {
        self.town.can_say(line) && !self.retired.contains(&line)
    }
}
