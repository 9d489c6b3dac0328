//! One sheet of a workpaper, written a row at a time and in constant memory.

use std::collections::HashMap;

use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::value::Value;

/// The rows of a sheet, but for one that says where a list was cut.
const MOST_ROWS: u32 = (1 << 20) - 1;
/// In characters. A longer text runs under its neighbour.
const WIDEST_COLUMN: usize = 66;
/// So many rows set the widths of the columns.
const ROWS_MEASURED: u32 = 1000;
/// Beside a heading, for the arrow of its filter.
const ROOM_FOR_AN_ARROW: usize = 2;
const HEADING_COLOUR: u32 = 0xe7_e6_e6;

pub(super) struct Sheet {
    sheet: Worksheet,
    /// The number of rows so far.
    rows: u32,
    most_rows: u32,
    /// Whether a row has been left out for lack of room.
    is_full: bool,
    widths: Vec<usize>,
    /// By their codes for numbers and dates.
    formats: HashMap<(String, FormatAlign), Format>,
}

impl Sheet {
    pub(super) fn new(name: &str, book: &mut Workbook) -> Result<Self, XlsxError> {
        let mut sheet = match cfg!(target_family = "wasm") {
            true => Worksheet::new(),
            false => book.new_worksheet_with_constant_memory()?,
        };
        sheet.set_name(name)?.set_landscape().set_print_fit_to_pages(1, 0);
        // On paper nothing else would say which list it is.
        sheet.set_header("&L&A&R&P / &N");
        let (widths, formats) = Default::default();
        Ok(Self { sheet, rows: 0, most_rows: MOST_ROWS, is_full: false, widths, formats })
    }

    /// The same with fewer rows, so that a test can fill it.
    #[cfg(test)]
    pub(super) fn with_room(self, most_rows: u32) -> Self {
        Self { most_rows, ..self }
    }

    pub(super) fn is_full(&self) -> bool {
        self.is_full
    }

    pub(super) fn headings<'a>(
        &mut self,
        headings: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), XlsxError> {
        let bold = Format::new().set_bold().set_background_color(HEADING_COLOUR);
        for (column, heading) in (0..).zip(headings) {
            self.sheet.write_string_with_format(self.rows, column, heading, &bold)?;
            self.widen(column, heading.width() + ROOM_FOR_AN_ARROW);
        }
        self.rows += 1;
        Ok(())
    }

    /// A sentence, which may run across the columns.
    pub(super) fn sentence(&mut self, text: &str, is_bold: bool) -> Result<(), XlsxError> {
        let format = if is_bold { Format::new().set_bold() } else { Format::new() };
        // A cell holds 32,767 units of UTF-16, and no character takes more than its bytes.
        let text = &text[..text.floor_char_boundary(i16::MAX as usize)];
        if self.rows <= self.most_rows {
            self.sheet.write_string_with_format(self.rows, 0, text, &format)?;
            self.rows += 1;
        }
        Ok(())
    }

    pub(super) fn row<'a>(
        &mut self,
        values: impl IntoIterator<Item = Value<'a>>,
    ) -> Result<(), XlsxError> {
        if self.rows >= self.most_rows {
            self.is_full = true;
            return Ok(());
        }
        for (column, value) in (0..).zip(values) {
            self.put(column, value)?;
        }
        self.rows += 1;
        Ok(())
    }

    fn put(&mut self, column: u16, value: Value<'_>) -> Result<(), XlsxError> {
        let Self { sheet, rows: row, formats, .. } = self;
        let mut format = |code: String, align| -> Format {
            let new = |(code, align): &(String, FormatAlign)| {
                let indent = u8::from(*align == FormatAlign::Right);
                Format::new().set_num_format(code).set_align(*align).set_indent(indent)
            };
            formats.entry((code, align)).or_insert_with_key(new).clone()
        };
        let is_text = matches!(value, Value::Text(_));
        let width = match value {
            Value::Empty => 0,
            Value::Text(text) => {
                let text = &text[..text.floor_char_boundary(i16::MAX as usize)];
                sheet.write_string(*row, column, text)?;
                text.width()
            }
            // Counts and dates stand under their headings, and the user's numbers line up.
            Value::Count(count) => {
                let format = format("0".to_owned(), FormatAlign::Left);
                sheet.write_number_with_format(*row, column, count, &format)?;
                count.max(1.0).log10() as usize + 2
            }
            Value::Number(number, Some(decimals)) => {
                // The general format would show a long id with an exponent, and 9.50 as 9.5.
                let format = format(format!("{:.decimals$}", 0.0), FormatAlign::Right);
                sheet.write_number_with_format(*row, column, number, &format)?;
                number.abs().max(1.0).log10() as usize + decimals + 5
            }
            Value::Number(number, None) => {
                sheet.write_number(*row, column, number)?;
                12
            }
            Value::Moment(moment, code) => {
                let format = format(code.to_owned(), FormatAlign::Left);
                sheet.write_datetime_with_format(*row, column, moment, &format)?;
                code.len()
            }
            Value::Truth(truth) => {
                sheet.write_boolean(*row, column, truth)?;
                "FALSE".len()
            }
        };
        // A number that does not fit shows as ###, however far down it is.
        if self.rows < ROWS_MEASURED || !is_text {
            self.widen(column, width);
        }
        Ok(())
    }

    fn widen(&mut self, column: u16, width: usize) {
        let column = usize::from(column);
        self.widths.resize(self.widths.len().max(column + 1), 0);
        self.widths[column] = self.widths[column].max(width.min(WIDEST_COLUMN));
    }

    /// Keeps the first row in view, and lets it filter all the rows so far.
    pub(super) fn make_list(&mut self) -> Result<(), XlsxError> {
        let last_column = self.widths.len().saturating_sub(1) as u16;
        self.sheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?.set_print_gridlines(true);
        self.sheet.autofilter(0, 0, self.rows - 1, last_column).map(drop)
    }

    pub(super) fn finish(mut self) -> Result<Worksheet, XlsxError> {
        for (column, &width) in (0..).zip(&self.widths) {
            self.sheet.set_column_width(column, width as f64 + 2.0)?;
        }
        Ok(self.sheet)
    }
}
