//! The WebSocket handshake. The socket then leaves the HTTP server, with none of its buffers.

use crate::{Gateway, connection};
use actix_http::header::SEC_WEBSOCKET_KEY;
use actix_http::{Request, ws};
use actix_web::HttpMessage;
use bytes::Bytes;
use plaza_process::http::refuse;
use std::rc::Rc;
use tokio::net::TcpStream;

pub(super) fn upgrade(gateway: &Rc<Gateway>, request: &Request, stream: TcpStream, early: Bytes) {
    if request.path() != "/v1/plaza" {
        return refuse(&stream, "404 Not Found", "");
    }
    let key = ws::verify_handshake(request.head()).ok().and(request.headers().get(SEC_WEBSOCKET_KEY));
    let Some(key) = key else { return refuse(&stream, "400 Bad Request", "") };
    let accept = String::from_utf8_lossy(&ws::hash_key(key.as_bytes())).into_owned();
    let answer = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    actix::spawn(connection::run(gateway.clone(), stream, answer, early));
}
