//! A table in memory, seen as records of fields, whichever way it was laid out.

use std::ops::Range;

use hardnut_budget::{Budget, Lease};
use hardnut_input::table::{CellKind, Delimiter, Options, Row, Table};
use hardnut_input::{Error, Message, Setting, Source, is_control, quoted};

use super::words::{Meaning, meaning};
use crate::staffing::Settings;
use crate::staffing::names::{folded, with_more};
use crate::staffing::spelling::suggest;

/// An estimate: a [`Row`], what the allocator adds to its two buffers, and its place in `records`.
const BYTES_PER_ROW: usize = 128;
/// Besides its text: where that lies in its row and its kind, rounded up.
const BYTES_PER_CELL: usize = 32;
/// Every row counts as wide as the widest, since each of its fields is looked at.
const MAX_CELLS: usize = 50_000_000;
/// A suggested value cannot be cut short, so a longer heading gives way to its number.
const MOST_CHARACTERS_TO_TYPE: usize = 60;

/// Record 0 holds the headings. Records are rows and fields are columns, until it is turned.
pub(super) struct Grid {
    file: String,
    /// As they were read, and never none. Leaving out and turning change only the lists below.
    rows: Vec<Row>,
    /// For each record, its index in `rows`, or its column once turned.
    records: Vec<usize>,
    /// For each field, its column, or its index in `rows` once turned.
    fields: Vec<usize>,
    /// Like `records` and `fields`, for those that the user left out.
    ignored_records: Vec<usize>,
    ignored_fields: Vec<usize>,
    is_turned: bool,
    budget: Budget,
    _lease: Lease,
    pub(super) delimiter: Option<Delimiter>,
    pub(super) notes: Vec<Message>,
}

