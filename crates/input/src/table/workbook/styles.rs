//! A date in a workbook is a number whose style shows it as a date.

use std::collections::HashMap;

use super::xml::Xml;
use crate::Error;

/// For each cell style, whether it shows a date or a time.
pub(super) fn date_styles(xml: &mut Xml) -> Result<Vec<bool>, Error> {
    let (mut custom, mut styles) = (HashMap::new(), Vec::new());
    while let Some(list) = xml.next_tag()? {
        if !matches!(list.name(), "numFmts" | "cellXfs") {
            continue;
        }
        while let Some(tag) = xml.next_within(&list)? {
            let format = tag.attribute("numFmtId").and_then(|id| id.parse().ok()).unwrap_or(0);
            if let Some(code) = tag.attribute("formatCode") {
                custom.insert(format, shows_date(&code));
            } else if tag.name() == "xf" {
                styles.push(custom.get(&format).copied().unwrap_or(is_built_in_date(format)));
            }
        }
    }
    Ok(styles)
}

/// ECMA-376, part 1, 18.8.30.
fn is_built_in_date(format: u32) -> bool {
    matches!(format, 14..=22 | 27..=36 | 45..=47 | 50..=58)
}

/// Whether a format code has a date's letters outside its quotes, brackets and escapes.
fn shows_date(code: &str) -> bool {
    let mut characters = code.chars();
    while let Some(character) = characters.next() {
        match character.to_ascii_lowercase() {
            'y' | 'm' | 'd' | 'h' | 's' => return true,
            '"' => _ = characters.find(|&end| end == '"'),
            '[' => _ = characters.find(|&end| end == ']'),
            '\\' | '_' | '*' => _ = characters.next(),
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_in_literals_make_no_date() {
        assert!(["yyyy-mm-dd", "[$-409]h:mm", "DD.MM."].into_iter().all(shows_date));
        assert!(!["General", "0 \"days\"", "[Red]0.00", "0\\h"].into_iter().any(shows_date));
    }
}
