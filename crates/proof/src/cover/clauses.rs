//! Clauses over Boolean variables, and how a new one follows from them by unit propagation.

use super::Flaw;
use crate::{Rejection, Watch};

/// A clause is a vector of its own.
const BYTES_PER_CLAUSE: usize = size_of::<Clause>() + 16;

/// Twice the number of a variable says that it is true, and one more says that it is false.
pub type Literal = u32;

pub(super) fn is_true(variable: usize) -> Literal {
    2 * variable as Literal
}

pub(super) fn not(literal: Literal) -> Literal {
    literal ^ 1
}

/// At least `need` of the `literals` hold. The need is 1, except in the clause of a skill.
pub(super) struct Clause {
    pub(super) literals: Vec<Literal>,
    pub(super) need: usize,
}

/// Clauses that every team satisfies, numbered in the order of their coming.
#[derive(Default)]
pub(super) struct Clauses {
    list: Vec<Clause>,
    /// For each literal. Between lemmas, these are the opposites of the lemmas of one literal.
    is_false: Vec<bool>,
    bytes: usize,
}

impl Clauses {
    /// Returns the literal that says that the new variable is true.
    pub(super) fn add_variable(&mut self) -> Result<Literal, Flaw> {
        self.is_false.extend([false; 2]);
        Literal::try_from(self.is_false.len() - 2).map_err(|_| Flaw::TooLarge)
    }

    /// Takes a clause on trust.
    pub(super) fn add(&mut self, literals: Vec<Literal>, need: usize) {
        self.bytes += BYTES_PER_CLAUSE + size_of_val(&literals[..]);
        self.list.push(Clause { literals, need });
    }

    pub(super) fn get(&self, number: u32) -> Result<&Clause, Flaw> {
        self.list.get(number as usize).ok_or(Flaw::UnknownClause(number))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes as u64
    }

    /// Adds the lemma that one of the `literals` holds.
    ///
    /// Suppose that none does. A hint with no literal to spare then needs all that it has left, so
    /// their opposites are false too. If a hint comes to fall short, the supposition was wrong.
    pub(super) fn learn(
        &mut self,
        literals: &[Literal],
        hints: &[u32],
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        let unfounded = Flaw::Unfounded(self.list.len());
        if literals.iter().any(|&literal| literal as usize >= self.is_false.len()) {
            return Err(unfounded.into());
        }
        let mut supposed = Vec::new();
        for &literal in literals {
            suppose_false(literal, &mut self.is_false, &mut supposed);
        }
        let mut falls_short = false;
        let mut left = Vec::new();
        for &hint in hints {
            let clause = self.list.get(hint as usize).ok_or(Flaw::UnknownClause(hint))?;
            watch.spend(1 + clause.literals.len() as u64)?;
            left.clear();
            left.extend(clause.literals.iter().filter(|&&one| !self.is_false[one as usize]));
            falls_short |= left.len() < clause.need;
            if left.len() == clause.need {
                for &literal in &left {
                    suppose_false(not(literal), &mut self.is_false, &mut supposed);
                }
            }
        }
        if !falls_short {
            return Err(unfounded.into());
        }
        supposed.into_iter().for_each(|literal| self.is_false[literal as usize] = false);
        if let [unit] = *literals {
            self.is_false[not(unit) as usize] = true;
        }
        self.add(literals.to_vec(), 1);
        Ok(())
    }
}

/// Notes in `supposed` what must be undone.
fn suppose_false(literal: Literal, is_false: &mut [bool], supposed: &mut Vec<Literal>) {
    if !std::mem::replace(&mut is_false[literal as usize], true) {
        supposed.push(literal);
    }
}
