//! The API's key, its description, its refusals and its actions.

use super::*;
use crate::identity::{KEY, signed};
use crate::visitor::refused;
use crate::{each, serve};

#[tokio::test]
async fn without_a_key_there_is_no_api_and_nothing_is_stored() {
    let server = serve(&[]).await;
    let (mut child, pest) = child_and_pest(&server, &server).await;
    report(&mut child, &id(&pest), "reported").await;
    for route in ["GET /v1/reports", "GET /console"] {
        let (status, answer) = call(&server, route, Value::Null).await;
        assert!(status == 404 && answer["error"].as_str().unwrap().contains("PLAZA_ADMIN_KEY"));
    }
    let files = std::fs::read_dir(server.folder().join("plaza")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(files.collect::<Vec<_>>(), ["secret"]);
}

#[tokio::test]
async fn every_described_route_is_served_wants_the_key_and_is_in_the_manual() {
    let server = Server::serve(&[], &[OPERATED]).await;
    let (description, manual) = (read(&server, "openapi.json").await, include_str!("../../../../docs/operator-api.md"));
    let mut count = 0;
    for (path, methods) in description["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let route = format!("{} {path}", method.to_uppercase());
            assert!(manual.contains(&format!("`{}`", route.replace("{who}", "WHO"))), "the manual lacks {route}");
            let route = route.replace("{who}", NOBODY);
            for key in ["", &ADMIN_KEY[1..]] {
                assert_eq!(call_with(key, &server, &route, "not even JSON").await.0, 401, "{route}");
            }
            assert!([200, 204, 400].contains(&call(&server, &route, Value::Null).await.0), "{route}");
            count += 1;
        }
    }
    assert_eq!(count, 14);
    for name in description.to_string().split("#/components/schemas/").skip(1) {
        let name = name.split('"').next().unwrap();
        assert!(description["components"]["schemas"][name].is_object(), "{name} is not described");
    }
    for path in ["/v1/reports", "/console"] {
        assert!(matches!(server.endpoint().get(path).await, Err(plaza_client::Error::Status(404))));
    }
}

