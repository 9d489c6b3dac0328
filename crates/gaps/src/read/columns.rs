//! Which column of a table holds the ids.

use std::collections::BTreeMap;

use hardnut_input::table::Row;
use hardnut_input::{printable, quoted};

use super::extractor::offer;
use super::pattern::Pattern;
use super::{Role, Scan};
use crate::error::list;
use crate::ids::{Fault, Recipe, Sink};
use crate::{Error, time};

/// Columns further right are chosen only by name or number.
pub(super) const MOST_COLUMNS_COMPARED: usize = 256;

/// The first rows of a table, column by column.
#[derive(Default)]
pub(super) struct Columns {
    /// Numbers from 1, if there is no header.
    pub names: Vec<String>,
    pub has_header: bool,
    pub cells: Vec<Vec<String>>,
    pub rows: usize,
    /// About how many rows the whole table has, if that is known.
    pub all_rows: Option<u64>,
}

/// The columns to read, from 0.
#[derive(Clone, Default)]
pub(super) struct Selection {
    pub id: usize,
    pub group: Option<usize>,
    /// The header of the ids, which comes again where files have been joined.
    pub heading: Option<String>,
}

impl Selection {
    #[inline]
    pub(super) fn is_heading(&self, cell: &[u8]) -> bool {
        self.heading.as_ref().is_some_and(|heading| heading.as_bytes() == cell)
    }

    pub(super) fn offer(
        &self,
        row: &Row,
        pattern: &mut Option<Pattern>,
        sink: &mut impl Sink,
    ) -> Result<bool, Box<Fault>> {
        let cell = |column| row.checked(column).map(str::as_bytes).map_err(Fault::Cell);
        let (id, group) = (cell(self.id)?, self.group.map(cell).transpose()?.unwrap_or_default());
        if self.is_heading(id) { Ok(false) } else { offer(pattern, [id, group], sink) }
    }
}

/// How much a column looks like a sequence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    None,
    /// Its cells are ids.
    Readable,
    /// They are dates, and few repeat.
    DistinctDates,
    /// They are counters, and few repeat.
    Distinct,
    /// They are dates that keep a rhythm, or counters that fill much of their range.
    DenseDates,
    Dense,
}

impl Columns {
    pub(super) fn of_rows(header: Option<&Row>, rows: &[Row]) -> Self {
        let filled = |row: &Row| {
            row.cells()
                .enumerate()
                .filter(|(_, cell)| !cell.is_empty())
                .last()
                .map_or(0, |(last, _)| last + 1)
        };
        let width = rows.iter().chain(header).map(filled).max().unwrap_or(0);
        let name = |column: usize| match header.map_or("", |header| header.cell(column)) {
            "" => (column + 1).to_string(),
            name => name.to_owned(),
        };
        let cells = |column| rows.iter().map(|row| row.cell(column).to_owned()).collect();
        Self {
            names: (0..width).map(name).collect(),
            has_header: header.is_some(),
            cells: (0..width.min(MOST_COLUMNS_COMPARED)).map(cells).collect(),
            rows: rows.len(),
            all_rows: None,
        }
    }

