//! What a gateway knows of an identity apart from any socket: its proof, its sanction and its rate limits.

use crate::rate_limits::{Rate, RateLimits};
use plaza_identity::{Authenticator, Identity, Rejection};
use plaza_protocol::{CollectorId, Goodbye, Hello, ServerMs, ToClient, TokenFault};
use plaza_world::clock::Steady;
use plaza_world::moderation::{Sanction, SanctionKind};
use rustc_hash::FxHashMap;

/// The longest that a `hello` is kept waiting, for public keys, its turn or a place. Clients give up after five seconds.
pub(crate) const WAIT_MS_MAX: i64 = 3_000;
const IDENTITIES_MAX: usize = 100_000;
/// Seldom, so that a clock which is ahead for a moment lifts no sanction for good.
const PURGE_EVERY_MS: i64 = 3_600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    Keys { until: Steady },
    Turn { until: Steady },
    Place { until: Steady },
}

impl Wait {
    pub fn is_over(self, now: Steady) -> bool {
        let (Self::Keys { until } | Self::Turn { until } | Self::Place { until }) = self;
        until <= now
    }
}

pub(crate) enum Decision {
    Admit(Identity),
    Wait(Wait),
    Refuse(Bye),
}

#[derive(Clone, Copy)]
pub(crate) enum Bye {
    Because(Goodbye),
    Token(TokenFault),
    Banned(Sanction),
}

impl Bye {
    /// `preview_ms` puts the end of a ban on the clock that the client has.
    pub fn message(self, preview_ms: i64) -> ToClient {
        let (reason, until, detail) = match self {
            Self::Because(reason) => (reason, None, None),
            Self::Token(fault) => (Goodbye::BadIdentity, None, Some(fault)),
            Self::Banned(ban) => (Goodbye::Banned, Some(ban.until + preview_ms), None),
        };
        ToClient::Bye { reason, retry: reason.retry(), until, detail }
    }
}

pub(crate) struct Admission {
    pub authenticator: Authenticator,
    sanctions: FxHashMap<CollectorId, Sanction>,
    purged: Steady,
    /// By the digest of an id. One that has rested is the same as a new one, and is dropped.
    limits: FxHashMap<u64, RateLimits>,
}

impl Admission {
    pub fn new(authenticator: Authenticator) -> Self {
        Self { authenticator, sanctions: FxHashMap::default(), purged: Steady(0), limits: FxHashMap::default() }
    }

    /// `waited` is what this same `hello` was last told.
    pub fn decide(&mut self, hello: &Hello, waited: Option<Wait>, now: Steady, real: ServerMs) -> Decision {
        let refuse = |reason| Decision::Refuse(Bye::Because(reason));
        let identity = match (self.authenticator.admit(hello, real), waited) {
            (Ok(identity), _) => identity,
            (Err(Rejection::Goodbye(reason)), _) => return refuse(reason),
            (Err(Rejection::Token(fault)), _) => return Decision::Refuse(Bye::Token(fault)),
            (Err(Rejection::UnknownKey), None) => return Decision::Wait(Wait::Keys { until: now + WAIT_MS_MAX }),
            (Err(Rejection::UnknownKey), Some(wait)) if !wait.is_over(now) => return Decision::Wait(wait),
            (Err(Rejection::UnknownKey), _) if self.authenticator.awaits_public_keys() => {
                return refuse(Goodbye::Restarting);
            }
            (Err(Rejection::UnknownKey), _) => return Decision::Refuse(Bye::Token(TokenFault::BadSignature)),
        };
        if let Some(ban) = self.sanction(&identity.id, SanctionKind::Ban, real) {
            return Decision::Refuse(Bye::Banned(ban));
        }
        if let Some(wait @ Wait::Turn { .. }) = waited {
            return if wait.is_over(now) { Decision::Admit(identity) } else { Decision::Wait(wait) };
        }
        let digest = self.authenticator.ids().digest(&identity.id);
        if self.limits.len() >= IDENTITIES_MAX && !self.limits.contains_key(&digest) {
            return refuse(Goodbye::Full);
        }
        // A wait costs a child who reloads too eagerly less than a refusal and its back-off would.
        match self.limits(digest).book(Rate::Hello, now, WAIT_MS_MAX) {
            Some(turn) if turn <= now => Decision::Admit(identity),
            Some(until) => Decision::Wait(Wait::Turn { until }),
            None => refuse(Goodbye::TooFast),
        }
    }

    pub fn limits(&mut self, digest: u64) -> &mut RateLimits {
        self.limits.entry(digest).or_default()
    }

    pub fn identities(&self) -> usize {
        self.limits.len()
    }

    pub fn sanction(&self, id: &CollectorId, kind: SanctionKind, real: ServerMs) -> Option<Sanction> {
        self.sanctions.get(id).copied().filter(|sanction| sanction.kind == kind && real < sanction.until)
    }

    pub fn set_sanction(&mut self, id: CollectorId, sanction: Option<Sanction>) {
        match sanction {
            Some(sanction) => self.sanctions.insert(id, sanction),
            None => self.sanctions.remove(&id),
        };
    }

    pub fn sweep(&mut self, now: Steady, real: ServerMs) {
        self.limits.retain(|_, limits| !limits.is_rested(now));
        if now - self.purged >= PURGE_EVERY_MS {
            self.purged = now;
            self.sanctions.retain(|_, sanction| real < sanction.until);
        }
    }
}
