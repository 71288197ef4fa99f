//! One bot's check of all it is told against what the others really did.

#[cfg(test)]
mod tests;
mod watch;

use crate::ledger::{Excuse, Ledger, Move, Trail, lock};
use crate::tally::{Counts, Tally};
use plaza_protocol::limits::SEATS;
use plaza_protocol::{Collector, CollectorId, Epoch, Seat, ServerMs, Step, Tile, ToClient, Welcome};
use std::sync::Arc;
use tokio::time::Instant;
use watch::{Heard, Watch};

pub struct Witness {
    ledger: Arc<Ledger>,
    room: String,
    seat: Seat,
    epoch: Epoch,
    seats: Vec<Option<Watch>>,
}

impl Witness {
    pub fn new(ledger: Arc<Ledger>) -> Self {
        Self { ledger, room: String::new(), seat: Seat(0), epoch: Epoch(0), seats: Vec::new() }
    }

    pub fn made(&mut self, made: Move) {
        self.own_trail(|trail| trail.push(made));
    }

    /// Our moves that are still on their way may not count.
    pub fn cut_off(&mut self) {
        self.own_trail(|trail| trail.excuse_unseen(Excuse::Dropped));
    }

    pub fn leave(&mut self, now: Instant) {
        self.own_trail(|trail| trail.leave(now));
        self.room.clear();
        self.seats.clear();
    }

    /// Everything but `moved`.
    pub fn hear(&mut self, message: &ToClient, now: Instant, tally: &mut Tally) {
        match message {
            ToClient::Welcome(welcome) => {
                if !self.room.is_empty() && !self.kept_seat(welcome) {
                    tally.counts.seats_lost += 1;
                    let (room, seat, to) = (&self.room, self.seat.0, &welcome.room);
                    let (new, resumed) = (welcome.seat.0, welcome.resumed);
                    tally.example(|| {
                        format!("{room}: seat {seat} came back elsewhere: {to}, seat {new}, resumed: {resumed}")
                    });
                }
                self.epoch = welcome.epoch;
                self.start_afresh(&welcome.room, welcome.seat, &welcome.collectors, now, tally);
            }
            ToClient::Roster(roster) => {
                tally.counts.rosters += 1;
                // Another room on the same epoch is a merge, in which nothing is lost.
                let is_merge = std::mem::replace(&mut self.epoch, roster.epoch) == roster.epoch;
                match self.watch(self.seat).filter(|_| roster.room != self.room) {
                    Some(Watch { id, trail: Some(trail), .. }) if is_merge => {
                        self.ledger.carry(&roster.room, id, trail)
                    }
                    moved => tally.counts.seats_lost += u64::from(moved.is_some()),
                }
                self.own_trail(|trail| trail.excuse_unseen(Excuse::Gap));
                self.start_afresh(&roster.room, roster.seat, &roster.collectors, now, tally);
            }
            ToClient::Joined { collector, .. } => {
                let watch = Watch::new(collector, self.ledger.find(&self.room, &collector.id));
                if let Some(earlier) = self.place(collector.seat).replace(watch) {
                    self.gone(earlier, now, tally);
                }
                self.check_head_count(tally);
            }
            ToClient::Left { seat, .. } => {
                self.is_bot(*seat);
                if let Some(watch) = self.place(*seat).take() {
                    self.gone(watch, now, tally);
                }
            }
            ToClient::Correct { epoch, .. } => {
                self.epoch = *epoch;
                tally.counts.corrections += 1;
                self.cut_off();
            }
            _ => {}
        }
    }

    /// Gives the move, where it is a bot's and is heard of for the first time.
    pub fn hear_step(&mut self, step: Step, clock: ServerMs, now: Instant, tally: &mut Tally) -> Option<Move> {
        let Step(seat, x, y, _, offset) = step;
        self.is_bot(seat);
        let Some(Some(watch)) = self.seats.get_mut(usize::from(seat.0)) else {
            tally.counts.deliveries_invented += 1;
            tally.example(|| format!("{}: seat {} moved while empty", self.room, seat.0));
            return None;
        };
        let (at, counts) = (clock + offset, &mut tally.counts);
        // A bot's own moves are followed too, but they are not deliveries.
        let (back, mut own) = (std::mem::replace(&mut watch.stamp, at) - at, None);
        counts.stamps_backwards += u64::from(back > 0);
        let counts = if seat == self.seat { own.insert(Counts::default()) } else { counts };
        let skipped = counts.deliveries_skipped;
        let heard = watch.hear(Tile::new(x, y), at, counts);
        let skipped = counts.deliveries_skipped - skipped;
        if back > 0 {
            tally.example(|| format!("{}: seat {}'s stamp went back {back} ms", self.room, seat.0));
        }
        if skipped > 0 {
            tally.example(|| {
                format!("{}: {skipped} of seat {}'s moves before ({x}, {y}) were left out", self.room, seat.0)
            });
        }
        match heard {
            Heard::Stranger => None,
            Heard::Amiss => {
                tally.example(|| {
                    format!("{}: seat {}'s move to ({x}, {y}) came again or was never made", self.room, seat.0)
                });
                None
            }
            Heard::Delivered(made) => {
                if seat != self.seat {
                    tally.counts.deliveries += 1;
                    tally.latency.record(now - made.due);
                }
                Some(made)
            }
        }
    }

