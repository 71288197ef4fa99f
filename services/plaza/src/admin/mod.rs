//! `plaza admin`: the operator API from a terminal.

mod text;

use crate::{Fault, keys};
use clap::builder::BoolishValueParser;
use plaza_client::fetch;
use plaza_operator::views;
use reqwest::{Method, Url};
use serde_json::{Value, json};
use std::io::Write;
use std::time::Duration;

const ANSWER_BYTES_MAX: usize = 64 << 20;
/// Longer than a server takes to find that its store is down, and to say so.
const ANSWER_WITHIN: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(after_help = "The key comes from PLAZA_ADMIN_KEY.")]
pub struct Args {
    /// The admin address of any gateway, or of serve
    #[arg(long, global = true, env = "PLAZA_ADMIN", default_value = "http://127.0.0.1:9090", value_name = "URL")]
    admin: String,
    /// Print the API's answer
    #[arg(long, global = true, env = "PLAZA_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List named reports with their evidence, newest first
    Reports {
        /// Only those that are so
        #[arg(long, value_parser = ["open", "actioned", "dismissed"])]
        status: Option<String>,
        /// Only those about this collector
        #[arg(long, value_name = "WHO", allow_hyphen_values = true)]
        about: Option<String>,
        #[command(flatten)]
        page: Page,
    },
    /// Close reports, or open them again
    Mark {
        /// What they become
        #[arg(value_parser = ["actioned", "dismissed", "open"])]
        status: String,
        /// Their ids
        #[arg(required = true, value_name = "REPORT")]
        ids: Vec<String>,
    },
    /// Show a collector's handle, room and sanction
    Find(Who),
    /// Stop a collector's lines, emotes and cards for a time
    Mute(Terms),
    /// Keep a collector out for a time
    Ban(Terms),
    /// End a collector's mute or ban
    Lift(Who),
    /// End a collector's session
    Kick(Who),
    /// Erase a collector's walks, and their part in reports
    Erase(Who),
    /// List the sanctions in force, newest first
    Sanctions(Page),
    /// Show everybody one of the town's notices, or list them
    Notice {
        /// Leave it out to list them
        name: Option<String>,
    },
    /// List what operators have done, newest first
    Audit(Page),
    /// Print the public id of each account
    Ids {
        /// Each token's `sub`
        #[arg(required = true, value_name = "ACCOUNT")]
        subs: Vec<String>,
    },
}

#[derive(clap::Args)]
struct Who {
    /// A public id, or sub:ACCOUNT
    #[arg(allow_hyphen_values = true)]
    who: String,
}

#[derive(clap::Args)]
struct Terms {
    #[command(flatten)]
    who: Who,
    /// How long, like 90s, 30m, 12h or 7d
    #[arg(long = "for", value_name = "TIME", value_parser = seconds)]
    seconds: i64,
    /// A note for other moderators, which no player is sent
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(clap::Args)]
struct Page {
    /// How many to list
    #[arg(long, default_value = "50", value_name = "N")]
    limit: String,
    /// Where the last listing stopped
    #[arg(long, value_name = "PLACE")]
    before: Option<String>,
}

/// A request, and how to put its answer in words.
struct Call<'a> {
    method: Method,
    path: Vec<&'a str>,
    query: Vec<(&'a str, Option<&'a String>)>,
    body: Option<Value>,
    words: fn(&[u8]) -> serde_json::Result<String>,
}

