//! The admin address: health, metrics and status.

use actix_web::{HttpResponse, web};
use plaza_link::{Status, Vitals};
use prometheus::{TEXT_FORMAT, TextEncoder};
use std::future::ready;
use std::rc::Rc;
use tokio::net::TcpListener;

/// It shares the thread that does the work, so a process that is stuck fails its liveness probe.
pub async fn serve(listener: TcpListener, vitals: Vitals, status: impl Fn() -> Status + 'static) {
    #[cfg(target_os = "linux")]
    {
        let process = prometheus::process_collector::ProcessCollector::new(std::process::id() as i32, "plaza");
        vitals.registry.register(Box::new(process)).expect("it is registered once");
    }
    let status = Rc::new(status);
    let readiness = status.clone();
    let get = |answer: Rc<dyn Fn() -> HttpResponse>| web::get().to(move || ready(answer()));
    let healthz = || HttpResponse::Ok().body("alive\n");
    let readyz = move || match readiness().ready {
        true => HttpResponse::Ok().body("ready\n"),
        false => HttpResponse::ServiceUnavailable().body("starting or stopping\n"),
    };
    let metrics = move || match TextEncoder::new().encode_to_string(&vitals.registry.gather()) {
        Ok(text) => HttpResponse::Ok().content_type(TEXT_FORMAT).body(text),
        Err(error) => HttpResponse::InternalServerError().body(error.to_string()),
    };
    plaza_gateway::http::serve(listener, |routes| {
        routes
            .route("/healthz", get(Rc::new(healthz)))
            .route("/readyz", get(Rc::new(readyz)))
            .route("/metrics", get(Rc::new(metrics)))
            .route("/status", get(Rc::new(move || HttpResponse::Ok().json(status()))));
    })
    .await;
}
