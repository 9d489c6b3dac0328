//! Rule files as a certificate carries them, evaluated plainly.

mod arithmetic;
mod expression;
mod lists;
#[cfg(test)]
mod tests;
mod turns;

use serde::{Deserialize, Serialize};

pub(crate) use expression::Value;
pub use expression::{Expression, Token};

use crate::{Rejection, Watch};
use expression::{evaluate, number};
use turns::Turns;

/// What one move leaves may take this many numbers to write down, which no table could list many of.
const MOST_NUMBERS_IN_A_MOVE: usize = 1 << 22;

/// One line of a rule file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// What moves, with a variable for each argument.
    pub term: Call<String>,
    /// The choices and conditions, from the outermost.
    pub clauses: Vec<Clause>,
    /// The independent parts that a move leaves.
    pub leaves: Vec<Leaf>,
}

/// A term that a rule leaves.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leaf {
    /// Its name.
    pub name: String,
    /// Its arguments.
    pub arguments: Vec<Expression>,
    /// How many of it there are, if not one. With none, its arguments are not evaluated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copies: Option<Expression>,
    /// It is left once for each turn of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Clause>,
}

/// An argument of a term in a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Argument {
    /// A number.
    Number(i64),
    /// A list of numbers.
    List(Vec<i64>),
    /// The list of its code points.
    Text(String),
}

impl Argument {
    pub(crate) fn value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Number(*number),
            Self::List(items) => Value::List(items[..].into()),
            Self::Text(text) => Value::List(text.chars().map(|it| u32::from(it).into()).collect()),
        }
    }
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
    /// A variable, its first value, the bound of its last, and its step, which may be negative.
    Steps(String, Expression, Expression, Expression),
    /// A variable and the list of its values.
    Each(String, Expression),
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
    /// A number overflows, or a value is undefined or of the wrong type.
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

    /// Whether version 1 of the certificate can hold it.
    pub(crate) fn suits_version_one(&self) -> bool {
        const NEW_ARITHMETIC: [&str; 7] =
            ["&", "|", "<<", ">>", "popcount()", "bit_length()", "if()"];
        let is_old = |expression: &Expression| {
            expression.iter().all(|token| match token {
                Token::Number(_) => true,
                Token::Word(word) => {
                    !NEW_ARITHMETIC.contains(&&**word) && lists::operand_count(word).is_none()
                }
                Token::List(_) | Token::Items { .. } => false,
            })
        };
        let is_old_clause = |clause: &Clause| match clause {
            Clause::Range(_, first, last) => is_old(first) && is_old(last),
            Clause::Set(_, items) => items.iter().all(is_old),
            Clause::If(test) => is_old(test),
            Clause::Steps(..) | Clause::Each(..) => false,
        };
        let is_old_leaf = |leaf: &Leaf| {
            leaf.copies.is_none() && leaf.clauses.is_empty() && leaf.arguments.iter().all(is_old)
        };
        self.clauses.iter().all(is_old_clause) && self.leaves.iter().all(is_old_leaf)
    }

    /// The moves of the term that has these arguments.
    pub(crate) fn moves(&self, arguments: &[Value]) -> Moves<'_> {
        let names = self.term.arguments.iter().map(String::as_str);
        let scope = names.zip(arguments.iter().cloned()).collect();
        Moves { leaves: &self.leaves, turns: Turns::new(&self.clauses, scope) }
    }
}

pub(crate) struct Moves<'a> {
    leaves: &'a [Leaf],
    turns: Turns<'a>,
}

impl Moves<'_> {
    /// The terms that the next move leaves. What would leave a negative number is no move.
    pub fn next(&mut self, watch: &mut Watch<'_>) -> Result<Option<Vec<Call<Value>>>, Rejection> {
        let is_natural = |value: &Value| match value {
            Value::Number(number) => *number >= 0,
            Value::List(items) => items.iter().all(|&item| item >= 0),
        };
        while let Some(scope) = self.turns.next(watch)? {
            let mut terms = Vec::new();
            let mut numbers = 0;
            let mut is_legal = true;
            for Leaf { name, arguments, copies, clauses } in self.leaves {
                let mut turns = Turns::new(clauses, scope.clone());
                while let Some(scope) = turns.next(watch)? {
                    let copies =
                        copies.as_ref().map_or(Ok(1), |copies| number(copies, scope, watch))?;
                    is_legal &= copies >= 0;
                    for _ in 0..copies {
                        let mut term = Call { name: name.clone(), arguments: Vec::new() };
                        numbers += 1 + name.len();
                        for argument in arguments {
                            numbers += term
                                .arguments
                                .push_mut(evaluate(argument, scope, watch)?)
                                .numbers();
                            watch.expect_numbers(numbers)?;
                        }
                        if numbers > MOST_NUMBERS_IN_A_MOVE {
                            return Err(crate::game::Flaw::TooManyMoves.into());
                        }
                        is_legal &= term.arguments.iter().all(is_natural);
                        terms.push(term);
                    }
                }
            }
            watch.spend(numbers as u64)?;
            if is_legal {
                return Ok(Some(terms));
            }
        }
        Ok(None)
    }
}
