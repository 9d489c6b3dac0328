//! Gaussian elimination that keeps the factors sparse, after Markowitz (1957).
//!
//! A pivot in a row with r entries and a column with c can fill in (r − 1)·(c − 1) new ones. So a
//! row with one entry goes first; else the shortest column, in the shortest of its rows whose
//! entry is large enough to be stable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::factor::Factor;
use super::sparse::Vectors;
use crate::lists::NONE;

/// The least share of its column's largest entry that a pivot may have.
const STABILITY: f64 = 0.1;
/// A column with no larger entry left depends on the others.
const SINGULAR: f64 = 1e-9;

/// The room of an elimination, which is reused for the next.
#[derive(Debug, Default)]
pub(super) struct Elimination {
    /// Only the first `column_count` are in use.
    columns: Vec<Column>,
    column_count: usize,
    /// For each row that has no pivot yet, the columns that have an entry in it, or had one when
    /// they were pivoted.
    columns_of_row: Vec<Vec<u32>>,
    /// For each such row, how many of those are still active.
    row_counts: Vec<u32>,
    /// Columns by their number of active entries. An entry whose number is outdated is skipped.
    shortest: BinaryHeap<Reverse<(u32, u32)>>,
    /// Rows that have had one active entry.
    singleton_rows: Vec<u32>,
    /// The pivot's column over the pivot, without it; and where each row is in that, or `NONE`.
    multiples: Vec<(u32, f64)>,
    place_in_multiples: Vec<u32>,
    /// For each of `multiples`, whether the column at hand has an entry in that row.
    is_present: Vec<bool>,
    steps: usize,
}

#[derive(Debug, Default)]
struct Column {
    variable: u32,
    is_done: bool,
    /// Its entries in the rows that have a pivot, and in those that have none.
    above: Vec<(u32, f64)>,
    active: Vec<(u32, f64)>,
}

impl Elimination {
    /// Factorises the `columns` of the variables `wanted`, and returns about how many steps it took.
    ///
    /// It sets `basic` to the variable at each place. One that depends on the others is left out,
    /// and a row that gets no pivot takes its slack, which is the variable `first_slack + row`.
    pub(super) fn run(
        &mut self,
        columns: &Vectors,
        wanted: &[u32],
        first_slack: usize,
        basic: &mut [u32],
        factor: &mut Factor,
    ) -> usize {
        factor.reset(basic.len());
        basic.fill(NONE);
        self.load(columns, wanted, basic, factor);
        while let Some((row, column)) = self.choose_pivot() {
            basic[row as usize] = self.columns[column as usize].variable;
            self.eliminate(row, column, factor);
        }
        for (row, variable) in basic.iter_mut().enumerate().filter(|(_, it)| **it == NONE) {
            *variable = (first_slack + row) as u32;
            factor.push_upper(row as u32, 1.0, &[]);
        }
        factor.finish();
        self.steps + 10 * factor.size()
    }

    /// Pivots at once on the columns with one entry, and makes the others active.
    fn load(&mut self, columns: &Vectors, wanted: &[u32], basic: &mut [u32], factor: &mut Factor) {
        let size = basic.len();
        self.steps = 0;
        self.column_count = 0;
        self.columns_of_row.resize_with(size, Vec::new);
        self.columns_of_row.iter_mut().for_each(Vec::clear);
        self.place_in_multiples.resize(size, NONE);
        for &variable in wanted {
            let column = columns.get(variable as usize);
            if column.len() == 1
                && let Some((row, value)) = column.entries().next()
                && basic[row as usize] == NONE
            {
                basic[row as usize] = variable;
                factor.push_upper(row, value, &[]);
            }
        }
        self.shortest.clear();
        for &variable in wanted.iter().filter(|&&it| columns.get(it as usize).len() > 1) {
            let number = self.column_count as u32;
            self.column_count += 1;
            if self.columns.len() < self.column_count {
                self.columns.push(Column::default());
            }
            let column = &mut self.columns[number as usize];
            column.variable = variable;
            column.is_done = false;
            column.above.clear();
            column.active.clear();
            for (row, value) in columns.get(variable as usize).entries() {
                if basic[row as usize] == NONE {
                    column.active.push((row, value));
                    self.columns_of_row[row as usize].push(number);
                } else {
                    column.above.push((row, value));
                }
            }
            self.shortest.push(Reverse((column.active.len() as u32, number)));
        }
        self.row_counts.clear();
        self.row_counts.extend(self.columns_of_row.iter().map(|columns| columns.len() as u32));
        self.singleton_rows.clear();
        self.singleton_rows
            .extend((0..size as u32).filter(|&it| self.row_counts[it as usize] == 1));
    }

