//! The sheets of an OpenDocument workbook.
//!
//! One row or cell may say that it is repeated any number of times. calamine writes the repeats out
//! in memory, and silently drops those past the last row or column, so they are counted first.

use std::io::Read;

use hardnut_budget::format_size;

use super::archive::Archive;
use super::xml::{Markup, Tag};
use super::{
    HAS_PASSWORD, MAX_HELD_CELLS, MAX_OTHER_BYTES, MAX_SHEET_BYTES, MAX_SHEET_COLUMNS, Survey,
};
use crate::Error;
use crate::table::workbook::guard::Guard;
use crate::table::workbook::merged::Area;

const MEDIA_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";
const MAX_SHEET_ROWS: u64 = 1 << 20;

/// A cell with none of these is empty.
const VALUE_ATTRIBUTES: [&str; 7] =
    ["value-type", "value", "boolean-value", "formula", "string-value", "date-value", "time-value"];
const TEXT_ATTRIBUTES: [&str; 4] = ["formula", "string-value", "date-value", "time-value"];

/// About what calamine keeps for a cell, and how many copies of its text.
const CELL_BYTES: u64 = 96;
const COPIES_OF_TEXT: u64 = 2;

pub(super) fn is_ods(archive: &mut Archive) -> Result<bool, Error> {
    let mut start = [0; MEDIA_TYPE.len()];
    let outcome = archive.part("mimetype", MAX_OTHER_BYTES)?.read_exact(&mut start);
    Ok(outcome.is_ok() && start == MEDIA_TYPE)
}

pub(super) fn survey(archive: &mut Archive) -> Result<Vec<Survey>, Error> {
    let guard = archive.guard.clone();
    let mut has_password = false;
    archive.scan_held_xml("META-INF/manifest.xml", MAX_OTHER_BYTES, 0, |tag| {
        has_password |= tag.name() == "encryption-data";
    })?;
    if has_password {
        return Err(guard.invalid(HAS_PASSWORD));
    }
    let mut walk = Walk::default();
    archive.scan_xml("content.xml", MAX_SHEET_BYTES, |piece| {
        match piece {
            Markup::Tag(tag) => walk.enter(&tag, &guard)?,
            Markup::Text(text) => walk.add_text(text.len() as u64),
            Markup::End => {}
        }
        walk.check(&guard)
    })?;
    Ok(walk.surveys)
}

#[derive(Default)]
struct Walk {
    surveys: Vec<Survey>,
    sheet: Extent,
    /// The cells of the sheets before this one.
    earlier_cells: u64,
    text_bytes: u64,
}

/// How far a sheet has come.
#[derive(Default)]
struct Extent {
    /// The rows before the present one, and how often that is repeated.
    rows_before: u64,
    row_repeats: u64,
    /// The same for the present cell.
    columns_before: u64,
    column_repeats: u64,
    has_value: bool,
    /// The rectangle that holds all values.
    height: u64,
    width: u64,
    /// calamine also keeps each stored row up to its last cell, even if all are empty.
    stored_cells: u64,
}

impl Extent {
    fn cells(&self) -> u64 {
        self.stored_cells.max(self.height * self.width)
    }

    fn check(&self, guard: &Guard) -> Result<(), Error> {
        if self.height > MAX_SHEET_ROWS || self.width > MAX_SHEET_COLUMNS {
            let limit = format!("{MAX_SHEET_ROWS} rows or {MAX_SHEET_COLUMNS} columns");
            return Err(guard.too_large(limit));
        }
        Ok(())
    }
}

impl Walk {
    fn enter(&mut self, tag: &Tag<'_>, guard: &Guard) -> Result<(), Error> {
        if tag.name() == "table" && tag.attribute("name").is_some() {
            self.earlier_cells += std::mem::take(&mut self.sheet).cells() + 1;
            self.surveys.push(Survey::default());
        }
        let Some(survey) = self.surveys.last_mut() else { return Ok(()) };
        let sheet = &mut self.sheet;
        let count = |name| capped(tag.number(name).unwrap_or(1).max(1));
        let is_hidden = || tag.attribute("visibility").is_some_and(|it| it != "visible");
        match tag.name() {
            "table-column" => survey.has_hidden_columns |= is_hidden(),
            "table-row" => {
                sheet.rows_before = capped(sheet.rows_before + sheet.row_repeats);
                sheet.row_repeats = count("number-rows-repeated");
                sheet.columns_before = 0;
                sheet.column_repeats = 0;
                if is_hidden() {
                    let line = sheet.rows_before + 1;
                    survey.hide(line..line + sheet.row_repeats, guard)?;
                }
            }
            "table-cell" | "covered-table-cell" => {
                sheet.stored_cells += sheet.column_repeats.min(MAX_SHEET_COLUMNS);
                sheet.columns_before = capped(sheet.columns_before + sheet.column_repeats);
                sheet.column_repeats = count("number-columns-repeated");
                sheet.has_value = VALUE_ATTRIBUTES.iter().any(|name| tag.attribute(name).is_some());
                if !sheet.has_value {
                    return Ok(());
                }
                sheet.height = sheet.rows_before + sheet.row_repeats;
                sheet.width = sheet.width.max(sheet.columns_before + sheet.column_repeats);
                sheet.check(guard)?;
                let rows = count("number-rows-spanned");
                let columns = count("number-columns-spanned").min(MAX_SHEET_COLUMNS) as usize;
                if rows > 1 || columns > 1 {
                    let left = sheet.columns_before as usize;
                    for top in sheet.rows_before + 1..=sheet.height {
                        let lines = top..=top + rows - 1;
                        survey.merge(Area { lines, columns: left..=left + columns - 1 }, guard)?;
                    }
                }
                let texts = TEXT_ATTRIBUTES.into_iter().filter_map(|name| tag.attribute(name));
                self.add_text(texts.map(|text| text.len() as u64).sum());
            }
            "s" => self.add_text(count("c")),
            "p" | "tab" | "line-break" => self.add_text(1),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: u64) {
        let sheet = &self.sheet;
        let repeats = if sheet.has_value { sheet.row_repeats * sheet.column_repeats } else { 0 };
        self.text_bytes = self.text_bytes.saturating_add(bytes.saturating_mul(repeats));
    }

    fn check(&self, guard: &Guard) -> Result<(), Error> {
        let cells = self.earlier_cells + self.sheet.cells();
        if cells > MAX_HELD_CELLS {
            Err(guard.too_large(format_args!("{MAX_HELD_CELLS} cells")))
        } else if self.text_bytes > MAX_SHEET_BYTES {
            Err(guard.too_large(format_size(MAX_SHEET_BYTES)))
        } else {
            guard.check_memory(CELL_BYTES * cells + COPIES_OF_TEXT * self.text_bytes)
        }
    }
}

/// Far past every limit, and small enough to multiply.
fn capped(count: u64) -> u64 {
    count.min(1 << 30)
}
