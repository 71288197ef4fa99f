//! What a request brings: its key, whom it is about, its body and its query. Each fault is named.

use super::Problem;
use crate::Operator;
use crate::rules::ID_DIGITS;
use actix_web::dev::Payload;
use actix_web::http::{StatusCode, header};
use actix_web::web::{Bytes, Path, Query};
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use plaza_protocol::CollectorId;
use plaza_protocol::limits::ID_CHARS_MAX;
use serde::de::DeserializeOwned;
use std::future::{Ready, ready};
use std::ops::Deref;
use std::rc::Rc;

const PAGE_USUAL: usize = 100;
/// Of a page, and of any list in a body.
pub const LIST_MAX: usize = 1_000;

/// A request that has shown an admin key. A handler can reach the operator in no other way.
pub struct Admin {
    operator: Rc<Operator>,
    /// The key's fingerprint.
    pub by: String,
    request: HttpRequest,
}

impl Admin {
    fn of(request: &HttpRequest) -> Option<Self> {
        let operator = request.app_data::<Rc<Operator>>()?.clone();
        let (scheme, given) =
            str::from_utf8(request.headers().get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
        // Digests are compared, so that the time it takes tells nothing of a key.
        let is_given = |key: &&plaza_world::Key| key.verifies(&[given.trim().as_bytes()], &key.sign(&[key.reveal()]));
        let key = operator.config.settings.admin_keys.as_ref()?.all().iter().find(is_given)?;
        let by = format!("{:06x}", key.number(b"fingerprint") >> 40);
        scheme.eq_ignore_ascii_case("bearer").then(|| Self { operator, by, request: request.clone() })
    }

    /// The collector whom the path names.
    pub fn who(&self) -> Result<CollectorId, Problem> {
        self.collector(&Path::<String>::extract(&self.request).into_inner().map_err(Problem::bad)?)
    }

    pub fn collector(&self, who: &str) -> Result<CollectorId, Problem> {
        let is_id =
            who.len() == ID_CHARS_MAX && who.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        match who.strip_prefix("sub:") {
            Some("") => Err(Problem::bad("sub: needs an account after it")),
            Some(account) => Ok(self.config.ids.of_account(account)),
            None if is_id => Ok(who.into()),
            None => {
                Err(Problem::bad(format!("a collector is a public id of {ID_CHARS_MAX} characters, or sub:ACCOUNT")))
            }
        }
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        Query::from_query(self.request.query_string()).map(Query::into_inner).map_err(Problem::bad)
    }
}

impl Deref for Admin {
    type Target = Operator;

    fn deref(&self) -> &Operator {
        &self.operator
    }
}

impl FromRequest for Admin {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        const CAUSE: &str = "the admin key is missing or wrong; send Authorization: Bearer KEY";
        ready(Self::of(request).ok_or_else(|| Problem::new(StatusCode::UNAUTHORIZED, CAUSE)))
    }
}

/// A JSON body, whatever type the request gives it. A fault names the field.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Body<T> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let bytes = Bytes::from_request(request, payload);
        Box::pin(async move {
            let bytes = bytes.await.map_err(|error| Problem::new(error.as_response_error().status_code(), error))?;
            let not_an_object = |error| Problem::bad(format!("the body must be a JSON object: {error}"));
            let object = serde_json::Value::Object(serde_json::from_slice(&bytes).map_err(not_an_object)?);
            serde_path_to_error::deserialize(object).map(Self).map_err(Problem::bad)
        })
    }
}

/// The id at which a page of reports or of the audit trail ends.
pub fn place(before: Option<&str>) -> Result<Option<&str>, Problem> {
    match before {
        Some(id) if id.len() != ID_DIGITS || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) => Err(bad_place()),
        _ => Ok(before),
    }
}

pub fn bad_place() -> Problem {
    Problem::bad("before: give the last page's next")
}

/// Takes a page from `items`, and gives the place of its last item if more follow.
pub fn page<T>(
    limit: Option<&str>,
    items: impl Iterator<Item = T>,
    place: impl Fn(&T) -> String,
) -> Result<(Vec<T>, Option<String>), Problem> {
    let limit = limit.map_or(Some(PAGE_USUAL), |text| text.parse().ok()).filter(|limit| (1..=LIST_MAX).contains(limit));
    let limit = limit.ok_or_else(|| Problem::bad(format!("limit: must be from 1 to {LIST_MAX}")))?;
    let mut items: Vec<_> = items.take(limit + 1).collect();
    let has_more = items.len() > limit;
    items.truncate(limit);
    let next = items.last().filter(|_| has_more).map(place);
    Ok((items, next))
}
