//! A bot carries out what its mind chooses, on time.

use super::Bot;
use crate::ledger::{Move, lock};
use crate::mind::Act;
use plaza_protocol::limits::WALK_STEP_MICROS;
use plaza_protocol::{Tile, step_micros};
use std::time::Duration;
use tokio::time::Instant;

/// A longer burst of overdue moves would be refused, and the server would get the blame for our stall.
const CATCH_UP_MAX: Duration = Duration::from_millis(1_500);

impl Bot {
    /// Bots start at different points of a step, as people do.
    pub(super) fn set_off(&mut self) {
        let phase = Duration::from_micros(self.random.u64(..WALK_STEP_MICROS as u64));
        self.wake_at(Instant::now() + phase);
    }

    pub(super) fn break_stride(&mut self) {
        (self.in_stride, self.underway) = (false, None);
        self.unanswered = self.unanswered.filter(|_| self.witness.is_waiting_for_own());
    }

    pub(super) fn wake(&mut self) {
        if let Some((to, run)) = self.underway.take() {
            self.send_step(to, run);
        }
        let Some(client) = &mut self.client else { return self.arrive() };
        let view = client.view().expect("only a seated bot acts");
        let from = view.tile;
        let takes = match self.mind.next(&self.setting.town, view, &mut self.random, |seat| self.witness.is_bot(seat)) {
            Act::Step { to, run } => {
                if self.setting.plan.early {
                    self.send_step(to, run);
                } else {
                    self.underway = Some((to, run));
                }
                step_time(from, to, run)
            }
            Act::Send(message) => {
                client.send(&message);
                Duration::ZERO
            }
            Act::Pause(pause) => {
                self.break_stride();
                pause
            }
            Act::GoInside { door, stay } => {
                (self.hello.room, self.hello.door) = (Some(view.room.clone()), Some(door));
                return self.go_away(stay);
            }
            Act::GoHome(wait) => {
                self.become_someone_new();
                return self.go_away(wait);
            }
        };
        let behind = self.due.elapsed().saturating_sub(CATCH_UP_MAX);
        self.wake_at(self.due + behind + takes);
    }

    fn send_step(&mut self, to: Tile, run: bool) {
        let Some(client) = &mut self.client else { return };
        let from = client.view().map_or(to, |view| view.tile);
        let (due, early) = (self.due, self.setting.plan.early);
        let ends = if early { due + step_time(from, to, run) } else { due };
        // Written down first, since a bot on another thread may hear of it at once.
        self.witness.made(Move { from, to, due, ends, in_stride: self.in_stride, stamp: None, excuse: None });
        if !client.step(to, run, early) {
            return self.witness.cut_off();
        }
        self.in_stride = true;
        self.unanswered.get_or_insert(self.due);
        let mut tally = lock(&self.tally);
        tally.counts.moves_sent += 1;
        tally.lateness.record(self.due.elapsed());
    }
}

fn step_time(from: Tile, to: Tile, run: bool) -> Duration {
    Duration::from_micros(step_micros(from, to, run) as u64)
}
