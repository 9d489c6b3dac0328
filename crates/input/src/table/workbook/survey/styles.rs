//! The cell styles under which calamine would misread a number.
//!
//! A date is a number whose format shows it as one. calamine takes any format with a date's letter
//! for a date's, even `0.00 EUR`, and it looks for the styles only under their usual name.

use std::collections::HashMap;

use super::Correction;

#[derive(Default)]
pub(super) struct Styles {
    /// Whether calamine finds no styles, and so takes every date for a number.
    are_overlooked: bool,
    custom_formats: HashMap<u64, Option<Correction>>,
    /// For each style, in order.
    corrections: Vec<Option<Correction>>,
}

impl Styles {
    pub(super) fn new(are_overlooked: bool) -> Self {
        Self { are_overlooked, ..Self::default() }
    }

    pub(super) fn add_format(&mut self, id: u64, code: &str) {
        let shown = shown_by(code);
        let is_misread = (shown == Some(Correction::Number)) != self.are_overlooked;
        self.custom_formats.insert(id, shown.filter(|_| is_misread));
    }

    pub(super) fn add_style(&mut self, format: u64) {
        // ECMA-376, part 1, 18.8.30.
        let built_in = match format {
            _ if !self.are_overlooked => None,
            14..=22 | 27..=36 | 45 | 47 | 50..=58 => Some(Correction::Date),
            46 => Some(Correction::Duration),
            _ => None,
        };
        self.corrections.push(self.custom_formats.get(&format).cloned().unwrap_or(built_in));
    }

    pub(super) fn correction(&self, style: u64) -> Option<Correction> {
        self.corrections.get(style as usize)?.clone()
    }
}

/// What a format code shows, or `None` if no letter in it could pass for a date's.
fn shown_by(code: &str) -> Option<Correction> {
    let code = code.to_ascii_lowercase();
    let symbols = symbols(&code).replace("general", "0");
    // In `ss.00` and `yyyy-mm-dd 00:00`, the digits come after a part of a date.
    let has_digits = (symbols.split_once(['0', '#', '?', '@'])).is_some_and(|(before, _)| {
        !before.split(|it: char| !it.is_ascii_alphabetic() && it != ':').any(is_part_of_date)
    });
    if has_digits && symbols.contains(|it: char| it.is_ascii_alphabetic()) {
        Some(Correction::Number)
    } else if ["[h]", "[hh]", "[m]", "[mm]", "[s]", "[ss]"].iter().any(|it| code.contains(it)) {
        Some(Correction::Duration)
    } else {
        symbols.contains(['y', 'm', 'd', 'h', 's']).then_some(Correction::Date)
    }
}

/// As `yyyy`, `h:` and `ddthh` are, but not the currency `dm` or the prefix of `s000`.
fn is_part_of_date(word: &str) -> bool {
    let has_pair = word.as_bytes().windows(2).any(|pair| pair[0] == pair[1] || pair[1] == b':');
    has_pair && word.chars().all(|letter| "ymdths:".contains(letter))
}

/// The section of a code for positive numbers, without what is quoted, bracketed or escaped.
fn symbols(code: &str) -> String {
    let mut symbols = String::new();
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        match character {
            ';' => break,
            '"' => _ = characters.find(|&end| end == '"'),
            '[' => _ = characters.find(|&end| end == ']'),
            '\\' | '_' | '*' => _ = characters.next(),
            _ => symbols.push(character),
        }
    }
    symbols
}
