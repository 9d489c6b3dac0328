//! The records of an xlsb workbook (MS-XLSB).

use std::io::{self, BufRead, Read};

use encoding_rs::UTF_16LE;

use super::archive::Archive;
use super::styles::Styles;
use super::{MAX_OTHER_BYTES, MAX_SHEET_BYTES, Survey, binary_area, field};
use crate::{Error, MAX_LINE_BYTES};

const ROW_HEADER: u32 = 0;
const FIRST_CELL: u32 = 1;
const LAST_CELL: u32 = 11;
/// A short cell leaves out its column, which is the next one.
const FIRST_SHORT_CELL: u32 = 12;
const LAST_SHORT_CELL: u32 = 18;
const FORMAT: u32 = 44;
const STYLE: u32 = 47;
const COLUMN_INFO: u32 = 60;
const BUNDLE_SHEET: u32 = 156;
const MERGE_CELL: u32 = 176;
const START_OF_CELL_STYLES: u32 = 617;

/// About what calamine keeps for a record, beside its text.
const RECORD_BYTES: u64 = 32;

/// The id of the link to each sheet, in the order of their tabs.
pub(super) fn sheet_ids(archive: &mut Archive, path: &str) -> Result<Vec<String>, Error> {
    let mut ids = Vec::new();
    scan_held(archive, path, MAX_OTHER_BYTES, |kind, record| {
        let length = (2 * field(record, 8..12)).min(record.len() as u64) as usize;
        if let (BUNDLE_SHEET, Some(id)) = (kind, record.get(12..12 + length)) {
            ids.push(UTF_16LE.decode_without_bom_handling(id).0.into_owned());
        }
    })?;
    Ok(ids)
}

/// A visitor of the styles' records, which fills `styles`.
pub(super) fn style_reader(styles: &mut Styles) -> impl FnMut(u32, &[u8]) {
    let mut is_of_cells = false;
    move |kind, record| match kind {
        FORMAT => {
            let code = UTF_16LE.decode_without_bom_handling(record.get(6..).unwrap_or_default()).0;
            styles.add_format(field(record, 0..2), &code);
        }
        START_OF_CELL_STYLES => is_of_cells = true,
        STYLE if is_of_cells => styles.add_style(field(record, 2..4)),
        _ => {}
    }
}

pub(super) fn survey(archive: &mut Archive, path: &str, styles: &Styles) -> Result<Survey, Error> {
    let guard = archive.guard.clone();
    let mut survey = Survey::default();
    let mut row = 0;
    let mut next_column = 0;
    scan(archive, path, MAX_SHEET_BYTES, |kind, record| {
        match kind {
            ROW_HEADER => {
                row = field(record, 0..4);
                next_column = 0;
                if field(record, 11..12) & 0x10 != 0 {
                    survey.hide(row + 1..row + 2, &guard)?;
                }
            }
            FIRST_CELL..=LAST_CELL => {
                let column = field(record, 0..4);
                survey.correct((row, column), styles.correction(field(record, 4..7)), &guard)?;
                next_column = column + 1;
            }
            FIRST_SHORT_CELL..=LAST_SHORT_CELL => {
                survey.correct(
                    (row, next_column),
                    styles.correction(field(record, 0..3)),
                    &guard,
                )?;
                next_column += 1;
            }
            COLUMN_INFO => survey.has_hidden_columns |= field(record, 16..17) & 1 != 0,
            MERGE_CELL => survey.merge(binary_area(record, 4), &guard)?,
            _ => {}
        }
        Ok(())
    })?;
    Ok(survey)
}

/// Shows `visit` the kind and the content of each record of a part that calamine holds in memory.
pub(super) fn scan_held(
    archive: &mut Archive,
    path: &str,
    limit: u64,
    mut visit: impl FnMut(u32, &[u8]),
) -> Result<(), Error> {
    let guard = archive.guard.clone();
    let mut held = 0;
    scan(archive, path, limit, |kind, record| {
        visit(kind, record);
        held += RECORD_BYTES + record.len() as u64;
        guard.check_memory(held)
    })
}

fn scan(
    archive: &mut Archive,
    path: &str,
    limit: u64,
    mut visit: impl FnMut(u32, &[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let guard = archive.guard.clone();
    let mut part = archive.part(path, limit)?;
    let mut record = Vec::new();
    while let Some(kind) = read_record(&mut part, &mut record).map_err(|it| guard.damaged(it))? {
        visit(kind, &record)?;
    }
    Ok(())
}

fn read_record(part: &mut impl BufRead, record: &mut Vec<u8>) -> io::Result<Option<u32>> {
    if part.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let kind = read_varint(part, 2)?;
    let length = read_varint(part, 4)? as usize;
    if length > MAX_LINE_BYTES {
        return Err(io::Error::other("a cell is too long"));
    }
    record.resize(length, 0);
    part.read_exact(record)?;
    Ok(Some(kind))
}

/// Seven bits a byte, the lowest first. The eighth says that another byte follows.
fn read_varint(part: &mut impl Read, most_bytes: u32) -> io::Result<u32> {
    let mut number = 0;
    for index in 0..most_bytes {
        let mut byte = [0];
        part.read_exact(&mut byte)?;
        number |= u32::from(byte[0] & 0x7f) << (7 * index);
        if byte[0] < 0x80 {
            break;
        }
    }
    Ok(number)
}
