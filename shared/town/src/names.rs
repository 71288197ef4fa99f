//! Names as people type them: comparing them, quoting them, and guessing what was meant.

use crate::limits::NAME_CHARS_MAX;
use unicode_normalization::UnicodeNormalization;

/// What two spellings of one name share, whatever their letter case, composed accents, or `_`, `-` and spaces.
pub(crate) fn fold(name: &str) -> String {
    let lower = name.nfkc().flat_map(char::to_lowercase).collect::<String>();
    let words = lower.split(|c: char| c.is_whitespace() || c == '_' || c == '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// Someone's text within a message, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(2 * NAME_CHARS_MAX) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Whether a character could steer a terminal or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The known name that is a slip of the fingers away.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > 8 * NAME_CHARS_MAX {
        return None;
    }
    let typed = fold(typed);
    let slips_max = (typed.chars().count() / 3).clamp(1, 3);
    let near = known.into_iter().filter(|name| name.len().abs_diff(typed.len()) <= 4 * slips_max);
    let scored = near.map(|name| (strsim::osa_distance(&typed, &fold(name)), name));
    scored.filter(|(slips, _)| *slips <= slips_max).min_by_key(|(slips, _)| *slips).map(|(_, name)| name)
}

/// The mend for an unknown name: the closest one, or else the choice.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const LISTED_MAX: usize = 30;
    if let Some(name) = closest(typed, known.clone()) {
        return format!("did you mean {}?", quote(name));
    }
    let mut choice: Vec<_> = known.into_iter().take(LISTED_MAX + 1).collect();
    if let Some(last) = choice.get_mut(LISTED_MAX) {
        *last = "...";
    }
    if choice.is_empty() { "add it first".into() } else { format!("use one of: {}", choice.join(", ")) }
}

/// `#rrggbb` from that, from `#rgb`, or from Tiled's `#aarrggbb`.
pub(crate) fn colour(typed: &str) -> Option<String> {
    let digits = typed.trim().trim_start_matches('#').to_ascii_lowercase();
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        3 => Some(std::iter::once('#').chain(digits.chars().flat_map(|digit| [digit; 2])).collect()),
        6 | 8 => Some(format!("#{}", &digits[digits.len() - 6..])),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        assert_eq!(fold(" Town  Hall"), fold("town-hall"));
        assert_eq!(fold("CAFE\u{301}"), fold("café"));
        assert_ne!(fold("cafe"), fold("café"));
    }

    #[test]
    fn a_slip_is_mended_and_a_stranger_gets_the_choice() {
        assert_eq!(suggest("Fontain", ["pond", "fountain"]), "did you mean \"fountain\"?");
        assert_eq!(suggest("castle", ["pond", "fountain"]), "use one of: pond, fountain");
    }

    #[test]
    fn text_cannot_steer_the_terminal() {
        assert_eq!(printable("né\u{1b}[2J\n"), "né\\u{1b}[2J\\n");
    }
}
