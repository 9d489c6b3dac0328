//! Moves that form a straight line, such as `pair(a - k, b) for k in 1..a`.
//!
//! If all that follows a range is linear in its variable, the two ends of the range decide
//! everything between them, overflow included, and no move needs to be evaluated by itself.

use crate::rulesets::rule_file::expression::{Clause, Expression, Form};
use crate::rulesets::rule_file::machine::Machine;
use crate::rulesets::rule_file::operators::{Binary, Fault};

/// A range with fewer steps is quicker to go through than to measure.
const SHORTEST_LINE: i64 = 4;

/// The number of the last clause that is no condition, if that is a range, and all that follows is
/// linear: the conditions, and the `arguments` of the leaves.
pub(in crate::rulesets::rule_file) fn clause(
    clauses: &[Clause],
    arguments: &[Expression],
) -> Option<usize> {
    let number = clauses.iter().rposition(|clause| clause.condition().is_none())?;
    let Clause::Range(range) = &clauses[number] else { return None };
    let slot = range.slot;
    let narrows = |condition: &Expression| match inequality(condition) {
        Some((smaller, larger, _)) => smaller.is_linear_in(slot) && larger.is_linear_in(slot),
        None => !condition.mentions(slot),
    };
    let mut conditions = clauses[number + 1..].iter().filter_map(Clause::condition);
    let arguments_are_linear = arguments.iter().all(|argument| argument.is_linear_in(slot));
    (arguments_are_linear && conditions.all(narrows)).then_some(number)
}

/// The side that must be the smaller, the other, and the least gap between them.
fn inequality(condition: &Expression) -> Option<(&Expression, &Expression, i128)> {
    let Form::Binary(operator, sides) = &condition.form else { return None };
    let [left, right] = &**sides;
    match operator {
        Binary::Less => Some((left, right, 1)),
        Binary::AtMost => Some((left, right, 0)),
        Binary::Greater => Some((right, left, 1)),
        Binary::AtLeast => Some((right, left, 0)),
        _ => None,
    }
}

/// A range of at least two values for the variable in `slot`, and the part of it that is legal.
pub(super) struct Line<'a> {
    machine: &'a mut Machine,
    slot: usize,
    first: i64,
    step: i64,
    /// The last value that the steps land on.
    last: i64,
    /// In steps from the first value.
    from: i128,
    to: i128,
}

impl<'a> Line<'a> {
    /// `None` if the range is too short to be worth it.
    #[inline]
    pub fn new(
        machine: &'a mut Machine,
        slot: usize,
        [first, last, step]: [i64; 3],
    ) -> Option<Self> {
        let length = last.checked_sub(first)?;
        let steps = if step == 1 { length } else { length.checked_div(step)? };
        let last = first + steps * step;
        (steps >= SHORTEST_LINE).then_some(Self {
            machine,
            slot,
            first,
            step,
            last,
            from: 0,
            to: steps.into(),
        })
    }

    /// Writes the first legal move's arguments and their steps, leaves the variable at that move,
    /// and returns the number of moves.
    ///
    /// It gives `None` after a fault, which may come from a value that a condition rules out.
    #[inline]
    pub fn run(
        mut self,
        conditions: &[Clause],
        arguments: &[Expression],
        starts: &mut [i64],
        steps: &mut [i64],
    ) -> Option<u64> {
        let unfinished = self.machine.lists.unfinished.len();
        if self.narrow(conditions, arguments, starts, steps).is_err() {
            self.machine.blamed = None;
            self.machine.lists.unfinished.truncate(unfinished);
            return None;
        }
        // These wrap only if no move is legal.
        let skipped = self.from as i64;
        for (start, step) in starts.iter_mut().zip(&*steps) {
            *start = start.wrapping_add(step.wrapping_mul(skipped));
        }
        self.machine.variables[self.slot] =
            self.first.wrapping_add(self.step.wrapping_mul(skipped));
        let distinct = if steps.iter().all(|&step| step == 0) { 1 } else { u64::MAX };
        Some((self.to - self.from + 1).clamp(0, distinct.into()) as u64)
    }

    #[inline]
    fn narrow(
        &mut self,
        conditions: &[Clause],
        arguments: &[Expression],
        starts: &mut [i64],
        steps: &mut [i64],
    ) -> Result<(), Fault> {
        for condition in conditions.iter().filter_map(Clause::condition) {
            if let Some((smaller, larger, gap)) = inequality(condition) {
                let smaller = self.measure(smaller)?;
                let larger = self.measure(larger)?;
                self.keep_natural(larger.0 - smaller.0 - gap, larger.1 - smaller.1);
            } else if self.machine.evaluate(condition)? == 0 {
                self.to = -1;
                return Ok(());
            }
        }
        for (index, argument) in arguments.iter().enumerate() {
            let (start, step) = self.measure(argument)?;
            self.keep_natural(start, step);
            starts[index] = start as i64;
            steps[index] = step as i64;
        }
        Ok(())
    }

    /// The value at the start of the range, and its step. Both ends must be free of faults.
    #[inline]
    fn measure(&mut self, expression: &Expression) -> Result<(i128, i128), Fault> {
        let mut at = |value| {
            self.machine.variables[self.slot] = value;
            self.machine.evaluate(expression).map(i128::from)
        };
        at(self.last)?;
        let start = at(self.first)?;
        Ok((start, at(self.first + self.step)? - start))
    }

    /// Narrows the legal part to where `start + step · n` is not negative.
    #[inline]
    fn keep_natural(&mut self, start: i128, step: i128) {
        match (start < 0, step.signum()) {
            (true, 1) => self.from = self.from.max((step - 1 - start) / step),
            (true, _) => self.to = -1,
            (false, -1) if start + step * self.to < 0 => self.to = start / -step,
            (false, _) => {}
        }
    }
}
