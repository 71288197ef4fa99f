//! Keeps the manual's links, and its map from rules to tests, true.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each family of rules, and how many it has.
const RULES: [(char, u8); 7] = [('T', 8), ('P', 6), ('E', 6), ('H', 4), ('L', 5), ('S', 8), ('D', 6)];
/// It needs a list that the project can't ship.
const UNTESTED: &str = "L3";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let ours = |path: &PathBuf| {
        !["target", "node_modules", "dist", "corpus", ".git", ".build"].iter().any(|name| path.ends_with(name))
    };
    let within = |path: PathBuf| if path.is_dir() { files(&path, ending) } else { vec![path] };
    entries.filter(ours).flat_map(within).filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

fn links(text: &str) -> impl Iterator<Item = &str> {
    text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn the_page_of_rules_lists_exactly_the_files_that_test_each() {
    let page = fs::read_to_string(root().join("docs/tests.md")).unwrap();
    let sources = [files(&root(), ".rs"), files(&root(), ".test.ts"), files(&root(), "Tests.swift")].concat();
    let sources: Vec<_> = sources.iter().map(|path| (path, fs::read_to_string(path).unwrap())).collect();
    for rule in RULES.iter().flat_map(|(family, count)| (1..=*count).map(move |number| format!("{family}{number}"))) {
        let row = page.lines().find(|line| line.starts_with(&format!("| {rule} |"))).expect(&rule);
        let listed: BTreeSet<_> = links(row).map(|link| root().join(link.trim_start_matches("../"))).collect();
        let marks = [format!("fn {}_", rule.to_lowercase()), format!("(\"{rule} "), format!("(`{rule} ")];
        let testing = sources.iter().filter(|(_, text)| marks.iter().any(|mark| text.contains(mark)));
        assert_eq!(listed, testing.map(|(path, _)| path.to_path_buf()).collect(), "the row of {rule}");
        assert_eq!(listed.is_empty(), rule == UNTESTED, "{rule} has no test");
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for page in files(&root(), ".md") {
        for link in links(&fs::read_to_string(&page).unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || (!heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