pub fn run(args: &Args) -> Result<(), Fault> {
    let keys = keys::admin_keys()?.ok_or("set PLAZA_ADMIN_KEY to a key that the server has")?;
    let named = |error: &dyn std::fmt::Display| format!("--admin {}: {error}", args.admin);
    let call = args.action.call();
    let url = call.url(&args.admin).ok_or_else(|| named(&"write it like http://127.0.0.1:9090"))?;
    let mut request = fetch::client().request(call.method, url).timeout(ANSWER_WITHIN);
    request = request.bearer_auth(String::from_utf8_lossy(keys.signing().reveal()));
    if let Some(body) = call.body {
        request = request.header("content-type", "application/json").body(body.to_string());
    }
    let asking = async {
        let answer = fetch::send(request).await?;
        Ok::<_, plaza_client::Error>((answer.status(), fetch::body(answer, ANSWER_BYTES_MAX).await?))
    };
    let (status, body) = actix::System::new().block_on(asking).map_err(|error| named(&error))?;
    let stranger = |_| named(&format!("that is not the admin address of a gateway (HTTP status {})", status.as_u16()));
    if !status.is_success() {
        return Err(serde_json::from_slice::<views::Fault>(&body).map_err(stranger)?.error);
    }
    let words = (call.words)(&body).map_err(stranger)?;
    let json = if body.is_empty() { "{}".into() } else { String::from_utf8_lossy(&body).into_owned() };
    // A reader such as `head` may have gone.
    _ = writeln!(std::io::stdout(), "{}", if args.json { json } else { words });
    Ok(())
}

impl Action {
    fn call(&self) -> Call<'_> {
        let call = |method, path: &[_], words| Call { method, path: path.into(), query: Vec::new(), body: None, words };
        match self {
            Self::Reports { status, about, page } => {
                let mut call = page.of(call(Method::GET, &["reports"], text::reports));
                call.query.extend([("status", status.as_ref()), ("reported", about.as_ref())]);
                call
            }
            Self::Mark { status, ids } => {
                call(Method::PATCH, &["reports"], text::done).with(json!({"ids": ids, "status": status}))
            }
            Self::Find(Who { who }) => call(Method::GET, &["collectors", who], text::collector),
            Self::Mute(terms) | Self::Ban(terms) => {
                let kind = if matches!(self, Self::Ban(_)) { "ban" } else { "mute" };
                let body = json!({"kind": kind, "seconds": terms.seconds, "reason": terms.reason});
                call(Method::PUT, &["collectors", &terms.who.who, "sanction"], text::sanction).with(body)
            }
            Self::Lift(Who { who }) => call(Method::DELETE, &["collectors", who, "sanction"], text::done),
            Self::Kick(Who { who }) => call(Method::POST, &["collectors", who, "kick"], text::done),
            Self::Erase(Who { who }) => call(Method::DELETE, &["collectors", who], text::erased),
            Self::Sanctions(page) => page.of(call(Method::GET, &["sanctions"], text::sanctions)),
            Self::Notice { name: None } => call(Method::GET, &["notices"], text::notices),
            Self::Notice { name } => call(Method::POST, &["notices"], text::done).with(json!({"notice": name})),
            Self::Audit(page) => page.of(call(Method::GET, &["audit"], text::audit)),
            Self::Ids { subs } => call(Method::POST, &["ids"], text::ids).with(json!({"subs": subs})),
        }
    }
}

impl Page {
    fn of<'a>(&'a self, call: Call<'a>) -> Call<'a> {
        Call { query: vec![("limit", Some(&self.limit)), ("before", self.before.as_ref())], ..call }
    }
}

impl Call<'_> {
    fn with(self, body: Value) -> Self {
        Self { body: Some(body), ..self }
    }

    fn url(&self, admin: &str) -> Option<Url> {
        let mut url = Url::parse(&if admin.contains("://") { admin.into() } else { format!("http://{admin}") }).ok()?;
        url.path_segments_mut().ok()?.pop_if_empty().push("v1").extend(&self.path);
        for (name, value) in self.query.iter().filter_map(|(name, value)| Some((name, (*value)?))) {
            url.query_pairs_mut().append_pair(name, value);
        }
        Some(url)
    }
}

fn seconds(text: &str) -> Result<i64, &'static str> {
    let in_unit =
        |(unit, seconds): (char, i64)| Some(i64::from(text.strip_suffix(unit)?.parse::<u32>().ok()?) * seconds);
    let units = [('s', 1), ('m', 60), ('h', 3_600), ('d', 86_400)];
    units.into_iter().find_map(in_unit).ok_or("write it like 90s, 30m, 12h or 7d")
}
