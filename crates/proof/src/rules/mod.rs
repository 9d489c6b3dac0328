//! Rule files as a certificate carries them, evaluated plainly.

mod expression;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use expression::{Expression, Token};

use crate::{Rejection, Watch};
use expression::{Scope, evaluate};

/// One line of a rule file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What moves, with a variable for each argument.
    pub term: Call<String>,
    /// The choices and conditions, from the outermost.
    pub clauses: Vec<Clause>,
    /// The independent parts that a move leaves.
    pub leaves: Vec<Call<Expression>>,
}

/// A name with arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call<T> {
    /// The name.
    pub name: String,
    /// The arguments.
    pub arguments: Vec<T>,
}

/// A choice or a condition in a [`Rule`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Clause {
    /// A variable, its first value and its last.
    Range(String, Expression, Expression),
    /// A variable and its values.
    Set(String, Vec<Expression>),
    /// What must not be 0.
    If(Expression),
}

/// Why rules cannot be evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A term has no rule with its name and its number of arguments.
    #[error("there is no rule for the term {0:?} with that many arguments")]
    NoRule(String),
    /// The position has a negative argument.
    #[error("the position has a negative argument")]
    NegativeArgument,
    /// A word is neither a variable nor an operator.
    #[error("{0:?} in a rule is neither a variable nor an operator")]
    UnknownWord(String),
    /// An expression has too few operands, or too many.
    #[error("an expression in a rule is not in postfix form")]
    NotPostfix,
    /// A number overflows or is undefined.
    #[error("a rule overflows, divides by zero or has another undefined result")]
    Undefined,
}

impl From<Flaw> for Rejection {
    fn from(flaw: Flaw) -> Self {
        Self::flawed(flaw)
    }
}

impl Rule {
    pub(crate) fn is_for(&self, name: &str, arity: usize) -> bool {
        self.term.name == name && self.term.arguments.len() == arity
    }

    /// The moves of the term that has these arguments.
    pub(crate) fn moves(&self, arguments: &[i64]) -> Moves<'_> {
        let names = self.term.arguments.iter().map(String::as_str);
        let scope = names.zip(arguments.iter().copied()).collect();
        Moves { rule: self, scope, open_clauses: Vec::new(), started: false }
    }
}

/// Nested loops over a rule's clauses. A condition is a loop that runs once, or not at all.
pub(crate) struct Moves<'a> {
    rule: &'a Rule,
    /// The arguments, and then one variable for each open clause.
    scope: Scope<'a>,
    open_clauses: Vec<Box<dyn Iterator<Item = i64>>>,
    started: bool,
}

impl Moves<'_> {
    /// The terms that the next move leaves.
    pub fn next(&mut self, watch: &mut Watch<'_>) -> Result<Option<Vec<Call<i64>>>, Rejection> {
        while !std::mem::replace(&mut self.started, true) || self.advance() {
            watch.spend(1)?;
            if self.open_clauses.len() < self.rule.clauses.len() {
                self.open_next_clause(watch)?;
                continue;
            }
            let mut terms = Vec::new();
            for Call { name, arguments } in &self.rule.leaves {
                watch.spend(1 + name.len() as u64)?;
                terms.push(Call { name: name.clone(), arguments: self.all(arguments, watch)? });
            }
            if terms.iter().flat_map(|term| &term.arguments).all(|&argument| argument >= 0) {
                return Ok(Some(terms));
            }
        }
        Ok(None)
    }

    fn open_next_clause(&mut self, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        let mut value = |expression| evaluate(expression, &self.scope, watch);
        let (variable, values): (&str, Box<dyn Iterator<Item = i64>>) =
            match &self.rule.clauses[self.open_clauses.len()] {
                Clause::Range(name, first, last) => (name, Box::new(value(first)?..=value(last)?)),
                Clause::Set(name, items) => (name, Box::new(self.all(items, watch)?.into_iter())),
                Clause::If(test) => ("", Box::new((value(test)? != 0).then_some(0).into_iter())),
            };
        self.scope.push((variable, 0));
        self.open_clauses.push(values);
        Ok(())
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

    fn all(
        &self,
        expressions: &[Expression],
        watch: &mut Watch<'_>,
    ) -> Result<Vec<i64>, Rejection> {
        expressions.iter().map(|expression| evaluate(expression, &self.scope, watch)).collect()
    }
}
