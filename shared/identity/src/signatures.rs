//! Signing a token, and finding the key that signed one.

use crate::claims::Claims;
use crate::public_keys::PublicKeys;
use crate::{Rejection, crypto};
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use plaza_protocol::{Signals, TokenFault};
use plaza_world::KeyRing;
use serde::Serialize;
use serde_json::{Value, json};

/// A token as a game's back end would make one.
#[derive(Default, Serialize)]
pub struct Login<'a> {
    pub sub: &'a str,
    /// Seconds since the Unix epoch.
    pub exp: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iss: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aud: Option<&'a str>,
    #[serde(flatten)]
    pub signals: Signals,
}

impl Login<'_> {
    pub fn sign(&self, keys: &KeyRing) -> String {
        sign_claims(keys, &json!(self))
    }
}

/// Any claims, signed with HS256.
pub fn sign_claims(keys: &KeyRing, claims: &Value) -> String {
    crypto::install();
    let key = EncodingKey::from_secret(keys.signing().reveal()).expect("a key is never empty");
    jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &key).expect("HS256 signs any claims with any key")
}

/// Every key that may have signed a token.
#[derive(Clone)]
pub(crate) struct TrustedKeys {
    shared: Vec<DecodingKey>,
    expects_public: bool,
    public: Option<PublicKeys>,
}

impl TrustedKeys {
    pub fn new(shared: Option<&KeyRing>, expects_public: bool) -> Self {
        crypto::install();
        let shared = shared.into_iter().flat_map(KeyRing::all);
        let shared = shared.map(|key| DecodingKey::from_secret(key.reveal()).expect("a key is never empty"));
        Self { shared: shared.collect(), expects_public, public: None }
    }

    pub fn set_public(&mut self, keys: PublicKeys) {
        self.public = Some(keys);
    }

    pub fn awaits_public(&self) -> bool {
        self.expects_public && self.public.is_none()
    }

    /// The claims of a token that one of these keys signed. None of them has been judged yet.
    pub fn open(&self, token: &str) -> Result<Claims, Rejection> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| TokenFault::BadSignature)?;
        match header.alg {
            // `crit` lists extensions that must be understood, and we know none.
            _ if header.crit.is_some() => Err(TokenFault::NotAccepted.into()),
            Algorithm::HS256 if !self.shared.is_empty() => {
                Ok(first_to_verify(token, header.alg, &self.shared).ok_or(TokenFault::BadSignature)??)
            }
            Algorithm::RS256 | Algorithm::ES256 | Algorithm::EdDSA if self.expects_public => {
                self.open_with_public(token, &header)
            }
            _ => Err(TokenFault::NotAccepted.into()),
        }
    }

    fn open_with_public(&self, token: &str, header: &Header) -> Result<Claims, Rejection> {
        let Some(PublicKeys(keys)) = &self.public else { return Err(Rejection::UnknownKey) };
        let candidates = keys.iter().filter(|key| {
            key.algorithm == header.alg && (key.id == header.kid || key.id.is_none() || header.kid.is_none())
        });
        match first_to_verify(token, header.alg, candidates.map(|public| &public.key)) {
            Some(claims) => Ok(claims?),
            None if header.kid.is_some() && keys.iter().any(|key| key.id == header.kid) => {
                Err(TokenFault::BadSignature.into())
            }
            None => Err(Rejection::UnknownKey),
        }
    }
}

/// `None` if no key fits the signature.
fn first_to_verify<'k>(
    token: &str,
    algorithm: Algorithm,
    keys: impl IntoIterator<Item = &'k DecodingKey>,
) -> Option<Result<Claims, TokenFault>> {
    // The library's checks of the claims would read the system's clock, and refuse a numeric `sub`.
    let mut signature_only = Validation::new(algorithm);
    signature_only.required_spec_claims.clear();
    (signature_only.validate_exp, signature_only.validate_aud) = (false, false);
    keys.into_iter().find_map(|key| match jsonwebtoken::decode(token, key, &signature_only) {
        Ok(verified) => Some(Ok(verified.claims)),
        Err(error) if matches!(error.kind(), ErrorKind::Json(_)) => Some(Err(TokenFault::BadClaim)),
        Err(_) => None,
    })
}
