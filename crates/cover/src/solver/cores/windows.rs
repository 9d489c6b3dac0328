//! Where to look for the next core.
//!
//! A *window* is the columns nearest to one of them, where two are neighbours if they share a row.
//! A *sweep* is windows of one size that together reach every column. When a sweep finds hardly a
//! core, the size doubles.
//!
//! Weights play no part. The usual course, to assume only the heaviest variables at first, makes
//! large cores of them, and is several times slower here.

use hardnut_budget::Effort;

use crate::solver::problem::Problem;

/// The first windows have this many columns, which is a few rows' worth.
const FIRST_SIZE: usize = 16;
/// A sweep that finds no more cores than this is not worth repeating.
const FEW_CORES: usize = 2;

pub(super) struct Windows {
    /// How many columns a window has, or a few more.
    size: usize,
    /// The present window, from its centre outwards.
    columns: Vec<u32>,
    /// For each column, whether this sweep has had it in the inner half of a window. The outer
    /// halves overlap, so a core that is small for its window lies wholly within one.
    is_swept: Vec<bool>,
    /// No column before this is unswept.
    centre: usize,
    /// The cores of this sweep. Before the first, there is no count.
    cores: Option<usize>,
    /// For each column and for each row. They are all false between two windows.
    has_column: Vec<bool>,
    has_row: Vec<bool>,
}

impl Windows {
    /// A sweep must be started before the first window.
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            size: FIRST_SIZE,
            columns: Vec::new(),
            is_swept: vec![true; problem.column_count()],
            centre: 0,
            cores: None,
            has_column: vec![false; problem.column_count()],
            has_row: vec![false; problem.row_count()],
        }
    }

    pub(super) fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub(super) fn note_core(&mut self) {
        self.cores = self.cores.map(|cores| cores + 1);
    }

    /// Whether the present window assumes every weight away, with no counter due.
    pub(super) fn has_assumed_all(&self) -> bool {
        self.is_whole() && self.cores == Some(0)
    }

    fn is_whole(&self) -> bool {
        self.size >= self.is_swept.len()
    }

    pub(super) fn start_sweep(&mut self, effort: &mut Effort) {
        effort.spend(4 * self.is_swept.len());
        if self.cores.is_some_and(|cores| cores <= FEW_CORES) && !self.is_whole() {
            self.size *= 2;
        }
        self.is_swept.fill(false);
        self.centre = 0;
        self.cores = Some(0);
    }

    /// Goes to the next window, and returns true, unless the sweep is over.
    pub(super) fn move_on(&mut self, problem: &Problem, effort: &mut Effort) -> bool {
        let unswept = self.is_swept[self.centre..].iter().position(|is_swept| !is_swept);
        let Some(offset) = unswept else { return false };
        self.centre += offset;
        self.gather(problem, effort);
        let count = self.columns.len();
        let inner = if self.is_whole() { count } else { count.div_ceil(2) };
        self.columns[..inner].iter().for_each(|&column| self.is_swept[column as usize] = true);
        true
    }

    /// A breadth-first search from the centre. The largest window has every column, joined or not.
    fn gather(&mut self, problem: &Problem, effort: &mut Effort) {
        self.columns.clear();
        self.include(self.centre as u32);
        let mut rows = Vec::new();
        let mut next = 0;
        while let Some(&column) = self.columns.get(next).filter(|_| self.columns.len() < self.size)
        {
            next += 1;
            for &row in problem.column(column) {
                if !std::mem::replace(&mut self.has_row[row as usize], true) {
                    rows.push(row);
                    // A long row says little about who is near, and would flood a small window.
                    let holders = &problem.rows()[row as usize];
                    holders.iter().take(self.size).for_each(|&holder| self.include(holder));
                    effort.spend(4 * (1 + holders.len().min(self.size)));
                }
            }
        }
        if self.is_whole() {
            (0..problem.column_count() as u32).for_each(|column| self.include(column));
        }
        self.columns.iter().for_each(|&column| self.has_column[column as usize] = false);
        rows.into_iter().for_each(|row| self.has_row[row as usize] = false);
    }

    fn include(&mut self, column: u32) {
        if !std::mem::replace(&mut self.has_column[column as usize], true) {
            self.columns.push(column);
        }
    }
}
