//! The first rows of a table, and the columns that are read from it.

use hardnut_input::quoted;
use hardnut_input::table::Row;

use super::candidates::CandidateColumns;
use super::hive::Keys;
use super::pattern::Pattern;
use super::selection::{Cells, Locate, Selection};
use super::{Role, Scan, Stage};
use crate::error::list;
use crate::ids::Fault;
use crate::{Error, time};

/// Columns further right are chosen only by name or number.
pub(super) const MOST_COLUMNS_COMPARED: usize = 256;

/// The first rows of a table, column by column.
#[derive(Default)]
pub(super) struct Columns {
    pub file: String,
    /// Numbers from 1, if there is no header.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Whether the names are paths into JSON, among which a number is no position.
    pub are_paths: bool,
    /// How many of the last `names` were asked for, and not found in the first rows.
    pub assumed: usize,
    /// By column and then by row, for no more than the first [`MOST_COLUMNS_COMPARED`] of `names`.
    pub cells: Vec<Vec<String>>,
    /// That of each row, once they are known.
    pub groups: Vec<String>,
    pub rows: usize,
    /// About how many rows the whole table has, if that is known.
    pub all_rows: Option<u64>,
}

/// One of the first rows.
struct SampleRow<'a> {
    cells: &'a [Vec<String>],
    row: usize,
    columns: &'a [usize],
}

impl SampleRow<'_> {
    fn in_column(&self, column: usize) -> &[u8] {
        self.cells.get(column).and_then(|cells| cells.get(self.row)).map_or(b"", String::as_bytes)
    }
}

impl Cells for SampleRow<'_> {
    fn cell(&self, slot: usize) -> Result<&[u8], Box<Fault>> {
        Ok(self.in_column(self.columns[slot]))
    }

    fn first_filled(&self) -> Option<&[u8]> {
        (0..self.cells.len()).map(|column| self.in_column(column)).find(|cell| !cell.is_empty())
    }
}

impl Locate for Columns {
    /// The column with this name, in any case, or else with this number.
    fn position(&self, wanted: &str) -> Option<usize> {
        let lower = wanted.trim().to_lowercase();
        let is_column = |&at: &usize| at < self.names.len() && !self.are_paths;
        let number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(is_column);
        (self.names.iter().position(|name| name == wanted))
            .or_else(|| self.names.iter().position(|name| name.to_lowercase() == lower))
            .or_else(number)
    }

    fn absence(&self, option: &'static str, name: &str) -> Error {
        let columns = list(&self.all_names(), ", ");
        let cause = format!("there is no column {}; the columns are {columns}", quoted(name));
        Error::option_in_file(option, &self.file, cause)
    }
}

/// A list of one column, which holds the expected ids and nothing else.
struct Nowhere;

impl Locate for Nowhere {
    fn position(&self, _: &str) -> Option<usize> {
        None
    }

    fn absence(&self, option: &'static str, name: &str) -> Error {
        Error::option(option, name, "the list has no such column")
    }
}

impl Columns {
    pub(super) fn of_rows(file: &str, header: Option<&Row>, rows: &[Row]) -> Self {
        let filled = |row: &Row| {
            let columns = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
            columns.last().map_or(0, |(last, _)| last + 1)
        };
        let width = rows.iter().chain(header).map(filled).max().unwrap_or(0);
        let name = |column: usize| match header.map_or("", |header| header.cell(column)) {
            "" => (column + 1).to_string(),
            name => name.to_owned(),
        };
        let cells = |column| rows.iter().map(|row| row.cell(column).to_owned()).collect();
        Self {
            file: file.to_owned(),
            names: (0..width).map(name).collect(),
            has_header: header.is_some(),
            cells: (0..width.min(MOST_COLUMNS_COMPARED)).map(cells).collect(),
            rows: rows.len(),
            ..Self::default()
        }
    }

    /// Those of the file, and then those in its path.
    pub(super) fn all_names(&self) -> Vec<String> {
        let own = &self.names[..self.names.len() - self.assumed];
        let keys = Keys::in_path(&self.file);
        let constants =
            keys.iter().map(|(name, _)| name).filter(|name| self.position(name).is_none());
        own.iter().cloned().chain(constants.map(str::to_owned)).collect()
    }

