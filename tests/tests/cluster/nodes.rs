//! Nodes come and go under sockets that stay open.

use crate::scene::{BOTS, ROOMS, Scene};
use plaza_tests::{Server, Signal, until};

async fn take_busiest(scene: &mut Scene) -> Server {
    let busiest = scene.cluster.busiest_node().await;
    scene.cluster.nodes.remove(busiest)
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn draining_a_node_goes_unnoticed() {
    let mut scene = Scene::new(2).await;
    let mut node = take_busiest(&mut scene).await;
    node.signal(Signal::TERM);
    assert_eq!(node.exited().await, Some(0));
    scene.cluster.linked().await;
    scene.ends_unnoticed().await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn adding_a_node_goes_unnoticed() {
    let mut scene = Scene::new(1).await;
    // Whether a new node wins any room depends on its address.
    loop {
        scene.cluster.add_node().await;
        scene.cluster.balanced().await;
        let new = &scene.cluster.nodes[1].address;
        if scene.cluster.gateways[0].status().await.rooms.iter().any(|room| room.node == *new) {
            break;
        }
        let mut idle = scene.cluster.nodes.remove(1);
        idle.signal(Signal::TERM);
        idle.exited().await;
    }
    scene.ends_unnoticed().await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn killing_a_node_closes_no_socket_and_its_rooms_come_back() {
    let mut scene = Scene::new(2).await;
    take_busiest(&mut scene).await.kill();
    scene.cluster.linked().await;
    scene.cluster.counted(ROOMS, BOTS).await;
    assert!(scene.ends(0).await.counts.rosters > 0);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_only_node_can_be_killed_and_started_again() {
    let mut scene = Scene::new(1).await;
    let mut node = take_busiest(&mut scene).await;
    node.kill();
    for gateway in &scene.cluster.gateways {
        until("the node to be missed", async || gateway.status().await.nodes.is_empty()).await;
    }
    node.start_again();
    scene.cluster.nodes.push(node);
    scene.cluster.linked().await;
    scene.ends(0).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_frozen_nodes_rooms_come_back_elsewhere_and_its_waking_does_no_harm() {
    let mut scene = Scene::new(2).await;
    let mut node = take_busiest(&mut scene).await;
    node.signal(Signal::STOP);
    scene.cluster.linked().await;
    scene.cluster.counted(ROOMS, BOTS).await;
    scene.walk_on().await;

    node.signal(Signal::CONT);
    scene.cluster.nodes.push(node);
    scene.cluster.linked().await;
    scene.cluster.balanced().await;
    scene.cluster.counted(ROOMS, BOTS).await;
    assert!(scene.ends(0).await.counts.rosters > 0);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn replacing_every_node_in_turn_goes_unnoticed() {
    let mut scene = Scene::new(3).await;
    for index in 0..3 {
        scene.cluster.replace_node(index).await;
    }
    scene.ends_unnoticed().await;
}
