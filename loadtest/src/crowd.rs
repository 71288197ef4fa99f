//! Many bots, on threads of their own.

use crate::bot::{Bot, Order, Setting};
use crate::census::{self, Sighting};
use crate::ledger::lock;
use crate::mind::Mind;
use crate::{Plan, Scenario, Tally, Trouble};
use plaza_client::{Connection, Endpoint};
use plaza_protocol::Goodbye;
use plaza_protocol::limits::SEATS;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::runtime::{Builder, Handle};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep};

const LOOK_EVERY: Duration = Duration::from_millis(50);
const FILES_BESIDES_SOCKETS: u64 = 64;

/// Bots join at once and stand still until [`go`](Self::go). Dropping the crowd cuts every socket.
pub struct Crowd {
    setting: Arc<Setting>,
    threads: Vec<Thread>,
    bots: Vec<mpsc::Sender<Order>>,
    total: Tally,
}

struct Thread {
    runtime: Handle,
    tally: Arc<Mutex<Tally>>,
    _stops_when_dropped: oneshot::Sender<()>,
}

impl Crowd {
    pub async fn start(plan: Plan) -> Result<Self, Trouble> {
        raise_file_limit(plan.collectors)?;
        let setting = Arc::new(Setting::survey(plan).await?);
        let plan = &setting.plan;
        let threads = (0..plan.threads.max(1)).map(|_| Thread::start()).collect::<Result<Vec<_>, _>>();
        let threads = threads.map_err(|why| Trouble(format!("cannot start a thread: {why}")))?;
        let began = Instant::now();
        let spawn = |number: usize| {
            // Those who join together mostly share a room, and so the trails that they read.
            let thread = &threads[number / SEATS % threads.len()];
            let _on_it = thread.runtime.enter();
            let arrives = began + Duration::from_secs_f64(number as f64 / plan.joins_per_second);
            Bot::new(setting.clone(), thread.tally.clone(), number, Mind::of(plan.scenario), arrives).spawn()
        };
        let bots = (0..plan.collectors).map(spawn).collect();
        let crowd = Self { setting, threads, bots, total: Tally::default() };
        if crowd.setting.plan.scenario == Scenario::Storm {
            crowd.go().await;
        }
        Ok(crowd)
    }

    /// How many have a seat just now.
    pub fn seated(&self) -> usize {
        self.setting.seated.load(Relaxed)
    }

    /// Whether everyone had a seat within that time.
    pub async fn all_seated(&self, within: Duration) -> bool {
        let began = Instant::now();
        while self.seated() < self.bots.len() && self.turned_away().is_none() && began.elapsed() < within {
            sleep(LOOK_EVERY).await;
        }
        self.seated() == self.bots.len()
    }

    pub async fn go(&self) {
        for bot in &self.bots {
            let _ = bot.send(Order::Go).await;
        }
    }

    /// Each room's name, and how many of the bots are in it.
    pub async fn rooms(&self) -> BTreeMap<String, usize> {
        census::by_room(&self.sightings().await).into_iter().map(|(name, bots)| (name.into(), bots.len())).collect()
    }

    /// Everything so far.
    pub fn tally(&mut self) -> &Tally {
        self.lap();
        &self.total
    }

    /// What has happened since the last call of this or of [`tally`](Self::tally).
    pub fn lap(&mut self) -> Tally {
        let mut lap = Tally::default();
        for thread in &self.threads {
            let mut taken = Tally::default();
            std::mem::swap(&mut taken, &mut lock(&thread.tally));
            lap.add(&taken);
        }
        self.total.add(&lap);
        lap
    }

    /// Everyone stops, the rooms get up to `patience` to come to rest, and everyone leaves.
    pub async fn finish(mut self, patience: Duration) -> Tally {
        for bot in &self.bots {
            let _ = bot.send(Order::Halt).await;
        }
        let began = Instant::now();
        let (sightings, disagreements) = loop {
            let sightings = self.sightings().await;
            let disagreements = census::disagreements(&sightings);
            let at_rest = sightings.len() == self.bots.len() && !sightings.iter().any(|it| it.waiting);
            if at_rest && disagreements.is_empty() || began.elapsed() >= patience {
                break (sightings, disagreements);
            }
            sleep(4 * LOOK_EVERY).await;
        };
        self.ask(Order::Settle).await;
        self.lap();
        self.ask(Order::Leave).await;

        let counts = &mut self.total.counts;
        counts.unseated = (self.bots.len() - sightings.len()) as u64;
        counts.rooms_used = census::by_room(&sightings).len() as u64;
        counts.rooms_disagreeing = disagreements.len() as u64;
        disagreements.into_iter().for_each(|words| self.total.example(|| words));
        self.total
    }

    pub(crate) fn turned_away(&self) -> Option<Goodbye> {
        self.setting.turned_away.get().copied()
    }

    /// How long each thread has been at work.
    pub(crate) fn busy(&self) -> Vec<Duration> {
        self.threads.iter().map(|thread| thread.runtime.metrics().worker_total_busy_duration(0)).collect()
    }

    async fn sightings(&self) -> Vec<Sighting> {
        ask(&self.bots, Order::Report).await.into_iter().flatten().collect()
    }

    async fn ask(&self, order: fn(oneshot::Sender<()>) -> Order) {
        ask(&self.bots, order).await;
    }
}

/// Asks them all before waiting for any.
pub async fn ask<T>(bots: &[mpsc::Sender<Order>], order: fn(oneshot::Sender<T>) -> Order) -> Vec<T> {
    let mut asked = Vec::new();
    for bot in bots {
        let (reply, answer) = oneshot::channel();
        let _ = bot.send(order(reply)).await;
        asked.push(answer);
    }
    let mut answers = Vec::new();
    for answer in asked {
        answers.push(answer.await.expect("a bot lives until it is told to leave"));
    }
    answers
}

impl Thread {
    fn start() -> std::io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let (stop, stopped) = oneshot::channel();
        let handle = runtime.handle().clone();
        std::thread::Builder::new().name("bots".into()).spawn(move || runtime.block_on(stopped))?;
        Ok(Self { runtime: handle, tally: Arc::default(), _stops_when_dropped: stop })
    }
}

impl Setting {
    /// Tries every address once, so that a wrong one gets one line and not thousands of retries.
    pub async fn survey(plan: Plan) -> Result<Self, Trouble> {
        let (mut gateways, mut town) = (Vec::new(), None);
        for url in &plan.urls {
            let gateway = url.parse::<Endpoint>().map_err(|why| Trouble(why.to_string()))?;
            let socket = Connection::open(&gateway).await;
            socket.map_err(|why| Trouble(format!("no plaza at {gateway}: {why}")))?.close().await;
            if town.is_none() {
                town = Some(gateway.town().await.map_err(|why| Trouble(format!("no town beside {gateway}: {why}")))?);
            }
            gateways.push(gateway);
        }
        let town = town.ok_or_else(|| Trouble("no address was given".into()))?;
        Ok(Self { plan, gateways, town, ledger: Arc::default(), seated: 0.into(), turned_away: Default::default() })
    }
}

pub fn raise_file_limit(sockets: usize) -> Result<(), Trouble> {
    let needed = sockets as u64 + FILES_BESIDES_SOCKETS;
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(allowed) if allowed < needed => Err(Trouble(format!(
            "{sockets} collectors need {needed} open files and the hard limit is {allowed}: raise it (ulimit -Hn) or use fewer rooms"
        ))),
        _ => Ok(()),
    }
}
