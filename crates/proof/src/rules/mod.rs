//! Rule files as a certificate carries them, evaluated plainly.

mod arithmetic;
mod expression;
mod lists;
mod moves;
#[cfg(test)]
mod tests;
mod turns;

use serde::{Deserialize, Serialize};

pub(crate) use expression::Value;
pub use expression::{Expression, Token};

use crate::Rejection;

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
}
