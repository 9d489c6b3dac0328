//! Rule files: a user's own game, with one rule a line.
//!
//! | Step | Where |
//! |---|---|
//! | Text becomes a `rule` for each line, made of `expression`s | `syntax` |
//! | With the position's help, each variable gets a type, which gives a `program` | `types` |
//! | A `machine` runs it, with its `operators` and `lists`, to list what a `term` can become | `moves` |
//! | Terms get their Grundy values, or are recognised as heaps of an `octal` game | `values` |
//! | A position is played as a `part` of the `loaded` file | `part` |
//! | A term is tabulated, or restated for the checker | `table`, `statement` |
//!
//! ```
//! use hardnut_budget::Budget;
//! use hardnut_games::rules::{Entry, RuleFile, TermTable};
//! use hardnut_input::Source;
//!
//! let text = "pile(n) -> pile(n - k) for k in {1, 3, 4}";
//! let rules = RuleFile::read(Source::from_bytes("pile.rules", text))?;
//! let mut table = TermTable::new(&rules, None, &Budget::new())?;
//! assert_eq!(table.entry(&[6])?, Entry::Value(2));
//! # Ok::<(), hardnut_games::Error>(())
//! ```

mod expression;
mod lists;
mod loaded;
mod machine;
mod moves;
mod octal;
mod operators;
mod part;
mod program;
mod rule;
mod statement;
mod syntax;
mod table;
mod term;
#[cfg(test)]
mod tests;
mod types;
mod values;

use hardnut_input::Files;

pub(crate) use operators::{Binary, Unary};
pub(crate) use part::read;
pub use rule::RuleFile;
pub use table::{Entry, TermTable};

/// Whether a game's name is that of a rule file: it ends in `.rules`, or is `-` or a path.
pub fn names_a_rule_file(name: &str, files: &dyn Files) -> bool {
    let is_path = name.contains('/') && !name.contains(':') && files.exists(name);
    name == "-" || is_path || name.to_ascii_lowercase().contains(".rules")
}
