//! A real room actor panics, and takes nothing with it.

use plaza_cluster::handshake::Terms;
use plaza_cluster::link::{News, Opening, Ticket, ToGateway, ToNode};
use plaza_cluster::{Pool, RoomKey};
use plaza_node::{Config, Node};
use plaza_process::{Clock, Metrics, Watchdog};
use plaza_town::{Town, Zone, Zones};
use plaza_world::clock::Steady;
use plaza_world::{GatewayId, Key, Newcomer, SessionId, Setting};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

async fn wait_for(heard: &mut UnboundedReceiver<ToGateway>, wanted: impl Fn(&ToGateway) -> bool) {
    let waiting = async { while !wanted(&heard.recv().await.expect("the link stays open")) {} };
    tokio::time::timeout(Duration::from_secs(30), waiting).await.expect("the message comes");
}

#[test]
fn a_room_that_panics_is_reported_lost_and_its_thread_goes_on() {
    actix::System::new().block_on(async {
        let secret = Key::from_bytes([1; 32]);
        let terms = Terms { keys: secret.clone().into(), secret, town: "any".into(), seed: 0 };
        // No flag allows a beat of zero, and a room with news divides by it.
        let setting = Setting { town: Arc::new(Town::built_in()), seed: 0, beat_ms: 0 };
        let (zones, clock, metrics) = (Zones::default(), Clock::new(None), Metrics::default());
        let config = Config {
            name: "here".into(),
            setting,
            zones,
            terms,
            rooms_max: 9,
            threads: 1,
            clock,
            metrics,
            watchdog: Watchdog::default(),
        };
        let (link, sender) = Node::start(config).link_locally(GatewayId(1));
        let (hear, mut heard) = unbounded_channel();
        actix::spawn(link.run(move |messages: Vec<ToGateway>| messages.into_iter().for_each(|m| _ = hear.send(m))));

        let room = RoomKey { zone: Zone::UTC, pool: Pool::default(), number: 1 };
        let attach = |ticket| ToNode::Attach {
            room,
            ticket: Ticket(ticket),
            opening: Opening::Fresh { may_open: true },
            insist: false,
        };
        let newcomer = Newcomer::default();
        sender.send(attach(1));
        sender.send(ToNode::Join { room, session: SessionId { login: 1, gateway: GatewayId(1) }, newcomer });
        wait_for(&mut heard, |message| matches!(message, ToGateway::News { news: News::Lost, .. })).await;

        sender.send(ToNode::Heartbeat { sent: Steady(0), steady: Vec::new(), beat_ms: 0 });
        wait_for(&mut heard, |message| matches!(message, ToGateway::Heartbeat { .. })).await;
        sender.send(attach(2));
        wait_for(&mut heard, |message| {
            matches!(message, ToGateway::News { ticket: Ticket(2), news: News::State { .. }, .. })
        })
        .await;
    });
}
