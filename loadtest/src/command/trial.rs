//! One crowd from its first join to its report.

use super::Args;
use super::progress::Progress;
use crate::report::{Cost, Moment, Report, Window};
use crate::{Crowd, Plan, Scenario, Trouble, Usage};
use plaza_protocol::Goodbye;
use std::time::Duration;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

/// The test goes ahead with those it has once no seat has been found for this long.
const FILL_PATIENCE: Duration = Duration::from_secs(12);
const SETTLE_PATIENCE: Duration = Duration::from_secs(8);
/// A long test takes longer laps, so that its report stays small.
const MOMENTS_MAX: u32 = 1_800;

pub struct Trial<'a> {
    pub args: &'a Args,
    /// The server's usage before the first connection.
    pub idle_server: Usage,
    pub interrupted: watch::Receiver<bool>,
}

/// The meters, read at one instant.
#[derive(Clone)]
struct Reading {
    at: Instant,
    busy: Vec<Duration>,
    server: Option<Usage>,
}

impl Trial<'_> {
    pub fn is_interrupted(&self) -> bool {
        *self.interrupted.borrow()
    }

    pub async fn run(&self, rooms: usize) -> Result<Report, Trouble> {
        let plan = self.args.plan(rooms);
        let mut crowd = Crowd::start(plan.clone()).await?;
        let mut progress = Progress::new();
        if plan.scenario != Scenario::Storm {
            self.fill(&crowd, &plan, &mut progress).await;
            check_welcome(&crowd, &plan)?;
            crowd.go().await;
        }
        let before = crowd.tally().counts;
        let first = self.read(&crowd);
        let (mut last, mut timeline, mut lost) = (first.clone(), Vec::new(), 0);
        let laps = (self.args.duration.as_secs() as u32).clamp(1, MOMENTS_MAX);
        let (mut during, mut interrupted) = (before, self.interrupted.clone());
        for lap in 1..=laps {
            tokio::select! {
                () = sleep_until(first.at + self.args.duration * lap / laps) => {}
                Ok(_) = interrupted.wait_for(|it| *it) => break,
            }
            check_welcome(&crowd, &plan)?;
            let (tally, now) = (crowd.lap(), self.read(&crowd));
            let moment = Moment::new(now.at - first.at, crowd.seated(), &tally, &last.until(&now));
            lost = (lost + tally.counts.deliveries_skipped).saturating_sub(tally.counts.deliveries_reordered);
            during.deliveries += tally.counts.deliveries;
            during.bytes_received += tally.counts.bytes_received;
            progress.show(&moment, self.args.duration.as_secs_f64(), lost);
            timeline.push(moment);
            last = now;
        }
        let cost = Cost {
            window: first.until(&last),
            deliveries: during.deliveries - before.deliveries,
            bytes: during.bytes_received - before.bytes_received,
            idle_server_kib: self.idle_server.resident_kib,
        };
        let tally = crowd.finish(SETTLE_PATIENCE).await;
        Ok(Report::new(&plan, tally, cost, timeline, self.args.limits(), self.is_interrupted()))
    }

    async fn fill(&self, crowd: &Crowd, plan: &Plan, progress: &mut Progress) {
        let (mut most, mut since) = (0, Instant::now());
        while !crowd.all_seated(Duration::from_millis(200)).await && crowd.turned_away().is_none() {
            progress.filling(crowd.seated(), plan.collectors);
            if crowd.seated() > most {
                (most, since) = (crowd.seated(), Instant::now());
            }
            if since.elapsed() > FILL_PATIENCE || self.is_interrupted() {
                return;
            }
        }
    }

    /// A server that has died meanwhile has no usage, and the rest of the report will say why.
    fn read(&self, crowd: &Crowd) -> Reading {
        let pids = &self.args.server_pid;
        Reading { at: Instant::now(), busy: crowd.busy(), server: Usage::of(pids).ok().filter(|_| !pids.is_empty()) }
    }
}

impl Reading {
    fn until(&self, end: &Self) -> Window {
        let busiest = self.busy.iter().zip(&end.busy).map(|(then, now)| now.saturating_sub(*then)).max();
        let server =
            self.server.zip(end.server).map(|(then, now)| Usage { cpu: now.cpu.saturating_sub(then.cpu), ..now });
        Window { length: end.at - self.at, generator_busy: busiest.unwrap_or_default(), server }
    }
}

/// Bots that are turned away at the door would measure nothing.
fn check_welcome(crowd: &Crowd, plan: &Plan) -> Result<(), Trouble> {
    let why = match (crowd.turned_away(), &plan.token_key) {
        (Some(Goodbye::BadIdentity), None) => "the server takes no guests: set PLAZA_TOKEN_KEY to its key",
        (Some(Goodbye::BadIdentity), Some(_)) => {
            "the server refused the tokens: check PLAZA_TOKEN_KEY, --token-issuer and --token-audience, or use --guests"
        }
        (Some(Goodbye::BadHello), _) => "the server refused the bots' hello",
        _ => return Ok(()),
    };
    Err(Trouble(why.into()))
}