#[tokio::test]
async fn bad_input_is_named_and_changes_nothing() {
    let server = Server::serve(&[], &[OPERATED]).await;
    let put = &format!("PUT /v1/collectors/{NOBODY}/sanction");
    let long_reason = json!({"kind": "ban", "seconds": 1, "reason": "é".repeat(201)}).to_string();
    let many = json!({"subs": vec!["a"; 1001]}).to_string();
    for (route, body, status, words) in [
        (put.as_str(), "", 400, "JSON object"),
        (put, r#"["ban", 60]"#, 400, "JSON object"),
        (put, r#"{"kind": "ban"}"#, 400, "seconds"),
        (put, r#"{"kind": "shun", "seconds": 60}"#, 400, "kind"),
        (put, r#"{"kind": "ban", "seconds": 0}"#, 400, "seconds"),
        (put, r#"{"kind": "ban", "seconds": "60"}"#, 400, "seconds"),
        (put, r#"{"kind": "ban", "seconds": 9223372036854775807}"#, 400, "seconds"),
        (put, r#"{"kind": "ban", "seconds": 60, "reson": "a typo"}"#, 400, "reson"),
        (put, &long_reason, 400, "reason"),
        (put, &" ".repeat(257 << 10), 413, "limit"),
        ("PUT /v1/collectors/Salty%20Limpet/sanction", r#"{"kind": "ban", "seconds": 60}"#, 400, "public id"),
        ("DELETE /v1/collectors/sub:", "", 400, "account"),
        ("POST /v1/notices", r#"{"notice": "Meet me at the fountain"}"#, 400, "closing_soon"),
        ("POST /v1/ids", &many, 400, "1000"),
        ("POST /v1/ids", r#"{"subs": ["a", 1.5]}"#, 400, "subs[1]"),
        ("PATCH /v1/reports", r#"{"ids": ["gone"], "status": "dismissed"}"#, 404, "gone"),
        ("GET /v1/reports?limit=0", "", 400, "limit"),
        ("GET /v1/reports?status=new", "", 400, "open"),
        ("GET /v1/reports?before=yesterday", "", 400, "before"),
        ("GET /v1/audit?before=yesterday", "", 400, "before"),
        ("GET /v1/sanctions?before=yesterday", "", 400, "before"),
        ("GET /v1/audit?page=2", "", 400, "page"),
        ("POST /v1/sanctions", "", 405, "method"),
        ("GET /v1/bans", "", 404, "openapi.json"),
    ] {
        let (got, answer) = call_with(ADMIN_KEY, &server, route, body).await;
        assert!(got == status && answer["error"].as_str().unwrap().contains(words), "{route}: {got} {answer}");
    }
    assert_eq!(read(&server, "audit").await["entries"], json!([]));
    assert_eq!(read(&server, "sanctions").await["sanctions"], json!([]));
}

#[tokio::test]
async fn each_action_reaches_the_collector_and_the_trail_names_its_key() {
    const SECOND: &str = "the key that the game's back end holds";
    let server = Server::serve(&[], &[("PLAZA_ADMIN_KEY", &format!("{ADMIN_KEY},{SECOND}"))]).await;
    let mut visitor = Visitor::arrive(&server, pest()).await;
    let who = id(&visitor);
    let wanted =
        json!({"id": who, "handle": visitor.me()["handle"], "room": visitor.welcome["room"], "sanction": null});
    assert_eq!(read(&server, &format!("collectors/{who}")).await, wanted);

    sanction(&server, &who, "mute").await;
    assert_ne!(visitor.next("muted").await["until"], 0);
    visitor.wave().await;
    assert_eq!(visitor.next("refused").await, refused("emote", "not_allowed"));
    lift(&server, &who).await;
    assert_eq!(visitor.next("muted").await["until"], 0);
    operate(&server, "POST /v1/notices", json!({"notice": "be_kind"})).await;
    assert_eq!(visitor.next("notice").await["notice"], "be_kind");
    call_with(SECOND, &server, &format!("POST /v1/collectors/{who}/kick"), "").await;
    assert_eq!(visitor.next("bye").await["reason"], "kicked");

    let mut visitor = Visitor::arrive(&server, pest()).await;
    operate(&server, &format!("PUT /v1/collectors/{who}/sanction"), json!({"kind": "ban", "seconds": 1})).await;
    assert_eq!(visitor.next("bye").await["reason"], "banned");
    plaza_tests::until("the ban to end", async || !is_banned(&server, pest()).await).await;

    let (trail, mine) = (read(&server, "audit").await, read(&server, "overview").await["key"].clone());
    let done: Vec<_> = each(&trail["entries"]).map(|it| (it["action"].as_str().unwrap(), it["by"] == mine)).collect();
    assert_eq!(done, [("ban", true), ("kick", false), ("notice", true), ("lift", true), ("mute", true)]);
}

#[tokio::test]
async fn any_account_can_be_banned_and_none_is_stored_or_logged() {
    let server = Server::serve(&[], &[OPERATED, ("PLAZA_TOKEN_KEY", KEY), ("RUST_LOG", "trace")]).await;
    for (sub, in_path) in [("zoë/marker 100%+?", "zo%C3%AB%2Fmarker%20100%25+%3F"), ("%41marker", "%2541marker")] {
        let given = sanction(&server, &format!("sub:{in_path}"), "ban").await;
        assert!(is_banned(&server, signed(KEY, sub, json!({}))).await, "{sub}");
        assert_eq!(operate(&server, "POST /v1/ids", json!({"subs": [sub]})).await["ids"][0], given["collector"]["id"]);
    }
    let ids = operate(&server, "POST /v1/ids", json!({"subs": [42, "42"]})).await;
    assert_eq!(ids["ids"][0], ids["ids"][1]);
    let stored = std::fs::read_to_string(server.folder().join("plaza/records.jsonl")).unwrap();
    assert!(!(stored + &server.log()).contains("marker"));
}

#[tokio::test]
async fn pages_give_everything_once_newest_first() {
    let server = Server::serve(&[], &[OPERATED]).await;
    let mut wanted: Vec<_> = (0..7).map(|n| format!("{n:022}")).collect();
    for who in &wanted {
        sanction(&server, who, "ban").await;
    }
    wanted.reverse();
    for (route, list) in [("sanctions", "sanctions"), ("audit", "entries")] {
        let (mut seen, mut page) = (Vec::new(), read(&server, &format!("{route}?limit=3")).await);
        loop {
            seen.extend(each(&page[list]).map(|item| item["collector"]["id"].clone()));
            let Some(next) = page["next"].as_str() else { break };
            page = read(&server, &format!("{route}?limit=3&before={next}")).await;
        }
        assert_eq!(seen, wanted);
    }
}
