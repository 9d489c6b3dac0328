//! The questions that need the rows themselves: which lie behind a finding, and whether a column
//! rises with the ids.
//!
//! Findings are few and rows are many. So the ids are counted first, as if nothing more were asked,
//! and then an [`Examination`] reads the inputs again. A [`Witness`] on each thread keeps what is
//! wanted of each row, and that is sorted by id, on disk if need be. The report then goes through
//! its findings and those rows side by side.

mod examination;
mod order;
mod rows;
mod transcript;
mod wanted;
mod witness;

use std::sync::Arc;

use hardnut_input::{Files, Setting, message, quoted};

pub(crate) use examination::Examination;
pub(crate) use rows::Fetched;
pub use rows::{Omission, Row, Rows};
pub(crate) use transcript::Transcript;
pub use transcript::{Cell, CellType};
pub(crate) use witness::{Sightings, Witness};

use crate::error::list;
use crate::ids::{Recipe, folded};
use crate::inputs::{Input, Inputs};
use crate::read::{Account, Role, Scan, Stage};
use crate::{Error, Reading, Report, Summary};
use order::{Order, OrdinalReader};
use wanted::Wanted;
use witness::Task;

/// All that it takes to read the rows of a summary again, just as they were read.
pub(crate) struct Origin {
    pub inputs: Vec<Input>,
    pub reading: Reading,
    /// The options that were given, and the recipe that was made of them.
    pub told: Recipe,
    pub recipe: Recipe,
    /// The ids in those inputs. Any others came from saved summaries.
    pub rows: u64,
}

/// Finds where the column that [`Reading::order_by`] names falls from one id to the next, for a
/// [`Report`] to list. It does nothing without such a column.
///
/// It sorts all the rows: O(n log n) time, within the budget's memory, and about 50 bytes a row of
/// temporary files.
pub fn check_order(summary: &mut Summary, files: &dyn Files) -> Result<(), Error> {
    let Some(origin) = summary.origin.clone() else { return Ok(()) };
    let Some(column) = &origin.reading.order_by else { return Ok(()) };
    if origin.rows < summary.account.rows {
        return Err(Error::option("order-by", column, "a saved summary holds no rows to compare"));
    }
    let task = Task::Order(OrdinalReader::new(&origin.recipe));
    let order = Order::new(column, origin.reading.skip_bad);
    let examination = examine(summary, &origin, files, task, Some(order))?;
    let (falls, note) = examination.into_falls()?;
    summary.falls = Some(falls);
    summary.account.always_note(note);
    Ok(())
}

/// Reads the rows behind the findings of `report`, for [`Report::rows`]. Only the columns in `shown`
/// are kept, if there are any. It does nothing unless [`Reading::keeps_rows`] was set.
///
/// It takes one pass over the inputs, and O(r log r) for r such rows, within the budget's memory.
pub fn fetch_rows(
    report: &mut Report,
    files: &dyn Files,
    shown: &[String],
    with_duplicates: bool,
) -> Result<(), Error> {
    let summary = report.summary();
    let Some(origin) = summary.origin.clone().filter(|it| it.reading.keeps_rows) else {
        return Ok(());
    };
    let memory = summary.tape.bytes.scratch.budget().memory_left() / 4;
    let wanted = Wanted::by(report, with_duplicates, memory)?;
    let Account { skipped, blank, ignored, rows, .. } = summary.account;
    let has_none = wanted.is_empty() && [skipped, blank, ignored] == [0; 3];
    let task = Task::Rows {
        wanted: Arc::new(wanted),
        shown: shown.iter().map(|name| folded(name)).collect(),
        clock: origin.recipe.syntax()?.clock.filter(|clock| clock.can_repeat()),
        keeps_all: origin.recipe.wrap.or(origin.recipe.restart).is_some(),
    };
    let examination = match has_none {
        true => Examination::new(task, None, &summary.tape.bytes.scratch),
        false => examine(summary, &origin, files, task, None)?,
    };
    let fetched = examination.into_rows()?;
    check_shown(shown, &fetched, &summary.account)?;
    let note = (origin.rows < rows).then(|| {
        message!(Setting::on("rows"), " shows no rows of a saved summary, which holds none")
    });
    report.add_rows(fetched, note);
    Ok(())
}

fn examine(
    summary: &Summary,
    origin: &Origin,
    files: &dyn Files,
    task: Task,
    order: Option<Order>,
) -> Result<Examination, Error> {
    let scratch = &summary.tape.bytes.scratch;
    let inputs = Inputs::new(files, origin.inputs.clone(), scratch);
    let mut account = Account::default();
    let scan = Scan::new(&origin.reading, Role::Data, &origin.told, &mut account, scratch);
    let scan = scan.trying(origin.recipe.clone(), Stage::Retrial);
    let examination = scan.examine(inputs.sources(), Examination::new(task, order, scratch))?;
    if account.rows == origin.rows { Ok(examination) } else { Err(Error::InputChanged) }
}

/// Fails on a column to show that neither the first table nor any of the rows has.
fn check_shown(shown: &[String], fetched: &Fetched, account: &Account) -> Result<(), Error> {
    let known = || account.columns.iter().chain(fetched.columns());
    let is_unknown = |name: &&String| {
        let is_number =
            name.trim().parse().is_ok_and(|it| (1..=account.columns.len()).contains(&it));
        !is_number && !known().any(|column| folded(column) == folded(name))
    };
    // A log has no columns but its text.
    let Some(name) = shown.iter().filter(|name| folded(name) != "text").find(is_unknown) else {
        return Ok(());
    };
    let cause = match &account.columns[..] {
        [] => format!("the only column is {}", quoted("text")),
        columns => format!("there is no such column; the columns are {}", list(columns, ", ")),
    };
    Err(Error::option("show", name, cause))
}
