//! The user's own columns, which rules may group by and an answer gives back.

use hardnut_input::{Error, quoted};

use super::Reader;
use crate::staffing::Column;
use crate::staffing::names::{Matching, Names, folded};
use crate::staffing::rules::parse_copies;

/// Besides its text: a `String`, and the least that an allocator hands out.
const BYTES_PER_CELL: u64 = 56;

impl Reader<'_> {
    /// Keeps the fields `left_out`, and those that settings name. `candidates` has the number of
    /// the candidate in each of `records`. It brings back ignored fields, so it must come last.
    pub(super) fn keep_columns(
        &mut self,
        left_out: &[usize],
        records: &[usize],
        candidates: &[usize],
    ) -> Result<(), Error> {
        let mut named = Vec::new();
        for name in self.named_columns {
            self.grid.restore(name);
            named.push(self.grid.only_field_named(name)?);
        }
        self.fields.copies =
            self.grid.field_chosen("copies_column", &self.settings.copies_column)?;
        let ignored = if self.settings.keeps_ignored { self.grid.restore_all() } else { vec![] };
        let mut fields = [left_out, &named, &ignored].concat();
        fields.sort_by_key(|&field| self.grid.number_of(field));
        fields.dedup();
        self.fields.groups = fields.iter().copied().filter(|it| named.contains(it)).collect();

        let mut headings = Names::new(Matching::Loose);
        for field in fields {
            let is_named = named.contains(&field);
            let Some(cells) = self.cells(field, is_named, records, candidates)? else { continue };
            let number = self.grid.number_of(field);
            let mut heading = match self.grid.heading(field) {
                "" => self.grid.title(field),
                heading => heading.to_owned(),
            };
            while !headings.add(&heading).1 {
                heading = format!("{heading} ({number})");
            }
            self.columns.push(Column { heading, cells });
            if !self.grid.is_turned() {
                self.pending.column_numbers.push(number);
            }
        }
        Ok(())
    }

    /// What `field` says of each candidate, or `None` if that varies among the rows of one.
    fn cells(
        &mut self,
        field: usize,
        is_named: bool,
        records: &[usize],
        candidates: &[usize],
    ) -> Result<Option<Vec<String>>, Error> {
        let grid = &self.grid;
        let count = self.roster.candidate_names().len();
        self.roster.grow(BYTES_PER_CELL * count as u64)?;
        let mut cells = vec![String::new(); count];
        for (&record, &candidate) in records.iter().zip(candidates) {
            let text =
                if is_named { grid.checked(record, field)? } else { grid.text(record, field) };
            let earlier = &mut cells[candidate];
            if text.is_empty() || text == earlier {
                continue;
            }
            if self.fields.copies == Some(field) {
                parse_copies(text).map_err(|cause| grid.invalid(record, field, cause))?;
            }
            if earlier.is_empty() {
                self.roster.grow(text.len() as u64)?;
                text.clone_into(earlier);
            } else if folded(text) != folded(earlier) {
                if !is_named {
                    return Ok(None);
                }
                let name = quoted(&self.roster.candidate_names()[candidate]);
                let values = format!("{} here and {} above", quoted(text), quoted(earlier));
                let cause = format!("{name} has {values}; give each one {}", grid.title(field));
                return Err(grid.invalid(record, field, cause));
            }
        }
        Ok(Some(cells))
    }
}
