//! Evaluates expressions and goes through clauses.
//!
//! Types have been checked, so a value is a bare word: a number, or the view of a [`List`].

use hardnut_budget::{Meter, steps};

use super::expression::{Clause, Expression, Form, Function, Place, Range};
use super::lists::{List, Lists, MOST_ITEMS};
use super::operators::{Binary, Fault, Unary};
use crate::support::divisors;

/// A shorter range is quicker to go through than a number is to factor.
const SHORTEST_RANGE_OF_DIVISORS: i64 = 64;

pub(super) struct Machine {
    /// By slot.
    pub variables: Vec<i64>,
    pub lists: Lists,
    pub meter: Meter,
    /// What each turn of a `for` is charged.
    pub steps_a_turn: u64,
    /// The innermost expression that the last fault came from.
    pub blamed: Option<Place>,
}

impl Machine {
    pub fn new(constants: Lists, slots: usize, meter: Meter) -> Self {
        Self { variables: vec![0; slots], lists: constants, meter, steps_a_turn: 1, blamed: None }
    }

    /// Numbers and variables are read in line, which spares most of the calls.
    #[inline(always)]
    pub fn evaluate(&mut self, expression: &Expression) -> Result<i64, Fault> {
        let result = match expression.form {
            Form::Number(number) | Form::Constant(List(number)) => return Ok(number),
            Form::Variable(slot) => return Ok(self.variables[slot]),
            Form::Binary(operator, ref operands) => self.binary(operator, operands),
            Form::Call(function, ref operands) => self.call(function, operands),
            _ => self.other(&expression.form),
        };
        result.inspect_err(|_| self.blame(expression))
    }

    #[cold]
    fn blame(&mut self, expression: &Expression) {
        self.blamed.get_or_insert(expression.place);
    }

    /// Calls `turn` for each way to give the variables of `clauses` values that pass their
    /// conditions. It recurses once for each `for`.
    #[inline(always)]
    pub fn for_each<E: From<Fault>>(
        &mut self,
        mut clauses: &[Clause],
        turn: &mut impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(clause) = clauses.split_off_first() {
            match clause {
                Clause::If(condition) => {
                    if self.evaluate(condition)? == 0 {
                        return Ok(());
                    }
                }
                Clause::Let { slot, value } => self.variables[*slot] = self.evaluate(value)?,
                _ => return self.choose(clause, clauses, turn),
            }
        }
        turn(self)
    }

    fn choose<E: From<Fault>>(
        &mut self,
        choice: &Clause,
        later: &[Clause],
        turn: &mut impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        match *choice {
            Clause::Set { slot, ref items } => {
                for item in items {
                    let top = self.lists.top;
                    let value = self.evaluate(item)?;
                    self.try_value(slot, value, later, turn)?;
                    self.lists.top = top;
                }
            }
            Clause::Each { slot, ref list } => {
                let list = self.list(list)?;
                for index in 0..list.len() {
                    self.try_value(slot, self.lists.item(list, index), later, turn)?;
                }
            }
            Clause::Range(ref range) => {
                let [first, last, step] = self.bounds(range)?;
                if let Some(divisors) = self.divisors_in(range, first, last) {
                    return divisors
                        .into_iter()
                        .try_for_each(|divisor| self.try_value(range.slot, divisor, later, turn));
                }
                let mut next = Some(first);
                while let Some(value) =
                    next.filter(|&it| if step > 0 { it <= last } else { it >= last })
                {
                    self.try_value(range.slot, value, later, turn)?;
                    next = value.checked_add(step);
                }
            }
            Clause::If(_) | Clause::Let { .. } => unreachable!("these leave no choice"),
        }
        Ok(())
    }

    #[inline(always)]
    fn try_value<E: From<Fault>>(
        &mut self,
        slot: usize,
        value: i64,
        later: &[Clause],
        turn: &mut impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.meter.spend(self.steps_a_turn).map_err(Fault::from)?;
        self.variables[slot] = value;
        let top = self.lists.top;
        self.for_each(later, turn)?;
        self.lists.top = top;
        Ok(())
    }

    /// The first value of a range, its last, and its step, which is not 0.
    #[inline]
    pub fn bounds(&mut self, range: &Range) -> Result<[i64; 3], Fault> {
        let first = self.evaluate(&range.first)?;
        let last = self.evaluate(&range.last)?;
        let Some(step) = &range.step else { return Ok([first, last, 1]) };
        match self.evaluate(step)? {
            0 => Err(Fault::ZeroStep).inspect_err(|_| self.blame(step)),
            step => Ok([first, last, step]),
        }
    }

    /// The only values of a long range that can pass its test for a divisor, if it has one.
    #[inline]
    fn divisors_in(&mut self, range: &Range, first: i64, last: i64) -> Option<Vec<i64>> {
        let dividend = range.dividend.as_ref()?;
        if range.step.is_some()
            || first < 1
            || last < first.saturating_add(SHORTEST_RANGE_OF_DIVISORS)
        {
            return None;
        }
        // If this fails, the plain loop finds out whether the rule ever gets so far.
        let unfinished = self.lists.unfinished.len();
        let found = self.evaluate(dividend).and_then(|number| self.divisors(number));
        self.lists.unfinished.truncate(unfinished);
        self.blamed = None;
        let mut found = found.ok().filter(|found| !found.is_empty())?;
        found.retain(|divisor| (first..=last).contains(divisor));
        Some(found)
    }

