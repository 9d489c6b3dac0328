//! The moves of all large heaps at once, by running the rules on [`Affine`] numbers.
//!
//! A range of a fixed length is gone through. One that grows with the heap is tried at its two
//! ends. Its variable may only be added, scaled and compared, so a comparison that comes out alike
//! at both ends does so in between. If all do, the moves form a straight [`Segment`]. If not, the
//! range is cut.
//!
//! `None` always means that the rules are beyond this method.

use std::cmp::Ordering;

use super::affine::{Affine, Threshold};
use crate::rulesets::rule_file::expression::{Clause, Expression, Form, Range};
use crate::rulesets::rule_file::lists::List;
use crate::rulesets::rule_file::machine::Machine;
use crate::rulesets::rule_file::operators::{Binary, Unary};
use crate::rulesets::rule_file::rule::Rule;

/// Values of variables that are tried: room for a subtraction set of 100,000, and few enough
/// that giving up takes a fraction of a second.
const MOST_TURNS: u32 = 1 << 18;

/// Values that are cut from each end of a long range. A condition such as `k <= 1000` needs
/// that many.
const MOST_CUTS: usize = 1 << 12;

/// Moves of one rule that lie on a line, at equal distances.
pub(super) struct Segment {
    pub rule: usize,
    pub ends: [Move; 2],
    /// One less than the number of moves.
    pub length: Affine,
}

#[derive(Clone)]
pub(super) struct Move {
    /// By slot.
    pub variables: Vec<Affine>,
    /// Those that it leaves, in the order of the rule. One may be empty.
    pub heaps: Vec<Affine>,
}

#[derive(Clone, Copy, Default)]
struct Value {
    number: Affine,
    /// Whether it depends on the variable of a range whose ends stand for all of it.
    varies: bool,
}

impl Value {
    fn of(constant: i64) -> Self {
        Self { number: Affine::of(constant), varies: false }
    }

    fn as_constant(self) -> Option<i64> {
        self.number.as_constant().filter(|_| !self.varies)
    }
}

/// How the comparisons came out at one end of a range, and the moves there.
#[derive(Default)]
struct Sample {
    trace: Vec<i64>,
    moves: Vec<Move>,
}

/// The moves of a `heap` under `rules`, whose leaves are all heaps of the same game.
pub(super) fn segments(
    rules: &[Rule],
    heap: Affine,
    machine: &mut Machine,
    threshold: &mut Threshold,
) -> Option<Vec<Segment>> {
    let mut segments = Vec::new();
    let mut turns_left = MOST_TURNS;
    for (number, rule) in rules.iter().enumerate() {
        let mut variables = vec![Value::default(); rule.variables.len()];
        variables[0].number = heap;
        let segments = &mut segments;
        let turns_left = &mut turns_left;
        Runner { rule, number, variables, machine, threshold, turns_left, sample: None, segments }
            .clauses(&rule.clauses)?;
    }
    Some(segments)
}

struct Runner<'a> {
    rule: &'a Rule,
    number: usize,
    variables: Vec<Value>,
    /// For whatever depends on constants alone.
    machine: &'a mut Machine,
    threshold: &'a mut Threshold,
    turns_left: &'a mut u32,
    /// While an end of a long range is being tried.
    sample: Option<Sample>,
    segments: &'a mut Vec<Segment>,
}

