//! Walks a refutation.
//!
//! A branch splits the points in two, and tightening loses no point that satisfies the rows. So if
//! no leaf holds such a point, the model has none.

use super::model::Model;
use super::row::{Range, Row, Sum};
use super::{Flaw, Lemma, Multipliers, Record, Refutation};
use crate::{Rejection, Report, Watch, require};

/// The ranges at the present node, and how to get back to those above it.
struct Node {
    /// None of them is empty.
    ranges: Vec<Range>,
    /// Each variable that was narrowed, with its range before.
    trail: Vec<(usize, Range)>,
    /// Whether a branch or a sum has left no point here. Every leaf below is then closed.
    is_empty: bool,
}

/// A branch whose second side is still to come.
struct Pending {
    variable: usize,
    value: i128,
    trail_length: usize,
    was_empty: bool,
}

impl Model {
    /// Each record takes time linear in the variables and in the rows that it adds up.
    pub(super) fn refute(
        mut self,
        refutation: &Refutation,
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        for parts in &refutation.counters {
            watch.spend(1 + parts.len() as u64)?;
            self.add_counter(parts)?;
        }
        let mut bytes: u64 = self.rows.iter().map(Row::bytes).sum();
        for lemma in &refutation.lemmas {
            watch.report(Report::Memory(bytes))?;
            match lemma {
                Lemma::Hall(goals) => self.add_hall_row(goals, watch)?,
                Lemma::Cut(cut) => self.add_cut(cut, watch)?,
            }
            bytes += self.rows.last().map_or(0, Row::bytes);
        }
        self.walk(&refutation.tree, watch)
    }

    fn walk(&self, tree: &[Record], watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let mut node = Node { ranges: self.ranges.clone(), trail: Vec::new(), is_empty: false };
        let mut pending = Vec::new();
        for (index, record) in tree.iter().enumerate() {
            match record {
                &Record::Branch(variable, value) => {
                    require((variable as usize) < node.ranges.len(), || Flaw::Unknown(variable))?;
                    let branch = Pending {
                        variable: variable as usize,
                        value: value.into(),
                        trail_length: node.trail.len(),
                        was_empty: node.is_empty,
                    };
                    node.narrow(branch.variable, i128::MIN, branch.value);
                    pending.push(branch);
                }
                Record::Tighten(_) if node.is_empty => {}
                Record::Tighten(multipliers) => {
                    node.tighten(&self.sum(multipliers, &node, watch)?)?
                }
                Record::Close(multipliers) => {
                    if !node.is_empty {
                        let slack = self.sum(multipliers, &node, watch)?.slack(&node.ranges)?;
                        require(slack < 0, || Flaw::WeakSum(index))?;
                    }
                    let Some(branch) = pending.pop() else {
                        return Ok(require(index + 1 == tree.len(), || Flaw::SurplusRecord)?);
                    };
                    node.return_to(&branch);
                    node.narrow(branch.variable, branch.value + 1, i128::MAX);
                }
            }
        }
        Err(Flaw::OpenNode.into())
    }

    fn sum(
        &self,
        multipliers: &Multipliers,
        node: &Node,
        watch: &mut Watch<'_>,
    ) -> Result<Sum, Rejection> {
        let multipliers = multipliers.iter().map(|&(row, multiplier)| (row, multiplier.into()));
        Sum::of(&self.rows, multipliers, &node.ranges, watch)
    }
}

impl Node {
    fn narrow(&mut self, variable: usize, lower: i128, upper: i128) {
        let old = self.ranges[variable];
        let new = Range { lower: old.lower.max(lower), upper: old.upper.min(upper) };
        if new.lower > new.upper {
            self.is_empty = true;
        } else if new != old {
            self.trail.push((variable, old));
            self.ranges[variable] = new;
        }
    }

    /// Each step that a variable takes from its best end uses up as much slack as its coefficient
    /// is large, and the slack must not become negative.
    fn tighten(&mut self, sum: &Sum) -> Result<(), Flaw> {
        let slack = sum.slack(&self.ranges)?;
        if slack < 0 {
            self.is_empty = true;
            return Ok(());
        }
        for (variable, &coefficient) in sum.coefficients.iter().enumerate() {
            let Range { lower, upper } = self.ranges[variable];
            if coefficient == 0 || lower == upper {
                continue;
            }
            let steps = (slack / coefficient.abs()).min(upper - lower);
            match coefficient > 0 {
                true => self.narrow(variable, upper - steps, upper),
                false => self.narrow(variable, lower, lower + steps),
            }
        }
        Ok(())
    }

    fn return_to(&mut self, branch: &Pending) {
        for (variable, range) in self.trail.drain(branch.trail_length..).rev() {
            self.ranges[variable] = range;
        }
        self.is_empty = branch.was_empty;
    }
}
