//! Named reports, from the reporter to their erasure.

use super::*;
use crate::each;
use crate::visitor::{echoes, expect_echoes, visit};

#[tokio::test]
async fn a_named_report_has_both_collectors_and_the_evidence_in_words() {
    let server = Server::serve(&["--report-days", "3"], &[OPERATED, NAMED]).await;
    let (mut child, mut pest) = child_and_pest(&server, &server).await;
    let (who, line, handle) = (id(&pest), pest.open_line(), child.me()["handle"].clone());
    pest.ask(json!({"t": "say", "line": line}), "said").await;
    pest.ask(json!({"t": "emote", "emote": "wave"}), "emoted").await;
    pest.ask(json!({"t": "show", "card": "holo", "to": id(&child)}), "shown").await;
    pest.leave().await;
    child.next("left").await;
    report(&mut child, &who, "reported").await;

    let filed = read(&server, "reports").await["reports"][0].clone();
    assert_eq!(filed["reporter"], json!({"id": id(&child), "handle": handle}));
    assert_eq!([&filed["reported"]["id"], &filed["room"]], [&json!(who), &child.welcome["room"]]);
    let sentence = &each(&child.welcome["lines"]).find(|known| known["id"] == line).unwrap()["text"];
    let words = [
        format!("Said “{}”", sentence.as_str().unwrap()),
        "Used the wave emote".into(),
        format!("Showed their holo card to {}", handle.as_str().unwrap()),
    ];
    assert_eq!(each(&filed["deeds"]).map(|deed| deed["text"].clone()).collect::<Vec<_>>(), words);
    assert!(!server.log().contains(&who) && !server.log().contains(&id(&child)));

    let file = std::fs::read_to_string(server.folder().join("plaza/records.jsonl")).unwrap();
    let record = &serde_json::from_str::<Value>(file.lines().last().unwrap()).unwrap()[0];
    assert_eq!(record["expires"].as_i64().unwrap() - record["rev"].as_i64().unwrap(), 3 * 86_400_000);

    assert_eq!(read(&server, "queue").await["cases"][0]["open"], json!([filed["id"]]));
    let one_is_unknown = json!({"ids": [filed["id"], "z"], "status": "dismissed"});
    assert_eq!(call(&server, "PATCH /v1/reports", one_is_unknown).await.0, 404);
    assert_eq!(read(&server, "queue").await["total"], 1);
    operate(&server, "PATCH /v1/reports", json!({"ids": [filed["id"]], "status": "dismissed"})).await;
    assert_eq!(read(&server, "queue").await["total"], 0);
    assert_eq!(read(&server, "reports?status=dismissed").await["reports"][0]["id"], filed["id"]);
    assert_eq!(read(&server, &format!("reports?reporter={who}")).await["reports"], json!([]));
}

#[tokio::test]
async fn an_admin_key_alone_keeps_no_report() {
    let server = Server::serve(&[], &[OPERATED]).await;
    let (mut child, pest) = child_and_pest(&server, &server).await;
    report(&mut child, &id(&pest), "reported").await;
    assert_eq!(read(&server, "reports").await["reports"], json!([]));
    assert_eq!(std::fs::read_to_string(server.folder().join("plaza/records.jsonl")).unwrap().lines().count(), 1);
}

#[tokio::test]
async fn erasure_takes_one_collectors_walks_and_leaves_no_trace_in_the_folder() {
    let server = Server::serve(&[], &[OPERATED, NAMED]).await;
    let hello = guest(json!({}));
    visit(&server, hello.clone(), 4).await;
    visit(&server, guest(json!({})), 5).await;
    expect_echoes(&server, &[5, 4]).await;
    let mut child = Visitor::arrive(&server, hello).await;
    let pest = Visitor::arrive(&server, pest()).await;
    child.next("joined").await;
    report(&mut child, &id(&pest), "reported").await;

    let erased = operate(&server, &format!("DELETE /v1/collectors/{}", id(&child)), Value::Null).await;
    assert_eq!(erased, json!({"reports": 1}));
    assert_eq!(echoes(&server, guest(json!({}))).await, [5]);
    let left = &read(&server, "reports").await["reports"][0];
    assert_eq!([&left["reporter"], &left["reported"]["id"]], [&Value::Null, &json!(id(&pest))]);
    for file in std::fs::read_dir(server.folder().join("plaza")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains(&id(&child)));
    }
}
