//! Games whose values fill a table from the smallest position up.

use std::rc::Rc;

use super::Listing;
use crate::Error;
use crate::part::{Part, Words};
use crate::rulesets::{nut_chocolate, take_and_break};

pub(super) const LISTINGS: &[Listing] = &[
    Listing {
        name: "nut-chocolate",
        rules: "Eat the bottom row or the rightmost column, if it holds an even number of nuts.",
        position: "a file of R S and R rows of counts; FILE@3x4 is its top-left part",
        example: "nut-chocolate examples/bar.txt",
    },
    Listing {
        name: "0.DDD",
        rules: "Any octal game: digit k adds 1, 2 and 4 if taking k may leave no, one or two heaps.",
        position: "heaps",
        example: "0.137 10 14",
    },
    Listing {
        name: "kayles",
        rules: "Knock down one pin or two neighbours from a row (0.77).",
        position: "heaps",
        example: "kayles 12",
    },
    Listing {
        name: "dawson-chess",
        rules: "Take a token from a row, and its neighbours with it (0.137).",
        position: "heaps",
        example: "dawson-chess 9",
    },
    Listing {
        name: "dawson-kayles",
        rules: "Take two neighbouring tokens from a row (0.07).",
        position: "heaps",
        example: "dawson-kayles 10",
    },
    Listing {
        name: "grundy",
        rules: "Split a heap into two unequal heaps.",
        position: "heaps",
        example: "grundy 13",
    },
    Listing {
        name: "subtract:SET",
        rules: "Take a number in the set: 1,3,4, squares, primes, powers (of 2) or powers-of-3.",
        position: "heaps",
        example: "subtract:1,3,4 10",
    },
    Listing {
        name: "FILE.rules",
        rules: "Your own game, with one rule a line.",
        position: "terms, such as pair:3,5 or 'row([3,1,4])' or 'strip(\"..x\")'",
        example: "examples/rules/euclid.rules pair:25,7",
    },
];

/// The position that `words` spell, if they name one of these games other than a rule file.
pub(super) fn read(words: &Words<'_>) -> Result<Option<Rc<dyn Part>>, Error> {
    match words.name.to_ascii_lowercase().as_str() {
        "nut-chocolate" => nut_chocolate::read(words).map(Some),
        _ => take_and_break::read(words),
    }
}
