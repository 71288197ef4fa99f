//! Redis goes away, and comes back with nothing.

use crate::scene::Scene;
use plaza_protocol::{FromClient, Hello, Tile, ToClient};
use plaza_tests::{PATIENCE, Server, guest, until};
use tokio::time::timeout;

/// A zone that the crowd is not in, so that the room is new and has echoes.
fn visitor() -> Hello {
    Hello { zone: Some("Europe/London".into()), ..guest() }
}

/// Joins, takes four steps, sees them confirmed, and leaves.
pub async fn visit(gateway: &Server) {
    let town = gateway.endpoint().town().await.unwrap();
    let Tile { x, y } = town.arrival;
    let mut beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
    let beside = beside.find(|(x, y)| town.rows[*y as usize].as_bytes()[*x as usize] == b'.').unwrap();
    let (mut socket, welcome) = gateway.join(visitor()).await;
    assert!(welcome.recorded);
    for (x, y) in [beside, (x, y), beside, (x, y)] {
        socket.send(&FromClient::Move { x, y, run: false, early: true, epoch: None }).await.unwrap();
        while !matches!(timeout(PATIENCE, socket.receive()).await.unwrap().unwrap(), ToClient::Moved { .. }) {}
    }
    socket.close().await;
}

pub async fn echoes(gateway: &Server) -> usize {
    let (mut socket, _) = gateway.join(visitor()).await;
    loop {
        if let ToClient::Echoes { echoes } = timeout(PATIENCE, socket.receive()).await.unwrap().unwrap() {
            socket.close().await;
            return echoes.len();
        }
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn play_and_joins_go_on_without_redis_and_it_all_heals() {
    let mut scene = Scene::new(2).await;
    scene.cluster.redis.process.kill();
    for gateway in &scene.cluster.gateways {
        until("the outage to be noticed", async || gateway.metric(r#"plaza_redis_up{use="nodes"}"#).await == 0.0).await;
    }
    scene.walk_on().await;
    visit(&scene.cluster.gateways[0]).await;
    scene.cluster.linked().await;

    scene.cluster.redis.start_again().await;
    until("the walk made meanwhile to become an echo", async || echoes(&scene.cluster.gateways[1]).await == 1).await;
    // Only the new, empty Redis can tell these of the others.
    scene.cluster.gateways.push(scene.cluster.spawn("gateway", &[]));
    scene.cluster.add_node().await;
    scene.cluster.balanced().await;
    scene.ends_unnoticed().await;
}
