//! A table whose entries are asked for one at a time, and kept.

use hardnut_budget::{Lease, steps};
use hardnut_games::rules::Entry;
use hardnut_games::search::Outcome;

use super::table::{Store, ValueTable};
use crate::{Budget, Error, Stop};

/// Whether an entry shows that play can go on for ever.
pub(super) fn is_endless(entry: Entry) -> bool {
    matches!(entry, Entry::Endless(_) | Entry::Misere(Outcome::Draw))
}

/// Fills `table` row by row. After a stop it keeps the rows that are whole.
pub(super) fn list(
    table: ValueTable,
    budget: &Budget,
    mut entry: impl FnMut(&[u64]) -> Result<Entry, Error>,
) -> Result<ValueTable, Error> {
    let from = table.from;
    let to = table.to;
    let arity = table.variables.len();
    let mut entries = Vec::new();
    let mut lease = Lease::empty(budget);
    let mut meter = budget.meter();
    let mut rows = 0;
    let mut has_cycles = false;
    let outcome = (from..=to).try_for_each(|row| {
        if arity > 1 || rows % 1024 == 0 {
            budget.report(
                format!("{} {row}", table.variables[0]),
                Some(rows as f64 / (to - from + 1) as f64),
            );
        }
        let mut row_has_cycles = false;
        for column in from..from + table.width() {
            meter.spend(steps::LOOKUP)?;
            if entries.len() == entries.capacity() {
                lease.resize(2 * size_of_val(&entries[..]) as u64)?;
            }
            let entry = entry(&[row, column][..arity])?;
            row_has_cycles |= is_endless(entry);
            entries.push(entry);
        }
        rows += 1;
        has_cycles |= row_has_cycles;
        Ok(())
    });
    let stop: Option<Stop> = match outcome {
        Ok(()) => None,
        Err(Error::Stopped(stop)) => Some(stop),
        Err(error) => return Err(error),
    };
    entries.truncate((rows * table.width()) as usize);
    Ok(table.filled(Store::Listed { entries, has_cycles }, rows, stop))
}
