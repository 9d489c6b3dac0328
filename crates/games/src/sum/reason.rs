//! Why a sum is won or lost, as data.

use serde::Serialize;

use super::Sum;
use crate::part::{Explanation, Summand};
use crate::search::Outcome;

/// An argument that a student can follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What is known of each part, or of the sum, in sentences.
    pub steps: Vec<String>,
    /// The values in binary, if there are several to add.
    pub columns: Option<Columns>,
    /// What follows, in a sentence.
    pub conclusion: String,
}

/// Numbers in binary, one under another, added without carrying.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Columns {
    /// The numbers.
    pub rows: Vec<Row>,
    /// What the ones of a column are counted modulo: 2, which is XOR, except in Moore's Nim.
    pub modulus: u64,
    /// That count for each column, the highest first.
    pub sums: Vec<u64>,
}

/// One number in [`Columns`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// What has the value, such as `heap 2`.
    pub label: String,
    /// The value.
    pub value: u64,
    /// Its binary digits, one for each column.
    pub bits: String,
}

impl Reason {
    pub(super) fn new(steps: Vec<String>, conclusion: impl Into<String>) -> Self {
        Self { steps, columns: None, conclusion: conclusion.into() }
    }

    pub(super) fn verdict(outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Win => "So this position is won.",
            Outcome::Loss => "So this position is lost.",
            Outcome::Draw => "This position is neither won nor lost, so it is a draw.",
        }
    }

    pub(super) fn of(explanation: Explanation, conclusion: impl Into<String>) -> Self {
        let columns = Columns::new(explanation.summands, explanation.modulus);
        Self { columns, ..Self::new(vec![explanation.text], conclusion) }
    }
}

impl Columns {
    pub(super) fn new(summands: Vec<Summand>, modulus: u64) -> Option<Self> {
        if summands.len() < 2 {
            return None;
        }
        let width = summands.iter().map(|summand| summand.value.max(1).ilog2()).max()? as usize + 1;
        let ones = |bit| summands.iter().map(|summand| summand.value >> bit & 1).sum::<u64>();
        let sums = (0..width).rev().map(|bit| ones(bit) % modulus).collect();
        let row =
            |Summand { label, value }| Row { label, value, bits: format!("{value:0width$b}") };
        Some(Self { rows: summands.into_iter().map(row).collect(), modulus, sums })
    }
}

impl Sum {
    /// A sentence about one part, under that part's number and game if there are others.
    pub(super) fn about_part(&self, index: usize, text: &str) -> String {
        if self.is_alone() {
            return text.to_owned();
        }
        format!("Part {} ({}): {text}", index + 1, self.parts[index].arguments()[0])
    }

    /// The rows that one part adds to the columns of the sum, given their `total`.
    pub(super) fn summands(
        &self,
        index: usize,
        explanation: Explanation,
        total: u64,
    ) -> Vec<Summand> {
        let part = index + 1;
        if explanation.summands.is_empty() || explanation.modulus != 2 {
            return vec![Summand { label: format!("part {part}"), value: total }];
        }
        let mut summands = explanation.summands;
        if !self.is_alone() {
            summands.iter_mut().for_each(|row| row.label = format!("part {part}, {}", row.label));
        }
        summands
    }
}
