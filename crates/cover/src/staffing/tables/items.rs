//! The items of a cell that lists skills.

use std::borrow::Cow;

pub(super) const LIST_SEPARATORS: &[char] = &[';', ',', '|', '\n'];
/// In a pair, a comma may be part of the skill's name.
pub(super) const PAIR_SEPARATORS: &[char] = &[';'];

/// The items of `cell`, in time linear in its length.
///
/// An item may be quoted as in CSV: `"Health, Safety";Math`. The whole may be a list as Python
/// prints it: `['Math', 'Art']`. A dash is no item.
pub(super) fn items<'a>(
    cell: &'a str,
    separators: &'a [char],
) -> impl Iterator<Item = Cow<'a, str>> {
    let inner = cell.strip_prefix(['[', '{']).and_then(|rest| rest.strip_suffix([']', '}']));
    let items = match inner.filter(|inner| !inner.contains(['[', '{'])) {
        Some(rest) => Items { rest, separators: LIST_SEPARATORS, quotes: &['"', '\''] },
        None => Items { rest: cell, separators, quotes: &['"'] },
    };
    items.filter(|item| !matches!(&**item, "" | "-" | "–" | "—"))
}

/// The skill and what may be its level, from `Math (3)`, `Math [3]`, `Math: 3`, `Math=3` or
/// `Math - 3`.
pub(super) fn split_level(item: &str) -> Option<(&str, &str)> {
    let bracketed = |open, close| item.strip_suffix(close)?.rsplit_once(open);
    let (skill, level) = (bracketed('(', ')').or_else(|| bracketed('[', ']')))
        .or_else(|| item.rsplit_once([':', '=', '–']))
        .or_else(|| item.rsplit_once(" - "))?;
    let skill = skill.trim_end();
    let skill = skill.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(skill);
    (!skill.is_empty()).then_some((skill, level.trim()))
}

struct Items<'a> {
    rest: &'a str,
    separators: &'a [char],
    quotes: &'static [char],
}

impl<'a> Iterator for Items<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest.trim_start();
        let first = text.chars().next()?;
        let quoted_bytes = if self.quotes.contains(&first) { quoted_bytes(text, first) } else { 0 };
        let after = &text[quoted_bytes..];
        // NumPy prints no commas between its quoted items.
        let tail_bytes = if quoted_bytes > 0 && after.trim_start().starts_with(self.quotes) {
            0
        } else {
            after.find(self.separators).unwrap_or(after.len())
        };
        let (item, rest) = text.split_at(quoted_bytes + tail_bytes);
        self.rest = rest.strip_prefix(self.separators).unwrap_or(rest);
        let item = item.trim_end();
        if quoted_bytes == 0 || item.len() > quoted_bytes {
            return Some(item.into());
        }
        let quote = &item[..1];
        Some(item[1..item.len() - 1].trim().replace(&quote.repeat(2), quote).into())
    }
}

/// The length of the quoted text that starts `text`, with its quotes; 0 if it is never closed.
fn quoted_bytes(text: &str, quote: char) -> usize {
    let mut end = 1;
    while let Some(offset) = text[end..].find(quote) {
        end += offset + 1;
        if !text[end..].starts_with(quote) {
            return end;
        }
        end += 1;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_an_item_whole() {
        for (cell, expected) in [
            (r#""Health, Safety";Math"#, &["Health, Safety", "Math"][..]),
            (r#"Math , "a;b|c" ,"say ""hi""""#, &["Math", "a;b|c", "say \"hi\""]),
            (r#"['Health, Safety', "it's"]"#, &["Health, Safety", "it's"]),
            ("['Math' 'Art']", &["Math", "Art"]),
            (r#"5" nails;"Open;'Tis"#, &["5\" nails", "\"Open", "'Tis"]),
            (r#""Lean" basics;;-;"""#, &["\"Lean\" basics"]),
        ] {
            assert_eq!(items(cell, LIST_SEPARATORS).collect::<Vec<_>>(), expected, "{cell}");
        }
    }

    #[test]
    fn whatever_is_quoted_reads_back_as_itself() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let mut name = || {
                let mut piece =
                    |_| random.choice(["\"", ",", ";", "|", "'", "é", "[", "]"]).unwrap();
                (0..4).map(&mut piece).collect::<String>()
            };
            let names = [name(), name(), name()];
            let cell = names.clone().map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
            assert_eq!(items(&cell.join(";"), LIST_SEPARATORS).collect::<Vec<_>>(), names);
        }
    }
}
