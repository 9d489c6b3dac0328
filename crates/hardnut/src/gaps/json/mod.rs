//! The answer as one JSON object, written as it is found.
//!
//! Serde writes fields in order, and each list here walks the report while it is serialised. So
//! memory is O(1), and the fields after a list can say how it ended. A limit ends the lists but not
//! the serialiser, which closes what is open: the output is still whole JSON.

mod rows;

use std::cell::{Cell, RefCell};
use std::io::Write;

use serde::ser::{self, SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::findings::each_entry;
use super::found::Found;
use super::{Counts, Fingerprint, GapsError, Kind, Omission, Report, Series, Walk};
use crate::view::write_json;
use crate::{Error, Stop};
use rows::{AllFindings, Omitted};

const LISTS: [(Kind, &str); 7] = [
    (Kind::Missing, "missing"),
    (Kind::Duplicated, "duplicates"),
    (Kind::OutOfRange, "out_of_range"),
    (Kind::OffStep, "off_step"),
    (Kind::Unexpected, "unexpected"),
    (Kind::VoidedPresent, "voided_present"),
    (Kind::OutOfOrder, "out_of_order"),
];

/// Says whether a cap left anything out.
pub(super) fn write(found: &Found, out: &mut dyn Write) -> Result<bool, Error> {
    let state = State::new(found);
    let written = write_json(&Document::new(&state), out);
    if let Some(failure) = state.failure.take() {
        return Err(failure);
    }
    written?;
    match state.stop.get() {
        Some(stop) => Err(stop.into()),
        None => Ok(state.is_cut.get()),
    }
}

/// How the writing has gone so far. It is in cells, since `Serialize` takes `&self`.
struct State<'a> {
    found: &'a Found,
    /// Whether anything has been left out, by a cap or by `stop`.
    is_cut: Cell<bool>,
    /// The limit that has ended the walk. No entry is written once there is one.
    stop: Cell<Option<Stop>>,
    /// Any other end of the walk. An error of serde could carry only its text.
    failure: Cell<Option<Error>>,
}

/// Why a list has ended early. `E` is the serialiser's error.
enum Interruption<E> {
    Walk(GapsError),
    Output(E),
}

impl<E> From<GapsError> for Interruption<E> {
    fn from(error: GapsError) -> Self {
        Self::Walk(error)
    }
}

impl<'a> State<'a> {
    fn new(found: &'a Found) -> Self {
        Self { found, is_cut: Cell::new(false), stop: Cell::new(None), failure: Cell::new(None) }
    }

    /// Fails once a limit has ended the walk.
    fn go_on<E>(&self) -> Result<(), Interruption<E>> {
        self.stop.get().map_or(Ok(()), |stop| Err(Interruption::Walk(stop.into())))
    }

    /// Records the end of a list, which is `Ok(true)` if a cap left something out, and says
    /// whether the list is cut. Only a limit lets the serialiser go on.
    fn end_list<E: ser::Error>(&self, end: Result<bool, Interruption<E>>) -> Result<bool, E> {
        let is_cut = match end {
            Ok(has_more) => has_more,
            Err(Interruption::Walk(GapsError::Stopped(stop))) => {
                self.stop.set(Some(stop));
                true
            }
            Err(Interruption::Walk(failure)) => {
                let error = E::custom(&failure);
                self.failure.set(Some(failure.into()));
                return Err(error);
            }
            Err(Interruption::Output(error)) => return Err(error),
        };
        self.is_cut.set(self.is_cut.get() || is_cut);
        Ok(is_cut)
    }
}

#[derive(Serialize)]
struct Document<'a> {
    rows: u64,
    #[serde(flatten)]
    counts: Counts,
    skipped: u64,
    passed_over: u64,
    filtered_count: u64,
    ignored_count: u64,
    blank_count: u64,
    column: Option<&'a str>,
    columns: &'a [String],
    every: Option<String>,
    radix: Option<u32>,
    series_count: u64,
    series: AllSeries<'a>,
    #[serde(flatten)]
    details: Option<Details<'a>>,
    #[serde(flatten)]
    ending: Ending<'a>,
}

/// The fields that come with the rows.
#[derive(Serialize)]
struct Details<'a> {
    findings: AllFindings<'a>,
    ignored_rows: Omitted<'a>,
    blank_rows: Omitted<'a>,
    inputs: &'a [Fingerprint],
}

