//! The primes of one output of up to 16 inputs, by way of its truth table.
//!
//! That takes a fraction of a second and little memory, so it is done whatever the limits, and such
//! a function always has a good answer.

use hardnut_budget::{Budget, Stop};

use super::cube::{Cube, Implicant};
use super::diagrams::{Diagram, Diagrams};
use crate::model::{Clause, Relation, greedy_cover};

/// Each is held as the clause that forbids its rows.
pub(super) struct TablePrimes {
    inputs: usize,
    primes: Vec<Clause>,
}

impl TablePrimes {
    /// Those of the rows of a diagram that have an output.
    pub fn of(rows: Diagram, diagrams: &Diagrams) -> Self {
        let inputs = diagrams.order().len();
        let mut is_inside = vec![false; 1 << inputs];
        diagrams.for_each_path(rows, Cube::WHOLE, &mut |path| {
            path.rows(inputs).for_each(|row| is_inside[row] = true);
        });
        let outside = Relation::from_fn(inputs, |row| !is_inside[row as usize]);
        Self { inputs, primes: outside.prime_clauses() }
    }

    pub fn count(&self) -> usize {
        self.primes.len()
    }

    /// In ascending order.
    pub fn iter(&self) -> impl Iterator<Item = Implicant> {
        self.primes.iter().copied().map(implicant)
    }

    pub fn listed(&self, budget: &Budget) -> Result<Vec<Implicant>, Stop> {
        budget.check_memory((self.count() * size_of::<Implicant>()) as u64)?;
        Ok(self.iter().collect())
    }

    /// Some that have all of their rows.
    pub fn greedy_cover(&self) -> Vec<Implicant> {
        greedy_cover(&self.primes, self.inputs, false).into_iter().map(implicant).collect()
    }
}

fn implicant(Clause { columns, forbidden }: Clause) -> Implicant {
    Implicant { cube: Cube { fixed: columns.into(), ones: forbidden.into() }, outputs: 1 }
}
