//! A function by the numbers of its rows, as in textbooks: `m(1,3) + d(7)`, or `M(0,2) * d(7)`.

use hardnut_input::{Error, quoted};

use super::scanner::Scanner;
use crate::logic::Value;
use crate::model::{Relation, Tuple};

/// The ways to begin a list of rows, with the value that those rows have. Longer ones come first.
const LISTS: [(&[&str], Value); 3] = [
    (&["d", "D", "Σd", "∑d", "ΠD", "∏D", "Πd", "∏d"], Value::Free),
    (&["m", "Σm", "∑m", "Σ", "∑"], Value::One),
    (&["M", "ΠM", "∏M", "Π", "∏"], Value::Zero),
];
const JOINTS: &[&str] = &["+", "*", "·", ","];

/// Whether the rest of the line begins with such a list.
pub(super) fn begins_minterms(mut scanner: Scanner<'_>) -> bool {
    list_head(&mut scanner).is_some()
}

fn list_head(scanner: &mut Scanner<'_>) -> Option<Value> {
    let mut after = *scanner;
    // In "Σ m(…)", the letter says all.
    let mut after_sign = after;
    if after_sign.eat(&["Σ", "∑", "Π", "∏"]) && after_sign.peek_word().is_some() {
        after = after_sign;
    }
    let (_, value) = LISTS.into_iter().find(|(heads, _)| after.eat(heads))?;
    after.eat(&["("]).then(|| *scanner = after).map(|()| value)
}

/// The rows that are 1, and those that do not matter. The first column is the highest bit.
pub(super) fn minterms(mut scanner: Scanner<'_>, arity: usize) -> Result<[Relation; 2], Error> {
    scanner.check_arity(arity)?;
    let mut values = vec![None; 1 << arity];
    let mut listed = None;
    loop {
        let start = scanner;
        let value = list_head(&mut scanner).ok_or_else(|| start.expected("m(…), M(…) or d(…)"))?;
        if value != Value::Free && *listed.get_or_insert(value) != value {
            return Err(start.invalid("give minterms m(…) or maxterms M(…), not both"));
        }
        rows(&mut scanner, value, &mut values)?;
        if scanner.is_at_end() {
            break;
        }
        scanner.eat(JOINTS);
    }
    let otherwise = if listed == Some(Value::Zero) { Value::One } else { Value::Zero };
    let number = |tuple: Tuple| (tuple.reverse_bits() >> (Tuple::BITS as usize - arity)) as usize;
    let rows_with =
        |value| Relation::from_fn(arity, |it| values[number(it)].unwrap_or(otherwise) == value);
    Ok([Value::One, Value::Free].map(rows_with))
}

/// Gives `value` to numbers and ranges such as `4-7`, up to the closing bracket.
fn rows(
    scanner: &mut Scanner<'_>,
    value: Value,
    values: &mut [Option<Value>],
) -> Result<(), Error> {
    while !scanner.eat(&[")"]) {
        let start = *scanner;
        let first = row(scanner, values.len())?;
        let last = if scanner.eat(&["-", "–"]) { row(scanner, values.len())? } else { first };
        if last < first {
            return Err(start.invalid(format!("the range {first}-{last} runs backwards")));
        }
        for (number, place) in (first..).zip(&mut values[first..=last]) {
            // A row that is listed twice is mostly a slip for another.
            if place.replace(value).is_some() {
                return Err(start.invalid(format!("{number} is listed twice")));
            }
        }
        scanner.eat(&[","]);
    }
    Ok(())
}

fn row(scanner: &mut Scanner<'_>, count: usize) -> Result<usize, Error> {
    let start = *scanner;
    let word = scanner.word().ok_or_else(|| start.expected("a number or a closing bracket"))?;
    // With leading zeros, it would rather be the row in binary.
    let is_decimal = word == "0" || !word.starts_with('0');
    word.parse().ok().filter(|&number| number < count && is_decimal).ok_or_else(|| {
        let last = count - 1;
        start.invalid(format!("{} is no row; they are numbered from 0 to {last}", quoted(word)))
    })
}
