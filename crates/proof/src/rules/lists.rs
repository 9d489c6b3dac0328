//! The functions that take or give a list.

use super::arithmetic::calculate;
use super::expression::Value::{self, List, Number};
use crate::{Rejection, Watch};

/// A longer list is undefined.
pub(super) const MOST_ITEMS: usize = 1_000_000;

pub(super) fn operand_count(word: &str) -> Option<usize> {
    match word {
        "len()" | "sorted()" | "reverse()" | "only()" | "divisors()" => Some(1),
        "sum_of()" | "min_of()" | "max_of()" | "xor_of()" | "gcd_of()" => Some(1),
        "item()" | "append()" | "join()" | "count()" | "same()" | "compare()" => Some(2),
        "slice()" | "set()" => Some(3),
        _ => None,
    }
}

/// `None` is undefined, as is any function of operands of the wrong type.
pub(super) fn apply(
    word: &str,
    operands: &[Value],
    watch: &mut Watch<'_>,
) -> Result<Option<Value>, Rejection> {
    Ok(match (word, operands) {
        ("divisors()", &[Number(number)]) => Some(List(divisors(number, watch)?.into())),
        (_, [List(list), others @ ..]) => of_list(word, list, others),
        _ => None,
    })
}

fn of_list(word: &str, list: &[i64], others: &[Value]) -> Option<Value> {
    let fold = |operator| list.iter().try_fold(0, |total, &item| calculate(operator, total, item));
    let edited = |edit: &dyn Fn(&mut [i64])| {
        let mut items = list.to_vec();
        edit(&mut items);
        List(items.into())
    };
    let index = |index: i64| usize::try_from(index).ok().filter(|&index| index < list.len());
    Some(match (word, others) {
        ("len()", []) => Number(list.len() as i64),
        ("sorted()", []) => edited(&<[i64]>::sort),
        ("reverse()", []) => edited(&<[i64]>::reverse),
        ("only()", []) if list.len() == 1 => Number(list[0]),
        ("sum_of()", []) => Number(fold("+")?),
        ("xor_of()", []) => Number(fold("xor()")?),
        ("gcd_of()", []) => Number(fold("gcd()")?),
        ("min_of()", []) => Number(*list.iter().min()?),
        ("max_of()", []) => Number(*list.iter().max()?),
        ("item()", &[Number(at)]) => Number(list[index(at)?]),
        ("append()", &[Number(item)]) => List([list, &[item]].concat().into()),
        ("count()", &[Number(item)]) => {
            Number(list.iter().filter(|&&own| own == item).count() as i64)
        }
        ("join()", [List(other)]) => List([list, other].concat().into()),
        ("same()", [List(other)]) => Number((*list == **other).into()),
        ("compare()", [List(other)]) => Number(list.cmp(other) as i64),
        ("slice()", &[Number(from), Number(to)]) => {
            let from = usize::try_from(from).ok()?;
            let to = usize::try_from(to).ok()?;
            List(list.iter().take(to).skip(from).copied().collect())
        }
        ("set()", &[Number(at), Number(item)]) => {
            let at = index(at)?;
            edited(&|items| items[at] = item)
        }
        _ => return None,
    })
}

/// Ascending, and none for a number below 1. Each prime is found by trial division.
fn divisors(number: i64, watch: &mut Watch<'_>) -> Result<Vec<i64>, Rejection> {
    let mut found = Vec::from_iter((number > 0).then_some(1));
    let mut rest = number;
    let mut prime = 2;
    while rest > 1 {
        while rest % prime != 0 {
            watch.spend(1)?;
            // With no factor up to its root, what is left is a prime.
            prime = if prime > rest / prime { rest } else { prime + 1 };
        }
        rest /= prime;
        // The divisors of the part of `number` that has been taken out, which is now larger.
        found.extend(found.clone().iter().map(|divisor| divisor * prime));
        found.sort_unstable();
        found.dedup();
        watch.spend(found.len() as u64)?;
    }
    Ok(found)
}
