//! `plaza loadtest`.

mod args;
mod progress;
mod ramp;
mod trial;

pub use args::Args;

use crate::report::{self, Outcome};
use crate::{Trouble, Usage};
use ramp::Search;
use std::fs::File;
use std::io::Write;
use std::process::ExitCode;
use tokio::sync::watch;
use trial::Trial;

pub fn run(args: Args) -> ExitCode {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|why| Trouble(format!("cannot start: {why}")));
    match runtime.and_then(|runtime| runtime.block_on(test(&args))) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(trouble) => {
            eprintln!("plaza loadtest: {trouble}");
            ExitCode::from(2)
        }
    }
}

/// Whether it stayed within the limits.
async fn test(args: &Args) -> Result<bool, Trouble> {
    let unwritable = |why| Trouble(format!("cannot write {}: {why}", args.html.clone().unwrap_or_default().display()));
    // Found out now and not after an hour's run, and without emptying an earlier report.
    if let Some(path) = &args.html {
        File::options().create(true).append(true).open(path).map_err(unwritable)?;
    }
    let trial = Trial { args, idle_server: Usage::of(&args.server_pid)?, interrupted: interrupts() };
    let outcome = match args.ramp {
        None => Outcome { report: trial.run(args.rooms).await?, ramp: None },
        Some(most) if most < args.rooms => {
            return Err(Trouble(format!("--ramp {most} is below --rooms {}", args.rooms)));
        }
        Some(most) => Search::new(args.rooms, most).run(&trial).await?,
    };

    let text = report::text(&outcome);
    // A reader that has gone away is no reason to lose the other outputs.
    let _ = if args.json {
        eprint!("{text}");
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&outcome).expect("a report is plain data"))
    } else {
        write!(std::io::stdout(), "{text}")
    };
    if let Some(path) = &args.html {
        std::fs::write(path, report::html(&outcome)).map_err(unwritable)?;
    }
    Ok(outcome.report.passed)
}

/// The first Ctrl-C ends the test early, with its report. The second ends it at once.
fn interrupts() -> watch::Receiver<bool> {
    let (tell, told) = watch::channel(false);
    tokio::spawn(async move {
        while tokio::signal::ctrl_c().await.is_ok() {
            if tell.send_replace(true) {
                std::process::exit(130);
            }
        }
    });
    told
}
