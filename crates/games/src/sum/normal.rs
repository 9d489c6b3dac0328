//! Normal play without cycles: Grundy values add by XOR (Sprague, 1935; Grundy, 1939).

use super::analysis::Method;
use super::{Columns, Reason, Sum, VisitMoves};
use crate::Error;
use crate::part::{PartMove, Walk, first, nim_sum};
use crate::search::Outcome;

pub(super) struct SpragueGrundy<'a> {
    sum: &'a Sum,
    /// One value may be missing, if it is not 0 and the others cancel: the sum is then won.
    values: Vec<Option<u64>>,
}

impl<'a> SpragueGrundy<'a> {
    pub(super) fn find(sum: &'a Sum) -> Result<Self, Error> {
        let mut values = Vec::new();
        for part in &sum.parts {
            values.push(if part.has_outcome_only(sum.is_alone()) {
                part.has_value(0, &sum.budget)?.then_some(0)
            } else {
                Some(part.value(&sum.budget)?)
            });
        }
        let mut found = Self { sum, values };
        // A part that is only known to be won settles the sum if all the others cancel.
        let is_open = |values: &Self| values.known() != 0 || values.missing().nth(1).is_some();
        while is_open(&found) && found.find_one_more()? {}
        debug_assert!(found.missing().count() <= usize::from(found.known() == 0));
        Ok(found)
    }

    /// The indices of the parts whose values were not needed.
    pub(super) fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&index| self.values[index].is_none())
    }

    fn known(&self) -> u64 {
        nim_sum(self.values.iter().flatten().copied())
    }

    fn find_one_more(&mut self) -> Result<bool, Error> {
        let Some(index) = self.missing().next() else { return Ok(false) };
        self.values[index] = Some(self.sum.parts[index].value(&self.sum.budget)?);
        Ok(true)
    }

    /// A move that wins a sum whose missing value is too hard to find, and its part.
    fn move_by_theory(&self) -> Option<(usize, PartMove)> {
        let index = self.missing().next()?;
        Some((index, self.sum.parts[index].move_by_theory()?))
    }

    fn conclusion(&self, has_columns: bool) -> String {
        let total = if has_columns { "XOR of the values" } else { "Grundy value" };
        match (self.grundy(), self.missing().next()) {
            (Some(0), _) => format!(
                "The {total} is 0. No move keeps it so, and the opponent can always bring it back."
            ),
            (Some(value), _) => {
                format!("The {total} is {value}, not 0. A move wins exactly when it makes it 0.")
            }
            (None, Some(index)) if !self.sum.is_alone() => {
                format!("Part {} is won alone, and the values of the others cancel.", index + 1)
            }
            (None, _) => Reason::verdict(self.outcome()).into(),
        }
    }
}

impl Method for SpragueGrundy<'_> {
    fn outcome(&self) -> Outcome {
        Outcome::of_finite(self.known() == 0 && self.missing().next().is_none())
    }

    fn grundy(&self) -> Option<u64> {
        let is_outcome_only = self.sum.is_alone() && self.sum.parts[0].has_outcome_only(true);
        (!is_outcome_only && self.missing().next().is_none()).then(|| self.known())
    }

    fn reason(&self) -> Result<Reason, Error> {
        let Self { sum, values } = self;
        if sum.is_alone() {
            let explanation = sum.parts[0].explain(&sum.budget)?;
            let conclusion = self.conclusion(explanation.summands.len() > 1);
            return Ok(Reason::of(explanation, conclusion));
        }
        let mut steps = Vec::new();
        let mut summands = Vec::new();
        for (index, (part, &value)) in sum.parts.iter().zip(values).enumerate() {
            let explanation = part.explain(&sum.budget)?;
            let worth = value.map_or("not 0".to_owned(), |value| value.to_string());
            steps.push(
                sum.about_part(index, &format!("{} Its value is {worth}.", explanation.text)),
            );
            if let Some(value) = value {
                summands.extend(sum.summands(index, explanation, value));
            }
        }
        Ok(Reason {
            columns: Columns::new(summands, 2),
            ..Reason::new(steps, self.conclusion(true))
        })
    }

    fn knows_one_move(&self) -> bool {
        self.move_by_theory().is_some()
    }

    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk {
        if let Some((index, option)) = self.move_by_theory() {
            return visit(index, option);
        }
        let Sum { parts, budget, .. } = self.sum;
        let unvalued = self.missing().next();
        if let Some(index) = unvalued {
            parts[index].moves_to(0, budget, &mut |option| visit(index, option))?;
        }
        // What theory gives at once comes before what may be too large to search.
        let mut others: Vec<_> =
            (0..parts.len()).filter(|&index| Some(index) != unvalued).collect();
        others.sort_by_key(|&index| parts[index].has_outcome_only(false));
        for index in others {
            if unvalued.is_some() && first(|visit| parts[index].moves(budget, visit))?.is_none() {
                continue;
            }
            self.find_one_more()?;
            let wanted = self.known() ^ self.values[index].expect("only one value was missing");
            parts[index].moves_to(wanted, budget, &mut |option| visit(index, option))?;
        }
        Ok(())
    }
}
