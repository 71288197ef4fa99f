//! Sockets below the client library, for frames and requests that it would never write.

use futures_util::StreamExt;
use plaza_protocol::{decode, encode};
use plaza_tests::{PATIENCE, Server};
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{WebSocketStream, client_async};

/// A frame's first byte is `LAST` or not, and one of the kinds.
pub const LAST: u8 = 0x80;
pub const MORE: u8 = 0;
pub const TEXT: u8 = 1;
pub const BINARY: u8 = 2;
pub const PING: u8 = 9;

/// The start of a frame, with a mask that changes nothing.
pub fn header(first: u8, length: u64) -> Vec<u8> {
    let length = match length {
        ..126 => vec![0x80 | length as u8],
        126..65_536 => [&[0xfe], &(length as u16).to_be_bytes()[..]].concat(),
        _ => [&[0xff], &length.to_be_bytes()[..]].concat(),
    };
    [vec![first], length, vec![0; 4]].concat()
}

pub fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    [&header(first, payload.len() as u64), payload].concat()
}

pub fn framed(message: &Value) -> Vec<u8> {
    frame(LAST | BINARY, &encode(message))
}

pub async fn dial(server: &Server) -> TcpStream {
    TcpStream::connect(&server.address).await.unwrap()
}

/// All that comes until the other end closes or resets.
pub async fn answer(stream: &mut (impl AsyncReadExt + Unpin)) -> String {
    let mut bytes = Vec::new();
    _ = timeout(PATIENCE / 2, stream.read_to_end(&mut bytes)).await.expect("the connection stayed open");
    String::from_utf8_lossy(&bytes).into()
}

/// The server may hang up before all of the request is written.
pub async fn request(mut stream: TcpStream, text: &str) -> String {
    _ = stream.write_all(text.as_bytes()).await;
    answer(&mut stream).await
}

pub struct Raw(WebSocketStream<TcpStream>);

impl Raw {
    pub async fn open(server: &Server) -> Self {
        Self::over(dial(server).await, server, &[]).await
    }

    pub async fn over(stream: TcpStream, server: &Server, headers: &[(&'static str, &str)]) -> Self {
        let mut request = server.url().into_client_request().unwrap();
        headers.iter().for_each(|(name, value)| _ = request.headers_mut().insert(*name, value.parse().unwrap()));
        Self(client_async(request, stream).await.unwrap().0)
    }

    pub async fn greet(mut self, hello: &Value) -> Self {
        self.write(&framed(hello)).await;
        self.next("welcome").await.unwrap();
        self
    }

    /// Whether the server still took it.
    pub async fn write(&mut self, bytes: &[u8]) -> bool {
        timeout(PATIENCE, self.0.get_mut().write_all(bytes)).await.expect("the server stopped reading").is_ok()
    }

    /// Waits for the answer to a WebSocket ping, and says whether it came before the socket ended.
    pub async fn ponged(&mut self) -> bool {
        let pong = self.0.by_ref().any(async |message| matches!(message, Ok(Message::Pong(_))));
        timeout(PATIENCE, pong).await.expect("the pong never came")
    }

    /// The next `t`, unless the socket ends first.
    pub async fn next(&mut self, t: &str) -> Option<Value> {
        let reading = async {
            loop {
                let Message::Binary(bytes) = self.0.next().await?.ok()? else { continue };
                if let Some(message) = decode::<Value>(&bytes).filter(|message| message["t"] == t) {
                    return Some(message);
                }
            }
        };
        timeout(PATIENCE, reading).await.expect("the message never came")
    }
}
