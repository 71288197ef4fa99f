//! docs/flags.md says what `--help` says. `PLAZA_UPDATE_DOCS=1 cargo test -p plaza --test flags` rewrites its tables.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/flags.md");
const MARK: &str = "<!-- What follows is written from --help by services/plaza/tests/flags.rs. -->\n";

#[test]
fn the_page_has_every_command_flag_variable_and_default() {
    let page = fs::read_to_string(PAGE).unwrap();
    let (prose, tables) = page.split_once(MARK).expect("the page has its mark");
    let wanted: String = commands("").iter().map(|(name, help)| section(name, help)).collect();
    if env::var_os("PLAZA_UPDATE_DOCS").is_some() {
        return fs::write(PAGE, format!("{prose}{MARK}{wanted}")).unwrap();
    }
    let difference = tables.lines().zip(wanted.lines()).find(|(page, help)| page != help);
    assert!(tables == wanted, "docs/flags.md differs from --help; run with PLAZA_UPDATE_DOCS=1. {difference:#?}");
}

#[test]
fn the_page_explains_each_variable_that_has_no_flag() {
    let page = fs::read_to_string(PAGE).unwrap();
    let help: String = commands("").into_iter().map(|(_, help)| help).collect();
    let words = help.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let has_flag = |word: &str| ['=', ']'].iter().any(|end| help.contains(&format!("[env: {word}{end}")));
    let flagless = |word: &&str| word.starts_with("PLAZA_") && !has_flag(word);
    let named: BTreeSet<_> = words.filter(flagless).collect();
    let rows = page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    assert_eq!(rows.filter(|name| name.starts_with("PLAZA_")).collect::<BTreeSet<_>>(), named);
}

/// The name and help of every command at or under this one.
fn commands(name: &str) -> Vec<(String, String)> {
    let mut plaza = Command::new(env!("CARGO_BIN_EXE_plaza"));
    let output = plaza.args(name.split_whitespace()).arg("--help").env_clear().output().unwrap();
    assert!(output.status.success(), "plaza{name} --help failed");
    let help = String::from_utf8(output.stdout).unwrap();
    let Some((_, list)) = help.split_once("\nCommands:\n") else { return vec![(name.into(), help)] };
    let children = list.lines().map_while(|line| line.split_whitespace().next()).filter(|child| *child != "help");
    children.flat_map(|child| commands(&format!("{name} {child}"))).collect()
}

fn section(name: &str, help: &str) -> String {
    let about = help.lines().next().unwrap().trim_end_matches('.');
    let rows: String = entries(help).iter().filter(|(flag, _)| !flag.ends_with("--help")).map(row).collect();
    format!("\n## plaza{name}\n\n{about}.\n\n| Argument | Variable | Default | Meaning |\n|---|---|---|---|\n{rows}")
}

/// Each flag or argument with its text, whether that stands beside it or below it.
fn entries(help: &str) -> Vec<(&str, String)> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    for line in help.lines().filter(|line| line.starts_with("  ")) {
        let text = line.trim();
        if line.len() - line.trim_start().len() <= 6 {
            let (flag, beside) = text.split_once("  ").unwrap_or((text, ""));
            entries.push((flag, beside.trim().into()));
        } else if let Some((_, below)) = entries.last_mut() {
            match text.strip_prefix("- ").and_then(|choice| choice.split_once(':')) {
                Some((value, meaning)) => below.push_str(&format!(" `{value}`: {}.", meaning.trim())),
                None if text == "Possible values:" => *below = format!("{}.", below.trim_end()),
                None => below.push_str(&format!(" {text}")),
            }
        }
    }
    entries
}

fn row((flag, text): &(&str, String)) -> String {
    let mut meaning = text.clone();
    let mut take = |name: &str| {
        let (before, rest) = meaning.split_once(&format!("[{name}: "))?;
        let (value, after) = rest.split_once(']')?;
        let value = value.to_string();
        meaning = format!("{before}{after}");
        Some(value)
    };
    let variable = take("env").map(|name| format!("`{}`", name.trim_end_matches('='))).unwrap_or_default();
    // A list gets spaces so that its cell can wrap.
    let default = take("default").unwrap_or_default();
    let default = if default.contains(' ') { default } else { default.replace(',', ", ") };
    let choices = take("possible values").map(|values| format!(": {values}")).unwrap_or_default();
    format!("| `{flag}` | {variable} | {default} | {}{choices} |\n", meaning.trim().replace('|', "\\|"))
}
