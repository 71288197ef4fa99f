//! Turning a visit into a walk that names nobody, and a walk into an echo.

use crate::Key;
use crate::visits::Path;
use bytes::Bytes;
use plaza_protocol::limits::ECHO_LIFE_MS;
use plaza_protocol::{CollectorId, Echo, ServerMs, Tile};
use plaza_town::Town;
use serde::{Deserialize, Serialize};

const HOUR_MS: i64 = 3_600_000;

/// Exactly what is stored. Later releases must read it: this is version 1 of the walk's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walk {
    pub path: Path,
    pub hour: ServerMs,
    pub salt: Bytes,
    pub tag: Bytes,
}

impl Walk {
    /// Counted from the hour, since an exact expiry would record the second of the visit.
    pub fn expires(&self) -> ServerMs {
        self.hour + ECHO_LIFE_MS
    }

    /// A walk may have been stored under another map.
    fn fits(&self, town: &Town) -> bool {
        let tiles = || self.path.iter().map(|&(x, y, _)| Tile::new(x, y));
        tiles().next() == Some(town.arrival()) && tiles().zip(tiles().skip(1)).all(|(a, b)| town.grid().can_step(a, b))
    }
}

/// The keys that echoes need. They come from the secret alone, so hides outlive the rotation of other keys.
#[derive(Clone, Debug)]
pub struct EchoKeys {
    tag: Key,
    figure: Key,
}

impl EchoKeys {
    pub fn new(secret: &Key) -> Self {
        Self { tag: secret.derive("echo tag"), figure: secret.derive("echo figure") }
    }

    pub fn seal(&self, path: Path, walker: &CollectorId, salt: [u8; 16], when: ServerMs) -> Walk {
        let tag = self.tag.sign(&[walker.0.as_bytes(), &salt]);
        let hour = ServerMs(when.0.div_euclid(HOUR_MS) * HOUR_MS);
        Walk { path, hour, salt: salt.to_vec().into(), tag: tag.to_vec().into() }
    }

    pub fn is_by(&self, walk: &Walk, id: &[u8]) -> bool {
        self.tag.verifies(&[id, &walk.salt], &walk.tag)
    }

    /// The walks that someone with this hide list is sent, in the order given.
    pub fn echoes(&self, town: &Town, walks: &[Walk], hidden: &[impl AsRef<[u8]>], now: ServerMs) -> Vec<Echo> {
        let hides = |walk: &Walk| hidden.iter().any(|id| self.is_by(walk, id.as_ref()));
        let shown = walks.iter().filter(|walk| now < walk.expires() && walk.fits(town) && !hides(walk));
        let echo = |walk: &Walk| {
            let figures = town.echo_figures();
            let figure = figures.get(usize::from(self.figure.sign(&[&walk.salt])[0]).checked_rem(figures.len())?)?;
            Some(Echo { figure: figure.clone(), path: walk.path.clone(), hour: walk.hour })
        };
        shown.filter_map(echo).collect()
    }
}
