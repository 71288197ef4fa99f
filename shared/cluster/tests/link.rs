//! The link's messages: frozen for this version, and harmless however they are damaged.

use plaza_cluster::gateway::{Arrival, GatewayEffect, GatewayRouter, Holdings, Outlet, SocketId, UNANSWERED_MAX};
use plaza_cluster::link::{ToGateway, ToNode, decode, encode};
use plaza_cluster::node::{HostKey, NodeEffect, NodeRouter, RoomHost};
use plaza_cluster::{NodeName, Pool};
use plaza_protocol::{ServerMs, Tile};
use plaza_town::{Town, Zone};
use plaza_world::clock::{Now, Steady};
use plaza_world::{Act, GatewayId, Intent, Newcomer, Parting, Persona, Setting};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

static TOWN: LazyLock<Arc<Town>> = LazyLock::new(|| Arc::new(Town::built_in()));

/// A gateway and a node, with every message between them passing through `wire` as bytes.
struct Pair<W> {
    now: Steady,
    name: NodeName,
    gateway: GatewayRouter<()>,
    node: NodeRouter,
    hosts: BTreeMap<HostKey, RoomHost>,
    wire: W,
    welcomes: usize,
}

impl<W: FnMut(&mut Vec<u8>)> Pair<W> {
    /// One collector arrives, walks, waves, hides somebody, is looked for, outlives a broken link, and leaves.
    fn play(wire: W) -> Self {
        let name = NodeName::from("node:1");
        let (gateway, node) =
            (GatewayRouter::new(GatewayId(1), UNANSWERED_MAX), NodeRouter::new(name.clone(), 9, [0; 32]));
        let mut pair = Self { now: Steady(0), name, gateway, node, hosts: BTreeMap::new(), wire, welcomes: 0 };
        pair.link();
        let arrival = Arrival {
            outlet: Outlet { socket: SocketId(1), chat: true },
            newcomer: Newcomer {
                persona: Persona { id: "one".into(), on_record: true, ..Persona::default() },
                ..Newcomer::default()
            },
            zone: Zone::UTC,
            pool: Pool(0),
            asked: None,
        };
        let session = pair.gateway.arrive(arrival, (), pair.both_times());
        pair.run();
        let step = Intent::Move { to: Tile::new(20, 13), run: false, early: true, epoch: None };
        for intent in [step, Intent::Act(Act::Emote(0)), Intent::Hide([7].into_iter().collect())] {
            _ = pair.gateway.input(session, intent, pair.now);
        }
        pair.gateway.locate("one".into());
        pair.run();
        pair.gateway.unlinked(&pair.name.clone(), pair.now);
        pair.link();
        pair.gateway.leave(session, Parting::ForGood, pair.now);
        pair.run();
        pair
    }

    fn both_times(&self) -> Now {
        Now { steady: self.now, wall: ServerMs(1_800_000_000_000) + self.now.0 }
    }

    fn link(&mut self) {
        self.gateway.found(std::slice::from_ref(&self.name), self.now);
        self.node.linked(GatewayId(1));
        self.gateway.linked(&self.name, self.now);
        self.run();
    }

    fn carry<T: serde::Serialize + serde::de::DeserializeOwned>(&mut self, message: &T) -> Option<T> {
        let mut bytes = Vec::new();
        encode(message, &mut bytes);
        (self.wire)(&mut bytes);
        decode(&bytes)
    }

    fn run(&mut self) {
        for turn in 0..24 {
            self.now = self.now + 25;
            if turn % 10 == 0 {
                self.gateway.tick(self.now);
                self.node.tick(self.now);
            }
            while let Some(effect) = self.gateway.next_effect() {
                self.gateway_does(effect);
            }
            let (now, mut effects) = (self.both_times(), Vec::new());
            self.node.take_effects(&mut effects);
            effects.into_iter().for_each(|effect| self.node_does(effect));
            for (key, host) in &mut self.hosts {
                host.wake(now);
                host.take_reports().into_iter().for_each(|report| self.node.report(*key, report));
            }
        }
    }

    fn gateway_does(&mut self, effect: GatewayEffect<()>) {
        match effect {
            GatewayEffect::Send(_, message) => {
                if let Some(heard) = self.carry::<ToNode>(&message) {
                    self.node.hear(GatewayId(1), heard, self.both_times());
                }
            }
            GatewayEffect::Welcome(_) => self.welcomes += 1,
            _ => {}
        }
    }

    fn node_does(&mut self, effect: NodeEffect) {
        let now = self.both_times();
        match effect {
            NodeEffect::Send(_, message) => {
                if let Some(heard) = self.carry::<ToGateway>(&message) {
                    self.gateway.hear(&self.name, heard, self.now);
                }
            }
            NodeEffect::Open { key, room, secret } => {
                let setting = Setting { town: TOWN.clone(), seed: 0, beat_ms: 50 };
                self.hosts.insert(key, RoomHost::new(setting, room, key.0, secret, now));
            }
            NodeEffect::Order(key, order) => self.hosts.get_mut(&key).unwrap().order(order, now),
            NodeEffect::Close(key) => drop(self.hosts.remove(&key)),
            NodeEffect::Cut(_) => {}
        }
    }
}

#[test]
fn a_whole_stay_crosses_the_link_and_leaves_nothing_behind() {
    let pair = Pair::play(|_: &mut Vec<u8>| {});
    assert_eq!((pair.welcomes, pair.gateway.holdings(), pair.hosts.len()), (1, Holdings::default(), 0));
}

/// A release must be able to link with the one before. `PLAZA_UPDATE=1` writes the sample for a new version.
#[test]
fn every_message_of_link_version_two_is_still_read() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/link-2.hex");
    if std::env::var_os("PLAZA_UPDATE").is_some() {
        let mut kinds = BTreeMap::new();
        Pair::play(|bytes: &mut Vec<u8>| {
            let line: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
            kinds.insert((line[..12].to_string(), line.len()), line + "\n");
        });
        std::fs::write(path, kinds.into_values().collect::<String>()).unwrap();
    }
    let sample = std::fs::read_to_string(path).unwrap();
    assert!(sample.lines().count() > 10);
    for line in sample.lines() {
        let bytes: Vec<_> =
            (0..line.len()).step_by(2).map(|at| u8::from_str_radix(&line[at..at + 2], 16).unwrap()).collect();
        let mut again = Vec::new();
        match decode::<ToNode>(&bytes) {
            Some(message) => encode(&message, &mut again),
            None => encode(&decode::<ToGateway>(&bytes).expect(line), &mut again),
        }
        assert_eq!(again, bytes);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn damaged_messages_panic_neither_end_and_overfill_no_room(damage in prop::collection::vec((0..70usize, any::<Index>(), any::<u8>()), 1..12)) {
        let mut count = 0;
        let pair = Pair::play(|bytes: &mut Vec<u8>| {
            for (_, place, byte) in damage.iter().filter(|(message, ..)| *message == count) {
                *place.get_mut(bytes) = *byte;
            }
            count += 1;
        });
        prop_assert!(pair.hosts.values().all(|host| host.state().seats.len() <= 40));
    }
}