    /// The columns that were asked for. If none was for the ids: that of the inputs before, or the
    /// only one, or the one that clearly is a sequence.
    pub(super) fn select(&mut self, scan: &mut Scan<'_>) -> Result<Selection, Error> {
        if self.names.is_empty() {
            let mut selection = Selection::default();
            selection.set_id(0);
            return Ok(selection);
        }
        let constants = Keys::in_path(&self.file);
        let mut selection = match scan.role {
            Role::Expected if self.names.len() == 1 => {
                Selection::beside_id(&Nowhere, &constants, scan)
            }
            _ => Selection::beside_id(self, &constants, scan),
        }?;
        let pattern = scan.recipe.pattern.as_deref().filter(|_| scan.role == Role::Data);
        selection.pattern = pattern.map(Pattern::new).transpose()?;
        self.settle_date_parts(&mut selection, scan);
        let told = scan.reading.column.as_deref();
        let named = told.or(scan.recipe.column.as_deref()).map(str::to_owned).unwrap_or_default();
        let position = self.position(&named).filter(|_| !named.is_empty());
        let id = match (position, constants.value_of(&named)) {
            (Some(id), _) => id,
            (None, Some(constant)) => {
                selection.set_constant_id(constant);
                scan.note_column(self, &named);
                return Ok(selection);
            }
            (None, None) if told.is_some() => return Err(self.absence("column", &named)),
            (None, None) => self.choose(&mut selection, scan)?,
        };
        scan.note_column(self, &self.names[id]);
        selection.set_id(id);
        let doubts = selection.columns.iter().filter_map(|&column| self.note_on_namesake(column));
        scan.account.note_on(&self.file, doubts);
        // A column without a heading is named by its number, which may well be an id.
        let is_heading =
            |name: &String| self.has_header && !self.are_paths && *name != (id + 1).to_string();
        selection.heading = Some(self.names[id].clone()).filter(is_heading);
        let is_in_radix = |word: &&String| {
            scan.recipe.radix.is_some_and(|radix| word.chars().all(|it| it.is_digit(radix)))
        };
        if let Some(word) =
            selection.heading.as_ref().filter(|word| told.is_none() && is_in_radix(word))
        {
            let word = quoted(word);
            let note = format!("{word} was taken for a heading; if it is an id, put a 0 before it");
            scan.account.note_on(&self.file, [note]);
        }
        Ok(selection)
    }

    /// A heading stands for the first column that has it, which may not be the one that was meant.
    fn note_on_namesake(&self, column: usize) -> Option<String> {
        let name = self.names.get(column).filter(|name| self.position(name) == Some(column))?;
        let later = (column + 1..self.names.len()).find(|&other| self.names[other] == *name)?;
        Some(format!(
            "columns {} and {} are both headed {}; the first was read, and the other goes by its \
             number",
            column + 1,
            later + 1,
            quoted(name)
        ))
    }

    /// The first rows that show whether the day or the month comes first settle it for all.
    fn settle_date_parts(&self, selection: &mut Selection, scan: &mut Scan<'_>) {
        for (column, part) in selection.date_parts() {
            let shown = || part.order_shown_by(self.cells.get(column)?);
            scan.recipe.day_first_in_keys = scan.recipe.day_first_in_keys.or_else(shown);
            part.day_first = scan.recipe.day_first_in_keys;
        }
    }

    /// Drops the rows that `selection` leaves out, unless that is all, and notes the groups.
    fn narrow(&mut self, selection: &mut Selection) {
        let columns = &selection.columns.clone();
        let rows = (0..self.rows).map(|row| SampleRow { cells: &self.cells, row, columns });
        let counts = |row: &SampleRow<'_>| {
            !selection.ignores(row) && selection.admits(row).is_ok_and(|admits| admits)
        };
        let mut kept: Vec<SampleRow<'_>> = rows.clone().filter(counts).collect();
        if kept.is_empty() {
            kept = rows.collect();
        }
        self.groups = kept.iter().map(|row| selection.group_of(row)).collect();
        let kept: Vec<usize> = kept.iter().map(|row| row.row).collect();
        for cells in self.cells.iter_mut().filter(|cells| !cells.is_empty()) {
            *cells = kept.iter().map(|&row| cells.get(row).cloned().unwrap_or_default()).collect();
        }
        let share = kept.len() as f64 / self.rows.max(1) as f64;
        self.all_rows = self.all_rows.map(|all_rows| (share * all_rows as f64).round() as u64);
        self.rows = kept.len();
    }

    /// The column with the ids, other than those that `selection` has another use for. A trial
    /// starts with the likeliest, and leaves the rest to be tried.
    fn choose(&mut self, selection: &mut Selection, scan: &mut Scan<'_>) -> Result<usize, Error> {
        self.narrow(selection);
        let is_open = |&column: &usize| {
            !selection.columns.contains(&column)
                && self.cells[column].iter().any(|it| !it.is_empty())
        };
        let open: Vec<usize> = (0..self.cells.len()).filter(is_open).collect();
        if open.len() < 2 {
            return Ok(open.first().copied().unwrap_or(0));
        }
        let candidates = CandidateColumns::of(self, &open, selection.time_column(), &scan.told)?;
        let all_rows = self.all_rows.unwrap_or(0);
        let is_tried = scan.stage == Stage::FirstTrial && scan.recipe.column.is_none();
        let index = if is_tried {
            candidates.favourite(all_rows)
        } else {
            let standings: Vec<_> = (0..candidates.list.len())
                .map(|index| candidates.expected(index, all_rows))
                .collect();
            let winner = candidates.winner(&standings)?;
            scan.account.note(candidates.note_on(winner));
            winner
        };
        let chosen = &candidates.list[index];
        let column = chosen.column;
        scan.recipe.column.get_or_insert_with(|| chosen.name.clone());
        if is_tried {
            scan.head.candidates = Some((candidates, index));
        }
        Ok(column)
    }

    /// The cells of `column` that are not empty.
    pub(super) fn filled(&self, column: usize) -> Vec<&str> {
        self.cells[column].iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    /// The columns that hold times without a date.
    pub(super) fn times_of_day(&self) -> Vec<usize> {
        const ENOUGH_CELLS: usize = 20;
        let holds_times = |&column: &usize| {
            let filled = self.cells[column].iter().filter(|cell| !cell.is_empty());
            let few = filled.take(ENOUGH_CELLS);
            let times = few.clone().filter(|cell| time::is_time_of_day(cell)).count();
            2 * times > few.count()
        };
        (0..self.cells.len()).filter(holds_times).collect()
    }
}
