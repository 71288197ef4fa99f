//! A collector who stays in the plaza, whatever happens to the socket.

use crate::back_off::BackOff;
use crate::{Connection, Endpoint, Error, Lag, View, read};
use futures_util::future::{BoxFuture, FutureExt};
use plaza_protocol::{FromClient, Goodbye, Hello, Tile, ToClient};
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::time::{Instant, Sleep, sleep, sleep_until};

/// With the usual two seconds between pings, five of silence are a drop.
const PONG_WITHIN: Duration = Duration::from_secs(3);
/// A join may have to wait for a frozen node to be given up on.
const WELCOME_WITHIN: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub ping_every: Duration,
    pub lag: Option<Lag>,
    /// Picks the first gateway and the waits between tries. Clients that share one come back in a herd.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { ping_every: Duration::from_secs(2), lag: None, seed: 0 }
    }
}

#[derive(Debug)]
pub enum Event {
    /// Already applied to the view. Each connection's first is its `welcome`.
    Message(ToClient),
    /// A welcomed socket is gone. The client comes back by itself, unless it [has ended](Client::has_ended).
    Dropped(Error),
    /// A try failed before any welcome. The same holds.
    Failed(Error),
}

enum Link {
    Dialling(BoxFuture<'static, Result<Connection, Error>>),
    Open { connection: Box<Connection>, welcomed: bool, heard: Instant },
    Ended,
}

/// It lives only while [`next`](Self::next) is awaited.
pub struct Client {
    gateways: Vec<Endpoint>,
    gateway: usize,
    hello: Hello,
    options: Options,
    random: fastrand::Rng,
    link: Link,
    back_off: BackOff,
    /// When the present try began, or was welcomed.
    since: Instant,
    /// The next ping, or the end of our patience.
    alarm: Pin<Box<Sleep>>,
    /// The last ping's number and when it left.
    ping: (i64, Instant),
    view: Option<View>,
    bytes_received: u64,
}

impl Client {
    /// Each new try goes to the next of `gateways`, which must not be empty.
    pub fn new(gateways: Vec<Endpoint>, hello: Hello, options: Options) -> Self {
        assert!(!gateways.is_empty(), "a client needs a gateway");
        let now = Instant::now();
        let mut client = Self {
            gateway: (options.seed % gateways.len() as u64) as usize,
            gateways,
            hello,
            options,
            random: fastrand::Rng::with_seed(options.seed),
            link: Link::Ended,
            back_off: BackOff::default(),
            since: now,
            alarm: Box::pin(sleep_until(now)),
            ping: (0, now),
            view: None,
            bytes_received: 0,
        };
        client.dial(Duration::ZERO);
        client
    }

    /// Safe to cancel. Once the client has ended, it waits for ever.
    pub async fn next(&mut self) -> Event {
        poll_fn(|cx| self.poll(cx)).await
    }

    /// Whether it was written. Nothing is kept for later while there is no room to hear it.
    pub fn send(&mut self, message: &FromClient) -> bool {
        match &mut self.link {
            Link::Open { connection, welcomed: true, .. } => connection.queue(message).is_ok(),
            _ => false,
        }
    }

    /// Sends a move and takes `to` as our tile. An `early` one is sent as its step begins.
    pub fn step(&mut self, to: Tile, run: bool, early: bool) -> bool {
        let epoch = self.view.as_ref().map(|view| view.epoch);
        let sent = self.send(&FromClient::Move { x: to.x, y: to.y, run, early, epoch });
        if let Some(view) = self.view.as_mut().filter(|_| sent) {
            view.tile = to;
        }
        sent
    }

    /// Asks to go through the door that we stand on. It takes `can: ["maps"]` in the hello. Step again after `entered`.
    pub fn enter(&mut self, door: &str) -> bool {
        let epoch = self.view.as_ref().map(|view| view.epoch);
        self.send(&FromClient::Enter { door: door.into(), epoch })
    }

    /// The room as last heard of. There is none before the first welcome.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub fn is_seated(&self) -> bool {
        matches!(self.link, Link::Open { welcomed: true, .. })
    }

    /// True after a `bye` that says not to retry.
    pub fn has_ended(&self) -> bool {
        matches!(self.link, Link::Ended)
    }

    /// The gateway in use, or the one to be tried next.
    pub fn gateway(&self) -> &Endpoint {
        &self.gateways[self.gateway]
    }

