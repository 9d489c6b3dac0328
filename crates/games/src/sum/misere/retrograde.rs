//! Sums in which play can go on for ever.

use crate::Error;
use crate::part::Walk;
use crate::search::{Evaluation, Outcome};
use crate::sum::analysis::Method;
use crate::sum::cyclic::BACKWARDS;
use crate::sum::{Reason, Sum, VisitMoves};

/// A whole sum with cycles, labelled backwards from its ends.
pub(super) struct Retrograde<'a> {
    sum: &'a Sum,
    before: Evaluation,
}

impl<'a> Retrograde<'a> {
    pub(super) fn find(sum: &'a Sum) -> Result<Self, Error> {
        Ok(Self { sum, before: evaluate(sum)? })
    }
}

fn evaluate(sum: &Sum) -> Result<Evaluation, Error> {
    let mut pieces = Vec::new();
    for part in &sum.parts {
        pieces.extend(part.pieces()?);
    }
    let solver = sum.shared.search(false, &sum.budget);
    let mut solver = solver.borrow_mut();
    let numbers: Vec<u32> = solver.game().numbers(pieces)?;
    Ok(solver.evaluate(&numbers)?)
}

impl Method for Retrograde<'_> {
    fn outcome(&self) -> Outcome {
        self.before.outcome
    }

    fn reason(&self) -> Result<Reason, Error> {
        Ok(Reason::new(vec![BACKWARDS.into()], Reason::verdict(self.outcome())))
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        let Self { sum, before } = self;
        sum.moves(&mut |index, option| {
            let after = evaluate(&sum.after(index, &option))?;
            let is_best = match before.outcome {
                Outcome::Draw => after.outcome == Outcome::Draw,
                _ => after.outcome == Outcome::Loss && after.distance < before.distance,
            };
            if is_best { visit(index, option) } else { Ok(()) }
        })
    }
}
