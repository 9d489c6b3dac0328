//! A sheet of an xlsx workbook (ECMA-376, part 1).

use super::archive::Archive;
use super::xml::Piece;
use super::{MAX_SHEET_BYTES, Survey};
use crate::Error;
use crate::table::workbook::merged::Area;

pub(super) fn survey(archive: &mut Archive, path: &str) -> Result<Survey, Error> {
    let guard = archive.guard.clone();
    let mut survey = Survey::default();
    let mut line: u64 = 0;
    let mut is_inline = false;
    let mut is_in_value = false;
    // calamine takes an inline string for empty if a `v` is the last thing in its cell.
    let mut is_lost = false;
    let check = |is_lost: bool, line: u64| match is_lost {
        true => Err(guard.damaged("a cell's text is in the wrong place").at_line(line)),
        false => Ok(()),
    };
    archive.scan_xml(path, MAX_SHEET_BYTES, |piece| {
        let Piece::Tag(tag) = piece else {
            is_lost |= is_inline && is_in_value;
            return Ok(());
        };
        is_in_value = tag.name() == "v";
        match tag.name() {
            "is" => is_lost = false,
            "c" => {
                check(is_lost, line)?;
                is_inline = tag.attribute("t").is_some_and(|kind| kind == "inlineStr");
            }
            "row" => {
                check(is_lost, line)?;
                line = tag.number("r").unwrap_or(line + 1).min(u32::MAX.into());
                if tag.is_set("hidden") {
                    survey.hide(line..line + 1, &guard)?;
                }
            }
            "col" => survey.has_hidden_columns |= tag.is_set("hidden"),
            "mergeCell" => {
                let area = tag.attribute("ref").and_then(|text| area(&text));
                let area = area.ok_or_else(|| guard.damaged("a merged cell is misplaced"))?;
                survey.merge(area, &guard)?;
            }
            _ => {}
        }
        Ok(())
    })?;
    check(is_lost, line)?;
    Ok(survey)
}

/// The area of a text such as `A2:B4`.
fn area(text: &str) -> Option<Area> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (top, left) = place(first)?;
    let (bottom, right) = place(last)?;
    Some(Area { lines: top..=bottom, columns: left..=right })
}

/// The line and the column of a place such as `AB12`.
fn place(text: &str) -> Option<(u64, usize)> {
    let text = text.replace('$', "").to_ascii_uppercase();
    let (letters, digits) = text.split_at(text.bytes().take_while(u8::is_ascii_uppercase).count());
    let letters = letters.bytes().take(4).map(|letter| usize::from(letter - b'A') + 1);
    let column = letters.fold(0, |column, letter| 26 * column + letter).checked_sub(1)?;
    Some((digits.parse().ok()?, column))
}
