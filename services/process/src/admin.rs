//! The admin address: health, metrics, status, and whatever routes the caller adds.

use crate::http::{self, Limits};
use crate::{Metrics, Status, Watchdog};
use actix_web::HttpResponse;
use actix_web::web::{self, Data, ServiceConfig};
use prometheus::{TEXT_FORMAT, TextEncoder};
use tokio::net::TcpListener;

/// A request has room for a body of 256 KiB.
const LIMITS: Limits = Limits { connections: 256, request_bytes: 288 << 10 };

/// What the built-in routes report on.
pub struct Probes {
    pub metrics: Metrics,
    pub watchdog: Watchdog,
    pub status: Box<dyn Fn() -> Status>,
}

/// Serves for as long as the process lives. Handlers run on the caller's thread, so they may hold an `Rc`.
pub async fn serve(listener: TcpListener, probes: Probes, more_routes: impl FnOnce(&mut ServiceConfig)) {
    #[cfg(target_os = "linux")]
    {
        let process = prometheus::process_collector::ProcessCollector::new(std::process::id() as i32, "plaza");
        probes.metrics.registry.register(Box::new(process)).expect("it is registered once");
    }
    let routes = |routes: &mut ServiceConfig| {
        routes
            .app_data(Data::new(probes))
            .route("/healthz", web::get().to(healthz))
            .route("/readyz", web::get().to(readyz))
            .route("/metrics", web::get().to(metrics))
            .route("/status", web::get().to(status))
            .configure(more_routes);
    };
    http::serve(listener, LIMITS, routes, |_, stream, _| http::refuse(&stream, "404 Not Found", "")).await;
}

async fn healthz(probes: Data<Probes>) -> HttpResponse {
    match probes.watchdog.stalled() {
        None => HttpResponse::Ok().body("alive\n"),
        Some(name) => HttpResponse::ServiceUnavailable().body(format!("stalled: {name}\n")),
    }
}

async fn readyz(probes: Data<Probes>) -> HttpResponse {
    match (probes.status)().ready {
        true => HttpResponse::Ok().body("ready\n"),
        false => HttpResponse::ServiceUnavailable().body("starting or stopping\n"),
    }
}

async fn metrics(probes: Data<Probes>) -> HttpResponse {
    match TextEncoder::new().encode_to_string(&probes.metrics.gather()) {
        Ok(text) => HttpResponse::Ok().content_type(TEXT_FORMAT).body(text),
        Err(error) => HttpResponse::InternalServerError().body(error.to_string()),
    }
}

async fn status(probes: Data<Probes>) -> HttpResponse {
    HttpResponse::Ok().json((probes.status)())
}
