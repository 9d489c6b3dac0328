//! The CSV of an earlier run's findings, read as a list of what is known already.

use hardnut_input::table::Row;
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

/// Whether `row` is the header of such a list, which comes again where lists have been joined.
pub(super) fn is_header(row: &Row) -> bool {
    row.cells().take(FINDING_COLUMNS.len()).eq(FINDING_COLUMNS)
}

/// Adds the finding in `row` to the `lists`. `has_groups` if the series have any.
pub(super) fn add(
    row: &Row,
    syntax: &Syntax,
    has_groups: bool,
    lists: &mut Lists,
) -> Result<(), Message> {
    let [label, title, group, run, first, last, _, times] =
        std::array::from_fn(|column| without_guard(row.cell(column)));
    if label == SKIPPED {
        return Ok(());
    }
    let kind = Kind::FINDINGS.into_iter().find(|kind| kind.label() == label);
    let kind = kind.ok_or_else(|| format!("{} is no kind of finding", quoted(label)))?;
    let number = |text: &str| text.parse().map_err(|_| format!("{} is not a count", quoted(text)));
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
    let series = Named::Title(title.to_owned(), number(run)?);
    let target =
        Target { series, group: (has_groups || !group.is_empty()).then(|| group.to_owned()) };
    match kind {
        Kind::Missing => lists.allowed.add(target, found),
        Kind::VoidedPresent => lists.known_voided.add(target, found),
        Kind::OutOfOrder => lists.known_falls.add(target, Run::single(found.last, 1)),
        _ => lists.known_rows.add(target, Run { times: number(times)?.max(1), ..found }),
    }
    Ok(())
}

/// Without the apostrophe that keeps a spreadsheet from running it as a formula.
fn without_guard(cell: &str) -> &str {
    let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
    cell.strip_prefix('\'').filter(is_formula).unwrap_or(cell)
}
