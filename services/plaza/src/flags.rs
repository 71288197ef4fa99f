//! The flags of the three server roles.

use crate::logins::Logins;
use clap::{Args, ValueEnum, value_parser};
use plaza_gateway::http::FrameAncestor;
use plaza_protocol::ServerMs;
use plaza_town::Zones;
use std::path::PathBuf;

#[derive(Args)]
pub struct ServeFlags {
    /// Collectors' address
    #[arg(long, env = "PLAZA_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub listen: String,
    /// The address for health, metrics, status, the operator API and the console
    #[arg(long, env = "PLAZA_ADMIN_LISTEN", default_value = "127.0.0.1:9090", value_name = "ADDRESS")]
    pub admin_listen: String,
    /// Preview the town as it is at this time (RFC 3339)
    #[arg(long, env = "PLAZA_START_AT", value_name = "TIME", value_parser = instant)]
    pub start_at: Option<ServerMs>,
    /// Serve the town anew each time that its folder is saved. Collectors stay where they stand
    #[arg(long, env = "PLAZA_WATCH", requires = "town", value_parser = clap::builder::BoolishValueParser::new())]
    pub watch: bool,
    /// Simulated collectors to keep a newcomer company
    #[arg(long, env = "PLAZA_BOTS", default_value_t = 0, value_name = "N", value_parser = value_parser!(u16).range(..=4000))]
    pub bots: u16,
    /// Let the bots' walks become echoes
    #[arg(long, env = "PLAZA_BOT_ECHOES", value_parser = clap::builder::BoolishValueParser::new())]
    pub bot_echoes: bool,
    /// A folder for what must outlast a restart [default: $XDG_STATE_HOME/plaza or ~/.local/state/plaza]
    #[arg(long, env = "PLAZA_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub sockets: Sockets,
    #[command(flatten)]
    pub rooms: Rooms,
}

#[derive(Args)]
pub struct GatewayFlags {
    /// Collectors' address
    #[arg(long, env = "PLAZA_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub listen: String,
    /// The address for health, metrics, status, the operator API and the console
    #[arg(long, env = "PLAZA_ADMIN_LISTEN", default_value = "127.0.0.1:9090", value_name = "ADDRESS")]
    pub admin_listen: String,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub sockets: Sockets,
}

#[derive(Args)]
pub struct NodeFlags {
    /// The address for gateways' links
    #[arg(long, env = "PLAZA_LISTEN", default_value = "127.0.0.1:7070", value_name = "ADDRESS")]
    pub listen: String,
    /// Where gateways reach this node [default: --listen]
    #[arg(long, env = "PLAZA_ADVERTISE", value_name = "ADDRESS")]
    pub advertise: Option<String>,
    /// The address for health, metrics and status
    #[arg(long, env = "PLAZA_ADMIN_LISTEN", default_value = "127.0.0.1:9091", value_name = "ADDRESS")]
    pub admin_listen: String,
    /// Threads for rooms [default: one per core]
    #[arg(long, env = "PLAZA_THREADS", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Turn ready only once a gateway has linked and none is being refused, so that a rollout keeps the old town's nodes
    #[arg(long, env = "PLAZA_WAIT_FOR_GATEWAYS", value_parser = clap::builder::BoolishValueParser::new())]
    pub wait_for_gateways: bool,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub rooms: Rooms,
}

#[derive(Args)]
#[command(
    after_help = "Keys come from PLAZA_SECRET (or --secret-file), PLAZA_LINK_KEY, PLAZA_TOKEN_KEY and PLAZA_ADMIN_KEY."
)]
pub struct Common {
    /// A redis://, redis+sentinel:// or redis+cluster:// URL; rediss in place of redis means TLS
    #[arg(long, env = "PLAZA_REDIS", value_name = "URL", hide_env_values = true)]
    pub redis: Option<String>,
    /// What every Redis key starts with
    #[arg(long, env = "PLAZA_REDIS_PREFIX", default_value = "plaza:", value_name = "TEXT")]
    pub redis_prefix: String,
    /// A file that holds the secret, in place of PLAZA_SECRET
    #[arg(long, env = "PLAZA_SECRET_FILE", value_name = "FILE")]
    pub secret_file: Option<PathBuf>,
    /// The IANA zones that have rooms, with commas; the first is the fallback
    #[arg(long, env = "PLAZA_ZONES", default_value_t, value_name = "ZONES")]
    pub zones: Zones,
    /// The townspeople's seed
    #[arg(long, env = "PLAZA_SEED", default_value_t = plaza_town::DEFAULT_SEED, value_name = "N")]
    pub seed: u64,
    /// A town's folder [default: the built-in town]
    #[arg(long, env = "PLAZA_TOWN", value_name = "DIR")]
    pub town: Option<PathBuf>,
    /// How long a room gathers events before sending, at the least; it grows to 150 under load
    #[arg(long, env = "PLAZA_BEAT_MS", default_value_t = 50, value_name = "MS", value_parser = value_parser!(i64).range(1..=1000))]
    pub beat_ms: i64,
    /// The longest that a stop may take
    #[arg(long, env = "PLAZA_DRAIN_SECS", default_value_t = 20, value_name = "SECONDS", value_parser = value_parser!(u64).range(..=3600))]
    pub drain_secs: u64,
}

