//! What townspeople say to nobody in particular. Each remark has its own instant, so none is ever saved up.

use super::scene::Scene;
use super::stage::{Stage, Topic};
use super::{MINUTE_MS, Remarks};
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
        let map = scene.seen_on(at).filter(|_| span.contains(&at))?;
        let (Remarks { by_key, by_map }, moment) = (&stage.life.remarks, stage.moment(at.0.div_euclid(MINUTE_MS)));
        let of_the_map = by_map.iter().find(|(on, _)| *on == map).map(|(_, lines)| lines);
        let of_the_time = by_key.iter().filter(|(key, _)| of_the_map.is_none() && key.fits(moment));
        let fitting = of_the_map.into_iter().chain(of_the_time.map(|(_, lines)| lines)).flatten();
        // Taking them in turn keeps a repeat as far off as it can be.
        let turn = (period + first_line).checked_rem_euclid(fitting.clone().count() as i64)?;
        let line = *fitting.clone().nth(turn as usize)?;
        Some(TownEvent::Remark { id: stage.id.into(), line, at, map: stage.map_name(map) })
    })
}
