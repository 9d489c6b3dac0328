//! Rows and cells from delimited text and workbooks, as people save them.
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_input::Source;
//! use hardnut_input::table::{Options, Table};
//!
//! let source = Source::from_bytes("staff.csv", "Our staff\n\nname;cost\nAna;1,50\n");
//! let mut table = Table::open(source, &Options::default(), &Budget::new())?;
//! assert_eq!(table.header().unwrap().position("Cost"), Some(1));
//! let row = table.next_row()?.unwrap();
//! assert_eq!((row.line(), row.cell(1)), (4, "1,50"));
//! # Ok::<(), hardnut_input::Error>(())
//! ```

mod delimiter;
mod frame;
mod layout;
mod number;
mod row;
mod row_names;
mod split;
mod text;
mod top;
mod workbook;

use std::fmt;

use hardnut_budget::Budget;

pub use delimiter::{Delimiter, UnknownDelimiter};
pub use frame::{FrameWriter, is_frame};
pub use layout::Layout;
pub use number::{DecimalMark, Number, NumberError};
pub use row::{CellFault, CellKind, MAX_COLUMNS, Row};
pub use split::Ending;
pub use workbook::is_workbook;

use crate::{Error, Message, Setting, Source, message};
use frame::Frame;
use text::TextRows;
use top::Top;
use workbook::Sheet;

/// What the caller knows about a table. The rest is found from its content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The sheet of a workbook, by name or by number from 1.
    pub sheet: Option<String>,
    /// The name of the setting that chooses this table's sheet, if that is not `sheet`.
    pub sheet_setting: Option<&'static str>,
    /// The encoding of a text; see [`Source::text`].
    pub encoding: Option<String>,
    /// What separates the cells of a text.
    pub delimiter: Option<Delimiter>,
    /// Whether spaces may separate any cells, and not only bare numbers.
    pub spaces: bool,
    /// Words that mark a row as the header, in any case.
    pub headings: Vec<String>,
}

impl Options {
    /// What a message about the sheet asks for.
    fn setting_of_sheet(&self) -> Setting {
        Setting::named(self.sheet_setting.unwrap_or("sheet"))
    }
}

/// A table, read one row at a time. Memory follows the longest row and a workbook's shared text,
/// but an xls or ods workbook is held whole.
pub struct Table {
    name: String,
    /// Stands just after the last row of `top`.
    rows: Rows,
    /// The first rows, which were read ahead to find the header.
    top: Top,
    /// How many of `top.rows` have been handed out. `rows` is not read until all have.
    rows_replayed: usize,
    /// The last one from `rows`. Its buffers serve again for the next.
    row: Row,
}

enum Rows {
    Text(Box<TextRows>),
    Sheet(Box<Sheet>),
    Frame(Box<Frame>),
}

impl Table {
    /// Finds the format, the delimiter or the sheet, any titles and the header.
    pub fn open(source: Source, options: &Options, budget: &Budget) -> Result<Self, Error> {
        let mut source = source.unpacked()?;
        let name = source.name().to_owned();
        if is_frame(&mut source)? {
            let (frame, top) = Frame::open(source, options, budget)?;
            let rows = Rows::Frame(Box::new(frame));
            return Ok(Self { name, rows, top, rows_replayed: 0, row: Row::default() });
        }
        let mut rows = if is_workbook(&mut source)? {
            Rows::Sheet(Box::new(workbook::open(source, options, budget)?))
        } else if options.sheet.is_some() {
            let sheet = options.setting_of_sheet();
            return Err(
                source.invalid(message!("this is text, which has no sheets; leave out ", sheet))
            );
        } else {
            Rows::Text(Box::new(TextRows::open(source, options, budget)?))
        };
        let top = match &mut rows {
            Rows::Text(text) => text.top(&options.headings)?,
            Rows::Sheet(sheet) => sheet.top(&options.headings)?,
            rows => Top::find(top::first_rows(|row| rows.read(row))?, &options.headings),
        };
        Ok(Self { name, rows, top, rows_replayed: 0, row: Row::default() })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What separates its cells; `None` for a workbook or a data frame.
    pub fn delimiter(&self) -> Option<Delimiter> {
        match &self.rows {
            Rows::Text(text) => Some(text.delimiter()),
            Rows::Sheet(_) | Rows::Frame(_) => None,
        }
    }

    /// The row that names the columns, unless the first row looks like those below it.
    pub fn header(&self) -> Option<&Row> {
        self.top.header.as_ref()
    }

    /// Up to 1,000 rows from just below the header. [`next_row`](Self::next_row) yields them too.
    pub fn sample(&self) -> &[Row] {
        &self.top.rows
    }

    /// The next row below the header that is not blank.
    pub fn next_row(&mut self) -> Result<Option<&Row>, Error> {
        if let Some(row) = self.top.rows.get(self.rows_replayed) {
            self.rows_replayed += 1;
            return Ok(Some(row));
        }
        debug_assert_eq!(self.rows_replayed, self.top.rows.len());
        Ok(self.rows.read(&mut self.row)?.then_some(&self.row))
    }

    /// What a person should know about how the rows so far were read. Each note is printable.
    pub fn notes(&self) -> Vec<Message> {
        let mut notes = match &self.rows {
            Rows::Text(text) => text.notes(),
            Rows::Frame(_) => Vec::new(),
            Rows::Sheet(sheet) => sheet.notes(),
        };
        notes.extend(top::note_on(&self.top.titles));
        notes
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("name", &self.name)
            .field("header", &self.header())
            .finish_non_exhaustive()
    }
}

impl Rows {
    /// Fills `row` with the next one that is not blank, and says whether there was any.
    fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        match self {
            Self::Text(text) => text.read(row),
            Self::Sheet(sheet) => sheet.read(row),
            Self::Frame(frame) => frame.read(row),
        }
    }
}

#[cfg(test)]
mod tests;
