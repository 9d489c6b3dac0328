//! What the cells of a field hold, whatever its heading says.

use hardnut_input::calendar::{MONTHS, WEEKDAYS};
use hardnut_input::table::{DecimalMark, Number};

use super::given_names::has_given_name;
use crate::staffing::tables::levels::Levels;
use crate::staffing::tables::marks::Mark;

const LETTERS_IN_TIMES: [&str; 10] = ["t", "z", "utc", "gmt", "am", "pm", "st", "nd", "rd", "th"];
/// As in `false`. No unit beside a number has more.
const MOST_LETTERS_IN_A_MARK: usize = 5;
/// As in `EMP-0042`. With more letters it is a word, and then a number: `Sensor 12`.
const MOST_LETTERS_IN_A_CODE: usize = 4;
/// A hash or a UUID has at least so many characters.
const SHORTEST_HASH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::staffing::tables) enum Content {
    Blank,
    /// Ticks, yes and no, or levels in words.
    Marks,
    Numbers,
    /// Each whole number from 0 or 1 up, once and in any order.
    RowNumbers,
    /// Days of the calendar, perhaps with a time. A weekday or an hour is rather a shift's name.
    Dates,
    Codes,
    Addresses,
    /// Words, with common given names among them.
    People,
    Words,
}

impl Content {
    /// What most cells hold. `texts` are the different ones that are filled, with their counts.
    pub(super) fn of_cells(texts: &[(&str, usize)], levels: &Levels) -> Self {
        let mut counts = [0; Self::Words as usize + 1];
        for &(text, count) in texts {
            counts[Self::of_cell(text, levels) as usize] += count;
        }
        let total: usize = counts.iter().sum();
        let count = |content: Self| counts[content as usize];
        let kinds = [Self::Marks, Self::Numbers, Self::Dates, Self::Codes, Self::Addresses];
        match kinds.into_iter().find(|&kind| 2 * count(kind) > total) {
            _ if total == 0 => Self::Blank,
            Some(Self::Numbers) if texts.len() == total && count_rows(texts) => Self::RowNumbers,
            Some(kind) => kind,
            None if 2 * (count(Self::Marks) + count(Self::Numbers)) > total => Self::Marks,
            // No list has everyone's name, so a third is enough.
            None if 3 * count(Self::People) >= total => Self::People,
            None => Self::Words,
        }
    }

    fn of_cell(text: &str, levels: &Levels) -> Self {
        // Most names are too long for a mark or a number, which are slow to rule out.
        let letters = text.chars().filter(|character| character.is_alphabetic()).count();
        let is_short = letters <= MOST_LETTERS_IN_A_MARK;
        let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
        match if is_short { Mark::of(text) } else { Mark::Meaningless } {
            Mark::Level { .. } => Self::Numbers,
            Mark::Blank | Mark::Yes | Mark::No => Self::Marks,
            _ if is_address(text) => Self::Addresses,
            _ if levels.suggests_level(text) => Self::Marks,
            _ if has_digit && is_date(text) => Self::Dates,
            _ if has_digit && is_short && is_number(text) => Self::Numbers,
            _ if has_digit && is_code(text, letters) => Self::Codes,
            _ if has_given_name(text) => Self::People,
            _ => Self::Words,
        }
    }

    pub(in crate::staffing::tables) fn is_numeric(self) -> bool {
        matches!(self, Self::Numbers | Self::RowNumbers)
    }

    pub(in crate::staffing::tables) fn is_words(self) -> bool {
        matches!(self, Self::People | Self::Words)
    }

    /// Whether a matrix could have it under a skill.
    pub(in crate::staffing::tables) fn may_rate(self) -> bool {
        self.is_numeric() || matches!(self, Self::Blank | Self::Marks)
    }
}

/// Whether `text` is a number under either decimal mark, with any unit.
pub(in crate::staffing::tables) fn is_number(text: &str) -> bool {
    Number::parse(text, DecimalMark::shown_by(text).or(Some(DecimalMark::Point))).is_ok()
}

/// Whether `texts`, which all differ, are the numbers from 0 or 1 up.
fn count_rows(texts: &[(&str, usize)]) -> bool {
    let numbers: Option<Vec<usize>> = texts.iter().map(|(text, _)| text.parse().ok()).collect();
    let range = numbers.and_then(|all| Some((*all.iter().min()?, *all.iter().max()?)));
    range.is_some_and(|(least, most)| least <= 1 && most - least == texts.len() - 1)
}

/// Whether `text`, which has a digit, looks like a date, in any order of its parts.
fn is_date(text: &str) -> bool {
    let runs = |is_part: fn(char) -> bool| {
        text.split(move |character| !is_part(character)).filter(|run| !run.is_empty())
    };
    let mut has_month = false;
    for word in runs(char::is_alphabetic).map(str::to_lowercase) {
        let is_short_for = |name: &str| word.len() >= 3 && name.starts_with(&word);
        if MONTHS.into_iter().any(is_short_for) {
            has_month = true;
        } else if !WEEKDAYS.into_iter().any(is_short_for) && !LETTERS_IN_TIMES.contains(&&*word) {
            return false;
        }
    }
    let digits: Vec<usize> = runs(|character| character.is_ascii_digit()).map(str::len).collect();
    // By the lengths of its runs of digits.
    match digits[..] {
        _ if has_month => true,
        // 5/1, as against the number 5.1.
        [1 | 2, 1 | 2] => text.contains('/'),
        // 06:00-14:00 is a shift.
        [1 | 2, 2, ..] if text.matches([':', '/', '.', '-']).next() == Some(":") => false,
        // 2026-01, as against the number 2026.01.
        [4, 2] | [2, 4] => text.contains(['-', '/']),
        [4, 1 | 2, 1 | 2, ..] | [1 | 2, 1 | 2, 2 | 4, ..] => true,
        _ => false,
    }
}

fn is_address(text: &str) -> bool {
    !text.contains([' ', ':']) && text.split_once('@').is_some_and(|(user, _)| !user.is_empty())
}

fn is_code(text: &str, letters: usize) -> bool {
    let is_hash = text.len() >= SHORTEST_HASH
        && text.chars().all(|character| character.is_ascii_hexdigit() || character == '-');
    is_hash || (letters <= MOST_LETTERS_IN_A_CODE && !text.contains(' '))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::staffing::Settings;

    #[test]
    fn cells_are_known_by_their_look() {
        let levels = Levels::new(&Settings::default()).unwrap();
        for (cells, expected) in [
            ("2026-01-05|5.1.2026|1/5/26|5 Jan 2026|Sept 3rd|2026-01|Mon 5/1", Content::Dates),
            ("2026-01-05T09:30:00Z|1/5/2026 9:30:00 AM", Content::Dates),
            ("E1|EMP-0042|555-123-4567|3f2a9c1e-77aa-4bde", Content::Codes),
            ("7|1.200,50 €|$5", Content::Numbers),
            ("ana@example.com", Content::Addresses),
            ("Ana|NOVAK, Maria|Dr. John Ax", Content::People),
            (
                "Monday|Mon 06:00-14:00|San Jose|May|Sensor 12|Marketing|Ruby|t.py::p[a@b]",
                Content::Words,
            ),
            ("x|No|Expert", Content::Marks),
        ] {
            for cell in cells.split('|') {
                assert_eq!(Content::of_cell(cell, &levels), expected, "{cell}");
            }
        }
    }
}
