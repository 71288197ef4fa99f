//! A client's message: whatever is read must survive being written and read again.
#![no_main]

use plaza_protocol::{FromClient, Unreadable, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match FromClient::read(bytes) {
        Ok(message) => assert_eq!(FromClient::read(&encode(&message)), Ok(message)),
        Err(Unreadable::Unknown(name)) => assert!(name.chars().count() <= 32),
        Err(_) => {}
    }
});
