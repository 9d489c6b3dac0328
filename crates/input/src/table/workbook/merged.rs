//! A merged cell is stored in its first row and column, and belongs to all that it spans.
//!
//! Merging is also used for looks, so a value is not copied into a row or a column that has nothing
//! of its own, nor along a banner: a row's only cell, running from the table's left edge.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use hardnut_budget::{Meter, steps};

use super::guard::Guard;
use crate::table::top::Top;
use crate::table::{CellKind, Row};
use crate::{Error, MAX_LINE_BYTES};

/// A heading that is merged over more rows than this is a label at the side of the table.
const MAX_HEADER_ROWS: u64 = 3;

/// The lines, from 1, and the columns, from 0, of a merged cell.
#[derive(Clone)]
pub(super) struct Area {
    pub(super) lines: RangeInclusive<u64>,
    pub(super) columns: RangeInclusive<usize>,
}

pub(super) struct Merged {
    /// The areas below the last row, the nearest last.
    ahead: Vec<Area>,
    /// The areas that span the last row, with their values.
    open: Vec<(Area, String, CellKind)>,
    /// The columns that have a heading or a value of their own.
    columns: BTreeSet<usize>,
    first_copied: Option<Area>,
    header_lines: Option<RangeInclusive<u64>>,
    guard: Guard,
    meter: Meter,
}

impl Merged {
    pub(super) fn new(mut areas: Vec<Area>, guard: Guard) -> Self {
        areas.retain(|area| !area.lines.is_empty() && !area.columns.is_empty());
        areas.sort_by_key(|area| Reverse(*area.lines.start()));
        Self {
            ahead: areas,
            open: Vec::new(),
            columns: BTreeSet::new(),
            first_copied: None,
            header_lines: None,
            meter: guard.budget.meter(),
            guard,
        }
    }

    /// Fills the header and the rows of `top`. Later rows go to [`fill`](Self::fill), in order.
    pub(super) fn fill_top(&mut self, top: &mut Top) -> Result<(), Error> {
        top.titles.iter().for_each(|title| self.advance_to(title));
        if let Some(header) = &mut top.header {
            // No columns are known yet, so headings come down from above but do not spread.
            self.fill(header)?;
            self.take_lower_headings(header, &mut top.rows)?;
        }
        self.columns = top.header.iter().chain(&top.rows).flat_map(filled_columns).collect();
        let mut bytes = 0;
        for row in &mut top.rows {
            self.fill(row)?;
            bytes += row.text.len() as u64;
            self.guard.check_memory(bytes)?;
        }
        Ok(())
    }

    /// Copies into the empty cells of `row` the merged cells that span them.
    pub(super) fn fill(&mut self, row: &mut Row) -> Result<(), Error> {
        self.advance_to(row);
        let is_lone = !self.open.is_empty() && row.filled().count() == 1;
        let left_edge = self.columns.first().copied().unwrap_or(0);
        for (area, text, kind) in &self.open {
            let first = *area.columns.start();
            let is_banner = is_lone && *area.lines.start() == row.line && first <= left_edge;
            let last = if is_banner { first } else { *area.columns.end() };
            for &column in [first].iter().chain(self.columns.range(first..=last)) {
                self.meter
                    .spend(steps::RECORD + text.len() as u64)
                    .map_err(|it| self.guard.stopped(it))?;
                if row.text.len() > MAX_LINE_BYTES {
                    return Err(self.guard.damaged("a row is too long").at_line(row.line));
                }
                if row.cell(column).is_empty() {
                    row.set(column, text, *kind);
                    self.first_copied.get_or_insert_with(|| area.clone());
                }
            }
        }
        Ok(())
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let header = self.header_lines.as_ref().map(|lines| {
            format!("rows {} to {} were read as one header", lines.start(), lines.end())
        });
        let cells = self.first_copied.as_ref().map(|area| {
            format!("merged cells, such as {area}, count in every row and column that they span")
        });
        header.into_iter().chain(cells)
    }

    fn advance_to(&mut self, row: &Row) {
        self.open.retain(|(area, ..)| area.lines.contains(&row.line));
        let mut opened = BTreeSet::new();
        while let Some(area) = self.ahead.pop_if(|area| *area.lines.start() <= row.line) {
            let column = *area.columns.start();
            let text = row.cell(column);
            if *area.lines.start() == row.line && !text.is_empty() && opened.insert(column) {
                self.open.push((area, text.to_owned(), row.kind(column)));
            }
        }
    }

    /// Where `Name` is merged downwards beside `Skills`, the rows that it spans hold headings too.
    /// Each column takes its lowest, after that of its group if it would not be the only one.
    fn take_lower_headings(&mut self, header: &mut Row, rows: &mut Vec<Row>) -> Result<(), Error> {
        let ends = self.open.iter().map(|(area, ..)| *area.lines.end());
        let last = ends.filter(|&end| end < header.line + MAX_HEADER_ROWS).max().unwrap_or(0);
        let count = rows.iter().take_while(|row| row.line <= last).count();
        for lower in rows.drain(..count) {
            let mut groups = header.clone();
            for (area, text, kind) in &self.open {
                for column in filled_columns(&lower).filter(|it| area.columns.contains(it)) {
                    groups.set(column, text, *kind);
                    self.guard.check_memory(groups.text.len() as u64)?;
                }
            }
            let repeats = lower.filled().collect::<BTreeSet<_>>().len() < lower.filled().count();
            for column in filled_columns(&lower) {
                let group = if repeats { groups.cell(column) } else { "" };
                header.set(column, &format!("{group} {}", lower.cell(column)), lower.kind(column));
            }
            self.header_lines = Some(header.line..=lower.line);
            self.advance_to(&lower);
        }
        Ok(())
    }
}

fn filled_columns(row: &Row) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&column| !row.cell(column).is_empty())
}

/// As `A2:B4`.
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}:", letters(*self.columns.start()), self.lines.start())?;
        write!(f, "{}{}", letters(*self.columns.end()), self.lines.end())
    }
}

fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
