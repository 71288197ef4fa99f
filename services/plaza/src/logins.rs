//! Who is let in: the flags, and the policy that they come to.

use crate::key_set::Source;
use crate::{Fault, keys};
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::{Args, ValueEnum};
use plaza_identity::Policy;
use plaza_loadtest::{Plan, Scenario};
use plaza_protocol::Private;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Auth {
    Guest,
    Token,
}

#[derive(Args)]
pub struct Logins {
    /// Accepted identities, with commas [default: token if PLAZA_TOKEN_KEY or --token-jwks is set, else guest]
    #[arg(long, env = "PLAZA_AUTH", value_delimiter = ',', value_name = "KINDS")]
    auth: Vec<Auth>,
    /// A URL or file with the public keys of RS256, ES256 or EdDSA tokens
    #[arg(long, env = "PLAZA_TOKEN_JWKS", value_name = "URL_OR_FILE", hide_env_values = true)]
    token_jwks: Option<Source>,
    #[command(flatten)]
    scope: Scope,
    /// Refuse a login that declares no age
    #[arg(long, env = "PLAZA_REQUIRE_AGE", value_parser = BoolishValueParser::new())]
    require_age: bool,
}

#[derive(Args)]
pub struct Scope {
    /// The `iss` of every token and pass
    #[arg(long, env = "PLAZA_TOKEN_ISSUER", value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    pub token_issuer: Option<String>,
    /// The `aud` of every token and pass
    #[arg(long, env = "PLAZA_TOKEN_AUDIENCE", value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    pub token_audience: Option<String>,
}

impl Logins {
    pub fn policy(&self) -> Result<Policy, Fault> {
        let shared_keys = keys::token_keys()?;
        let has_keys = shared_keys.is_some() || self.token_jwks.is_some();
        let Scope { token_issuer, token_audience } = &self.scope;
        if self.auth.contains(&Auth::Token) && !has_keys {
            return Err("--auth token needs PLAZA_TOKEN_KEY or --token-jwks".into());
        }
        // Whoever names an issuer or an audience means to check tokens, and would not expect guests to walk in.
        if self.auth.is_empty() && !has_keys && (token_issuer.is_some() || token_audience.is_some()) {
            return Err("--token-issuer and --token-audience need PLAZA_TOKEN_KEY or --token-jwks".into());
        }
        Ok(Policy {
            // A guest could sidestep the flags that a token carries, so guests must be asked for.
            guests: self.auth.contains(&Auth::Guest) || !has_keys,
            shared_keys: shared_keys.filter(|_| self.takes_tokens()),
            public_keys: self.key_set().is_some(),
            issuer: token_issuer.clone(),
            audience: token_audience.clone(),
            require_age: self.require_age,
        })
    }

    pub fn key_set(&self) -> Option<&Source> {
        self.token_jwks.as_ref().filter(|_| self.takes_tokens())
    }

    /// How bots get in. They are guests where guests may come.
    pub fn for_bots(&self) -> Result<Plan, Fault> {
        let Policy { guests, issuer, audience, .. } = self.policy()?;
        let mut plan = Plan::new(Vec::new(), 0, Scenario::Mix);
        if !guests {
            let no_key = "--bots can't sign for --token-jwks: set PLAZA_TOKEN_KEY too, or --auth guest,token";
            plan.token_key = Some(Private(std::env::var("PLAZA_TOKEN_KEY").or(Err(no_key))?));
            (plan.token_issuer, plan.token_audience) = (issuer, audience);
        }
        Ok(plan)
    }

    fn takes_tokens(&self) -> bool {
        self.auth.is_empty() || self.auth.contains(&Auth::Token)
    }
}
