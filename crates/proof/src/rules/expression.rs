//! Expressions in postfix form, whose values are numbers and lists of numbers.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::turns::Turns;
use super::{Clause, Flaw, arithmetic, lists};
use crate::period::is_prime;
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
    fn as_number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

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
    evaluate(expression, scope, watch)?.as_number().ok_or_else(|| Flaw::Undefined.into())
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
    let mut pop = || stack.pop().ok_or(Flaw::NotPostfix);
    let wide = |value: Option<Value>| value?.as_number().map(i128::from);
    let narrow = |result: Option<i128>| result?.try_into().ok().map(Value::Number);
    let truth = |value: Option<Value>| wide(value).map(|number| number != 0);
    if let Some(operator) = arithmetic::binary(word) {
        let right = wide(pop()?);
        Ok(narrow(wide(pop()?).zip(right).and_then(|(a, b)| operator(a, b))))
    } else if let Some(operator) = arithmetic::unary(word) {
        Ok(narrow(wide(pop()?).and_then(operator)))
    } else if word == "is_prime()" {
        let test = wide(pop()?).map(|number| is_prime(number.max(0) as u64, watch));
        Ok(test.transpose()?.map(|holds| Value::Number(holds.into())))
    } else if let "and" | "or" = word {
        let right = truth(pop()?);
        let left = truth(pop()?);
        let holds = if left.is_none_or(|left| left == (word == "or")) { left } else { right };
        Ok(holds.map(|holds| Value::Number(holds.into())))
    } else if word == "if()" {
        let if_false = pop()?;
        let if_true = pop()?;
        Ok(truth(pop()?).and_then(|holds| if holds { if_true } else { if_false }))
    } else if let Some(count) = lists::operand_count(word) {
        let first = stack.len().checked_sub(count).ok_or(Flaw::NotPostfix)?;
        let operands: Option<Vec<Value>> = stack.drain(first..).collect();
        operands.map_or(Ok(None), |operands| lists::apply(word, &operands, watch))
    } else {
        let variable = scope.iter().rfind(|(name, _)| *name == word);
        Ok(Some(variable.ok_or_else(|| Flaw::UnknownWord(word.to_owned()))?.1.clone()))
    }
}
