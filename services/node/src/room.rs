//! The room actor. It only carries: orders and the time go in, reports come out.

use crate::Config;
use crate::driver::{FromRoom, ReportInbox};
use actix::{Actor, ActorContext, Addr, AsyncContext, Context, Handler, Message, SpawnHandle};
use plaza_cluster::RoomKey;
use plaza_cluster::node::{HostKey, Order, RoomHost};
use plaza_process::{ActorCount, Clock, Metrics};
use plaza_world::clock::{Now, Steady};
use prometheus::Histogram;

pub(crate) struct RoomActor {
    key: HostKey,
    name: RoomKey,
    host: RoomHost,
    inbox: Addr<ReportInbox>,
    alarm: Option<(Steady, SpawnHandle)>,
    clock: Clock,
    metrics: Metrics,
    lateness: Histogram,
    _alive: ActorCount,
}

impl RoomActor {
    pub fn new(
        config: &Config,
        key: HostKey,
        name: RoomKey,
        secret: u64,
        inbox: Addr<ReportInbox>,
        lateness: Histogram,
    ) -> Self {
        Self {
            key,
            name,
            host: RoomHost::new(config.setting.clone(), name, key.0, secret, config.clock.now()),
            inbox,
            alarm: None,
            clock: config.clock.clone(),
            metrics: config.metrics.clone(),
            lateness,
            _alive: config.metrics.count_actor("room"),
        }
    }

    fn work(&mut self, context: &mut Context<Self>, work: impl FnOnce(&mut RoomHost, Now)) {
        let now = self.clock.now();
        if self.metrics.catch_panic("room", || work(&mut self.host, now)).is_none() {
            let room = self.name.name(self.host.state().secret());
            tracing::error!(%room, "the room panicked; its gateways will bring it back");
            self.inbox.do_send(FromRoom::Panicked(self.key));
            return context.terminate();
        }
        let reports = self.host.take_reports();
        if !reports.is_empty() {
            self.inbox.do_send(FromRoom::Reports(self.key, reports));
        }
        self.set_alarm(context);
    }

    fn set_alarm(&mut self, context: &mut Context<Self>) {
        let due = self.host.wake_at();
        if self.alarm.is_some_and(|(set_for, _)| set_for == due) {
            return;
        }
        let alarm = context.run_later(self.clock.until(due), move |room, context| {
            room.alarm = None;
            room.lateness.observe((room.clock.steady() - due) as f64 / 1000.0);
            room.work(context, RoomHost::wake);
        });
        if let Some((_, earlier)) = self.alarm.replace((due, alarm)) {
            context.cancel_future(earlier);
        }
    }
}

impl Actor for RoomActor {
    type Context = Context<Self>;
}

pub(crate) enum ToRoom {
    Order(Order),
    Close,
}

impl Message for ToRoom {
    type Result = ();
}

impl Handler<ToRoom> for RoomActor {
    type Result = ();

    fn handle(&mut self, message: ToRoom, context: &mut Context<Self>) {
        match message {
            // Its mailbox may still be read after a panic, when its state can't be trusted.
            _ if !context.state().alive() => {}
            ToRoom::Order(order) => self.work(context, |host, now| host.order(order, now)),
            ToRoom::Close => context.terminate(),
        }
    }
}
