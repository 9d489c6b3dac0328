//! The rows of one sheet.

use std::sync::Arc;

use super::archive::damaged;
use super::book::Shared;
use super::value::{push_unescaped, spell_date, spell_number};
use super::xml::{Tag, Xml};
use crate::table::{CellKind, Row};
use crate::{Error, MAX_LINE_BYTES, quoted};

/// Column XFD.
const LAST_COLUMN: usize = 16_384;

pub(in crate::table) struct Sheet {
    xml: Xml,
    /// Its name, if the workbook has other sheets.
    name: Option<String>,
    shared: Arc<Shared>,
    line: u64,
    hidden_rows: u64,
    first_hidden_row: Option<u64>,
    has_hidden_columns: bool,
}

impl Sheet {
    pub(super) fn new(xml: Xml, name: Option<String>, shared: Arc<Shared>) -> Self {
        let (line, hidden_rows, first_hidden_row) = (0, 0, None);
        Self { xml, name, shared, line, hidden_rows, first_hidden_row, has_hidden_columns: false }
    }

    /// Fills `row` with the next one that is not blank, and says whether there was any.
    pub(in crate::table) fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        while let Some(tag) = self.xml.next_tag()? {
            self.has_hidden_columns |= tag.name() == "col" && tag.is_set("hidden");
            if tag.name() != "row" {
                continue;
            }
            let number = tag.attribute("r").and_then(|number| number.parse::<u32>().ok());
            self.line = number.map_or(self.line + 1, u64::from);
            row.restart(self.line);
            self.read_cells(&tag, row).map_err(|error| error.at_line(row.line))?;
            if row.is_blank() {
                continue;
            }
            if tag.is_set("hidden") {
                self.hidden_rows += 1;
                self.first_hidden_row.get_or_insert(self.line);
            }
            return Ok(true);
        }
        Ok(false)
    }

    pub(in crate::table) fn notes(&self) -> Vec<String> {
        let sheet = self.name.as_ref().map(|name| format!("read the sheet {}", quoted(name)));
        let rows = self.first_hidden_row.map(|first| match self.hidden_rows {
            1 => format!("row {first} is hidden, and was included"),
            count => format!("{count} rows are hidden, from row {first} on, and were included"),
        });
        let columns = self.has_hidden_columns.then(|| "hidden columns were included".to_owned());
        [sheet, rows, columns].into_iter().flatten().collect()
    }

    fn read_cells(&mut self, parent: &Tag, row: &mut Row) -> Result<(), Error> {
        let mut next_column = 0;
        while let Some(tag) = self.xml.next_within(parent)? {
            if tag.name() != "c" {
                continue;
            }
            let column = tag.attribute("r").map_or(Some(next_column), |place| column_of(&place));
            let column = column.filter(|column| (next_column..LAST_COLUMN).contains(column));
            let column = column.ok_or_else(|| damaged(&self.xml.name, "a cell is misplaced"))?;
            next_column = column + 1;
            let (text, kind) = self.read_cell(&tag)?;
            if text.is_empty() {
                continue;
            }
            while row.len() < column {
                row.end_cell(CellKind::Text);
            }
            push_unescaped(&text, &mut row.text);
            row.end_cell(kind);
            if row.text.len() > MAX_LINE_BYTES {
                return Err(damaged(&self.xml.name, "a row is too long"));
            }
        }
        Ok(())
    }

    fn read_cell(&mut self, cell: &Tag) -> Result<(String, CellKind), Error> {
        let (mut stored, mut formula) = (String::new(), None);
        while let Some(tag) = self.xml.next_within(cell)? {
            match tag.name() {
                "v" => self.xml.read_text(&tag, &mut stored)?,
                "is" => self.xml.read_runs(&tag, &mut stored)?,
                "f" => self.xml.read_text(&tag, formula.insert("=".to_owned()))?,
                _ => {}
            }
        }
        let kind = cell.attribute("t");
        let kind = kind.as_deref().unwrap_or("n");
        let lacks_value = (stored.is_empty() && kind != "str")
            || (stored == "0" && self.shared.awaits_calculation);
        if let Some(formula) = formula.filter(|_| lacks_value) {
            return Ok((formula, CellKind::Uncalculated));
        }
        self.spell(stored, kind, cell).ok_or_else(|| damaged(&self.xml.name, "a value is garbled"))
    }

    fn spell(&self, stored: String, kind: &str, cell: &Tag) -> Option<(String, CellKind)> {
        Some(match kind {
            _ if stored.is_empty() => (stored, CellKind::Text),
            "s" => (self.shared.string(stored.trim().parse().ok()?)?.to_owned(), CellKind::Text),
            "b" if matches!(stored.as_str(), "1" | "true") => ("TRUE".to_owned(), CellKind::Text),
            "b" => ("FALSE".to_owned(), CellKind::Text),
            "e" => (stored, CellKind::Error),
            "d" => (stored.trim_end_matches("T00:00:00").to_owned(), CellKind::Date),
            "n" => {
                let value = stored.trim().parse().ok().filter(|value: &f64| value.is_finite())?;
                let date = || spell_date(value, self.shared.counts_from_1904);
                match self.has_date_style(cell).then(date).flatten() {
                    Some(date) => (date, CellKind::Date),
                    None => spell_number(value),
                }
            }
            _ => (stored, CellKind::Text),
        })
    }

    fn has_date_style(&self, cell: &Tag) -> bool {
        let style = cell.attribute("s").and_then(|style| style.parse().ok()).unwrap_or(0usize);
        self.shared.date_styles.get(style) == Some(&true)
    }
}

/// The column of a place such as `AB12`, from 0.
fn column_of(place: &str) -> Option<usize> {
    let letters = place.bytes().take_while(u8::is_ascii_uppercase).take(4);
    letters.fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1).checked_sub(1)
}
