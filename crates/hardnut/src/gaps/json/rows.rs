//! The fields that `--rows` adds: each finding with its rows, and the rows that were passed over.

use std::cell::RefCell;

use hardnut_gaps::SKIPPED;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::super::findings::{Behind, each_finding, each_row};
use super::super::{Cell, Omission, Row};
use super::{Interruption, State};

/// A [`FindingObject`] for each finding, and then for each row that was skipped.
pub(super) struct AllFindings<'a>(pub(super) &'a State<'a>);

/// The fields of a row of the CSV, and the rows behind it.
#[derive(Serialize)]
struct FindingObject<'a, 'rows> {
    finding: &'a str,
    series: Option<&'a str>,
    group: Option<&'a str>,
    run: Option<u64>,
    first: Option<&'a str>,
    last: Option<&'a str>,
    count: u128,
    times: u64,
    rows: RowList<'a, 'rows>,
}

struct RowList<'a, 'rows> {
    rows: RefCell<&'a mut Behind<'rows>>,
    most: Option<usize>,
    state: &'a State<'a>,
}

#[derive(Serialize)]
struct RowObject<'a> {
    file: &'a str,
    line: u64,
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<&'a str>,
    cells: Cells<'a>,
}

/// An object with the text of each cell under its column.
struct Cells<'a>(&'a [Cell]);

/// The rows that were passed over in one way.
pub(super) struct Omitted<'a>(pub(super) &'a State<'a>, pub(super) Omission);

impl Serialize for AllFindings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = self.0;
        let listing = state.found.listing;
        let mut list = serializer.serialize_seq(None)?;
        let Some(report) = state.found.report.as_ref().filter(|_| state.stop.get().is_none())
        else {
            return list.end();
        };
        let mut put = |object: FindingObject<'_, '_>| {
            list.serialize_element(&object).map_err(Interruption::Output)?;
            state.go_on()
        };
        let end = each_finding(report, listing, &listing.kinds(), |series, entry, rows| {
            put(FindingObject {
                finding: entry.finding.kind.label(),
                series: Some(&series.name),
                group: series.group.as_deref(),
                run: Some(series.run),
                first: Some(entry.first),
                last: Some(entry.last),
                count: entry.finding.ids,
                times: entry.finding.times,
                rows: RowList { rows: RefCell::new(rows), most: None, state },
            })
        });
        state.end_list(end)?;
        let skipped = report.rows().filter(|_| state.stop.get().is_none());
        let skipped = skipped.into_iter().flat_map(|rows| rows.omitted(Omission::Skipped));
        let end = each_row(skipped, listing.max_ranges, |row| {
            put(FindingObject {
                finding: SKIPPED,
                series: None,
                group: None,
                run: None,
                first: None,
                last: None,
                count: 1,
                times: 1,
                rows: RowList {
                    rows: RefCell::new(&mut std::iter::once(Ok(row))),
                    most: None,
                    state,
                },
            })
        });
        state.end_list(end)?;
        list.end()
    }
}

impl Serialize for Omitted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(state, omission) = self;
        let report = state.found.report.as_ref().filter(|_| state.stop.get().is_none());
        let rows = report.and_then(|report| report.rows()).into_iter();
        let rows = &mut rows.flat_map(|rows| rows.omitted(omission));
        let most = state.found.listing.max_ranges;
        RowList { rows: RefCell::new(rows), most, state }.serialize(serializer)
    }
}

impl Serialize for RowList<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let end = each_row(&mut **self.rows.borrow_mut(), self.most, |row| {
            list.serialize_element(&RowObject::of(&row)).map_err(Interruption::Output)
        });
        self.state.end_list(end)?;
        list.end()
    }
}

impl<'a> RowObject<'a> {
    fn of(row: &'a Row) -> Self {
        Self {
            file: &row.file,
            line: row.line,
            id: row.id.as_deref(),
            fault: row.fault.as_deref(),
            cells: Cells(&row.cells),
        }
    }
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|cell| (&cell.column, &cell.text)))
    }
}
