//! The console's files. They hold nothing private, so they need no key: the console asks for one.

use crate::Operator;
use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse};
use std::rc::Rc;

pub async fn file(request: HttpRequest) -> HttpResponse {
    let (name, content_type) = match request.match_info().get("name") {
        None => ("index.html", "text/html; charset=utf-8"),
        Some("console.js") => ("console.js", "text/javascript; charset=utf-8"),
        Some("console.css") => ("console.css", "text/css; charset=utf-8"),
        // Every address in it is relative, so that it works under a proxy's prefix.
        Some("") => return HttpResponse::PermanentRedirect().insert_header((header::LOCATION, "../console")).finish(),
        Some(_) => return HttpResponse::NotFound().body("Not found.\n"),
    };
    let files = request.app_data::<Rc<Operator>>().map_or(&[][..], |operator| operator.config.settings.console);
    match files.iter().find(|(known, _)| *known == name) {
        Some((_, bytes)) => HttpResponse::Ok().content_type(content_type).body(*bytes),
        None => {
            HttpResponse::NotFound().body("This build has no console, as Node.js was missing. Use `plaza admin`.\n")
        }
    }
}
