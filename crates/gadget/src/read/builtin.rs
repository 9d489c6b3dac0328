use crate::model::{Relation, Tuple};

/// One name of each kind, for messages.
pub const BUILTIN_EXAMPLES: &str =
    "ONE, CH, EQ, NEQ, IMPL, OR3, NAND2, NAE3, XOR3, EVEN3, 2in4, S0110, TRUE2 and FALSE2";

/// The relation with a built-in name, if `name` is one.
///
/// A name of a known family with an arity outside 1 to [`Relation::MAX_ARITY`] gives that arity
/// as its error.
pub fn builtin(name: &str) -> Option<Result<Relation, usize>> {
    let (arity, allows) = family(name)?;
    let is_in_range = (1..=Relation::MAX_ARITY).contains(&arity);
    Some(if is_in_range { Ok(Relation::from_fn(arity, allows)) } else { Err(arity) })
}

type Predicate<'a> = Box<dyn Fn(Tuple) -> bool + 'a>;

fn family(name: &str) -> Option<(usize, Predicate<'_>)> {
    let name = match name {
        "CH" => return Some((3, Box::new(|tuple| tuple & 0b011 != 0 && tuple & 0b110 != 0b110))),
        "IMPL" => return Some((2, Box::new(|tuple| tuple != 0b01))),
        "ONE" => "1in3",
        "EQ" => "EQ2",
        "NEQ" => "1in2",
        other => other,
    };
    let (stem, digits) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    if stem == "S" {
        return is_tuple(digits).then(|| {
            (digits.len(), Box::new(move |tuple| tuple != parse_tuple(digits)) as Predicate<'_>)
        });
    }
    let arity = digits.parse().ok()?;
    let by_weight: Box<dyn Fn(usize) -> bool> = match stem {
        "OR" => Box::new(|ones| ones > 0),
        "NAND" => Box::new(move |ones| ones < arity),
        "NAE" => Box::new(move |ones| 0 < ones && ones < arity),
        "EQ" => Box::new(move |ones| ones == 0 || ones == arity),
        "XOR" => Box::new(|ones| ones % 2 == 1),
        "EVEN" => Box::new(|ones| ones % 2 == 0),
        "TRUE" => Box::new(|_| true),
        "FALSE" => Box::new(|_| false),
        _ => {
            let wanted: usize =
                stem.strip_suffix("in").filter(|it| !it.starts_with('+'))?.parse().ok()?;
            Box::new(move |ones| ones == wanted)
        }
    };
    Some((arity, Box::new(move |tuple| by_weight(tuple.count_ones() as usize))))
}

pub(super) fn is_tuple(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

/// A spelling of at most [`Relation::MAX_ARITY`] digits.
pub(super) fn parse_tuple(digits: &str) -> Tuple {
    digits.bytes().rev().fold(0, |tuple, digit| tuple << 1 | Tuple::from(digit == b'1'))
}
