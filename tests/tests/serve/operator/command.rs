//! `plaza admin`.

use super::*;
use plaza_tests::{command, free_port};

async fn admin(server: &Server, words: &[&str]) -> String {
    let mut ended = command(&[&["admin"], words].concat(), &[OPERATED, ("PLAZA_ADMIN", &server.admin_address)]).await;
    assert_eq!(ended.exit_code(), Some(0), "{words:?}: {}", ended.stderr());
    ended.stdout()
}

#[tokio::test]
async fn a_report_can_be_worked_from_a_terminal() {
    let server = Server::serve(&[], &[OPERATED, NAMED]).await;
    let (mut child, mut pest) = child_and_pest(&server, &server).await;
    let who = &id(&pest);
    pest.ask(json!({"t": "emote", "emote": "wave"}), "emoted").await;
    report(&mut child, who, "reported").await;
    let listing = admin(&server, &["reports", "--status", "open", "--about", who]).await;
    assert!(listing.contains(who) && listing.contains("Used the wave emote"), "{listing}");

    let dashed = "-AAAAAAAAAAAAAAAAAAAAA";
    for (words, says) in [
        (&["find", who][..], "with no sanction"),
        (&["mute", who, "--for", "30m", "--reason", "one\n\u{1b}[2Jtwo"], r#""one\n\u{1b}[2Jtwo""#),
        (&["ban", dashed, "--for", "7d"], "is banned until"),
        (&["sanctions", "--limit", "1"], "There are more: add --before"),
        (&["mark", "actioned", listing.split(' ').next().unwrap()], "Done."),
        (&["lift", dashed], "Done."),
        (&["notice"], "closing_soon"),
        (&["notice", "closing_soon"], "Done."),
        (&["kick", who], "Done."),
        (&["erase", who], "their part in 1 report."),
        (&["audit"], "report actioned"),
    ] {
        let said = admin(&server, words).await;
        assert!(said.contains(says), "{words:?}: {said}");
    }
    let found: Value = serde_json::from_str(&admin(&server, &["find", "sub:a/b c", "--json"]).await).unwrap();
    assert_eq!(found["id"], admin(&server, &["ids", "a/b c"]).await.trim());
    let mute = &read(&server, "sanctions").await["sanctions"][0];
    assert_eq!(mute["until"].as_i64().unwrap() - mute["since"].as_i64().unwrap(), 30 * 60_000);
}

#[tokio::test]
async fn a_failure_is_one_line_and_never_success() {
    let server = Server::serve(&[], &[OPERATED]).await;
    let (closed, wrong) = (format!("127.0.0.1:{}", free_port()), ADMIN_KEY.to_uppercase());
    for (address, key, who, words) in [
        (&server.admin_address, wrong.as_str(), NOBODY, "key is missing or wrong"),
        (&server.admin_address, ADMIN_KEY, "Salty Limpet", "public id"),
        (&server.address, ADMIN_KEY, NOBODY, "not the admin address"),
        (&closed, ADMIN_KEY, NOBODY, &closed),
    ] {
        let mut ended = command(&["admin", "--admin", address, "kick", who], &[("PLAZA_ADMIN_KEY", key)]).await;
        assert_eq!((ended.exit_code(), ended.stdout().as_str()), (Some(1), ""));
        assert!(ended.stderr().lines().count() == 1 && ended.stderr().contains(words), "{}", ended.stderr());
    }
}
