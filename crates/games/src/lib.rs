//! Impartial games: outcomes, Grundy values, winning moves and periods.
//!
//! A position arrives as words. The catalogue finds the ruleset that they name, the ruleset reads
//! them as a part, and a [`Sum`] of parts is analysed, played or certified.
//!
//! | Folder | Its job | It imports |
//! |---|---|---|
//! | `guess` | Finds a formula for a table of values | `catalogue`, `rulesets`, `part`, `support` |
//! | `catalogue` | The games by name: from words to a [`Sum`] or a [`Tabulation`] | `rulesets`, `sum`, `part` |
//! | `rulesets` | The games themselves, one to a file or folder | `part`, `quotient`, `search`, `support` |
//! | `sum` | Parts played side by side: who wins, how, why, and the certificate | `part`, `quotient`, `search`, `support` |
//! | `part` | What a ruleset implements, and the helpers for doing so | `quotient`, `search` |
//! | `quotient` | Misère quotients of games on heaps | `search`, `support` |
//! | `search` | Solves any [`search::Game`] from its moves alone | |
//! | `support` | Graphs, primes and periods, which hold no rule of any game | `part`, to draw a graph and read a move in it |
//!
//! Three rulesets are public: [`heaps`] is `take_and_break`, [`rules`] is `rule_file`, and
//! [`nut_chocolate`] has its own name. A token on a graph has its [`GraphTable`].
//!
//! The last five folders are the machinery, and know no ruleset. To add a game, implement `Part`
//! (or only `HeapRules`, if a move changes one heap) under `rulesets`, and list it in `catalogue`.

mod catalogue;
mod error;
pub mod guess;
mod part;
mod quotient;
mod rulesets;
pub mod search;
mod sum;
mod support;

pub use catalogue::{Listing, Reader, Tabulation, listings};
pub use error::Error;
pub use part::{Cell, Picture, RuleChoice, RuleValue, Touch};
pub use quotient::Outcomes;
pub use rulesets::{GraphTable, nut_chocolate, rule_file as rules, take_and_break as heaps};
pub use sum::{Analysis, Columns, Drawing, MISERE, Reason, Row, Sum, SumMove};
