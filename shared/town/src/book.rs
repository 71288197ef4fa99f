//! The line book: every sentence that anyone can say, and the words for things, in each of the town's languages.

use crate::Fault;
use crate::names::fold;
use plaza_protocol::{LabelKind, Labels, Line, LineId};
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
    /// The names of all that can have a label.
    pub named: BTreeMap<LabelKind, Vec<String>>,
    /// In English.
    labels: Labels,
    /// By language tag.
    pub translations: BTreeMap<String, Translation>,
}

#[derive(Debug, Default)]
pub(crate) struct Translation {
    /// The town's.
    pub name: Option<String>,
    pub labels: Labels,
    pub lines: BTreeMap<LineId, String>,
    /// By their English names.
    pub branches: BTreeMap<String, String>,
    pub notices: BTreeMap<String, String>,
}

impl Book {
    pub fn new(
        mut lines: Vec<Line>,
        notices: BTreeMap<String, String>,
        named: BTreeMap<LabelKind, Vec<String>>,
        labels: Labels,
    ) -> Self {
        lines.sort_by_key(|line| line.branch.is_none());
        let sayable = lines.iter().filter(|line| line.branch.is_some()).map(|line| line.id).collect();
        Self { lines, sayable, notices, named, labels, translations: BTreeMap::new() }
    }

    pub fn ids(&self) -> impl Iterator<Item = LineId> {
        self.lines.iter().map(|line| line.id)
    }

    /// Their English names.
    pub fn branches(&self) -> BTreeSet<&str> {
        self.lines.iter().filter_map(|line| line.branch.as_deref()).collect()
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

    pub fn town_name(&self, lang: &str) -> Option<&str> {
        self.chain(lang).into_iter().find_map(|it| it.name.as_deref())
    }

    /// Each in the closest language that has it.
    pub fn labels(&self, lang: &str) -> Labels {
        let mut labels = self.labels.clone();
        for (kind, closer) in self.chain(lang).into_iter().rev().flat_map(|it| it.labels.clone()) {
            labels.entry(kind).or_default().extend(closer);
        }
        labels
    }

    /// All that a reader of this language would get in English, as one fault for each table.
    pub fn untranslated(&self, lang: &str) -> Vec<Fault> {
        if lang.split('-').next().is_some_and(|language| language.eq_ignore_ascii_case(ENGLISH)) {
            return Vec::new();
        }
        let chain = self.chain(lang);
        let lacks = |has: &dyn Fn(&Translation) -> bool| !chain.iter().any(|it| has(it));
        let lines = self.ids().filter(|id| lacks(&|it| it.lines.contains_key(id))).map(|id| id.0.to_string());
        let branches = self.branches().into_iter().filter(|name| lacks(&|it| it.branches.contains_key(*name)));
        let notices = self.notices.keys().filter(|name| lacks(&|it| it.notices.contains_key(*name)));
        let mut tables: Vec<(String, Vec<String>)> = vec![
            ("lines".into(), lines.collect()),
            ("branches".into(), branches.map(String::from).collect()),
            ("notices".into(), notices.cloned().collect()),
        ];
        for (kind, names) in &self.named {
            let has = |it: &Translation, name| it.labels.get(kind).is_some_and(|labels| labels.contains_key(name));
            let missing = names.iter().filter(|name| lacks(&|it| has(it, *name)));
            tables.push((format!("labels.{}", kind.name()), missing.cloned().collect()));
        }
        let file = format!("lang/{}.toml", if chain.is_empty() { lang } else { self.language(lang) });
        let fault =
            |problem, mend: &str| Fault { file: file.clone(), line: None, tile: None, problem, mend: mend.into() };
        let name = self
            .town_name(lang)
            .is_none()
            .then(|| fault("the town's name is missing".into(), "add name = \"...\" at the top"));
        let tables = tables.into_iter().filter(|(_, missing)| !missing.is_empty());
        let tables = tables.map(|(table, missing)| {
            fault(format!("[{table}] lacks {}", missing.join(", ")), "add each, even one that stays the same")
        });
        name.into_iter().chain(tables).collect()
    }

    pub fn can_say(&self, id: LineId) -> bool {
        self.sayable.contains(&id)
    }
}
