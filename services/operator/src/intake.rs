//! Collectors' reports, on their way from the gateway to the records.

use crate::records::{Failure, Records};
use crate::rules::limits::DAY_MS;
use crate::rules::{Deed, Draft, Ms, News, Report, ReportStatus};
use plaza_gateway::ReportToStore;
use plaza_world::moderation::{AnonymousReport, Evidence, NamedReport};
use std::rc::Rc;
use tokio::sync::broadcast::error::RecvError;
use tokio::sync::{broadcast, mpsc};

/// Reports that wait are stored together, so that a slow store doesn't keep each reporter waiting in turn.
const AT_ONCE: usize = 64;

pub async fn store_named(records: Rc<Records>, mut incoming: mpsc::Receiver<ReportToStore>, days: u16) {
    let (mut batch, mut was_full) = (Vec::new(), false);
    while incoming.recv_many(&mut batch, AT_ONCE).await > 0 {
        let (reports, answers): (Vec<_>, Vec<_>) =
            batch.drain(..).map(|(report, answer)| (named(report), answer)).unzip();
        let stored = records.commit(move |draft| draft.add_reports(&reports, Ms::from(days) * DAY_MS)).await;
        let is_full = matches!(stored, Err(Failure::Refused(_)));
        if is_full && !was_full {
            tracing::warn!("the queue of open reports is full, so new ones are refused until some are dealt with");
        }
        was_full = is_full;
        if stored.is_err() {
            records.metrics.reports_lost.inc_by(answers.len() as u64);
        }
        answers.into_iter().for_each(|answer| _ = answer.send(stored.is_ok()));
    }
}

/// An anonymous report is kept only until the webhook has delivered it.
pub async fn announce_anonymous(records: Rc<Records>, mut incoming: broadcast::Receiver<AnonymousReport>) {
    let dropped = records.metrics.deliveries.with_label_values(&["dropped"]);
    loop {
        match incoming.recv().await {
            Ok(report) => {
                let news = News::AnonymousReport(anonymous(report));
                let announce = move |draft: &mut Draft| draft.announce(news.clone());
                // The reporter has been told that it was taken, so it waits out an outage.
                while records.commit_always(announce.clone()).await.is_err() {
                    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
                }
            }
            Err(RecvError::Lagged(missed)) => dropped.inc_by(missed),
            Err(RecvError::Closed) => return,
        }
    }
}

fn anonymous(AnonymousReport { at, reason, room }: AnonymousReport) -> Report {
    Report { at: at.0, reason, room, reporter: None, reported: None, deeds: Vec::new(), status: ReportStatus::Open }
}

fn named(NamedReport { at, reason, room, reporter, reported, deeds }: NamedReport) -> Report {
    let deeds = deeds.into_iter().map(|deed| match deed {
        Evidence::Said { at, line } => Deed::Said { at: at.0, line },
        Evidence::Emoted { at, emote } => Deed::Emoted { at: at.0, emote },
        Evidence::Shown { at, card, to, item } => Deed::Shown { at: at.0, card, to: Some(to), item },
    });
    let bare = anonymous(AnonymousReport { at, reason, room });
    Report { reporter: Some(reporter), reported: Some(reported), deeds: deeds.collect(), ..bare }
}
