//! The games by name. Nothing else imports the rulesets.
//!
//! `position` cuts a position into parts. `closed_form`, `tabled` and `searched` each list some of
//! the games and pass a part's words to the ruleset that they name. `tabulation` finds the formula
//! for a table of values.
//!
//! A game's name matches in any case, and a position is written back under its one listed name. The
//! name of a file is passed on as it was typed.

mod closed_form;
mod position;
mod searched;
mod tabled;
mod tabulation;

use std::rc::Rc;

use hardnut_input::quoted;
use serde::Serialize;

pub use position::Reader;
pub use tabulation::Tabulation;

use crate::Error;
use crate::part::{Part, Words};
use crate::rulesets::rule_file;

/// A game, or a family of games, and how to write its positions.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// Its name, with a capital for each parameter, as in `bachet:K`.
    pub name: &'static str,
    /// What a move is, in a sentence.
    pub rules: &'static str,
    /// How a position is written.
    pub position: &'static str,
    /// The arguments of one position. Any file that it names is in `examples/`.
    pub example: &'static str,
}

/// Every game.
pub fn listings() -> impl Iterator<Item = Listing> {
    [closed_form::LISTINGS, tabled::LISTINGS, searched::LISTINGS].into_iter().flatten().copied()
}

/// The position that `words` spell.
fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    // A file comes first, so that `Bachet:3.rules` is never taken for a faulty `bachet:K`.
    if rule_file::names_a_rule_file(words.name, words.files) {
        return rule_file::read(words);
    }
    for read in [closed_form::read, searched::read, tabled::read] {
        if let Some(part) = read(words)? {
            return Ok(part);
        }
    }
    let names: Vec<_> = listings().map(|listing| listing.name).collect();
    let name = quoted(words.name);
    let names = names.join(", ");
    Err(Error::invalid(format!("there is no game called {name}; the games are {names}")))
}
