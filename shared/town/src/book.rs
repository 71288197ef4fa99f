//! The line book: every sentence that anyone can say, in each of the town's languages.

use crate::names::fold;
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
    /// In English, by folded name.
    pub notices: BTreeMap<String, String>,
    /// By language tag.
    pub translations: BTreeMap<String, Translation>,
}

#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub lines: BTreeMap<LineId, String>,
    /// By their English names.
    pub branches: BTreeMap<String, String>,
    pub notices: BTreeMap<String, String>,
}

impl Book {
    pub fn new(
        mut lines: Vec<Line>,
        notices: BTreeMap<String, String>,
        translations: BTreeMap<String, Translation>,
    ) -> Self {
        lines.sort_by_key(|line| line.branch.is_none());
        let sayable = lines.iter().filter(|line| line.branch.is_some()).map(|line| line.id).collect();
        Self { lines, sayable, notices, translations }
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

    /// The translations that serve a request, closest first: pt-BR, then pt.
    fn chain(&self, lang: &str) -> Vec<&Translation> {
        let mut chain = Vec::new();
        let mut tag = self.language(lang);
        while let Some(translation) = self.translations.get(tag) {
            chain.push(translation);
            let Some((shorter, _)) = tag.rsplit_once('-') else { break };
            tag = self.language(shorter);
        }
        chain
    }

    pub fn text(&self, id: LineId, lang: &str) -> Option<&str> {
        let english = &self.lines.iter().find(|line| line.id == id)?.text;
        Some(self.chain(lang).into_iter().find_map(|it| it.lines.get(&id)).unwrap_or(english))
    }

    pub fn notice(&self, name: &str, lang: &str) -> Option<&str> {
        let (name, english) = self.notices.get_key_value(&fold(name))?;
        Some(self.chain(lang).into_iter().find_map(|it| it.notices.get(name)).unwrap_or(english))
    }

    /// Each line in the closest language that has it, or else in English.
    pub fn lines(&self, lang: &str) -> Vec<Line> {
        let chain = self.chain(lang);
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
