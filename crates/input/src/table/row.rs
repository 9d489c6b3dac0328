use crate::quoted;

/// The most cells in one row.
pub const MAX_COLUMNS: usize = 1 << 20;

/// The cells of one row, without their quotes and outer spaces.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub(super) line: u64,
    /// The text of all the cells, in one buffer that serves row after row. While a line is being
    /// split, whatever follows the last span belongs to the cell being built.
    pub(super) text: String,
    /// One for each column from the left. No two overlap, but [`set`](Self::set) may put their
    /// texts in any order.
    cells: Vec<Span>,
    /// How many of the cells stood in quotes: at most `cells.len()`.
    pub(super) quoted_cells: usize,
}

/// A cell is `text[start..end]` of its row, and neither begins nor ends with white space.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: usize,
    end: usize,
    kind: CellKind,
}

/// How a cell is stored. In delimited text every cell is [`Text`](Self::Text).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellKind {
    /// As it was typed.
    Text,
    /// A plain decimal with a point, of at most 15 significant digits.
    Number,
    /// ISO 8601: a date, a time, or both.
    Date,
    /// `TRUE` or `FALSE`.
    Truth,
    /// A number with more than 15 digits before the point, which a workbook cannot keep.
    Rounded,
    /// A formula that failed, such as `#DIV/0!`.
    Error,
    /// A formula that was saved without its value. The text is the formula.
    Uncalculated,
}

/// Why a cell cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellFault {
    /// See [`CellKind::Rounded`].
    #[error("a workbook keeps only 15 digits of the number {}; store the column as text", quoted(.0))]
    Rounded(String),
    /// See [`CellKind::Error`].
    #[error("the cell holds the error {}; mend its formula", quoted(.0))]
    Error(String),
    /// See [`CellKind::Uncalculated`].
    #[error(
        "the formula {} has not been calculated; open the workbook in a spreadsheet and save it",
        quoted(.0)
    )]
    Uncalculated(String),
    /// See [`refuse_footer`](crate::refuse_footer).
    #[error(
        "{} is the footer that psql and its like print, and not data; remove it, or export with \
         psql --csv",
        quoted(.0)
    )]
    Footer(String),
}

impl Row {
    /// The line on which it starts, or its number in a sheet, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The number of cells, empty ones included.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has no cells at all.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether every cell is empty.
    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    /// The cell in `column`, from 0. Past the end it is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |span| &self.text[span.start..span.end])
    }

    /// Its cells, from the left.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.cells.iter().map(|span| &self.text[span.start..span.end])
    }

    /// How the cell in `column` is stored.
    pub fn kind(&self, column: usize) -> CellKind {
        self.cells.get(column).map_or(CellKind::Text, |span| span.kind)
    }

    /// The cell in `column`, unless a workbook has lost its value.
    pub fn checked(&self, column: usize) -> Result<&str, CellFault> {
        let text = self.cell(column);
        match self.kind(column) {
            CellKind::Text | CellKind::Number | CellKind::Date | CellKind::Truth => Ok(text),
            CellKind::Rounded => Err(CellFault::Rounded(text.to_owned())),
            CellKind::Error => Err(CellFault::Error(text.to_owned())),
            CellKind::Uncalculated => Err(CellFault::Uncalculated(text.to_owned())),
        }
    }

    /// The first column that holds `heading`, in any case.
    pub fn position(&self, heading: &str) -> Option<usize> {
        let heading = heading.trim().to_lowercase();
        self.cells().position(|cell| cell.to_lowercase() == heading)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub(super) fn restart(&mut self, line: u64) {
        self.line = line;
        self.text.clear();
        self.cells.clear();
        self.quoted_cells = 0;
    }

    pub(super) fn is_all_quoted(&self) -> bool {
        debug_assert!(self.quoted_cells <= self.len());
        self.quoted_cells == self.len()
    }

    /// Where in `text` the cell being built begins.
    pub(super) fn end_of_last_cell(&self) -> usize {
        self.cells.last().map_or(0, |span| span.end)
    }

    pub(super) fn prepend_empty_cell(&mut self) {
        self.cells.insert(0, Span { start: 0, end: 0, kind: CellKind::Text });
    }

    /// Puts `text` in `column`, wherever that is. No [`end_cell`](Self::end_cell) may follow.
    pub(super) fn set(&mut self, column: usize, text: &str, kind: CellKind) {
        if self.len() <= column {
            self.cells.resize(column + 1, Span { start: 0, end: 0, kind: CellKind::Text });
        }
        let start = self.text.len();
        self.text.push_str(text.trim());
        self.cells[column] = Span { start, end: self.text.len(), kind };
    }

    /// Makes a cell of the text that was added since the last one.
    pub(super) fn end_cell(&mut self, kind: CellKind) {
        let added = &self.text[self.end_of_last_cell()..];
        let start = self.text.len() - added.trim_start().len();
        let end = start + added.trim().len();
        self.text.truncate(end);
        self.cells.push(Span { start, end, kind });
    }
}
