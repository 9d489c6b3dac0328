//! Signs that are legal, but that a mathematician may have meant otherwise.

use super::tokens::{Token, Tokens};
use crate::rulesets::rule_file::expression::Place;

/// The first doubtful use of each sign, with what to say of it.
pub(super) fn doubts(tokens: &Tokens<'_>) -> impl Iterator<Item = (Place, &'static str)> {
    let find = |is_doubtful: fn([&str; 5]) -> bool| {
        let around = |window: &[Token<'_>; 5]| is_doubtful(window.map(|token| token.text));
        tokens.all().array_windows().find(|window| around(window)).map(|window| window[2].place)
    };
    let power = find(|signs| matches!(signs, [_, "2" | "10", "^", ..] | [_, _, "^", "2" | "3", _]));
    let divides = find(|signs| matches!(signs, ["if" | "and", _, "|", ..]));
    [
        (power, "^ is the exclusive or of the bits; a power is pow(a, b)"),
        (divides, "| joins the bits of two numbers; a divides b is b % a == 0"),
    ]
    .into_iter()
    .filter_map(|(place, remark)| Some((place?, remark)))
}
