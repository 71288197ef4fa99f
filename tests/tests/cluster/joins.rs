//! Joins that race through two gateways.

use crate::scene::{BOTS, turn, walk_on};
use futures_util::future::{join_all, select_all};
use plaza_client::{Connection, Error};
use plaza_loadtest::{Crowd, Scenario};
use plaza_protocol::limits::SEATS;
use plaza_protocol::{FromClient, Goodbye, Hello, ToClient};
use plaza_tests::{Cluster, PATIENCE, guest};
use std::collections::BTreeSet;
use tokio::time::timeout;

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_storm_of_joins_overfills_no_room() {
    let _turn = turn().await;
    let cluster = Cluster::start(2, 2, &[]).await;
    let mut crowd = Crowd::start(cluster.plan(BOTS / SEATS, Scenario::Storm)).await.unwrap();
    walk_on(&mut crowd).await;
    cluster.counted(crowd.rooms().await.len(), BOTS).await;
    let tally = crowd.finish(PATIENCE).await;
    assert_eq!((tally.counts.faults(), tally.counts.sockets_closed), (vec![], 0), "{tally:#?}");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn sixty_who_ask_for_one_room_fill_it_exactly() {
    let _turn = turn().await;
    let cluster = Cluster::start(2, 2, &[]).await;
    let (_friend, first) = cluster.gateways[0].join(guest()).await;
    cluster.counted(1, 1).await;
    let ask = |n: usize| cluster.gateways[n % 2].join(Hello { room: Some(first.room.clone()), ..guest() });
    let joined = join_all((0..60).map(ask)).await;

    let mut seats: Vec<_> = joined.iter().filter(|(_, it)| it.room == first.room).map(|(_, it)| it.seat).collect();
    seats.push(first.seat);
    assert_eq!((seats.len(), seats.iter().collect::<BTreeSet<_>>().len()), (SEATS, SEATS));
}

async fn goodbye(socket: &mut Connection) -> Result<Goodbye, Error> {
    loop {
        if let ToClient::Bye { reason, .. } = socket.receive().await? {
            return Ok(reason);
        }
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn of_two_logins_at_once_exactly_one_stays() {
    let _turn = turn().await;
    let cluster = Cluster::start(2, 2, &[]).await;
    // The two meet in one room, or in rooms that may be on different nodes.
    for zone in ["UTC", "Asia/Tokyo", "Europe/Berlin", "America/New_York", "UTC"] {
        let (someone, mut sockets) = (guest(), [cluster.gateways[0].open().await, cluster.gateways[1].open().await]);
        for (socket, zone) in sockets.iter_mut().zip(["UTC", zone]) {
            let hello = Hello { zone: Some(zone.into()), ..someone.clone() };
            socket.send(&FromClient::Hello(Box::new(hello))).await.unwrap();
        }
        let goodbyes = select_all(sockets.iter_mut().map(|socket| Box::pin(goodbye(socket))));
        let (reason, loser, _) = timeout(PATIENCE, goodbyes).await.expect("both stayed");
        assert_eq!(reason.unwrap(), Goodbye::Replaced);
        cluster.counted(1, 1).await;

        let mut winner = sockets.into_iter().nth(1 - loser).unwrap();
        winner.send(&FromClient::Ping { n: None }).await.unwrap();
        while !matches!(winner.receive().await.expect("both were sent away"), ToClient::Pong { .. }) {}
        winner.close().await;
        cluster.counted(0, 0).await;
    }
}
