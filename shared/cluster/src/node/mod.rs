//! A node's side: `NodeRouter` routes between links and rooms, and each room lives in a `RoomHost`.
//!
//! Hosts may run on other threads. The driver must keep the order of each host's orders, and of its reports.

mod handover;
mod host;

pub use host::{HostReport, HostStatus, Order, RoomHost};

use crate::link::{Listing, News, Opening, Ticket, ToGateway, ToNode};
use crate::{NodeName, RoomKey, SILENT_TICKS_MAX, TICK_MS};
use handover::Departure;
use plaza_world::clock::{Now, Steady};
use plaza_world::{GatewayId, Key};
use std::collections::BTreeMap;

const TICKS_PER_LISTING: u64 = (1000 / TICK_MS) as u64;
const BEAT_MS_MAX: i64 = 1_000;

/// One host. A room that leaves and comes back gets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HostKey(pub u64);

#[derive(Debug)]
pub enum NodeEffect {
    Send(GatewayId, ToGateway),
    /// Close this link. The machine has already forgotten it.
    Cut(GatewayId),
    /// Start a host. Its key serves as its `copy`, and `secret` is for the room's name.
    Open {
        key: HostKey,
        room: RoomKey,
        secret: u64,
    },
    Order(HostKey, Order),
    Close(HostKey),
}

#[derive(Default)]
struct LinkedGateway {
    steady: Vec<NodeName>,
    beat_ms: i64,
    silent_ticks: u32,
}

struct Hosted {
    name: RoomKey,
    gateways: BTreeMap<GatewayId, Ticket>,
    attaches: u64,
    status: HostStatus,
}

impl Hosted {
    fn status_is_current(&self) -> bool {
        self.status.attaches == self.attaches
    }

    fn is_unattended(&self) -> bool {
        self.gateways.is_empty() && self.status_is_current()
    }
}

pub struct NodeRouter {
    name: NodeName,
    rooms_max: usize,
    draining_since: Option<Steady>,
    peers: BTreeMap<GatewayId, LinkedGateway>,
    /// Those that are handing over are still here, but no longer in `open`.
    hosts: BTreeMap<HostKey, Hosted>,
    open: BTreeMap<RoomKey, HostKey>,
    departed: BTreeMap<RoomKey, Departure>,
    /// What gateways have been told.
    listed: BTreeMap<RoomKey, Listing>,
    /// The longest that any gateway asks for. Most rooms have collectors on most gateways, so all keep it.
    beat_ms: i64,
    luck: Key,
    last_key: u64,
    ticks: u64,
    effects: Vec<NodeEffect>,
}

impl NodeRouter {
    /// `luck` must differ between runs and nodes, since it tells copies of a room apart, and makes rooms' names.
    pub fn new(name: NodeName, rooms_max: usize, luck: [u8; 32]) -> Self {
        let luck = Key::from_bytes(luck);
        Self {
            name,
            rooms_max,
            draining_since: None,
            peers: BTreeMap::new(),
            hosts: BTreeMap::new(),
            open: BTreeMap::new(),
            departed: BTreeMap::new(),
            listed: BTreeMap::new(),
            beat_ms: 0,
            last_key: luck.number(&[]),
            luck,
            ticks: 0,
            effects: Vec::new(),
        }
    }

    /// Swaps the effects for `spent`, whose room is used again.
    pub fn take_effects(&mut self, spent: &mut Vec<NodeEffect>) {
        std::mem::swap(&mut self.effects, spent);
    }

    pub fn rooms(&self) -> impl Iterator<Item = (RoomKey, Listing)> {
        self.open.iter().map(|(name, key)| (*name, self.hosts[key].status.listing))
    }

    pub fn linked(&mut self, gateway: GatewayId) {
        self.unlinked(gateway);
        self.peers.insert(gateway, LinkedGateway::default());
        let changes = self.listed.iter().map(|(name, listing)| (*name, Some(*listing))).collect();
        self.effects.push(NodeEffect::Send(gateway, ToGateway::Rooms { draining: self.is_draining(), changes }));
        self.effects.extend(self.open.values().map(|key| NodeEffect::Order(*key, Order::RepeatLogins(gateway))));
    }

