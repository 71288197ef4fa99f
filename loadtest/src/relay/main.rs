//! A floor to measure a server against: one thread that stamps moves and passes them on, once a beat.
//!
//! It checks no step and no identity, so it is for loopback only. What it costs is nearly all the kernel's.

mod peer;
mod room;

use clap::Parser;
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};
use peer::{Peer, frame};
use plaza_protocol::{FromClient, Seat, ServerMs, ToClient};
use room::Room;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::{Duration, Instant, UNIX_EPOCH};

const LISTENER: Token = Token(usize::MAX);

/// A bare relay that speaks just enough of the protocol for `plaza loadtest`
#[derive(Parser)]
struct Args {
    /// On 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 8081)]
    port: u16,
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u16).range(1..))]
    beat_ms: u16,
}

struct Relay {
    peers: Vec<Option<Peer>>,
    vacant: Vec<usize>,
    rooms: Vec<Room>,
    /// When, in microseconds, and which room.
    beats: BinaryHeap<Reverse<(i64, usize)>>,
    beat: i64,
    joins: u64,
}

fn main() -> ExitCode {
    let Err(why) = serve(&Args::parse());
    eprintln!("plaza-relay: {why}");
    ExitCode::FAILURE
}

fn serve(args: &Args) -> io::Result<std::convert::Infallible> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1_024));
    let mut listener = TcpListener::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, args.port)))?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("ws://{}/v1/plaza", listener.local_addr()?);

    let (born, epoch) = (Instant::now(), UNIX_EPOCH.elapsed().map_err(io::Error::other)?);
    let clock = || (epoch + born.elapsed()).as_micros() as i64;
    let beat = i64::from(args.beat_ms) * 1_000;
    let mut relay = Relay { peers: vec![], vacant: vec![], rooms: vec![], beats: BinaryHeap::new(), beat, joins: 0 };
    let mut scratch = vec![0; 16 << 10];
    loop {
        let wait = relay.beats.peek().map(|Reverse((due, _))| Duration::from_micros((due - clock()).max(0) as u64));
        match poll.poll(&mut events, wait) {
            Err(why) if why.kind() != io::ErrorKind::Interrupted => return Err(why),
            _ => {}
        }
        for event in &events {
            match event.token() {
                LISTENER => {
                    while let Ok((mut socket, _)) = listener.accept() {
                        let index = relay.vacancy();
                        socket.set_nodelay(true)?;
                        poll.registry().register(&mut socket, Token(index), Interest::READABLE | Interest::WRITABLE)?;
                        relay.peers[index] = Some(Peer::new(socket));
                    }
                }
                Token(index) => relay.attend(index, event.is_read_closed(), &mut scratch, clock()),
            }
        }
        while let Some(&Reverse((due, room))) = relay.beats.peek()
            && due <= clock()
        {
            relay.beats.pop();
            relay.send_beat(room, clock());
        }
    }
}

impl Relay {
    fn vacancy(&mut self) -> usize {
        self.vacant.pop().unwrap_or_else(|| {
            self.peers.push(None);
            self.peers.len() - 1
        })
    }

    fn attend(&mut self, index: usize, closed: bool, scratch: &mut [u8], now: i64) {
        let Some(mut peer) = self.peers[index].take() else { return };
        let mut messages = Vec::new();
        let open = peer.read(scratch, &mut messages) && !closed;
        for message in messages {
            match (message, peer.seat) {
                (FromClient::Hello(_), None) => peer.seat = Some(self.seat(index, &mut peer, now)),
                (FromClient::Move { x, y, run, early, .. }, Some((room, seat))) => {
                    self.rooms[room].step(seat, (x, y).into(), run, if early { None } else { Some(self.beat) }, now);
                    self.schedule(room, now);
                }
                (FromClient::Ping { n }, _) => peer.write(&frame(&ToClient::Pong { n, clock: ServerMs(now / 1_000) })),
                _ => {}
            }
        }
        if open {
            self.peers[index] = Some(peer);
            return;
        }
        self.vacant.push(index);
        if let Some((room, seat)) = peer.seat {
            self.rooms[room].leave(seat, now);
            self.schedule(room, now);
        }
    }

    fn seat(&mut self, index: usize, peer: &mut Peer, now: i64) -> (usize, Seat) {
        let room = self.rooms.iter().position(Room::has_seat).unwrap_or_else(|| {
            self.rooms.push(Room::default());
            self.rooms.len() - 1
        });
        // The newcomer's welcome must come after everything that it already reflects.
        self.send_beat(room, now);
        self.joins += 1;
        let (seat, welcome, joined) = self.rooms[room].join(room, index, self.joins, now);
        self.write_to_room(room, &frame(&joined));
        peer.write(&frame(&welcome));
        (room, seat)
    }

    /// Each room keeps to its own grid of beats, and has no timer while nothing happens.
    fn schedule(&mut self, room: usize, now: i64) {
        if !std::mem::replace(&mut self.rooms[room].scheduled, true) {
            let phase = room as i64 * 7_000;
            self.beats.push(Reverse((now + self.beat - (now + phase) % self.beat, room)));
        }
    }

    fn send_beat(&mut self, room: usize, now: i64) {
        let bytes = self.rooms[room].take_beat(now);
        if !bytes.is_empty() {
            self.write_to_room(room, &bytes);
        }
    }

    fn write_to_room(&mut self, room: usize, bytes: &[u8]) {
        for index in self.rooms[room].peers() {
            if let Some(peer) = &mut self.peers[index] {
                peer.write(bytes);
            }
        }
    }
}
