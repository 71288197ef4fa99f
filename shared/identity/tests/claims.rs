//! What each claim does to a login, and to a pass.

use plaza_identity::{Authenticator, Identity, Ids, Pass, Policy, Rejection, sign_claims};
use plaza_protocol::TokenFault::{BadClaim, Expired, NotAccepted, NotYetValid};
use plaza_protocol::{Age, CollectorId, Goodbye, Hello, Private, ServerMs, Signals};
use plaza_world::{Key, KeyRing, Mode};
use serde_json::{Value, json};

const SECONDS: i64 = 1_800_000_000;
const NOW: ServerMs = ServerMs(SECONDS * 1000);

fn secret() -> Key {
    "a secret for tests, of 32 characters or more".parse().unwrap()
}

fn keys() -> KeyRing {
    Key::from_bytes([7; 32]).into()
}

fn authenticator(policy: Policy) -> Authenticator {
    Authenticator::new(&secret(), Policy { shared_keys: Some(keys()), ..policy })
}

fn id(sub: &str) -> CollectorId {
    Ids::new(&secret()).of_account(sub)
}

/// Ann's, with these claims over the usual ones.
fn token(more: &Value) -> Private {
    let mut claims = json!({"sub": "ann", "exp": SECONDS + 600});
    claims.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Private(sign_claims(&keys(), &claims))
}

fn bearing(claims: &Value) -> Hello {
    Hello { token: Some(token(claims)), ..Hello::default() }
}

fn guest() -> Hello {
    Hello { guest: Some(Private("0123456789abcdef".into())), ..Hello::default() }
}

fn login(claims: &Value) -> Result<Identity, Rejection> {
    authenticator(Policy::default()).admit(&bearing(claims), NOW)
}

/// Devices and stores keep these. Never change the values.
#[test]
fn ids_are_frozen_for_a_given_secret() {
    assert_eq!(id("player-42"), "4P3mCMpcFpra4t99qX8GxA".into());
    assert_eq!(id("0123456789abcdef"), "ON21JQRAyjhMh_6nLTp5Ig".into());
    assert_eq!(authenticator(Policy::default()).admit(&guest(), NOW).unwrap().id, "xoDlcvLi6mLnxPpQUIRPRQ".into());
}

#[test]
fn a_digest_is_neither_the_handles_hash_nor_the_same_under_another_secret() {
    let (ids, others, ann) = (Ids::new(&secret()), Ids::new(&Key::from_bytes([1; 32])), id("ann"));
    for unrelated in [ids.handle_hash(&ann), others.digest(&ann), ids.digest(&id("bo"))] {
        assert_ne!(ids.digest(&ann), unrelated);
    }
}

#[test]
fn a_token_is_good_from_a_minute_before_nbf_until_exp() {
    let seconds = SECONDS as f64;
    for (claims, fault) in [
        (json!({"exp": SECONDS}), None),
        (json!({"exp": seconds + 0.25}), None),
        (json!({"exp": seconds - 0.25}), Some(Expired)),
        (json!({"exp": -1}), Some(Expired)),
        (json!({"exp": null}), Some(BadClaim)),
        (json!({"exp": "1900000000"}), Some(BadClaim)),
        (json!({"nbf": seconds + 2.5}), None),
        (json!({"nbf": SECONDS + 60}), None),
        (json!({"nbf": null}), None),
        (json!({"nbf": seconds + 60.25}), Some(NotYetValid)),
        (json!({"nbf": 1e300}), Some(NotYetValid)),
        (json!({"nbf": "1900000000"}), Some(BadClaim)),
        (json!({"nbf": [1]}), Some(BadClaim)),
    ] {
        assert_eq!(login(&claims).err(), fault.map(Rejection::Token), "{claims}");
    }
}

#[test]
fn a_whole_number_is_the_same_account_as_its_digits() {
    for (sub, digits) in [(json!(42), "42"), (json!(42.0), "42"), (json!(u64::MAX), "18446744073709551615")] {
        assert_eq!(login(&json!({"sub": sub})).unwrap().id, id(digits));
    }
    for sub in [json!(4.2), json!(1e20), json!(""), json!(null), json!(true), json!(["ann"]), json!({"id": 1})] {
        assert_eq!(login(&json!({"sub": sub})), Err(BadClaim.into()), "{sub}");
    }
}

#[test]
fn an_age_is_a_band_or_years() {
    let (teen, adult) = (Ok(Mode { chat: true, recorded: false }), Ok(Mode { chat: true, recorded: true }));
    for (ages, wanted) in [
        (json!([0, 12, 12.9, "under_13"]), Err(Goodbye::UnderAge.into())),
        (json!([13, 15, 15.9, "13_to_15"]), teen),
        (json!([16, 150, "16_plus", null]), adult),
        (json!([-1, 151, 2015, "12", "", true, [12]]), Err(BadClaim.into())),
    ] {
        for age in ages.as_array().unwrap() {
            assert_eq!(login(&json!({"age": age})).map(|identity| identity.mode), wanted, "{age}");
        }
    }
    assert_eq!(login(&json!({"underage": "yes"})), Err(BadClaim.into()));
}