    /// A row and a column.
    fn choose_pivot(&mut self) -> Option<(u32, u32)> {
        while let Some(row) = self.singleton_rows.pop() {
            let mut columns = self.columns_of_row[row as usize].iter().copied();
            let Some(number) = columns.find(|&it| !self.columns[it as usize].is_done) else {
                continue;
            };
            let is_stable = self.columns[number as usize].stable_rows().any(|it| it == row);
            if is_stable && self.row_counts[row as usize] == 1 {
                return Some((row, number));
            }
        }
        loop {
            let Reverse((length, number)) = self.shortest.pop()?;
            let column = &self.columns[number as usize];
            if column.is_done || column.active.len() != length as usize {
                continue;
            }
            match column.stable_rows().min_by_key(|&row| self.row_counts[row as usize]) {
                Some(row) => return Some((row, number)),
                None => self.retire(number),
            }
        }
    }

    /// Takes a column out of the active matrix.
    fn retire(&mut self, number: u32) {
        let column = &mut self.columns[number as usize];
        column.is_done = true;
        for &(row, _) in &column.active {
            self.row_counts[row as usize] -= 1;
            if self.row_counts[row as usize] == 1 {
                self.singleton_rows.push(row);
            }
        }
    }

    fn eliminate(&mut self, row: u32, number: u32, factor: &mut Factor) {
        self.retire(number);
        let column = &mut self.columns[number as usize];
        let pivot = column.take_entry(row);
        self.multiples.clear();
        self.multiples.extend(column.active.iter().map(|&(other, value)| (other, value / pivot)));
        factor.push_upper(row, pivot, &column.above);
        factor.push_lower(row, &self.multiples);
        for (place, &(other, _)) in (0..).zip(&self.multiples) {
            self.place_in_multiples[other as usize] = place;
        }
        let mut others = std::mem::take(&mut self.columns_of_row[row as usize]);
        for other in others.drain(..) {
            if !self.columns[other as usize].is_done {
                self.subtract_pivot_row(row, other);
            }
        }
        self.columns_of_row[row as usize] = others;
        for &(other, _) in &self.multiples {
            self.place_in_multiples[other as usize] = NONE;
        }
    }

    /// Subtracts the multiples of `pivot_row` from the other rows, within one column.
    fn subtract_pivot_row(&mut self, pivot_row: u32, number: u32) {
        let column = &mut self.columns[number as usize];
        let entry = column.take_entry(pivot_row);
        column.above.push((pivot_row, entry));
        self.steps += 20 + 3 * (column.active.len() + self.multiples.len());
        if !self.multiples.is_empty() {
            self.is_present.clear();
            self.is_present.resize(self.multiples.len(), false);
            for (row, value) in &mut column.active {
                let place = self.place_in_multiples[*row as usize];
                if place != NONE {
                    *value -= entry * self.multiples[place as usize].1;
                    self.is_present[place as usize] = true;
                }
            }
            for (&(row, multiple), &is_present) in self.multiples.iter().zip(&self.is_present) {
                if !is_present {
                    column.active.push((row, -entry * multiple));
                    self.columns_of_row[row as usize].push(number);
                    self.row_counts[row as usize] += 1;
                }
            }
        }
        self.shortest.push(Reverse((column.active.len() as u32, number)));
    }
}

impl Column {
    /// The active rows in which it may be pivoted.
    fn stable_rows(&self) -> impl Iterator<Item = u32> {
        let largest = self.active.iter().fold(0.0, |largest, (_, value)| value.abs().max(largest));
        let least = SINGULAR.max(STABILITY * largest);
        self.active.iter().filter(move |(_, value)| value.abs() >= least).map(|&(row, _)| row)
    }

    fn take_entry(&mut self, row: u32) -> f64 {
        let place = self.active.iter().position(|&(other, _)| other == row);
        self.active.swap_remove(place.expect("the row lists this column")).1
    }
}
