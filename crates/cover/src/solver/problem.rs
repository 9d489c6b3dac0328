//! The problem as the solvers see it: a 0/1 matrix with a row for each skill that is still needed
//! and a column for each candidate who is still free.

use std::sync::OnceLock;

use super::partial::{Fate, Partial};
use crate::lists::{Lists, gather, places_in};
use crate::{Instance, Role};

/// Some optional candidates, by their numbers in the instance, and their cost in units.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Selection {
    pub(super) cost: u64,
    pub(super) candidates: Vec<u32>,
}

/// What is left of an instance after some decisions.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    /// For each column, its cost in units.
    pub(super) costs: Vec<u64>,
    /// For each row, how many more holders it needs.
    pub(super) needs: Vec<u32>,
    /// For each column, its rows, ascending.
    pub(super) columns: Lists,
    rows: OnceLock<Lists>,
    /// For each column, its number in the instance, ascending.
    pub(super) candidates: Vec<u32>,
    /// For each row, its number in the instance, ascending.
    pub(super) skills: Vec<u32>,
    /// Who has been taken on the way here.
    pub(super) taken: Selection,
}

impl Problem {
    /// What the required candidates leave to the optional ones, whose costs `unit` divides.
    pub(super) fn new(instance: &Instance, unit: u64) -> Self {
        let with_role = |role| {
            (0..instance.candidate_count() as u32)
                .filter(move |&candidate| instance.role(candidate as usize) == role)
        };
        let mut unmet = instance.needs().to_vec();
        for &skill in with_role(Role::Required).flat_map(|one| instance.skills(one as usize)) {
            unmet[skill as usize] = unmet[skill as usize].saturating_sub(1);
        }
        let skills: Vec<u32> =
            (0..unmet.len() as u32).filter(|&skill| unmet[skill as usize] > 0).collect();
        let candidates: Vec<u32> = with_role(Role::Optional).collect();
        Self {
            costs: candidates.iter().map(|&one| instance.cost(one as usize) / unit).collect(),
            needs: gather(&unmet, &skills),
            columns: instance.skill_lists().select(&candidates, &places_in(&skills, unmet.len())),
            rows: OnceLock::new(),
            candidates,
            skills,
            taken: Selection::default(),
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.needs.len()
    }

    pub(super) fn column_count(&self) -> usize {
        self.costs.len()
    }

    /// The steps that one pass over the matrix takes.
    pub(super) fn size(&self) -> usize {
        self.columns.entries().len() + 4 * (self.row_count() + self.column_count())
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.size() + 4 * self.taken.candidates.len()
    }

    #[inline]
    pub(super) fn column(&self, column: u32) -> &[u32] {
        &self.columns[column as usize]
    }

    /// For each row, its columns, ascending. They are listed on first use.
    pub(super) fn rows(&self) -> &Lists {
        self.rows.get_or_init(|| self.columns.transposed(self.row_count()))
    }

    /// The columns of those `candidates` who have one.
    pub(super) fn columns_of(&self, candidates: &[u32]) -> Vec<u32> {
        let found = candidates.iter().filter_map(|one| self.candidates.binary_search(one).ok());
        found.map(|column| column as u32).collect()
    }

    /// Everyone who has been taken, here or in `partial`, and the `picks`.
    pub(super) fn selection(&self, partial: &Partial, picks: &[u32]) -> Selection {
        let mut selection = self.taken.clone();
        for column in partial.columns(Fate::Taken).chain(picks.iter().copied()) {
            selection.cost += self.costs[column as usize];
            selection.candidates.push(self.candidates[column as usize]);
        }
        selection
    }

    /// The unmet rows of `partial`, and the free columns that hold any.
    pub(super) fn remainder(&self, partial: &Partial) -> Self {
        let unmet = |&row: &u32| partial.unmet()[row as usize] > 0;
        let useful = |&column: &u32| self.column(column).iter().any(unmet);
        let columns: Vec<u32> = partial.columns(Fate::Free).filter(useful).collect();
        self.select(partial, &columns, &partial.unmet_rows())
    }

    /// Some free columns of `partial`, and all rows, in their places.
    pub(super) fn with_columns(&self, partial: &Partial, columns: &[u32]) -> Self {
        self.select(partial, columns, &Vec::from_iter(0..self.row_count() as u32))
    }

    /// Some free columns of `partial` and some rows, both ascending.
    pub(super) fn select(&self, partial: &Partial, columns: &[u32], rows: &[u32]) -> Self {
        Self {
            needs: gather(partial.unmet(), rows),
            taken: self.selection(partial, &[]),
            ..self.part(columns, rows, &places_in(rows, self.row_count()))
        }
    }

    /// Some columns and rows as a problem of their own, given where in `rows` each row stands.
    pub(super) fn part(&self, columns: &[u32], rows: &[u32], places: &[u32]) -> Self {
        Self {
            costs: gather(&self.costs, columns),
            needs: gather(&self.needs, rows),
            columns: self.columns.select(columns, places),
            rows: OnceLock::new(),
            candidates: gather(&self.candidates, columns),
            skills: gather(&self.skills, rows),
            taken: Selection::default(),
        }
    }
}
