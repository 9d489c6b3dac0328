//! A bar, solved while it is read.

use std::collections::VecDeque;
use std::fmt;

use hardnut_budget::{Budget, Lease, Stop};
use hardnut_input::{Files, Source};

use super::reader::Reader;
use super::sweep::Squares;
use crate::Error;
use crate::part::{Shelf, Words};
use crate::search::Outcome;

/// Whether the first player wins the bar in `source`. Time is O(RS), and memory O(S).
pub fn first_player_wins(source: Source, budget: &Budget) -> Result<bool, Error> {
    let bar = Bar::solve(source.text(None)?, None, 0, budget)?;
    Ok(bar.value(bar.rows, bar.columns) != Some(0))
}

/// The Grundy values of a bar's top-left parts, in four bits for each square.
pub struct Bar {
    rows: u64,
    columns: u64,
    /// The latest rows, or all of them.
    squares: VecDeque<Squares>,
    forgotten_rows: u64,
    lease: Lease,
}

impl fmt::Debug for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bar")
            .field("rows", &self.rows)
            .field("columns", &self.columns)
            .finish_non_exhaustive()
    }
}

impl Bar {
    /// Reads `bar.txt`, or with `bar.txt@3x4` its top-left part, and keeps every value.
    pub fn read(position: &str, files: &dyn Files, budget: &Budget) -> Result<Self, Error> {
        let words = Words {
            name: "nut-chocolate",
            arguments: &[],
            files,
            budget,
            shelf: &Shelf::default(),
        };
        let (file, size) = words.file_and_suffix(position);
        let size = size.map(Words::size).transpose()?;
        let text = files.open(file)?.text(None)?;
        // The buffer of rows grows by doubling, so half of what is left may come to fill it all.
        let bar = Self::solve(text, size, budget.memory_left() / 2, budget)?;
        if bar.forgotten_rows > 0 { Err(Stop::Memory.into()) } else { Ok(bar) }
    }

    /// Keeps the last rows that fit in `kept_bytes`, and at least two.
    pub(super) fn solve(
        text: Source,
        size: Option<(u64, u64)>,
        kept_bytes: u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut reader = Reader::new(text, budget)?;
        let all_rows = reader.rows;
        let all_columns = reader.columns;
        let (rows, columns) = size.unwrap_or((all_rows, all_columns));
        if rows > all_rows || columns > all_columns {
            return Err(Error::invalid(format!(
                "the bar is {all_rows}x{all_columns}, so it has no part of {rows}x{columns}"
            )));
        }
        let mut bar = Self {
            rows,
            columns,
            squares: VecDeque::new(),
            forgotten_rows: 0,
            lease: Lease::empty(budget),
        };
        let kept = (kept_bytes as usize / size_of::<Squares>()).max(2 * bar.width());
        for row in 0..all_rows {
            if row < rows && bar.squares.len() + bar.width() > kept {
                bar.squares.drain(..bar.width());
                bar.forgotten_rows += 1;
            }
            for column in (0..all_columns).step_by(64) {
                let odd = reader.parities((all_columns - column).min(64) as usize)?;
                if row < rows && column < columns {
                    bar.push(odd, row, column)?;
                }
            }
        }
        reader.finish()?;
        Ok(bar)
    }

    /// Its rows and its columns.
    pub fn size(&self) -> (u64, u64) {
        (self.rows, self.columns)
    }

    /// The Grundy value of the top-left part of this size, if the bar has one.
    pub fn value(&self, rows: u64, columns: u64) -> Option<u64> {
        if rows == 0 || columns == 0 {
            return Some(0);
        }
        let is_won = self.bit(rows, columns, |squares| squares.is_won)?;
        let has_value_one = self.bit(rows, columns, |squares| squares.has_value_one)?;
        Some(2 * u64::from(is_won) - u64::from(has_value_one))
    }

    /// The misère outcome of each top-left part, by its rows and its columns from 0, in O(RS).
    pub fn misere_outcomes(&self, budget: &Budget) -> Result<Vec<Vec<Outcome>>, Stop> {
        budget.check_memory((self.rows + 1) * (self.columns + 1))?;
        // A bar that is gone has no move.
        let mut outcomes = vec![vec![Outcome::Win; self.columns as usize + 1]];
        for rows in 1..=self.rows {
            budget.check()?;
            let above = &outcomes[rows as usize - 1];
            let mut row = vec![Outcome::Win];
            for columns in 1..=self.columns {
                let is_legal = |fact| self.bit(rows, columns, fact) == Some(true);
                let by_row = is_legal(|it| it.row_is_even).then(|| above[columns as usize]);
                let by_column = is_legal(|it| it.column_is_even).then(|| row[columns as usize - 1]);
                let can_win = [by_row, by_column].contains(&Some(Outcome::Loss));
                row.push(Outcome::of_finite(by_row.or(by_column).is_some() && !can_win));
            }
            outcomes.push(row);
        }
        Ok(outcomes)
    }

    /// One fact about a part that is not empty; `None` if its last row has been forgotten.
    pub(super) fn bit(&self, rows: u64, columns: u64, fact: fn(&Squares) -> u64) -> Option<bool> {
        let row = rows.checked_sub(1 + self.forgotten_rows)? as usize;
        let column = (columns <= self.columns).then_some(columns as usize - 1)?;
        let squares = self.squares.get(row.checked_mul(self.width())?.checked_add(column / 64)?)?;
        Some(fact(squares) >> (column % 64) & 1 == 1)
    }

    fn width(&self) -> usize {
        self.columns.div_ceil(64) as usize
    }

    fn push(&mut self, odd: u64, row: u64, column: u64) -> Result<(), Stop> {
        let count = self.squares.len();
        if count == self.squares.capacity() {
            self.lease.resize((2 * count * size_of::<Squares>()) as u64)?;
        }
        let above = if row == 0 { Squares::EMPTY } else { self.squares[count - self.width()] };
        let left = if column == 0 { Squares::EMPTY } else { self.squares[count - 1] };
        self.squares.push_back(Squares::new(odd, above, left));
        Ok(())
    }
}
