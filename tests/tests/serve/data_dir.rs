//! The secret that `serve` makes for itself.

use crate::serve;
use crate::visitor::{Visitor, guest};
use plaza_tests::{SECRET, Server};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

async fn id(server: &Server) -> Value {
    Visitor::arrive(server, guest(json!({"guest": "0123456789abcdef"}))).await.me()["id"].clone()
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[tokio::test]
async fn ids_outlast_a_restart_and_a_move_to_secret_file() {
    let mut server = serve(&[]).await;
    let before = id(&server).await;
    server.start_again();
    server.ready().await;
    assert_eq!(id(&server).await, before);

    let file = server.folder().join("plaza/secret");
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(&file), mode(file.parent().unwrap())], [0o600, 0o700]);
    assert!(!server.log().contains(fs::read_to_string(&file).unwrap().trim()));
    assert_eq!(id(&serve(&["--secret-file", text(&file)]).await).await, before);
    assert_ne!(id(&serve(&[]).await).await, before, "another folder has another secret");
}

#[tokio::test]
async fn servers_that_start_at_once_agree() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("not/yet/there");
    let mut ids = Vec::new();
    for mut server in [(); 6].map(|()| Server::start("serve", &["--data-dir", text(&folder)], &[])) {
        server.ready().await;
        ids.push(id(&server).await);
    }
    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
}

#[tokio::test]
async fn the_usual_folder_is_under_home_and_a_given_secret_is_not_written() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(".local/state/plaza/secret");
    let env = [("HOME", text(home.path())), ("XDG_STATE_HOME", ""), ("PLAZA_SECRET", SECRET)];
    Server::serve(&[], &env).await;
    assert!(!file.exists());
    Server::serve(&[], &env[..2]).await;
    assert!(file.exists());
}

#[tokio::test]
async fn where_nothing_can_be_written_it_warns_and_serves() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let server = serve(&["--data-dir", text(not_a_folder.path())]).await;
    assert!(id(&server).await.is_string());
    crate::until_logged(&server, "a restart will change every id").await;
    assert!(server.log().contains(text(not_a_folder.path())));
}

#[tokio::test]
async fn a_damaged_secret_ends_start_up_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secret");
    fs::write(&file, "cut sho").unwrap();
    let mut server = Server::start("serve", &["--data-dir", text(folder.path())], &[]);
    assert_eq!(server.exited().await, Some(1));
    assert!(server.stderr().contains(text(&file)), "{}", server.stderr());
    assert_eq!(fs::read_to_string(&file).unwrap(), "cut sho");
}
