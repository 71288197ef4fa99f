//! Moderation, as an operator meets it.

mod api;
mod command;
mod notice;
mod outages;
mod reports;
mod webhook;

use crate::visitor::{Visitor, guest, knock};
use crate::with;
use plaza_client::fetch;
use plaza_tests::Server;
use serde_json::{Value, json};

const ADMIN_KEY: &str = "the key that the safety lead holds";
const OPERATED: (&str, &str) = ("PLAZA_ADMIN_KEY", ADMIN_KEY);
const NAMED: (&str, &str) = ("PLAZA_REPORTS", "named");
/// Well formed, and nobody's.
const NOBODY: &str = "AAAAAAAAAAAAAAAAAAAAAA";

/// `route` is like `GET /v1/reports`. Gives the status, and the body if it is JSON.
async fn call_with(key: &str, server: &Server, route: &str, body: &str) -> (u16, Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let request = fetch::client().request(method.parse().unwrap(), format!("http://{}{path}", server.admin_address));
    let request = request.bearer_auth(key).timeout(plaza_tests::PATIENCE).body(body.to_string());
    let answer = fetch::send(request).await.unwrap();
    (answer.status().as_u16(), serde_json::from_slice(&answer.bytes().await.unwrap()).unwrap_or_default())
}

async fn call(server: &Server, route: &str, body: Value) -> (u16, Value) {
    call_with(ADMIN_KEY, server, route, &if body.is_null() { String::new() } else { body.to_string() }).await
}

/// It must succeed.
async fn operate(server: &Server, route: &str, body: Value) -> Value {
    let (status, answer) = call(server, route, body).await;
    assert!((200..300).contains(&status), "{route}: {status} {answer}");
    answer
}

async fn read(server: &Server, path: &str) -> Value {
    operate(server, &format!("GET /v1/{path}"), Value::Null).await
}

async fn sanction(server: &Server, who: &str, kind: &str) -> Value {
    operate(server, &format!("PUT /v1/collectors/{who}/sanction"), json!({"kind": kind, "seconds": 3600})).await
}

async fn lift(server: &Server, who: &str) {
    operate(server, &format!("DELETE /v1/collectors/{who}/sanction"), Value::Null).await;
}

fn id(visitor: &Visitor) -> String {
    visitor.me()["id"].as_str().unwrap().into()
}

/// A guest who is the same each time.
fn pest() -> Value {
    guest(json!({"guest": "the one who pesters"}))
}

async fn is_banned(server: &Server, hello: Value) -> bool {
    knock(server, hello).await["reason"] == "banned"
}

/// A child, and the pest in the same room.
async fn child_and_pest(one: &Server, other: &Server) -> (Visitor, Visitor) {
    let mut child = Visitor::new(one).await;
    let pest = Visitor::arrive(other, with(pest(), json!({"room": child.welcome["room"]}))).await;
    child.next("joined").await;
    (child, pest)
}

/// Gives the answer, which must be a `t`.
async fn report(reporter: &mut Visitor, id: &str, t: &str) -> Value {
    reporter.ask(json!({"t": "report", "id": id, "reason": "pestering"}), t).await
}
