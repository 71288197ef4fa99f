//! The API's answers, in words. Each function takes an answer's body.

use chrono::{DateTime, SecondsFormat};
use plaza_operator::SanctionKind;
use plaza_operator::views::*;
use serde_json::{Result, Value, from_slice, json};
use std::io::ErrorKind;

/// Anything with a body is not from Plaza, and must not pass for success.
pub fn done(body: &[u8]) -> Result<String> {
    if body.is_empty() { Ok("Done.".into()) } else { Err(serde_json::Error::io(ErrorKind::InvalidData.into())) }
}

pub fn reports(body: &[u8]) -> Result<String> {
    let Reports { reports, next } = from_slice(body)?;
    let entry = |report: &Report| {
        let Report { id, at, reason, room, reporter, reported, deeds, status } = report;
        let [reported, reporter] = [reported, reporter].map(|who| who.as_ref().map_or("(erased)".into(), name));
        let deeds = deeds.iter().map(|deed| {
            let (Deed::Said { at, text, .. } | Deed::Emoted { at, text, .. } | Deed::Shown { at, text, .. }) = deed;
            format!("\n  {:>3} s before: {text}", (report.at - at).max(0) / 1000)
        });
        let (at, status, deeds) = (time(*at), word(json!(status)), deeds.collect::<String>());
        format!("{id}  {at}  {status}\n  {reported}, for {reason} in {room}\n  by {reporter}{deeds}\n")
    };
    Ok(listing(reports.iter().map(entry), "No reports. They are kept only with --reports named.", next))
}

pub fn collector(body: &[u8]) -> Result<String> {
    let CollectorNow { id, handle, room, sanction } = from_slice(body)?;
    let room = room.map_or("not in any room".into(), |room| format!("in {room}"));
    Ok(format!("{handle} ({id}) is {room}, {}", sanction.as_ref().map_or("with no sanction".into(), terms)))
}

pub fn sanction(body: &[u8]) -> Result<String> {
    from_slice(body).map(|sanction| sanction_line(&sanction))
}

pub fn sanctions(body: &[u8]) -> Result<String> {
    let Sanctions { sanctions, next } = from_slice(body)?;
    Ok(listing(sanctions.iter().map(sanction_line), "No sanction is in force.", next))
}

pub fn erased(body: &[u8]) -> Result<String> {
    let Erased { reports } = from_slice(body)?;
    Ok(format!("Erased their walks, and their part in {reports} report{}.", if reports == 1 { "" } else { "s" }))
}

pub fn notices(body: &[u8]) -> Result<String> {
    let Notices { notices } = from_slice(body)?;
    let width = notices.iter().map(|notice| notice.name.len()).max().unwrap_or(0);
    Ok(listing(notices.iter().map(|Notice { name, text }| format!("{name:width$}  {text}")), "", None))
}

pub fn audit(body: &[u8]) -> Result<String> {
    let AuditTrail { entries, next } = from_slice(body)?;
    let line = |entry: &AuditEntry| {
        let start = format!("{}  key {}  {}", time(entry.at), entry.by, word(json!(entry.action)));
        let until = entry.until.map(|until| format!("until {}", time(until)));
        let parts = [Some(start), entry.collector.as_ref().map(name), until, entry.detail.as_deref().map(quoted)];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    };
    Ok(listing(entries.iter().map(line), "Nothing has been done yet.", next))
}

pub fn ids(body: &[u8]) -> Result<String> {
    from_slice(body).map(|Ids { ids }| ids.join("\n"))
}

fn listing(lines: impl Iterator<Item = String>, if_none: &str, next: Option<String>) -> String {
    let more = next.map(|place| format!("There are more: add --before {place}"));
    let lines: Vec<_> = lines.chain(more).collect();
    if lines.is_empty() { if_none.into() } else { lines.join("\n").trim_end().into() }
}

fn sanction_line(sanction: &Sanction) -> String {
    format!("{} is {}", name(&sanction.collector), terms(sanction))
}

fn terms(sanction: &Sanction) -> String {
    let kind = if sanction.kind == SanctionKind::Ban { "banned" } else { "muted" };
    let reason = sanction.reason.as_deref().map(|reason| format!(": {}", quoted(reason)));
    format!("{kind} until {}{}", time(sanction.until), reason.unwrap_or_default())
}

fn name(collector: &Collector) -> String {
    format!("{} ({})", collector.handle, collector.id)
}

/// Somebody typed it, so it may hold what a terminal would obey.
fn quoted(text: &str) -> String {
    format!("{text:?}")
}

fn word(name: Value) -> String {
    name.as_str().unwrap_or_default().replace('_', " ")
}

fn time(ms: i64) -> String {
    DateTime::from_timestamp_millis(ms).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Secs, true)
}
