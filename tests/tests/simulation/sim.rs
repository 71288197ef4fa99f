//! The clock, the queue of events, and the shape of a run: arrive, suffer faults, settle, leave.

use crate::checkers::{Broken, Ledger};
use crate::collectors::{Collector, Deed};
use crate::faults::{Fault, Weather};
use crate::gateways::{AtGateway, GatewayProcess};
use crate::network::Network;
use crate::nodes::{AtNode, NodeProcess};
use crate::safety::Operator;
use plaza_protocol::ServerMs;
use plaza_protocol::limits::INSIDE_HOLD_MS;
use plaza_town::Town;
use plaza_world::clock::{Now, Steady};
use plaza_world::{Key, Setting};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// Twenty seconds before evening in UTC, so that a run crosses a change of day-part.
const START: i64 = 1_799_859_580_000;
pub const FAULTS_FROM: i64 = 4_000;
pub const FAULTS_UNTIL: i64 = 36_000;
/// Long enough for every fault to end, every hold to lapse and every copy to merge.
pub const STILL_AT: i64 = 66_000;
const AGREED_AT: i64 = 68_000;
const EMPTY_AT: i64 = 81_000;
/// Each wall clock is off by up to this much, either way.
pub const SKEW_MS_MAX: i64 = 750;

static TOWN: LazyLock<Arc<Town>> = LazyLock::new(|| Arc::new(Town::built_in()));
pub static KEY: LazyLock<Key> = LazyLock::new(|| Key::from_bytes([7; 32]));
static TRACING: LazyLock<bool> = LazyLock::new(|| std::env::var_os("PLAZA_TRACE").is_some());

pub type Tally = BTreeMap<&'static str, u64>;

/// Each switches one safeguard off, from outside the code under test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sabotage {
    IdsDifferByLogin,
    NoReplay,
    MirrorsForgetStrangers,
    NoWayBack,
    RedisIsTheTruth,
    NoInputLimit,
    NoRosters,
    PanicsLookLikeCrashes,
    OneClock,
    NoSignals,
    MirrorsForgetHides,
    SanctionsMissAGateway,
    MirrorsForgetMaps,
    MergesBringNothing,
}

pub enum Event {
    Gateway(usize, AtGateway),
    Node(usize, AtNode),
    Collector(usize, Deed),
    Fault(Fault),
}

/// What a gateway's process and a node's have in common.
#[derive(Default)]
pub struct Life {
    pub dead: bool,
    pub stopping: bool,
    pub frozen_until: i64,
    skew: i64,
    /// How far its wall clock has been set wrong.
    pub stepped: i64,
    /// What its steady clock showed as the run began.
    uptime: i64,
}

pub struct Sim {
    /// True milliseconds since the run began.
    pub now: i64,
    pub dice: fastrand::Rng,
    pub weather: Weather,
    sabotage: Option<Sabotage>,
    pub setting: Setting,
    /// By time, then by the order in which they were made.
    events: BTreeMap<(i64, u64), Event>,
    made: u64,
    pub network: Network,
    pub gateways: Vec<GatewayProcess>,
    pub nodes: Vec<NodeProcess>,
    pub collectors: Vec<Collector>,
    pub operator: Operator,
    pub ledger: Ledger,
    tally: Tally,
}

impl Sim {
    pub fn new(seed: u64, weather: Weather, sabotage: Option<Sabotage>) -> Self {
        let mut dice = fastrand::Rng::with_seed(seed);
        Self {
            now: 0,
            network: Network::new(dice.choice([1, 5, 30, if weather == Weather::Storm { 300 } else { 60 }]).unwrap()),
            dice,
            weather,
            sabotage,
            setting: Setting { town: TOWN.clone(), seed, beat_ms: 50 },
            events: BTreeMap::new(),
            made: 0,
            gateways: Vec::new(),
            nodes: Vec::new(),
            collectors: Vec::new(),
            operator: Operator::default(),
            ledger: Ledger::default(),
            tally: Tally::new(),
        }
    }

    pub fn run(mut self) -> Result<Tally, Broken> {
        (0..self.dice.usize(2..=4)).for_each(|_| self.start_node(None));
        (0..self.dice.usize(2..=3)).for_each(|_| self.start_gateway());
        self.gather_crowd();
        self.at(FAULTS_FROM, Event::Fault(Fault::Next));
        self.run_until(STILL_AT)?;
        self.collectors.iter_mut().for_each(|collector| collector.still = true);
        self.run_until(AGREED_AT)?;
        self.check_all_agree();
        (0..self.collectors.len()).for_each(|who| self.go_home(who));
        self.run_until(EMPTY_AT)?;
        // One who went through a door and came back to another room has left a seat behind.
        let hosts = self.nodes.iter().flat_map(|node| node.hosts.values());
        if hosts.map(|(_, host)| host.state()).any(|room| room.present() < room.seats.len()) {
            self.check_nobody_is_in_sight();
            self.run_until(EMPTY_AT + INSIDE_HOLD_MS)?;
        }
        self.check_nothing_is_left();
        self.ledger.broken.map_or(Ok(self.tally), Err)
    }

    pub fn at(&mut self, time: i64, event: Event) {
        self.made += 1;
        self.events.insert((time, self.made), event);
    }

    pub fn after(&mut self, ms: i64, event: Event) {
        self.at(self.now + ms, event);
    }

    pub fn new_life(&mut self) -> Life {
        Life { skew: self.dice.i64(-SKEW_MS_MAX..=SKEW_MS_MAX), uptime: self.dice.i64(0..1 << 32), ..Life::default() }
    }

    pub fn true_time(&self) -> ServerMs {
        ServerMs(START + self.now)
    }

    pub fn clock(&self, life: &Life) -> Now {
        let leak = if self.is(Sabotage::OneClock) { life.stepped } else { 0 };
        Now { steady: Steady(life.uptime + self.now + leak), wall: self.true_time() + life.skew + life.stepped }
    }

    pub fn is(&self, sabotage: Sabotage) -> bool {
        self.sabotage == Some(sabotage)
    }

    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    pub fn trace(&self, story: impl FnOnce() -> String) {
        if *TRACING {
            println!("{:6} {:.260}", self.now, story());
        }
    }

    fn run_until(&mut self, end: i64) -> Result<(), Broken> {
        while let Some(next) = self.events.first_entry().filter(|next| next.key().0 <= end) {
            let ((time, order), event) = next.remove_entry();
            self.now = time;
            let life = match &event {
                Event::Gateway(gateway, _) => Some(&self.gateways[*gateway].life),
                Event::Node(node, _) => Some(&self.nodes[*node].life),
                _ => None,
            };
            match (life, event) {
                (Some(life), _) if life.dead => {}
                (Some(life), event) if life.frozen_until > time => {
                    drop(self.events.insert((life.frozen_until, order), event))
                }
                (_, Event::Gateway(gateway, event)) => self.at_gateway(gateway, event),
                (_, Event::Node(node, event)) => self.at_node(node, event),
                (_, Event::Collector(who, deed)) => self.does(who, deed),
                (_, Event::Fault(fault)) => self.inflict(fault),
            }
            self.ledger.broken.take().map_or(Ok(()), Err)?;
        }
        self.now = end;
        self.ledger.broken.take().map_or(Ok(()), Err)
    }
}
