//! One socket. It has buffers only while a frame is half read or half written.

use mio::net::TcpStream;
use plaza_protocol::limits::MESSAGE_BYTES_MAX;
use plaza_protocol::{FromClient, Seat, ToClient, encode};
use std::io::{ErrorKind, Read, Write};
use std::net::Shutdown;
use tungstenite::handshake::derive_accept_key;

/// Past this, the reader is dropped.
const UNSENT_BYTES_MAX: usize = 256 << 10;
const BINARY: u8 = 0x82;
const CLOSE: u8 = 0x88;

pub struct Peer {
    socket: TcpStream,
    upgraded: bool,
    unread: Vec<u8>,
    unsent: Vec<u8>,
    /// The room and the seat in it.
    pub seat: Option<(usize, Seat)>,
}

/// Why reading stops.
enum Stop {
    NeedsMore,
    Ended,
}

impl Peer {
    pub fn new(socket: TcpStream) -> Self {
        Self { socket, upgraded: false, unread: Vec::new(), unsent: Vec::new(), seat: None }
    }

    /// Whether the socket is still open.
    pub fn read(&mut self, scratch: &mut [u8], messages: &mut Vec<FromClient>) -> bool {
        let unsent = std::mem::take(&mut self.unsent);
        if !unsent.is_empty() {
            self.write(&unsent);
        }
        loop {
            let length = match self.socket.read(scratch) {
                Ok(length @ 1..) => length,
                other => return other.is_err_and(|why| why.kind() == ErrorKind::WouldBlock),
            };
            // A short read has emptied the socket, which saves the call that would say so.
            let emptied = length < scratch.len();
            let mut joined = std::mem::take(&mut self.unread);
            let mut rest = &mut scratch[..length];
            if !joined.is_empty() {
                joined.extend_from_slice(rest);
                rest = &mut joined;
            }
            loop {
                match if self.upgraded { take_frame(rest, messages) } else { self.take_request(rest) } {
                    Ok(taken) => rest = &mut rest[taken..],
                    Err(Stop::NeedsMore) if rest.len() <= MESSAGE_BYTES_MAX => break,
                    Err(_) => return false,
                }
            }
            self.unread = rest.into();
            if emptied {
                return true;
            }
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let written = if self.unsent.is_empty() { self.socket.write(bytes).unwrap_or(0) } else { 0 };
        if self.unsent.len() > UNSENT_BYTES_MAX {
            let _ = self.socket.shutdown(Shutdown::Both);
        } else {
            self.unsent.extend_from_slice(&bytes[written..]);
        }
    }

    /// Any request that is not for a WebSocket gets the town.
    fn take_request(&mut self, bytes: &[u8]) -> Result<usize, Stop> {
        let length = bytes.windows(4).position(|it| it == b"\r\n\r\n").ok_or(Stop::NeedsMore)? + 4;
        let head = String::from_utf8_lossy(&bytes[..length]);
        let mut headers = head.lines().filter_map(|line| line.split_once(':'));
        let Some((_, key)) = headers.find(|(name, _)| name.eq_ignore_ascii_case("sec-websocket-key")) else {
            let town = serde_json::to_string(&crate::room::town()).expect("a town is plain data");
            self.write(format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{town}", town.len()).as_bytes());
            return Err(Stop::Ended);
        };
        let accept = derive_accept_key(key.trim().as_bytes());
        let upgrade = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket";
        self.write(format!("{upgrade}\r\nSec-WebSocket-Accept: {accept}\r\n\r\n").as_bytes());
        self.upgraded = true;
        Ok(length)
    }
}

/// How many bytes the frame took.
fn take_frame(bytes: &mut [u8], messages: &mut Vec<FromClient>) -> Result<usize, Stop> {
    let (kind, start, length) = match *bytes {
        [CLOSE, ..] | [_, ..0x80 | 0xff, ..] => return Err(Stop::Ended),
        [kind, 0xfe, high, low, ..] => (kind, 8, usize::from(u16::from_be_bytes([high, low]))),
        [kind, length @ ..=0xfd, ..] => (kind, 6, usize::from(length & 0x7f)),
        _ => return Err(Stop::NeedsMore),
    };
    let (mask, payload) = bytes.get_mut(start - 4..start + length).ok_or(Stop::NeedsMore)?.split_at_mut(4);
    payload.iter_mut().zip(mask.iter().cycle()).for_each(|(byte, mask)| *byte ^= mask);
    messages.extend(FromClient::read(payload).ok().filter(|_| kind == BINARY));
    Ok(start + length)
}

pub fn frame(message: &ToClient) -> Vec<u8> {
    let payload = encode(message);
    match payload.len() {
        length @ ..126 => [&[BINARY, length as u8], &payload[..]].concat(),
        length @ ..65_536 => [&[BINARY, 126], &(length as u16).to_be_bytes()[..], &payload].concat(),
        length => [&[BINARY, 127], &(length as u64).to_be_bytes()[..], &payload].concat(),
    }
}
