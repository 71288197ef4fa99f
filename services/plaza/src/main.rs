//! The one binary: flags, start-up and subcommands.

mod addresses;
mod admin;
mod data_dir;
mod flags;
mod key_set;
mod keys;
mod logins;
mod moderation;
mod page;
mod redaction;
mod retired;
mod roles;
mod serve;
mod signals;
mod status;
mod token;
mod town;
mod watch;

use clap::Parser;
use clap::error::ErrorKind;
use std::ffi::OsString;
use std::process::ExitCode;

/// What went wrong, in words for the operator.
type Fault = String;

/// A server for a small pixel town. With no command, it serves.
#[derive(Parser)]
#[command(name = "plaza", version)]
enum Command {
    /// Run all of Plaza in this process, with nothing else to start
    Serve(flags::ServeFlags),
    /// Run a cluster's gateway, which holds collectors' sockets
    Gateway(flags::GatewayFlags),
    /// Run a cluster's node, which holds rooms
    Node(flags::NodeFlags),
    /// Show nodes, zones, rooms and head counts
    Status(status::Args),
    /// Read reports, and mute, ban or erase collectors
    Admin(admin::Args),
    /// Print a token signed with PLAZA_TOKEN_KEY, as a game's back end would make one
    Token(token::Args),
    /// Make, check and preview a town's folder
    #[command(subcommand)]
    Town(town::TownCommand),
    /// Fill rooms with simulated collectors, and report what they saw
    Loadtest(Box<plaza_loadtest::Args>),
}

fn main() -> ExitCode {
    let command = match Command::try_parse_from(arguments()) {
        Ok(command) => command,
        Err(error) if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            error.exit()
        }
        Err(error) => {
            complain(&one_line(&error));
            return ExitCode::from(2);
        }
    };
    let outcome = match command {
        Command::Serve(flags) => serve::run(flags),
        Command::Gateway(flags) => roles::run(roles::gateway(flags)),
        Command::Node(flags) => roles::run(roles::node(flags)),
        Command::Status(args) => status::run(&args),
        Command::Admin(args) => admin::run(&args),
        Command::Token(args) => token::run(&args),
        Command::Town(command) => return town::run(command),
        Command::Loadtest(args) => return plaza_loadtest::run(*args),
    };
    outcome.map_or_else(
        |fault| {
            complain(&fault);
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn complain(fault: &str) {
    let variables = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("PLAZA_"));
    let given = std::env::args_os().chain(variables.map(|(_, value)| value));
    eprintln!("plaza: {}", redaction::redacted(fault, given.map(|text| text.to_string_lossy().into())));
}

fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let is_serves_flag = |word: &str| word.starts_with("--") && !["--help", "--version"].contains(&word);
    if !arguments.is_empty() && arguments.get(1).is_none_or(|word| word.to_str().is_some_and(is_serves_flag)) {
        arguments.insert(1, "serve".into());
    }
    arguments
}

/// Clap's message and its tip, without the usage.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").trim_start_matches("error: ").into()
}
