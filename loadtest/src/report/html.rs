//! The report as one page, with no script and no request for anything else.

use super::plot::{Series, plot};
use super::{Moment, Outcome, Ramp, Report, Rung, grouped, text};

const STYLE: &str = include_str!("report.css");

pub fn html(outcome: &Outcome) -> String {
    let report = &outcome.report;
    let headline = escape(&text::headline(report));
    let mut body = format!("<h1>Plaza load test</h1>\n<p>{headline}<br>{}</p>\n", escape(&report.urls.join(", ")));
    let mood = if report.passed { "good" } else { "bad" };
    body += &format!("<p class=\"verdict {mood}\">{}</p>\n", escape(&text::verdict(outcome)));
    body.extend(text::warnings(report).iter().map(|words| format!("<p class=\"verdict warning\">{words}</p>\n")));
    body += &headline_figures(report);
    body.extend(outcome.ramp.as_ref().map(ramp));
    body += &format!("<h2>Over time</h2>\n<div class=\"plots\">\n{}</div>\n", plots(&report.timeline));
    body += "<h2>In all</h2>\n<table>\n";
    body.extend(text::rows(report).iter().map(|(name, value)| format!("<tr><th>{name}<td>{}\n", escape(value))));
    body += "</table>\n";
    let details: String = text::details(report).iter().map(|detail| format!("<li>{}\n", escape(detail))).collect();
    if !details.is_empty() {
        body += &format!("<h2>What went wrong</h2>\n<ul>\n{details}</ul>\n");
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{headline}</title>\n<style>\n{STYLE}</style>\n<main>\n{body}\
         <footer>A delivery is one move reaching one other bot. Its latency runs from when the move was due. \
         A frame is starved when a walking figure has nothing to be drawn toward.</footer>\n</main>\n</html>\n"
    )
}

fn headline_figures(report: &Report) -> String {
    let figures = [
        (grouped(report.collectors as u64), "collectors"),
        (grouped(report.deliveries_per_second as u64), "deliveries a second"),
        (format!("{:.1} ms", report.latency_ms.p99), "latency at p99"),
        (grouped(report.deliveries_lost), "deliveries lost"),
        (format!("{:.2}%", report.starved_percent()), "frames starved"),
        (grouped(report.counts.reconnects), "reconnects"),
    ];
    let cards: String = figures.iter().map(|(value, name)| format!("<div><b>{value}</b>{name}</div>")).collect();
    format!("<div class=\"figures\">{cards}</div>\n")
}

fn plots(timeline: &[Moment]) -> String {
    let line = |name, value: fn(&Moment) -> Option<f64>| Series {
        name,
        points: timeline.iter().filter_map(|moment| Some((moment.secs, value(moment)?))).collect(),
    };
    fn timed(moment: &Moment, ms: f64) -> Option<f64> {
        (moment.deliveries_per_second > 0.0).then_some(ms)
    }
    let all = [
        (
            "Latency, ms",
            vec![
                line("p50", |it| timed(it, it.p50_ms)),
                line("p99", |it| timed(it, it.p99_ms)),
                line("max", |it| timed(it, it.max_ms)),
            ],
        ),
        ("Deliveries a second", vec![line("deliveries", |it| Some(it.deliveries_per_second))]),
        (
            "Collectors",
            vec![
                line("seated", |it| Some(it.seated as f64)),
                line("sockets closed", |it| Some(it.sockets_closed as f64)),
            ],
        ),
        (
            "Deliveries not made",
            vec![
                line("lost", |it| Some(it.deliveries_lost as f64)),
                line("missed and owned up to", |it| Some(it.deliveries_missed as f64)),
            ],
        ),
        ("Starved frames", vec![line("starved", |it| Some(it.starved_frames as f64))]),
        (
            "Busy, % of a core",
            vec![line("generator", |it| Some(it.generator_busy_percent)), line("server", |it| it.server_cpu_percent)],
        ),
        (
            "Server's memory, MiB",
            vec![line("resident", |it| it.server_resident_kib.map(|kib| (kib as f64 / 102.4).round() / 10.0))],
        ),
    ];
    all.into_iter().map(|(title, series)| plot(title, " s", series)).collect()
}

fn ramp(ramp: &Ramp) -> String {
    let mut trials: Vec<_> = ramp.trials.iter().collect();
    trials.sort_by_key(|it| it.rooms);
    let line = |name, value: fn(&Rung) -> f64| Series {
        name,
        points: trials.iter().map(|it| (it.rooms as f64, value(it))).collect(),
    };
    let latency = plot(
        "Latency by rooms, ms",
        "",
        vec![line("p50", |it| it.latency_ms.p50), line("p99", |it| it.latency_ms.p99)],
    );
    let rate = plot("Deliveries a second by rooms", "", vec![line("deliveries", |it| it.deliveries_per_second)]);
    let row = |it: &&Rung| format!("<tr><td>{}<td>{:.1} ms<td>{}\n", it.rooms, it.latency_ms.p99, escape(&it.result()));
    let rows: String = trials.iter().map(row).collect();
    format!(
        "<h2>The ramp</h2>\n<div class=\"plots\">\n{latency}{rate}</div>\n\
         <table>\n<tr><th>Rooms<th>p99<th>Result\n{rows}</table>\n"
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
