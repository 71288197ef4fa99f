//! Which key checks which token.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use plaza_identity::{Authenticator, BadKeySet, Policy, PublicKeys, Rejection};
use plaza_protocol::TokenFault::{BadSignature, NotAccepted};
use plaza_protocol::{Hello, Private, ServerMs};
use plaza_world::Key;
use serde_json::{Value, json};

fn sample() -> Value {
    serde_json::from_str(include_str!("signed.json")).unwrap()
}

fn token(name: &str) -> String {
    sample()["tokens"][name].as_str().unwrap().into()
}

/// The sample's RSA key, with one field changed.
fn rsa_with(field: &str, value: Value) -> Value {
    let mut key = sample()["keys"][0].take();
    key[field] = value;
    key
}

fn parse(keys: Value) -> Result<PublicKeys, BadKeySet> {
    PublicKeys::parse(json!({"keys": keys}).to_string().as_bytes())
}

fn trusting(keys: Value) -> Authenticator {
    let mut authenticator = without_keys();
    authenticator.set_public_keys(parse(keys).unwrap());
    authenticator
}

fn without_keys() -> Authenticator {
    Authenticator::new(&Key::from_bytes([1; 32]), Policy { public_keys: true, ..Policy::default() })
}

fn rejection(authenticator: &Authenticator, token: &str) -> Option<Rejection> {
    authenticator.admit(&Hello { token: Some(Private(token.into())), ..Hello::default() }, ServerMs(0)).err()
}

fn with_hmac(key: &Key, header: Value) -> String {
    let signed = [header, json!({"sub": "ann", "exp": 1})].map(|part| URL_SAFE_NO_PAD.encode(part.to_string()));
    let signed = signed.join(".");
    format!("{signed}.{}", URL_SAFE_NO_PAD.encode(key.sign(&[signed.as_bytes()])))
}

#[test]
fn each_algorithm_is_taken_and_an_edited_token_is_not() {
    let authenticator = trusting(sample()["keys"].take());
    let other_claims = URL_SAFE_NO_PAD.encode(r#"{"sub":"bo","exp":4102444800}"#);
    for algorithm in ["RS256", "ES256", "EdDSA"] {
        let token = token(algorithm);
        assert_eq!(rejection(&authenticator, &token), None, "{algorithm}");
        let edited = token.replace(token.split('.').nth(1).unwrap(), &other_claims);
        let unsigned = &token[..=token.rfind('.').unwrap()];
        for forged in [&edited, unsigned] {
            assert_eq!(rejection(&authenticator, forged), Some(BadSignature.into()), "{algorithm}");
        }
    }
}

#[test]
fn a_key_is_unknown_until_it_comes_and_after_it_is_withdrawn() {
    let mut authenticator = without_keys();
    assert!(authenticator.awaits_public_keys());
    for (keys, wanted) in [
        (None, Some(Rejection::UnknownKey)),
        (Some(sample()["keys"].take()), None),
        (Some(json!([sample()["keys"][1]])), Some(Rejection::UnknownKey)),
    ] {
        if let Some(keys) = keys {
            authenticator.set_public_keys(parse(keys).unwrap());
            assert!(!authenticator.awaits_public_keys());
        }
        for name in ["RS256", "RS256 without kid"] {
            assert_eq!(rejection(&authenticator, &token(name)), wanted, "{name}");
        }
    }
}

#[test]
fn a_key_without_a_name_or_with_a_sign_byte_still_works() {
    let modulus = URL_SAFE_NO_PAD.decode(sample()["keys"][0]["n"].as_str().unwrap()).unwrap();
    let signed_modulus = URL_SAFE_NO_PAD.encode([vec![0], modulus].concat());
    for key in [rsa_with("kid", Value::Null), rsa_with("n", signed_modulus.into())] {
        assert_eq!(rejection(&trusting(json!([key])), &token("RS256")), None);
    }
}

#[test]
fn the_key_decides_the_algorithm() {
    let authenticator = trusting(json!([rsa_with("kid", "es256".into())]));
    assert_eq!(rejection(&authenticator, &token("ES256")), Some(BadSignature.into()));

    let authenticator = trusting(sample()["keys"].take());
    assert_eq!(rejection(&authenticator, &token("PS256")), Some(NotAccepted.into()));
    let public_as_secret = sample()["keys"][0]["n"].as_str().unwrap().parse().unwrap();
    let confused = with_hmac(&public_as_secret, json!({"alg": "HS256", "kid": "rs256"}));
    assert_eq!(rejection(&authenticator, &confused), Some(NotAccepted.into()));
}

#[test]
fn a_shared_key_takes_only_plain_hs256() {
    let key = Key::from_bytes([7; 32]);
    let authenticator = Authenticator::new(&key, Policy { shared_keys: Some(key.clone().into()), ..Policy::default() });
    for (token, fault) in [
        (with_hmac(&key, json!({"alg": "HS256", "kid": "any", "extra": 1})), None),
        (with_hmac(&Key::from_bytes([8; 32]), json!({"alg": "HS256"})), Some(BadSignature)),
        (with_hmac(&key, json!({"alg": "none"})), Some(BadSignature)),
        (with_hmac(&key, json!({"alg": "HS512"})), Some(NotAccepted)),
        (with_hmac(&key, json!({"alg": "HS256", "crit": ["extra"], "extra": 1})), Some(NotAccepted)),
        (token("RS256"), Some(NotAccepted)),
        ("not.a.token".into(), Some(BadSignature)),
    ] {
        assert_eq!(rejection(&authenticator, &token), fault.map(Rejection::Token), "{token}");
    }
}

#[test]
fn keys_that_cannot_check_a_token_are_passed_over() {
    for unusable in [
        rsa_with("use", "enc".into()),
        rsa_with("alg", "PS256".into()),
        rsa_with("key_ops", json!(["encrypt"])),
        rsa_with("n", URL_SAFE_NO_PAD.encode([255; 128]).into()),
        rsa_with("n", "not base64!".into()),
        json!({"kty": "oct", "k": "c2VjcmV0", "alg": "HS256"}),
        json!({"kty": "EC", "crv": "P-384", "x": "AQ", "y": "AQ"}),
        json!({"kty": "OKP", "crv": "X25519", "x": URL_SAFE_NO_PAD.encode([9; 32])}),
        json!("a key"),
    ] {
        assert_eq!(parse(json!([unusable])).err(), Some(BadKeySet::NoUsableKey), "{unusable}");
        assert_eq!(parse(json!([unusable, sample()["keys"][1]])).unwrap().count(), 1);
    }
}

#[test]
fn a_bad_set_is_named() {
    assert_eq!(PublicKeys::parse(b"<html>").err(), Some(BadKeySet::NotAKeySet));
    assert_eq!(parse(vec![sample()["keys"][1].take(); 33].into()).err(), Some(BadKeySet::TooManyKeys));
    assert_eq!(parse(json!([" ".repeat(PublicKeys::BYTES_MAX)])).err(), Some(BadKeySet::TooBig));
}
