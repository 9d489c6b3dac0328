//! The CSV of an earlier run's findings, read as a list of what is known already.

use hardnut_input::table::{Number, Row};
use hardnut_input::{Message, quoted};

use super::Kind;
use super::lists::{Lists, Named, Target};
use crate::ids::Syntax;
use crate::run::Run;

/// The first columns of a list of findings.
pub const FINDING_COLUMNS: [&str; 8] =
    ["finding", "series", "group", "run", "first", "last", "count", "times"];

/// What such a list calls a row that could not be read. It has no id, and so excuses nothing.
pub const SKIPPED: &str = "skipped";

/// Where each of [`FINDING_COLUMNS`] stands in a list, which may have been through a spreadsheet.
#[derive(PartialEq)]
pub(super) struct Columns([Option<usize>; FINDING_COLUMNS.len()]);

impl Columns {
    /// `None` unless `header` is that of such a list.
    pub(super) fn of(header: &Row) -> Option<Self> {
        let columns = FINDING_COLUMNS.map(|name| header.position(name));
        let [finding, series, _, _, first, last, ..] = columns;
        finding.and(series).and(first).and(last).map(|_| Self(columns))
    }
}

/// Adds the finding in `row` to the `lists`. `has_groups` if the series have any.
pub(super) fn add(
    row: &Row,
    columns: &Columns,
    syntax: &Syntax,
    has_groups: bool,
    lists: &mut Lists,
) -> Result<(), Message> {
    let [label, title, group, run, first, last, _, times] =
        columns.0.map(|column| column.map_or("", |column| without_guard(row.cell(column))));
    let label = label.to_lowercase();
    // The header comes again where lists have been joined.
    if label == FINDING_COLUMNS[0] {
        return match Columns::of(row).as_ref() == Some(columns) {
            true => Ok(()),
            false => Err("this header has other columns than the first".into()),
        };
    }
    if label == SKIPPED {
        return Ok(());
    }
    let kind = Kind::FINDINGS.into_iter().find(|kind| kind.label() == label);
    let kind = kind.ok_or_else(|| format!("{} is no kind of finding", quoted(&label)))?;
    // The title says which digits are the counter, however they would be chosen from this id alone.
    let extent = |id: &str| {
        let counter = title.split_once('#').and_then(|(before, after)| {
            id.strip_prefix(before)?.strip_suffix(after).filter(|_| !after.contains('#'))
        });
        let extent = syntax.parse_bound(counter.unwrap_or(id));
        extent.map(|(id, last)| (id.value, last)).map_err(|fault| fault.problem())
    };
    let found = Run { first: extent(first)?.0, last: extent(last)?.1, times: 1 };
    if found.first > found.last {
        return Err(format!("{} lies beyond {}", quoted(first), quoted(last)).into());
    }
    let series = Named::Title(title.to_owned(), count("run", run)?);
    let target =
        Target { series, group: (has_groups || !group.is_empty()).then(|| group.to_owned()) };
    match kind {
        Kind::Missing => lists.allowed.add(target, found),
        Kind::VoidedPresent => lists.known_voided.add(target, found),
        Kind::OutOfOrder => lists.known_falls.add(target, Run::single(found.last, 1)),
        _ => lists.known_rows.add(target, Run { times: count("times", times)?.max(1), ..found }),
    }
    Ok(())
}

/// Also as pandas writes it in a column with nulls: `1.0`.
fn count(column: &str, text: &str) -> Result<u64, String> {
    let number = Number::parse(text, None).ok().filter(|it| it.scale == 0 && !it.negative);
    let count = number.and_then(|number| number.digits.try_into().ok());
    count.ok_or_else(|| format!("{} in column {} is not a count", quoted(text), quoted(column)))
}

/// Without the apostrophe that keeps a spreadsheet from running it as a formula.
fn without_guard(cell: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    cell.strip_prefix('\'').filter(is_formula).unwrap_or(cell)
}
