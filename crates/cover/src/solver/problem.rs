//! The problem as the solvers see it: a 0/1 matrix with a row for each skill that is still needed
//! and a column for each candidate who is still free.

use std::sync::OnceLock;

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
    /// For each column, its cost in units. With `taken` they add up to at most
    /// [`Instance::MAX_TOTAL_COST`], which is below 2⁶⁰, so no cover's cost overflows.
    pub(super) costs: Vec<u64>,
    /// For each row, how many more holders it needs.
    pub(super) needs: Vec<u32>,
    /// For each column, its rows, ascending.
    pub(super) columns: Lists,
    /// The transpose of `columns`, once it has been asked for.
    rows: OnceLock<Lists>,
    /// For each column, its number in the instance, ascending.
    pub(super) candidates: Vec<u32>,
    /// For each row, its number in the instance, ascending.
    pub(super) skills: Vec<u32>,
    /// Who has been taken on the way here. None of them has a column, and `needs` allows for them.
    pub(super) taken: Selection,
}

impl Problem {
    /// What the required candidates leave to the optional ones, whose costs `unit` divides.
    pub(super) fn new(instance: &Instance, unit: u64) -> Self {
        debug_assert!(unit > 0);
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

    /// The steps that one pass over the matrix takes: one for an entry, and four to start a list.
    pub(super) fn size(&self) -> usize {
        self.columns.entries().len() + 4 * (self.row_count() + self.column_count())
    }

    /// An entry takes four bytes by row and four by column; a row or column about 32.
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

    /// The columns that hold some row with this one and no other.
    pub(super) fn partners(&self, column: u32) -> impl Iterator<Item = u32> {
        let rows = self.rows();
        self.column(column).iter().filter_map(move |&row| match rows[row as usize] {
            [one, other] => Some(if one == column { other } else { one }),
            _ => None,
        })
    }

    /// What each column costs, if that is the same for all, and not zero.
    pub(super) fn common_cost(&self) -> Option<u64> {
        let first = *self.costs.first()?;
        (first > 0 && self.costs.iter().all(|&cost| cost == first)).then_some(first)
    }

    /// The columns of those `candidates` who have one, in the same order.
    pub(super) fn columns_of(&self, candidates: &[u32]) -> Vec<u32> {
        let found = candidates.iter().filter_map(|one| self.candidates.binary_search(one).ok());
        found.map(|column| column as u32).collect()
    }

    /// Some columns and rows as a problem of their own, given where in `rows` each row stands.
    pub(super) fn part(&self, columns: &[u32], rows: &[u32], places: &[u32]) -> Self {
        debug_assert!(columns.is_sorted_by(|a, b| a < b) && rows.is_sorted_by(|a, b| a < b));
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