#[derive(Args)]
pub struct Sockets {
    #[command(flatten)]
    pub logins: Logins,
    /// A file of line ids to retire, one a line, read again every 10 s
    #[arg(long, env = "PLAZA_RETIRED_LINES", value_name = "FILE")]
    pub retired_lines: Option<PathBuf>,
    /// Serve the files in this folder in place of the built-in page
    #[arg(long, env = "PLAZA_PAGE", value_name = "DIR")]
    pub page: Option<PathBuf>,
    /// Whose pages may frame this one, with commas: origins, `self` or `none` [default: anyone's]
    #[arg(long, env = "PLAZA_FRAME_ANCESTORS", value_delimiter = ',', value_name = "ORIGINS")]
    pub frame_ancestors: Vec<FrameAncestor>,
    /// The most WebSockets at once; more are told `full`
    #[arg(long, env = "PLAZA_MAX_SOCKETS", default_value_t = 15_000, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub max_sockets: u32,
    #[command(flatten)]
    pub moderation: Moderation,
    #[command(flatten)]
    pub contact: Contact,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Reports {
    Anonymous,
    Named,
}

#[derive(Args)]
pub struct Moderation {
    /// What reports are; named ones are kept with both collectors and evidence
    #[arg(long, env = "PLAZA_REPORTS", default_value = "anonymous", value_name = "KIND")]
    pub reports: Reports,
    /// How long a named report is kept
    #[arg(long, env = "PLAZA_REPORT_DAYS", default_value_t = 30, value_name = "DAYS", value_parser = value_parser!(u16).range(1..=365))]
    pub report_days: u16,
    /// A Redis that persists, for sanctions, reports and the audit trail [default: --redis]
    #[arg(long, env = "PLAZA_RECORDS_REDIS", value_name = "URL", hide_env_values = true)]
    pub records_redis: Option<String>,
    /// Where to send reports and sanctions, signed with PLAZA_WEBHOOK_KEY
    #[arg(long, env = "PLAZA_WEBHOOK_URL", value_name = "URL", hide_env_values = true)]
    pub webhook_url: Option<String>,
}

#[derive(Args)]
pub struct Contact {
    /// Your organisation's name, shown at /privacy
    #[arg(long, env = "PLAZA_OPERATOR_NAME", value_name = "TEXT")]
    pub operator_name: Option<String>,
    /// Its postal address
    #[arg(long, env = "PLAZA_OPERATOR_ADDRESS", value_name = "TEXT")]
    pub operator_address: Option<String>,
    /// Its phone number
    #[arg(long, env = "PLAZA_OPERATOR_PHONE", value_name = "TEXT")]
    pub operator_phone: Option<String>,
    /// Its email address
    #[arg(long, env = "PLAZA_OPERATOR_EMAIL", value_name = "TEXT")]
    pub operator_email: Option<String>,
    /// Anything else about who to ask, shown at /privacy
    #[arg(long, env = "PLAZA_PRIVACY_CONTACT", value_name = "TEXT")]
    pub privacy_contact: Option<String>,
}

#[derive(Args)]
pub struct Rooms {
    /// The most rooms to open; collectors who fit in none are told `full`
    #[arg(long, env = "PLAZA_MAX_ROOMS", default_value_t = 1_000, value_name = "N", value_parser = value_parser!(u32).range(1..=20_000))]
    pub max_rooms: u32,
}

fn instant(text: &str) -> Result<ServerMs, &'static str> {
    let time = chrono::DateTime::parse_from_rfc3339(text).map_err(|_| "write it like 2027-01-13T12:00:00Z")?;
    Some(ServerMs(time.timestamp_millis())).filter(|time| time.0 >= 0).ok_or("it must be 1970 or later")
}
