//! What a collector may do, given their age and parental settings.

use plaza_protocol::{Age, Goodbye, Signals};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    /// Sends and receives lines and cards.
    pub chat: bool,
    /// Their walk may become an echo.
    pub recorded: bool,
}

impl Mode {
    /// The strictest that any source calls for, so a `hello` can tighten a token's claims and never loosen them.
    pub fn of(sources: &[Signals]) -> Result<Self, Goodbye> {
        let aged = |age| sources.iter().any(|signals| signals.age == Some(age));
        let flagged = |flag: fn(&Signals) -> Option<bool>| sources.iter().any(|signals| flag(signals) == Some(true));
        if aged(Age::Under13) {
            return Err(Goodbye::UnderAge);
        }
        if flagged(|signals| signals.multiplayer_restricted) {
            return Err(Goodbye::MultiplayerRestricted);
        }
        let underage = flagged(|signals| signals.underage);
        Ok(Self {
            chat: !underage && !flagged(|signals| signals.communication_restricted),
            recorded: !underage && !aged(Age::From13To15),
        })
    }
}
