//! The content security policy of the public routes.

use std::str::FromStr;

/// The page asks no other origin.
const SOURCES: &str = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'";

/// Whose pages may put this one in a frame. It holds nothing that could end or widen the directive.
#[derive(Clone, Debug)]
pub struct FrameAncestor(String);

impl FromStr for FrameAncestor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            keyword @ ("self" | "none") => Ok(Self(format!("'{keyword}'"))),
            origin if is_origin(origin) => Ok(Self(origin.into())),
            _ => {
                Err("write self, none, or an origin with no path, like https://game.example or https://*.game.example")
            }
        }
    }
}

fn is_origin(text: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let Some((scheme, rest)) = text.split_once("://") else { return false };
    let (host, port) = rest.split_once(':').unwrap_or((rest, "*"));
    let mut labels = host.strip_prefix("*.").unwrap_or(host).split('.');
    is_word(scheme) && labels.all(is_word) && (port == "*" || (is_word(port) && port.parse::<u16>().is_ok()))
}

/// With no ancestors, any page may frame this one.
pub(super) fn header(ancestors: &[FrameAncestor]) -> String {
    if ancestors.is_empty() {
        return SOURCES.into();
    }
    let ancestors: Vec<&str> = ancestors.iter().map(|FrameAncestor(source)| source.as_str()).collect();
    format!("{SOURCES}; frame-ancestors {}", ancestors.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn origins_and_keywords_make_one_directive() {
        let given = ["self", " https://*.game.example", "http://127.0.0.1:8000", "capacitor://localhost:*"];
        let policy = header(&given.map(|text| text.parse().unwrap()));
        let listed = "'self' https://*.game.example http://127.0.0.1:8000 capacitor://localhost:*";
        assert_eq!(policy, format!("{}; frame-ancestors {listed}", header(&[])));
    }

    #[test]
    fn anything_else_is_refused() {
        let wrong = ["", "*", "game.example", "https://", "https://*", "https://a/", "https://a b", "https://a;b"];
        for text in wrong.into_iter().chain(["https://a:", "https://a:+1", "https://a:70000", "https://é.example"]) {
            assert!(text.parse::<FrameAncestor>().is_err(), "{text}");
        }
    }
}