impl Runner<'_> {
    fn clauses(&mut self, clauses: &[Clause]) -> Option<()> {
        let Some((clause, later)) = clauses.split_first() else { return self.add_move() };
        match clause {
            Clause::If(condition) if self.holds(condition)? => self.clauses(later),
            Clause::If(_) => Some(()),
            Clause::Range(range) => self.range(range, later),
            Clause::Each { slot, list } => {
                let list = List(self.evaluate_plainly(list)?);
                let items: Vec<i64> = self.machine.lists.items(list).collect();
                items.into_iter().try_for_each(|item| self.turn(*slot, Value::of(item), later))
            }
            Clause::Set { slot, .. } | Clause::Let { slot, .. } => {
                clause.expressions().into_iter().try_for_each(|item| {
                    let value = self.evaluate(item)?;
                    self.turn(*slot, value, later)
                })
            }
        }
    }

    fn turn(&mut self, slot: usize, value: Value, later: &[Clause]) -> Option<()> {
        *self.turns_left = self.turns_left.checked_sub(1)?;
        self.variables[slot] = value;
        self.clauses(later)
    }

    fn range(&mut self, range: &Range, later: &[Clause]) -> Option<()> {
        let first = self.evaluate(&range.first)?;
        let last = self.evaluate(&range.last)?;
        let step =
            range.step.as_ref().map_or(Some(1), |step| self.evaluate(step)?.as_constant())?;
        let length = last.number.minus(first.number)?.times(step.signum())?;
        if self.compare(length, Affine::of(0)).is_lt() {
            return Some(());
        }
        let Some(length) = length.as_constant() else {
            // A long range within another would be a plane of moves.
            let is_simple = step.unsigned_abs() == 1 && self.sample.is_none();
            let ends =
                if step == 1 { [first.number, last.number] } else { [last.number, first.number] };
            return if is_simple { self.long_range(range.slot, ends, later) } else { None };
        };
        self.sample.iter_mut().for_each(|sample| sample.trace.push(length));
        let last_index = length.checked_div(step.checked_abs()?)?;
        if last_index > (*self.turns_left).into() {
            return None;
        }
        (0..=last_index).try_for_each(|index| {
            let number = first.number.plus(Affine::of(index * step))?;
            self.turn(range.slot, Value { number, ..first }, later)
        })
    }

    /// The values from `first` up to `last`, whose number grows with the heap.
    fn long_range(
        &mut self,
        slot: usize,
        [mut first, mut last]: [Affine; 2],
        later: &[Clause],
    ) -> Option<()> {
        let exactly = |number| Value { number, varies: false };
        let mut cut_from_the_end = Vec::new();
        loop {
            let length = last.minus(first)?;
            // Only for the heaps at which it has two ends.
            self.compare(length, Affine::of(1));
            let near = self.sample(slot, first, later)?;
            let far = self.sample(slot, last, later)?;
            if near.trace == far.trace {
                let rule = self.number;
                let segment = |(near, far)| Segment { rule, ends: [near, far], length };
                self.segments.extend(near.moves.into_iter().zip(far.moves).map(segment));
                break;
            } else if length.slope > 1 {
                // Something may change at half the heap.
                let middle = first.plus(Affine::HALF)?;
                self.long_range(slot, [first, middle], later)?;
                first = middle;
            } else if cut_from_the_end.len() == MOST_CUTS {
                return None;
            } else {
                self.turn(slot, exactly(first), later)?;
                cut_from_the_end.push(last);
                last = last.minus(Affine::of(1))?;
            }
            first = first.plus(Affine::of(1))?;
        }
        cut_from_the_end.into_iter().rev().try_for_each(|end| self.turn(slot, exactly(end), later))
    }

    fn sample(&mut self, slot: usize, number: Affine, later: &[Clause]) -> Option<Sample> {
        self.sample = Some(Sample::default());
        self.turn(slot, Value { number, varies: true }, later)?;
        self.sample.take()
    }

    fn add_move(&mut self) -> Option<()> {
        let mut heaps = Vec::new();
        let mut is_legal = true;
        for leaf in &self.rule.leaves {
            let copies =
                leaf.copies.as_ref().map_or(Some(1), |it| self.evaluate(it)?.as_constant())?;
            match copies {
                0 => continue,
                1 => heaps.push(self.evaluate(&leaf.arguments[0])?.number),
                _ => return None,
            }
            is_legal &= self.compare(*heaps.last()?, Affine::of(0)).is_ge();
        }
        let found = Move { variables: self.variables.iter().map(|it| it.number).collect(), heaps };
        match &mut self.sample {
            _ if !is_legal => {}
            Some(sample) => sample.moves.push(found),
            None => {
                let ends = [found.clone(), found];
                self.segments.push(Segment { rule: self.number, ends, length: Affine::of(0) });
            }
        }
        Some(())
    }

    fn compare(&mut self, left: Affine, right: Affine) -> Ordering {
        let order = self.threshold.compare(left, right);
        self.sample.iter_mut().for_each(|sample| sample.trace.push(order as i64));
        order
    }

    fn holds(&mut self, condition: &Expression) -> Option<bool> {
        let value = self.evaluate(condition)?;
        Some(self.compare(value.number, Affine::of(0)).is_ne())
    }

    fn evaluate(&mut self, expression: &Expression) -> Option<Value> {
        let truth = |holds: bool| Value::of(holds.into());
        Some(match &expression.form {
            Form::Variable(slot) => self.variables[*slot],
            Form::Unary(Unary::Not, operand) => truth(!self.holds(operand)?),
            Form::Unary(operator @ (Unary::Negate | Unary::Abs), operand) => {
                let value = self.evaluate(operand)?;
                let stays =
                    *operator == Unary::Abs && self.compare(value.number, Affine::of(0)).is_ge();
                Value { number: value.number.times(if stays { 1 } else { -1 })?, ..value }
            }
            Form::Binary(Binary::And, both) => {
                truth(self.holds(&both[0])? && self.holds(&both[1])?)
            }
            Form::Binary(Binary::Or, both) => truth(self.holds(&both[0])? || self.holds(&both[1])?),
            Form::Binary(operator, operands) => {
                let left = self.evaluate(&operands[0])?;
                let right = self.evaluate(&operands[1])?;
                self.apply(*operator, left, right)?
            }
            Form::If(parts) => {
                let chosen = if self.holds(&parts[0])? { &parts[1] } else { &parts[2] };
                self.evaluate(chosen)?
            }
            _ => Value::of(self.evaluate_plainly(expression)?),
        })
    }

    fn apply(&mut self, operator: Binary, left: Value, right: Value) -> Option<Value> {
        let number = match (operator, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => Affine::of(operator.apply(left, right).ok()?),
            (Binary::Add, ..) => left.number.plus(right.number)?,
            (Binary::Subtract, ..) => left.number.minus(right.number)?,
            (Binary::Multiply, Some(factor), _) => right.number.times(factor)?,
            (Binary::Multiply, _, Some(factor)) => left.number.times(factor)?,
            (Binary::Divide | Binary::Remainder, _, Some(divisor))
                if !left.varies && left.number.slope.checked_rem(divisor)? == 0 =>
            {
                let constant = operator.apply(left.number.constant, divisor).ok()?;
                Affine { slope: operator.apply(left.number.slope, divisor).ok()?, constant }
            }
            (Binary::Min | Binary::Max, ..) => {
                let left_is_less = self.compare(left.number, right.number).is_lt();
                return Some(if left_is_less == (operator == Binary::Min) { left } else { right });
            }
            _ if operator.is_comparison() => {
                let order = self.compare(left.number, right.number);
                return operator.apply(order as i64, 0).ok().map(Value::of);
            }
            _ => return None,
        };
        Some(Value { number, varies: left.varies || right.varies })
    }

    /// The machine's word for an expression whose variables are all constants.
    fn evaluate_plainly(&mut self, expression: &Expression) -> Option<i64> {
        for (slot, value) in self.variables.iter().enumerate() {
            match value.as_constant() {
                Some(constant) => self.machine.variables[slot] = constant,
                None if expression.mentions(slot) => return None,
                None => {}
            }
        }
        self.machine.evaluate(expression).ok()
    }
}
