//! Answers to `/v1/quiet`. It is the one route that takes work and anybody may ask, so the work has a budget.

use super::Asset;
use crate::Config;
use plaza_protocol::{Quiet, ServerMs};
use plaza_town::Zone;
use plaza_world::townsfolk;
use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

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
    rest: Range<ServerMs>,
}

impl QuietAnswers {
    pub fn get(&mut self, config: &Config, edition: Edition) -> &Asset {
        let clock = config.clock.wall();
        self.get_or_make(edition, clock, || {
            let began = Instant::now();
            (Asset::json(&answer(config, edition, clock)), began.elapsed())
        })
    }

    /// `make` also says how long it took.
    fn get_or_make(&mut self, edition: Edition, clock: ServerMs, make: impl FnOnce() -> (Asset, Duration)) -> &Asset {
        let good_for = if self.rest.contains(&clock) { STALE_MS } else { FRESH_MS };
        if self.made.get(&edition).is_none_or(|(made, _)| !(0..good_for).contains(&(clock - *made))) {
            self.made.retain(|_, (made, _)| (0..STALE_MS).contains(&(clock - *made)));
            let (asset, took) = make();
            self.made.insert(edition, (clock, asset));
            self.rest = clock..clock + (took * REST_FACTOR).as_millis() as i64;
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

#[cfg(test)]
mod tests {
    use super::*;
    use plaza_town::Zones;

    /// How many answers are made in a minute in which every zone is asked for ten times a second.
    fn made(zones: &str, each: Duration) -> u32 {
        let (mut answers, mut count) = (QuietAnswers::default(), 0);
        for clock in (0..60_000).step_by(100) {
            for zone in zones.parse::<Zones>().unwrap().iter() {
                answers.get_or_make((zone, true), ServerMs(clock), || {
                    count += 1;
                    (Asset::json(&()), each)
                });
            }
        }
        count
    }

    #[test]
    fn cheap_answers_are_fresh_and_dear_ones_take_a_fiftieth_of_the_time() {
        assert_eq!(made("UTC", Duration::from_millis(1)), 200);
        assert_eq!(made("UTC,Asia/Tokyo,Europe/Paris", Duration::from_millis(20)), 60 + 2);
    }
}
