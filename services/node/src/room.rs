//! The room actor. It only carries: orders and the time go in, reports come out.

use crate::Config;
use crate::switchboard::{FromRoom, Operator};
use actix::{Actor, ActorContext, Addr, AsyncContext, Context, Handler, Message, SpawnHandle};
use plaza_cluster::RoomName;
use plaza_cluster::node::{Host, HostKey, Order};
use plaza_process::{ActorCount, Clock, Metrics};
use plaza_protocol::ServerMs;
use prometheus::Histogram;

pub(crate) struct RoomActor {
    key: HostKey,
    name: RoomName,
    host: Host,
    operator: Addr<Operator>,
    alarm: Option<(ServerMs, SpawnHandle)>,
    clock: Clock,
    metrics: Metrics,
    lateness: Histogram,
    _alive: ActorCount,
}

impl RoomActor {
    pub fn new(config: &Config, key: HostKey, name: RoomName, operator: Addr<Operator>, lateness: Histogram) -> Self {
        Self {
            key,
            name,
            host: Host::new(config.setting.clone(), name, key.0, config.clock.now()),
            operator,
            alarm: None,
            clock: config.clock.clone(),
            metrics: config.metrics.clone(),
            lateness,
            _alive: config.metrics.count_actor("room"),
        }
    }

    fn work(&mut self, context: &mut Context<Self>, work: impl FnOnce(&mut Host, ServerMs)) {
        let now = self.clock.now();
        if self.metrics.catch_panic("room", || work(&mut self.host, now)).is_none() {
            tracing::error!(room = %self.name, "the room panicked; its gateways will bring it back");
            self.operator.do_send(FromRoom::Panicked(self.key));
            return context.terminate();
        }
        let reports = self.host.take_reports();
        if !reports.is_empty() {
            self.operator.do_send(FromRoom::Reports(self.key, reports));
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
            room.lateness.observe((room.clock.now() - due) as f64 / 1000.0);
            room.work(context, Host::wake);
        });
        if let Some((_, earlier)) = self.alarm.replace((due, alarm)) {
            context.cancel_future(earlier);
        }
    }
}

impl Actor for RoomActor {
    type Context = Context<Self>;
}

pub(crate) enum Told {
    Order(Order),
    Close,
}

impl Message for Told {
    type Result = ();
}

impl Handler<Told> for RoomActor {
    type Result = ();

    fn handle(&mut self, told: Told, context: &mut Context<Self>) {
        match told {
            // Its mailbox may still be read after a panic, when its state can't be trusted.
            _ if !context.state().alive() => {}
            Told::Order(order) => self.work(context, |host, now| host.order(order, now)),
            Told::Close => context.terminate(),
        }
    }
}
