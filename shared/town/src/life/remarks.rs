//! What townspeople say to nobody in particular. Each remark has its own instant, so none is ever saved up.

use super::MINUTE_MS;
use super::scene::{Scene, Stage, Topic};
use plaza_protocol::{ServerMs, TownEvent};
use std::ops::Range;

/// One remark falls in the first 10 s of each 30, so they are 20 to 40 s apart.
const PERIOD_MS: i64 = 30_000;
const SPREAD_MS: i64 = 10_000;

/// `span` is within `scene`.
pub(super) fn during(stage: &Stage, scene: &Scene, span: Range<ServerMs>) -> impl Iterator<Item = TownEvent> {
    // Each person's periods begin at another moment, or the town would speak in chorus and then fall silent.
    let mut habit = stage.chance(Topic::Phase, 1);
    let (phase, first_line) = (habit.within(0..=PERIOD_MS - 1), habit.within(0..=1023));
    let period_of = |at: ServerMs| (at - phase).0.div_euclid(PERIOD_MS);
    (period_of(span.start)..=period_of(span.end)).filter_map(move |period| {
        let late = stage.chance(Topic::Remark, period).within(0..=SPREAD_MS);
        let at = ServerMs(period.saturating_mul(PERIOD_MS)) + phase + late;
        if !span.contains(&at) || !scene.is_out(at) {
            return None;
        }
        let moment = stage.moment(at.0.div_euclid(MINUTE_MS));
        let fitting = stage.life.remarks.iter().filter(|(key, _)| key.fits(moment)).flat_map(|(_, lines)| lines);
        // Taking them in turn keeps a repeat as far off as it can be.
        let turn = (period + first_line).checked_rem_euclid(fitting.clone().count() as i64)?;
        Some(TownEvent::Remark { id: stage.id.into(), line: *fitting.clone().nth(turn as usize)?, at })
    })
}
