//! Keeps passwords out of a fault, which may repeat a URL that was given in the wrong place.

/// Hides the login and the query of each URL in `given`. The fault's own words, and its sample URLs, are left whole.
pub fn redacted(fault: &str, given: impl IntoIterator<Item = String>) -> String {
    let mut fault = fault.to_string();
    for text in given {
        let Some((_, url)) = text.split_once("://") else { continue };
        // A password may hold either mark, so the whole goes if it can. A flag that takes a list repeats only a part.
        if url.contains(['@', '?']) {
            fault = fault.replace(&format!("://{url}"), "://***");
        }
        if let Some((login, _)) = url.rsplit_once('@') {
            fault = fault.replace(&format!("://{login}@"), "://***@");
        }
        if let Some((_, query)) = url.split_once('?').filter(|(_, query)| !query.is_empty()) {
            fault = fault.replace(&format!("?{query}"), "?***");
        }
    }
    fault
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_given_is_hidden() {
        for (given, fault, shown) in [
            ("--listen=redis://:open sesame@a:1", "redis://:open sesame@a:1: no", "redis://***: no"),
            (
                "redis+sentinel://a:1/m?sentinel_password=ses@me",
                "'redis+sentinel://a:1/m?sentinel_password=ses@me'",
                "'redis+sentinel://***'",
            ),
            (
                "redis+cluster://:sesame@a:1,b:2",
                "no zone redis+cluster://:sesame@a:1",
                "no zone redis+cluster://***@a:1",
            ),
            ("redis+sentinel://a:1,b:2/m?sentinel_password=sesame", "b:2/m?sentinel_password=sesame", "b:2/m?***"),
            ("redis://:sesame@", "like redis://[USER:PASSWORD@]HOST", "like redis://[USER:PASSWORD@]HOST"),
            ("https://a/keys", "https://a/keys is down; ask me@a", "https://a/keys is down; ask me@a"),
        ] {
            assert_eq!(redacted(fault, [given.into()]), shown);
        }
    }
}