impl<'a> Document<'a> {
    fn new(state: &'a State<'a>) -> Self {
        let Found { rows, counts, account, report, .. } = state.found;
        let summary = report.as_ref().map(Report::summary);
        let details = report.as_ref().and_then(Report::rows).map(|_| Details {
            findings: AllFindings(state),
            ignored_rows: Omitted(state, Omission::Ignored),
            blank_rows: Omitted(state, Omission::Blank),
            inputs: &account.inputs,
        });
        Self {
            rows: *rows,
            counts: *counts,
            skipped: account.skipped,
            passed_over: account.passed_over,
            filtered_count: account.filtered,
            ignored_count: account.ignored,
            blank_count: account.blank,
            every: summary.and_then(|it| it.every()).map(|every| every.to_string()),
            radix: summary.and_then(|it| it.radix()),
            column: account.column.as_deref(),
            columns: &account.columns,
            series_count: report.as_ref().map_or(0, Report::series_count),
            series: AllSeries(state),
            details,
            ending: Ending(state),
        }
    }
}

/// The fields that are known only once the series have been written.
struct Ending<'a>(&'a State<'a>);

impl Serialize for Ending<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let State { found, is_cut, stop, .. } = self.0;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("cut", &is_cut.get())?;
        if let Some(stats) = found.stats().filter(|_| found.listing.stats) {
            fields.serialize_entry("stats", &stats)?;
        }
        fields.serialize_entry("complete", &(found.complete && stop.get().is_none()))?;
        fields.end()
    }
}

/// A [`SeriesObject`] for each series that is listed.
struct AllSeries<'a>(&'a State<'a>);

impl Serialize for AllSeries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = self.0;
        let mut list = serializer.serialize_seq(None)?;
        if let Some(report) = &state.found.report {
            let left_out = state.found.listing.each_series(report, |walk, series| {
                let object = SeriesObject::new(walk, series, state)?;
                list.serialize_element(&object).map_err(Interruption::Output)?;
                state.go_on()
            });
            state.end_list(left_out.map(|series| series > 0))?;
        }
        list.end()
    }
}

#[derive(Serialize)]
struct SeriesObject<'a, 'report> {
    name: &'a str,
    group: Option<&'a str>,
    keys: &'a [String],
    run: u64,
    first: Option<String>,
    last: Option<String>,
    from: Option<String>,
    to: Option<String>,
    #[serde(flatten)]
    counts: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    strip: Option<Vec<f64>>,
    #[serde(flatten)]
    findings: Findings<'a, 'report>,
}

impl<'a, 'report> SeriesObject<'a, 'report> {
    fn new(
        walk: &'a mut Walk<'report>,
        series: &'a Series,
        state: &'a State<'a>,
    ) -> Result<Self, GapsError> {
        let spelled = |span: Option<(i128, i128)>| {
            span.map(|(low, high)| (series.spell(low), series.spell(high))).unzip()
        };
        let (first, last) = spelled(series.present);
        let (from, to) = spelled(series.range);
        let strip = state.found.listing.strip.map(|buckets| walk.strip(series, buckets));
        Ok(Self {
            name: &series.name,
            group: series.group.as_deref(),
            keys: &series.keys,
            run: series.run,
            first,
            last,
            from,
            to,
            counts: series.counts,
            strip: strip.transpose()?,
            findings: Findings { walk: RefCell::new(walk), series, state, is_cut: false.into() },
        })
    }
}

/// The fields of a series that are its [`LISTS`], and then whether any of them is cut.
struct Findings<'a, 'report> {
    /// It stands in `series`.
    walk: RefCell<&'a mut Walk<'report>>,
    series: &'a Series,
    state: &'a State<'a>,
    is_cut: Cell<bool>,
}

impl Serialize for Findings<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for (kind, name) in LISTS {
            fields.serialize_entry(name, &List { of: self, kind })?;
        }
        fields.serialize_entry("cut", &self.is_cut.get())?;
        fields.end()
    }
}

/// The findings of one kind: `[first, last]` for a range or a fall, and `[id, times]` for a duplicate.
struct List<'a, 'series, 'report> {
    of: &'a Findings<'series, 'report>,
    kind: Kind,
}

impl Serialize for List<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Findings { walk, series, state, is_cut } = self.of;
        let mut list = serializer.serialize_seq(None)?;
        if state.stop.get().is_none() {
            let most = state.found.listing.max_ranges;
            let end = each_entry(&mut walk.borrow_mut(), series, self.kind, most, |entry| {
                let written = match self.kind {
                    Kind::Duplicated => list.serialize_element(&(entry.first, entry.finding.times)),
                    _ => list.serialize_element(&(entry.first, entry.last)),
                };
                written.map_err(Interruption::Output)
            });
            if state.end_list(end)? {
                is_cut.set(true);
            }
        }
        list.end()
    }
}
