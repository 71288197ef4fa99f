//! One gateway and one node, with messages as JSON. Sockets are numbered, and accounts are named.

use plaza_cluster::gateway::UNANSWERED_MAX;
use plaza_cluster::node::{HostKey, NodeEffect, NodeRouter, RoomHost};
use plaza_cluster::{NodeName, TICK_MS};
use plaza_identity::{Authenticator, Ids, Policy, sign_claims};
use plaza_protocol::{CollectorId, ServerMs, decode, encode};
use plaza_session::{Config, Frame, Output, Outputs, Sessions, SocketId, payloads};
use plaza_town::{Town, Zones};
use plaza_world::clock::{Now, Steady};
use plaza_world::echoes::EchoKeys;
use plaza_world::{GatewayId, Key, Setting};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub static TOWN: LazyLock<Arc<Town>> = LazyLock::new(|| Arc::new(Town::built_in()));
pub static KEY: LazyLock<Key> = LazyLock::new(|| Key::from_bytes([7; 32]));
pub const GATEWAY: GatewayId = GatewayId(1);
pub const BEAT_MS: i64 = 50;

pub fn id(account: &str) -> CollectorId {
    Ids::new(&KEY).of_account(account)
}

pub fn token(mut claims: Value) -> String {
    claims["exp"] = 4_000_000_000u64.into();
    sign_claims(&KEY.clone().into(), &claims)
}

pub fn line() -> u32 {
    (0..).find(|id| TOWN.can_say(plaza_protocol::LineId(*id))).unwrap()
}

pub fn node_name() -> NodeName {
    "node:1".into()
}

fn setting() -> Setting {
    Setting { town: TOWN.clone(), seed: 1, beat_ms: BEAT_MS }
}

pub struct Scene {
    pub sessions: Sessions,
    pub now: Now,
    pub node: NodeRouter,
    pub hosts: BTreeMap<HostKey, RoomHost>,
    inboxes: BTreeMap<SocketId, Vec<Value>>,
    /// The outputs that were for neither a socket nor a link.
    pub others: Vec<Output>,
    /// How many times a beat has been encoded.
    pub encodings: usize,
    /// How full the gateway is told that its thread is.
    pub busy: f64,
}

