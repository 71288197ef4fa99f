//! The decision on a login, and on a pass.

use crate::claims::Claims;
use crate::signatures::TrustedKeys;
use crate::{Ids, PublicKeys};
use plaza_protocol::limits::{GUEST_CHARS_MAX, GUEST_CHARS_MIN};
use plaza_protocol::{CollectorId, Goodbye, Hello, Private, ServerMs, Signals, TokenFault};
use plaza_world::{Key, KeyRing, Mode};
use std::fmt;

/// Whom the operator lets in. The default is guests alone.
#[derive(Clone, Debug)]
pub struct Policy {
    pub guests: bool,
    /// For HS256.
    pub shared_keys: Option<KeyRing>,
    /// Takes RS256, ES256 and EdDSA, once [`Authenticator::set_public_keys`] has been called.
    pub public_keys: bool,
    pub issuer: Option<String>,
    pub audience: Option<String>,
    pub require_age: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self { guests: true, shared_keys: None, public_keys: false, issuer: None, audience: None, require_age: false }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Identity {
    pub id: CollectorId,
    pub mode: Mode,
    /// A keyed digest of the token's pool, or 0 for none.
    pub pool: u64,
    /// Sorted, without repeats, and never with `id`.
    pub blocked: Vec<CollectorId>,
    /// As the token gave it, and not yet checked against the town.
    pub figure: Option<String>,
    pub level: Option<u32>,
}

/// Prints nothing that must stay out of a log.
impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Identity")
    }
}

/// One of the game's own cards, whose owner has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    /// Not yet checked against the town's kinds.
    pub card: String,
    pub item: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejection {
    Goodbye(Goodbye),
    Token(TokenFault),
    /// No public key that we have signed it. Newer keys might give another answer.
    UnknownKey,
}

impl From<Goodbye> for Rejection {
    fn from(reason: Goodbye) -> Self {
        Self::Goodbye(reason)
    }
}

impl From<TokenFault> for Rejection {
    fn from(fault: TokenFault) -> Self {
        Self::Token(fault)
    }
}

/// Back ends stamp tokens by real clocks, so `now` is always the wall clock, even while a town is previewed at another time.
#[derive(Clone)]
pub struct Authenticator {
    ids: Ids,
    keys: TrustedKeys,
    policy: Policy,
}

impl Authenticator {
    pub fn new(secret: &Key, policy: Policy) -> Self {
        Self { ids: Ids::new(secret), keys: TrustedKeys::new(policy.shared_keys.as_ref(), policy.public_keys), policy }
    }

    pub fn ids(&self) -> &Ids {
        &self.ids
    }

    /// Replaces the whole set, so a key that has been withdrawn stops working.
    pub fn set_public_keys(&mut self, keys: PublicKeys) {
        self.keys.set_public(keys);
    }

    /// True until the first public keys come. Meanwhile [`Rejection::UnknownKey`] is our outage, and no fault of a token.
    pub fn awaits_public_keys(&self) -> bool {
        self.keys.awaits_public()
    }

    pub fn admit(&self, hello: &Hello, now: ServerMs) -> Result<Identity, Rejection> {
        // A child who may not come in is told that, whatever else is wrong.
        Mode::of(&[hello.signals])?;
        match (&hello.token, &hello.guest) {
            (Some(token), _) => self.admit_account(&self.verify(token, now)?, hello.signals),
            (None, Some(_)) if !self.policy.guests => Err(TokenFault::NotAccepted.into()),
            (None, Some(Private(key))) if (GUEST_CHARS_MIN..=GUEST_CHARS_MAX).contains(&key.chars().count()) => {
                let (id, mode) = (self.ids.of_guest(key), self.mode(hello.signals, Signals::default())?);
                Ok(Identity { id, mode, pool: 0, blocked: Vec::new(), figure: None, level: None })
            }
            (None, _) => Err(Goodbye::BadHello.into()),
        }
    }

    /// The card that `pass` proves, if it was made out to `owner`.
    pub fn pass(&self, pass: &Private, owner: &CollectorId, now: ServerMs) -> Result<Pass, Rejection> {
        let claims = self.verify(pass, now)?;
        if !claims.is_pass() || self.ids.of_account(&claims.account()?) != *owner {
            return Err(TokenFault::NotAccepted.into());
        }
        Ok(claims.pass()?)
    }

    fn verify(&self, Private(token): &Private, now: ServerMs) -> Result<Claims, Rejection> {
        let claims = self.keys.open(token)?;
        claims.check(&self.policy, now)?;
        Ok(claims)
    }

    fn admit_account(&self, claims: &Claims, said: Signals) -> Result<Identity, Rejection> {
        // A pass carries none of its owner's restrictions.
        if claims.is_pass() {
            return Err(TokenFault::NotAccepted.into());
        }
        let id = self.ids.of_account(&claims.account()?);
        let mode = self.mode(claims.signals()?, said)?;
        let pool = claims.pool()?.map_or(0, |name| self.ids.pool(&name));
        let mut blocked: Vec<_> = claims.blocked()?.iter().map(|sub| self.ids.of_account(sub)).collect();
        blocked.retain(|other| *other != id);
        blocked.sort();
        blocked.dedup();
        Ok(Identity { id, mode, pool, blocked, figure: claims.figure(), level: claims.level() })
    }

    /// A required age must be in `declared`: with a token, the client's word can't make up for a misspelt claim.
    fn mode(&self, declared: Signals, added: Signals) -> Result<Mode, Goodbye> {
        let mode = Mode::of(&[declared, added])?;
        if self.policy.require_age && declared.age.is_none() { Err(Goodbye::AgeRequired) } else { Ok(mode) }
    }
}
