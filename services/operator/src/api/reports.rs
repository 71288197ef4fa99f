//! Routes that read and close reports.

use super::Problem;
use super::input::{Admin, Body, LIST_MAX, page, place};
use super::views::{Case, NewStatus, Queue, Reports};
use crate::rules::{ReportStatus, open_cases};
use actix_web::HttpResponse;
use actix_web::web::Json;
use serde::Deserialize;
use utoipa::IntoParams;

const CASES_SHOWN: usize = 50;
const REPORTS_IN_A_CASE: usize = 5;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Wanted {
    #[param(inline)]
    status: Option<ReportStatus>,
    /// Only reports about this collector: a public id, or `sub:ACCOUNT`.
    reported: Option<String>,
    /// Only reports that this collector made.
    reporter: Option<String>,
    /// The last page's `next`.
    before: Option<String>,
    #[param(value_type = Option<u16>, minimum = 1, maximum = 1000, default = 100)]
    limit: Option<String>,
}

/// List named reports, newest first
///
/// Anonymous reports are not kept, so none is listed.
#[utoipa::path(get, path = "/v1/reports", operation_id = "reports", params(Wanted),
    responses((status = 200, description = "A page of them", body = Reports)))]
pub async fn list(admin: Admin) -> Result<Json<Reports>, Problem> {
    let Wanted { status, reported, reporter, before, limit } = admin.query()?;
    let reported = reported.map(|who| admin.collector(&who)).transpose()?;
    let reporter = reporter.map(|who| admin.collector(&who)).transpose()?;
    let (ledger, wording) = (admin.ledger().await?, admin.wording());
    let newest = ledger.reports(place(before.as_deref())?, admin.records.now()).rev().filter(|(_, report)| {
        status.is_none_or(|status| status == report.status)
            && (reported.is_none() || reported == report.reported)
            && (reporter.is_none() || reporter == report.reporter)
    });
    let worded = newest.map(|(id, report)| wording.report(id, report));
    let (reports, next) = page(limit.as_deref(), worded, |last| last.id.clone())?;
    Ok(Json(Reports { reports, next }))
}

/// Close reports, or open them again
///
/// A sanction closes none by itself, so that no report is closed unread.
#[utoipa::path(patch, path = "/v1/reports", request_body = NewStatus,
    responses((status = 204, description = "All of them have that status now")))]
pub async fn set_status(
    admin: Admin,
    Body(NewStatus { ids, status }): Body<NewStatus>,
) -> Result<HttpResponse, Problem> {
    if !(1..=LIST_MAX).contains(&ids.len()) {
        return Err(Problem::bad(format!("ids: give from 1 to {LIST_MAX}")));
    }
    let (ids, by) = (ids.into_iter().collect(), admin.by.clone());
    admin.records.commit(move |draft| draft.set_status(&by, &ids, status)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// List the open reports, grouped by whom they are about
#[utoipa::path(get, path = "/v1/queue", responses((status = 200, description = "The most pressing", body = Queue)))]
pub async fn queue(admin: Admin) -> Result<Json<Queue>, Problem> {
    let (ledger, now, wording) = (admin.ledger().await?, admin.records.now(), admin.wording());
    let cases = open_cases(&ledger, now);
    let shown = cases.iter().take(CASES_SHOWN).map(|case| Case {
        collector: case.collector.map(|who| wording.collector(who)),
        sanction: case.collector.and_then(|who| ledger.sanction(who, now)).map(|sanction| wording.sanction(sanction)),
        reporters: case.reporters.len(),
        open: case.open.iter().take(LIST_MAX).map(|(id, _)| id.to_string()).collect(),
        reports: case.open.iter().take(REPORTS_IN_A_CASE).map(|(id, report)| wording.report(id, report)).collect(),
        closed_reports: case.closed_reports,
        sanctions_given: case.sanctions_given,
    });
    Ok(Json(Queue { cases: shown.collect(), total: cases.len() }))
}