impl Scene {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config {
            id: GATEWAY,
            setting: setting(),
            zones: Zones::default(),
            named_reports: false,
            sockets_max: 1_000,
            unanswered_max: UNANSWERED_MAX,
            preview_ms: 0,
        };
        change(&mut config);
        let policy = Policy { shared_keys: Some(KEY.clone().into()), ..Policy::default() };
        let mut scene = Self {
            sessions: Sessions::new(config, Authenticator::new(&KEY, policy), EchoKeys::new(&KEY)),
            now: Now { steady: Steady(0), wall: ServerMs(1_799_841_600_000) },
            node: NodeRouter::new(node_name(), 100, [1; 32]),
            hosts: BTreeMap::new(),
            inboxes: BTreeMap::new(),
            others: Vec::new(),
            encodings: 0,
            busy: 0.0,
        };
        scene.sessions.route(scene.now, |router, now| router.found(&[node_name()], now));
        scene.settle();
        scene
    }

    /// Opens a socket and says hello, with no time passing.
    pub fn hello(&mut self, mut hello: Value) -> SocketId {
        let socket = SocketId(self.inboxes.len() as u64);
        self.inboxes.insert(socket, Vec::new());
        self.sessions.open(socket, self.now);
        hello["t"] = "hello".into();
        self.send(socket, hello);
        socket
    }

    /// Gives the socket and its welcome. Everybody's inbox is then empty.
    pub fn join(&mut self, hello: Value) -> (SocketId, Value) {
        let socket = self.hello(hello);
        let welcome = self.heard(socket).remove(0);
        assert_eq!(welcome["t"], "welcome", "{welcome}");
        self.inboxes.values_mut().for_each(Vec::clear);
        (socket, welcome)
    }

    pub fn login(&mut self, account: &str) -> SocketId {
        self.join(json!({"token": token(json!({"sub": account})), "mutual": true})).0
    }

    pub fn send(&mut self, socket: SocketId, message: Value) {
        self.sessions.frame(socket, Frame::Binary(&encode(&message)), self.now);
        self.settle();
    }

    /// Why the message was refused, if it was.
    pub fn refusal(&mut self, socket: SocketId, message: Value) -> Option<String> {
        self.send(socket, message);
        let inbox = self.inboxes.get_mut(&socket).unwrap();
        inbox.pop_if(|last| last["t"] == "refused").map(|refused| refused["reason"].as_str().unwrap().into())
    }

    /// All that the socket has been sent, up to and with the next beat.
    pub fn heard(&mut self, socket: SocketId) -> Vec<Value> {
        self.wait(BEAT_MS);
        std::mem::take(self.inboxes.get_mut(&socket).unwrap())
    }

    /// The same by name, with spaces between.
    pub fn told(&mut self, socket: SocketId) -> String {
        self.heard(socket).iter().map(|message| message["t"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    pub fn wait(&mut self, ms: i64) {
        self.settle();
        for _ in 0..ms / BEAT_MS {
            self.now = Now { steady: self.now.steady + BEAT_MS, wall: self.now.wall + BEAT_MS };
            if self.now.steady.0 % TICK_MS == 0 {
                self.sessions.tick(self.busy, self.now);
                self.node.tick(self.now.steady);
            }
            self.hosts.values_mut().for_each(|host| host.wake(self.now));
            self.settle();
        }
    }

    pub fn settle(&mut self) {
        let (mut outputs, mut effects) = (Outputs::default(), Vec::new());
        loop {
            let gateway_acted = self.sessions.take_outputs(&mut outputs);
            std::mem::take(&mut outputs.list).into_iter().for_each(|output| self.gateway_does(output, &outputs));
            for (key, host) in &mut self.hosts {
                host.take_reports().into_iter().for_each(|report| self.node.report(*key, report));
            }
            self.node.take_effects(&mut effects);
            if !gateway_acted && effects.is_empty() {
                return;
            }
            effects.drain(..).for_each(|effect| self.node_does(effect));
        }
    }

    fn gateway_does(&mut self, output: Output, outputs: &Outputs) {
        let (frames, sockets) = match output {
            Output::Write(socket, frames) | Output::Close(socket, frames) => (frames, vec![socket]),
            Output::Beat { frames, sockets } => {
                self.encodings += 1;
                (frames, outputs.sockets[sockets].to_vec())
            }
            Output::Dial(name) => {
                self.node.linked(GATEWAY);
                return self.sessions.route(self.now, |router, now| router.linked(&name, now));
            }
            Output::Send(_, message) => return self.node.hear(GATEWAY, message, self.now),
            Output::Observed(_) => return,
            other => return self.others.push(other),
        };
        for socket in sockets {
            let messages = payloads(&outputs.bytes[frames.clone()]).map(|bytes| decode::<Value>(bytes).unwrap());
            self.inboxes.get_mut(&socket).unwrap().extend(messages);
        }
    }

    fn node_does(&mut self, effect: NodeEffect) {
        match effect {
            NodeEffect::Send(_, message) => {
                self.sessions.route(self.now, |router, now| router.hear(&node_name(), message, now));
            }
            NodeEffect::Open { key, room, secret } => {
                self.hosts.insert(key, RoomHost::new(setting(), room, key.0, secret, self.now));
            }
            NodeEffect::Order(key, order) => self.hosts.get_mut(&key).unwrap().order(order, self.now),
            NodeEffect::Close(key) => drop(self.hosts.remove(&key)),
            NodeEffect::Cut(_) => panic!("the link was cut"),
        }
    }
}
