//! The moves that bots really made, against which each checks what it is told.
//!
//! A move carries no number on the wire. It is known by its tile and, once any bot has seen it, by its stamp.

use plaza_protocol::limits::SEAT_HOLD_MS;
use plaza_protocol::{CollectorId, ServerMs, Tile};
use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use tokio::time::Instant;

/// Half a minute of walking. The server gives up on a reader long before it is that far behind.
const MOVES_KEPT: usize = 128;
/// How far back a move may be that is applied a second time, under a new stamp, after a crash.
const REPLAY_MOVES_MAX: u64 = 48;
/// How much earlier than foreseen a stamp may be. Two crossings of one edge are twice this far apart, even at a run.
const EARLY_MS_MAX: i64 = 125;
/// A leave can show this late when the close frame is lost with its gateway.
const LEAVE_SHOWS_WITHIN: Duration = Duration::from_millis(3 * SEAT_HOLD_MS as u64);

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

type RoomAndId = (String, CollectorId);
pub type SharedTrail = Arc<Mutex<Trail>>;

/// Each bot's trail in each room, for as long as anyone follows it.
#[derive(Default)]
pub struct Ledger(Mutex<HashMap<RoomAndId, Weak<Mutex<Trail>>>>);

impl Ledger {
    pub fn find(&self, room: &str, id: &CollectorId) -> Option<SharedTrail> {
        lock(&self.0).get(&(room.into(), id.clone()))?.upgrade()
    }

    /// The bot's room has merged into this one, and its moves go on there.
    pub fn carry(&self, room: &str, id: &CollectorId, trail: &SharedTrail) {
        let mut carried = lock(trail);
        carried.came_at = carried.end();
        lock(&self.0).insert((room.into(), id.clone()), Arc::downgrade(trail));
    }

    pub fn open(&self, room: &str, id: &CollectorId) -> SharedTrail {
        self.find(room, id).unwrap_or_else(|| {
            let (mut trails, trail) = (lock(&self.0), SharedTrail::default());
            if trails.len() == trails.capacity() {
                trails.retain(|_, trail| trail.strong_count() > 0);
            }
            trails.insert((room.into(), id.clone()), Arc::downgrade(&trail));
            trail
        })
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub from: Tile,
    pub to: Tile,
    pub due: Instant,
    /// When the step ends, which is what a stamp says.
    pub ends: Instant,
    /// It began as the one before it ended.
    pub in_stride: bool,
    pub stamp: Option<ServerMs>,
    pub excuse: Option<Excuse>,
}

/// Why a move may never be heard of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Excuse {
    /// Its maker got a roster. It was either applied during the gap or is still to come.
    Gap,
    /// Its maker was corrected or lost its socket, so it probably never counted.
    Dropped,
}

impl Move {
    fn is_expected(&self) -> bool {
        self.excuse != Some(Excuse::Dropped)
    }
}

/// One bot's latest moves in one room, numbered from its first.
#[derive(Default)]
pub struct Trail {
    moves: VecDeque<Move>,
    forgotten: u64,
    /// Earlier moves were made in a room that has since merged.
    pub came_at: u64,
    /// When it last left of its own accord, and after how many moves.
    left: Option<(Instant, u64)>,
}

impl Trail {
    pub fn end(&self) -> u64 {
        self.forgotten + self.moves.len() as u64
    }

    pub fn push(&mut self, made: Move) {
        if self.moves.len() == MOVES_KEPT {
            self.moves.pop_front();
            self.forgotten += 1;
        }
        self.moves.push_back(made);
    }

    pub fn excuse_unseen(&mut self, excuse: Excuse) {
        let unseen = self.moves.iter_mut().rev().take_while(|it| it.stamp.is_none());
        unseen.for_each(|it| it.excuse = it.excuse.max(Some(excuse)));
    }

    pub fn leave(&mut self, now: Instant) {
        self.excuse_unseen(Excuse::Dropped);
        self.left = Some((now, self.end()));
    }

    /// After how many moves it left, if it did so lately and of its own accord.
    pub fn left_lately(&self, now: Instant) -> Option<u64> {
        self.left.filter(|(when, _)| now - *when < LEAVE_SHOWS_WITHIN).map(|(_, end)| end)
    }

    /// Whether the room may rightly have it on `tile`, given that it last saw itself on `confirmed`.
    pub fn may_be_on(&self, tile: Tile, confirmed: Tile, seen_to: u64) -> bool {
        tile == confirmed || (seen_to..self.end()).any(|n| self.get(n).is_some_and(|it| it.to == tile))
    }

    pub fn was_seen(&self, n: u64) -> bool {
        self.get(n).is_none_or(|it| it.stamp.is_some())
    }

    /// Whether everyone in the room should have got it.
    pub fn is_owed(&self, n: u64) -> bool {
        self.get(n).is_none_or(|it| it.stamp.is_some() || it.excuse.is_none())
    }

    /// Which move this is, and the move. It is from now on known by `at`.
    pub fn identify(&mut self, expected: Option<u64>, from: Tile, to: Tile, at: ServerMs) -> Option<(u64, Move)> {
        let is_it = |it: &Move| it.to == to && it.stamp.map_or(it.is_expected(), |stamp| stamp == at);
        let n = expected.filter(|n| self.get(*n).is_some_and(is_it)).or_else(|| self.search(from, to, at))?;
        let found = &mut self.moves[(n - self.forgotten) as usize];
        found.stamp = Some(at);
        Some((n, *found))
    }

    /// A bot crosses the same tile many times, so the likeliest of those moves is taken.
    fn search(&self, from: Tile, to: Tile, at: ServerMs) -> Option<u64> {
        let onto = |range: Range<u64>| range.filter_map(|n| Some((n, self.get(n).filter(|it| it.to == to)?)));
        let all = self.forgotten..self.end();
        if let Some((n, _)) = onto(all.clone()).find(|(_, it)| it.stamp == Some(at)) {
            return Some(n);
        }
        let unseen_from = all.clone().rfind(|n| self.was_seen(*n)).map_or(all.start, |n| n + 1);
        let first_expected = (unseen_from..all.end).find(|n| self.get(*n).is_some_and(Move::is_expected));
        let recent = unseen_from.saturating_sub(REPLAY_MOVES_MAX)..all.end;
        // A roster can skip seconds of moves that no bot has read yet. A move that waited keeps its stamp, though, but
        // for the time that a busy generator, link or node has added. A move that was dropped gains nothing by its time.
        let last_seen = unseen_from.checked_sub(1).and_then(|n| self.get(n));
        let lateness = |it: &Move| {
            let last = last_seen.filter(|_| it.stamp.is_none() && it.is_expected())?;
            let foreseen = last.stamp? + (it.ends - last.ends).as_millis() as i64;
            Some(at - foreseen).filter(|late| *late > -EARLY_MS_MAX)
        };
        let doubt = |(n, it): &(u64, &Move)| {
            let distance = if Some(*n) == first_expected { 0 } else { 1 + n.abs_diff(unseen_from) };
            // With no step to go by, a move that nobody has seen is likelier than a replay.
            let is_astray = it.from != from;
            (is_astray, is_astray && it.stamp.is_some(), lateness(it).unwrap_or(i64::MAX) / EARLY_MS_MAX, distance)
        };
        onto(recent).min_by_key(doubt).map(|(n, _)| n)
    }

    fn get(&self, n: u64) -> Option<&Move> {
        self.moves.get(n.checked_sub(self.forgotten)? as usize)
    }
}
