//! The open sockets, and writing to them. Beats' writes are nearly all that the system costs.

use crate::socket::{Holding, Queued, Socket};
use plaza_protocol::limits::SEATS;
use plaza_session::SocketId;
use plaza_world::clock::Steady;
use prometheus::IntCounter;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::rc::Rc;

/// Sockets past the limit are kept only to be told so. Past this many more, they are dropped unanswered.
const TURNING_AWAY_MAX: usize = 512;
/// For all sockets together: what clients have yet to read, and the parts of messages that they have yet to finish.
const HELD_BYTES_MAX: usize = 128 << 20;
/// They are added up each tick, and after this much more, since a thread can read hundreds of MiB in a tick.
const UNCOUNTED_BYTES_MAX: usize = 16 << 20;

pub(crate) struct Sockets {
    /// Those that are closing are still here.
    open: FxHashMap<SocketId, Rc<Socket>>,
    limit: usize,
    last_number: u64,
    /// While it is set, all is queued, and each socket then gets one write.
    gathering: bool,
    unflushed: Vec<Rc<Socket>>,
    too_slow: Vec<SocketId>,
    uncounted_bytes: usize,
    beat_writes: IntCounter,
}

impl Sockets {
    pub fn new(limit: usize, beat_writes: IntCounter) -> Self {
        let (open, unflushed, too_slow) = Default::default();
        Self { open, limit, last_number: 0, gathering: false, unflushed, too_slow, uncounted_bytes: 0, beat_writes }
    }

    /// Nothing if there isn't even room to turn it away.
    pub fn add(&mut self, socket: Rc<Socket>) -> Option<SocketId> {
        (self.open.len() < self.limit + TURNING_AWAY_MAX).then(|| {
            self.last_number += 1;
            self.open.insert(SocketId(self.last_number), socket);
            SocketId(self.last_number)
        })
    }

    pub fn remove(&mut self, id: SocketId) {
        self.open.remove(&id);
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn backlog(&self) -> usize {
        self.open.values().map(|socket| socket.backlog()).sum()
    }

    /// Says whether these frames will take a write of their own.
    pub fn queue(&mut self, id: SocketId, frames: &[u8]) -> bool {
        let Some(socket) = self.open.get(&id) else { return false };
        let queued = socket.queue(frames);
        match queued {
            Queued::First => self.unflushed.push(socket.clone()),
            Queued::Overflowed => self.too_slow.push(id),
            Queued::Behind => {}
        }
        queued == Queued::First
    }

    /// For the sockets of one room.
    pub fn broadcast(&mut self, ids: &[SocketId], frames: &[u8]) {
        // All are looked up before any is written, so that their cache misses overlap.
        let shortcuts: [_; SEATS] =
            std::array::from_fn(|at| self.open.get(ids.get(at).filter(|_| !self.gathering)?)?.shortcut());
        let sent = shortcuts.map(|shortcut| shortcut.map(|shortcut| shortcut.send_frames(frames)).is_some());
        let writes = (0..ids.len()).filter(|at| sent.get(*at) == Some(&true) || self.queue(ids[*at], frames)).count();
        self.beat_writes.inc_by(writes as u64);
    }

    pub fn close(&mut self, id: SocketId, last_frames: &[u8]) {
        self.open.get(&id).into_iter().for_each(|socket| socket.end_with(last_frames));
    }

    pub fn gather(&mut self, gathering: bool) {
        self.gathering = gathering;
    }

    pub fn flush(&mut self) {
        if !self.gathering {
            self.unflushed.drain(..).for_each(|socket| socket.flush());
        }
    }

    pub fn count_unfinished(&mut self, more_bytes: usize, now: Steady) {
        self.uncounted_bytes += more_bytes;
        if self.uncounted_bytes > UNCOUNTED_BYTES_MAX {
            self.find_stuck(now);
        }
    }

    pub fn find_stuck(&mut self, now: Steady) {
        self.uncounted_bytes = 0;
        let holders: Vec<_> = self.open.iter().filter_map(|(id, socket)| Some((socket.holding(now)?, *id))).collect();
        self.too_slow.extend(holders.iter().map(|(_, id)| id).filter(|id| self.open[id].is_stuck(now)));
        self.too_slow.extend(past_the_common_limit(holders));
    }

    /// A client that has stopped reading, and must be dismissed.
    pub fn next_too_slow(&mut self) -> Option<SocketId> {
        self.too_slow.pop()
    }
}

/// Those who have been slow for longest go.
fn past_the_common_limit(mut holders: Vec<(Holding, SocketId)>) -> impl Iterator<Item = SocketId> {
    holders.sort_unstable_by_key(|(holding, _)| Reverse(holding.since));
    let mut held = 0;
    holders.into_iter().filter_map(move |(holding, id)| {
        held += holding.bytes;
        (held > HELD_BYTES_MAX).then_some(id)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use tokio::net::{TcpListener, TcpStream};

    #[tokio::test]
    async fn the_common_limit_does_not_wait_for_a_tick() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut sockets = Sockets::new(100, IntCounter::new("writes", "Writes").unwrap());
        let mut held_mib = 0;
        while sockets.next_too_slow().is_none() {
            assert!(held_mib <= 128 + 16, "{held_mib} MiB are held");
            let (_, writer) = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap().into_split();
            let socket = Rc::new(Socket::new(writer));
            sockets.add(socket.clone());
            for mib in 1..=4 {
                socket.set_unfinished(mib << 20);
                sockets.count_unfinished(socket.take_growth(), Steady(held_mib));
            }
            held_mib += 4;
        }
        assert!(held_mib > 128);
    }

    #[test]
    fn past_the_common_limit_the_longest_held_go() {
        let holders = |count| (0..count).map(|at| (Holding { since: Steady(at as i64), bytes: 1 << 20 }, SocketId(at)));
        assert_eq!(past_the_common_limit(holders(128).collect()).count(), 0);
        assert_eq!(past_the_common_limit(holders(130).collect()).collect::<Vec<_>>(), [SocketId(1), SocketId(0)]);
    }
}
