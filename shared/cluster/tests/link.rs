//! The link's messages: frozen for this version, and harmless however they are damaged.

use plaza_cluster::gateway::{self, Arrival, Gateway, UNANSWERED_MAX};
use plaza_cluster::link::{ToGateway, ToNode, decode, encode};
use plaza_cluster::node::{self, Host, Node};
use plaza_cluster::{NodeName, RoomName};
use plaza_protocol::{Epoch, ServerMs, Tile};
use plaza_town::{Town, Zone};
use plaza_world::{GatewayId, Intent, Newcomer, Setting};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

static TOWN: LazyLock<Arc<Town>> = LazyLock::new(|| Arc::new(Town::built_in()));

/// A gateway and a node, with every message between them passing through `wire` as bytes.
struct Pair<W> {
    now: ServerMs,
    name: NodeName,
    gateway: Gateway,
    node: Node,
    hosts: BTreeMap<node::HostKey, Host>,
    wire: W,
    welcomed: Option<RoomName>,
}

impl<W: FnMut(&mut Vec<u8>)> Pair<W> {
    /// One collector arrives, walks, outlives a broken link, and leaves.
    fn play(wire: W) -> Self {
        let name = NodeName::from("node:1");
        let (gateway, node) = (Gateway::new(GatewayId(1), UNANSWERED_MAX), Node::new(name.clone(), 9, 0));
        let now = ServerMs(1_800_000_000_000);
        let mut pair = Self { now, name, gateway, node, hosts: BTreeMap::new(), wire, welcomed: None };
        pair.link();
        let newcomer =
            Newcomer { id: "one".into(), handle: "One".into(), figure: String::new(), at: None, epoch: Epoch(0) };
        let session = pair.gateway.arrive(Arrival { newcomer, zone: Zone::UTC, asked: None }, pair.now);
        pair.run();
        let step = Intent::Move { to: Tile::new(20, 13), run: false, early: true, epoch: None };
        _ = pair.gateway.input(session, step, pair.now);
        pair.run();
        pair.gateway.unlinked(&pair.name.clone(), pair.now);
        pair.link();
        pair.gateway.leave(session, false, pair.now);
        pair.run();
        pair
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
            self.gateway.take_effects().into_iter().for_each(|effect| self.gateway_does(effect));
            self.node.take_effects().into_iter().for_each(|effect| self.node_does(effect));
            for (key, host) in &mut self.hosts {
                host.wake(self.now);
                host.take_reports().into_iter().for_each(|report| self.node.report(*key, report));
            }
        }
    }

    fn gateway_does(&mut self, effect: gateway::Effect) {
        match effect {
            gateway::Effect::Send(_, message) => {
                self.carry::<ToNode>(&message)
                    .into_iter()
                    .for_each(|heard| self.node.hear(GatewayId(1), heard, self.now));
            }
            gateway::Effect::Welcome { room, .. } => self.welcomed = Some(room),
            _ => {}
        }
    }

    fn node_does(&mut self, effect: node::Effect) {
        match effect {
            node::Effect::Send(_, message) => {
                self.carry::<ToGateway>(&message)
                    .into_iter()
                    .for_each(|heard| self.gateway.hear(&self.name, heard, self.now));
            }
            node::Effect::Open(key, room) => {
                let setting = Setting { town: TOWN.clone(), seed: 0, beat_ms: 50 };
                self.hosts.insert(key, Host::new(setting, room, key.0, self.now));
            }
            node::Effect::Order(key, order) => self.hosts.get_mut(&key).unwrap().order(order, self.now),
            node::Effect::Close(key) => drop(self.hosts.remove(&key)),
            node::Effect::Cut(_) => {}
        }
    }
}

#[test]
fn a_whole_stay_crosses_the_link_and_leaves_nothing_behind() {
    let pair = Pair::play(|_: &mut Vec<u8>| {});
    assert_eq!(pair.welcomed, RoomName::parse("UTC:1"));
    assert_eq!((pair.gateway.holdings(), pair.hosts.len()), ((0, 0, 0), 0));
}

/// A release must be able to link with the one before. `PLAZA_UPDATE=1` writes the sample for a new version.
#[test]
fn every_message_of_link_version_one_is_still_read() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/link-1.hex");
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
