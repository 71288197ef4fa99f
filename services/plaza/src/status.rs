//! `plaza status`.

use crate::Fault;
use plaza_client::Endpoint;
use plaza_process::Status;
use plaza_protocol::limits::SEATS;
use std::io::Write;

/// `--json` has them all.
const ROOMS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The admin address of a gateway, for the whole cluster, or of a node
    #[arg(long, env = "PLAZA_ADMIN", default_value = "http://127.0.0.1:9090", value_name = "URL")]
    admin: String,
    /// Print one JSON object
    #[arg(long, env = "PLAZA_JSON", value_parser = clap::builder::BoolishValueParser::new())]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Fault> {
    let url = if args.admin.contains("://") { args.admin.clone() } else { format!("http://{}", args.admin) };
    let named = |error: &dyn std::fmt::Display| format!("--admin {}: {error}", args.admin);
    let endpoint: Endpoint = url.trim_end_matches("/status").parse().map_err(|error| named(&error))?;
    let body = actix::System::new().block_on(endpoint.get("/status")).map_err(|error| named(&error))?;
    let status = serde_json::from_slice(&body).map_err(|_| named(&"that is not Plaza's admin address"))?;
    let text = if args.json { String::from_utf8_lossy(&body).into_owned() } else { summary(status) };
    // A reader such as `head` may have gone.
    _ = writeln!(std::io::stdout(), "{text}");
    Ok(())
}

fn summary(mut status: Status) -> String {
    let collectors: usize = status.nodes.iter().map(|node| node.collectors).sum();
    let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut text = format!(
        "{} in {} on {} ({}, {}, town {})",
        count(collectors, "collector"),
        count(status.rooms.len(), "room"),
        count(status.nodes.len(), "node"),
        status.role,
        if status.ready { "ready" } else { "not ready" },
        status.town,
    );
    let nodes = status.nodes.iter().map(|node| {
        let name = format!("{}{}", node.address, if node.draining { " (draining)" } else { "" });
        [name, node.rooms.to_string(), node.collectors.to_string()]
    });
    text += &table(["NODE", "ROOMS", "COLLECTORS"], nodes);
    let zones =
        status.zones.iter().map(|zone| [zone.zone.clone(), zone.rooms.to_string(), zone.collectors.to_string()]);
    text += &table(["ZONE", "ROOMS", "COLLECTORS"], zones);
    status.rooms.sort_by(|a, b| {
        (b.collectors, &a.zone, a.name.len(), &a.name).cmp(&(a.collectors, &b.zone, b.name.len(), &b.name))
    });
    let rooms =
        status.rooms.iter().map(|room| [room.name.clone(), room.node.clone(), format!("{}/{SEATS}", room.collectors)]);
    text += &table(["ROOM", "NODE", "SEATS"], rooms.take(ROOMS_SHOWN));
    if status.rooms.len() > ROOMS_SHOWN {
        text += &format!("\nand {}", count(status.rooms.len() - ROOMS_SHOWN, "more room"));
    }
    text
}

fn table(heads: [&str; 3], rows: impl Iterator<Item = [String; 3]>) -> String {
    let rows: Vec<_> = std::iter::once(heads.map(String::from)).chain(rows).collect();
    let [first, second, third] = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines: String = rows.iter().map(|[a, b, c]| format!("\n{a:first$}  {b:>second$}  {c:>third$}")).collect();
    if rows.len() > 1 { format!("\n{lines}") } else { String::new() }
}
