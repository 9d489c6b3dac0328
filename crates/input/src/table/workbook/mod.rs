//! The rows of an xlsx workbook (ECMA-376, part 1).
//!
//! It is read here, over `zip` and `quick-xml`, because the rows must come as a capped stream
//! that also tells which are hidden and which formulas lack a value.

mod archive;
mod book;
mod sheet;
mod styles;
mod value;
mod xml;

use hardnut_budget::Budget;

pub(super) use sheet::Sheet;

use super::{Row, top};
use crate::{Error, Source, quoted};
use book::Book;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether `source` starts as a workbook does, of a kind that can be read or not.
pub fn is_workbook(source: &mut Source) -> Result<bool, Error> {
    Ok([ZIP_MAGIC, COMPOUND_FILE_MAGIC].contains(&source.peek(4)?))
}

/// The sheet that is `wanted`, or else the only one that holds a table.
pub(super) fn open(
    mut source: Source,
    wanted: Option<&str>,
    budget: &Budget,
) -> Result<Sheet, Error> {
    if source.peek(4)? == COMPOUND_FILE_MAGIC {
        let cause = "this is an old xls workbook or has a password; save it as plain xlsx or CSV";
        return Err(source.invalid(cause));
    }
    let mut book = Book::open(source, budget)?;
    let index = match wanted {
        Some(wanted) => find(&book, wanted)?,
        None => only_table(&mut book)?,
    };
    book.sheet(index)
}

fn find(book: &Book, wanted: &str) -> Result<usize, Error> {
    let folded = wanted.trim().to_lowercase();
    let by_name = book.tabs.iter().position(|tab| tab.name.trim().to_lowercase() == folded);
    let by_number = || folded.parse::<usize>().ok()?.checked_sub(1);
    by_name.or_else(by_number).filter(|&index| index < book.tabs.len()).ok_or_else(|| {
        let (wanted, names) = (quoted(wanted), names(book, 0..book.tabs.len()));
        book.invalid(format!("there is no sheet {wanted}; the sheets are {names}"))
    })
}

/// What a sheet holds, in the order of its claim to be read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nothing,
    Prose,
    HiddenTable,
    Table,
}

fn only_table(book: &mut Book) -> Result<usize, Error> {
    if book.tabs.len() == 1 {
        return Ok(0);
    }
    let contents: Vec<Content> =
        (0..book.tabs.len()).map(|index| content(book, index)).collect::<Result<_, _>>()?;
    let best = contents.iter().copied().max().filter(|&best| best != Content::Nothing);
    let tables: Vec<usize> = (0..contents.len()).filter(|&i| Some(contents[i]) == best).collect();
    match tables[..] {
        [] => Err(book.invalid("every sheet of the workbook is empty")),
        [only] => Ok(only),
        _ => {
            let names = names(book, tables.into_iter());
            Err(book.invalid(format!("several sheets hold tables: {names}; choose with --sheet")))
        }
    }
}

fn content(book: &mut Book, index: usize) -> Result<Content, Error> {
    let mut sheet = book.sheet(index)?;
    let rows = top::first_rows(|row| sheet.read(row))?;
    let is_sentence = |cell: &str| cell.split_whitespace().count() > 2;
    let is_data = |row: &&Row| row.filled().count() > 1 || !row.filled().all(is_sentence);
    Ok(match rows.iter().filter(is_data).count() {
        _ if rows.is_empty() => Content::Nothing,
        0 | 1 => Content::Prose,
        _ if book.tabs[index].is_hidden => Content::HiddenTable,
        _ => Content::Table,
    })
}

fn names(book: &Book, indices: impl Iterator<Item = usize>) -> String {
    indices.map(|index| quoted(&book.tabs[index].name)).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests;
