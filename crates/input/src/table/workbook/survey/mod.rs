//! A pass over a workbook before calamine reads it, for what calamine lacks.
//!
//! It holds the unpacked size to the limits, verifies checksums, and finds what is hidden. Merged
//! cells are noted on the way: calamine has none for ods, and would need a third pass for the rest.
//! So are the cells that calamine would misread.

mod archive;
mod ods;
mod package;
mod styles;
mod xls;
mod xlsb;
mod xlsx;
mod xml;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};

use super::guard::Guard;
use super::merged::Area;
use crate::{Error, Store};
use archive::Archive;
use package::Package;

/// The most that one sheet may unpack to; for ods, all sheets with their repeats written out.
const MAX_SHEET_BYTES: u64 = 2 << 30;
/// The most that the shared text may unpack to. It is held in memory.
const MAX_STRINGS_BYTES: u64 = 512 << 20;
const MAX_OTHER_BYTES: u64 = 64 << 20;
/// The most cells, empty ones between the others included, of a workbook that is held whole.
pub(super) const MAX_HELD_CELLS: u64 = 50_000_000;
/// Column XFD.
pub(super) const MAX_SHEET_COLUMNS: u64 = 16_384;

/// About what a map takes for one correction, beside its text.
const CORRECTION_BYTES: u64 = 64;

const HAS_PASSWORD: &str = "the workbook has a password; save it without one";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Xlsx,
    Xlsb,
    Xls,
    Ods,
}

/// What is known of a sheet beside its cells.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) merged: Vec<Area>,
    pub(super) hidden_lines: Vec<Range<u64>>,
    pub(super) has_hidden_columns: bool,
    /// By the cell's row and column, from 0.
    corrections: BTreeMap<(u64, u64), Correction>,
    correction_bytes: u64,
}

/// What a cell holds, where calamine would take it for something else.
#[derive(Clone, PartialEq, Eq)]
enum Correction {
    Number,
    Date,
    Duration,
    Text(String),
}

pub(super) struct Surveyor {
    pub(super) format: Format,
    /// Whether the writer could not calculate, and stored 0 or nothing as each formula's value.
    pub(super) awaits_calculation: bool,
    /// Where sheets are parts of their own, each is surveyed only when it is wanted.
    package: Option<Package>,
    surveys: BTreeMap<usize, Survey>,
}

impl Surveyor {
    pub(super) fn of_compound_file(store: &Store, guard: &Guard) -> Result<Self, Error> {
        let (surveys, awaits_calculation) = xls::survey(store, guard)?;
        Ok(Self { awaits_calculation, ..Self::of_whole(Format::Xls, surveys) })
    }

    pub(super) fn of_archive(store: &Store, guard: &Guard) -> Result<Self, Error> {
        let mut archive = Archive::open(store, guard)?;
        if ods::is_ods(&mut archive)? {
            return Ok(Self::of_whole(Format::Ods, ods::survey(&mut archive)?));
        }
        let package = Package::open(archive)?;
        Ok(Self {
            format: package.format,
            awaits_calculation: package.awaits_calculation,
            package: Some(package),
            surveys: BTreeMap::new(),
        })
    }

    fn of_whole(format: Format, surveys: Vec<Survey>) -> Self {
        let surveys = surveys.into_iter().enumerate().collect();
        Self { format, awaits_calculation: false, package: None, surveys }
    }

    pub(super) fn survey(&mut self, index: usize) -> Result<&Survey, Error> {
        Ok(match (self.surveys.entry(index), &mut self.package) {
            (Entry::Vacant(entry), Some(package)) => entry.insert(package.survey(index)?),
            (entry, _) => entry.or_default(),
        })
    }
}

impl Survey {
    /// What the cell holds in which calamine found `value`.
    pub(super) fn corrected(&self, (row, column): (u32, u32), value: Data) -> Data {
        // The epoch is applied when the value is spelled.
        let serial = |days, kind| Data::DateTime(ExcelDateTime::new(days, kind, false));
        match (self.corrections.get(&(row.into(), column.into())), value) {
            (Some(Correction::Number), Data::DateTime(it)) => Data::Float(it.as_f64()),
            (Some(Correction::Date), Data::Float(it)) => serial(it, ExcelDateTimeType::DateTime),
            (Some(Correction::Duration), Data::Float(it)) => {
                serial(it, ExcelDateTimeType::TimeDelta)
            }
            (Some(Correction::Text(text)), Data::Empty) if !text.is_empty() => {
                Data::String(text.clone())
            }
            (_, value) => value,
        }
    }

    fn correct(
        &mut self,
        place: (u64, u64),
        correction: Option<Correction>,
        guard: &Guard,
    ) -> Result<(), Error> {
        let Some(correction) = correction else { return Ok(()) };
        self.correction_bytes += match &correction {
            Correction::Text(text) => CORRECTION_BYTES + text.len() as u64,
            _ => CORRECTION_BYTES,
        };
        self.corrections.insert(place, correction);
        guard.check_memory(self.correction_bytes)
    }

    fn hide(&mut self, lines: Range<u64>, guard: &Guard) -> Result<(), Error> {
        match self.hidden_lines.last_mut() {
            Some(last) if last.end == lines.start => last.end = lines.end,
            _ => self.hidden_lines.push(lines),
        }
        guard.check_memory(size_of_val(&self.hidden_lines[..]) as u64)
    }

    fn merge(&mut self, area: Area, guard: &Guard) -> Result<(), Error> {
        self.merged.push(area);
        guard.check_memory(size_of_val(&self.merged[..]) as u64)
    }
}

/// The little-endian number in `record[bytes]`, or 0 if the record is too short.
fn field(record: &[u8], bytes: Range<usize>) -> u64 {
    let bytes = record.get(bytes).unwrap_or_default();
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The area that both binary formats store as its first and last row and column, from 0.
fn binary_area(record: &[u8], field_bytes: usize) -> Area {
    let [top, bottom, left, right] =
        [0, 1, 2, 3].map(|index| field(record, index * field_bytes..(index + 1) * field_bytes));
    Area { lines: top + 1..=bottom + 1, columns: left as usize..=right as usize }
}
