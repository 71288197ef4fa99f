//! A JSON Web Key Set (RFC 7517), of which only the keys that can check a token are kept.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jsonwebtoken::jwk::{AlgorithmParameters, EllipticCurve, Jwk, KeyOperations, PublicKeyUse};
use jsonwebtoken::{Algorithm, DecodingKey};
use serde::Deserialize;
use serde_json::Value;
use std::ops::RangeInclusive;

/// 2,048 to 8,192 bits.
const RSA_BYTES: RangeInclusive<usize> = 256..=1024;

#[derive(Clone, Debug)]
pub struct PublicKeys(pub(crate) Vec<PublicKey>);

#[derive(Clone, Debug)]
pub(crate) struct PublicKey {
    pub id: Option<String>,
    /// The only one that this key checks, whatever a token's header says.
    pub algorithm: Algorithm,
    pub key: DecodingKey,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadKeySet {
    #[error("it is not a JSON Web Key Set, like {{\"keys\": [...]}}")]
    NotAKeySet,
    #[error("it has no signing key for RS256 (2,048 bits or more), ES256 or EdDSA (Ed25519)")]
    NoUsableKey,
    #[error("it has over {} signing keys", PublicKeys::KEYS_MAX)]
    TooManyKeys,
    #[error("it is over {} bytes", PublicKeys::BYTES_MAX)]
    TooBig,
}

impl PublicKeys {
    pub const BYTES_MAX: usize = 256 * 1024;
    /// A token that names no key is tried against each.
    pub const KEYS_MAX: usize = 32;

    /// Keys of other kinds or for other uses are passed over, as the RFC asks.
    pub fn parse(json: &[u8]) -> Result<Self, BadKeySet> {
        #[derive(Deserialize)]
        struct KeySet {
            keys: Vec<Value>,
        }
        if json.len() > Self::BYTES_MAX {
            return Err(BadKeySet::TooBig);
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let set: KeySet = serde_json::from_slice(json).map_err(|_| BadKeySet::NotAKeySet)?;
        let keys: Vec<_> = set.keys.into_iter().filter_map(|key| usable(serde_json::from_value(key).ok()?)).collect();
        match keys.len() {
            0 => Err(BadKeySet::NoUsableKey),
            1..=Self::KEYS_MAX => Ok(Self(keys)),
            _ => Err(BadKeySet::TooManyKeys),
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

fn usable(Jwk { common, algorithm }: Jwk) -> Option<PublicKey> {
    let (algorithm, key) = match algorithm {
        AlgorithmParameters::RSA(rsa) => {
            let modulus = number(&rsa.n).filter(|modulus| RSA_BYTES.contains(&modulus.len()))?;
            (Algorithm::RS256, DecodingKey::from_rsa_raw_components(&modulus, &number(&rsa.e)?))
        }
        AlgorithmParameters::EllipticCurve(point) if point.curve == EllipticCurve::P256 => {
            let uncompressed = [vec![4], coordinate(&point.x)?, coordinate(&point.y)?].concat();
            (Algorithm::ES256, DecodingKey::from_ec_der(&uncompressed))
        }
        AlgorithmParameters::OctetKeyPair(point) if point.curve == EllipticCurve::Ed25519 => {
            (Algorithm::EdDSA, DecodingKey::from_ed_der(&bytes(&point.x).filter(|x| x.len() == 32)?))
        }
        _ => return None,
    };
    let fits = common.key_algorithm.is_none_or(|named| named == algorithm.into())
        && common.public_key_use.is_none_or(|purpose| purpose == PublicKeyUse::Signature)
        && common.key_operations.is_none_or(|operations| operations.contains(&KeyOperations::Verify));
    fits.then_some(PublicKey { id: common.key_id, algorithm, key })
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok()
}

/// Big-endian, without the leading zero that some libraries write as a sign.
fn number(text: &str) -> Option<Vec<u8>> {
    Some(bytes(text)?.into_iter().skip_while(|byte| *byte == 0).collect())
}

/// At its full width, which some libraries don't keep.
fn coordinate(text: &str) -> Option<Vec<u8>> {
    let digits = number(text)?;
    Some([vec![0; 32_usize.checked_sub(digits.len())?], digits].concat())
}