    pub fn unlinked(&mut self, gateway: GatewayId) {
        self.peers.remove(&gateway);
        for room in self.open.keys().copied().collect::<Vec<_>>() {
            self.detach(gateway, room);
        }
    }

    pub fn hear(&mut self, gateway: GatewayId, message: ToNode, now: Now) {
        let Some(peer) = self.peers.get_mut(&gateway) else { return };
        peer.silent_ticks = 0;
        match message {
            ToNode::Heartbeat { sent, steady, beat_ms } => {
                (peer.steady, peer.beat_ms) = (steady, beat_ms);
                self.effects.push(NodeEffect::Send(gateway, ToGateway::Heartbeat { sent, clock: now.wall }));
                self.keep_pace();
            }
            ToNode::Attach { room, ticket, opening, insist } => match self.host_for(room, &opening, insist) {
                Ok(key) => self.attach(key, gateway, ticket, opening),
                Err(news) => self.effects.push(NodeEffect::Send(gateway, ToGateway::News { room, ticket, news })),
            },
            ToNode::Join { room, session, newcomer } => self.pass(gateway, room, Order::Join { session, newcomer }),
            ToNode::Input { room, input } => self.pass(gateway, room, Order::Input(input)),
            ToNode::Absorb { room, closed } => self.pass(gateway, room, Order::Absorb(gateway, closed)),
            ToNode::Merge { room, into } => self.merge(room, into),
            ToNode::Detach { room } => self.detach(gateway, room),
            ToNode::Locate(id) => {
                let locate = |key: &HostKey| NodeEffect::Order(*key, Order::Locate(gateway, id.clone()));
                self.effects.extend(self.open.values().map(locate));
            }
        }
    }

    pub fn report(&mut self, key: HostKey, report: HostReport) {
        let Some(hosted) = self.hosts.get_mut(&key) else { return };
        match report {
            HostReport::Send(gateway, message) if self.peers.contains_key(&gateway) => {
                self.effects.push(NodeEffect::Send(gateway, message));
            }
            HostReport::Send(..) | HostReport::ClockStepped(_) => {}
            HostReport::Logins { listing, logins } => {
                let room = hosted.name;
                self.listed.insert(room, listing);
                self.tell_all(&ToGateway::Logins { room, listing: Some(listing), logins });
            }
            HostReport::Status(status) => {
                hosted.status = status;
                self.close_if_empty(key);
            }
            HostReport::HandedOver => self.close(key),
        }
    }

    /// A host panicked. Its gateways bring the room back from their mirrors.
    pub fn lost(&mut self, key: HostKey) {
        let Some(Hosted { name: room, gateways, .. }) = self.hosts.get(&key) else { return };
        let news = |ticket: &Ticket| ToGateway::News { room: *room, ticket: *ticket, news: News::Lost };
        self.effects.extend(gateways.iter().map(|(gateway, ticket)| NodeEffect::Send(*gateway, news(ticket))));
        self.close(key);
    }

    pub fn tick(&mut self, now: Steady) {
        self.ticks += 1;
        self.peers.values_mut().for_each(|peer| peer.silent_ticks += 1);
        let silent = self.peers.iter().filter(|(_, peer)| peer.silent_ticks > SILENT_TICKS_MAX);
        for gateway in silent.map(|(gateway, _)| *gateway).collect::<Vec<_>>() {
            self.effects.push(NodeEffect::Cut(gateway));
            self.unlinked(gateway);
        }
        self.hand_over_some(now);
        if self.ticks.is_multiple_of(TICKS_PER_LISTING) {
            self.list_changes(now);
        }
    }

