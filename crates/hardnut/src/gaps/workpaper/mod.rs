//! The answer as a workbook that an auditor can file: what was asked of which files and what came
//! of it, and then a sheet for each kind of finding.

mod lists;
mod sheet;
mod summary;
mod value;

use std::io::{self, Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};

use super::found::Found;
use super::{CellType, GapsError, Kind, Omission};
use crate::Error;
use lists::Lists;
use sheet::Sheet;

/// Why a sheet ends early.
enum Failure {
    SheetIsFull,
    Other(Error),
}

impl From<GapsError> for Failure {
    fn from(error: GapsError) -> Self {
        Self::Other(error.into())
    }
}

impl From<XlsxError> for Failure {
    fn from(error: XlsxError) -> Self {
        Self::Other(unwritten(error))
    }
}

/// The sheets after the first, and what the first must say of them.
#[derive(Default)]
struct Sheets {
    finished: Vec<Worksheet>,
    remarks: Vec<String>,
}

/// Says whether any list is cut. Memory is O(1), since the sheets go through temporary files,
/// except in a browser, which has none.
pub(super) fn write(found: &Found, out: &mut dyn Write) -> Result<bool, Error> {
    #[cfg(not(target_family = "wasm"))]
    let mut file = tempfile::tempfile()?;
    #[cfg(target_family = "wasm")]
    let mut file = io::Cursor::new(Vec::new());
    // The library answers a full disk with a panic.
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let (mut book, is_cut) = workbook(found)?;
        book.save_to_writer(&mut file).map(|()| is_cut).map_err(unwritten)
    }));
    let is_cut =
        outcome.unwrap_or_else(|_| Err(unwritten("a temporary file could not be written")))?;
    file.rewind()?;
    io::copy(&mut file, out)?;
    Ok(is_cut)
}

fn workbook(found: &Found) -> Result<(Workbook, bool), Error> {
    let mut book = Workbook::new();
    let mut first = Sheet::new("Summary", &mut book).map_err(unwritten)?;
    let mut sheets = Sheets::default();
    if let Some(report) = &found.report {
        let lists = Lists::new(report, found.listing);
        let mut new = |name: &str| Sheet::new(name, &mut book).map_err(unwritten);
        let mut kinds = found.listing.kinds();
        for &kind in kinds.iter().filter(|&&kind| found.counts.of(kind) > 0) {
            let name = title(kind);
            sheets.add(&name, new(&name)?, |sheet| lists.findings(kind, sheet))?;
        }
        for (name, omission, rows) in [
            ("Skipped", Omission::Skipped, found.account.skipped),
            ("Blank ids", Omission::Blank, found.account.blank),
            ("Ignored", Omission::Ignored, found.account.ignored),
        ] {
            if rows > 0 && report.rows().is_some() {
                sheets.add(name, new(name)?, |sheet| lists.omitted(omission, sheet))?;
            }
        }
        kinds.retain(|&kind| kind == Kind::Missing || found.counts.of(kind) > 0);
        sheets.add("Series", new("Series")?, |sheet| lists.series(&kinds, sheet))?;
    }
    summary::write(found, &sheets.remarks, &mut first).map_err(unwritten)?;
    book.push_worksheet(first.finish().map_err(unwritten)?);
    sheets.finished.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    Ok((book, !sheets.remarks.is_empty()))
}

impl Sheets {
    /// `fill` says whether a cap has cut its list. A list that is cut says so below its last row.
    fn add(
        &mut self,
        name: &str,
        mut sheet: Sheet,
        fill: impl FnOnce(&mut Sheet) -> Result<bool, Failure>,
    ) -> Result<(), Error> {
        let cut = match fill(&mut sheet) {
            Ok(false) => None,
            Ok(true) => Some("at --max-ranges or --max-series"),
            Err(Failure::SheetIsFull) => {
                Some("since it is too long for a sheet; --format csv --rows has all of it")
            }
            Err(Failure::Other(error)) => return Err(error),
        };
        sheet.make_list().map_err(unwritten)?;
        if let Some(cause) = cut {
            sheet.sentence(&format!("This list is cut here, {cause}."), true).map_err(unwritten)?;
            self.remarks.push(format!("The list on the sheet {name} is cut, {cause}."));
        }
        self.finished.push(sheet.finish().map_err(unwritten)?);
        Ok(())
    }
}

fn title(kind: Kind) -> String {
    capitalised(kind.label())
}

/// Of a word of ours, which is ASCII.
fn capitalised(words: &str) -> String {
    words[..1].to_ascii_uppercase() + &words[1..]
}

fn unwritten(cause: impl std::fmt::Display) -> Error {
    io::Error::other(format!("the workpaper cannot be written: {cause}")).into()
}

#[cfg(test)]
mod tests {
    use hardnut_input::Source;
    use hardnut_input::table::{Options, Table};

    use super::*;
    use crate::gaps::Gaps;
    use crate::{Budget, InMemory, Request};

    #[test]
    fn a_list_too_long_for_its_sheet_says_so() {
        let files = InMemory::new().with("ids", "1\n3\n5\n7\n");
        let request = Gaps { files: vec!["ids".into()], rows: true, ..Gaps::default() };
        let found = request.answer(&files, &Budget::new()).unwrap();
        let lists = Lists::new(found.report.as_ref().unwrap(), found.listing);
        for (room, is_cut) in [(6, true), (7, false)] {
            let mut book = Workbook::new();
            let mut sheets = Sheets::default();
            let sheet = Sheet::new("Missing", &mut book).unwrap().with_room(room);
            sheets.add("Missing", sheet, |sheet| lists.findings(Kind::Missing, sheet)).unwrap();
            assert_eq!(sheets.remarks.len(), usize::from(is_cut));
            book.push_worksheet(sheets.finished.remove(0));
            let source = Source::from_bytes("book", book.save_to_buffer().unwrap());
            let table = Table::open(source, &Options::default(), &Budget::new()).unwrap();
            let last = table.sample().last().unwrap();
            assert_eq!((last.line(), last.cell(0).contains("too long for a sheet")), (7, is_cut));
        }
    }
}
