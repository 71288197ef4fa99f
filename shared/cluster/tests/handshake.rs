use plaza_cluster::handshake::{Mismatch, Preamble, Role, Terms, agree};
use plaza_world::{GatewayId, Key};

const GATEWAY: Role = Role::Gateway(GatewayId(7));

fn terms() -> Terms {
    Terms { keys: Key::from_bytes([1; 32]).into(), secret: Key::from_bytes([2; 32]), town: "one".into(), seed: 1 }
}

fn node_meets(theirs: Terms, role: Role) -> Result<(), Mismatch> {
    terms().greeting(Role::Node).check(&theirs.greeting(role))
}

#[test]
fn another_role_secret_town_or_seed_is_named() {
    assert_eq!(node_meets(terms(), GATEWAY), Ok(()));
    assert_eq!(node_meets(terms(), Role::Node), Err(Mismatch::Role));
    assert_eq!(node_meets(Terms { secret: Key::from_bytes([3; 32]), ..terms() }, GATEWAY), Err(Mismatch::Secret));
    let town = Mismatch::Town { ours: "one".into(), theirs: "two".into() };
    assert_eq!(node_meets(Terms { town: "two".into(), ..terms() }, GATEWAY), Err(town));
    assert_eq!(node_meets(Terms { seed: 2, ..terms() }, GATEWAY), Err(Mismatch::Seed { ours: 1, theirs: 2 }));
}

#[test]
fn a_later_release_links_for_as_long_as_it_speaks_this_version() {
    let meeting = |versions| agree(Preamble::speaking(versions).versions().unwrap());
    assert_eq!(meeting(2..=2), Ok(2));
    assert_eq!(meeting(2..=3), Ok(2));
    assert_eq!(meeting(3..=4), Err(Mismatch::Newer(3)));
}

#[test]
fn link_one_is_known_and_refused_and_a_stranger_is_not_known() {
    assert_eq!(Preamble(*b"\0\0\0\x39\x95\x92\x01\x01").versions().map(agree), Some(Err(Mismatch::Older(1))));
    assert_eq!(Preamble(*b"GET / HT").versions(), None);
}
