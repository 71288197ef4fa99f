use plaza_cluster::handshake::{Greeting, Mismatch, Role, Terms};
use plaza_world::GatewayId;

const NEW: &str = "a-new-link-key-for-this-test-0123456789";
const OLD: &str = "an-old-link-key-for-this-test-0123456789";

fn terms(keys: &str) -> Terms {
    Terms { keys: keys.parse().unwrap(), town: "one".into(), seed: 1 }
}

/// What the node makes of the gateway.
fn shake(gateway: &Terms, node: &Terms, alter: impl Fn(&mut Greeting)) -> Result<(), Mismatch> {
    let (mut theirs, ours) =
        (gateway.greeting(Role::Gateway(GatewayId(7)), [1; 16]), node.greeting(Role::Node, [2; 16]));
    alter(&mut theirs);
    node.check(&ours, &theirs, &gateway.prove(&theirs, &ours))
}

#[test]
fn the_first_key_signs_and_any_verifies() {
    assert_eq!(shake(&terms(OLD), &terms(&format!("{NEW},{OLD}")), |_| {}), Ok(()));
    assert_eq!(shake(&terms(&format!("{NEW},{OLD}")), &terms(OLD), |_| {}), Err(Mismatch::Key));
}

#[test]
fn another_town_or_seed_is_named() {
    let town = Mismatch::Town { ours: "one".into(), theirs: "two".into() };
    assert_eq!(shake(&Terms { town: "two".into(), ..terms(NEW) }, &terms(NEW), |_| {}), Err(town));
    assert_eq!(
        shake(&Terms { seed: 2, ..terms(NEW) }, &terms(NEW), |_| {}),
        Err(Mismatch::Seed { ours: 1, theirs: 2 })
    );
}

#[test]
fn a_later_release_links_for_as_long_as_it_speaks_this_version() {
    assert_eq!(shake(&terms(NEW), &terms(NEW), |theirs| theirs.versions = 1..=2), Ok(()));
    assert_eq!(shake(&terms(NEW), &terms(NEW), |theirs| theirs.versions = 2..=3), Err(Mismatch::Version(2..=3)));
}

#[test]
fn a_proof_is_good_for_one_link_and_one_direction() {
    let terms = terms(NEW);
    let (gateway, node) = (terms.greeting(Role::Gateway(GatewayId(7)), [1; 16]), terms.greeting(Role::Node, [2; 16]));
    let proof = terms.prove(&gateway, &node);
    assert_eq!(terms.check(&terms.greeting(Role::Node, [3; 16]), &gateway, &proof), Err(Mismatch::Key));
    assert_eq!(terms.check(&gateway, &node, &proof), Err(Mismatch::Key));
    assert_eq!(terms.check(&node, &node, &terms.prove(&node, &node)), Err(Mismatch::Role));
}
