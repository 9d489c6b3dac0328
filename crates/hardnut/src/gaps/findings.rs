//! The findings of a report one by one, as every list of them goes.

use std::collections::HashMap;

use super::found::Listing;
use super::{Cell, Finding, GapsError, Kind, Report, Row, Rows, Series, Walk};

/// One line of a list: a range, a fall, or a single id if it is duplicated.
pub(super) struct Entry<'a> {
    pub finding: Finding,
    pub first: &'a str,
    pub last: &'a str,
}

/// Visits the first `most` entries of one kind, and says whether there are more.
pub(super) fn each_entry<E: From<GapsError>>(
    walk: &mut Walk<'_>,
    series: &Series,
    kind: Kind,
    most: Option<usize>,
    mut visit: impl FnMut(Entry<'_>) -> Result<(), E>,
) -> Result<bool, E> {
    if series.counts.of(kind) == 0 {
        return Ok(false);
    }
    let mut first = String::new();
    let mut last = String::new();
    let findings = match kind {
        Kind::Duplicated => &mut walk.each_id(series, kind) as &mut dyn Iterator<Item = _>,
        _ => &mut walk.findings(series, kind),
    };
    for (index, finding) in findings.enumerate() {
        let finding = finding?;
        if most == Some(index) {
            return Ok(true);
        }
        first.clear();
        series.spell_into(finding.first, &mut first);
        let is_single = finding.last == finding.first;
        if !is_single {
            last.clear();
            series.spell_into(finding.last, &mut last);
        }
        visit(Entry { finding, first: &first, last: if is_single { &first } else { &last } })?;
    }
    Ok(false)
}

/// The rows behind one finding.
pub(super) type Behind<'a> = dyn Iterator<Item = Result<Row, GapsError>> + 'a;

/// Those of `entry`, and none if `rows` were not fetched.
pub(super) fn rows_behind<'a>(
    rows: &'a mut Option<Rows<'_>>,
    series: &Series,
    entry: &Entry<'_>,
) -> impl Iterator<Item = Result<Row, GapsError>> + use<'a> {
    let behind =
        rows.as_mut().map(|rows| Box::new(rows.behind(series, &entry.finding)) as Box<Behind<'a>>);
    behind.into_iter().flatten()
}

/// Visits the entries of these `kinds` that `listing` leaves, series by series, each with its rows.
/// It says whether a cap left any out.
pub(super) fn each_finding<E: From<GapsError>>(
    report: &Report,
    listing: Listing,
    kinds: &[Kind],
    mut visit: impl FnMut(&Series, &Entry<'_>, &mut Behind<'_>) -> Result<(), E>,
) -> Result<bool, E> {
    let mut rows = report.rows();
    let mut is_cut = false;
    let left_out = listing.each_series::<E>(report, |walk, series| {
        for &kind in kinds {
            is_cut |= each_entry(walk, series, kind, listing.max_ranges, |entry| {
                visit(series, &entry, &mut rows_behind(&mut rows, series, &entry))
            })?;
        }
        Ok(())
    })?;
    Ok(is_cut || left_out > 0)
}

/// Visits the first `most` of some `rows`, and says whether there are more.
pub(super) fn each_row<E: From<GapsError>>(
    rows: impl Iterator<Item = Result<Row, GapsError>>,
    most: Option<usize>,
    mut visit: impl FnMut(Row) -> Result<(), E>,
) -> Result<bool, E> {
    for (index, row) in rows.enumerate() {
        if most == Some(index) {
            return Ok(true);
        }
        visit(row?)?;
    }
    Ok(false)
}

/// Where the cells of any row go, in a table that has the `columns` of them all.
pub(super) struct Positions<'a>(HashMap<&'a str, usize>);

impl<'a> Positions<'a> {
    pub(super) fn of(columns: &'a [String]) -> Self {
        Self(columns.iter().map(String::as_str).zip(0..).collect())
    }

    /// The cells of `row`, one for each column.
    pub(super) fn arrange<'r>(&self, row: &'r Row) -> Vec<Option<&'r Cell>> {
        let mut cells = vec![None; self.0.len()];
        for cell in &row.cells {
            cells[self.0[cell.column.as_str()]].get_or_insert(cell);
        }
        cells
    }
}
