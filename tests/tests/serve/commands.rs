//! `plaza status`, and `serve --bots`.

use crate::identity::{KEY, signed};
use crate::visitor::{Visitor, guest};
use crate::{each, serve, with};
use plaza_tests::{Server, command, free_port, until};
use serde_json::{Value, json};

#[tokio::test]
async fn status_shows_nodes_zones_rooms_and_head_counts() {
    let server = serve(&[]).await;
    let tokyo = Visitor::arrive(&server, guest(json!({"zone": "Asia/Tokyo"}))).await;
    let _company = (Visitor::new(&server).await, Visitor::new(&server).await);
    until("all three to be counted", async || server.status().await.nodes[0].collectors == 3).await;

    let text = command(&["status", "--admin", &server.admin_address], &[]).await.stdout();
    assert!(text.starts_with("3 collectors in 2 rooms on 1 node"), "{text}");
    assert!(
        text.lines().any(|line| line.starts_with(tokyo.welcome["room"].as_str().unwrap()) && line.ends_with("1/40"))
    );
    let url = format!("http://{}/", server.admin_address);
    let status: Value =
        serde_json::from_str(&command(&["status", "--admin", &url, "--json"], &[]).await.stdout()).unwrap();
    assert_eq!([&status["nodes"][0]["rooms"], &status["nodes"][0]["collectors"]], [2, 3]);
    assert_eq!(status["zones"][1], json!({"zone": "UTC", "rooms": 1, "collectors": 2}));

    for wrong in [server.address.clone(), format!("127.0.0.1:{}", free_port())] {
        let mut failed = command(&["status", "--admin", &wrong, "--json"], &[]).await;
        assert_eq!((failed.exit_code(), failed.stdout().as_str()), (Some(1), ""));
        assert!(failed.stderr().lines().count() == 1 && failed.stderr().contains(&wrong), "{}", failed.stderr());
    }
}

#[tokio::test]
async fn bots_keep_a_newcomer_company_in_any_zone_with_either_identity() {
    let accompanied = async |env: &[(&str, &str)], hello: Value| {
        let server = Server::serve(&["--bots", "3"], env).await;
        let mut newcomer = Visitor::arrive(&server, with(hello, json!({"zone": "Asia/Tokyo"}))).await;
        assert!(each(&newcomer.next("moved").await["moves"]).all(|step| step[0] != newcomer.welcome["seat"]));
    };
    let rotating = format!("{KEY},{}", crate::identity::NEW_KEY);
    let keyed = [("PLAZA_TOKEN_KEY", rotating.as_str())];
    tokio::join!(accompanied(&[], guest(json!({}))), accompanied(&keyed, signed(KEY, "ann", json!({}))));
}
