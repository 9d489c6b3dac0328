use hardnut_budget::Stop;
use hardnut_input::quoted;

use crate::{Language, Relation};

/// Why a question about gadgets has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A relation has more than [`Language::MAX_ARITY`] columns.
    #[error(
        "{} has {arity} columns; the limit is {}, or {} for encode",
        quoted(.name), Language::MAX_ARITY, Relation::MAX_ARITY
    )]
    TooWide {
        /// Which relation.
        name: String,
        /// Its columns.
        arity: usize,
    },
    /// There are more than [`Language::MAX_RELATIONS`] relations.
    #[error("there are more than {} allowed relations", Language::MAX_RELATIONS)]
    TooMany,
    /// Two different relations have this name.
    #[error("two different relations are called {}; rename one", quoted(.0))]
    NameTaken(String),
    /// The weak construction was asked of a language without ONE.
    #[error("the weak construction builds from ONE, which is not among the allowed relations")]
    WeakNeedsOne,
    /// What was built here failed its verification.
    #[error("the answer that was built is not right on every row; please report this fault")]
    Unverified,
    /// Complete propagation was asked of a function that is no single relation.
    #[error("complete propagation is for one output on which every row matters")]
    NoRelation,
    /// A function is beyond the fixed limits of the minimiser.
    #[error(
        "the function is too large: in this form it takes more than 2 million terms or clauses, \
         or a decision diagram of more than 8 million nodes"
    )]
    TooLarge,
    /// An S-box has this number of entries.
    #[error("an S-box has 2, 4, 8, … or 256 entries, and this has {0}")]
    SboxSize(usize),
    /// A table of an S-box lacks the entry that was asked for.
    #[error("no entry of the table is {count}; they are {counts:?}")]
    NoSuchEntry {
        /// What was asked for.
        count: u32,
        /// Those that it has, ascending.
        counts: Vec<u32>,
    },
    /// A limit ran out before anything was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
