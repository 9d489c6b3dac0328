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
    /// A network that was built here failed its verification.
    #[error("the gadget that was built does not simulate its target; please report this fault")]
    Unverified,
    /// A limit ran out before anything was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
