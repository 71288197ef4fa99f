//! The link's messages and its handshake, which anyone who reaches a node's port can begin.
#![no_main]

use plaza_cluster::handshake::{Greeting, Preamble, agree};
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
    read::<Greeting>(bytes);
    if let Some(versions) = bytes.first_chunk().and_then(|first| Preamble(*first).versions()) {
        assert_ne!(agree(versions), Ok(1));
    }
});
