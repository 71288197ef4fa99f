//! `serve --watch`, as a designer saves good files and bad.

use crate::visitor::{Visitor, bye, guest};
use crate::{get_json, serve, until_logged};
use plaza_tests::{Server, Signal, command, until};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

async fn watched() -> (Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    command(&["town", "init", path], &[]).await;
    (serve(&["--town", path, "--watch"]).await, folder)
}

/// As editors do it: a new file takes the old one's place.
fn save(folder: &TempDir, old: &str, new: &str) {
    let [file, draft] = ["town.toml", "town.toml~"].map(|name| folder.path().join(name));
    fs::write(&draft, fs::read_to_string(&file).unwrap().replacen(old, new, 1)).unwrap();
    fs::rename(draft, file).unwrap();
}

async fn until_named(server: &Server, name: &str) {
    let needle = format!("of {name}\n");
    until("the new town", async || server.stdout().contains(&needle)).await;
    assert_eq!(get_json(server, "/v1/town").await["name"], name);
}

#[tokio::test]
async fn a_good_save_is_served_and_a_collector_comes_back_where_they_stood() {
    let ((mut server, folder), hello) = (watched().await, guest(json!({"can": ["maps"]})));
    let mut visitor = Visitor::arrive(&server, crate::with(hello.clone(), json!({"door": "hall"}))).await;
    let door = visitor.ask(json!({"t": "enter", "door": "hall"}), "entered").await;
    let (x, y) = (door["x"].clone(), door["y"].as_i64().unwrap() - 1);
    visitor.ask(json!({"t": "move", "x": x, "y": y}), "moved").await;

    save(&folder, "\"Lantern Square\"", "\"Wick End\"");
    assert_eq!(visitor.next("bye").await, bye("restarting", true));
    until_named(&server, "Wick End").await;
    // A second save comes before they are back.
    save(&folder, "\"Wick End\"", "\"Tallow Green\"");
    until_named(&server, "Tallow Green").await;
    let back = Visitor::arrive(&server, hello).await;
    let me = back.me();
    assert_eq!([&me["id"], &me["map"], &me["x"], &me["y"]], [&visitor.me()["id"], &json!("hall"), &x, &json!(y)]);
    assert_ne!(back.welcome["town"], visitor.welcome["town"]);

    back.leave().await;
    server.signal(Signal::TERM);
    assert_eq!(server.exited().await, Some(0));
}

#[tokio::test]
async fn a_faulty_save_prints_its_report_and_the_last_good_town_plays_on() {
    let (server, folder) = watched().await;
    let mut visitor = Visitor::new(&server).await;
    save(&folder, "Hello there!", "Hello 2 you!");
    until_logged(&server, "has a digit").await;
    save(&folder, "Hello 2 you!", "Hello there!");
    until_logged(&server, "no faults now").await;
    visitor.wave().await;
    assert_eq!(visitor.names_through("emoted").await, "emoted");
}

#[tokio::test]
async fn a_folder_that_is_replaced_is_still_watched() {
    let (server, folder) = watched().await;
    fs::remove_dir_all(&folder).unwrap();
    until_logged(&server, "cannot be opened").await;
    command(&["town", "init", "--bare", folder.path().to_str().unwrap()], &[]).await;
    until_named(&server, "New Town").await;
    save(&folder, "New Town", "Wick End");
    until_named(&server, "Wick End").await;
}

#[tokio::test]
async fn a_signal_in_the_middle_of_a_reload_stops_the_server() {
    let (mut server, folder) = watched().await;
    let mut visitor = Visitor::new(&server).await;
    save(&folder, "Lantern Square\"", "Wick End\"");
    visitor.next("bye").await;
    server.signal(Signal::INT);
    assert_eq!(server.exited().await, Some(0));
}

#[tokio::test]
async fn there_must_be_a_folder_to_watch_and_no_redis() {
    let mut refused = command(&["serve", "--watch"], &[]).await;
    assert!(refused.exit_code() == Some(2) && refused.stderr().contains("--town"), "{}", refused.log());
    let shared = command(&["serve", "--watch", "--town", crate::HARBOUR, "--redis", "redis://127.0.0.1:1"], &[]).await;
    assert!(shared.stderr().contains("leave out --redis"), "{}", shared.log());
}
