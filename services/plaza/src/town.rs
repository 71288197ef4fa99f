//! `plaza town`: a designer's tools for a town's folder.

use clap::builder::BoolishValueParser;
use plaza_protocol::ServerMs;
use plaza_town::{
    DEFAULT_SEED, Fault, Faults, Plan, Town, Zone, bare_files, built_in_files, is_language_tag, open_map, write_town,
};
use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

#[derive(Debug, clap::Subcommand)]
pub enum TownCommand {
    /// Write out the built-in town, to edit. It never overwrites a file
    Init {
        /// The folder to write to; it is made if need be
        dir: PathBuf,
        /// Write the least town that passes instead: one small map, and nobody in it
        #[arg(long, env = "PLAZA_BARE", value_parser = BoolishValueParser::new())]
        bare: bool,
    },
    /// List every fault in a town, with its place and its mend
    Check {
        /// The folder that holds town.toml
        dir: PathBuf,
        /// Count all that is not translated into this language as a fault; give several with commas
        #[arg(long, env = "PLAZA_REQUIRE_LANG", value_name = "TAG", value_delimiter = ',', value_parser = language)]
        require_lang: Vec<String>,
        /// Print the result as one JSON object
        #[arg(long, env = "PLAZA_JSON", value_parser = BoolishValueParser::new())]
        json: bool,
    },
    /// Print a Tiled map as rows of # (blocked) and . (open)
    Map {
        /// A TMX or JSON map. Its images need not be there
        file: PathBuf,
    },
    /// Draw the map with each townsperson where they are at some time
    Where {
        /// 18:30 or 2027-06-21T18:30 on the zone's clock, or an RFC 3339 instant [default: now]
        #[arg(long, env = "PLAZA_AT", value_name = "TIME")]
        at: Option<String>,
        /// The room's IANA time zone
        #[arg(long, env = "PLAZA_ZONE", default_value_t = Zone::UTC)]
        zone: Zone,
        /// A town's folder [default: the built-in town]
        #[arg(long, env = "PLAZA_TOWN", value_name = "DIR")]
        town: Option<PathBuf>,
        /// The townspeople's seed
        #[arg(long, env = "PLAZA_SEED", default_value_t = DEFAULT_SEED)]
        seed: u64,
        /// Print the result as one JSON object
        #[arg(long, env = "PLAZA_JSON", value_parser = BoolishValueParser::new())]
        json: bool,
    },
}

type Outcome = Result<(), Box<dyn Error>>;

pub fn run(command: TownCommand) -> ExitCode {
    let outcome = match command {
        TownCommand::Init { dir, bare } => init(&dir, bare),
        TownCommand::Check { dir, require_lang, json } => check(&dir, &require_lang, json),
        TownCommand::Map { file } => map(&file),
        TownCommand::Where { at, zone, town, seed, json } => locate(at.as_deref(), zone, town.as_deref(), seed, json),
    };
    outcome.map_or_else(
        |error| {
            tell(&error.to_string());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn init(dir: &Path, bare: bool) -> Outcome {
    let files = if bare { bare_files() } else { built_in_files() };
    write_town(dir, &files)?;
    let files = files.len();
    print(&format!(
        "Wrote {files} files to {}. Edit town.toml, and open map.tmx in Tiled. Then:\n  \
         plaza town check {dir:?}\n  plaza serve --town {dir:?} --watch",
        dir.display()
    ))
}

fn language(typed: &str) -> Result<String, &'static str> {
    Some(typed.trim().replace('_', "-"))
        .filter(|tag| is_language_tag(tag))
        .ok_or("write a language's code, like fr or pt-BR")
}

fn check(dir: &Path, languages: &[String], json: bool) -> Outcome {
    let town = Town::open(dir).and_then(|town| {
        let faults: Vec<_> = languages.iter().flat_map(|lang| town.untranslated(lang)).collect();
        if faults.is_empty() { Ok(town) } else { Err(Faults { faults, unlisted: 0, warnings: town.warnings().into() }) }
    });
    if json {
        let (version, faults, warnings) = match &town {
            Ok(town) => (Some(town.version()), &[][..], town.warnings()),
            Err(report) => (None, report.faults.as_slice(), report.warnings.as_slice()),
        };
        print(&serde_json::json!({ "version": version, "faults": faults, "warnings": warnings }).to_string())?;
    }
    let town = town?;
    warn(town.warnings());
    let summary = format!(
        "{} has no faults. Tiles: {} by {}. Townspeople: {}. Lines: {}. Languages: {}. Version: {}.",
        town.name(),
        town.grid().width(),
        town.grid().height(),
        town.townspeople().len(),
        town.lines("en").len(),
        town.languages().collect::<Vec<_>>().join(", "),
        town.version(),
    );
    if json {
        tell(&summary);
        return Ok(());
    }
    print(&summary)
}

fn map(file: &Path) -> Outcome {
    let (grid, warnings) = open_map(file)?;
    warn(&warnings);
    print(&grid.rows().join("\n"))
}

fn locate(at: Option<&str>, zone: Zone, dir: Option<&Path>, seed: u64, json: bool) -> Outcome {
    let now = ServerMs(SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis().try_into()?);
    let at = at.map_or(Ok(now), |typed| zone.instant(typed, now)).map_err(|why| format!("--at: {why}"))?;
    let town = dir.map_or_else(|| Ok(Town::built_in()), Town::open)?;
    let plan = Plan::at(&town, seed, zone, at);
    print(if json { serde_json::to_string(&plan)? } else { plan.to_string() }.trim_end())
}

fn warn(warnings: &[Fault]) {
    warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
}

/// A reader that has had enough, as `head` does, is no failure.
fn print(text: &str) -> Outcome {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// With standard error gone there is nobody left to tell.
fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}
