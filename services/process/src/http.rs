//! Accepts connections on the caller's thread and gives each to actix-web, for one request and within limits.
//!
//! actix-web is never told a client's address, so it can't log one.

use crate::accept;
use actix_codec::Framed;
use actix_http::{HttpService, KeepAlive, Request, h1};
use actix_service::{Service, ServiceFactory, fn_service, map_config};
use actix_web::App;
use actix_web::dev::AppConfig;
use actix_web::web::ServiceConfig;
use bytes::Bytes;
use std::convert::Infallible;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};

const REQUEST_WITHIN: Duration = Duration::from_secs(5);
const ANSWER_WITHIN: Duration = Duration::from_secs(60);

pub struct Limits {
    /// Past this the oldest gives way. Upgraded connections don't count.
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
    let upgrade = fn_service(move |(request, framed): (Request, Framed<Capped, h1::Codec>)| {
        let parts = framed.into_parts();
        upgrade(&request, parts.io.stream, Bytes::copy_from_slice(&parts.read_buf));
        std::future::ready(Ok::<_, Infallible>(()))
    });
    let factory = HttpService::build()
        .keep_alive(KeepAlive::Disabled)
        .client_request_timeout(REQUEST_WITHIN)
        .upgrade(upgrade)
        .h1(map_config(App::new().configure(routes), |()| AppConfig::default()));
    let service = factory.new_service(()).await.expect("the routes need no setting up");

    accept(listener, limits.connections, |stream| {
        _ = stream.set_nodelay(true);
        tokio::time::timeout(ANSWER_WITHIN, service.call((Capped { stream, allowed: limits.request_bytes }, None)))
    })
    .await;
}

/// Answers a request for an upgrade that won't be given. Each line of `headers` ends with CRLF.
pub fn refuse(stream: &TcpStream, status: &str, headers: &str) {
    let answer = format!("HTTP/1.1 {status}\r\n{headers}Content-Length: 0\r\nConnection: close\r\n\r\n");
    _ = stream.try_write(answer.as_bytes());
}

/// A stream that fails once too much has been read from it.
struct Capped {
    stream: TcpStream,
    allowed: usize,
}

impl AsyncRead for Capped {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let before = into.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, into))?;
        self.allowed = self.allowed.checked_sub(into.filled().len() - before).ok_or(io::ErrorKind::QuotaExceeded)?;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Capped {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
