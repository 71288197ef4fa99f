use plaza_cluster::{NodeName, Pool, RoomKey, RoomName, owner};
use plaza_town::Zone;

fn nodes(count: usize) -> Vec<NodeName> {
    (1..=count).map(|node| format!("10.0.0.{node}:7070").as_str().into()).collect()
}

fn owners(nodes: &[NodeName], rooms: u32) -> Vec<usize> {
    let index = |number| {
        nodes.iter().position(|node| Some(node) == owner(RoomKey { zone: Zone::UTC, pool: Pool(0), number }, nodes))
    };
    (1..=rooms).map(|number| index(number).unwrap()).collect()
}

/// Two releases that disagreed would pass a room back and forth.
#[test]
fn the_hash_is_frozen() {
    assert_eq!(owners(&nodes(5), 12), [3, 4, 0, 4, 0, 1, 2, 3, 4, 0, 1, 3]);
}

#[test]
fn a_new_node_takes_its_share_and_moves_no_other_room() {
    let (before, after) = (owners(&nodes(4), 1000), owners(&nodes(5), 1000));
    assert!(before.iter().zip(&after).all(|(before, after)| before == after || *after == 4));
    for node in 0..5 {
        assert!((160..240).contains(&after.iter().filter(|owner| **owner == node).count()));
    }
}

#[test]
fn a_rooms_name_reads_back() {
    let room = RoomName { zone: "America/Argentina/Buenos_Aires".parse().unwrap(), number: 12, secret: 0xbeef };
    assert_eq!(RoomName::parse(&room.to_string()), Some(room));
    assert_eq!(["", "UTC", "UTC:1", "UTC:x-1", "Nowhere:1-1", "UTC:-1"].map(RoomName::parse), [None; 6]);
}
