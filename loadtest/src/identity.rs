//! Who a bot says it is, and what it wears.

use fastrand::Rng;
use jsonwebtoken::{EncodingKey, Header};
use plaza_protocol::{Hello, Private, Slot};

/// `plaza serve --bots` may run for a long time, and a bot keeps its token over reconnects.
const TOKEN_SECS: u64 = 365 * 24 * 3_600;

/// Someone new. The seed plays no part, or two runs at once would replace each other's bots.
pub fn newcomer(token_key: Option<&Private>) -> Hello {
    let random = || getrandom::u64().expect("the system has random numbers");
    let name = format!("bot-{:016x}{:016x}", random(), random());
    let Some(Private(keys)) = token_key else { return Hello { guest: Some(Private(name)), ..Hello::default() } };
    let key = EncodingKey::from_secret(keys.split(',').next().unwrap_or_default().trim().as_bytes());
    let claims = serde_json::json!({ "sub": name, "exp": jsonwebtoken::get_current_timestamp() + TOKEN_SECS });
    let token = jsonwebtoken::encode(&Header::default(), &claims, &key).expect("HS256 takes any key");
    Hello { token: Some(Private(token)), ..Hello::default() }
}

pub fn figure(slots: &[Slot], random: &mut Rng) -> String {
    let layers = slots.iter().filter_map(|slot| {
        let name = random.choice(&slot.names).filter(|_| !slot.optional || random.bool())?;
        Some(random.choice(&slot.dyes).map_or_else(|| name.clone(), |dye| format!("{name}.{dye}")))
    });
    layers.collect::<Vec<_>>().join("+")
}

#[test]
fn a_token_is_signed_with_the_first_key() {
    let Private(token) = newcomer(Some(&Private("new-key, old-key".into()))).token.unwrap();
    let claims = |key: &[u8]| {
        let key = jsonwebtoken::DecodingKey::from_secret(key);
        jsonwebtoken::decode::<serde_json::Value>(&token, &key, &Default::default()).map(|it| it.claims)
    };
    assert!(claims(b"new-key").unwrap()["sub"].is_string());
    assert!(claims(b"old-key").is_err());
}
