//! What a token says.
//!
//! A studio's tokens may use one of our names for something else. Such a claim is passed over where that can harm
//! nobody. One that protects a player refuses the login when it can't be read, and is never taken for absent.

use crate::{Pass, Policy};
use plaza_protocol::TokenFault::{self, BadClaim};
use plaza_protocol::limits::{BLOCKED_MAX, ITEM_CHARS_MAX, POOL_CHARS_MAX};
use plaza_protocol::{Age, ServerMs, Signals};
use serde::Deserialize;
use serde_json::Value;

/// Many libraries set `nbf` to now, by a clock that may be ahead of ours.
pub const NBF_LEEWAY_SECS: i64 = 60;
/// A greater age is more likely a year of birth, which would make any child an adult.
pub const YEARS_MAX: u8 = 150;
/// Above this, a number with a fraction or an exponent no longer has exact digits.
const EXACT_MAX: f64 = (1_u64 << 53) as f64;

/// A missing claim is null. It has no `Debug`, since it holds accounts.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Claims {
    sub: Value,
    exp: Option<f64>,
    nbf: Option<f64>,
    iss: Value,
    aud: Value,
    #[serde(rename = "use")]
    purpose: Value,
    age: Value,
    #[serde(flatten)]
    flags: Signals,
    pool: Value,
    blocked: Value,
    figure: Value,
    level: Value,
    card: Value,
    item: Value,
}

impl Claims {
    /// Whether it is meant for this server, at this time.
    pub fn check(&self, policy: &Policy, now: ServerMs) -> Result<(), TokenFault> {
        let audiences = self.aud.as_array().map_or(std::slice::from_ref(&self.aud), Vec::as_slice);
        let is_ours = policy.issuer.as_ref().is_none_or(|issuer| self.iss == *issuer)
            && policy.audience.as_ref().is_none_or(|ours| audiences.iter().any(|audience| audience == ours));
        let expires = self.exp.filter(|_| is_ours).ok_or(BadClaim)?;
        let seconds = now.0 as f64 / 1000.0;
        if seconds.floor() > expires {
            return Err(TokenFault::Expired);
        }
        if self.nbf.is_some_and(|begins| begins > seconds + NBF_LEEWAY_SECS as f64) {
            return Err(TokenFault::NotYetValid);
        }
        Ok(())
    }

    pub fn is_pass(&self) -> bool {
        self.purpose == "card"
    }

    pub fn account(&self) -> Result<String, TokenFault> {
        name(&self.sub)
    }

    pub fn signals(&self) -> Result<Signals, TokenFault> {
        let age = match self.age.as_f64() {
            Some(0.0..13.0) => Some(Age::Under13),
            Some(13.0..16.0) => Some(Age::From13To15),
            Some(years) if (16.0..=YEARS_MAX.into()).contains(&years) => Some(Age::From16),
            _ => Option::deserialize(&self.age).map_err(|_| BadClaim)?,
        };
        Ok(Signals { age, ..self.flags })
    }

    pub fn pool(&self) -> Result<Option<String>, TokenFault> {
        if self.pool.is_null() || self.pool == "" {
            return Ok(None);
        }
        short_name(&self.pool, POOL_CHARS_MAX).map(Some)
    }

    pub fn blocked(&self) -> Result<Vec<String>, TokenFault> {
        match &self.blocked {
            // Account systems use this name for a flag of their own. A flag can't be a list gone wrong.
            Value::Null | Value::Bool(_) => Ok(Vec::new()),
            Value::Array(accounts) if accounts.len() <= BLOCKED_MAX => accounts.iter().map(name).collect(),
            _ => Err(BadClaim),
        }
    }

    pub fn figure(&self) -> Option<String> {
        self.figure.as_str().map(String::from)
    }

    pub fn level(&self) -> Option<u32> {
        whole(&self.level)?.try_into().ok()
    }

    pub fn pass(&self) -> Result<Pass, TokenFault> {
        let card = self.card.as_str().ok_or(BadClaim)?.into();
        let item = short_name(&self.item, ITEM_CHARS_MAX)?;
        if item.contains(steers_text) { Err(BadClaim) } else { Ok(Pass { card, item }) }
    }
}

/// Text that is not empty, or a whole number, which is the same name as its digits.
fn name(claim: &Value) -> Result<String, TokenFault> {
    match claim.as_str() {
        Some("") => Err(BadClaim),
        Some(text) => Ok(text.into()),
        None => whole(claim).map(|number| number.to_string()).ok_or(BadClaim),
    }
}

fn short_name(claim: &Value, chars_max: usize) -> Result<String, TokenFault> {
    name(claim).ok().filter(|name| name.chars().count() <= chars_max).ok_or(BadClaim)
}

/// Some languages write every number with a fraction, as in `42.0`.
fn whole(claim: &Value) -> Option<i128> {
    let exact = || claim.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < EXACT_MAX);
    claim.as_number()?.as_i128().or_else(|| exact().map(|number| number as i128))
}

/// Control characters, with Unicode's line breaks and marks of direction.
fn steers_text(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
