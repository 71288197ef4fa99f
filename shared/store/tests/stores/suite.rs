//! What every store promises.

use crate::{HOUR_MS, keep, kept, now, walk};
use plaza_protocol::limits::ECHO_LIFE_MS;
use plaza_store::{EchoStore, NodeList, Recent};
use plaza_tests::until;
use std::time::Duration;

const LONG: Duration = Duration::from_secs(600);

macro_rules! for_both_stores {
    ($($scene:ident,)*) => {
        mod memory {
            $(#[tokio::test]
            async fn $scene() {
                super::$scene(plaza_store::MemoryStore::default()).await;
            })*
        }

        /// Every scene, each under a prefix of its own.
        pub async fn run_on(url: &str) {
            $($scene(plaza_store::RedisStore::new(url, concat!("plaza:", stringify!($scene))).unwrap()).await;)*
        }
    };
}

for_both_stores! {
    a_walk_comes_back_as_it_was_kept,
    e1_ten_visits_leave_the_newest_eight,
    e1_no_walk_survives_seven_days_while_newer_ones_arrive,
    a_repeated_write_changes_nothing,
    writers_that_meet_leave_eight,
    erased_walks_go_and_free_their_places,
    a_node_is_listed_once_until_it_is_taken_off,
    a_node_that_stops_registering_drops_out_alone,
}

async fn a_walk_comes_back_as_it_was_kept(store: impl EchoStore) {
    assert_eq!(store.recent(now()).await, Ok(Recent::default()));
    let mut longest = walk(1, now());
    longest.path = (0..500).map(|step| (255, 255, 120 * step)).collect();
    store.keep(&longest).await.unwrap();
    assert_eq!(store.recent(now()).await, Ok(Recent { walks: vec![longest], unreadable: 0 }));
}

async fn e1_ten_visits_leave_the_newest_eight(store: impl EchoStore) {
    keep(&store, 1..=10).await;
    assert_eq!(kept(&store, now()).await, [10, 9, 8, 7, 6, 5, 4, 3]);
}

async fn e1_no_walk_survives_seven_days_while_newer_ones_arrive(store: impl EchoStore) {
    let first = walk(0, now()).hour;
    let day = |day: u8| first + i64::from(day) * 24 * HOUR_MS;
    for number in 0..7 {
        store.keep(&walk(number, day(number) + HOUR_MS / 2)).await.unwrap();
    }
    assert_eq!(kept(&store, first + ECHO_LIFE_MS - 1).await, [6, 5, 4, 3, 2, 1, 0]);
    store.keep(&walk(7, day(7))).await.unwrap();
    assert_eq!(kept(&store, day(7)).await, [7, 6, 5, 4, 3, 2, 1]);
    assert_eq!(kept(&store, day(13)).await, [7]);
    assert!(kept(&store, day(14)).await.is_empty());
}

#[tokio::test]
async fn e1_a_walk_in_memory_is_gone_for_good_once_the_clock_is_set_back() {
    for hours_back in [1, 8 * 24] {
        let (store, ahead) = (plaza_store::MemoryStore::default(), now() + hours_back * HOUR_MS);
        store.keep(&walk(1, ahead - 72 * HOUR_MS)).await.unwrap();
        assert_eq!(kept(&store, ahead).await, [1]);
        assert_eq!((kept(&store, now()).await, kept(&store, ahead).await), (vec![], vec![]));
    }
}

async fn a_repeated_write_changes_nothing(store: impl EchoStore) {
    let walks = [1, 2].map(|number| walk(number, now()));
    for which in [0, 0, 1, 0] {
        store.keep(&walks[which]).await.unwrap();
    }
    assert_eq!(kept(&store, now()).await, [2, 1]);
}

async fn writers_that_meet_leave_eight(store: impl EchoStore) {
    tokio::join!(keep(&store, 1..=9), keep(&store, 11..=19), keep(&store, 21..=29), keep(&store, 31..=39));
    assert_eq!(kept(&store, now()).await.len(), 8);
    store.erase(|_| true).await.unwrap();
    assert_eq!(store.recent(now()).await, Ok(Recent::default()), "no older walk comes up in their place");
}

async fn erased_walks_go_and_free_their_places(store: impl EchoStore) {
    keep(&store, 1..=8).await;
    store.erase(|walk| walk.salt[0] % 3 == 0).await.unwrap();
    assert_eq!(kept(&store, now()).await, [8, 7, 5, 4, 2, 1]);
    keep(&store, 9..=10).await;
    assert_eq!(kept(&store, now()).await, [10, 9, 8, 7, 5, 4, 2, 1]);
}

async fn listed(list: &impl NodeList) -> String {
    let mut nodes = list.nodes().await.unwrap();
    nodes.sort();
    nodes.join(" ")
}

async fn a_node_is_listed_once_until_it_is_taken_off(list: impl NodeList) {
    assert_eq!(listed(&list).await, "");
    for address in ["a:1", "b:2", "a:1"] {
        list.register(address, LONG).await.unwrap();
    }
    assert_eq!(listed(&list).await, "a:1 b:2");
    for (address, left) in [("a:1", "b:2"), ("stranger:3", "b:2"), ("b:2", ""), ("b:2", "")] {
        list.register(address, Duration::ZERO).await.unwrap();
        assert_eq!(listed(&list).await, left);
    }
}

async fn a_node_that_stops_registering_drops_out_alone(list: impl NodeList) {
    list.register("steady:1", LONG).await.unwrap();
    list.register("gone:2", Duration::from_millis(100)).await.unwrap();
    until("the node to drop out", async || listed(&list).await == "steady:1").await;
}
