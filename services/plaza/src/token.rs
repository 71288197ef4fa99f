//! `plaza token`.

use crate::{Fault, keys};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use plaza_process::Clock;
use plaza_protocol::{Age, Signals};

#[derive(clap::Args)]
pub struct Args {
    /// The collector's id in your game
    #[arg(long, env = "PLAZA_SUB", value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    sub: String,
    /// How long the token can be used to connect
    #[arg(long, env = "PLAZA_VALID_SECS", default_value_t = 3600, value_name = "SECONDS")]
    valid_secs: u32,
    /// under_13, 13_to_15 or 16_plus
    #[arg(long, env = "PLAZA_AGE", value_name = "BAND", value_parser = age)]
    age: Option<Age>,
    /// No lines or cards, and no recorded walk
    #[arg(long, env = "PLAZA_UNDERAGE", value_parser = BoolishValueParser::new())]
    underage: bool,
    /// No lines or cards
    #[arg(long, env = "PLAZA_COMMUNICATION_RESTRICTED", value_parser = BoolishValueParser::new())]
    communication_restricted: bool,
    /// No socket at all
    #[arg(long, env = "PLAZA_MULTIPLAYER_RESTRICTED", value_parser = BoolishValueParser::new())]
    multiplayer_restricted: bool,
}

pub fn run(args: &Args) -> Result<(), Fault> {
    let keys = keys::token_keys()?.ok_or("set PLAZA_TOKEN_KEY to the key that the server has")?;
    let signals = Signals {
        age: args.age,
        underage: args.underage.then_some(true),
        communication_restricted: args.communication_restricted.then_some(true),
        multiplayer_restricted: args.multiplayer_restricted.then_some(true),
    };
    let expires = Clock::new(None).real().0 / 1000 + i64::from(args.valid_secs);
    println!("{}", plaza_identity::sign_token(&keys, &args.sub, expires, signals));
    Ok(())
}

fn age(text: &str) -> Result<Age, serde_json::Error> {
    serde_json::from_value(text.into())
}
