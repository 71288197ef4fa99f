//! A real session actor panics, and takes nothing with it.

use crate::http::Site;
use crate::{Config, Gateway};
use plaza_client::{Connection, Endpoint};
use plaza_cluster::handshake::Terms;
use plaza_identity::{Authenticator, Policy};
use plaza_process::{Clock, Metrics, Watchdog};
use plaza_protocol::{FromClient, Hello, Private, ToClient};
use plaza_session::Frame;
use plaza_store::MemoryStore;
use plaza_town::{Town, Zones};
use plaza_world::echoes::EchoKeys;
use plaza_world::{Key, Setting};
use std::sync::Arc;
use tokio::net::TcpListener;

/// In this crate's own tests, a ping with this number stands for a bug.
const POISON: FromClient = FromClient::Ping { n: Some(-13) };

pub(super) fn panic_if_poisoned(frame: Frame) {
    assert!(!matches!(frame, Frame::Binary(bytes) if FromClient::read(bytes) == Ok(POISON)), "as the test asked");
}

async fn greeted(endpoint: &Endpoint, guest: &str) -> Connection {
    let mut connection = Connection::open(endpoint).await.unwrap();
    let hello = Hello { guest: Some(Private(guest.repeat(16))), ..Hello::default() };
    connection.send(&FromClient::Hello(Box::new(hello))).await.unwrap();
    connection
}

#[test]
fn a_session_that_panics_loses_its_socket_and_nobody_else_does() {
    actix::System::new().block_on(async {
        let secret = Key::from_bytes([1; 32]);
        let config = Config {
            setting: Setting { town: Arc::new(Town::built_in()), seed: 0, beat_ms: 50 },
            zones: Zones::default(),
            terms: Terms { keys: secret.clone().into(), secret: secret.clone(), town: "any".into(), seed: 0 },
            authenticator: Authenticator::new(&secret, Policy::default()),
            echo_keys: EchoKeys::new(&secret),
            sockets_max: 9,
            named_reports: false,
            own_node: None,
            clock: Clock::new(None),
            metrics: Metrics::default(),
            watchdog: Watchdog::default(),
        };
        let gateway = Gateway::start(config, MemoryStore::default(), MemoryStore::default());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("ws://{}", listener.local_addr().unwrap()).parse().unwrap();
        let site = Site { page: Default::default(), frame_ancestors: Vec::new(), notice: Default::default() };
        actix::spawn(gateway.clone().listen(listener, site));

        let (mut unlucky, mut bystander) = (greeted(&endpoint, "a").await, greeted(&endpoint, "b").await);
        unlucky.send(&POISON).await.unwrap();
        assert!(unlucky.receive().await.is_err());
        bystander.send(&FromClient::Ping { n: Some(7) }).await.unwrap();
        assert!(matches!(bystander.receive().await.unwrap(), ToClient::Pong { n: Some(7), .. }));
        assert_eq!(gateway.driver.borrow().sessions.router().holdings().members, 1);
    });
}
