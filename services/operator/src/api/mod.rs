//! The operator API and the console, on the admin address.

mod collectors;
mod console;
mod input;
mod reports;
mod town;
pub mod views;

use crate::Operator;
use crate::records::Failure;
use crate::rules::{Ledger, Refusal};
use actix_web::http::{StatusCode, header};
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, ServiceConfig};
use actix_web::{HttpResponse, Resource, ResponseError};
use input::Admin;
use std::cell::Ref;
use std::rc::Rc;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{ContentBuilder, ResponseBuilder};

const POLICY: &str = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(OpenApi)]
#[openapi(
    info(title = "Plaza's operator API", description = "Any gateway answers for the whole cluster. Times are ms since 1970."),
    security(("admin_key" = [])),
    components(schemas(views::Fault, views::WebhookEvent)),
    paths(
        collectors::show, collectors::erase, collectors::sanction, collectors::lift, collectors::kick, collectors::ids,
        collectors::sanctions, reports::list, reports::set_status, reports::queue,
        town::overview, town::notices, town::show_notice, town::audit,
    )
)]
struct Description;

/// Without an operator, or without its keys, each route says how to turn it on.
pub fn routes(operator: Option<Rc<Operator>>, config: &mut ServiceConfig) {
    let headers = || {
        DefaultHeaders::new()
            .add((header::CONTENT_SECURITY_POLICY, POLICY))
            .add((header::CACHE_CONTROL, "no-store"))
            .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .add((header::REFERRER_POLICY, "no-referrer"))
    };
    let Some(operator) = operator.filter(|operator| operator.has_api()) else {
        let off =
            async || Problem::new(StatusCode::NOT_FOUND, "moderation is off; set PLAZA_ADMIN_KEY").error_response();
        config.service(web::resource(["/console", "/v1/{rest:.*}"]).to(off));
        return;
    };
    let api = web::scope("/v1")
        .wrap(headers())
        .service(at("/collectors/{who}").get(collectors::show).delete(collectors::erase))
        .service(at("/collectors/{who}/sanction").put(collectors::sanction).delete(collectors::lift))
        .service(at("/collectors/{who}/kick").post(collectors::kick))
        .service(at("/ids").post(collectors::ids))
        .service(at("/sanctions").get(collectors::sanctions))
        .service(at("/reports").get(reports::list).patch(reports::set_status))
        .service(at("/queue").get(reports::queue))
        .service(at("/overview").get(town::overview))
        .service(at("/notices").get(town::notices).post(town::show_notice))
        .service(at("/audit").get(town::audit))
        .service(at("/openapi.json").get(async |_: Admin| web::Json(description())))
        .default_service(web::to(async |_: Admin| astray(StatusCode::NOT_FOUND, "there is no such route")));
    let console = web::resource(["/console", "/console/{name:.*}"]).wrap(headers()).get(console::file);
    config.app_data(operator).service(api).service(console);
}

fn at(path: &str) -> Resource {
    let otherwise = async |_: Admin| astray(StatusCode::METHOD_NOT_ALLOWED, "this route does not take that method");
    web::resource(path).default_service(web::to(otherwise))
}

fn astray(status: StatusCode, what: &str) -> HttpResponse {
    Problem::new(status, format!("{what}; /v1/openapi.json lists them")).error_response()
}

/// Adds what every route has in common.
fn description() -> utoipa::openapi::OpenApi {
    let mut description = Description::openapi();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("admin_key", bearer);
    let faults = [
        ("401", "The key is missing or wrong"),
        ("4XX", "Bad input. Nothing was changed"),
        ("503", "A store can't be reached. It is safe to try again"),
    ];
    for path in description.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.put, &mut path.post, &mut path.patch, &mut path.delete] {
            let Some(operation) = operation else { continue };
            for (status, meaning) in faults {
                let fault = ContentBuilder::new().schema(Some(utoipa::openapi::Ref::from_schema_name("Fault"))).build();
                let response = ResponseBuilder::new().description(meaning).content("application/json", fault).build();
                operation.responses.responses.insert(status.into(), response.into());
            }
        }
    }
    description
}

impl Operator {
    /// With what other gateways have just written or, while the store is down, as it was last read.
    async fn ledger(&self) -> Result<Ref<'_, Ledger>, Problem> {
        if self.records.fault().is_none() {
            _ = self.records.refresh().await;
        }
        match self.records.is_loaded() {
            true => Ok(self.records.ledger()),
            false => {
                let fault = self.records.fault().unwrap_or_default();
                Err(Problem::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    format!("the records have not been read yet: {fault}"),
                ))
            }
        }
    }
}

/// Why a request was not carried out.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Problem {
    status: StatusCode,
    cause: String,
}

impl Problem {
    fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    fn bad(cause: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        let status = match failure {
            Failure::Refused(Refusal::NoSuchReport(_)) => StatusCode::NOT_FOUND,
            Failure::Refused(_) => StatusCode::CONFLICT,
            Failure::NotStored(_) | Failure::Unconfirmed(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self::new(status, failure)
    }
}

impl ResponseError for Problem {
    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status);
        if self.status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.json(views::Fault { error: self.cause.clone() })
    }
}
