//! Bounds from cores: sets of variables of which some must be true.
//!
//! Variable i says that the team has the ith free member, and clause j is the need of the jth skill
//! of the part. Each further variable is *defined* as "at least k of these variables are true", so
//! a team gives a value to all of them. Every step keeps this true of every team:
//!
//! ```text
//! cost  ≥  bound + Σ weight of each true variable + Σ weight of each true output not yet raised
//! ```
//!
//! At first the bound is 0 and the weights are the costs. No weight is ever negative, so in the end
//! every team costs at least the bound.

use super::clauses::{Clauses, Literal, is_true, not};
use super::remainder::Remainder;
use super::{Flaw, Step};
use crate::{Rejection, Report, Watch};

/// An input of a counter is a leaf of its tree, with a vector of its own, and makes one inner node.
const BYTES_PER_INPUT: u64 = 2 * size_of::<Count>() as u64 + 32;

/// Counts the true ones among some inputs, as the sum of the counts of their two halves.
struct Count {
    size: usize,
    /// The kth says that at least k inputs are true. A single input is its own output.
    outputs: Vec<Literal>,
    halves: Option<Box<[Count; 2]>>,
}

/// The count of a core, each of whose outputs above the core's need is worth `weight`.
struct Counter {
    count: Count,
    weight: u64,
    /// So many outputs have been paid for or raised.
    used: usize,
}

#[derive(Default)]
struct Account {
    clauses: Clauses,
    /// For each variable.
    weights: Vec<u64>,
    counters: Vec<Counter>,
    /// How many inputs they have in all.
    inputs: u64,
    bound: u64,
}

impl Remainder {
    /// What the steps show that a team costs at least. Nothing here may be settled.
    pub(super) fn bound_by_cores(
        &self,
        steps: &[Step],
        watch: &mut Watch<'_>,
    ) -> Result<u64, Rejection> {
        debug_assert_eq!(self.settled_count(), 0);
        let mut account = Account::default();
        for member in &self.members {
            account.add_variable(member.cost)?;
        }
        for (row, &unmet) in self.unmet.iter().enumerate() {
            let holders = self.free_holders(row, watch)?.into_iter().map(is_true);
            account.clauses.add(holders.collect(), unmet.max(0) as usize);
        }
        for step in steps {
            match *step {
                Step::Learn(ref literals, ref hints) => {
                    account.clauses.learn(literals, hints, watch)?;
                }
                Step::Pay(clause, weight) => account.pay(clause, weight, watch)?,
                Step::Raise(counter) => account.raise(counter, watch)?,
            }
        }
        Ok(account.bound)
    }
}

impl Account {
    fn add_variable(&mut self, weight: u64) -> Result<Literal, Flaw> {
        self.weights.push(weight);
        self.clauses.add_variable()
    }

    /// As many variables of a clause are true as outputs of their count. So `weight` can move from
    /// each of the variables to each of the outputs. The first `need` outputs are always true, and
    /// their weight goes to the bound.
    fn pay(&mut self, number: u32, weight: u64, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let core = self.clauses.get(number)?;
        watch.spend(1 + core.literals.len() as u64)?;
        self.inputs += core.literals.len() as u64;
        watch.report(Report::Memory(self.clauses.bytes() + BYTES_PER_INPUT * self.inputs))?;
        for &literal in &core.literals {
            let variable = literal as usize / 2;
            let left = self.weights[variable].checked_sub(weight);
            let left = left.filter(|_| literal == is_true(variable));
            self.weights[variable] = left.ok_or(Flaw::Overdrawn(number))?;
        }
        let paid = weight.checked_mul(core.need as u64);
        self.bound = paid.and_then(|paid| paid.checked_add(self.bound)).ok_or(Flaw::TooLarge)?;
        self.counters.push(Counter { count: Count::of(&core.literals), weight, used: core.need });
        Ok(())
    }

    /// Makes a variable of a counter's next output, with the weight that it has had all along.
    fn raise(&mut self, number: u32, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let counter = self.counters.get_mut(number as usize);
        let counter = counter.filter(|counter| counter.used < counter.count.size);
        let Counter { count, weight, used } = counter.ok_or(Flaw::NoOutput(number))?;
        *used += 1;
        count.extend(*used, &mut self.clauses, &mut self.weights, watch)?;
        let output = &mut self.weights[count.outputs[*used - 1] as usize / 2];
        *output = output.checked_add(*weight).ok_or(Flaw::TooLarge)?;
        Ok(())
    }
}

impl Count {
    fn of(inputs: &[Literal]) -> Self {
        let size = inputs.len();
        if size <= 1 {
            return Self { size, outputs: inputs.to_vec(), halves: None };
        }
        let (left, right) = inputs.split_at(size / 2);
        Self { size, outputs: Vec::new(), halves: Some(Box::new([left, right].map(Self::of))) }
    }

    /// Defines the outputs up to `most`, those of the halves first. The clauses of output k say
    /// that it is true if i inputs on the left are, and k − i on the right.
    fn extend(
        &mut self,
        most: usize,
        clauses: &mut Clauses,
        weights: &mut Vec<u64>,
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        let Some([left, right]) = self.halves.as_deref_mut() else { return Ok(()) };
        left.extend(most, clauses, weights, watch)?;
        right.extend(most, clauses, weights, watch)?;
        for k in self.outputs.len() + 1..=most.min(self.size) {
            watch.report(Report::Memory(clauses.bytes()))?;
            let output = clauses.add_variable()?;
            weights.push(0);
            self.outputs.push(output);
            for i in k.saturating_sub(right.size)..=k.min(left.size) {
                // At least no input is always true, and needs no literal.
                let premises = [left.outputs[..i].last(), right.outputs[..k - i].last()];
                let denied = premises.into_iter().flatten().map(|&premise| not(premise));
                clauses.add(denied.chain([output]).collect(), 1);
            }
        }
        Ok(())
    }
}
