//! The client against a scripted server, over real sockets.

use futures_util::{SinkExt, StreamExt};
use plaza_client::{Client, Connection, Endpoint, Error, Event, Options};
use plaza_protocol::{Epoch, FromClient, Goodbye, Hello, Private, Tile, ToClient, encode};
use serde_json::json;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, accept_async};

type Socket = WebSocketStream<TcpStream>;

async fn gateway() -> (TcpListener, Endpoint) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("ws://{}", listener.local_addr().unwrap()).parse().unwrap();
    (listener, endpoint)
}

async fn accept(listener: &TcpListener) -> Socket {
    accept_async(listener.accept().await.unwrap().0).await.unwrap()
}

async fn heard(socket: &mut Socket) -> FromClient {
    loop {
        match FromClient::read(&socket.next().await.unwrap().unwrap().into_data()).unwrap() {
            FromClient::Ping { .. } => {}
            message => return message,
        }
    }
}

/// Lets the client in, on tile (`epoch`, 0), and gives its hello.
async fn admit(listener: &TcpListener, client: &mut Client, epoch: u32) -> (Socket, Hello) {
    let me =
        json!({"seat": 3, "id": "a", "handle": "", "figure": "", "x": epoch, "y": 0, "facing": "up", "idle": false});
    let welcome = json!({
        "t": "welcome", "room": "UTC-7", "zone": "UTC", "clock": 5_000, "day_part": "day", "seat": 3, "epoch": epoch,
        "chat": true, "recorded": true, "resumed": false, "town": "", "lines": [], "collectors": [me],
        "townspeople": [], "events": [],
    });
    let server = async {
        let mut socket = accept(listener).await;
        let FromClient::Hello(hello) = heard(&mut socket).await else { panic!("hello comes first") };
        socket.send(Message::binary(encode(&welcome))).await.unwrap();
        (socket, *hello)
    };
    let (admitted, event) = tokio::join!(server, client.next());
    assert!(matches!(event, Event::Message(ToClient::Welcome(_))), "{event:?}");
    admitted
}

fn guest() -> Hello {
    Hello { guest: Some(Private("g".repeat(16))), door: Some("shop".into()), ..Hello::default() }
}

#[tokio::test]
async fn after_a_drop_it_asks_the_next_gateway_for_its_room() {
    let ((first, one), (second, other)) = (gateway().await, gateway().await);
    let mut client = Client::new(vec![one, other], guest(), Options::default());
    let (socket, hello) = admit(&first, &mut client, 1).await;
    assert_eq!(hello, guest());

    drop(socket);
    assert!(matches!(client.next().await, Event::Dropped(_)));
    assert!(!client.step(Tile::new(2, 0), false, true));
    let (mut socket, hello) = admit(&second, &mut client, 5).await;
    assert_eq!(hello, Hello { room: Some("UTC-7".into()), returning: Some(true), door: None, ..guest() });
    assert_eq!(client.view().unwrap().tile, Tile::new(5, 0));

    assert!(client.step(Tile::new(6, 0), false, true));
    assert_eq!(
        heard(&mut socket).await,
        FromClient::Move { x: 6, y: 0, run: false, early: true, epoch: Some(Epoch(5)) }
    );
}

#[tokio::test]
async fn a_goodbye_says_whether_to_come_back() {
    let (listener, endpoint) = gateway().await;
    let mut client = Client::new(vec![endpoint], guest(), Options::default());
    for (goodbye, ends) in [(Goodbye::Restarting, false), (Goodbye::Replaced, true)] {
        let (mut socket, _) = admit(&listener, &mut client, 1).await;
        socket.send(Message::binary(encode(&goodbye.message()))).await.unwrap();
        assert!(matches!(client.next().await, Event::Dropped(Error::Bye(reason)) if reason == goodbye));
        assert_eq!(client.has_ended(), ends);
    }
}

#[tokio::test]
async fn unanswered_pings_are_a_drop() {
    let (listener, endpoint) = gateway().await;
    let options = Options { ping_every: Duration::from_millis(100), ..Options::default() };
    let mut client = Client::new(vec![endpoint], guest(), options);
    let (mut socket, _) = admit(&listener, &mut client, 1).await;
    assert!(matches!(client.next().await, Event::Dropped(Error::Silence)));
    let first = FromClient::read(&socket.next().await.unwrap().unwrap().into_data());
    assert_eq!(first, Ok(FromClient::Ping { n: Some(1) }));
}

#[tokio::test]
async fn each_way_of_ending_looks_different_to_the_server() {
    let (listener, endpoint) = gateway().await;
    for code in [Some(1000), Some(4000), None] {
        let client = async {
            let connection = Connection::open(&endpoint).await.unwrap();
            match code {
                Some(1000) => connection.close().await,
                Some(_) => connection.close_holding_seat().await,
                None => connection.abort(),
            }
        };
        let server = async {
            match accept(&listener).await.next().await {
                Some(Ok(Message::Close(frame))) => frame.map(|frame| u16::from(frame.code)),
                _ => None,
            }
        };
        assert_eq!(tokio::join!(client, server).1, code);
    }
}