    /// A bot can be seen to join before it has had its own welcome, so a stranger is looked up every time.
    pub fn is_bot(&mut self, seat: Seat) -> bool {
        let Some(Some(watch)) = self.seats.get_mut(usize::from(seat.0)) else { return false };
        if watch.trail.is_none()
            && let Some(trail) = self.ledger.find(&self.room, &watch.id)
        {
            watch.follow(trail);
        }
        watch.trail.is_some()
    }

    /// The bots in the room, as we have them.
    pub fn bots(&mut self) -> Vec<(Seat, CollectorId, Tile)> {
        self.look_up_strangers();
        let bot = |(watch, seat): (&Option<Watch>, u8)| {
            watch.as_ref().filter(|it| it.trail.is_some()).map(|it| (Seat(seat), it.id.clone(), it.tile))
        };
        self.seats.iter().zip(0..=u8::MAX).filter_map(bot).collect()
    }

    pub fn is_waiting(&self) -> bool {
        self.seats.iter().flatten().any(Watch::is_waiting)
    }

    pub fn is_waiting_for_own(&self) -> bool {
        self.watch(self.seat).is_some_and(Watch::is_waiting)
    }

    /// Counts what never came. Without a socket, the next welcome would have owned up to it.
    pub fn settle(&mut self, seated: bool, tally: &mut Tally) {
        self.look_up_strangers();
        for (seat, watch) in self.seats.iter_mut().enumerate() {
            let Some(watch) = watch.as_mut().filter(|_| seat != usize::from(self.seat.0)) else { continue };
            let end = watch.trail.as_deref().map_or(0, |trail| lock(trail).end());
            if !seated {
                watch.start_afresh(watch.tile);
            } else if watch.is_waiting() {
                tally.example(|| format!("{}: seat {seat}'s last moves never came", self.room));
            }
            watch.settle(end, &mut tally.counts);
        }
    }

    fn look_up_strangers(&mut self) {
        for seat in 0..self.seats.len() {
            self.is_bot(Seat(seat as u8));
        }
    }

    fn kept_seat(&self, welcome: &Welcome) -> bool {
        let me = welcome.collectors.iter().find(|it| it.seat == welcome.seat);
        let kept_tile = me.zip(self.watch(self.seat)).is_some_and(|(me, was)| {
            was.trail.as_deref().is_some_and(|trail| lock(trail).may_be_on(me.tile(), was.tile, was.seen_to()))
        });
        kept_tile && welcome.resumed && welcome.room == self.room && welcome.seat == self.seat
    }

    fn start_afresh(&mut self, room: &str, seat: Seat, collectors: &[Collector], now: Instant, tally: &mut Tally) {
        // The ledger keeps a trail only while somebody else does, and ours may be wanted under a new room's name.
        let _own = self.watch(self.seat).and_then(|it| it.trail.clone());
        // Those who joined after us and have yet to move must be known now, or all their moves would seem owed.
        self.look_up_strangers();
        let mut earlier: Vec<_> = self.seats.drain(..).flatten().filter(|_| room == self.room).collect();
        (self.room, self.seat) = (room.into(), seat);
        for collector in collectors {
            let watch = match earlier.iter().position(|it| it.id == collector.id) {
                Some(known) => {
                    let mut watch = earlier.swap_remove(known);
                    watch.start_afresh(collector.tile());
                    watch
                }
                None if collector.seat == seat => Watch::new(collector, Some(self.ledger.open(room, &collector.id))),
                None => Watch::new(collector, self.ledger.find(room, &collector.id)),
            };
            *self.place(collector.seat) = Some(watch);
        }
        for mut watch in earlier {
            watch.start_afresh(watch.tile);
            self.gone(watch, now, tally);
        }
        self.check_head_count(tally);
    }

    fn gone(&self, mut watch: Watch, now: Instant, tally: &mut Tally) {
        let Some(trail) = watch.trail.clone() else { return };
        let left = lock(&trail).left_lately(now);
        match left {
            Some(end) => watch.settle(end, &mut tally.counts),
            None => {
                tally.counts.seen_leaving += 1;
                tally.example(|| format!("{}: {} was seen to leave, and had not", self.room, watch.id.0));
            }
        }
    }

    fn check_head_count(&self, tally: &mut Tally) {
        let mut ids: Vec<_> = self.seats.iter().flatten().map(|it| &it.id).collect();
        ids.sort_unstable();
        if ids.len() > SEATS {
            tally.counts.rooms_overfull += 1;
            tally.example(|| format!("{}: {} collectors", self.room, ids.len()));
        }
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            tally.counts.ids_doubled += 1;
            tally.example(|| format!("{}: {} has two seats", self.room, pair[0].0));
        }
    }

    fn own_trail(&self, change: impl FnOnce(&mut Trail)) {
        if let Some(trail) = self.watch(self.seat).and_then(|it| it.trail.as_deref()) {
            change(&mut lock(trail));
        }
    }

    fn watch(&self, seat: Seat) -> Option<&Watch> {
        self.seats.get(usize::from(seat.0))?.as_ref()
    }

    fn place(&mut self, seat: Seat) -> &mut Option<Watch> {
        let index = usize::from(seat.0);
        if index >= self.seats.len() {
            self.seats.resize_with(index + 1, || None);
        }
        &mut self.seats[index]
    }
}
