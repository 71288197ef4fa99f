//! Accepts connections on the caller's thread and gives each to actix-web, for one request and within limits.
//!
//! actix-web is never told a client's address, so it can't log one.

use super::upgrade::refuse;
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
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

/// Requests in progress. More connections wait in the kernel's queue.
const REQUESTS_MAX: usize = 2048;
const REQUEST_BYTES_MAX: usize = 32 * 1024;
const REQUEST_WITHIN: Duration = Duration::from_secs(5);
const ANSWER_WITHIN: Duration = Duration::from_secs(60);

/// Serves plain routes for as long as the process lives.
pub async fn serve(listener: TcpListener, routes: impl FnOnce(&mut ServiceConfig)) {
    accept(listener, routes, |_, stream, _| refuse(&stream, "404 Not Found")).await;
}

pub(super) async fn accept(
    listener: TcpListener,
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

    let places = Arc::new(Semaphore::new(REQUESTS_MAX));
    while let Ok(place) = places.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => {
                _ = stream.set_nodelay(true);
                let answering = service.call((Capped { stream, allowed: REQUEST_BYTES_MAX }, None));
                actix::spawn(async { (tokio::time::timeout(ANSWER_WITHIN, answering).await.is_ok(), place).0 });
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }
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
