//! `plaza loadtest` and `plaza serve --bots`, through the real binary.

use plaza_client::View;
use plaza_protocol::{Hello, ToClient};
use plaza_tests::{PATIENCE, Server, command, guest, until};
use serde_json::Value;
use std::collections::BTreeSet;
use tokio::time::timeout;

const KEY: (&str, &str) = ("PLAZA_TOKEN_KEY", "a-token-key-for-tests-and-for-nothing-else");
const STORED: &str = r#"plaza_echoes_total{outcome="stored"}"#;

async fn report(server: &Server, flags: &[&str], env: &[(&str, &str)]) -> Value {
    let mut run =
        command(&[&["loadtest", "--url", &server.url(), "--duration", "2s", "--json"], flags].concat(), env).await;
    assert_eq!(run.exit_code(), Some(0));
    serde_json::from_str(&run.stdout()).unwrap()
}

#[tokio::test]
async fn the_report_agrees_with_the_server_and_bots_leave_echoes_only_if_asked() {
    let server = Server::serve(&[], &[]).await;
    let first = report(&server, &[], &[]).await;
    let moves = server.metric("plaza_moves_total").await as u64;
    assert!(moves > 0 && first["moves_sent"] == moves && first["deliveries"] == 39 * moves, "{moves}: {first}");
    assert_eq!(server.metric(STORED).await + server.metric("plaza_echoes_waiting").await, 0.0);

    report(&server, &["--leave-echoes"], &[]).await;
    until("the bots' walks to be stored", async || server.metric(STORED).await > 0.0).await;
}

#[tokio::test]
async fn bots_sign_tokens_and_say_what_to_do_without_the_key() {
    let server = Server::serve(&[], &[KEY]).await;
    let mix = report(&server, &["--scenario", "mix"], &[KEY, ("PLAZA_SEED", "7")]).await;
    assert!(mix["seed"] == 7 && mix["refusals"] == 0 && mix["corrections"] == 0, "{mix}");

    let mut run = command(&["loadtest", "--url", &server.url()], &[]).await;
    assert_eq!((run.exit_code(), run.log().lines().count()), (Some(2), 1));
    assert!(run.stderr().contains(KEY.0));
}

#[tokio::test]
async fn company_finds_a_newcomer_in_any_zone() {
    let server = Server::serve(&["--bots", "4"], &[]).await;
    let (mut socket, welcome) = server.join(Hello { zone: Some("Asia/Tokyo".into()), ..guest() }).await;
    let (mut view, mut figures, mut walked) = (View::new(&welcome), BTreeSet::new(), false);
    let watching = async {
        while figures.len() < 4 || !walked {
            let message = socket.receive().await.unwrap();
            walked |= matches!(message, ToClient::Moved { .. });
            view.apply(&message);
            figures.extend(view.collectors().filter(|it| it.seat != view.seat).map(|it| it.figure.clone()));
        }
    };
    timeout(PATIENCE, watching).await.expect("four bots, each dressed its own way");
}
