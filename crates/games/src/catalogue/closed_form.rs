//! Games with a closed form, and games on a graph that need no search.

use std::rc::Rc;

use super::Listing;
use crate::Error;
use crate::part::independent_heaps::{self, HeapRules};
use crate::part::{Part, Words};
use crate::rulesets::{
    Bachet, FibonacciNim, Hackenbush, Lasker, Moore, Nim, PoisonedChocolate, ReverseNim, Staircase,
    TokenOnGraph, Wythoff,
};

const HEAPS: &str = "the sizes of the heaps";

pub(super) const LISTINGS: &[Listing] = &[
    Listing {
        name: "nim",
        rules: "Take any number of tokens from one heap.",
        position: HEAPS,
        example: "nim 2 8 13",
    },
    Listing {
        name: "bachet:K",
        rules: "Take from 1 to K tokens from one heap.",
        position: HEAPS,
        example: "bachet:3 10 7",
    },
    Listing {
        name: "reverse-nim:N",
        rules: "Add any number of tokens to one heap, up to N.",
        position: HEAPS,
        example: "reverse-nim:10 2 8 5",
    },
    Listing {
        name: "moore:K",
        rules: "Take any numbers of tokens from up to K heaps. Also: multinim:K.",
        position: HEAPS,
        example: "moore:2 2 8 13",
    },
    Listing {
        name: "lasker",
        rules: "Take any number of tokens from one heap, or split it in two. Also: forked-nim.",
        position: HEAPS,
        example: "lasker 2 5 7",
    },
    Listing {
        name: "poisoned-chocolate",
        rules: "Break the bar along a line, and eat the part without the poison.",
        position: "rows x columns @ the poison's row,column",
        example: "poisoned-chocolate 5x7@2,3",
    },
    Listing {
        name: "wythoff",
        rules: "Take any number of tokens from one heap, or the same number from both.",
        position: "two heaps",
        example: "wythoff 8 11",
    },
    Listing {
        name: "staircase",
        rules: "Move any number of tokens down one step; the lowest step empties onto the floor.",
        position: "the tokens on each step, from the lowest up",
        example: "staircase 3 1 4 2",
    },
    Listing {
        name: "fibonacci-nim",
        rules: "Take at most twice as many tokens as the move before; at first, not all.",
        position: "a heap, or heap/most that may be taken",
        example: "fibonacci-nim 20",
    },
    Listing {
        name: "graph",
        rules: "Move a token along an edge. Cycles can give a draw.",
        position: "a file of \"from to\" lines @ the token's vertex",
        example: "graph examples/moves.txt@start",
    },
    Listing {
        name: "hackenbush",
        rules: "Cut an edge; whatever is no longer joined to the ground falls.",
        position: "a file of edges @ the ground, then /2,5 if its 2nd and 5th edges are cut",
        example: "hackenbush examples/house.txt@ground",
    },
];

/// The position that `words` spell, if they name one of these games.
pub(super) fn read(words: &Words<'_>) -> Result<Option<Rc<dyn Part>>, Error> {
    if let Some(rules) = heap_rules(words.name)? {
        let part = independent_heaps::read(rules, words)?;
        // This refuses a heap that the game does not have.
        part.value(words.budget)?;
        return Ok(Some(part));
    }
    if let Some(most) = moore_parameter(words.name)? {
        return Ok(Some(Rc::new(Moore::new(most, words.heaps()?, words.budget))));
    }
    Ok(Some(match words.name.to_ascii_lowercase().as_str() {
        "poisoned-chocolate" => Rc::new(PoisonedChocolate::read(words)?),
        "wythoff" => Rc::new(Wythoff::read(words)?),
        // A move can pile two of the largest heaps on one step.
        "staircase" => Rc::new(Staircase { steps: words.heaps_up_to(u64::MAX)? }),
        "fibonacci-nim" => Rc::new(FibonacciNim::read(words)?),
        "graph" => Rc::new(TokenOnGraph::read(words)?),
        "hackenbush" => Rc::new(Hackenbush::read(words)?),
        _ => return Ok(None),
    }))
}

/// The rules of the game called `name`, if it is one of these and is played heap by heap.
pub(super) fn heap_rules(name: &str) -> Result<Option<Box<dyn HeapRules + Send>>, Error> {
    if let Some(most) = bachet_parameter(name)? {
        return Ok(Some(Box::new(Bachet { most })));
    }
    if let Some(full) = parameter(name, "reverse-nim")? {
        return Ok(Some(Box::new(ReverseNim { full })));
    }
    Ok(match name.to_ascii_lowercase().as_str() {
        "nim" => Some(Box::new(Nim)),
        "lasker" | "forked-nim" => Some(Box::new(Lasker)),
        _ => None,
    })
}

/// How many tokens a move may take, if `name` is that of Bachet's game.
pub(super) fn bachet_parameter(name: &str) -> Result<Option<u64>, Error> {
    parameter(name, "bachet")
}

/// How many heaps a move may change, if `name` is one of the names of Moore's Nim.
pub(super) fn moore_parameter(name: &str) -> Result<Option<u64>, Error> {
    Ok(parameter(name, "moore")?.or(parameter(name, "multinim")?))
}

/// The 3 of `bachet:3`, if `name` belongs to that `family`.
fn parameter(name: &str, family: &str) -> Result<Option<u64>, Error> {
    let role = format!("the number after {family}:");
    match name.split_once(':') {
        None if name.eq_ignore_ascii_case(family) => {
            Err(Error::invalid(format!("{family} needs a number, as in {family}:3")))
        }
        Some((start, number)) if start.eq_ignore_ascii_case(family) => {
            match Words::number(number, &role)? {
                0 if family != "reverse-nim" => {
                    Err(Error::invalid(format!("{role} must be at least 1")))
                }
                number => Ok(Some(number)),
            }
        }
        _ => Ok(None),
    }
}
