//! Answers to `/v1/quiet`. It is the one route that takes work and anybody may ask, so the work has a budget.

use super::Asset;
use crate::Config;
use plaza_protocol::{Quiet, ServerMs};
use plaza_town::Zone;
use plaza_world::townsfolk;
use std::collections::HashMap;
use std::time::Instant;

const FRESH_MS: i64 = 250;
/// While the budget is spent, an answer is reused for this long. Its client's townspeople are then that far behind.
const STALE_MS: i64 = 60_000;
/// Five minutes are promised. The rest gives a client time to ask again.
const COVERS_MS: i64 = 330_000;
/// Making an answer afresh is followed by a rest this many times as long.
const REST_FACTOR: u32 = 50;

/// A zone, and whether the client can follow indoors.
pub(super) type Edition = (Zone, bool);

#[derive(Default)]
pub(super) struct QuietAnswers {
    made: HashMap<Edition, (ServerMs, Asset)>,
    rests_until: Option<Instant>,
}

impl QuietAnswers {
    pub fn get(&mut self, config: &Config, edition: Edition) -> &Asset {
        let (clock, began) = (config.clock.wall(), Instant::now());
        let good_for = if self.rests_until.is_some_and(|until| began < until) { STALE_MS } else { FRESH_MS };
        if self.made.get(&edition).is_none_or(|(made, _)| !(0..good_for).contains(&(clock - *made))) {
            self.made.retain(|_, (made, _)| (0..STALE_MS).contains(&(clock - *made)));
            self.made.insert(edition, (clock, Asset::json(&answer(config, edition, clock))));
            self.rests_until = Some(began + began.elapsed() * REST_FACTOR);
        }
        &self.made[&edition].1
    }
}

fn answer(config: &Config, (zone, follows_indoors): Edition, clock: ServerMs) -> Quiet {
    let (setting, until) = (&config.setting, clock + COVERS_MS);
    let (mut townspeople, mut events) = plaza_town::outlook(&setting.town, setting.seed, zone, clock, until);
    if !follows_indoors {
        townsfolk::keep_to_plaza(&mut townspeople, &mut events);
    }
    let (town, day_part) = (config.terms.town.clone(), zone.day_part(clock));
    let (zone, occasions) = (zone.to_string(), setting.town.occasion_names(setting.occasions(zone, clock)));
    Quiet { town, zone, clock, day_part, occasions, townspeople, events, until }
}
