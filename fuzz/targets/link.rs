//! The link's messages and its handshake, which anyone who reaches a node's port can begin.
#![no_main]

use plaza_cluster::handshake::{Greeting, Proof, Role, Terms};
use plaza_cluster::link::{ToGateway, ToNode, decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

fn read<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8]) -> Option<T> {
    let message: T = decode(bytes)?;
    let mut again = Vec::new();
    encode(&message, &mut again);
    assert_eq!(decode::<T>(&again).as_ref(), Some(&message));
    Some(message)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::<ToNode>(bytes);
    read::<ToGateway>(bytes);
    if let Some((theirs, proof)) = read::<(Greeting, Proof)>(bytes) {
        // Random on each run, since libFuzzer watches comparisons and would learn a fixed key's proof.
        let key = format!("{:032x}", std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0));
        let terms = Terms { keys: key.parse().unwrap(), town: "town".into(), seed: 1 };
        assert!(terms.check(&terms.greeting(Role::Node, [7; 16]), &theirs, &proof).is_err());
    }
});
