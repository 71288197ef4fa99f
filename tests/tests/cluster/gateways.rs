//! Losing a gateway costs its half of the collectors one reconnect, and nothing else.

use crate::scene::{BOTS, ROOMS, Scene};
use plaza_tests::{Signal, until};

const HALF: usize = BOTS / 2;

async fn reconnected(scene: &mut Scene, collectors: usize) {
    until("collectors to come back", async || scene.crowd.tally().counts.reconnects >= collectors as u64).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_stopping_gateway_sends_its_collectors_to_their_held_seats() {
    let mut scene = Scene::new(2).await;
    let mut gateway = scene.cluster.gateways.remove(0);
    gateway.signal(Signal::TERM);
    assert_eq!(gateway.exited().await, Some(0));
    reconnected(&mut scene, HALF).await;
    let tally = scene.ends(HALF).await;
    assert_eq!(tally.reasons["dropped: the server said goodbye: restarting"], HALF as u64, "{tally:#?}");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_killed_gateways_collectors_come_back_to_their_seats() {
    let mut scene = Scene::new(2).await;
    scene.cluster.gateways.remove(0).kill();
    reconnected(&mut scene, HALF).await;
    scene.ends(HALF).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_frozen_gateways_collectors_come_back_and_its_waking_evicts_nobody() {
    let mut scene = Scene::new(2).await;
    scene.cluster.gateways[0].signal(Signal::STOP);
    reconnected(&mut scene, HALF).await;

    scene.cluster.gateways[0].signal(Signal::CONT);
    until("its dead sockets to go", async || scene.cluster.gateways[0].metric("plaza_sockets").await == 0.0).await;
    scene.cluster.linked().await;
    scene.cluster.counted(ROOMS, BOTS).await;
    scene.ends(HALF).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn replacing_every_process_in_turn_costs_only_the_gateways_reconnects() {
    let mut scene = Scene::new(2).await;
    let mut displaced = 0;
    for index in 0..2 {
        scene.cluster.replace_node(index).await;
        displaced += scene.cluster.gateways[index].metric("plaza_sockets").await as usize;
        scene.cluster.replace_gateway(index).await;
        reconnected(&mut scene, displaced).await;
    }
    // The second gateway also had those who had come over from the first.
    assert_eq!(displaced, HALF + BOTS);
    scene.ends(displaced).await;
}
