//! Being indoors outlasts the room's node.

use crate::scene::turn;
use plaza_client::{Client, Event, Options};
use plaza_protocol::{Hello, Tile, ToClient};
use plaza_tests::{Cluster, PATIENCE, Signal, guest};

async fn hear(client: &mut Client, is_wanted: fn(&ToClient) -> bool) {
    let wanted = async { while !matches!(client.next().await, Event::Message(message) if is_wanted(&message)) {} };
    tokio::time::timeout(PATIENCE, wanted).await.expect("the message never came");
}

async fn step_up(client: &mut Client) {
    let Tile { x, y } = client.view().unwrap().tile;
    client.step(Tile::new(x, y - 1), false, true);
    hear(client, |message| matches!(message, ToClient::Moved { .. })).await;
    let me = client.view().unwrap().me().unwrap();
    assert_eq!((me.map.as_deref(), me.x, me.y), (Some("hall"), x, y - 1));
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_collector_in_the_hall_walks_on_through_a_handover_and_a_crash() {
    let _turn = turn().await;
    let mut cluster = Cluster::start(1, 3, &[]).await;
    let hello = Hello { door: Some("hall".into()), can: Some(vec!["maps".into()]), ..guest() };
    let mut client = Client::new(vec![cluster.gateways[0].endpoint()], hello, Options::default());
    hear(&mut client, |message| matches!(message, ToClient::Welcome(_))).await;
    client.enter("hall");
    hear(&mut client, |message| matches!(message, ToClient::Entered { .. })).await;

    for signal in [Signal::TERM, Signal::KILL] {
        cluster.counted(1, 1).await;
        let busiest = cluster.busiest_node().await;
        let mut node = cluster.nodes.remove(busiest);
        node.signal(signal);
        node.exited().await;
        step_up(&mut client).await;
    }
}
