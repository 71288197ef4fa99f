//! Who a `hello` is from, and what they may do. Guest keys, tokens and subjects go no further than this file.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use plaza_protocol::limits::{GUEST_CHARS_MAX, GUEST_CHARS_MIN};
use plaza_protocol::{CollectorId, Goodbye, Hello, Private, Signals};
use plaza_town::Town;
use plaza_world::{Key, KeyRing, Mode};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: String,
    #[serde(flatten)]
    signals: Signals,
}

/// A token as a game's back end would make one. It expires at `exp`, in seconds since the Unix epoch.
pub fn sign_token(keys: &KeyRing, sub: &str, exp: i64, signals: Signals) -> String {
    let mut claims = serde_json::json!(Claims { sub: sub.into(), signals });
    claims["exp"] = exp.into();
    let key = EncodingKey::from_secret(keys.signing().reveal());
    jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &key).expect("HS256 signs any claims with any key")
}

pub(crate) struct Identity {
    pub id: CollectorId,
    pub handle: String,
    pub mode: Mode,
}

pub struct Doorkeeper {
    id_key: Key,
    handle_key: Key,
    guests: bool,
    token_keys: Vec<DecodingKey>,
    validation: Validation,
}

impl Doorkeeper {
    /// With no `token_keys`, no token is accepted.
    pub fn new(secret: &Key, guests: bool, token_keys: Option<&KeyRing>) -> Self {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_required_spec_claims(&["exp", "sub"]);
        (validation.leeway, validation.validate_aud, validation.validate_nbf) = (0, false, true);
        let token_keys =
            token_keys.iter().flat_map(|ring| ring.all()).map(|key| DecodingKey::from_secret(key.reveal()));
        Self {
            id_key: secret.derive("id"),
            handle_key: secret.derive("handle"),
            guests,
            token_keys: token_keys.collect(),
            validation,
        }
    }

    pub(crate) fn admit(&self, town: &Town, hello: &Hello) -> Result<Identity, Goodbye> {
        // A child who may not come in is told that, whatever else is wrong.
        Mode::of(&[hello.signals])?;
        let (kind, name, signed) = match (&hello.token, &hello.guest) {
            (Some(token), _) => self.verify(token).map(|claims| ("token:", claims.sub, claims.signals))?,
            (None, Some(_)) if !self.guests => return Err(Goodbye::BadIdentity),
            (None, Some(Private(key))) if (GUEST_CHARS_MIN..=GUEST_CHARS_MAX).contains(&key.chars().count()) => {
                ("guest:", key.clone(), Signals::default())
            }
            (None, _) => return Err(Goodbye::BadHello),
        };
        let mode = Mode::of(&[hello.signals, signed])?;
        // The kind is hashed too, so that a guest can't pick a key that gives a subject's id.
        let id = URL_SAFE_NO_PAD.encode(&self.id_key.sign(&[kind.as_bytes(), name.as_bytes()])[..16]);
        let hash = self.handle_key.sign(&[id.as_bytes()]);
        let handle = town.handle(u64::from_be_bytes(std::array::from_fn(|at| hash[at])));
        Ok(Identity { id: id.as_str().into(), handle, mode })
    }

    fn verify(&self, Private(token): &Private) -> Result<Claims, Goodbye> {
        let verified =
            self.token_keys.iter().find_map(|key| jsonwebtoken::decode::<Claims>(token, key, &self.validation).ok());
        verified.map(|token| token.claims).filter(|claims| !claims.sub.is_empty()).ok_or(Goodbye::BadIdentity)
    }
}
