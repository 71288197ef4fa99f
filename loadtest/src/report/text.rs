//! The report in words, for the terminal and for the page.

use super::{Outcome, Ramp, Report, Rung};
use crate::Spread;
use std::fmt;

pub fn text(outcome: &Outcome) -> String {
    let report = &outcome.report;
    let mut lines = vec![headline(report), String::new()];
    lines.extend(rows(report).iter().map(|(name, value)| format!("  {name:<12}{value}")));
    lines.push(String::new());
    lines.extend(
        details(report).iter().map(|detail| format!("  {}", detail.escape_debug().to_string().replace("\\'", "'"))),
    );
    lines.extend(warnings(report));
    lines.push(verdict(outcome));
    lines.join("\n") + "\n"
}

pub fn headline(report: &Report) -> String {
    let Report { rooms, seed, duration_secs, delay_ms, jitter_ms, .. } = report;
    let (scenario, collectors) = (format!("{:?}", report.scenario), grouped(report.collectors as u64));
    let lag =
        if delay_ms + jitter_ms > 0 { format!(", {delay_ms} ms delay, {jitter_ms} ms jitter") } else { String::new() };
    format!("{scenario}: {}, {collectors} collectors, {duration_secs:.0} s, seed {seed}{lag}", room_count(*rooms))
}

pub fn rows(report: &Report) -> Vec<(&'static str, String)> {
    let (counts, generator) = (&report.counts, &report.generator);
    let list = |items: &[(u64, &str)]| {
        items.iter().map(|(count, what)| format!("{} {what}", grouped(*count))).collect::<Vec<_>>().join(", ")
    };
    let bytes = report.bytes_per_delivery.map_or(String::new(), |bytes| format!(", {bytes:.1} bytes each"));
    let made = list(&[(counts.deliveries, "made"), (report.deliveries_per_second as u64, "a second")]);
    let mut rows = vec![
        ("Moves", list(&[(counts.moves_sent, "sent"), (counts.corrections, "corrections")])),
        ("Deliveries", made + &bytes),
        (
            "Amiss",
            list(&[
                (report.deliveries_lost, "lost"),
                (counts.deliveries_repeated, "repeated"),
                (counts.deliveries_reordered, "out of order"),
                (counts.deliveries_missed, "missed in a gap that was owned up to"),
            ]),
        ),
    ];
    if counts.deliveries > 0 {
        let frames =
            [(counts.frames, "drawn"), (counts.backwards_frames, "backwards"), (counts.starved_frames, "starved")];
        rows.push(("Latency", format!("{}; longest gap {} ms", spread(report.latency_ms), report.longest_gap_ms)));
        rows.push(("Frames", format!("{} ({:.2}%)", list(&frames), report.starved_percent())));
    }
    let joins = list(&[(counts.joins, "made"), (counts.joins_failed, "tries failed")]);
    rows.push(("Joins", format!("{joins}; {}", spread(report.join_ms))));
    let sockets = list(&[
        (counts.sockets_closed, "closed"),
        (counts.reconnects, "reconnects"),
        (counts.seats_lost, "seats lost"),
    ]);
    rows.push((
        "Sockets",
        if counts.reconnects > 0 { format!("{sockets}; {}", spread(report.reconnect_ms)) } else { sockets },
    ));
    let rooms =
        [(counts.rooms_used, "used"), (counts.rooms_disagreeing, "in disagreement"), (counts.rosters, "rosters")];
    rows.push(("Rooms", list(&rooms)));
    if let Some(server) = &report.server {
        let mut parts = vec![format!("{:.1}% of a core", server.cpu_percent)];
        parts.extend(
            server.cpu_secs_per_million_deliveries.map(|secs| format!("{secs:.2} CPU s per million deliveries")),
        );
        parts.extend(server.kib_per_connection.map(|kib| format!("{kib:.1} KiB per connection")));
        rows.push(("Server", parts.join(", ")));
    }
    let threads = if generator.threads == 1 {
        "its thread".into()
    } else {
        format!("the busiest of {} threads", generator.threads)
    };
    let (busy, late) = (generator.busy_percent, generator.late_ms.p99);
    rows.push(("Generator", format!("{busy:.0}% of {threads}; moves left {late:.1} ms late at p99")));
    rows
}

pub fn details(report: &Report) -> Vec<String> {
    let reasons = report.reasons.iter().map(|(reason, times)| format!("{} × {reason}", grouped(*times)));
    reasons.chain(report.examples.iter().cloned()).collect()
}

pub fn warnings(report: &Report) -> Vec<String> {
    let all = [
        (report.interrupted, "The test was cut short."),
        (
            report.generator.bottleneck,
            "The generator was a bottleneck, so latency and starved frames are overstated. Give it more cores or machines.",
        ),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.into()).collect()
}

pub fn verdict(outcome: &Outcome) -> String {
    match &outcome.ramp {
        _ if !outcome.report.passed => format!("Failed: {}.", outcome.report.breaches.join("; ")),
        Some(Ramp { most_rooms, limited_by_generator, trials }) if *most_rooms > 0 => {
            let caveat = match () {
                () if *limited_by_generator => " Past that the generator fell behind, so the server may hold more.",
                () if trials.iter().all(|it| it.passed) => " No trial failed, so the server may hold more.",
                () => "",
            };
            format!("Held {} within the limits.{caveat}", room_count(*most_rooms))
        }
        _ => "Passed.".into(),
    }
}

impl Rung {
    pub fn result(&self) -> String {
        let result = if self.passed { "held".into() } else { self.breaches.join("; ") };
        if self.generator_bottleneck { result + " (the generator was a bottleneck)" } else { result }
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: p99 {:.1} ms, {}", room_count(self.rooms), self.latency_ms.p99, self.result())
    }
}

fn room_count(rooms: usize) -> String {
    format!("{} room{}", grouped(rooms as u64), if rooms == 1 { "" } else { "s" })
}

fn spread(Spread { p50, p99, max, .. }: Spread) -> String {
    format!("p50 {p50:.1} ms, p99 {p99:.1} ms, max {max:.1} ms")
}

pub fn grouped(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1_000), number % 1_000) }
}
