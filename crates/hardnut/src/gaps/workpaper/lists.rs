//! The sheets after the first: one for each kind of finding, with the user's own rows.

use super::super::findings::{Entry, Positions, each_finding, each_row};
use super::super::found::Listing;
use super::super::{CellType, Kind, Omission, Report, Row, Rows, Series};
use super::Failure;
use super::sheet::Sheet;
use super::value::Value;

/// Writes the lists of one report. Each method says whether a cap cut its list.
pub(super) struct Lists<'a> {
    report: &'a Report,
    listing: Listing,
    /// The user's own.
    columns: &'a [String],
    positions: Positions<'a>,
}

impl<'a> Lists<'a> {
    pub(super) fn new(report: &'a Report, listing: Listing) -> Self {
        let columns = report.rows().as_ref().map_or(&[][..], Rows::columns);
        Self { report, listing, columns, positions: Positions::of(columns) }
    }

    /// A line for each row behind each finding of this `kind`, or for the finding if it has none.
    pub(super) fn findings(&self, kind: Kind, sheet: &mut Sheet) -> Result<bool, Failure> {
        let own: &[&str] = match kind {
            Kind::Missing => &["First missing", "Last missing", "Count", "Side"],
            Kind::Duplicated => &["Id", "Times"],
            Kind::OutOfOrder => &["Earlier id", "Later id"],
            _ => &["First", "Last", "Count", "Times"],
        };
        let headings =
            ["Finding"].into_iter().chain(self.series_headings()).chain(own.iter().copied());
        sheet.headings(headings.chain(self.row_headings()))?;
        let mut number = 0u64;
        each_finding(self.report, self.listing, &[kind], |series, entry, rows| {
            number += 1;
            let mut line = |row: Option<&Row>, side| {
                let start = [Value::count(number)].into_iter().chain(self.series_values(series));
                let values = start.chain(values_of(entry, side));
                sheet.row(values.chain(row.into_iter().flat_map(|row| self.row_values(row))))?;
                if sheet.is_full() { Err(Failure::SheetIsFull) } else { Ok(()) }
            };
            let Some(first) = rows.next().transpose()? else { return line(None, "") };
            // A gap at the start of a range has only the row after it.
            let has_both_sides =
                series.present.is_some_and(|(first, _)| first < entry.finding.first);
            let second = rows.next().transpose()?;
            line(
                Some(&first),
                if has_both_sides || second.is_some() { "before" } else { "after" },
            )?;
            second.into_iter().map(Ok).chain(rows).try_for_each(|row| line(Some(&row?), "after"))
        })
    }

    pub(super) fn omitted(&self, omission: Omission, sheet: &mut Sheet) -> Result<bool, Failure> {
        let has_fault = omission == Omission::Skipped;
        sheet.headings(has_fault.then_some("Fault").into_iter().chain(self.row_headings()))?;
        let rows = self.report.rows().into_iter().flat_map(|rows| rows.omitted(omission));
        each_row(rows, self.listing.max_ranges, |row| {
            let fault = has_fault.then(|| Value::Text(row.fault.as_deref().unwrap_or_default()));
            sheet.row(fault.into_iter().chain(self.row_values(&row)))?;
            if sheet.is_full() { Err(Failure::SheetIsFull) } else { Ok(()) }
        })
    }

    /// A line for each series, with its range and its counts of these `kinds`.
    pub(super) fn series(&self, kinds: &[Kind], sheet: &mut Sheet) -> Result<bool, Failure> {
        let titles: Vec<String> = kinds.iter().map(|&kind| super::title(kind)).collect();
        let headings = self.series_headings().chain(["From", "To", "Present", "Allowed"]);
        sheet.headings(headings.chain(titles.iter().map(String::as_str)))?;
        let left_out = self.listing.each_series(self.report, |_, series| {
            let ends = series.range.map(|(from, to)| [from, to].map(|end| series.spell(end)));
            let ends = ends.unwrap_or_default();
            let ends = ends.iter().map(|end| Value::of(end, CellType::Unknown));
            let kinds = [Kind::Single, Kind::Allowed].iter().chain(kinds);
            let counts = kinds.map(|&kind| Value::count(series.counts.of(kind)));
            sheet.row(self.series_values(series).chain(ends).chain(counts))?;
            if sheet.is_full() { Err(Failure::SheetIsFull) } else { Ok(()) }
        })?;
        Ok(left_out > 0)
    }

    fn series_headings(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let summary = self.report.summary();
        ["Series"].into_iter().chain(summary.keys()).chain(summary.has_runs().then_some("Run"))
    }

    fn series_values<'s>(&self, series: &'s Series) -> impl Iterator<Item = Value<'s>> + use<'s> {
        let keys = series.keys.iter().map(|key| Value::of(key, CellType::Unknown));
        let run = self.report.summary().has_runs().then(|| Value::count(series.run));
        [Value::Text(&series.name)].into_iter().chain(keys).chain(run)
    }

    fn row_headings(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        ["File", "Line"].into_iter().chain(self.columns.iter().map(String::as_str))
    }

    fn row_values<'r>(&self, row: &'r Row) -> impl Iterator<Item = Value<'r>> + use<'r> {
        let cells = self.positions.arrange(row).into_iter();
        let cells = cells.map(|cell| cell.map_or(Value::Empty, |it| Value::of(&it.text, it.kind)));
        [Value::Text(&row.file), Value::count(row.line)].into_iter().chain(cells)
    }
}

/// Those under the headings of its kind. A row lies on this `side` of a gap.
fn values_of<'a>(entry: &Entry<'a>, side: &'a str) -> Vec<Value<'a>> {
    let [first, last] = [entry.first, entry.last].map(|id| Value::of(id, CellType::Unknown));
    let count = Value::count(entry.finding.ids);
    let times = Value::count(entry.finding.times);
    match entry.finding.kind {
        Kind::Missing => vec![first, last, count, Value::of(side, CellType::Text)],
        Kind::Duplicated => vec![first, times],
        Kind::OutOfOrder => vec![first, last],
        _ => vec![first, last, count, times],
    }
}
