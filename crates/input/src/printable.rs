//! Users' text, made safe to show.

use std::borrow::Cow;

const QUOTED_CHARACTERS: usize = 60;

/// `text` with its control characters escaped, so that it cannot drive a terminal or forge a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

/// `text` for a message: printable, in quotes, and cut after 60 characters.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// Like [`quoted`], without the quotes.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).to_string(),
    }
}

/// Whether a terminal would act on it. The separators and direction overrides can reorder a line
/// as well as any escape can.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_controls_and_keeps_letters() {
        assert_eq!(printable("Žofia\x1b[2J\n\u{202e}"), "Žofia\\u{1b}[2J\\n\\u{202e}");
    }

    #[test]
    fn cuts_long_text_between_characters() {
        assert_eq!(quoted(&"é".repeat(61)), format!("\"{}…\"", "é".repeat(60)));
    }
}
