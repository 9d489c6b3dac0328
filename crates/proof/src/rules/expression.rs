//! Expressions in postfix form, whose values are numbers and lists of numbers.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::turns::Turns;
use super::{Clause, Flaw, arithmetic, lists};
use crate::{Rejection, Watch};

/// Operands before their operator: `a - 2 * k` is `["a", 2, "k", "*", "-"]`.
pub type Expression = Vec<Token>;

/// One item of an [`Expression`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[non_exhaustive]
pub enum Token {
    /// A number. A character is its code point.
    Number(i64),
    /// A variable, an operator such as `%` or `and`, or a function such as `min()`.
    Word(String),
    /// A list of numbers, or of the code points of a string.
    List(Vec<i64>),
    /// A list with an item for each turn of the clauses.
    Items {
        /// What each item is.
        item: Expression,
        /// The choices and conditions, from the outermost.
        clauses: Vec<Clause>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(i64),
    List(Rc<[i64]>),
}

impl Value {
    /// How many numbers it holds.
    pub(super) fn numbers(&self) -> usize {
        if let Self::List(items) = self { items.len() } else { 1 }
    }
}

/// Variables and their values, the innermost last.
pub(super) type Scope<'a> = Vec<(&'a str, Value)>;

/// The value of an expression, which must have one.
pub(super) fn evaluate<'a>(
    expression: &'a Expression,
    scope: &Scope<'a>,
    watch: &mut Watch<'_>,
) -> Result<Value, Rejection> {
    // `None` is undefined. That is no flaw in what an `and`, an `or` or an `if` passes over.
    let mut stack: Vec<Option<Value>> = Vec::new();
    for token in expression {
        watch.spend(1 + scope.len() as u64)?;
        let value = match token {
            Token::Number(number) => Some(Value::Number(*number)),
            Token::Word(word) => apply(word, &mut stack, scope, watch)?,
            Token::List(items) => Some(Value::List(items[..].into())),
            Token::Items { item, clauses } => unless_undefined(items(item, clauses, scope, watch))?,
        };
        if let Some(Value::List(items)) = &value {
            watch.spend((items.len() + stack.len()) as u64)?;
            watch.expect_numbers(stack.iter().flatten().map(Value::numbers).sum())?;
        }
        stack.push(value.filter(|value| value.numbers() <= lists::MOST_ITEMS));
    }
    match stack.pop() {
        Some(value) if stack.is_empty() => value.ok_or_else(|| Flaw::Undefined.into()),
        _ => Err(Flaw::NotPostfix.into()),
    }
}

/// The value of an expression, which must be a number.
pub(super) fn number<'a>(
    expression: &'a Expression,
    scope: &Scope<'a>,
    watch: &mut Watch<'_>,
) -> Result<i64, Rejection> {
    match evaluate(expression, scope, watch)? {
        Value::Number(number) => Ok(number),
        Value::List(_) => Err(Flaw::Undefined.into()),
    }
}

/// It recurses as deep as the JSON is nested, which its reader has limited.
fn items<'a>(
    item: &'a Expression,
    clauses: &'a [Clause],
    scope: &Scope<'a>,
    watch: &mut Watch<'_>,
) -> Result<Value, Rejection> {
    let mut items = Vec::new();
    let mut turns = Turns::new(clauses, scope.clone());
    while items.len() <= lists::MOST_ITEMS
        && let Some(scope) = turns.next(watch)?
    {
        items.push(number(item, scope, watch)?);
    }
    Ok(Value::List(items.into()))
}

fn unless_undefined(result: Result<Value, Rejection>) -> Result<Option<Value>, Rejection> {
    match result {
        Err(Rejection::Flawed(flaw)) if flaw.downcast_ref() == Some(&Flaw::Undefined) => Ok(None),
        result => result.map(Some),
    }
}

fn apply(
    word: &str,
    stack: &mut Vec<Option<Value>>,
    scope: &Scope<'_>,
    watch: &mut Watch<'_>,
) -> Result<Option<Value>, Rejection> {
    let mut pop = |count: usize| match stack.len().checked_sub(count) {
        Some(kept) => Ok(stack.split_off(kept)),
        None => Err(Flaw::NotPostfix),
    };
    let truth = |value: &Option<Value>| match value {
        Some(Value::Number(number)) => Some(*number != 0),
        _ => None,
    };
    if let "and" | "or" = word {
        let sides = pop(2)?;
        let left_decides = truth(&sides[0]).is_none_or(|left| left == (word == "or"));
        let holds = truth(&sides[if left_decides { 0 } else { 1 }]);
        return Ok(holds.map(|holds| Value::Number(holds.into())));
    } else if word == "if()" {
        let mut parts = pop(3)?;
        return Ok(truth(&parts[0]).and_then(|holds| parts.remove(if holds { 1 } else { 2 })));
    }
    let Some(count) = arithmetic::operand_count(word).or(lists::operand_count(word)) else {
        let variable = scope.iter().rfind(|(name, _)| *name == word);
        return Ok(Some(variable.ok_or_else(|| Flaw::UnknownWord(word.to_owned()))?.1.clone()));
    };
    match pop(count)?.into_iter().collect::<Option<Vec<_>>>() {
        None => Ok(None),
        Some(operands) if lists::operand_count(word).is_some() => {
            lists::apply(word, &operands, watch)
        }
        Some(operands) => Ok(arithmetic::apply(word, &operands, watch)?.map(Value::Number)),
    }
}
