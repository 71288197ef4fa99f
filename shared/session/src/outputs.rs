//! What the machine asks of its driver. Whatever is for a socket comes as whole WebSocket frames.

use plaza_cluster::gateway::SocketId;
use plaza_cluster::link::ToNode;
use plaza_cluster::{NodeName, RoomName};
use plaza_protocol::{CollectorId, Goodbye, Refusal, ToClient, TokenFault, encode_into};
use plaza_town::Zone;
use plaza_world::moderation::{AnonymousReport, NamedReport};
use plaza_world::visits::Path;
use std::ops::Range;

pub(crate) const BINARY: u8 = 0x2;
pub(crate) const CLOSE: u8 = 0x8;
pub(crate) const PING: u8 = 0x9;
pub(crate) const PONG: u8 = 0xa;
const FINAL: u8 = 0x80;
/// Room for a busy moment's beats. A buffer that grew larger, as for a storm of welcomes, is given back.
const KEPT_BYTES: usize = 32 << 10;

/// Ranges are into the [`Outputs`] that it came with.
#[derive(Debug)]
pub enum Output {
    Write(SocketId, Range<usize>),
    /// One beat, for all the sockets that get the same bytes of it.
    Beat {
        frames: Range<usize>,
        sockets: Range<usize>,
    },
    /// These frames are the socket's last. The machine has already forgotten it.
    Close(SocketId, Range<usize>),
    /// Open a link, then call `linked` or `unlinked`.
    Dial(NodeName),
    /// Close this link. The machine has already forgotten it.
    Cut(NodeName),
    Send(NodeName, ToNode),
    /// Store a finished visit.
    Walk(Path, CollectorId),
    /// Every report gives one of these.
    Report(AnonymousReport),
    /// Store it, then call `report_settled`.
    NamedReport(SocketId, NamedReport),
    Located(CollectorId, RoomName),
    /// A token named a public key that is not among ours.
    FetchKeys,
    Observed(Observation),
}

/// What metrics are made from. None names a collector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observation {
    Joined {
        zone: Zone,
        resumed: bool,
        took_ms: i64,
    },
    Left(Zone),
    Stepped,
    Refused(Refusal),
    Dismissed(Goodbye),
    /// Somebody was turned away for the sake of those inside.
    Shed,
    TokenRefused(TokenFault),
    /// A room is running again after a handover (`whole`) or a loss.
    RoomMoved {
        whole: bool,
        took_ms: i64,
    },
}

/// The driver swaps a cleared one in for each that it takes, so that a move allocates nothing.
#[derive(Default)]
pub struct Outputs {
    pub list: Vec<Output>,
    pub bytes: Vec<u8>,
    pub sockets: Vec<SocketId>,
}

impl Outputs {
    pub fn clear(&mut self) {
        self.list.clear();
        self.bytes.clear();
        self.bytes.shrink_to(KEPT_BYTES);
        self.sockets.clear();
    }

    pub(crate) fn push(&mut self, output: Output) {
        self.list.push(output);
    }

    pub(crate) fn observe(&mut self, observation: Observation) {
        self.push(Output::Observed(observation));
    }

    pub(crate) fn send(&mut self, socket: SocketId, message: &ToClient) {
        let start = self.bytes.len();
        self.append(message);
        self.push(Output::Write(socket, start..self.bytes.len()));
    }

    pub(crate) fn send_control(&mut self, socket: SocketId, opcode: u8, payload: &[u8]) {
        let start = self.bytes.len();
        self.frame(opcode, |bytes| bytes.extend(payload));
        self.push(Output::Write(socket, start..self.bytes.len()));
    }

    pub(crate) fn refuse(&mut self, socket: SocketId, what: &str, reason: Refusal) {
        self.observe(Observation::Refused(reason));
        self.send(socket, &ToClient::Refused { what: what.into(), reason });
    }

    pub(crate) fn close(&mut self, socket: SocketId, bye: Option<&ToClient>, code: u16) {
        if let Some(ToClient::Bye { reason, detail, .. }) = bye {
            self.observe(Observation::Dismissed(*reason));
            self.list.extend(detail.map(|fault| Output::Observed(Observation::TokenRefused(fault))));
        }
        let start = self.bytes.len();
        bye.into_iter().for_each(|bye| self.append(bye));
        self.frame(CLOSE, |bytes| bytes.extend(code.to_be_bytes()));
        self.push(Output::Close(socket, start..self.bytes.len()));
    }

    pub(crate) fn append(&mut self, message: &ToClient) {
        self.frame(BINARY, |bytes| encode_into(message, bytes));
    }

    fn frame(&mut self, opcode: u8, write_payload: impl FnOnce(&mut Vec<u8>)) {
        let bytes = &mut self.bytes;
        bytes.extend([FINAL | opcode, 0]);
        let start = bytes.len();
        write_payload(bytes);
        let length = bytes.len() - start;
        let (marker, length_bytes) = match length {
            ..126 => (length as u8, 0),
            126..=0xffff => (126, 2),
            _ => (127, 8),
        };
        bytes[start - 1] = marker;
        bytes.extend(&(length as u64).to_be_bytes()[8 - length_bytes..]);
        bytes[start..].rotate_right(length_bytes);
    }
}

/// The messages in frames that the machine wrote, for a driver that has no real sockets.
pub fn payloads(mut frames: &[u8]) -> impl Iterator<Item = &[u8]> {
    let next = move || {
        let [first, marker, rest @ ..] = frames else { return None };
        let (length, rest) = match marker {
            ..126 => (std::slice::from_ref(marker), rest),
            126 => rest.split_at(2),
            _ => rest.split_at(8),
        };
        let payload;
        (payload, frames) = rest.split_at(length.iter().fold(0, |length, byte| length << 8 | usize::from(*byte)));
        Some((*first == FINAL | BINARY).then_some(payload))
    };
    std::iter::from_fn(next).flatten()
}
