//! Encrypted bytes travel in records. A record is two Noise messages: its length, then its contents.
//!
//! The length is authenticated too, so that a changed one ends the link at once and can't leave it waiting. Each
//! message is numbered by its nonce, so one that is dropped, repeated or moved fails like one that was changed.

use crate::LinkError;
use bytes::{Buf, BytesMut};
use snow::StatelessTransportState;
use std::rc::Rc;

pub(crate) const TAG_BYTES: usize = 16;
const HEADER_BYTES: usize = 2 + TAG_BYTES;
/// What fits in one Noise message.
pub(crate) const RECORD_BYTES_MAX: usize = u16::MAX as usize - TAG_BYTES;

pub(crate) fn split(keys: StatelessTransportState) -> (Decryptor, Encryptor) {
    let keys = Rc::new(keys);
    (Decryptor { keys: keys.clone(), nonce: 0, awaited: None }, Encryptor { keys, nonce: 0, record: Vec::new() })
}

pub(crate) struct Encryptor {
    keys: Rc<StatelessTransportState>,
    nonce: u64,
    record: Vec<u8>,
}

impl Encryptor {
    pub fn encrypt(&mut self, plain: &[u8]) -> &[u8] {
        self.record.resize(HEADER_BYTES + plain.len() + TAG_BYTES, 0);
        let (header, contents) = self.record.split_at_mut(HEADER_BYTES);
        let length = (plain.len() as u16).to_be_bytes();
        for (plain, into) in [(&length[..], header), (plain, contents)] {
            self.keys.write_message(self.nonce, plain, into).expect("a record fits in a Noise message");
            self.nonce += 1;
        }
        &self.record
    }
}

pub(crate) struct Decryptor {
    keys: Rc<StatelessTransportState>,
    nonce: u64,
    /// The length of the contents, once their header has been read.
    awaited: Option<usize>,
}

impl Decryptor {
    /// Moves every whole record from `encrypted` to the end of `plain`.
    pub fn decrypt(&mut self, encrypted: &mut BytesMut, plain: &mut BytesMut) -> Result<(), LinkError> {
        while let Some(message) = encrypted.get(..self.awaited.map_or(HEADER_BYTES, |length| length + TAG_BYTES)) {
            let start = plain.len();
            // With room for the tag too, the cipher works in place.
            plain.resize(start + message.len(), 0);
            self.keys.read_message(self.nonce, message, &mut plain[start..]).map_err(|_| LinkError::Tampered)?;
            self.nonce += 1;
            encrypted.advance(message.len());
            let contents = self.awaited.take();
            if contents.is_none() {
                self.awaited = Some(u16::from_be_bytes([plain[start], plain[start + 1]]).into());
            }
            plain.truncate(start + contents.unwrap_or(0));
        }
        Ok(())
    }
}