    fn host_for(&mut self, room: RoomKey, opening: &Opening, insist: bool) -> Result<HostKey, News> {
        if let Some(key) = self.open.get(&room) {
            return Ok(*key);
        }
        if let Some(departure) = self.departed.get(&room).filter(|departure| !insist && departure.outdates(opening)) {
            return Err(News::Elsewhere(departure.to.clone()));
        }
        // A room with people in it is taken in whatever the limit, since turning it away would end it.
        match opening {
            Opening::Fresh { may_open: false } => return Err(News::NotOpen),
            Opening::Fresh { .. } if self.is_draining() || self.open.len() >= self.rooms_max => {
                return Err(News::NoSpace);
            }
            _ => {}
        }
        self.last_key = self.last_key.wrapping_add(1);
        let key = HostKey(self.last_key);
        self.departed.remove(&room);
        self.open.insert(room, key);
        self.hosts
            .insert(key, Hosted { name: room, gateways: BTreeMap::new(), attaches: 0, status: HostStatus::default() });
        self.effects.push(NodeEffect::Open { key, room, secret: self.luck.number(&key.0.to_be_bytes()) });
        self.effects.push(NodeEffect::Order(key, Order::Pace(self.beat_ms)));
        Ok(key)
    }

    fn keep_pace(&mut self) {
        let asked = self.peers.values().map(|peer| peer.beat_ms).max().unwrap_or(0).min(BEAT_MS_MAX);
        if std::mem::replace(&mut self.beat_ms, asked) != asked {
            self.effects.extend(self.open.values().map(|key| NodeEffect::Order(*key, Order::Pace(asked))));
        }
    }

    fn attach(&mut self, key: HostKey, gateway: GatewayId, ticket: Ticket, opening: Opening) {
        let Some(hosted) = self.hosts.get_mut(&key) else { return };
        hosted.gateways.insert(gateway, ticket);
        hosted.attaches += 1;
        self.effects.push(NodeEffect::Order(key, Order::Attach { gateway, ticket, opening }));
    }

    /// What isn't passed on is not lost: the gateway sends it again wherever it attaches next.
    fn pass(&mut self, gateway: GatewayId, room: RoomKey, order: Order) {
        if let Some(key) = self.open.get(&room).filter(|key| self.hosts[key].gateways.contains_key(&gateway)) {
            self.effects.push(NodeEffect::Order(*key, order));
        }
    }

    fn detach(&mut self, gateway: GatewayId, room: RoomKey) {
        let Some(&key) = self.open.get(&room) else { return };
        if self.hosts.get_mut(&key).is_some_and(|hosted| hosted.gateways.remove(&gateway).is_some()) {
            self.effects.push(NodeEffect::Order(key, Order::Detach(gateway)));
            self.close_if_empty(key);
        }
    }

    fn close_if_empty(&mut self, key: HostKey) {
        let hosted = &self.hosts[&key];
        if hosted.is_unattended() && hosted.status.listing.heads == 0 {
            self.close(key);
        }
    }

    fn close(&mut self, key: HostKey) {
        let Some(hosted) = self.hosts.remove(&key) else { return };
        if self.open.get(&hosted.name) == Some(&key) {
            self.open.remove(&hosted.name);
        }
        self.effects.push(NodeEffect::Close(key));
    }

    fn list_changes(&mut self, now: Steady) {
        let lingering = self.departed.iter().filter_map(|(name, departure)| Some((*name, departure.listing(now)?)));
        let current: BTreeMap<_, _> = self.rooms().chain(lingering).collect();
        let changed = current.iter().filter(|(name, listing)| self.listed.get(name) != Some(listing));
        let closed = self.listed.keys().filter(|name| !current.contains_key(name));
        let changes: Vec<_> =
            changed.map(|(name, listing)| (*name, Some(*listing))).chain(closed.map(|name| (*name, None))).collect();
        self.listed = current;
        if !changes.is_empty() {
            self.tell_all(&ToGateway::Rooms { draining: self.is_draining(), changes });
        }
    }

    fn tell_all(&mut self, message: &ToGateway) {
        self.effects.extend(self.peers.keys().map(|gateway| NodeEffect::Send(*gateway, message.clone())));
    }
}
