//! Routes about the town as a whole.

use super::Problem;
use super::input::{Admin, Body, page, place};
use super::views::{AuditTrail, NewNotice, Notice, Notices, Overview};
use crate::rules::ReportStatus;
use actix_web::HttpResponse;
use actix_web::web::Json;
use serde::Deserialize;
use utoipa::IntoParams;

/// Show the settings, the totals and the health of the records' store
#[utoipa::path(get, path = "/v1/overview", responses((status = 200, description = "As this gateway has them", body = Overview)))]
pub async fn overview(admin: Admin) -> Json<Overview> {
    // It answers even if the records have never been read, since it is what says why.
    _ = admin.ledger().await;
    let (ledger, now) = (admin.records.ledger(), admin.records.now());
    Json(Overview {
        town: admin.config.town.name().into(),
        key: admin.by.clone(),
        report_days: admin.config.settings.report_days,
        open_reports: ledger.reports(None, now).filter(|(_, report)| report.status == ReportStatus::Open).count(),
        sanctions: ledger.sanctions(now).count(),
        events_waiting: ledger.events(now).count(),
        fault: admin.records.fault(),
    })
}

/// List the town's notices
#[utoipa::path(get, path = "/v1/notices", responses((status = 200, description = "In order of name", body = Notices)))]
pub async fn notices(admin: Admin) -> Json<Notices> {
    let wording = admin.wording();
    let notice = |name: &str| Some(Notice { name: name.into(), text: wording.notice(name)?.into() });
    Json(Notices { notices: admin.config.town.notices().filter_map(notice).collect() })
}

/// Show everybody one of the town's notices
#[utoipa::path(post, path = "/v1/notices", request_body = NewNotice,
    responses((status = 204, description = "Every gateway is being told")))]
pub async fn show_notice(admin: Admin, Body(NewNotice { notice }): Body<NewNotice>) -> Result<HttpResponse, Problem> {
    let (known, by): (Vec<_>, _) = (admin.config.town.notices().collect(), admin.by.clone());
    if !known.contains(&notice.as_str()) {
        return Err(Problem::bad(format!("notice: must be one of the town's: {}", known.join(", "))));
    }
    admin.records.commit_always(move |draft| draft.notice(&by, &notice)).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// Only what was done to this collector: a public id, or `sub:ACCOUNT`.
    collector: Option<String>,
    /// The last page's `next`.
    before: Option<String>,
    #[param(value_type = Option<u16>, minimum = 1, maximum = 1000, default = 100)]
    limit: Option<String>,
}

/// List what operators have done, newest first
#[utoipa::path(get, path = "/v1/audit", params(Wanted),
    responses((status = 200, description = "A page of the trail", body = AuditTrail)))]
pub async fn audit(admin: Admin) -> Result<Json<AuditTrail>, Problem> {
    let Wanted { collector, before, limit } = admin.query()?;
    let collector = collector.map(|who| admin.collector(&who)).transpose()?;
    let (ledger, wording) = (admin.ledger().await?, admin.wording());
    let newest = ledger.audit(place(before.as_deref())?, admin.records.now()).rev();
    let wanted = newest.filter(|(_, entry)| collector.is_none() || collector == entry.collector);
    let worded = wanted.map(|(id, entry)| wording.audit_entry(id, entry));
    let (entries, next) = page(limit.as_deref(), worded, |last| last.id.clone())?;
    Ok(Json(AuditTrail { entries, next }))
}
