//! A workbook as calamine reads it. It streams xlsx and xlsb, and holds xls and ods whole.

use std::collections::BTreeSet;

use calamine::{
    Data, Ods, Range, Reader, SheetType, Sheets, Xls, XlsOptions, Xlsb, Xlsx, XlsxFormulaMetadata,
};
use hardnut_budget::Budget;

use super::COMPOUND_FILE_MAGIC;
use super::guard::{Bytes, Guard};
use super::rows::{Cell, Cells, StoredRows};
use super::survey::{Format, MAX_HELD_CELLS, Survey, Surveyor};
use crate::{Error, Source, Store, hold};

/// An archive is read from its end, so one that comes through a pipe is held in memory.
const MAX_PIPED_BYTES: u64 = 1 << 30;

pub(super) struct Book {
    pub(super) guard: Guard,
    pub(super) tabs: Vec<calamine::Sheet>,
    sheets: Sheets<Bytes>,
    surveyor: Surveyor,
}

impl Book {
    pub(super) fn open(mut source: Source, budget: &Budget) -> Result<Self, Error> {
        let guard = Guard { file: source.name().to_owned(), budget: budget.clone() };
        let is_compound_file = source.peek(4)? == COMPOUND_FILE_MAGIC;
        let store = match source.store() {
            Some(store) => store.clone(),
            None => Store::of_bytes(hold(source, MAX_PIPED_BYTES, budget)?),
        };
        let surveyor = if is_compound_file {
            Surveyor::of_compound_file(&store, &guard)?
        } else {
            Surveyor::of_archive(&store, &guard)?
        };
        let sheets = guard.run(|| load(surveyor.format, guard.watch(&store), budget))?;
        let tabs = sheets.sheets_metadata().to_vec();
        // calamine finds a sheet by its name, and the surveyor by its place.
        if tabs.iter().map(|tab| &tab.name).collect::<BTreeSet<_>>().len() < tabs.len() {
            return Err(guard.damaged("two sheets have one name"));
        }
        Ok(Self { guard, tabs, sheets, surveyor })
    }

    pub(super) fn survey(&mut self, index: usize) -> Result<&Survey, Error> {
        self.surveyor.survey(index)
    }

    pub(super) fn rows(&mut self, index: usize) -> Result<StoredRows<'_>, Error> {
        let awaits_calculation = self.surveyor.awaits_calculation;
        // No sheet reaches calamine before it is known to be within the limits.
        let survey = self.surveyor.survey(index)?;
        let counts_from_1904 = match &self.sheets {
            Sheets::Xlsx(book) => book.has_1904_epoch(),
            Sheets::Xlsb(book) => book.has_1904_epoch(),
            Sheets::Xls(book) => book.has_1904_epoch(),
            Sheets::Ods(_) => false,
        };
        let sheets = &mut self.sheets;
        let mut cells = self.guard.run(|| cells(sheets, &self.tabs[index], awaits_calculation))?;
        let corrected =
            |cell: Cell| Cell { value: survey.corrected(cell.place, cell.value), ..cell };
        let cells = Box::new(move || Ok(cells()?.map(corrected)));
        Ok(StoredRows::new(cells, self.guard.clone(), counts_from_1904, awaits_calculation))
    }
}

fn load(format: Format, bytes: Bytes, budget: &Budget) -> Result<Sheets<Bytes>, calamine::Error> {
    Ok(match format {
        Format::Xlsx => Sheets::Xlsx(Xlsx::new(bytes)?),
        Format::Xlsb => Sheets::Xlsb(Xlsb::new(bytes)?),
        Format::Ods => Sheets::Ods(Ods::new(bytes)?),
        Format::Xls => {
            let affordable = budget.memory_left() / size_of::<Data>() as u64;
            let mut options = XlsOptions::default();
            options.max_cells = MAX_HELD_CELLS.min(affordable) as usize;
            Sheets::Xls(Xls::new_with_options(bytes, options)?)
        }
    })
}

fn cells<'a>(
    sheets: &'a mut Sheets<Bytes>,
    tab: &calamine::Sheet,
    awaits_calculation: bool,
) -> Result<Cells<'a>, calamine::Error> {
    Ok(match sheets {
        _ if tab.typ != SheetType::WorkSheet => Box::new(|| Ok(None)),
        Sheets::Xlsx(book) => {
            let mut reader = book.worksheet_cells_reader(&tab.name)?;
            Box::new(move || {
                Ok(reader.next_cell_with_formula_metadata()?.map(|cell| Cell {
                    place: cell.pos,
                    value: cell.value.into(),
                    formula: cell.formula.map(text_of_formula),
                }))
            })
        }
        Sheets::Xlsb(book) => {
            let mut reader = book.worksheet_cells_reader(&tab.name)?;
            Box::new(move || {
                Ok(reader.next_cell()?.map(|cell| Cell {
                    place: cell.get_position(),
                    value: cell.get_value().clone().into(),
                    formula: None,
                }))
            })
        }
        Sheets::Xls(_) | Sheets::Ods(_) => {
            let values = sheets.worksheet_range(&tab.name)?;
            let formulas = sheets.worksheet_formula(&tab.name)?;
            let mut cells = places(&values, &formulas).map(move |place| Cell {
                place,
                value: match values.get_value(place) {
                    // xls has no way to leave out a formula's value, so writers put in no text.
                    Some(Data::String(text)) if text.is_empty() && awaits_calculation => {
                        Data::Empty
                    }
                    value => value.cloned().unwrap_or_default(),
                },
                formula: formulas.get_value(place).filter(|text| !text.is_empty()).cloned(),
            });
            Box::new(move || Ok(cells.next()))
        }
    })
}

fn text_of_formula(formula: XlsxFormulaMetadata) -> String {
    match formula {
        XlsxFormulaMetadata::Normal { formula } | XlsxFormulaMetadata::Shared { formula, .. } => {
            formula
        }
        _ => String::new(),
    }
}

/// Row by row, the places of the least rectangle that holds both ranges.
fn places(
    values: &Range<Data>,
    formulas: &Range<String>,
) -> impl Iterator<Item = (u32, u32)> + use<> {
    let corners = [values.start(), values.end(), formulas.start(), formulas.end()];
    let span = |coordinate: fn((u32, u32)) -> u32| {
        let coordinates = corners.into_iter().flatten().map(coordinate);
        coordinates.clone().min().unwrap_or(0)..=coordinates.max().unwrap_or(0)
    };
    let columns = span(|(_, column)| column);
    span(|(row, _)| row).flat_map(move |row| columns.clone().map(move |column| (row, column)))
}