impl Grid {
    /// Reads all of a table. Columns that are wholly empty are no fields.
    pub(super) fn load(
        source: Source,
        mut options: Options,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self, Error> {
        options.encoding.clone_from(&settings.encoding);
        let mut table = Table::open(source, &options, budget)?;
        let file = table.name().to_owned();
        let mut rows: Vec<Row> = table.header().cloned().into_iter().collect();
        let mut width = rows.first().map_or(0, Row::len);
        let mut lease = Lease::empty(budget);
        while let Some(row) = table.next_row()? {
            let bytes =
                BYTES_PER_ROW + row.cells().map(|c| BYTES_PER_CELL + c.len()).sum::<usize>();
            lease.grow(bytes as u64).map_err(|stop| Error::stopped(&file, stop))?;
            width = width.max(row.len());
            if rows.len() * width > MAX_CELLS {
                let cause = format!("the table has more than the limit of {MAX_CELLS} cells");
                return Err(Error::invalid(&file, cause).at_line(row.line()));
            }
            rows.push(row.clone());
        }
        if rows.is_empty() {
            return Err(Error::invalid(&file, "the table is empty"));
        }
        let is_used = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
        Ok(Self {
            records: (0..rows.len()).collect(),
            fields: (0..width).filter(is_used).collect(),
            ignored_records: Vec::new(),
            ignored_fields: Vec::new(),
            is_turned: false,
            budget: budget.clone(),
            _lease: lease,
            delimiter: table.delimiter(),
            notes: table.notes(),
            file,
            rows,
        })
    }

    /// Drops the rows and the columns that the user names.
    pub(super) fn leave_out(&mut self, settings: &Settings) -> Result<(), Error> {
        for name in &settings.ignored_columns {
            let header = &self.rows[0];
            let key = folded(name);
            let is_named = |column: usize| folded(header.cell(column)) == key;
            let removed = remove(&mut self.fields, is_named, |it| (it + 1).to_string() == key);
            if removed.is_empty() {
                return Err(self.no_field(name).blaming("ignore_column"));
            }
            self.ignored_fields.extend(removed);
        }
        let name_field = self.fields().find(|&f| meaning(self.heading(f)) == Meaning::Name);
        let name_column = name_field.map(|field| self.fields[field]);
        let labels = |row: usize| {
            let first = self.rows[row].cells().find(|cell| !cell.is_empty());
            first.into_iter().chain(name_column.map(|column| self.rows[row].cell(column)))
        };
        for name in &settings.ignored_rows {
            let key = folded(name);
            let is_named = |row| row > 0 && labels(row).any(|label| folded(label) == key);
            let is_at = |row: usize| self.rows[row].line().to_string() == key;
            let removed = remove(&mut self.records, is_named, is_at);
            if removed.is_empty() {
                let hint = suggest(name, (1..self.rows.len()).filter_map(|row| labels(row).last()));
                let cause = format!("there is no row {} to ignore; {hint}", quoted(name));
                return Err(Error::invalid(&self.file, cause).blaming("ignore_row"));
            }
            self.ignored_records.extend(removed);
        }
        if self.records.len() < 2 || self.fields.is_empty() {
            return Err(Error::invalid(&self.file, "the table has no rows below a header"));
        }
        Ok(())
    }

    /// Makes the columns the records, headed by the one that was the field `headings`.
    pub(super) fn turn(&mut self, headings: usize) {
        debug_assert!(!self.is_turned);
        self.fields[..=headings].rotate_right(1);
        std::mem::swap(&mut self.records, &mut self.fields);
        std::mem::swap(&mut self.ignored_records, &mut self.ignored_fields);
        self.is_turned = true;
    }

    /// Whether `name` means a field that the user left out, and no other.
    pub(super) fn is_ignored(&self, name: &str) -> bool {
        self.place_among_ignored(name).is_some()
    }

    /// Makes the ignored field `name` the last field, if there is one.
    pub(super) fn restore(&mut self, name: &str) {
        if let Some(place) = self.place_among_ignored(name) {
            self.fields.push(self.ignored_fields.remove(place));
        }
    }

    /// Makes all the ignored fields the last fields, and returns those.
    pub(super) fn restore_all(&mut self) -> Vec<usize> {
        let first = self.fields.len();
        self.fields.append(&mut self.ignored_fields);
        (first..self.fields.len()).collect()
    }

    fn place_among_ignored(&self, name: &str) -> Option<usize> {
        let key = folded(name);
        let header = self.records[0];
        let is_headed = |&entry: &usize| {
            let (row, column) = if self.is_turned { (entry, header) } else { (header, entry) };
            folded(self.rows[row].cell(column)) == key
        };
        if self.fields.iter().any(is_headed) {
            return None;
        }
        let is_at = |&column: &usize| !self.is_turned && (column + 1).to_string() == key;
        let ignored = || self.ignored_fields.iter();
        ignored().position(is_headed).or_else(|| ignored().position(is_at))
    }

    /// The number from 1 of the column that `field` is, or once turned, of the row.
    pub(super) fn number_of(&self, field: usize) -> usize {
        self.fields[field] + 1
    }

    /// The line on which a cell stands.
    pub(super) fn line(&self, record: usize, field: usize) -> u64 {
        self.place(record, field).0.line()
    }

    pub(super) fn remove_field(&mut self, field: usize) {
        self.fields.remove(field);
    }

    pub(super) fn file(&self) -> &str {
        &self.file
    }

    pub(super) fn is_turned(&self) -> bool {
        self.is_turned
    }

    /// Those below the headings.
    pub(super) fn records(&self) -> Range<usize> {
        1..self.records.len()
    }

    pub(super) fn fields(&self) -> Range<usize> {
        0..self.fields.len()
    }

    pub(super) fn heading(&self, field: usize) -> &str {
        self.text(0, field)
    }

    /// What a message calls `field`: its heading, or if that is blank, its place.
    pub(super) fn title(&self, field: usize) -> String {
        let (row, column) = self.place(0, field);
        match (self.heading(field), self.is_turned) {
            ("", false) => format!("column {}", column + 1),
            ("", true) => format!("line {}", row.line()),
            (heading, _) => quoted(heading),
        }
    }

    /// The titles of up to `most` of `fields`.
    pub(super) fn titles(&self, most: usize, fields: &[usize]) -> String {
        let shown: Vec<String> = fields.iter().take(most).map(|&field| self.title(field)).collect();
        with_more(&shown, fields.len() - shown.len())
    }

    pub(super) fn text(&self, record: usize, field: usize) -> &str {
        let (row, column) = self.place(record, field);
        row.cell(column)
    }

    /// The text of a cell on which the answer depends. A workbook may have lost its value.
    pub(super) fn checked(&self, record: usize, field: usize) -> Result<&str, Error> {
        let (row, column) = self.place(record, field);
        row.checked(column).map_err(|fault| self.invalid(record, field, fault))
    }

    pub(super) fn kind(&self, record: usize, field: usize) -> CellKind {
        let (row, column) = self.place(record, field);
        row.kind(column)
    }

    /// The cells of `field` that are not empty.
    pub(super) fn values(&self, field: usize) -> impl Iterator<Item = &str> + Clone {
        self.records().map(move |record| self.text(record, field)).filter(|text| !text.is_empty())
    }

    /// Whether a number seems cut in two at its comma, pushing the rest of its row to the right.
    pub(super) fn is_cut_at_comma(&self, record: usize, field: usize) -> bool {
        let (row, column) = self.place(record, field);
        self.delimiter == Some(Delimiter::Byte(b','))
            && row.len() > self.rows[0].len()
            && matches!(row.cell(column + 1).as_bytes(), [b'0'..=b'9', b'0'..=b'9', ..])
    }

    pub(super) fn check_budget(&self) -> Result<(), Error> {
        self.budget.check().map_err(|stop| Error::stopped(&self.file, stop))
    }

    /// Where a record is, for a message.
    pub(super) fn whereabouts(&self, record: usize) -> String {
        let (row, column) = self.place(record, 0);
        if self.is_turned {
            format!("column {}", column + 1)
        } else {
            format!("line {}", row.line())
        }
    }

    /// The setting `name`, such as `name_column`, with a value that picks `field`.
    pub(super) fn setting_to_pick(&self, name: &'static str, field: usize) -> Setting {
        match typable(self.heading(field)) {
            Some(heading) => Setting::text(name, heading),
            // Only a column can be picked by its number.
            None if self.is_turned => Setting::named(name),
            None => Setting::number(name, self.fields[field] as u64 + 1),
        }
    }

    /// The setting that leaves out `record`, which is called `label`.
    pub(super) fn setting_to_ignore_record(&self, record: usize, label: &str) -> Setting {
        let (row, column) = self.place(record, 0);
        if self.is_turned { ignore_column(label, column) } else { ignore_row(label, row) }
    }

    /// The setting that leaves out `field`.
    pub(super) fn setting_to_ignore(&self, field: usize) -> Setting {
        let (row, column) = self.place(0, field);
        let heading = self.heading(field);
        if self.is_turned { ignore_row(heading, row) } else { ignore_column(heading, column) }
    }

    pub(super) fn invalid(&self, record: usize, field: usize, cause: impl Into<Message>) -> Error {
        let (row, column) = self.place(record, field);
        Error::invalid(&self.file, cause).at_line(row.line()).at_column(column as u64 + 1)
    }

    pub(super) fn invalid_header(&self, cause: impl Into<Message>) -> Error {
        Error::invalid(&self.file, cause).at_line(self.rows[0].line())
    }

    pub(super) fn no_field(&self, name: &str) -> Error {
        let hint = suggest(name, self.fields().map(|field| self.heading(field)));
        self.invalid_header(format!("there is no heading {}; {hint}", quoted(name)))
    }

    /// The field that the user calls `name`: by its heading, or a column by its number.
    pub(super) fn field_named(&self, name: &str) -> Result<usize, Error> {
        let key = folded(name);
        let is_at = |&field: &usize| !self.is_turned && (self.fields[field] + 1).to_string() == key;
        let by_heading = self.fields().find(|&field| folded(self.heading(field)) == key);
        by_heading.or_else(|| self.fields().find(is_at)).ok_or_else(|| self.no_field(name))
    }

    /// The field that the user has chosen with `setting`, if any.
    pub(super) fn field_chosen(
        &self,
        setting: &'static str,
        name: &Option<String>,
    ) -> Result<Option<usize>, Error> {
        let field = name.as_ref().map(|name| self.field_named(name));
        field.transpose().map_err(|error| error.blaming(setting))
    }

    /// Like [`field_named`](Self::field_named), but a heading that is there twice is an error.
    pub(super) fn only_field_named(&self, name: &str) -> Result<usize, Error> {
        let key = folded(name);
        self.only_field(|heading| folded(heading) == key)?
            .map_or_else(|| self.field_named(name), Ok)
    }

    /// The field whose heading `is_wanted`. It is an error if there are several.
    pub(super) fn only_field(
        &self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<usize>, Error> {
        let fields: Vec<usize> = self.fields().filter(|&it| is_wanted(self.heading(it))).collect();
        if let [_, second, ..] = fields[..] {
            let cause = format!("{} mean the same; rename one", self.titles(6, &fields));
            return Err(self.invalid(0, second, cause));
        }
        Ok(fields.first().copied())
    }

    fn place(&self, record: usize, field: usize) -> (&Row, usize) {
        let record = self.records[record];
        let field = self.fields[field];
        if self.is_turned { (&self.rows[field], record) } else { (&self.rows[record], field) }
    }
}

fn ignore_column(heading: &str, column: usize) -> Setting {
    match typable(heading) {
        Some(heading) => Setting::text("ignore_column", heading),
        None => Setting::number("ignore_column", column as u64 + 1),
    }
}

fn ignore_row(label: &str, row: &Row) -> Setting {
    match typable(label) {
        Some(label) => Setting::text("ignore_row", label),
        None => Setting::number("ignore_row", row.line()),
    }
}

/// `label` as it can be copied from a message, unless it is blank, long or has no printable form.
/// Labels match whatever their spacing, so a space can stand for a line break.
fn typable(label: &str) -> Option<String> {
    let line = label.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = (1..=MOST_CHARACTERS_TO_TYPE).contains(&line.chars().count());
    (fits && !line.contains(is_control)).then_some(line)
}

/// Removes the entries that are named, or else those at a place, and returns them.
fn remove(
    entries: &mut Vec<usize>,
    is_named: impl Fn(usize) -> bool,
    is_at: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let named: Vec<usize> = entries.extract_if(.., |entry| is_named(*entry)).collect();
    if named.is_empty() { entries.extract_if(.., |entry| is_at(*entry)).collect() } else { named }
}
