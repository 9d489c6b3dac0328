//! A changing set of columns, with what each addition would gain and each removal would lose.
//!
//! A move updates only the scores that it changes: those of the holders of a row that becomes short
//! or ceases to be, or that gains or loses its last spare member.

use super::index_set::IndexSet;
use crate::lists::NONE;
use crate::solver::problem::Problem;

struct Row {
    /// A whole number, at least 1, which never falls.
    weight: f64,
    need: u32,
    /// How many members hold it, and where in `ScoredSet::holders` they are listed.
    held: u32,
    start: usize,
}

/// Some columns of a problem, its *members*. Weights are whole numbers, so their sums are exact,
/// and the scores never drift from their definitions.
pub(super) struct ScoredSet {
    members: IndexSet,
    /// What the members cost.
    cost: u64,
    rows: Vec<Row>,
    /// The members that hold each row. A row has room for all of its columns.
    holders: Vec<u32>,
    /// The rows with fewer members than they need.
    short_rows: IndexSet,
    /// For each column, the weight of its short rows.
    gains: Vec<f64>,
    /// For each member, the weight of its rows that have no spare holder.
    losses: Vec<f64>,
    /// For each column, whether one of its rows has fallen short since it was removed.
    may_return: Vec<bool>,
    /// The work that has not been reported yet.
    steps: usize,
}

impl ScoredSet {
    /// There are no members, and the rows have these weights.
    pub(super) fn new(problem: &Problem, weights: impl Iterator<Item = f64>) -> Self {
        let row = |(row, weight): (usize, f64)| Row {
            weight,
            need: problem.needs[row],
            held: 0,
            start: problem.rows().start(row),
        };
        let mut set = Self {
            members: IndexSet::new(problem.column_count()),
            cost: 0,
            rows: weights.enumerate().map(row).collect(),
            holders: vec![NONE; problem.columns.entries().len()],
            short_rows: IndexSet::new(problem.row_count()),
            gains: vec![0.0; problem.column_count()],
            losses: vec![0.0; problem.column_count()],
            may_return: vec![true; problem.column_count()],
            steps: 0,
        };
        for (row, _) in (0..).zip(&problem.needs).filter(|(_, need)| **need > 0) {
            set.short_rows.insert(row);
            set.add_to_gains(problem, row, set.rows[row as usize].weight);
        }
        set
    }

    pub(super) fn members(&self) -> &[u32] {
        self.members.items()
    }

    pub(super) fn is_member(&self, column: u32) -> bool {
        self.members.contains(column)
    }

    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    pub(super) fn short_rows(&self) -> &[u32] {
        self.short_rows.items()
    }

    pub(super) fn gain(&self, column: u32) -> f64 {
        self.gains[column as usize]
    }

    pub(super) fn loss(&self, member: u32) -> f64 {
        self.losses[member as usize]
    }

    pub(super) fn may_return(&self, column: u32) -> bool {
        self.may_return[column as usize]
    }

    /// The work done since the last call.
    pub(super) fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    pub(super) fn add(&mut self, problem: &Problem, column: u32) {
        debug_assert_eq!(
            self.gain(column),
            self.weight_of(problem, column, |row| row.held < row.need)
        );
        self.members.insert(column);
        self.cost += problem.costs[column as usize];
        self.steps += 20 + 4 * problem.column(column).len();
        let mut loss = 0.0;
        for &index in problem.column(column) {
            let Row { weight, need, held, start } = self.rows[index as usize];
            if held == need {
                // The row gets a spare member, so it would miss none of them.
                self.add_to_losses(index, -weight);
            } else if held < need {
                loss += weight;
                if held + 1 == need {
                    self.short_rows.remove(index);
                    self.add_to_gains(problem, index, -weight);
                }
            }
            self.holders[start + held as usize] = column;
            self.rows[index as usize].held += 1;
        }
        self.losses[column as usize] = loss;
    }

    pub(super) fn remove(&mut self, problem: &Problem, column: u32) {
        debug_assert_eq!(
            self.loss(column),
            self.weight_of(problem, column, |row| row.held <= row.need)
        );
        self.members.remove(column);
        self.cost -= problem.costs[column as usize];
        self.steps += 20 + 6 * problem.column(column).len();
        for &index in problem.column(column) {
            self.rows[index as usize].held -= 1;
            let Row { weight, need, held, start } = self.rows[index as usize];
            // The row's last member takes the place of this one.
            let last = self.holders[start + held as usize];
            for holder in &mut self.holders[start..start + held as usize] {
                *holder = if *holder == column { last } else { *holder };
            }
            if held == need {
                // The row has lost its last spare member.
                self.add_to_losses(index, weight);
            } else if held + 1 == need {
                self.short_rows.insert(index);
                self.add_to_gains(problem, index, weight);
                let neighbours = &problem.rows()[index as usize];
                neighbours.iter().for_each(|&other| self.may_return[other as usize] = true);
            }
        }
        self.may_return[column as usize] = false;
    }

    /// Makes each short row heavier by one.
    pub(super) fn raise_short_weights(&mut self, problem: &Problem) {
        for place in 0..self.short_rows.items().len() {
            let index = self.short_rows.items()[place];
            self.rows[index as usize].weight += 1.0;
            self.add_to_gains(problem, index, 1.0);
            self.add_to_losses(index, 1.0);
        }
    }

    /// The weight of those rows of a column that `count`.
    fn weight_of(&self, problem: &Problem, column: u32, count: impl Fn(&Row) -> bool) -> f64 {
        let rows = problem.column(column).iter().map(|&row| &self.rows[row as usize]);
        rows.filter(|row| count(row)).map(|row| row.weight).sum()
    }

    fn add_to_gains(&mut self, problem: &Problem, row: u32, weight: f64) {
        let columns = &problem.rows()[row as usize];
        let gains = &mut self.gains[..];
        columns.iter().for_each(|&column| gains[column as usize] += weight);
        self.steps += 10 + columns.len() / 2;
    }

    fn add_to_losses(&mut self, row: u32, weight: f64) {
        let Row { held, start, .. } = self.rows[row as usize];
        for &member in &self.holders[start..start + held as usize] {
            self.losses[member as usize] += weight;
        }
    }
}
