//! Sums in which every part is Nim in disguise.

use super::NO_MOVE;
use crate::Error;
use crate::part::{Walk, nim_sum};
use crate::search::Outcome;
use crate::sum::analysis::Method;
use crate::sum::{Columns, Reason, Sum, VisitMoves};

/// Misère Nim (Bouton, 1901): play as in normal Nim until only one heap exceeds 1, and then cut
/// that heap down to 0 or 1, so as to leave an odd number of ones.
pub(super) struct Bouton<'a> {
    pub(super) sum: &'a Sum,
    pub(super) heaps: Vec<u64>,
}

fn is_endgame(heaps: &[u64]) -> bool {
    heaps.iter().all(|&heap| heap <= 1)
}

/// In the endgame the XOR is the parity of the ones, and whoever faces an odd number takes the
/// last.
fn is_lost(heaps: &[u64]) -> bool {
    nim_sum(heaps.iter().copied()) == u64::from(is_endgame(heaps))
}

impl Bouton<'_> {
    fn large_heaps(&self) -> usize {
        self.heaps.iter().filter(|&&heap| heap > 1).count()
    }

    /// The case of the rule that applies, and what it asks of a winning move.
    fn conclusion(&self) -> Result<String, Error> {
        let Self { sum, heaps } = self;
        if sum.is_over()? {
            return Ok(NO_MOVE.into());
        }
        let is_nim = sum.parts.iter().all(|part| part.is_nim());
        let singles = if is_nim { "single tokens" } else { "values of 1" };
        let ones = heaps.iter().filter(|&&heap| heap == 1).count();
        let total = nim_sum(heaps.iter().copied());
        Ok(match self.large_heaps() {
            0 => {
                let aim = if is_lost(heaps) { "" } else { ", so leave an odd number" };
                format!(
                    "No value exceeds 1, so in misère play an odd number of {singles} loses, and \
                     an even number wins. Here the number is {ones}{aim}."
                )
            }
            1 => {
                let size = u64::from(ones.is_multiple_of(2));
                // Such a move makes a second large heap, and so returns to the normal rule.
                let or_raise = if sum.parts.iter().any(|part| part.highest_raise() > 1) {
                    " A move that raises another value above 1 also wins, if it makes the XOR 0."
                } else {
                    ""
                };
                format!(
                    "Only one value exceeds 1, and here misère play differs from normal play: \
                     bring that value down to {size}, to leave an odd number of {singles}.{or_raise}"
                )
            }
            _ => {
                let aim = if is_lost(heaps) { "" } else { ", so make it 0" };
                format!(
                    "While two or more values exceed 1, misère play is like normal play: an XOR \
                     of 0 loses. Here it is {total}{aim}."
                )
            }
        })
    }
}

impl Method for Bouton<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(is_lost(&self.heaps))
    }

    fn reason(&self) -> Result<Reason, Error> {
        let sum = self.sum;
        let mut steps = Vec::new();
        let mut summands = Vec::new();
        for (index, part) in sum.parts.iter().enumerate() {
            let explanation = part.explain_nim_heaps(&sum.budget)?;
            steps.push(sum.about_part(index, &explanation.text));
            summands.extend(sum.summands(index, explanation, part.value(&sum.budget)?));
        }
        Ok(Reason { columns: Columns::new(summands, 2), ..Reason::new(steps, self.conclusion()?) })
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        let sum = self.sum;
        let total = nim_sum(self.heaps.iter().copied());
        // A lost position has an XOR of 0, or of 1 in the endgame, which no move reaches while two
        // heaps are large. The moves to those totals are the candidates, and each is then tested.
        let totals = if self.large_heaps() > 1 { 0..=0 } else { 0..=1 };
        for (index, part) in sum.parts.iter().enumerate() {
            for wanted in totals.clone() {
                let value = part.value(&sum.budget)? ^ total ^ wanted;
                part.moves_to(value, &sum.budget, &mut |option| {
                    sum.budget.check()?;
                    let after = sum.after(index, &option).nim_heaps();
                    if after.is_some_and(|heaps| is_lost(&heaps)) {
                        visit(index, option)
                    } else {
                        Ok(())
                    }
                })?;
            }
        }
        Ok(())
    }
}
