//! The functions, by name.

use hardnut_input::quoted;

use super::expressions::within_depth;
use super::tokens::{Mistake, Token};
use crate::rulesets::rule_file::expression::{Expression, Function};
use crate::rulesets::rule_file::operators::{Binary, Unary};

/// Each with what it takes.
const OF_LISTS: [(&str, Function, &[&str]); 7] = [
    ("divisors", Function::Divisors, &["n"]),
    ("len", Function::Len, &["xs"]),
    ("sum", Function::Fold(Binary::Add), &["xs"]),
    ("count", Function::Count, &["xs", "item"]),
    ("sorted", Function::Sorted, &["xs"]),
    ("reverse", Function::Reverse, &["xs"]),
    ("set", Function::Set, &["xs", "index", "item"]),
];

pub(super) fn call(name: Token<'_>, mut arguments: Vec<Expression>) -> Result<Expression, Mistake> {
    let place = name.place;
    let wants = |what: &str| Err(name.mistake(format!("{} takes {what}", name.text)));
    if let Some(&(_, function, roles)) = OF_LISTS.iter().find(|(own, ..)| *own == name.text) {
        if arguments.len() != roles.len() {
            return wants(&format!("the form {}({})", name.text, roles.join(", ")));
        }
        return Ok(Expression::call(function, arguments, place));
    }
    let unary = Unary::FUNCTIONS.into_iter().find(|function| function.name() == name.text);
    let binary = Binary::FUNCTIONS.into_iter().find(|function| function.name() == name.text);
    match (unary, binary, arguments.len()) {
        (Some(function), _, 1) => Ok(Expression::unary(function, arguments.remove(0), place)),
        (Some(_), ..) => wants("one argument"),
        (_, Some(Binary::Pow), 0 | 1 | 3..) => wants("two arguments"),
        (_, Some(_), 0) => wants("a list, or two numbers or more"),
        (_, Some(function), 1) => Ok(Expression::call(Function::Fold(function), arguments, place)),
        (_, Some(function), _) => {
            let first = arguments.remove(0);
            arguments.into_iter().try_fold(first, |left, right| {
                within_depth(Expression::binary(function, left, right, place), name)
            })
        }
        (None, None, _) => {
            let of_numbers =
                [Binary::FUNCTIONS.map(Binary::name), Unary::FUNCTIONS.map(Unary::name)].concat();
            let names = [&of_numbers[..], &OF_LISTS.map(|(name, ..)| name)].concat().join(", ");
            let shown = quoted(name.text);
            Err(name.mistake(format!("there is no function {shown}; there are {names}")))
        }
    }
}
