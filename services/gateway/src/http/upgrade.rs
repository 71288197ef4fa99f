//! The WebSocket handshake. The socket then leaves the HTTP server, with none of its buffers.

use crate::{Gateway, connection};
use actix_http::header::{SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION};
use actix_http::{Request, ws};
use actix_web::{HttpMessage, HttpResponse};
use bytes::Bytes;
use plaza_process::http::refuse;
use std::rc::Rc;
use tokio::net::TcpStream;

/// RFC 6455's. A refusal names it, so that a client which has several knows which to try.
const VERSION: &str = "13";

pub(super) fn upgrade(gateway: &Rc<Gateway>, request: &Request, stream: TcpStream, early: Bytes) {
    if request.path() != "/v1/plaza" {
        return refuse(&stream, "404 Not Found", "");
    }
    let key = match (ws::verify_handshake(request.head()), request.headers().get(SEC_WEBSOCKET_KEY)) {
        (Ok(()), Some(key)) => key,
        (Err(ws::HandshakeError::UnsupportedVersion), _) => {
            let offer = format!("Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: {VERSION}\r\n");
            return refuse(&stream, "426 Upgrade Required", &offer);
        }
        _ => return refuse(&stream, "400 Bad Request", &format!("Sec-WebSocket-Version: {VERSION}\r\n")),
    };
    let accept = String::from_utf8_lossy(&ws::hash_key(key.as_bytes())).into_owned();
    let answer = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    actix::spawn(connection::run(gateway.clone(), stream, answer, early));
}

/// The answer to a plain request.
pub(super) async fn not_upgraded() -> HttpResponse {
    HttpResponse::UpgradeRequired()
        .upgrade("websocket")
        .insert_header((SEC_WEBSOCKET_VERSION, VERSION))
        .body("This address takes a WebSocket. A proxy in between must pass the Upgrade header on.\n")
}