#[test]
fn a_required_age_must_come_from_the_token_if_there_is_one() {
    let strict = authenticator(Policy { require_age: true, ..Policy::default() });
    let saying = |age, hello| Hello { signals: Signals { age: Some(age), ..Signals::default() }, ..hello };
    let misspelt = || bearing(&json!({"age_band": "under_13"}));
    for (hello, goodbye) in [
        (guest(), Some(Goodbye::AgeRequired)),
        (saying(Age::From16, guest()), None),
        (bearing(&json!({"age": 14})), None),
        (misspelt(), Some(Goodbye::AgeRequired)),
        (saying(Age::From16, misspelt()), Some(Goodbye::AgeRequired)),
        (saying(Age::Under13, misspelt()), Some(Goodbye::UnderAge)),
        (bearing(&json!({"multiplayer_restricted": true})), Some(Goodbye::MultiplayerRestricted)),
    ] {
        assert_eq!(strict.admit(&hello, NOW).err(), goodbye.map(Rejection::Goodbye), "{hello:?}");
    }
}

#[test]
fn issuer_and_audience_bind_logins_and_passes() {
    let policy = Policy { issuer: Some("game".into()), audience: Some("plaza".into()), ..Policy::default() };
    let strict = authenticator(policy);
    for (mut claims, is_ours) in [
        (json!({"iss": "game", "aud": "plaza"}), true),
        (json!({"iss": "game", "aud": ["shop", "plaza"]}), true),
        (json!({"iss": "game", "aud": ["shop"]}), false),
        (json!({"iss": "game", "aud": "plazas"}), false),
        (json!({"iss": "game", "aud": 7}), false),
        (json!({"iss": "game"}), false),
        (json!({"iss": "Game", "aud": "plaza"}), false),
        (json!({"iss": 7, "aud": "plaza"}), false),
        (json!({"aud": "plaza"}), false),
    ] {
        let wanted = (!is_ours).then_some(BadClaim.into());
        assert_eq!(strict.admit(&bearing(&claims), NOW).err(), wanted, "{claims}");
        assert!(login(&claims).is_ok(), "{claims}");
        (claims["use"], claims["card"], claims["item"]) = ("card".into(), "holo".into(), "a".into());
        assert_eq!(strict.pass(&token(&claims), &id("ann"), NOW).err(), wanted, "{claims}");
    }
}

#[test]
fn a_pool_that_cannot_be_read_is_never_the_common_one() {
    let pool = |pool: Value| login(&json!({"pool": pool})).map(|identity| identity.pool);
    assert_eq!([pool(json!(null)), pool(json!(""))], [Ok(0), Ok(0)]);
    assert_eq!(pool(json!(7)), pool(json!("7")));
    let [teens, adults, longest] = ["teens", "adults", &"é".repeat(32)].map(|name| pool(name.into()).unwrap());
    assert!(teens != adults && ![teens, adults, longest].contains(&0));
    for unreadable in [json!("x".repeat(33)), json!(["teens"]), json!(true)] {
        assert_eq!(pool(unreadable), Err(BadClaim.into()));
    }
}

#[test]
fn blocked_accounts_become_ids_and_none_is_dropped() {
    let blocked = |list: Value| login(&json!({"blocked": list})).map(|identity| identity.blocked);
    let mut wanted = vec![id("bo"), id("7")];
    wanted.sort();
    assert_eq!(blocked(json!(["bo", 7, "ann", "7"])), Ok(wanted));
    assert_eq!(blocked((0..200).collect()).unwrap().len(), 200);
    for unreadable in [(0..201).collect(), json!("bo"), json!(["bo", null]), json!({"bo": true})] {
        assert_eq!(blocked(unreadable), Err(BadClaim.into()));
    }
}

#[test]
fn a_figure_and_a_level_are_passed_on() {
    let identity = login(&json!({"figure": "body.red", "level": 12})).unwrap();
    assert_eq!((identity.figure.as_deref(), identity.level), (Some("body.red"), Some(12)));
}

#[test]
fn a_studios_own_use_of_a_harmless_name_changes_nothing() {
    for claims in [
        json!({"use": "access", "level": "gold", "figure": {"hat": 3}, "blocked": false}),
        json!({"use": ["card"], "level": -1, "card": 4, "item": {}, "iss": {"a": 1}, "aud": [1]}),
    ] {
        assert_eq!(login(&claims), Ok(login(&json!({})).unwrap()), "{claims}");
    }
}

#[test]
fn a_pass_is_good_only_from_its_owner_and_only_as_a_pass() {
    let shown = |claims: &Value, by| authenticator(Policy::default()).pass(&token(claims), &id(by), NOW);
    let pass = json!({"use": "card", "card": "holo", "item": "set-4-058"});
    assert_eq!(shown(&pass, "ann"), Ok(Pass { card: "holo".into(), item: "set-4-058".into() }));
    assert_eq!(shown(&pass, "bo"), Err(NotAccepted.into()));
    assert_eq!(login(&pass), Err(NotAccepted.into()));
    for (claim, value, fault) in [
        ("use", json!(null), Some(NotAccepted)),
        ("use", json!("access"), Some(NotAccepted)),
        ("exp", json!(SECONDS - 1), Some(Expired)),
        ("card", json!(null), Some(BadClaim)),
        ("item", json!(58), None),
        ("item", json!("é".repeat(32)), None),
        ("item", json!("x".repeat(33)), Some(BadClaim)),
        ("item", json!(""), Some(BadClaim)),
        ("item", json!("a\nb"), Some(BadClaim)),
        ("item", json!("a\u{202e}b"), Some(BadClaim)),
    ] {
        let mut changed = pass.clone();
        changed[claim] = value;
        assert_eq!(shown(&changed, "ann").err(), fault.map(Rejection::Token), "{changed}");
    }
}
