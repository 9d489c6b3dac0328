//! Numbers and lists inside sentences.

use std::fmt::Display;

/// A count with its thousands marked: `1,234,567`. Never for an id or a value to paste back.
pub(crate) fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 heap`, `2 heaps`, for a noun whose plural ends in a plain s.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`; past `most` items, `a, b and 7 more`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{} more", grouped(more))),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_english() {
        assert_eq!([1, 0, 1234567].map(|n| counted(n, "id")), ["1 id", "0 ids", "1,234,567 ids"]);
        assert_eq!(
            [0, 1, 3, 9].map(|count| listed(0..count, 3)),
            ["", "0", "0, 1 and 2", "0, 1, 2 and 6 more"]
        );
    }
}
