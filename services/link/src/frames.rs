//! Messages on a stream, each after its length in four bytes.

use crate::LinkError;
use crate::records::{Decryptor, Encryptor, RECORD_BYTES_MAX};
use bytes::{Buf, BytesMut};
use plaza_cluster::link::{decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};

pub(crate) const READ_BYTES: usize = 64 << 10;
const MESSAGE_BYTES_MAX: usize = 4 << 20;

pub(crate) fn frame(message: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend([0; 4]);
    encode(message, out);
    let length = (out.len() - start - 4) as u32;
    out[start..start + 4].copy_from_slice(&length.to_be_bytes());
}

pub(crate) struct Reader {
    stream: OwnedReadHalf,
    decryptor: Decryptor,
    encrypted: BytesMut,
    frames: BytesMut,
}

impl Reader {
    pub fn new(stream: OwnedReadHalf, decryptor: Decryptor) -> Self {
        Self { stream, decryptor, encrypted: BytesMut::new(), frames: BytesMut::new() }
    }

    pub async fn next<T: DeserializeOwned>(&mut self) -> Result<T, LinkError> {
        loop {
            if let Some(message) = self.arrived()? {
                return Ok(message);
            }
            self.encrypted.reserve(READ_BYTES);
            if self.stream.read_buf(&mut self.encrypted).await? == 0 {
                return Err(LinkError::Closed);
            }
            self.decryptor.decrypt(&mut self.encrypted, &mut self.frames)?;
        }
    }

    /// The next message, if it is here already.
    pub fn arrived<T: DeserializeOwned>(&mut self) -> Result<Option<T>, LinkError> {
        let Some((length, rest)) = self.frames.split_first_chunk() else { return Ok(None) };
        let length = u32::from_be_bytes(*length) as usize;
        if length > MESSAGE_BYTES_MAX {
            return Err(LinkError::Unreadable);
        }
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        let message = decode(bytes).ok_or(LinkError::Unreadable)?;
        self.frames.advance(4 + length);
        Ok(Some(message))
    }
}

pub(crate) struct Writer {
    stream: OwnedWriteHalf,
    encryptor: Encryptor,
}

impl Writer {
    pub fn new(stream: OwnedWriteHalf, encryptor: Encryptor) -> Self {
        Self { stream, encryptor }
    }

    /// A batch is encrypted whole, so a frame costs little more than its bytes.
    pub async fn write(&mut self, frames: &[u8]) -> io::Result<()> {
        for part in frames.chunks(RECORD_BYTES_MAX) {
            self.stream.write_all(self.encryptor.encrypt(part)).await?;
        }
        Ok(())
    }
}
