//! `plaza token`.

use crate::logins::Scope;
use crate::{Fault, keys};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use plaza_identity::Login;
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
    #[command(flatten)]
    scope: Scope,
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
    let (issuer, audience) = (args.scope.token_issuer.as_deref(), args.scope.token_audience.as_deref());
    println!("{}", Login { sub: &args.sub, exp: expires, iss: issuer, aud: audience, signals }.sign(&keys));
    Ok(())
}

fn age(text: &str) -> Result<Age, serde_json::Error> {
    serde_json::from_value(text.into())
}
