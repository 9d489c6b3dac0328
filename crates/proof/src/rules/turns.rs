//! Nested loops over clauses. A condition is a loop that runs once, or not at all.

use super::expression::{Scope, Value, evaluate, number};
use super::{Clause, Flaw};
use crate::{Rejection, Watch};

type Values = Box<dyn Iterator<Item = Value>>;

pub(super) struct Turns<'a> {
    clauses: &'a [Clause],
    /// The outer variables, and then one for each open clause.
    scope: Scope<'a>,
    open_clauses: Vec<Values>,
    started: bool,
}

impl<'a> Turns<'a> {
    pub fn new(clauses: &'a [Clause], scope: Scope<'a>) -> Self {
        Self { clauses, scope, open_clauses: Vec::new(), started: false }
    }

    /// The variables of the next turn that passes all conditions.
    pub fn next(&mut self, watch: &mut Watch<'_>) -> Result<Option<&Scope<'a>>, Rejection> {
        while !std::mem::replace(&mut self.started, true) || self.advance() {
            watch.spend(1)?;
            let Some(clause) = self.clauses.get(self.open_clauses.len()) else {
                return Ok(Some(&self.scope));
            };
            let (variable, values) = self.open(clause, watch)?;
            self.scope.push((variable, Value::Number(0)));
            self.open_clauses.push(values);
            watch.expect_numbers(self.scope.iter().map(|(_, value)| value.numbers()).sum())?;
        }
        Ok(None)
    }

    fn open(
        &self,
        clause: &'a Clause,
        watch: &mut Watch<'_>,
    ) -> Result<(&'a str, Values), Rejection> {
        let scope = &self.scope;
        let mut number = |expression| number(expression, scope, watch);
        Ok(match clause {
            Clause::Range(name, first, last) => (name, range(number(first)?, number(last)?, 1)?),
            Clause::Steps(name, first, last, step) => {
                (name, range(number(first)?, number(last)?, number(step)?)?)
            }
            Clause::If(test) => ("", range(1, (number(test)? != 0).into(), 1)?),
            Clause::Set(name, items) => {
                let mut values = Vec::new();
                let mut numbers = 0;
                for item in items {
                    numbers += values.push_mut(evaluate(item, scope, watch)?).numbers();
                    watch.expect_numbers(numbers)?;
                }
                (name, Box::new(values.into_iter()))
            }
            Clause::Each(name, list) => match evaluate(list, scope, watch)? {
                Value::List(items) => {
                    (name, Box::new((0..items.len()).map(move |at| Value::Number(items[at]))))
                }
                Value::Number(_) => return Err(Flaw::Undefined.into()),
            },
        })
    }

    /// Gives the innermost clause that has another value that value, and says whether one had.
    fn advance(&mut self) -> bool {
        while let (Some(values), Some(variable)) =
            (self.open_clauses.last_mut(), self.scope.last_mut())
        {
            if let Some(value) = values.next() {
                variable.1 = value;
                return true;
            }
            self.open_clauses.pop();
            self.scope.pop();
        }
        false
    }
}

fn range(first: i64, last: i64, step: i64) -> Result<Values, Flaw> {
    if step == 0 {
        return Err(Flaw::Undefined);
    }
    let all = std::iter::successors(Some(first), move |value| value.checked_add(step));
    let is_within = move |value: &i64| if step > 0 { *value <= last } else { *value >= last };
    Ok(Box::new(all.take_while(is_within).map(Value::Number)))
}
