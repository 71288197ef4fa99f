//! Townsperson actors. They hold no truth, so each node runs its own for every zone in which it has a room.

use crate::Config;
use crate::room::{RoomActor, ToRoom};
use actix::{Actor, ActorContext, Addr, ArbiterHandle, AsyncContext, Context};
use plaza_cluster::node::{HostKey, Order};
use plaza_process::{ActorCount, Clock, Metrics};
use plaza_protocol::ServerMs;
use plaza_town::Zone;
use plaza_world::Setting;
use plaza_world::townsfolk::{Plans, horizon};
use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock, Weak};
use std::time::Duration;

type Rooms = RwLock<HashMap<HostKey, Addr<RoomActor>>>;

/// One zone's townspeople, and the rooms that they tell. They stop once this is dropped.
pub(crate) struct Townsfolk(Arc<Rooms>);

impl Townsfolk {
    pub fn start(config: &Config, zone: Zone, arbiter: &ArbiterHandle) -> Self {
        let rooms = Arc::default();
        for person in 0..config.setting.town.townspeople().len() {
            let actor = Townsperson {
                setting: config.setting.clone(),
                zone,
                person,
                rooms: Arc::downgrade(&rooms),
                told_until: horizon(config.clock.wall()),
                clock: config.clock.clone(),
                metrics: config.metrics.clone(),
                _alive: config.metrics.count_actor("townsperson"),
            };
            Townsperson::start_in_arbiter(arbiter, |_| actor);
        }
        Self(rooms)
    }

    pub fn add(&self, key: HostKey, room: Addr<RoomActor>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(key, room);
    }

    /// Gives how many rooms are left.
    pub fn remove(&self, key: HostKey) -> usize {
        let mut rooms = self.0.write().unwrap_or_else(PoisonError::into_inner);
        rooms.remove(&key);
        rooms.len()
    }
}

struct Townsperson {
    setting: Setting,
    zone: Zone,
    person: usize,
    rooms: Weak<Rooms>,
    told_until: ServerMs,
    clock: Clock,
    metrics: Metrics,
    _alive: ActorCount,
}

impl Townsperson {
    /// All wake on the same whole second, so that an idle room's sockets get one write for all of them.
    fn sleep(&self, context: &mut Context<Self>) {
        let to_next_second = 1000 - self.clock.wall().0.rem_euclid(1000);
        context.run_later(Duration::from_millis(to_next_second as u64), Self::wake);
    }

    fn wake(&mut self, context: &mut Context<Self>) {
        let Some(rooms) = self.rooms.upgrade() else { return context.stop() };
        let until = horizon(self.clock.wall());
        let from = std::mem::replace(&mut self.told_until, until);
        let planning = || Arc::new(Plans::of(&self.setting, self.zone, self.person, from, until));
        if let Some(plans) = self.metrics.catch_panic("room", planning) {
            for room in rooms.read().unwrap_or_else(PoisonError::into_inner).values() {
                room.do_send(ToRoom::Order(Order::Announce(plans.clone())));
            }
        }
        self.sleep(context);
    }
}

impl Actor for Townsperson {
    type Context = Context<Self>;

    fn started(&mut self, context: &mut Context<Self>) {
        self.sleep(context);
    }
}