    /// The column with this name, in any case, or else with this number.
    pub(super) fn position(&self, wanted: &str) -> Option<usize> {
        let lower = wanted.trim().to_lowercase();
        let number =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.names.len());
        (self.names.iter().position(|name| name == wanted))
            .or_else(|| self.names.iter().position(|name| name.to_lowercase() == lower))
            .or_else(number)
    }

    /// The columns that were asked for. If none was: that of the inputs before, or the only one,
    /// or the one that clearly is a sequence.
    pub(super) fn select(&self, file: &str, scan: &mut Scan<'_>) -> Result<Selection, Error> {
        if self.names.is_empty() {
            return Ok(Selection::default());
        }
        let require = |wanted: &str| {
            let columns = list(&self.names, ", ");
            let cause = format!("there is no column {}; the columns are {columns}", quoted(wanted));
            self.position(wanted).ok_or_else(|| Error::in_file(file, cause))
        };
        let group = match (scan.recipe.by.as_deref(), scan.role) {
            (by, Role::Expected) => {
                by.and_then(|by| self.position(by)).filter(|_| self.names.len() > 1)
            }
            (by, Role::Data) => by.map(require).transpose()?,
        };
        let id = match (
            &scan.reading.column,
            scan.recipe.column.as_ref().and_then(|it| self.position(it)),
        ) {
            (Some(column), _) => require(column)?,
            (None, Some(usual)) => usual,
            (None, None) => self.choose(file, group, scan)?,
        };
        scan.note_column(&self.names, &self.names[id]);
        // A column without a heading is named by its number, which may well be an id.
        let is_heading = |name: &String| self.has_header && *name != (id + 1).to_string();
        Ok(Selection { id, group, heading: Some(self.names[id].clone()).filter(is_heading) })
    }

    pub(super) fn choose(
        &self,
        file: &str,
        group: Option<usize>,
        scan: &mut Scan<'_>,
    ) -> Result<usize, Error> {
        let is_filled = |&column: &usize| self.cells[column].iter().any(|cell| !cell.is_empty());
        let others: Vec<usize> = (0..self.cells.len())
            .filter(|&column| Some(column) != group)
            .filter(is_filled)
            .collect();
        if others.len() < 2 {
            return Ok(others.first().copied().unwrap_or(0));
        }
        let promises: Vec<_> =
            others.iter().map(|&column| self.promise(column, group, scan.recipe)).collect();
        let best = promises.iter().copied().max().unwrap_or(Promise::None).max(Promise::Readable);
        // A column of dates is the sequence only if nothing else could be.
        let least = if best == Promise::DenseDates { Promise::Distinct } else { best };
        let candidates: Vec<usize> = others
            .iter()
            .zip(promises)
            .filter(|(_, promise)| *promise >= least)
            .map(|(&column, _)| column)
            .collect();
        let [chosen] = candidates[..] else {
            let may_all_be_ids = !self.has_header && candidates.len() == others.len();
            let candidates = candidates.iter().map(|&column| self.names[column].clone()).collect();
            return Err(Error::ColumnUnclear {
                file: file.to_owned(),
                columns: self.names.clone(),
                candidates,
                may_all_be_ids,
            });
        };
        let (file, name) = (printable(file), quoted(&self.names[chosen]));
        scan.account.note(format!("{file}: the ids are in column {name}; --column changes that"));
        scan.recipe.column.get_or_insert_with(|| self.names[chosen].clone());
        Ok(chosen)
    }

    pub(super) fn promise(&self, column: usize, group: Option<usize>, recipe: &Recipe) -> Promise {
        let cells: Vec<&str> = self.cells[column].iter().map(String::as_str).collect();
        let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let are_dates = time::are_dates(&filled, &Recipe::default());
        let mut recipe = recipe.clone();
        let is_dated = recipe.every.is_some() || recipe.date_format.is_some();
        let syntax = recipe.infer(&filled, true).and_then(|()| recipe.syntax());
        let (Ok(syntax), None) = (syntax, &recipe.pattern) else {
            return if are_dates && is_dated {
                Promise::Dense
            } else if are_dates {
                Promise::Readable
            } else {
                Promise::None
            };
        };
        let groups = group.and_then(|group| self.cells.get(group));
        let mut series: BTreeMap<_, Vec<i128>> = BTreeMap::new();
        for (row, cell) in cells.iter().enumerate().filter(|(_, cell)| !is_amount(cell)) {
            if let Ok(id) = syntax.parse(cell) {
                let group = groups.and_then(|groups| groups.get(row));
                series.entry((group, id.prefix, id.suffix)).or_default().push(id.value);
            }
        }
        let readable: usize = series.values().map(Vec::len).sum();
        if 3 * readable < 2 * filled.len() || 2 * filled.len() < cells.len() {
            return Promise::None;
        } else if is_dated {
            return if are_dates { Promise::Dense } else { Promise::Readable };
        }
        let (mut distinct, mut span) = (0.0, 0.0);
        for values in series.values_mut() {
            values.sort_unstable();
            values.dedup();
            distinct += values.len() as f64;
            span += (values[values.len() - 1] - values[0]) as f64 / recipe.step.unwrap_or(1) as f64
                + 1.0;
        }
        let needed = if readable < 50 { 0.6 } else { 0.9 };
        if distinct < needed * readable as f64
            || (group.is_none() && 3 * series.len() > 2 * readable)
        {
            return Promise::Readable;
        }
        // The first rows of a shuffled table are sparse, but all its rows would fill their range.
        let would_fill = |rows: u64| (0.5..2.0).contains(&(rows as f64 / span));
        match (distinct >= 0.25 * span || self.all_rows.is_some_and(would_fill), are_dates) {
            (true, false) => Promise::Dense,
            (true, true) => Promise::DenseDates,
            (false, false) => Promise::Distinct,
            (false, true) => Promise::DistinctDates,
        }
    }
}

/// Such as `9.00` or `$12`.
fn is_amount(cell: &str) -> bool {
    let is_decimal = cell.bytes().all(|byte| byte.is_ascii_digit() || b" .,-".contains(&byte))
        && matches!(cell.as_bytes(), [.., b'.' | b',', _, _]);
    is_decimal || cell.contains(['$', '€', '£', '¥', '%'])
}
