//! The records of an xls workbook (MS-XLS).

use std::io::Read;

use cfb::CompoundFile;
use encoding_rs::{UTF_16LE, WINDOWS_1252};

use super::styles::Styles;
use super::{HAS_PASSWORD, MAX_SHEET_BYTES, Survey, binary_area, field};
use crate::table::workbook::guard::Guard;
use crate::{Error, Store};

const FORMULA: u64 = 0x0006;
const END_OF_SHEET: u64 = 0x000a;
const FILE_PASSWORD: u64 = 0x002f;
const COLUMN_INFO: u64 = 0x007d;
const BOUND_SHEET: u64 = 0x0085;
const SHORT_NUMBERS: u64 = 0x00bd;
const STYLE: u64 = 0x00e0;
const MERGE_CELLS: u64 = 0x00e5;
const RECALCULATION_ID: u64 = 0x01c1;
const NUMBER: u64 = 0x0203;
const ROW: u64 = 0x0208;
const SHORT_NUMBER: u64 = 0x027e;
const FORMAT: u64 = 0x041e;
const START_OF_SHEET: u64 = 0x0809;

/// About what calamine keeps for each byte of the file.
const MEMORY_PER_BYTE: u64 = 8;

/// The survey of each sheet, and whether the formulas await calculation.
pub(super) fn survey(store: &Store, guard: &Guard) -> Result<(Vec<Survey>, bool), Error> {
    let stream = workbook_stream(store, guard)?;
    let mut starts = Vec::new();
    let mut styles = Styles::default();
    let mut awaits_calculation = true;
    for (kind, record) in records(&stream) {
        match kind {
            FILE_PASSWORD => return Err(guard.invalid(HAS_PASSWORD)),
            // It names the program that last calculated the formulas.
            RECALCULATION_ID => awaits_calculation = false,
            BOUND_SHEET => starts.push(field(record, 0..4) as usize),
            FORMAT => {
                let encoding = if field(record, 4..5) == 1 { UTF_16LE } else { WINDOWS_1252 };
                let code = record.get(5..).unwrap_or_default();
                styles
                    .add_format(field(record, 0..2), &encoding.decode_without_bom_handling(code).0);
            }
            STYLE => styles.add_style(field(record, 2..4)),
            _ => {}
        }
    }
    let mut surveys = Vec::new();
    for start in starts {
        guard.budget.check().map_err(|stop| guard.stopped(stop))?;
        surveys.push(survey_sheet(stream.get(start..).unwrap_or_default(), &styles, guard)?);
    }
    Ok((surveys, awaits_calculation))
}

fn workbook_stream(store: &Store, guard: &Guard) -> Result<Vec<u8>, Error> {
    if store.size() > MAX_SHEET_BYTES {
        return Err(guard.too_large(hardnut_budget::format_size(MAX_SHEET_BYTES)));
    }
    let mut file = guard.run(|| CompoundFile::open(guard.watch(store)))?;
    if file.exists("EncryptedPackage") {
        return Err(guard.invalid(HAS_PASSWORD));
    }
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)) else {
        return Err(guard.invalid("this Office document is not a workbook; save the table as CSV"));
    };
    let mut stream = guard.run(|| file.open_stream(name))?;
    guard.check_memory(MEMORY_PER_BYTE * stream.len().min(store.size()))?;
    let mut bytes = Vec::new();
    guard.run(|| stream.read_to_end(&mut bytes))?;
    Ok(bytes)
}

fn survey_sheet(sheet: &[u8], styles: &Styles, guard: &Guard) -> Result<Survey, Error> {
    let mut survey = Survey::default();
    let mut has_ended = false;
    for (kind, record) in records(sheet) {
        has_ended = kind == END_OF_SHEET;
        match kind {
            ROW if field(record, 12..13) & 0x20 != 0 => {
                let line = field(record, 0..2) + 1;
                survey.hide(line..line + 1, guard)?;
            }
            NUMBER | SHORT_NUMBER | FORMULA => {
                let place = (field(record, 0..2), field(record, 2..4));
                survey.correct(place, styles.correction(field(record, 4..6)), guard)?;
            }
            SHORT_NUMBERS => {
                let cells = record.get(4..).unwrap_or_default().chunks_exact(6);
                for (column, cell) in (field(record, 2..4)..).zip(cells) {
                    let place = (field(record, 0..2), column);
                    survey.correct(place, styles.correction(field(cell, 0..2)), guard)?;
                }
            }
            COLUMN_INFO => survey.has_hidden_columns |= field(record, 8..9) & 1 != 0,
            MERGE_CELLS => {
                for area in record.get(2..).unwrap_or_default().chunks_exact(8) {
                    survey.merge(binary_area(area, 2), guard)?;
                }
            }
            _ => {}
        }
    }
    if has_ended { Ok(survey) } else { Err(guard.damaged("a sheet ends too soon")) }
}

/// The kind and the content of each record, to the end of the sheet at which `rest` starts. A chart
/// is a sheet within it.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let (head, after) = rest.split_at_checked(4)?;
        let (record, after) = after.split_at_checked(field(head, 2..4) as usize)?;
        let kind = field(head, 0..2);
        depth += i64::from(kind == START_OF_SHEET) - i64::from(kind == END_OF_SHEET);
        rest = if depth > 0 { after } else { &[] };
        Some((kind, record))
    })
}
