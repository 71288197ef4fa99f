//! Routes that find, sanction and erase collectors.

use super::Problem;
use super::input::{Admin, Body, LIST_MAX, bad_place, page};
use super::views::{Account, Accounts, CollectorNow, Erased, Ids, NewSanction, Sanction, Sanctions};
use crate::rules;
use crate::rules::limits::{REASON_CHARS_MAX, SANCTION_SECONDS_MAX};
use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::Json;
use serde::Deserialize;
use std::collections::BinaryHeap;
use utoipa::IntoParams;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the path")]
struct Who {
    /// A public id, or `sub:ACCOUNT`.
    who: String,
}

/// Find a collector
///
/// It answers for any well-formed id, since Plaza keeps no list of collectors.
#[utoipa::path(get, path = "/v1/collectors/{who}", operation_id = "find_collector", params(Who),
    responses((status = 200, description = "Their handle, room and sanction", body = CollectorNow)))]
pub async fn show(admin: Admin) -> Result<Json<CollectorNow>, Problem> {
    let (who, wording) = (admin.who()?, admin.wording());
    let room = admin.gateway.locate(who.clone()).await;
    let sanction = admin.ledger().await?.sanction(&who, admin.records.now()).map(|sanction| wording.sanction(sanction));
    let collector = wording.collector(&who);
    Ok(Json(CollectorNow { id: collector.id, handle: collector.handle, room, sanction }))
}

/// Mute or ban a collector
///
/// It replaces any sanction that they have.
#[utoipa::path(put, path = "/v1/collectors/{who}/sanction", params(Who), request_body = NewSanction,
    responses((status = 200, description = "It is stored", body = Sanction)))]
pub async fn sanction(admin: Admin, Body(new): Body<NewSanction>) -> Result<Json<Sanction>, Problem> {
    let (collector, by, NewSanction { kind, seconds, reason }) = (admin.who()?, admin.by.clone(), new);
    if !(1..=SANCTION_SECONDS_MAX).contains(&seconds) {
        return Err(Problem::bad(format!("seconds: must be from 1 to {SANCTION_SECONDS_MAX}, which is ten years")));
    }
    if reason.as_ref().is_some_and(|reason| reason.chars().count() > REASON_CHARS_MAX) {
        return Err(Problem::bad(format!("reason: must be at most {REASON_CHARS_MAX} characters")));
    }
    let stored = admin.records.commit(move |draft| {
        let (collector, reason, since) = (collector.clone(), reason.clone(), draft.now);
        let sanction = rules::Sanction { collector, kind, since, until: since + seconds * 1000, reason };
        draft.sanction(&by, sanction.clone()).map(|()| sanction)
    });
    Ok(Json(admin.wording().sanction(&stored.await?)))
}

/// Lift a collector's sanction
#[utoipa::path(delete, path = "/v1/collectors/{who}/sanction", params(Who),
    responses((status = 204, description = "They have none now")))]
pub async fn lift(admin: Admin) -> Result<HttpResponse, Problem> {
    let (who, by) = (admin.who()?, admin.by.clone());
    admin.records.commit_always(move |draft| draft.lift(&by, &who)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// End a collector's session
///
/// They may come straight back.
#[utoipa::path(post, path = "/v1/collectors/{who}/kick", params(Who),
    responses((status = 204, description = "Every gateway is being told")))]
pub async fn kick(admin: Admin) -> Result<HttpResponse, Problem> {
    let (who, by) = (admin.who()?, admin.by.clone());
    admin.records.commit_always(move |draft| draft.kick(&by, &who)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Erase a collector's walks, and their part in reports
///
/// A sanction stays, and so do the audit trail's entries.
#[utoipa::path(delete, path = "/v1/collectors/{who}", params(Who),
    responses((status = 200, description = "They are erased", body = Erased)))]
pub async fn erase(admin: Admin) -> Result<Json<Erased>, Problem> {
    let (who, by) = (admin.who()?, admin.by.clone());
    let unfinished = |cause: String| {
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, format!("the erasure is not complete, so repeat it: {cause}"))
    };
    admin.gateway.erase_walks(who.clone()).await.map_err(|error| unfinished(error.to_string()))?;
    let erased = admin.records.commit_always(move |draft| draft.erase(&by, &who)).await;
    let reports = erased.map_err(|failure| unfinished(failure.to_string()))?;
    admin.records.compact().await.map_err(|failure| unfinished(failure.to_string()))?;
    Ok(Json(Erased { reports }))
}

/// Turn accounts into public ids
///
/// Accounts are never stored, so this is how a game finds its own players in reports.
#[utoipa::path(post, path = "/v1/ids", request_body = Accounts,
    responses((status = 200, description = "Their ids, in order", body = Ids)))]
pub async fn ids(admin: Admin, Body(Accounts { subs }): Body<Accounts>) -> Result<Json<Ids>, Problem> {
    if subs.len() > LIST_MAX {
        return Err(Problem::bad(format!("subs: at most {LIST_MAX} at a time")));
    }
    let id = |(place, account)| {
        let account = match account {
            Account::Text(text) if text.is_empty() => return Err(Problem::bad(format!("subs[{place}]: it is empty"))),
            Account::Text(text) => text,
            Account::Number(number) => number.to_string(),
            Account::Negative(number) => number.to_string(),
        };
        Ok(admin.config.ids.of_account(&account).0.to_string())
    };
    Ok(Json(Ids { ids: subs.into_iter().enumerate().map(id).collect::<Result<_, _>>()? }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// The last page's `next`.
    before: Option<String>,
    #[param(value_type = Option<u16>, minimum = 1, maximum = 1000, default = 100)]
    limit: Option<String>,
}

/// List the sanctions in force, newest first
#[utoipa::path(get, path = "/v1/sanctions", params(Wanted),
    responses((status = 200, description = "A page of them", body = Sanctions)))]
pub async fn sanctions(admin: Admin) -> Result<Json<Sanctions>, Problem> {
    let Wanted { before, limit } = admin.query()?;
    let before = match &before {
        Some(text) => text.split_once('.').and_then(|(since, id)| Some((since.parse().ok()?, id))),
        None => Some((i64::MAX, "")),
    };
    let before = before.ok_or_else(bad_place)?;
    let (ledger, now, wording) = (admin.ledger().await?, admin.records.now(), admin.wording());
    let places = ledger.sanctions(now).map(|sanction| (sanction.since, &*sanction.collector.0));
    // A heap sorts only as many as the page takes.
    let mut places: BinaryHeap<_> = places.filter(|place| *place < before).collect();
    let newest = std::iter::from_fn(|| ledger.sanction(&places.pop()?.1.into(), now)).map(|one| wording.sanction(one));
    let (sanctions, next) = page(limit.as_deref(), newest, |last| format!("{}.{}", last.since, last.collector.id))?;
    Ok(Json(Sanctions { sanctions, next }))
}
