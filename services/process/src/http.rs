//! Accepts connections on the caller's thread and gives each to actix-web, within limits.
//!
//! actix-web is never told a client's address, so it can't log one.

use crate::accept;
use crate::connection::HttpStream;
use actix_codec::Framed;
use actix_http::{HttpService, KeepAlive, Request, h1};
use actix_service::{Service, ServiceFactory, fn_service, map_config};
use actix_web::App;
use actix_web::dev::AppConfig;
use actix_web::web::ServiceConfig;
use bytes::Bytes;
use std::convert::Infallible;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio::time::timeout;

const HEAD_WITHIN: Duration = Duration::from_secs(5);
/// From the start of one request to the start of the next. Most proxies keep an idle connection for 60 s, and the one
/// that closes must be the proxy, or a request could cross with the close.
const NEXT_REQUEST_WITHIN: Duration = Duration::from_secs(75);

pub struct Limits {
    /// Past this the one that has gone longest with no answer gives way. Upgraded connections don't count.
    pub connections: usize,
    /// A request's head and body together.
    pub request_bytes: usize,
}

/// Serves for as long as the process lives. `upgrade` takes over a connection, with the bytes read past its request.
pub async fn serve(
    listener: TcpListener,
    limits: Limits,
    routes: impl FnOnce(&mut ServiceConfig),
    upgrade: impl Fn(&Request, TcpStream, Bytes) + 'static,
) {
    let upgrade = Rc::new(upgrade);
    let upgrade = fn_service(move |(request, framed): (Request, Framed<HttpStream, h1::Codec>)| {
        let parts = framed.into_parts();
        upgrade(&request, parts.io.stream, Bytes::copy_from_slice(&parts.read_buf));
        std::future::ready(Ok::<_, Infallible>(()))
    });
    let factory = HttpService::build()
        .keep_alive(KeepAlive::Os)
        .client_request_timeout(HEAD_WITHIN)
        .upgrade(upgrade)
        .h1(map_config(App::new().configure(routes), |()| AppConfig::default()));
    let service = factory.new_service(()).await.expect("the routes need no setting up");

    accept(listener, limits.connections, |stream, place| {
        _ = stream.set_nodelay(true);
        let next_request = Rc::new(Notify::new());
        let serving = service.call((HttpStream::new(stream, place, limits.request_bytes, next_request.clone()), None));
        async move {
            let in_use = async { while timeout(NEXT_REQUEST_WITHIN, next_request.notified()).await.is_ok() {} };
            futures_util::future::select(pin!(serving), pin!(in_use)).await;
        }
    })
    .await;
}

/// Answers a request for an upgrade that won't be given. Each line of `headers` ends with CRLF.
pub fn refuse(stream: &TcpStream, status: &str, headers: &str) {
    let answer = format!("HTTP/1.1 {status}\r\n{headers}Content-Length: 0\r\nConnection: close\r\n\r\n");
    _ = stream.try_write(answer.as_bytes());
}
