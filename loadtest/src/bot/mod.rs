//! One simulated collector: a client, a mind that moves it, and a witness to what it is told.

mod acting;
mod hearing;

use crate::census::Sighting;
use crate::ledger::{Ledger, lock};
use crate::mind::Mind;
use crate::screen::Screen;
use crate::witness::Witness;
use crate::{Plan, Tally, identity};
use fastrand::Rng;
use plaza_client::{Client, Endpoint, Event, Lag, Options};
use plaza_protocol::{Goodbye, Hello, Tile, TownView};
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, Sleep, sleep_until};

/// An order waits here until the one before it has been carried out.
const ORDERS_MAX: usize = 2;

/// What all the bots of a crowd share.
pub struct Setting {
    pub plan: Plan,
    pub gateways: Vec<Endpoint>,
    pub town: TownView,
    pub ledger: Arc<Ledger>,
    pub seated: AtomicUsize,
    /// The first goodbye that was final.
    pub turned_away: OnceLock<Goodbye>,
}

pub enum Order {
    Go,
    /// Stand still. A bot that is away comes back.
    Halt,
    Report(oneshot::Sender<Option<Sighting>>),
    /// Count what never came, and nothing after that.
    Settle(oneshot::Sender<()>),
    MoveTo {
        room: String,
    },
    Leave(oneshot::Sender<()>),
}

pub struct Bot {
    setting: Arc<Setting>,
    tally: Arc<Mutex<Tally>>,
    random: Rng,
    number: usize,
    hello: Hello,
    /// None while it is away.
    client: Option<Client>,
    mind: Mind,
    witness: Witness,
    screen: Option<Screen>,
    going: bool,
    /// When it next acts or, if away, arrives. It keeps to this timetable however late it is woken.
    due: Instant,
    alarm: Pin<Box<Sleep>>,
    /// A step begun, that is to be sent on completion.
    underway: Option<(Tile, bool)>,
    in_stride: bool,
    /// Since when it has been without a seat that it wants, and whether it had one before.
    outside: Option<(Instant, bool)>,
    /// Since when it has been walking without hearing of any move.
    unanswered: Option<Instant>,
}

impl Bot {
    pub fn new(setting: Arc<Setting>, tally: Arc<Mutex<Tally>>, number: usize, mind: Mind, arrives: Instant) -> Self {
        let plan = &setting.plan;
        let mut bot = Self {
            tally,
            random: Rng::with_seed(Rng::with_seed(plan.seed).u64(..) ^ Rng::with_seed(number as u64).u64(..)),
            number,
            hello: Hello::default(),
            client: None,
            mind,
            witness: Witness::new(setting.ledger.clone()),
            screen: plan.has_screen(number).then(Screen::default),
            going: false,
            due: arrives,
            alarm: Box::pin(sleep_until(arrives)),
            underway: None,
            in_stride: false,
            outside: None,
            unanswered: None,
            setting,
        };
        bot.become_someone_new();
        bot
    }

    /// The bot lives on the current runtime until it is told to leave, or nobody can give it orders.
    pub fn spawn(self) -> mpsc::Sender<Order> {
        let (orders, inbox) = mpsc::channel(ORDERS_MAX);
        tokio::spawn(self.live(inbox));
        orders
    }

    async fn live(mut self, mut orders: mpsc::Receiver<Order>) {
        loop {
            let has_plans = self.client.as_ref().is_none_or(|client| self.going && client.is_seated());
            // Messages come first: after a stall, what has arrived may well change what is to be done.
            tokio::select! {
                biased;
                event = next_event(&mut self.client) => self.hear(event),
                () = &mut self.alarm, if has_plans => self.wake(),
                order = orders.recv() => match order {
                    Some(Order::Leave(done)) => {
                        if let Some(client) = self.step_out() {
                            client.leave().await;
                        }
                        return done.send(()).unwrap_or(());
                    }
                    Some(order) => self.obey(order),
                    None => return,
                },
            }
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Go => {
                self.going = true;
                if self.client.is_some() {
                    self.set_off();
                }
            }
            Order::Halt => {
                self.going = false;
                self.break_stride();
                self.wake_at(self.due.min(Instant::now() + Duration::from_secs(2)));
            }
            Order::Report(to) => to.send(self.sighting()).unwrap_or(()),
            Order::Settle(done) => {
                let (seated, mut tally) = (self.is_seated(), lock(&self.tally));
                self.witness.settle(seated, &mut tally);
                tally.longest_gap =
                    tally.longest_gap.max(self.unanswered.map_or(Duration::ZERO, |since| since.elapsed()));
                let _ = done.send(());
            }
            Order::MoveTo { room } => {
                self.go_away(Duration::from_millis(300));
                (self.hello.room, self.hello.door) = (Some(room), None);
            }
            Order::Leave(_) => unreachable!("it ends the bot's life"),
        }
    }

    fn sighting(&mut self) -> Option<Sighting> {
        let view = self.client.as_ref().filter(|client| client.is_seated())?.view()?;
        let bots = self.witness.bots();
        Some(Sighting {
            room: view.room.clone(),
            seat: view.seat,
            tile: view.tile,
            bots,
            waiting: self.witness.is_waiting(),
        })
    }

    fn is_seated(&self) -> bool {
        self.client.as_ref().is_some_and(Client::is_seated)
    }

    fn become_someone_new(&mut self) {
        let Setting { plan, town, .. } = &*self.setting;
        self.hello = Hello {
            zone: plan.zone_of(self.number),
            figure: Some(identity::figure(&town.pieces, &mut self.random)),
            // The visit of someone who is only returning is not recorded.
            returning: (!plan.leave_echoes).then_some(true),
            ..identity::newcomer(plan)
        };
    }

    fn arrive(&mut self) {
        let Setting { plan, gateways, .. } = &*self.setting;
        // The low digits pick the gateway, so that each has an even share of every room.
        let seed = u64::from(self.random.u32(..)) * gateways.len() as u64 + self.number as u64;
        let lag =
            Some(Lag { delay: plan.delay, jitter: plan.jitter, seed }).filter(|it| !(it.delay + it.jitter).is_zero());
        let options = Options { ping_every: plan.ping_every, lag, seed };
        self.client = Some(Client::new(gateways.clone(), self.hello.clone(), options));
        self.outside = Some((self.due, false));
    }

    fn go_away(&mut self, wait: Duration) {
        if let Some(client) = self.step_out() {
            tokio::spawn(client.leave());
        }
        self.wake_at(Instant::now() + wait);
    }

    fn step_out(&mut self) -> Option<Client> {
        self.setting.seated.fetch_sub(self.is_seated().into(), Relaxed);
        self.witness.leave(Instant::now());
        self.screen = self.screen.take().map(|_| Screen::default());
        self.break_stride();
        self.client.take()
    }

    fn wake_at(&mut self, due: Instant) {
        self.due = due;
        self.alarm.as_mut().reset(due);
    }
}

async fn next_event(client: &mut Option<Client>) -> (Event, u64) {
    let Some(client) = client else { return std::future::pending().await };
    (client.next().await, client.take_bytes_received())
}
