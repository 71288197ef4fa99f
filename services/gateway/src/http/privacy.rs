//! The privacy notice. It is made from the settings, so that it says what this server really does.

const TEMPLATE: &str = include_str!("privacy.html");
pub(super) const STYLE: &str = include_str!("privacy.css");

/// Who runs the server, and what they have chosen to keep.
#[derive(Clone, Debug, Default)]
pub struct Notice {
    pub name: Option<String>,
    pub address: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
    /// Anything else about whom to ask.
    pub contact: Option<String>,
    /// How long named reports are kept. None means that reports are anonymous.
    pub report_days: Option<u16>,
    /// How long moderators' actions are kept. None means that moderation is off.
    pub audit_days: Option<i64>,
    pub has_webhook: bool,
}

impl Notice {
    /// A line of the template that starts with `[NAME]` is kept only if that holds.
    pub(super) fn html(&self) -> String {
        let is_named = self.report_days.is_some();
        let holds = |condition| match condition {
            "named" => is_named,
            "anonymous" => !is_named,
            "moderated" => self.audit_days.is_some(),
            "webhook" => self.has_webhook,
            _ => unreachable!("the template has no other condition"),
        };
        let kept = TEMPLATE.split_inclusive('\n').filter_map(|line| {
            let Some((condition, rest)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) else {
                return Some(line);
            };
            holds(condition).then_some(rest)
        });
        kept.collect::<String>()
            .replace("{report_days}", &days(self.report_days.unwrap_or_default().into()))
            .replace("{audit_days}", &days(self.audit_days.unwrap_or_default()))
            // Last, so that nothing in the operator's own text is replaced.
            .replace("{contact}", &self.contact_html())
    }

    fn contact_html(&self) -> String {
        let given = |text: &Option<String>| text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(escaped);
        let facts =
            [("Operator", &self.name), ("Address", &self.address), ("Phone", &self.phone), ("Email", &self.email)];
        let fact = |(label, text)| Some(format!("<dt>{label}</dt><dd class=\"contact\">{}</dd>", given(text)?));
        let list: String = facts.into_iter().filter_map(fact).collect();
        let list = (!list.is_empty()).then(|| format!("<dl>{list}</dl>"));
        let more = given(&self.contact).map(|contact| format!("<p class=\"contact\">{contact}</p>"));
        let parts = list.into_iter().chain(more).reduce(|list, more| list + &more);
        parts.unwrap_or("<p class=\"contact\">The operator of this server has not given a contact.</p>".into())
    }
}

fn days(count: i64) -> String {
    if count == 1 { "1 day".into() } else { format!("{count} days") }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}
