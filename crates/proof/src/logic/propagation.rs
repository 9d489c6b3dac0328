//! Verifies that unit propagation finds every value that a partial assignment forces.
//!
//! A forced value always follows from one prime clause whose other literals are false, and more
//! assumptions never make propagation find less. So those assignments are all that need be tried.

use std::collections::HashSet;

use super::cube::{Bits, Cube, Line};
use super::primes::Prime;
use super::{Checker, Flaw};
use crate::Rejection;

impl Checker<'_, '_> {
    /// The function has one output without free rows, and the `clauses` are right for it.
    pub(super) fn check_propagation(
        &mut self,
        clauses: &[Line],
        primes: &[Prime],
    ) -> Result<(), Rejection> {
        let clauses = Line::cubes_with(clauses, '0', 1);
        let written: HashSet<&Prime> = clauses.iter().collect();
        for &(prime, _) in primes.iter().filter(|prime| !written.contains(prime)) {
            // The empty clause is the only prime of a contradiction. It has no input to leave
            // open, so there propagation must end in a conflict.
            let inputs = (0..self.problem.inputs.len()).map(|input| 1 << input);
            let inputs = inputs.filter(|input| prime.fixed & input != 0);
            for input in inputs.chain((prime.fixed == 0).then_some(0)) {
                let assumed = prime.within(!input);
                if !self.propagation_settles(input, assumed, &clauses)? {
                    return Err(Flaw::PropagationMisses(self.spell(assumed)).into());
                }
            }
        }
        Ok(())
    }

    /// Whether it ends in a conflict, or else with a value for the `input`, which is given as a
    /// bit.
    fn propagation_settles(
        &mut self,
        input: Bits,
        mut known: Cube,
        clauses: &[Prime],
    ) -> Result<bool, Rejection> {
        loop {
            self.diagrams.watch.spend(clauses.len() as u64)?;
            let before = known;
            for (clause, _) in clauses {
                if clause.holds(known) {
                    let open = clause.fixed & !known.fixed;
                    if open == 0 || open == input {
                        return Ok(true);
                    }
                    known.fixed |= open;
                    known.ones |= open & !clause.ones;
                }
            }
            if known == before {
                return Ok(false);
            }
        }
    }
}
