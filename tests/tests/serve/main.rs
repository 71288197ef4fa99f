//! The real binary, from outside: one `plaza serve` for each test, and clients that speak plain maps.

mod commands;
mod data_dir;
mod echoes;
mod identity;
mod interiors;
mod limits;
mod lines;
mod memory;
mod operator;
mod public_keys;
mod raw;
mod redis;
mod rooms;
mod rubbish;
mod safety;
mod stalls;
mod start_up;
mod visitor;
mod watch;

use plaza_tests::{Server, until};
use serde_json::Value;

/// A second town. Unlike the built-in one's, its words never change.
const HARBOUR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/harbour");

async fn serve(flags: &[&str]) -> Server {
    Server::serve(flags, &[]).await
}

async fn get(server: &Server, path: &str) -> String {
    String::from_utf8(server.endpoint().get(path).await.unwrap()).unwrap()
}

async fn get_json(server: &Server, path: &str) -> Value {
    serde_json::from_str(&get(server, path).await).unwrap()
}

async fn until_metric(server: &Server, name: &str, value: f64) {
    until(&format!("{name} to be {value}"), async || server.metric(name).await == value).await;
}

async fn until_logged(server: &Server, words: &str) {
    until(&format!("the log to say {words:?}"), async || server.log().contains(words)).await;
}

/// The members of a JSON list.
fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().expect("not a list").iter()
}

/// `base` with the fields of `more`.
fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}