    fn divisors(&mut self, number: i64) -> Result<Vec<i64>, Fault> {
        let number = number.max(0).unsigned_abs();
        let found = divisors(number);
        // Factoring takes about as many turns as the fourth root, and sorting a few for each.
        self.meter.spend(steps::LOOKUP * (number.isqrt().isqrt() + found.len() as u64))?;
        Ok(found.into_iter().map(u64::cast_signed).collect())
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[Expression; 2]) -> Result<i64, Fault> {
        match (operator, self.evaluate(left)?) {
            (Binary::And, 0) => Ok(0),
            (Binary::Or, left) if left != 0 => Ok(1),
            (_, left) => operator.apply(left, self.evaluate(right)?),
        }
    }

    fn other(&mut self, form: &Form) -> Result<i64, Fault> {
        match form {
            Form::Unary(operator, operand) => {
                // A large number takes a microsecond to test.
                self.meter.spend(if *operator == Unary::IsPrime { steps::RECORD } else { 0 })?;
                operator.apply(self.evaluate(operand)?)
            }
            Form::If(parts) => {
                let [condition, if_true, if_false] = &**parts;
                let chosen = if self.evaluate(condition)? != 0 { if_true } else { if_false };
                self.evaluate(chosen)
            }
            Form::Comprehension(item, clauses) => {
                let first = self.lists.unfinished.len();
                self.for_each(clauses, &mut |machine| {
                    let item = machine.evaluate(item)?;
                    machine.lists.unfinished.push(item);
                    let is_too_long = machine.lists.unfinished.len() - first > MOST_ITEMS;
                    if is_too_long { Err(Fault::LongList) } else { Ok(()) }
                })?;
                Ok(self.lists.finish(first)?.0)
            }
            _ => unreachable!("`evaluate` has the other forms, and lowering leaves no text"),
        }
    }

    fn call(&mut self, function: Function, operands: &[Expression]) -> Result<i64, Fault> {
        if function == Function::List && operands.len() != 1 {
            let first = self.lists.unfinished.len();
            for operand in operands {
                let item = self.evaluate(operand)?;
                self.lists.unfinished.push(item);
            }
            return Ok(self.lists.finish(first)?.0);
        }
        let mut words = [0; 3];
        for (word, operand) in words.iter_mut().zip(operands) {
            *word = self.evaluate(operand)?;
        }
        self.apply(function, words)
    }

    /// A function of up to three operands, which have been evaluated.
    #[inline(always)]
    pub fn apply(
        &mut self,
        function: Function,
        [first, second, third]: [i64; 3],
    ) -> Result<i64, Fault> {
        let list = List(first);
        let index = || match u64::try_from(second) {
            Ok(index) if index < list.len() as u64 => Ok(index as usize),
            Ok(_) => Err(Fault::PastTheEnd),
            Err(_) => Err(Fault::NegativeIndex),
        };
        match function {
            Function::List => Ok(self.lists.add_one(first)?.0),
            Function::Len => Ok(list.len() as i64),
            Function::Item => Ok(self.lists.item(list, index()?)),
            Function::Slice if second < 0 || third < 0 => Err(Fault::NegativeIndex),
            Function::Slice => {
                let [start, end] = [second, third].map(|at| at.min(list.len() as i64) as usize);
                Ok(list.slice(start, end).0)
            }
            Function::Same => Ok(self.reading(list)?.are_same(list, List(second)).into()),
            Function::Count => Ok(self.reading(list)?.count(list, second) as i64),
            Function::Set => Ok(self.reading(list)?.set(list, index()?, third)?.0),
            Function::Join => {
                let joined = self.lists.join(list, List(second))?;
                self.reading(joined).map(|_| joined.0)
            }
            _ => self.apply_with_a_loop(function, first, second),
        }
    }

    fn apply_with_a_loop(
        &mut self,
        function: Function,
        first: i64,
        second: i64,
    ) -> Result<i64, Fault> {
        if function == Function::Divisors {
            let found = self.divisors(first)?;
            return Ok(self.lists.add(found)?.0);
        }
        let list = List(first);
        let lists = self.reading(list)?;
        match function {
            Function::Sorted => Ok(lists.sorted(list)?.0),
            Function::Reverse => Ok(lists.reversed(list)?.0),
            Function::Compare => Ok(lists.compare(list, List(second)) as i64),
            Function::Only if list.len() == 1 => Ok(lists.item(list, 0)),
            Function::Only => Err(Fault::NotOneCharacter),
            Function::Fold(Binary::Min) => lists.items(list).min().ok_or(Fault::EmptyList),
            Function::Fold(Binary::Max) => lists.items(list).max().ok_or(Fault::EmptyList),
            Function::Fold(operator) => lists.items(list).try_fold(0, |a, b| operator.apply(a, b)),
            Function::Filter(comparison) => {
                // Whether an item passes when it is less than the number, equal and greater.
                let passes = [-1, 0, 1].map(|order| comparison.apply(order, 0) == Ok(1));
                Ok(lists.filtered(list, |item| passes[(item.cmp(&second) as i8 + 1) as usize])?.0)
            }
            _ => unreachable!("`call` and `apply` have the other functions"),
        }
    }

    #[inline(always)]
    fn list(&mut self, expression: &Expression) -> Result<List, Fault> {
        self.evaluate(expression).map(List)
    }

    /// Charges for going through a list. The rule's own steps pay for a short one.
    #[inline(always)]
    fn reading(&mut self, list: List) -> Result<&mut Lists, Fault> {
        if list.len() as u64 > steps::RECORD {
            self.meter.spend(list.len() as u64)?;
        }
        Ok(&mut self.lists)
    }
}
