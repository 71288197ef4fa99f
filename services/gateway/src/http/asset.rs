//! A response that is made once and sent many times.

use actix_web::http::header::{self, HeaderName};
use actix_web::{HttpRequest, HttpResponse};
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

#[derive(Clone)]
pub struct Asset {
    content_type: &'static str,
    bytes: Bytes,
    gzipped: Option<Bytes>,
    etag: String,
}

impl Asset {
    pub fn new(content_type: &'static str, bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        let gzip = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
            encoder.write_all(&bytes).and_then(|()| encoder.finish()).ok().map(Bytes::from)
        };
        let gzipped = if content_type.starts_with("image/") { None } else { gzip() };
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Self { content_type, gzipped, etag: format!("\"{:016x}\"", hasher.finish()), bytes }
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::new("application/json", serde_json::to_vec(value).expect("our own types always encode"))
    }

    /// A file of the page, typed by its name.
    pub fn file(name: &str, bytes: impl Into<Bytes>) -> Self {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js" | "mjs") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("json" | "map" | "webmanifest") => "application/json",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            Some("ico") => "image/x-icon",
            Some("otf") => "font/otf",
            Some("woff2") => "font/woff2",
            _ => "application/octet-stream",
        };
        Self::new(content_type, bytes)
    }

    pub(super) fn answer(&self, request: &HttpRequest) -> HttpResponse {
        let has = |name: HeaderName, part: &str| {
            request.headers().get_all(name).any(|value| value.to_str().is_ok_and(|value| value.contains(part)))
        };
        let fresh = has(header::IF_NONE_MATCH, &self.etag);
        let mut response = if fresh { HttpResponse::NotModified() } else { HttpResponse::Ok() };
        // Weak, since it stands for the gzipped bytes too.
        response.insert_header((header::ETAG, format!("W/{}", self.etag)));
        response.insert_header((header::CACHE_CONTROL, "no-cache")).insert_header((header::VARY, "Accept-Encoding"));
        if fresh {
            return response.finish();
        }
        response.content_type(self.content_type);
        match self.gzipped.clone().filter(|_| has(header::ACCEPT_ENCODING, "gzip")) {
            Some(gzipped) => response.insert_header((header::CONTENT_ENCODING, "gzip")).body(gzipped),
            None => response.body(self.bytes.clone()),
        }
    }
}
