//! The line book: every sentence that anyone can say, in each of the town's languages.

use plaza_protocol::{Line, LineId};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) const ENGLISH: &str = "en";
const TAG_CHARS_MAX: usize = 64;

#[derive(Debug)]
pub(crate) struct Book {
    /// The collectors' and then the townspeople's, each in the order in which they were written.
    lines: Vec<Line>,
    /// Those that have a branch.
    sayable: BTreeSet<LineId>,
    /// By language tag.
    pub translations: BTreeMap<String, Translation>,
}

#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub lines: BTreeMap<LineId, String>,
    /// By their English names.
    pub branches: BTreeMap<String, String>,
}

impl Book {
    pub fn new(mut lines: Vec<Line>, translations: BTreeMap<String, Translation>) -> Self {
        lines.sort_by_key(|line| line.branch.is_none());
        let sayable = lines.iter().filter(|line| line.branch.is_some()).map(|line| line.id).collect();
        Self { lines, sayable, translations }
    }

    /// Drops one subtag after another until a language fits.
    pub fn language(&self, asked: &str) -> &str {
        let asked = asked.trim().chars().take(TAG_CHARS_MAX).collect::<String>().replace('_', "-");
        let mut tag = asked.as_str();
        loop {
            if let Some(found) = self.translations.keys().find(|known| known.eq_ignore_ascii_case(tag)) {
                return found;
            }
            match tag.rsplit_once('-') {
                Some((shorter, _)) => tag = shorter,
                None => return ENGLISH,
            }
        }
    }

    /// Each line in the closest language that has it: pt-BR, then pt, then English.
    pub fn lines(&self, lang: &str) -> Vec<Line> {
        let mut chain = Vec::new();
        let mut tag = self.language(lang);
        while let Some(translation) = self.translations.get(tag) {
            chain.push(translation);
            let Some((shorter, _)) = tag.rsplit_once('-') else { break };
            tag = self.language(shorter);
        }
        let translate = |line: &Line| Line {
            id: line.id,
            text: chain.iter().find_map(|it| it.lines.get(&line.id)).unwrap_or(&line.text).clone(),
            branch: (line.branch.as_ref())
                .map(|branch| chain.iter().find_map(|it| it.branches.get(branch)).unwrap_or(branch).clone()),
            unlock: line.unlock.clone(),
        };
        self.lines.iter().map(translate).collect()
    }

    pub fn can_say(&self, id: LineId) -> bool {
        self.sayable.contains(&id)
    }
}
