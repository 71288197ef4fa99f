//! What a crowd is to do.

use plaza_protocol::Private;
use plaza_protocol::limits::SEATS;
use serde::Serialize;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Scenario {
    /// Everyone walks without a pause
    Walk,
    /// Everyone runs without a pause
    Run,
    /// Strolls, pauses, lines, doors, arrivals and departures, in several zones
    Mix,
    /// Everyone joins at the same instant, and walks as soon as seated
    Storm,
    /// Everyone stands still
    Idle,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Bots are spread over these gateways, and try the next after a drop.
    pub urls: Vec<String>,
    pub collectors: usize,
    pub scenario: Scenario,
    pub seed: u64,
    /// Each roomful asks for the next of these. With none, the server picks.
    pub zones: Vec<String>,
    pub joins_per_second: f64,
    /// Added to each direction of each bot's socket.
    pub delay: Duration,
    pub jitter: Duration,
    /// Whether a move is sent as its step begins, and not when it is completed.
    pub early: bool,
    pub ping_every: Duration,
    /// How many bots draw their room, sixty times a second.
    pub screens: usize,
    pub threads: usize,
    pub leave_echoes: bool,
    /// One key, or several with commas of which the first signs. Without it, bots are guests.
    pub token_key: Option<Private>,
    pub token_issuer: Option<String>,
    pub token_audience: Option<String>,
}

impl Plan {
    const SCREENS_MAX: usize = 50;
    const BOTS_PER_THREAD: usize = 2_000;

    pub fn new(urls: Vec<String>, rooms: usize, scenario: Scenario) -> Self {
        let collectors = rooms * SEATS;
        let zones: &[&str] = match scenario {
            Scenario::Mix => &["UTC", "America/New_York", "Europe/Berlin", "Asia/Tokyo"],
            _ => &[],
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            urls,
            collectors,
            scenario,
            seed: 1,
            zones: zones.iter().map(|zone| zone.to_string()).collect(),
            joins_per_second: if scenario == Scenario::Storm { f64::INFINITY } else { 500.0 },
            delay: Duration::ZERO,
            jitter: Duration::ZERO,
            early: true,
            ping_every: plaza_client::Options::default().ping_every,
            screens: (2 * rooms).min(Self::SCREENS_MAX),
            threads: collectors.div_ceil(Self::BOTS_PER_THREAD).clamp(1, cores),
            leave_echoes: false,
            token_key: None,
            token_issuer: None,
            token_audience: None,
        }
    }

    pub(crate) fn zone_of(&self, bot: usize) -> Option<String> {
        (bot / SEATS).checked_rem(self.zones.len()).map(|zone| self.zones[zone].clone())
    }

    /// The screens are spread evenly over the bots.
    pub(crate) fn has_screen(&self, bot: usize) -> bool {
        bot * self.screens % self.collectors < self.screens
    }
}

#[test]
fn exactly_as_many_bots_have_a_screen_as_planned() {
    for screens in [0, 1, 7, 120] {
        let plan = Plan { screens, ..Plan::new(vec![], 3, Scenario::Walk) };
        assert_eq!((0..120).filter(|bot| plan.has_screen(*bot)).count(), screens);
    }
}
