//! The privacy notice.

const NOTICE: &str = include_str!("privacy.html");
pub(super) const STYLE: &str = include_str!("privacy.css");

pub(super) fn notice(contact: Option<&str>) -> String {
    let contact = contact.map(str::trim).filter(|contact| !contact.is_empty());
    NOTICE.replace("{contact}", &escaped(contact.unwrap_or("The operator of this server has not given a contact.")))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}
