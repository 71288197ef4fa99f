//! Checking and stamping steps.

use crate::{Event, Room, Seats, Stance};
use plaza_protocol::{Seat, ServerMs, Tile, step_micros};

/// Past this backlog steps cost a sixteenth less, which works off a stall.
const HURRY_PAST_MICROS: i64 = 250_000;
/// Past this they are refused. With the hurry, that caps a runner at eight tiles a second.
const REFUSE_PAST_MICROS: i64 = 2_000_000;

/// When a step ends: no sooner than `due`, nor than its duration after the one before.
fn pace(previous: i64, due: i64, duration: i64) -> Option<i64> {
    let backlog = previous.saturating_sub(due);
    let cost = if backlog > HURRY_PAST_MICROS { duration * 15 / 16 } else { duration };
    (backlog <= REFUSE_PAST_MICROS).then(|| due.max(previous + cost))
}

impl Room {
    /// Whether the step was taken.
    pub(crate) fn step(
        &mut self,
        seat: Seat,
        stance: &mut Stance,
        to: Tile,
        run: bool,
        early: bool,
        asked: ServerMs,
    ) -> bool {
        if !self.setting.town.atlas().grid(stance.spot().map).is_some_and(|grid| grid.can_step(stance.tile, to)) {
            return false;
        }
        let duration = step_micros(stance.tile, to, run);
        let lead = if early { duration } else { self.setting.beat_ms * 1000 };
        let Some(stamp) = pace(stance.stamp_micros, asked.micros() + lead, duration) else { return false };
        *stance = Stance { tile: to, facing: stance.tile.facing(to), stamp_micros: stamp, ..*stance };
        self.show(seat, Event::Stepped { seat, to, run, at: stance.stamp() });
        true
    }

    pub(crate) fn correct(&mut self, seat: Seat, stance: &mut Stance) {
        stance.epoch = stance.epoch.next();
        self.gathering.tell(Some(seat), Seats::only(seat), Event::Corrected { tile: stance.tile, epoch: stance.epoch });
    }
}
