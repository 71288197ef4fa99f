//! Guests, tokens, and the ids that they come to.

use crate::visitor::{Visitor, bad_identity, guest, knock};
use crate::{HARBOUR, serve, with};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use plaza_tests::{Server, command};
use plaza_world::Key;
use serde_json::{Value, json};

pub const KEY: &str = "the key that a game's back end has";
pub const NEW_KEY: &str = "the key that it changes to next year";
const IN_2100: i64 = 4_102_444_800;

/// A JWT made from its definition, without the server's library.
fn jwt(key: &str, algorithm: &str, claims: &Value) -> String {
    let signed = [&json!({"alg": algorithm, "typ": "JWT"}), claims]
        .map(|part| URL_SAFE_NO_PAD.encode(part.to_string()))
        .join(".");
    format!("{signed}.{}", URL_SAFE_NO_PAD.encode(key.parse::<Key>().unwrap().sign(&[signed.as_bytes()])))
}

pub fn bearing(token: &str) -> Value {
    json!({"t": "hello", "token": token})
}

/// The hello of `sub`, whose token has these claims too.
pub fn signed(key: &str, sub: &str, claims: Value) -> Value {
    bearing(&jwt(key, "HS256", &with(json!({"sub": sub, "exp": IN_2100}), claims)))
}

async fn id_and_handle(server: &Server, hello: Value) -> [Value; 2] {
    let visitor = Visitor::arrive(server, hello).await;
    ["id", "handle"].map(|field| visitor.me()[field].clone())
}

/// Devices keep ids in their hide lists, so any change here would undo every hide. Never change these values.
#[tokio::test]
async fn ids_and_handles_are_frozen_for_a_given_secret() {
    let env = [("PLAZA_SECRET", "a secret for tests, of 32 characters or more"), ("PLAZA_TOKEN_KEY", KEY)];
    let server = Server::serve(&["--town", HARBOUR, "--auth", "guest,token"], &env).await;
    for (hello, id, handle) in [
        (guest(json!({"guest": "0123456789abcdef"})), "xoDlcvLi6mLnxPpQUIRPRQ", "Salty Limpet"),
        (signed(KEY, "0123456789abcdef", json!({})), "ON21JQRAyjhMh_6nLTp5Ig", "Breezy Anchor"),
        (signed(KEY, "player-42", json!({})), "4P3mCMpcFpra4t99qX8GxA", "Pearly Crab"),
    ] {
        assert_eq!(id_and_handle(&server, hello).await, [id, handle]);
    }
}

#[tokio::test]
async fn a_token_that_is_not_sound_gets_bad_identity() {
    let server = Server::serve(&["--auth", "guest,token"], &[("PLAZA_TOKEN_KEY", KEY)]).await;
    let claims = json!({"sub": "ann", "exp": IN_2100});
    let unsigned = jwt(KEY, "none", &claims);
    let a_moment_ago = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() - 2;
    for (hello, detail) in [
        (signed(NEW_KEY, "ann", json!({})), "bad_signature"),
        (signed(KEY, "ann", json!({"exp": a_moment_ago})), "expired"),
        (signed(KEY, "ann", json!({"exp": -1})), "expired"),
        (signed(KEY, "ann", json!({"exp": "never"})), "bad_claim"),
        (signed(KEY, "ann", json!({"nbf": IN_2100})), "not_yet_valid"),
        (signed(KEY, "", json!({})), "bad_claim"),
        (signed(KEY, "ann", json!({"age": "twelve"})), "bad_claim"),
        (signed(KEY, "ann", json!({"underage": "yes"})), "bad_claim"),
        (bearing(&jwt(KEY, "HS256", &json!({"sub": "ann"}))), "bad_claim"),
        (bearing(&jwt(KEY, "HS256", &json!({"exp": IN_2100}))), "bad_claim"),
        (bearing(&jwt(KEY, "HS512", &claims)), "not_accepted"),
        (bearing(&unsigned[..=unsigned.rfind('.').unwrap()]), "bad_signature"),
        (bearing(""), "bad_signature"),
        (guest(json!({"token": "a bad token is not made good by a guest key"})), "bad_signature"),
    ] {
        assert_eq!(knock(&server, hello.clone()).await, bad_identity(detail), "{hello}");
    }
    for usual in
        [json!({"iss": "game", "aud": "plaza", "iat": 1, "nbf": 1, "age": null}), json!({"exp": 4_102_444_800.5})]
    {
        assert_eq!(knock(&server, signed(KEY, "ann", usual.clone())).await["t"], "welcome", "{usual}");
    }
}

#[tokio::test]
async fn only_the_kinds_of_identity_that_were_asked_for_come_in() {
    let keyed = [("PLAZA_TOKEN_KEY", KEY)];
    for (server, guests) in [
        (serve(&[]).await, true),
        (Server::serve(&[], &keyed).await, false),
        (Server::serve(&["--auth", "guest"], &keyed).await, true),
    ] {
        let (as_guest, by_token) = (guest(json!({})), signed(KEY, "ann", json!({})));
        let (taken, other) = if guests { (as_guest, by_token) } else { (by_token, as_guest) };
        assert_eq!(knock(&server, taken).await["t"], "welcome");
        assert_eq!(knock(&server, other).await, bad_identity("not_accepted"));
    }
}

#[tokio::test]
async fn s1_a_hello_can_only_tighten_a_tokens_claims() {
    let server = Server::serve(&[], &[("PLAZA_TOKEN_KEY", KEY)]).await;
    let loose = json!({"age": "16_plus", "underage": false, "communication_restricted": false, "multiplayer_restricted": false});
    for (strict, wanted) in [
        (json!({"age": "under_13"}), json!({"reason": "under_age", "retry": false})),
        (json!({"multiplayer_restricted": true}), json!({"reason": "multiplayer_restricted", "retry": false})),
        (json!({"underage": true}), json!({"chat": false, "recorded": false})),
        (json!({"communication_restricted": true}), json!({"chat": false, "recorded": true})),
        (json!({"age": "13_to_15"}), json!({"chat": true, "recorded": false})),
        (json!({}), json!({"chat": true, "recorded": true})),
    ] {
        for (claims, said) in [(&strict, &loose), (&loose, &strict)] {
            let hello = with(signed(KEY, &format!("{claims}{said}"), claims.clone()), said.clone());
            let answer = knock(&server, hello).await;
            assert!(with(answer.clone(), wanted.clone()) == answer, "a token of {claims} and a hello of {said}");
        }
    }
}

#[tokio::test]
async fn during_a_rotation_either_key_gives_one_id_and_plaza_token_signs_with_the_first() {
    let ring = format!("{NEW_KEY},{KEY}");
    let server = Server::serve(&[], &[("PLAZA_TOKEN_KEY", &ring)]).await;
    let flags = ["token", "--sub", "ann", "--age", "13_to_15", "--communication-restricted"];
    let printed = command(&flags, &[("PLAZA_TOKEN_KEY", &ring)]).await.stdout();
    let (body, signature) = printed.trim_end().rsplit_once('.').unwrap();
    assert!(NEW_KEY.parse::<Key>().unwrap().verifies(&[body.as_bytes()], &URL_SAFE_NO_PAD.decode(signature).unwrap()));

    let welcome = knock(&server, bearing(printed.trim_end())).await;
    assert_eq!([&welcome["chat"], &welcome["recorded"]], [false, false]);
    for key in [KEY, NEW_KEY] {
        assert_eq!(id_and_handle(&server, signed(key, "ann", json!({}))).await[0], welcome["collectors"][0]["id"]);
    }
}
