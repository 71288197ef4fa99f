//! Messages to and from MessagePack.

use crate::limits::NESTING_MAX;
use crate::{Epoch, FromClient};
use rmp_serde::decode::Error::InvalidMarkerRead;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use std::fmt;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(message).expect("our own types always encode")
}

/// Appends to `out`.
pub fn encode_into(message: &impl Serialize, out: &mut Vec<u8>) {
    rmp_serde::encode::write_named(out, message).expect("our own types always encode");
}

/// Reads one map that fills `bytes` exactly, and nests no deeper than the limit.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    // Serde would take an array for a struct too.
    if !matches!(bytes.first()?, 0x80..=0x8f | 0xde | 0xdf) {
        return None;
    }
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(NESTING_MAX + 1);
    let message = T::deserialize(&mut reader).ok()?;
    let is_at_end = matches!(u8::deserialize(&mut reader), Err(InvalidMarkerRead(_)));
    is_at_end.then_some(message)
}

/// Why a client's message could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Not a map with a `t`.
    Rubbish,
    /// A `t` that this release doesn't have, cut to a length that is safe to repeat.
    Unknown(String),
    /// A known `t` with a field missing or of the wrong type.
    Malformed(&'static str),
}

/// `FromClient::Move` again. Serde buffers a tagged enum on the heap, which nearly every message can do without.
#[derive(Deserialize)]
struct PlainMove<'a> {
    t: &'a str,
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
    #[serde(default, deserialize_with = "or_default")]
    run: bool,
    #[serde(default, deserialize_with = "or_default")]
    early: bool,
    epoch: Option<Epoch>,
}

impl FromClient {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Named<'a> {
            t: &'a str,
        }

        if let Some(PlainMove { t: "move", x, y, run, early, epoch }) = decode(bytes) {
            return Ok(Self::Move { x, y, run, early, epoch });
        }
        // A number for `t` would pick a variant by its index, so the name is read first.
        let Named { t } = decode(bytes).ok_or(Unreadable::Rubbish)?;
        let Some(name) = Self::NAMES.iter().find(|name| **name == t) else {
            return Err(Unreadable::Unknown(t.chars().take(32).collect()));
        };
        Ok(match decode(bytes).ok_or(Unreadable::Malformed(name))? {
            Self::ShowWithPass { card, to, pass: None } => Self::Show { card, to },
            message => message,
        })
    }
}

/// A whole number in any form. Some encoders send large ones as floats.
struct Whole(i64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Whole(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E>(self, n: i64) -> Result<Self, E> {
        Ok(Self(n))
    }

    fn visit_u64<E: de::Error>(self, n: u64) -> Result<Self, E> {
        n.try_into().map(Self).map_err(E::custom)
    }

    fn visit_f64<E: de::Error>(self, n: f64) -> Result<Self, E> {
        let exact = n.fract() == 0.0 && n.abs() <= 2f64.powi(53);
        exact.then_some(Self(n as i64)).ok_or_else(|| E::custom("not a whole number"))
    }
}

pub(crate) fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(from: D) -> Result<T, D::Error> {
    T::try_from(Whole::deserialize(from)?.0).map_err(|_| de::Error::custom("out of range"))
}

/// Within some thousands of years, so that no arithmetic on a time can overflow.
pub(crate) fn instant<'de, D: Deserializer<'de>>(from: D) -> Result<i64, D::Error> {
    let ms: i64 = whole(from)?;
    (ms.unsigned_abs() < 1 << 48).then_some(ms).ok_or_else(|| de::Error::custom("out of range"))
}

pub(crate) fn whole_or_nil<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i64>, D::Error> {
    Ok(Option::<Whole>::deserialize(from)?.map(|n| n.0))
}

pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}