    /// Bytes of messages and their frame headers since the last call.
    pub fn take_bytes_received(&mut self) -> u64 {
        std::mem::take(&mut self.bytes_received)
    }

    /// Frees the seat.
    pub async fn leave(self) {
        if let Link::Open { connection, .. } = self.link {
            connection.close().await;
        }
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Event> {
        loop {
            let outcome = match &mut self.link {
                Link::Ended => return Poll::Pending,
                Link::Dialling(dialling) => ready!(dialling.poll_unpin(cx)).and_then(|it| self.greet(it)),
                // Reading comes before the alarm, so that our own pause is not taken for the server's silence.
                Link::Open { connection, heard, .. } => match connection.poll_receive(cx) {
                    Poll::Ready(Ok(bytes)) => {
                        let now = Instant::now();
                        *heard = now;
                        self.bytes_received += connection.take_bytes_received();
                        match read(&bytes) {
                            Some(message) => return Poll::Ready(self.take(message, now)),
                            None => Ok(()),
                        }
                    }
                    Poll::Ready(Err(why)) => Err(why),
                    Poll::Pending => {
                        ready!(self.alarm.poll_unpin(cx));
                        self.wake(Instant::now())
                    }
                },
            };
            if let Err(why) = outcome {
                return Poll::Ready(self.lose(why));
            }
        }
    }

    fn greet(&mut self, mut connection: Connection) -> Result<(), Error> {
        let mut hello = self.hello.clone();
        if let Some(view) = &self.view {
            hello = Hello { room: Some(view.room.clone()), returning: Some(true), door: None, ..hello };
        }
        connection.queue(&FromClient::Hello(Box::new(hello)))?;
        let now = Instant::now();
        self.link = Link::Open { connection: Box::new(connection), welcomed: false, heard: now };
        self.alarm.as_mut().reset(now + WELCOME_WITHIN);
        Ok(())
    }

    fn take(&mut self, message: ToClient, now: Instant) -> Event {
        match &message {
            ToClient::Bye { reason, retry, .. } => {
                let event = self.lose(Error::Bye(*reason));
                if !retry {
                    self.link = Link::Ended;
                }
                return event;
            }
            ToClient::Welcome(_) => {
                if let Link::Open { welcomed, .. } = &mut self.link {
                    *welcomed = true;
                }
                self.since = now;
                self.ping.1 = now;
                self.alarm.as_mut().reset(now + self.options.ping_every.mul_f64(self.random.f64()));
                self.view.get_or_insert_default();
            }
            _ => {}
        }
        if let Some(view) = &mut self.view {
            view.apply(&message);
        }
        Event::Message(message)
    }

    fn wake(&mut self, now: Instant) -> Result<(), Error> {
        let Link::Open { welcomed: true, heard, .. } = self.link else { return Err(Error::Silence) };
        let give_up = heard + self.options.ping_every + PONG_WITHIN;
        // Silence counts only once a ping has gone unanswered.
        if now >= give_up && self.ping.1 > heard {
            return Err(Error::Silence);
        }
        self.ping = (self.ping.0 + 1, now);
        self.send(&FromClient::Ping { n: Some(self.ping.0) });
        let next = now + self.options.ping_every;
        self.alarm.as_mut().reset(if give_up > now { next.min(give_up) } else { now + PONG_WITHIN });
        Ok(())
    }

    fn lose(&mut self, why: Error) -> Event {
        let (lasted, chance) = (self.since.elapsed(), self.random.f64());
        let is_restarting = matches!(why, Error::Bye(Goodbye::Restarting));
        let (wait, event) = match self.is_seated() {
            true => (self.back_off.dropped(lasted, is_restarting, chance), Event::Dropped(why)),
            false => (self.back_off.failed(lasted, chance), Event::Failed(why)),
        };
        self.gateway = (self.gateway + 1) % self.gateways.len();
        self.dial(wait);
        event
    }

    fn dial(&mut self, wait: Duration) {
        let gateway = self.gateway().clone();
        self.since = Instant::now() + wait;
        let lag = self.options.lag.map(|lag| Lag { seed: lag.seed ^ self.random.u64(..), ..lag });
        self.link = Link::Dialling(Box::pin(async move {
            sleep(wait).await;
            Connection::open_with(&gateway, lag).await
        }));
    }
}
