//! Tokens from an identity provider: its key set, its issuer and audience, and a required age.

use crate::identity::{KEY, bearing, signed};
use crate::visitor::{bad_identity, bye, guest, knock};
use crate::{serve, until_logged, until_metric};
use plaza_tests::{Server, command, until};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

static SAMPLE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../shared/identity/tests/signed.json")).unwrap());

fn hello(algorithm: &str) -> Value {
    bearing(SAMPLE["tokens"][algorithm].as_str().unwrap())
}

fn key_set(ids: &[&str]) -> String {
    let keys = SAMPLE["keys"].as_array().unwrap().iter().filter(|key| ids.iter().any(|id| key["kid"] == *id));
    json!({"keys": keys.collect::<Vec<_>>()}).to_string()
}

/// Answers with its keys, or with 503 while it has none.
#[derive(Default)]
struct Provider {
    keys: Mutex<Option<String>>,
    asked: AtomicUsize,
}

impl Provider {
    async fn start() -> (Arc<Self>, String) {
        let (provider, listener) = (Arc::<Self>::default(), TcpListener::bind("127.0.0.1:0").await.unwrap());
        let (url, serving) = (format!("http://{}/keys", listener.local_addr().unwrap()), provider.clone());
        tokio::spawn(async move {
            loop {
                let mut lines = BufReader::new(listener.accept().await.unwrap().0).lines();
                while lines.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
                serving.asked.fetch_add(1, SeqCst);
                let keys = serving.keys.lock().unwrap().clone();
                let answer = keys.map_or("503 Down\r\n\r\n".into(), |keys| format!("200 OK\r\n\r\n{keys}"));
                _ = lines.into_inner().write_all(format!("HTTP/1.1 {answer}").as_bytes()).await;
            }
        });
        (provider, url)
    }

    fn publish(&self, ids: &[&str]) {
        *self.keys.lock().unwrap() = (!ids.is_empty()).then(|| key_set(ids));
    }
}

#[tokio::test]
async fn a_file_of_keys_admits_each_algorithm_and_no_guest() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("keys.json");
    std::fs::write(&file, key_set(&["rs256", "es256", "eddsa"])).unwrap();
    let server = serve(&["--token-jwks", file.to_str().unwrap()]).await;
    for algorithm in ["RS256", "ES256", "EdDSA"] {
        assert_eq!(knock(&server, hello(algorithm)).await["t"], "welcome", "{algorithm}");
    }
    assert_eq!(knock(&server, guest(json!({}))).await, bad_identity("not_accepted"));
    assert_eq!(server.metric("plaza_token_refusals_total{reason=\"not_accepted\"}").await, 1.0);
}

#[tokio::test]
async fn a_new_key_works_at_its_first_login_and_keys_outlast_an_outage() {
    let (provider, url) = Provider::start().await;
    provider.publish(&["rs256"]);
    let server = serve(&["--token-jwks", &url]).await;
    provider.publish(&["es256"]);
    until("the new key to be taken", async || knock(&server, hello("ES256")).await["t"] == "welcome").await;

    provider.publish(&[]);
    assert_eq!(knock(&server, hello("RS256")).await, bad_identity("bad_signature"), "a withdrawn key still works");
    until_metric(&server, "plaza_token_keys_up", 0.0).await;
    assert_eq!(knock(&server, hello("ES256")).await["t"], "welcome");
}

#[tokio::test]
async fn unknown_keys_reach_the_provider_at_a_bounded_rate() {
    let (provider, url) = Provider::start().await;
    provider.publish(&["rs256"]);
    let began = std::time::Instant::now();
    let server = serve(&["--token-jwks", &url]).await;
    futures_util::future::join_all((0..50).map(|_| knock(&server, hello("EdDSA")))).await;
    let (asked, allowed) = (provider.asked.load(SeqCst), 1 + began.elapsed().as_secs() as usize / 2);
    assert!((2..=allowed).contains(&asked), "asked {asked} times, of {allowed} allowed");
}

#[tokio::test]
async fn a_provider_that_is_down_at_the_start_is_our_outage_and_no_fault_of_the_token() {
    let (provider, url) = Provider::start().await;
    let mut server = Server::start("serve", &["--token-jwks", &url], &[]);
    until_logged(&server, "--token-jwks").await;
    assert!(server.admin("/readyz").await.is_err());
    assert_eq!(knock(&server, hello("RS256")).await, bye("restarting", true));
    provider.publish(&["rs256"]);
    server.ready().await;
    assert_eq!(knock(&server, hello("RS256")).await["t"], "welcome");
}

#[tokio::test]
async fn an_issuer_an_audience_and_an_age_are_required_of_all_and_our_own_tools_give_them() {
    let env = [("PLAZA_TOKEN_KEY", KEY), ("PLAZA_TOKEN_ISSUER", "game"), ("PLAZA_TOKEN_AUDIENCE", "plaza")];
    let server = Server::serve(&["--require-age", "--bots", "1"], &env).await;
    for (claims, answer) in [
        (json!({"iss": "game", "aud": "shop", "age": 30}), bad_identity("bad_claim")),
        (json!({"aud": "plaza", "age": 30}), bad_identity("bad_claim")),
        (json!({"iss": "game", "aud": "plaza", "age_band": "under_13"}), bye("age_required", false)),
    ] {
        assert_eq!(knock(&server, signed(KEY, "ann", claims)).await, answer);
    }
    until_metric(&server, "plaza_join_seconds_count{kind=\"new\"}", 1.0).await;
    let token = command(&["token", "--sub", "ann", "--age", "16_plus"], &env).await.stdout();
    assert_eq!(knock(&server, bearing(token.trim())).await["t"], "welcome");
}

#[tokio::test]
async fn a_setting_that_would_let_the_wrong_people_in_ends_start_up() {
    for (flags, words) in [
        (["--token-jwks", "no-such-file"], "no-such-file"),
        (["--token-jwks", "ftp://127.0.0.1/keys"], "URL, or a file"),
        (["--token-audience", "plaza"], "need PLAZA_TOKEN_KEY or --token-jwks"),
    ] {
        let mut server = Server::start("serve", &flags, &[]);
        assert_ne!(server.exited().await, Some(0));
        assert!(server.stderr().contains(words), "{}", server.stderr());
    }
}
